//! When Alice can be where. If she can fall into step with Bob, she wins by following his *trail*,
//! provided that he ends on one cycle. If she cannot, their *phases* keep them apart.

use std::sync::Arc;

use super::Limits;
use super::cycles::{Cycles, gcd};
use super::heights::HeightMap;
use super::proof::{Arrival, Proof};
use crate::bits::VertexSet;
use crate::error::Result;
use crate::graph::Csr;
use crate::memory::{Budget, List};
use crate::{Graph, Player, Position};

impl Arrival {
    #[inline]
    fn new(vertex: u32, modulus: u32, moves: u32) -> Self {
        // Most steps need no division.
        let residue =
            if moves < modulus { moves } else { moves.checked_rem(modulus).unwrap_or(moves) };
        Self { vertex, modulus, residue }
    }

    #[inline]
    fn includes(self, other: Self) -> bool {
        other.modulus.is_multiple_of(self.modulus)
            && Self::new(other.vertex, self.modulus, other.residue) == self
    }
}

#[derive(Clone, Copy)]
struct Visit {
    arrival: Arrival,
    /// The places, from 1, of the visit that led here and of the previous one to this vertex.
    cause: u32,
    previous: u32,
}

enum Finding {
    /// By the latest visit.
    InStep,
    Never,
    OutOfSteps,
}

/// Working memory for the search over her arrivals, kept from one start to the next.
pub(super) struct Timing {
    /// These two, and the visits, are in the search's own numbers.
    moves: Arc<Csr>,
    cycles: Cycles,
    /// For each of the user's vertices, its own number. It is empty if they are the same.
    places: List<u32>,
    visits: List<Visit>,
    /// For each vertex, the place of its latest visit, or 0.
    latest: List<u32>,
    pub(super) work: u64,
}

impl Timing {
    pub(super) fn new(graph: &Graph, limits: &Limits, budget: &Budget) -> Result<Self> {
        let (mut cycles, vertices) = (Cycles::new(graph, budget)?, graph.vertex_count());
        let (mut moves, mut places) = (graph.forward.clone(), budget.list());
        if graph.edge_count() <= limits.thin_degree * vertices {
            places = budget.zeroed(vertices)?;
            (0..)
                .zip(cycles.order.iter())
                .for_each(|(place, &vertex)| places[vertex as usize] = place);
            moves = moves.renumbered(&cycles.order, &places, budget)?.into();
            cycles.renumber()?;
        }
        Ok(Self {
            moves,
            cycles,
            places,
            visits: budget.list(),
            latest: budget.zeroed(vertices)?,
            work: 0,
        })
    }

    fn place(&self, vertex: u32) -> u32 {
        self.places.get(vertex as usize).map_or(vertex, |&place| place)
    }

    fn inner(&self, start: Position) -> Position {
        Position::new(self.place(start.bob.0), self.place(start.alice.0), start.turn)
    }

    /// As `Cycles::period`, in the user's numbers.
    pub(super) fn period(&self, vertex: u32) -> u32 {
        self.cycles.period(self.place(vertex))
    }

    /// As `Cycles::rhythm`, in the user's numbers.
    pub(super) fn rhythm(&self, vertex: u32) -> Option<u32> {
        self.cycles.rhythm(self.place(vertex))
    }

    /// The most vertices on a walk from `start` that makes fewer than `rhythm` moves on each cycle.
    pub(super) fn longest_trail(&self, start: u32, rhythm: u64) -> Result<u64> {
        let (cycles, budget) = (&self.cycles, self.visits.budget());
        let top = cycles.rank(self.place(start)) as usize;
        let mut longest = budget.zeroed::<u64>(top + 1)?;
        for (index, &outer) in cycles.order.iter().enumerate() {
            budget.tick(index)?;
            let vertex = if self.places.is_empty() { outer } else { index as u32 };
            let own = cycles.rank(vertex) as usize;
            if own > top {
                break;
            }
            let ranks = self.moves.of(vertex).iter().map(|&to| cycles.rank(to) as usize);
            let below = ranks.filter(|&rank| rank != own).map(|rank| longest[rank]).max();
            let stay = if cycles.period(vertex) > 0 { rhythm } else { 1 };
            longest[own] = longest[own].max(stay + below.unwrap_or(0));
        }
        Ok(longest[top])
    }

    #[inline]
    fn outer(&self, vertex: u32) -> u32 {
        if self.places.is_empty() { vertex } else { self.cycles.order[vertex as usize] }
    }

