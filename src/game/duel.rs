//! One game that is played from a proof, with bounds on the length of best play.

use std::sync::Arc;

use super::Shared;
use super::chase::Chase;
use super::solver::Solver;
use crate::argument::{Defence, HeightMap, Hunt, Proof};
use crate::engine::Sides;
use crate::error::Result;
use crate::graph::Distances;
use crate::memory::List;
use crate::position::View;
use crate::{Player, Position, Vertex};

/// Both players' moves from one position on. Unlike those of a plan, they depend on the game so far.
#[derive(Clone)]
pub(super) struct Duel {
    sides: Sides,
    bob: Flight,
    /// How many moves Bob has made since his flight began.
    his_moves: usize,
    /// Which of her tokens wins, and how.
    hunt: Option<(usize, Hunt)>,
    /// For her other tokens.
    chase: Option<Arc<Chase>>,
    /// The least and the most plies that best play can take until the winner has forced the end.
    pub(super) bounds: [u64; 2],
}

/// Where Bob goes.
#[derive(Clone)]
enum Flight {
    /// Along a way that he is first on.
    ToExit(Arc<List<u32>>),
    /// Away from her, for as long as he can.
    Doomed(Arc<Defence>, Arc<HeightMap>),
}

impl Solver {
    /// The game in which Bob takes a `way` to an exit.
    pub(super) fn race_duel(&mut self, game: &Shared, start: View, way: List<u32>) -> Result<Duel> {
        let sides = game.arena.sides(&self.job.budget)?;
        let chase = self.chase(&sides, start.bob)?;
        // He needs a shortest way at least, unless a token of hers gets stuck sooner.
        let distances = Distances::new(&sides.bob.forward, [start.bob.0], &self.job.budget)?;
        let nearest = game.arena.rules.exits().iter().map(|exit| distances.of(exit.0)).min();
        let lowest = start.alice.iter().map(|&token| chase.height(token)).min();
        let lead = u64::from(start.turn == Player::Alice);
        let plies = |his_moves: u64| (2 * his_moves + lead).saturating_sub(1);
        let moves = way.len() as u64 - 1;
        let stuck = lowest.map_or(u64::MAX, |height| 2 * u64::from(height) + 1 - lead);
        let bounds = [plies(nearest.map_or(moves, u64::from)).min(stuck), plies(moves)];
        let (bob, chase) = (Flight::ToExit(way.into()), Some(chase.into()));
        Ok(Duel { sides, bob, his_moves: 0, hunt: None, chase, bounds })
    }

    /// The game that Alice wins by the `proof` for one of her tokens, or by going on with an `earlier`
    /// game if that promises more.
    pub(super) fn capture_duel(
        &mut self,
        game: &Shared,
        start: View,
        proof: Option<(Position, &Proof)>,
        earlier: Option<Duel>,
    ) -> Result<Option<Duel>> {
        let (sides, heights) = (game.arena.sides(&self.job.budget)?, self.arguments.height_map()?);
        let defence = Defence::new(sides.forward(), &heights, start, &self.job.budget)?;
        let mut best = earlier.and_then(|duel| Some((duel.hunt?, duel.bounds[1])));
        if let Some((single, proof)) = proof {
            // The proof is for one token on Bob's moves, and its bound needs the distances in that game.
            // Those of `defence` are from all her tokens, by her own moves.
            let own_race = || {
                let moves = [&*sides.bob.forward; 2];
                Defence::new(moves, &heights, single.view(), &self.job.budget)
            };
            let own_race = (!game.arena.is_contest).then(own_race).transpose()?;
            let race = own_race.as_ref().unwrap_or(&defence);
            let token = start.alice.iter().position(|&token| token == single.alice).unwrap_or(0);
            let hunt = self.arguments.guarded(|arguments| arguments.hunt(single, proof, race))?;
            let hunt = hunt.map(|(hunt, most)| ((token, hunt), most));
            best = hunt.into_iter().chain(best).min_by_key(|&(_, most)| most);
        }
        let Some((hunt, most)) = best else { return Ok(None) };
        let chase = (start.alice.len() > 1).then(|| self.chase(&sides, start.bob)).transpose()?;
        debug_assert!(defence.least <= most);
        Ok(Some(Duel {
            sides,
            bounds: [defence.least, most],
            bob: Flight::Doomed(defence.into(), heights),
            his_moves: 0,
            hunt: Some(hunt),
            chase: chase.map(Arc::new),
        }))
    }
}

impl Duel {
    pub(super) fn winner(&self) -> Player {
        if self.hunt.is_some() { Player::Alice } else { Player::Bob }
    }

    /// Whether the bounds meet, so that both players' moves are the best.
    pub(super) fn is_exact(&self) -> bool {
        self.bounds[0] == self.bounds[1]
    }

    /// Makes the next move in a game that has not ended.
    pub(super) fn advance(&mut self, position: &mut Position<Vec<Vertex>>) {
        const GOES_ON: &str = "the game has not ended";
        let bob = position.bob;
        match (position.turn, &self.bob) {
            (Player::Bob, Flight::ToExit(way)) => position.bob = Vertex(way[self.his_moves + 1]),
            (Player::Bob, Flight::Doomed(defence, heights)) => {
                let to =
                    defence.step(self.sides.forward(), heights, position.view(), self.his_moves);
                position.bob = to.expect(GOES_ON);
            }
            (Player::Alice, _) => {
                for (index, token) in position.alice.iter_mut().enumerate() {
                    let single = Position { bob, alice: *token, turn: Player::Alice };
                    *token = match (&mut self.hunt, &self.chase) {
                        (Some((hunter, hunt)), _) if *hunter == index => hunt.step(bob, *token),
                        (_, chase) => {
                            let to =
                                chase.as_ref().and_then(|own| own.step(&self.sides.alice, single));
                            to.expect(GOES_ON)
                        }
                    };
                }
            }
        }
        self.his_moves += usize::from(position.turn == Player::Bob);
        self.bounds = self.bounds.map(|plies| plies.saturating_sub(1));
        position.turn = position.turn.other();
    }
}
