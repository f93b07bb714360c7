//! Bounds on the cop number that need no game. Every graph here has a loop on each vertex.

use crate::error::Result;
use crate::memory::{Budget, List};
use crate::{Graph, Vertex};

/// The least degree, if the graph is undirected and has no cycle of three or four edges; else 0.
///
/// There each cop guards at most one of the robber's neighbours, so fewer cops leave him a way out
/// (Aigner and Fromme).
pub(super) fn by_girth(graph: &Graph, budget: &Budget) -> Result<u32> {
    let others =
        |vertex: u32| graph.forward.of(vertex).iter().copied().filter(move |&to| to != vertex);
    let vertices = 0..graph.vertex_count() as u32;
    let least =
        vertices.clone().map(|vertex| graph.forward.degree(vertex) as u32 - 1).min().unwrap_or(0);
    if least < 3 {
        return Ok(0);
    }
    // For each vertex, the latest centre that reached it within two steps.
    let mut reached = budget.filled(graph.vertex_count(), u32::MAX)?;
    for centre in vertices {
        budget.tick(centre as usize)?;
        let two_steps = others(centre).flat_map(others).filter(|&far| far != centre);
        if others(centre)
            .chain(two_steps)
            .any(|near| std::mem::replace(&mut reached[near as usize], centre) == centre)
        {
            return Ok(0);
        }
    }
    Ok(least)
}

/// Cops, and the vertices that they can move to. Once that is all, they capture in one turn.
pub(super) struct Cover<'a> {
    graph: &'a Graph,
    /// For each vertex, the cops that can move there.
    pub(super) guards: List<u32>,
    unguarded: usize,
    pub(super) cops: Vec<Vertex>,
}

impl<'a> Cover<'a> {
    fn new(graph: &'a Graph, budget: &Budget) -> Result<Self> {
        let unguarded = graph.vertex_count();
        Ok(Self { graph, guards: budget.zeroed(unguarded)?, unguarded, cops: Vec::new() })
    }

    /// A dominating set, in which each cop guards as much as he can along with the first vertex left.
    pub(super) fn greedy(graph: &'a Graph, budget: &Budget) -> Result<Self> {
        let (mut cover, mut from) = (Self::new(graph, budget)?, 0);
        while let Some(vertex) = cover.first_unguarded(from) {
            budget.tick(cover.cops.len())?;
            let gain = |&&cop: &&u32| {
                graph.forward.of(cop).iter().filter(|&&to| cover.guards[to as usize] == 0).count()
            };
            let best = graph.backward.of(vertex).iter().max_by_key(gain).map_or(vertex, |&cop| cop);
            cover.push(best);
            from = vertex as usize;
        }
        Ok(cover)
    }

    /// The most vertices that one cop can guard.
    pub(super) fn most_guarded(&self) -> usize {
        self.graph.vertices().map(|vertex| self.graph.successors(vertex).len()).max().unwrap_or(0)
    }

    pub(super) fn push(&mut self, cop: u32) {
        self.cops.push(Vertex(cop));
        for &to in self.graph.forward.of(cop) {
            self.unguarded -= usize::from(self.guards[to as usize] == 0);
            self.guards[to as usize] += 1;
        }
    }

    /// Takes away the cop at `place`, and puts the last one there.
    pub(super) fn remove(&mut self, place: usize) -> Vertex {
        let cop = self.cops.swap_remove(place);
        for &to in self.graph.forward.of(cop.0) {
            self.guards[to as usize] -= 1;
            self.unguarded += usize::from(self.guards[to as usize] == 0);
        }
        cop
    }

    fn first_unguarded(&self, from: usize) -> Option<u32> {
        self.guards[from..]
            .iter()
            .position(|&guards| guards == 0)
            .map(|place| (from + place) as u32)
    }

    /// Whether `cops` more can guard all, of whom each guards at most `most`. All vertices below `from` are guarded.
    fn complete(&mut self, cops: usize, most: usize, from: usize, steps: &mut usize) -> bool {
        if self.unguarded > cops * most {
            return false;
        }
        let Some(vertex) = self.first_unguarded(from) else { return true };
        for &cop in self.graph.backward.of(vertex) {
            let Some(left) = steps.checked_sub(most) else { break };
            *steps = left;
            self.push(cop);
            if self.complete(cops - 1, most, vertex as usize, steps) {
                return true;
            }
            self.remove(self.cops.len() - 1);
        }
        false
    }
}

/// A dominating set of at most `cops` vertices, if a short search finds one.
pub(super) fn dominating_set(
    graph: &Graph,
    cops: usize,
    budget: &Budget,
) -> Result<Option<Vec<Vertex>>> {
    /// The edges that it may follow: a fraction of a second. Its depth is bounded by the stack.
    const STEPS: usize = 1 << 25;
    const DEEPEST: usize = 256;
    let (mut cover, mut steps) = (Cover::new(graph, budget)?, STEPS);
    let most = cover.most_guarded();
    Ok(cover.complete(cops.min(DEEPEST), most, 0, &mut steps).then_some(cover.cops))
}