    /// A way for Alice onto Bob's trail, in step with every cycle that he can end on.
    pub(super) fn trail(&mut self, start: Position, steps: u64) -> Result<Option<Proof>> {
        let (start, cycles) = (self.inner(start), &self.cycles);
        let Some(rhythm) = cycles.rhythm(start.bob.0) else { return Ok(None) };
        // Where his walk to a cycle is forced, she need not get to his start.
        let (mut end, mut moves) = (start.bob.0, 0);
        while let (0, &[only]) = (cycles.period(end), self.moves.of(end)) {
            (end, moves) = (only, moves + 1);
        }
        self.work += u64::from(moves);
        let goal = if cycles.period(end) > 0 { (end, moves) } else { (start.bob.0, 0) };
        let Finding::InStep = self.search(start, goal, rhythm, steps)? else { return Ok(None) };
        let back = |visit: &&Visit| Some(&self.visits[visit.cause.checked_sub(1)? as usize]);
        let visits = std::iter::successors(self.visits.last(), back);
        let mut way =
            self.visits.budget().collect(visits.map(|visit| self.outer(visit.arrival.vertex)))?;
        way.reverse();
        Ok(Some(Proof::Trail(way)))
    }

    /// A walk for an endless Bob round a cycle, which Alice cannot join in step with him.
    pub(super) fn phases(
        &mut self,
        start: Position,
        heights: &HeightMap,
        steps: u64,
    ) -> Result<Option<Proof>> {
        let (start, budget) = (self.inner(start), self.visits.budget().clone());
        let (mut way, mut end) = (budget.list(), start.bob.0);
        while self.cycles.period(end) == 0 {
            way.push(self.outer(end))?;
            end = self.step(end, |to| heights.is_endless(self.outer(to)));
        }
        self.work += way.len() as u64;
        if self.cycles.rank(start.alice.0) < self.cycles.rank(end) {
            return Ok(Some(Proof::Apart));
        }
        // Two of the residues are in step, so there must be a third.
        let (goal, period) = ((end, way.len() as u32), self.cycles.period(end));
        if period < 3 || !matches!(self.search(start, goal, period, steps)?, Finding::Never) {
            return Ok(None);
        }
        if self.latest[end as usize] == 0 {
            return Ok(Some(Proof::Apart));
        }
        // He stays in the first component that has a cycle.
        let (mut seen, own) = (VertexSet::new(self.latest.len(), &budget)?, self.cycles.rank(end));
        while seen.insert(end) {
            way.push(self.outer(end))?;
            end = self.step(end, |to| self.cycles.rank(to) == own);
        }
        way.push(self.outer(end))?;
        let outer =
            |&Visit { arrival, .. }| Arrival { vertex: self.outer(arrival.vertex), ..arrival };
        Ok(Some(Proof::Phases { way, arrivals: budget.collect(self.visits.iter().map(outer))? }))
    }

    #[inline]
    fn step(&self, from: u32, goes_on: impl Fn(u32) -> bool) -> u32 {
        self.moves
            .of(from)
            .iter()
            .copied()
            .find(|&to| goes_on(to))
            .expect("an endless walk goes on")
    }

    /// Whether Alice can be on `goal` at the same time as Bob, who gets there in `moves`, or one move
    /// earlier, modulo `modulus`. Each component that she passes lets her add its period.
    ///
    /// It goes depth first, which on a long graph finds a way without filling all that lies between.
    fn search(
        &mut self,
        start: Position,
        (goal, moves): (u32, u32),
        modulus: u32,
        mut steps_left: u64,
    ) -> Result<Finding> {
        self.visits.iter().for_each(|visit| self.latest[visit.arrival.vertex as usize] = 0);
        self.visits.clear();
        let cycles = &self.cycles;
        let (time, lowest) = (moves + u32::from(start.turn == Player::Alice), cycles.rank(goal));
        let (mut pending, root) = (self.visits.budget().list::<u32>(), [start.alice.0]);
        let (mut cause, mut modulus, mut moves, mut targets) = (0, modulus, 0, &root[..]);
        loop {
            let mut steps = 1 + targets.len() as u64;
            for &to in targets.iter().filter(|&&to| cycles.rank(to) >= lowest) {
                let arrival = Arrival::new(to, gcd(modulus, cycles.period(to)), moves);
                let (previous, visits) = (self.latest[to as usize], &self.visits);
                let at = |place: u32| Some(&visits[place.checked_sub(1)? as usize]);
                let earlier = std::iter::successors(at(previous), |visit| at(visit.previous));
                if earlier.inspect(|_| steps += 1).any(|visit| visit.arrival.includes(arrival)) {
                    continue;
                }
                self.visits.push(Visit { arrival, cause, previous })?;
                self.latest[to as usize] = self.visits.len() as u32;
                pending.push(self.visits.len() as u32)?;
                let meets =
                    |lead| (arrival.residue + lead) % arrival.modulus == time % arrival.modulus;
                if to == goal && arrival.modulus > 0 && (meets(0) || meets(1)) {
                    return Ok(Finding::InStep);
                }
            }
            (self.work, steps_left) = (self.work + steps, steps_left.saturating_sub(steps));
            let Some(next) = pending.pop() else { return Ok(Finding::Never) };
            if steps_left == 0 || self.visits.len() >= 1 << 31 {
                return Ok(Finding::OutOfSteps);
            }
            pending.budget().tick(next as usize)?;
            let from = self.visits[next as usize - 1].arrival;
            (cause, modulus, moves) = (next, from.modulus, from.residue + 1);
            targets = self.moves.of(from.vertex);
        }
    }
}
