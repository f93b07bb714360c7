//! The states from which each player can force the end, and in how many plies.

use super::{Setup, TeamBits, TeamEngine, Teams};
use crate::Player;
use crate::bits::ones;
use crate::engine::Job;
use crate::error::Result;
use crate::position::View;

/// Tables that lengths are sure to need: two each for both attractors, to work in, and for a binary digit.
const LEAST_TABLES: u64 = 8;

pub(crate) struct Attractors {
    teams: Teams,
    vertices: usize,
    sets: Vec<Attractor>,
    /// For each binary digit of the plies, a table for each turn. The attractors share them, having
    /// no state in common.
    digits: Vec<[TeamBits; 2]>,
}

/// The states in which one player forces a win, by whose turn it is. A set bit is good for Alice, so
/// those of Bob's are the bits that are not set.
struct Attractor {
    player: Player,
    tables: [TeamBits; 2],
}

impl Attractor {
    /// An empty one.
    fn new(player: Player, engine: &TeamEngine) -> Result<Self> {
        let table = || engine.table(player == Player::Bob);
        Ok(Self { player, tables: [table()?, table()?] })
    }
}

impl Attractors {
    /// Those of the players who are `wanted`, without lengths. They grow in step until `is_enough`, since
    /// either may be the one that reaches a goal.
    pub(crate) fn new(
        setup: Setup,
        wanted: [bool; 2],
        is_enough: &dyn Fn(&Self) -> bool,
        job: &Job,
    ) -> Result<Self> {
        let players =
            [Player::Bob, Player::Alice].into_iter().filter(|&player| wanted[player as usize]);
        let (vertices, tokens) = (setup.his_moves.vertices(), setup.tokens);
        let engine = TeamEngine::new(setup, 2 * players.clone().count() as u64, job)?;
        let sets =
            players.map(|player| Attractor::new(player, &engine)).collect::<Result<Vec<_>>>()?;
        let (mut growing, mut round) = (vec![true; sets.len()], 0);
        let mut all = Self {
            teams: Teams::new(vertices, tokens, &job.budget)?,
            vertices,
            sets,
            digits: Vec::new(),
        };
        while growing.contains(&true) && !is_enough(&all) {
            for (set, grows) in all.sets.iter_mut().zip(&mut growing).filter(|(_, grows)| **grows) {
                let [bobs_turn, alices_turn] = &mut set.tables;
                engine.bobs_move(alices_turn, bobs_turn)?;
                *grows = engine.team_move(bobs_turn, alices_turn, true)?;
            }
            round += 1;
            job.report(round, round * (engine.teams.len() * vertices) as u64)?;
        }
        Ok(all)
    }

    pub(crate) fn with_lengths(setup: Setup, job: &Job) -> Result<Self> {
        let (vertices, mut digits) = (setup.his_moves.vertices(), Vec::new());
        let engine = TeamEngine::new(setup, LEAST_TABLES, job)?;
        let mut grow = |player| grow_by_plies(player, &engine, &mut digits, job);
        let sets = vec![grow(Player::Bob)?, grow(Player::Alice)?];
        Ok(Self { teams: engine.teams, vertices, sets, digits })
    }

    /// Who forces a win, in a game that has not ended.
    pub(crate) fn winner(&self, position: View) -> Option<Player> {
        let (team, turn) = (self.teams.rank(position.alice), position.turn as usize);
        let has = |set: &&Attractor| {
            set.tables[turn].has(team, position.bob) == (set.player == Player::Alice)
        };
        Some(self.sets.iter().find(has)?.player)
    }

    /// The length of that win.
    pub(crate) fn plies(&self, position: View) -> u64 {
        let (team, turn) = (self.teams.rank(position.alice), position.turn as usize);
        let digits = self.digits.iter().map(|tables| tables[turn].has(team, position.bob));
        digits.rfold(0, |plies, digit| 2 * plies + u64::from(digit))
    }

