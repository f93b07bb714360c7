//! The sweep's own numbering of the vertices.

use crate::engine::Job;
use crate::error::Result;
use crate::graph::{Heights, local_order};
use crate::memory::List;
use crate::{Graph, Vertex};

/// The map between the user's vertex numbers and the sweep's. Both lists are empty when the
/// numbers are the same.
pub(crate) struct Numbering {
    order: List<u32>,
    rank: List<u32>,
}

impl Numbering {
    /// By falling height. Within a height, as in the input or so that neighbours have near numbers.
    pub(super) fn by_height(
        graph: &Graph,
        heights: Option<&Heights>,
        is_local: bool,
        job: &Job,
    ) -> Result<Self> {
        let (budget, heights) = (&job.budget, heights.filter(|heights| heights.finite_count() > 0));
        let local = is_local.then(|| local_order(graph, job.tuning.block, budget)).transpose()?;
        Self::of(match (local, heights) {
            (Some(local), Some(heights)) => heights.sort(local.iter().copied(), budget)?,
            (None, Some(heights)) => heights.sort(0..graph.vertex_count() as u32, budget)?,
            (local, None) => local.unwrap_or_else(|| budget.list()),
        })
    }

    /// `order[i]` gets the number `i`.
    pub(super) fn of(order: List<u32>) -> Result<Self> {
        let mut rank = order.budget().zeroed::<u32>(order.len())?;
        for (place, &vertex) in order.iter().enumerate() {
            rank[vertex as usize] = place as u32;
        }
        Ok(Self { order, rank })
    }

    /// The graph in the sweep's numbers.
    pub(super) fn apply(&self, graph: &Graph) -> Result<Graph> {
        match self.order.is_empty() {
            true => Ok(graph.clone()),
            false => graph.renumbered(&self.order, &self.rank, self.order.budget()),
        }
    }

    #[inline]
    pub(crate) fn inner(&self, vertex: Vertex) -> u32 {
        self.rank.get(vertex.index()).copied().unwrap_or(vertex.0)
    }

    #[inline]
    pub(crate) fn outer(&self, vertex: u32) -> Vertex {
        Vertex(self.order.get(vertex as usize).copied().unwrap_or(vertex))
    }
}
