//! How long every position lasts, and how to play it.

use std::fmt;
use std::sync::Arc;

use super::arena::{Arena, sorted};
use super::chase::{Chase, distances_to};
use super::lazy_rows::LazyRows;
use super::lengths::Lengths;
use super::{Game, Outcome, Rules};
use crate::argument::HeightMap;
use crate::engine::team::Attractors;
use crate::engine::{Job, Recorder, sweep};
use crate::error::Result;
use crate::graph::Heights;
use crate::position::View;
use crate::{Graph, Options, Player, Position, Vertex};

/// What a position is worth. [`Game`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value {
    /// How the game ends with best play.
    pub outcome: Outcome,
    /// The exact number of turns until the winner has forced the end, if that is how it is won. Under
    /// the contest's rules only Alice's wins have a length.
    pub plies: Option<u64>,
}

/// What a position with one token for Alice is worth, and what to do in it. [`Strategy`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Probe {
    /// How the game ends with best play.
    pub outcome: Outcome,
    /// The same for rules without draws. A draw counts for Bob, as in the contest.
    pub winner: Player,
    /// The exact number of single moves until Bob is caught or stuck, if Alice can force that.
    pub plies: Option<u64>,
    /// The same until Bob is on an exit or Alice is stuck, if he can force that. Under the contest's rules
    /// it is never given.
    pub escape_plies: Option<u64>,
    /// As [`Game::best_move`] gives it. Of equal moves, it is the one to the lowest vertex.
    pub best_move: Option<Vertex>,
}

/// The outcome, the exact length and the best move of every position. Clones share the table.
///
/// Under the contest's rules it takes 2 to 4 bytes for each pair of vertices, unless a game has over
/// 65,000 plies. Under others it takes up to 2 for each pair, and for each state six bits and two more
/// for each binary digit of the longest game. All of that counts against the limit when it is made.
///
/// ```
/// use pursuit::{Graph, Options, Player, Position, Strategy, Vertex};
///
/// // A path of five vertices, on which both may stay.
/// let edges = (0..5).map(|v| (v, v)).chain((1..5).flat_map(|v| [(v - 1, v), (v, v - 1)]));
/// let path = Graph::from_edges(5, edges)?;
/// let strategy = Strategy::new(&path, &Options::new())?;
/// // Staying on 0 would keep her win too, but never catch him.
/// let probe = strategy.probe(Position::new(4, 0, Player::Alice))?;
/// assert_eq!((probe.plies, probe.best_move), (Some(7), Some(Vertex(1))));
/// # Ok::<(), pursuit::Error>(())
/// ```
#[derive(Clone)]
pub struct Strategy {
    arena: Arc<Arena>,
    store: Arc<Store>,
}

#[allow(clippy::large_enum_variant, reason = "a strategy has one, behind a pointer")]
enum Store {
    Contest(Lengths, Chase),
    /// With the moves that Alice needs to each vertex, by that vertex and then hers.
    Team(Attractors, LazyRows),
}

impl Strategy {
    /// As [`Game::strategy`] under the contest's rules, for a game that is asked nothing else.
    pub fn new(graph: &Graph, options: &Options) -> Result<Self> {
        Game::new(graph, &Rules::new(), options)?.strategy()
    }

    pub(super) fn solve(arena: &Arc<Arena>, job: &Job) -> Result<Self> {
        let (budget, n) = (&job.budget, arena.vertices);
        let store = if arena.is_contest {
            let (graph, sides) = (arena.board(), arena.sides(budget)?);
            let heights = HeightMap::new(&Heights::of(graph, budget)?, n, budget)?;
            let chase = Chase::shortest(graph, Arc::new(heights), budget)?;
            let mut recorder = Recorder::for_every_pair(budget);
            let numbering = sweep::lengths(&sides, job, &mut recorder)?;
            Store::Contest(Lengths::for_probes(&sides, recorder.finish(numbering), budget)?, chase)
        } else {
            // With several tokens the team engine needs far more, and its size is the one to name.
            let distances = match LazyRows::new(n, n, n, n as u32, budget) {
                Err(error) if arena.rules.token_count() == 1 => return Err(error),
                distances => distances,
            };
            Store::Team(Attractors::with_lengths(arena.setup()?, job)?, distances?)
        };
        Ok(Self { arena: arena.clone(), store: store.into() })
    }