    /// All states with `turn` to move, and those in each player's attractor.
    pub(crate) fn counts(&self, turn: Player) -> (u64, [u64; 2]) {
        let (teams, mut won) = (self.teams.len(), [0; 2]);
        let all = (teams * self.vertices) as u64;
        for Attractor { player, tables } in &self.sets {
            let table = &tables[turn as usize];
            // With Bob to move, the table leaves open where he is caught.
            let missing = |rank| {
                let mut team = self.teams.team(rank);
                team.dedup();
                team.into_iter().filter(|&bob| !table.has(rank, bob)).count() as u64
            };
            let good = table.count(teams) + (0..teams).map(missing).sum::<u64>();
            won[*player as usize] = if *player == Player::Alice { good } else { all - good };
        }
        (all, won)
    }
}

/// Finds an attractor, and adds the plies of its states to `digits`. Both half-moves read the tables of
/// the ply before, so a state joins at its exact length.
fn grow_by_plies(
    player: Player,
    engine: &TeamEngine,
    digits: &mut Vec<[TeamBits; 2]>,
    job: &Job,
) -> Result<Attractor> {
    let (mut known, mut latest) =
        (Attractor::new(player, engine)?, Attractor::new(player, engine)?);
    for ply in 0u64.. {
        let ([bobs_turn, alices_turn], [new_bobs, new_alices]) =
            (&known.tables, &mut latest.tables);
        engine.bobs_move(alices_turn, new_bobs)?;
        engine.team_move(bobs_turn, new_alices, ply > 0)?;
        if ply >> digits.len() != 0 {
            digits.push([engine.table(false)?, engine.table(false)?]);
        }
        let mut has_grown = ply == 0;
        for (turn, (old, new)) in known.tables.iter().zip(&latest.tables).enumerate() {
            // The tables only grow, so what is new since the last ply is new since the one before too.
            for places in new.changed_words() {
                let flips = old.words()[places.clone()]
                    .iter()
                    .zip(&new.words()[places.clone()])
                    .map(|(old, new)| old ^ new);
                if flips.clone().fold(0, |any, flipped| any | flipped) == 0 {
                    continue;
                }
                has_grown = true;
                for digit in ones(ply) {
                    let words = &mut digits[digit][turn].words_mut()[places.clone()];
                    words
                        .iter_mut()
                        .zip(flips.clone())
                        .for_each(|(word, flipped)| *word |= flipped);
                }
            }
        }
        if !has_grown {
            break;
        }
        std::mem::swap(&mut known, &mut latest);
        job.report(ply, ply * 64 * known.tables[0].words().len() as u64)?;
    }
    Ok(known)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::Rng;
    use crate::trial::random_tuning;
    use crate::{Graph, Options, Vertex};

    /// With one task for a plane and no runs, next to nothing is skipped. `tests/rules.rs` has that
    /// against the rules. Edges between near numbers are what lets small tasks be skipped.
    #[test]
    fn small_tasks_and_short_runs_change_no_bit() {
        let mut rng = Rng::new(6);
        for (vertices, tokens) in [(700, 1), (140, 2), (140, 2), (70, 2), (30, 3), (66, 3)] {
            let pairs = (0..vertices).flat_map(|from: u32| {
                (from.saturating_sub(2)..vertices.min(from + 3)).map(move |to| (from, to))
            });
            let graph =
                Graph::from_edges(vertices as usize, pairs.filter(|_| rng.chance(0.7))).unwrap();
            let (moves, exits) = (&*graph.forward, &[Vertex(rng.below(vertices))]);
            let setup =
                || Setup { his_moves: moves, her_moves: moves, tokens, exits, is_lazy: false };
            let (mut plain, mut tuned) = (Options::new(), Options::new());
            (plain.tuning.team_task, plain.tuning.team_run) = (usize::MAX, u32::MAX);
            tuned.tuning = random_tuning(&mut rng);
            (tuned.tuning.team_task, tuned.tuning.team_run) =
                (rng.pick(&[1, 200]), rng.pick(&[1, 3]));
            let [plain, tuned] = [plain, tuned]
                .map(|options| Attractors::with_lengths(setup(), &options.job()).unwrap());
            let words = |game: &Attractors| -> Vec<u64> {
                let pairs = game.sets.iter().map(|attractor| &attractor.tables).chain(&game.digits);
                pairs.flatten().flat_map(TeamBits::words).copied().collect()
            };
            assert!(
                plain.digits.len() > 3 && words(&plain) == words(&tuned),
                "{vertices}, {tokens}"
            );
        }
    }
}
