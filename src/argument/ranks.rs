//! Corner ranking (Offner and Ojakian): the capture time of one cop on an undirected graph.
//!
//! A *strict corner* is a vertex whose closed neighbourhood is a proper part of another's. Each round
//! removes all of them at once. One cop wins if that leaves a clique.

use rayon::prelude::*;

use super::Arguments;
use super::corner::Cornering;
use super::tuning::{FETCHED_TOGETHER, FOLD_TASK};
use crate::bits::VertexSet;
use crate::error::Result;
use crate::memory::List;
use crate::{Graph, Vertex};

/// The result of the classical game with one cop.
pub(crate) enum CopWin {
    No,
    /// With a best start and the capture time, if those have been worked out.
    Yes(Option<(Vertex, u64)>),
}

impl Arguments {
    /// For a graph with a loop on every vertex. It gives nothing if the graph is directed.
    pub(crate) fn rank_corners(&mut self) -> Result<Option<CopWin>> {
        if !self.facts.is_undirected()? {
            return Ok(None);
        }
        let (graph, budget) = (&self.graph, &self.budget);
        let vertices = graph.vertex_count();
        let all = || 0..vertices as u32;
        let mut ranking = Ranking {
            graph,
            two_way: &*self.facts.two_way()?,
            degrees: budget.collect(all().map(|vertex| graph.forward.degree(vertex) as u32))?,
            removed: VertexSet::new(vertices, budget)?,
        };
        let mut is_suspect = VertexSet::new(vertices, budget)?;
        let (mut suspects, mut last_removed) = (budget.collect(all())?, budget.list());
        let (mut rounds, mut left) = (0, vertices);
        loop {
            ranking.keep_strict_corners(&mut suspects)?;
            if suspects.is_empty() {
                break;
            }
            (rounds, left) = (rounds + 1, left - suspects.len());
            std::mem::swap(&mut suspects, &mut last_removed);
            ranking.remove(&last_removed, &mut suspects, &mut is_suspect)?;
        }
        let top = || all().filter(|&vertex| !ranking.removed.contains(vertex));
        if top().any(|vertex| ranking.degrees[vertex as usize] as usize != left) {
            return Ok(Some(CopWin::No));
        }
        // The cop saves a move if she starts next to all that was left before the last round.
        let covers_last = |&cop: &u32| last_removed.iter().all(|&to| graph.forward.has(cop, to));
        let best = match top().find(covers_last) {
            Some(start) if rounds > 0 || vertices == 1 => Some((Vertex(start), rounds)),
            _ => top().next().map(|start| (Vertex(start), rounds + 1)),
        };
        Ok(Some(CopWin::Yes(best)))
    }
}

struct Ranking<'a> {
    graph: &'a Graph,
    two_way: &'a VertexSet,
    /// For each vertex that is left, how much of its closed neighbourhood is.
    degrees: List<u32>,
    removed: VertexSet,
}

impl Ranking<'_> {
    /// Marks a suspect that is no strict corner. No vertex has this number.
    const CLEARED: u32 = u32::MAX;

    fn keep_strict_corners(&self, suspects: &mut List<u32>) -> Result<()> {
        if suspects.len() < 2 * FOLD_TASK {
            self.clear_others(suspects)?;
        } else {
            suspects.par_chunks_mut(FOLD_TASK).try_for_each(|task| self.clear_others(task))?;
        }
        suspects.retain(|&vertex| vertex != Self::CLEARED);
        Ok(())
    }

    /// Overwrites each suspect that is no strict corner.
    fn clear_others(&self, suspects: &mut [u32]) -> Result<()> {
        let Self { graph, two_way, degrees, removed, .. } = self;
        let budget = degrees.budget();
        let mut search = Cornering { graph, two_way, covers_own: true, work: 0 };
        let (mut neighbours, mut larger) = (budget.list(), budget.list());
        for group in suspects.chunks_mut(FETCHED_TOGETHER) {
            budget.check_time()?;
            search.fetch(group, |to| !removed.contains(to));
            for suspect in group {
                let vertex = *suspect;
                neighbours.clear();
                neighbours.extend_where(graph.forward.of(vertex), |to| {
                    to != vertex && !removed.contains(to)
                })?;
                // Only a larger neighbourhood can have this one as a proper part.
                larger.clear();
                larger.extend_where(&neighbours, |to| {
                    degrees[to as usize] > degrees[vertex as usize]
                })?;
                if search.among::<true>(&larger, &neighbours, |_| true).is_none() {
                    *suspect = Self::CLEARED;
                }
            }
        }
        Ok(())
    }

    /// Removes `corners`, and lists their neighbours as `suspects`: no other vertex can have become a
    /// strict corner. `is_suspect` is working memory, and empty between calls.
    fn remove(
        &mut self,
        corners: &[u32],
        suspects: &mut List<u32>,
        is_suspect: &mut VertexSet,
    ) -> Result<()> {
        for &corner in corners {
            self.removed.insert(corner);
        }
        suspects.clear();
        for &corner in corners {
            for &near in self.graph.forward.of(corner) {
                if !self.removed.contains(near) {
                    self.degrees[near as usize] -= 1;
                    if is_suspect.insert(near) {
                        suspects.push(near)?;
                    }
                }
            }
        }
        for &suspect in suspects.iter() {
            is_suspect.remove(suspect);
        }
        Ok(())
    }
}
