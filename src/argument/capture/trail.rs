//! Alice's moves on Bob's trail. She runs laps on her way until she is in step, and then copies his walk.

use std::collections::VecDeque;

use super::defence::Defence;
use crate::argument::cycles::gcd;
use crate::argument::timing::Timing;
use crate::error::Result;
use crate::graph::Distances;
use crate::memory::{Budget, List};
use crate::{Graph, Player, Position};

pub(super) struct Trail {
    /// Her walk up to where she joins his trail, in stretches that each come with their repeats.
    stretches: Vec<(List<u32>, u64)>,
    /// Where she joins it.
    goal: u32,
    /// How many moves she has made when Bob is on the goal and to move.
    time: u64,
    /// A multiple of the length of each cycle that he can reach.
    rhythm: u64,
}

/// A closed walk that she can add to her way.
struct Lap {
    /// The place on the way at which it begins and ends.
    place: usize,
    /// Without its first vertex.
    walk: List<u32>,
    /// The greatest common divisor of the rhythm and the laps before this one.
    divisor: u32,
}

impl Trail {
    /// For the `way` of a proof. It comes with the most moves that she makes, unless that is past counting.
    pub(super) fn new(
        graph: &Graph,
        start: Position,
        way: &List<u32>,
        timing: &Timing,
        defence: &Defence,
    ) -> Result<Option<(Self, u64)>> {
        let (budget, goal) = (way.budget(), way[way.len() - 1]);
        let Some(rhythm) = timing.rhythm(start.bob.0).filter(|&rhythm| rhythm > 0) else {
            return Ok(None);
        };
        // Where all cycles are loops, any way is in step.
        let shortest = (rhythm == 1).then(|| defence.distances.way_to(&graph.backward, goal));
        let shortest = shortest.transpose()?;
        let way = shortest.as_ref().unwrap_or(way);
        let forced =
            std::iter::successors(Some(start.bob.0), |&at| graph.forward.of(at).first().copied());
        let time = forced.take_while(|&at| at != goal).count() as u64
            + u64::from(start.turn == Player::Alice);

        let (laps, divisor) = laps_on(graph, way, rhythm, timing)?;
        let (length, rhythm) = (way.len() as u64 - 1, u64::from(rhythm));
        let with_laps = |counts: &[u64]| {
            let each = laps.iter().zip(counts).map(|(lap, count)| count * lap.walk.len() as u64);
            each.fold(length, u64::saturating_add)
        };
        // She is in step if she comes to the goal with him, or one move ahead of him.
        let delays =
            [0, rhythm - 1].map(|ahead| (time + ahead + rhythm - length % rhythm) % rhythm);
        let counts = delays
            .into_iter()
            .filter(|delay| delay.is_multiple_of(divisor.into()))
            .map(|delay| counts_for(delay, &laps, rhythm))
            .min_by_key(|counts| with_laps(counts))
            .expect("the proof has found her in step");

        let (mut moves, mut stretches, mut done) = (with_laps(&counts), Vec::new(), 0);
        for (lap, count) in laps.into_iter().zip(counts) {
            stretches.push((budget.collect(way[done + 1..=lap.place].iter().copied())?, 1));
            stretches.push((lap.walk, count));
            done = lap.place;
        }
        stretches.push((budget.collect(way[done + 1..].iter().copied())?, 1));
        // She cannot copy moves that he has yet to make, so she waits on the goal's cycle.
        if moves < time {
            let wait = (time - moves).next_multiple_of(rhythm);
            let cycle = ClosedWalks::new(graph, goal, budget)?.shortest(|_| true)?;
            let count = wait / cycle.len() as u64;
            stretches.push((cycle, count));
            moves += wait;
        }
        let most = moves.checked_add(timing.longest_trail(goal, rhythm)? - 1);
        Ok(most.map(|most| (Self { stretches, goal, time, rhythm }, most)))
    }

