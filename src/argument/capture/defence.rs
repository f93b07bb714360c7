//! Bob's moves in a game that he loses. He keeps to vertices that Alice cannot have reached yet, and
//! lasts at least until he runs out of those.

use crate::argument::heights::HeightMap;
use crate::argument::runner::Runner;
use crate::error::Result;
use crate::graph::{Csr, Distances};
use crate::memory::{Budget, List};
use crate::position::View;
use crate::{Player, Vertex};

pub(crate) struct Defence {
    /// From Alice's start, by her moves.
    pub(super) distances: Distances,
    /// His search of the vertices that he can be on before she can.
    pub(super) race: Runner,
    /// His start, and where he goes from there while no token of hers can have come.
    walk: List<u32>,
    /// The plies that he lasts, whatever she plays.
    pub(crate) least: u64,
}

impl Defence {
    /// For a `start` that Bob loses. The heights are those of his moves.
    pub(crate) fn new(
        [his_moves, her_moves]: [&Csr; 2],
        heights: &HeightMap,
        start: View,
        budget: &Budget,
    ) -> Result<Self> {
        let distances = Distances::new(her_moves, start.alice.iter().map(|token| token.0), budget)?;
        let lead = u64::from(start.turn == Player::Alice);
        let ahead = Lead { moves: his_moves, heights, distances: &distances, lead };
        let (mut race, mut walk) = (Runner::new(his_moves.vertices(), budget)?, budget.list());
        let mut least = u64::from(!start.alice.contains(&start.bob));
        if ahead.is_safe(start.bob.0, 0) {
            race.restart(start.bob.0)?;
            (least, walk) = ahead.extend(ahead.way_to_wait(&mut race)?)?;
            // The race arrives by shortest ways, and a Bob who must get stuck wants a longest one.
            if !heights.is_endless(start.bob.0) {
                let longest = ahead.extend(budget.filled(1, start.bob.0)?)?;
                (least, walk) = std::cmp::max_by_key(longest, (least, walk), |(plies, _)| *plies);
            }
        }
        Ok(Self { distances, race, walk, least })
    }

    /// His move after `made` others, unless he is stuck. Once his walk has ended, he dodges.
    pub(crate) fn step(
        &self,
        [his_moves, her_moves]: [&Csr; 2],
        heights: &HeightMap,
        position: View,
        made: usize,
    ) -> Option<Vertex> {
        let worth = |&to: &u32| {
            let mut team = position.alice.iter();
            let is_free = !position.alice.contains(&Vertex(to));
            let is_safe = is_free && !team.any(|token| her_moves.has(token.0, to));
            (is_safe, is_free, heights.of(to), self.distances.of(to))
        };
        let dodge = || his_moves.of(position.bob.0).iter().copied().max_by_key(worth);
        self.walk.get(made + 1).copied().or_else(dodge).map(Vertex)
    }
}

/// How far Bob is ahead of Alice.
struct Lead<'a> {
    moves: &'a Csr,
    heights: &'a HeightMap,
    distances: &'a Distances,
    /// 1 if she moves first, and else 0.
    lead: u64,
}

impl Lead<'_> {
    /// Whether she cannot catch him on `vertex` before he has to make move `time + 1`.
    #[inline]
    fn is_safe(&self, vertex: u32, time: u64) -> bool {
        u64::from(self.distances.of(vertex)) > time + self.lead
    }

    /// Runs the `race` to its end. Returns the way to the vertex on which he can expect to last longest.
    fn way_to_wait(&self, race: &mut Runner) -> Result<List<u32>> {
        let (mut time, mut best) = (0, (0, 0));
        while !race.layer().is_empty() {
            let first = race.visited().len() - race.layer().len();
            for (place, &vertex) in (first..).zip(race.layer()) {
                // He is safe there for fewer moves than she needs, so a nearer vertex cannot be better.
                if u64::from(self.distances.of(vertex)) > best.0 + 1 {
                    best = best.max((self.lasts(vertex, time), place));
                }
            }
            time += 1;
            race.advance(self.moves, |to| self.is_safe(to, time))?;
        }
        race.way_at(best.1)
    }

    /// About how many moves he makes in safety, if he comes to `vertex` with move `time`.
    fn lasts(&self, vertex: u32, time: u64) -> u64 {
        let leads_back = |&to: &u32| self.moves.has(to, vertex);
        match self.distances.of(vertex) {
            Distances::NONE => time + u64::from(self.heights.of(vertex)),
            distance if leads_back(&vertex) => u64::from(distance) - 1,
            distance if self.moves.of(vertex).iter().any(leads_back) => {
                time.max(u64::from(distance).saturating_sub(2))
            }
            _ => time,
        }
    }

    /// Adds safe moves to a safe `walk` while there are any, and returns it with the plies that it lasts.
    fn extend(&self, mut walk: List<u32>) -> Result<(u64, List<u32>)> {
        loop {
            let (made, moves) = (walk.len() as u64 - 1, self.moves.of(walk[walk.len() - 1]));
            walk.budget().tick(walk.len())?;
            let safe = moves.iter().filter(|&&to| self.is_safe(to, made + 1));
            if let Some(&to) = safe.max_by_key(|&&to| (self.heights.of(to), self.distances.of(to)))
            {
                walk.push(to)?;
                continue;
            }
            // He makes one more move if he has any, and she another unless he has to step onto her.
            let can_avoid_her = moves.len() > self.distances.roots()
                || moves.iter().any(|&to| self.is_safe(to, made));
            let last_plies = u64::from(!moves.is_empty()) + u64::from(can_avoid_her);
            return Ok((self.lead + 2 * made + last_plies, walk));
        }
    }
}
