//! A small dominating set, by local search on a graph with a loop on each vertex.
//!
//! Whenever the cops dominate the graph, one of them is taken away. Then cops are swapped until they do
//! so again: the one who is missed least leaves, and another guards a random vertex that has no guard.
//! A vertex weighs more for each swap that leaves it unguarded, which drives the search out of local
//! minima. The random choices have a fixed seed, so the bound is the same in every run.

use std::cmp::Reverse;

use super::bounds::Cover;
use crate::error::Result;
use crate::memory::{Budget, List};
use crate::rng::Rng;
use crate::{Graph, Vertex};

/// The cops that are weighed to find one who is missed little. More find better ones, in fewer swaps.
const SAMPLED_COPS: usize = 48;

/// The cops that are copied in the time that following one edge takes.
const COPIES_A_STEP: u64 = 32;

struct Swaps<'a> {
    graph: &'a Graph,
    cover: Cover<'a>,
    /// The vertices that have no guard.
    unguarded: List<u32>,
    weights: List<u64>,
    /// For each vertex, the swap in which a cop last came or left. Ties go to the earliest.
    touched: List<u64>,
    swaps: u64,
    /// The work so far, in edges followed.
    steps: u64,
    rng: Rng,
}

/// The smallest dominating set that is found within about so many `steps`, or before the call is
/// stopped. One of `enough` vertices ends the search.
pub(super) fn small_dominating_set(
    graph: &Graph,
    enough: usize,
    steps: u64,
    budget: &Budget,
) -> Result<Vec<Vertex>> {
    let mut search = Swaps::new(graph, budget)?;
    let mut smallest = search.cover.cops.clone();
    // No cop guards more vertices than the largest degree.
    let enough = enough.max(graph.vertex_count().div_ceil(search.cover.most_guarded()));
    while smallest.len() > enough && search.steps < steps && budget.check_time().is_ok() {
        search.remove_cop()?;
        // The first cop to leave a dominating set is not replaced.
        if search.cover.cops.len() + 1 < smallest.len() && !search.unguarded.is_empty() {
            search.add_cop();
        }
        if search.unguarded.is_empty() {
            smallest.clone_from(&search.cover.cops);
            search.steps += smallest.len() as u64 / COPIES_A_STEP;
        }
    }
    smallest.sort_unstable();
    Ok(smallest)
}

impl<'a> Swaps<'a> {
    fn new(graph: &'a Graph, budget: &Budget) -> Result<Self> {
        Ok(Self {
            graph,
            cover: Cover::greedy(graph, budget)?,
            unguarded: budget.list(),
            weights: budget.filled(graph.vertex_count(), 1)?,
            touched: budget.zeroed(graph.vertex_count())?,
            swaps: 0,
            steps: 0,
            rng: Rng::new(0),
        })
    }

    /// The weight of the vertices that `cop` can move to, and that have so many `guards`.
    fn weight(&mut self, cop: u32, guards: u32) -> u64 {
        let near = self.graph.forward.of(cop);
        self.steps += near.len() as u64;
        let weight = |&to: &u32| {
            self.weights[to as usize] * u64::from(self.cover.guards[to as usize] == guards)
        };
        near.iter().map(weight).sum()
    }

    /// Takes away a cop who is the only guard of little weight, and if possible not the latest to come.
    fn remove_cop(&mut self) -> Result<()> {
        let cops = self.cover.cops.len();
        let first = self.rng.below(cops as u32) as usize;
        let sample = (first..cops).chain(0..first).take(SAMPLED_COPS);
        let place = sample.min_by_key(|&place| {
            let cop = self.cover.cops[place];
            let touched = self.touched[cop.index()];
            (touched == self.swaps, self.weight(cop.0, 1), touched)
        });
        let cop = self.cover.remove(place.expect("there is a cop"));
        self.swaps += 1;
        self.touched[cop.index()] = self.swaps;
        let guards = &self.cover.guards;
        self.unguarded.extend_where(self.graph.forward.of(cop.0), |to| guards[to as usize] == 0)
    }

    /// Adds the best guard for a random vertex that has none, and if possible not the latest to leave.
    fn add_cop(&mut self) {
        let (graph, vertex) = (self.graph, self.rng.pick(&self.unguarded));
        let best = graph.backward.of(vertex).iter().copied().max_by_key(|&cop| {
            let touched = self.touched[cop as usize];
            (touched != self.swaps, self.weight(cop, 0), Reverse(touched))
        });
        let cop = best.expect("the vertex has a loop");
        self.cover.push(cop);
        self.touched[cop as usize] = self.swaps;
        self.steps += self.unguarded.len() as u64;
        self.unguarded.retain(|&vertex| self.cover.guards[vertex as usize] == 0);
        self.unguarded.iter().for_each(|&vertex| self.weights[vertex as usize] += 1);
    }
}