    /// Her move number `count`, from 1. `ahead` begins where she is on his trail, or will join it.
    pub(super) fn step(&self, count: u64, ahead: &mut VecDeque<u32>, bob: u32) -> Option<u32> {
        if ahead.is_empty() {
            ahead.push_back(self.goal);
        }
        if count > self.time {
            // Laps of his that take a whole rhythm do not change who is in step, so she leaves them out.
            match ahead.len().checked_sub(self.rhythm as usize) {
                Some(earlier) if ahead[earlier] == bob => ahead.truncate(earlier + 1),
                _ => ahead.push_back(bob),
            }
        }
        let mut before = count - 1;
        for (walk, repeats) in &self.stretches {
            match before.checked_sub(walk.len() as u64 * repeats) {
                Some(rest) => before = rest,
                None => return Some(walk[(before % walk.len() as u64) as usize]),
            }
        }
        ahead.pop_front();
        ahead.front().copied()
    }
}

/// Laps along `way` that each lower the common divisor of `rhythm` and all laps, and that divisor.
fn laps_on(
    graph: &Graph,
    way: &List<u32>,
    rhythm: u32,
    timing: &Timing,
) -> Result<(Vec<Lap>, u32)> {
    let (mut laps, mut divisor) = (Vec::new(), rhythm);
    for (place, &vertex) in way.iter().enumerate() {
        let period = timing.period(vertex);
        if period.is_multiple_of(divisor) {
            continue;
        }
        let walks = ClosedWalks::new(graph, vertex, way.budget())?;
        while !period.is_multiple_of(divisor) {
            let walk = walks.shortest(|length| !length.is_multiple_of(divisor))?;
            let lower = gcd(divisor, walk.len() as u32);
            laps.push(Lap { place, walk, divisor });
            divisor = lower;
        }
    }
    Ok((laps, divisor))
}

/// How often to run each of `laps` for a `delay` modulo `rhythm`. Each lap leaves a rest that those before it can make.
fn counts_for(mut delay: u64, laps: &[Lap], rhythm: u64) -> Vec<u64> {
    let mut counts = vec![0; laps.len()];
    for (count, lap) in counts.iter_mut().zip(laps).rev() {
        let common = u64::from(gcd(lap.divisor, lap.walk.len() as u32));
        let (length, modulus) = (lap.walk.len() as u64, u64::from(lap.divisor) / common);
        *count = delay / common % modulus * inverse(length / common, modulus) % modulus;
        delay = (delay + rhythm - *count * length % rhythm) % rhythm;
    }
    debug_assert_eq!(delay, 0);
    counts
}

/// The inverse of `value` modulo a `modulus` that has no factor in common with it, by Euclid's algorithm.
fn inverse(value: u64, modulus: u64) -> u64 {
    // Each pair is a number, and the multiple of `value` that it is congruent to.
    let (mut larger, mut smaller) = ((modulus as i64, 0), (value as i64, 1));
    while smaller.0 != 0 {
        let times = larger.0 / smaller.0;
        (larger, smaller) = (smaller, (larger.0 - times * smaller.0, larger.1 - times * smaller.1));
    }
    i64::rem_euclid(larger.1, modulus as i64) as u64
}

/// The closed walks through one vertex that go by shortest ways, but for one edge. The greatest common
/// divisor of their lengths is the period of its component.
struct ClosedWalks<'g> {
    graph: &'g Graph,
    out: Distances,
    back: Distances,
}

impl<'g> ClosedWalks<'g> {
    fn new(graph: &'g Graph, vertex: u32, budget: &Budget) -> Result<Self> {
        let search = |edges| Distances::new(edges, [vertex], budget);
        let (out, back) = rayon::join(|| search(&graph.forward), || search(&graph.backward));
        Ok(Self { graph, out: out?, back: back? })
    }

    /// The shortest whose length `suits`, without its first vertex. There must be one.
    fn shortest(&self, suits: impl Fn(u32) -> bool) -> Result<List<u32>> {
        let Self { graph, out, back } = self;
        let edges_into = |&to: &u32| graph.backward.of(to).iter().map(move |&from| (from, to));
        let lengths =
            back.order().iter().flat_map(edges_into).filter_map(|(from, to)| {
                Some((out.of(from).checked_add(1 + back.of(to))?, from, to))
            });
        let (_, from, to) = lengths.filter(|edge| suits(edge.0)).min().expect("a period has laps");
        let (first, second) =
            (out.way_to(&graph.backward, from)?, back.way_to(&graph.forward, to)?);
        first.budget().collect(first[1..].iter().chain(second.iter().rev()).copied())
    }
}