    /// Looks up `position`, in O(degree of the player to move).
    ///
    /// Two things are worked out on first use, in O(n + m) and O(n · degree): the chase towards one
    /// vertex, and the lengths against an Alice vertex with over nine moves.
    #[inline]
    pub fn probe(&self, position: Position) -> Result<Probe> {
        let view = self.arena.check(&position)?;
        let (best_move, Value { outcome, plies }) = match &*self.store {
            Store::Contest(lengths, chase) => {
                let (graph, is_over) = (self.arena.board(), position.bob == position.alice);
                let best = if is_over { None } else { lengths.best_move(position) };
                let (to, plies) = match (best, position.turn) {
                    (None, turn) => (None, (is_over || turn == Player::Bob).then_some(0)),
                    (Some((_, None)), Player::Alice) => (chase.step(graph, position), None),
                    (Some((to, plies)), _) => (Some(to), plies.map(|plies| u64::from(plies) + 1)),
                };
                (to, Value::of_loss(plies))
            }
            Store::Team(..) => (self.best_move(view, &[]).map(|ends| ends[0]), self.value(view)),
        };
        let [plies, escape_plies] =
            [Outcome::Alice, Outcome::Bob].map(|wanted| plies.filter(|_| outcome == wanted));
        Ok(Probe { outcome, winner: outcome.winner(), plies, escape_plies, best_move })
    }

    /// Who forces the end, and in how many plies.
    pub(super) fn forced(&self, position: View) -> Option<(Player, u64)> {
        match (&*self.store, self.arena.ending(position)) {
            (Store::Contest(lengths, _), _) => {
                Some((Player::Alice, lengths.plies(position.single())?.into()))
            }
            (_, Some(ending)) => Some((ending.winner()?, 0)),
            (Store::Team(table, _), None) => Some((table.winner(position)?, table.plies(position))),
        }
    }

    pub(super) fn value(&self, position: View) -> Value {
        let (winner, plies) = self.forced(position).unzip();
        Value { outcome: self.arena.outcome(winner), plies }
    }

    pub(super) fn best_move(&self, position: View, begun: &[Vertex]) -> Option<Vec<Vertex>> {
        let distances = match &*self.store {
            _ if self.arena.ending(position).is_some() => return None,
            Store::Contest(..) if !begun.is_empty() => return Some(begun.to_vec()),
            Store::Contest(..) => {
                return Some(vec![self.probe(position.single()).ok()?.best_move?]);
            }
            Store::Team(_, distances) => distances,
        };
        let distance = |from: &Vertex| {
            let row = distances.row(position.bob.index(), |row| {
                let all = distances_to(self.arena.moves(Player::Alice), position.bob);
                let vertices = self.arena.vertices as u32;
                (0..vertices).for_each(|from| row.set(from as usize, all.of(from).min(vertices)));
            });
            u64::from(row.get(from.index()))
        };
        self.arena.choices(position, begun).into_iter().min_by_key(|ends| {
            let worth = match self.forced(position.moved(ends)) {
                Some((winner, plies)) if winner == position.turn => (0, plies),
                None => (1, 0),
                Some((_, plies)) => (2, u64::MAX - plies),
            };
            (
                worth,
                ends.iter().filter(|_| position.turn == Player::Alice).map(distance).sum::<u64>(),
            )
        })
    }

    /// The position after the best move. The order of her tokens does not change where they go, so
    /// a play that repeats a position goes round for ever.
    pub(super) fn step(&self, position: &Position<Vec<Vertex>>) -> Option<Position<Vec<Vertex>>> {
        let team = sorted(&position.alice);
        let ends = self.best_move(View { alice: &team, ..position.view() }, &[])?;
        let mut order: Vec<_> = (0..ends.len()).collect();
        order.sort_by_key(|&token| position.alice[token]);
        let mut own = ends.clone();
        order.into_iter().zip(ends).for_each(|(token, to)| own[token] = to);
        Some(position.after(&own))
    }
}

impl Value {
    /// Under the contest's rules, where Bob loses in `plies`, or wins.
    #[inline]
    pub(super) fn of_loss(plies: Option<u64>) -> Self {
        Self { outcome: if plies.is_some() { Outcome::Alice } else { Outcome::Bob }, plies }
    }
}

impl fmt::Debug for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Strategy").field("rules", &self.arena.rules).finish_non_exhaustive()
    }
}
