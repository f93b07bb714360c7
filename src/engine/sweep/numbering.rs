//! The sweep's own numbering of the vertices.

use crate::engine::Job;
use crate::error::Result;
use crate::graph::{Heights, local_order};
use crate::memory::List;
use crate::{Graph, Vertex};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    /// The user's numbers, which need no copy of the graph.
    Input,
    /// By falling height, and within a height as in the input.
    ByHeight,
    /// By falling height, and within a height so that neighbours have near numbers.
    Local,
}

/// The map between the user's vertex numbers and the sweep's. Both lists are empty when the
/// numbers are the same.
pub(crate) struct Numbering {
    order: List<u32>,
    rank: List<u32>,
    pub(super) kind: Order,
}

impl Numbering {
    pub(super) fn new(
        graph: &Graph,
        heights: Option<&Heights>,
        kind: Order,
        job: &Job,
    ) -> Result<Self> {
        let (budget, heights) = (&job.budget, heights.filter(|heights| heights.finite_count() > 0));
        // Without finite heights, every order is by height.
        let kind = if heights.is_none() && kind == Order::Input { Order::ByHeight } else { kind };
        let local = || local_order(graph, job.options.tuning.block, budget);
        let order = match (kind, heights) {
            (Order::Local, Some(heights)) => heights.sort(local()?.iter().copied(), budget)?,
            (Order::Local, None) => local()?,
            (Order::ByHeight, Some(heights)) => {
                heights.sort(0..graph.vertex_count() as u32, budget)?
            }
            _ => budget.list(),
        };
        let mut rank = budget.zeroed::<u32>(order.len())?;
        for (place, &vertex) in order.iter().enumerate() {
            rank[vertex as usize] = place as u32;
        }
        Ok(Self { order, rank, kind })
    }

    pub(super) fn is_by_height(&self) -> bool {
        self.kind != Order::Input
    }

    /// The graph in the sweep's numbers, unless it is the same graph.
    pub(super) fn apply(&self, graph: &Graph) -> Result<Option<Graph>> {
        let renumber = || graph.renumbered(&self.order, &self.rank, self.order.budget());
        (!self.order.is_empty()).then(renumber).transpose()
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
