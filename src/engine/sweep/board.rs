//! The graph as the sweep sees it: renumbered, cut into pieces, and read-only.

use std::ops::Range;

use super::storage::{Band, Layout, Outlast, Partition};
use crate::engine::groups::Groups;
use crate::engine::{Job, Numbering, Tuning};
use crate::error::Result;
use crate::graph::{Csr, Heights};
use crate::memory::Budget;
use crate::{Graph, Vertex};

pub(crate) struct Board<'a> {
    pub(super) graph: Graph,
    /// For each vertex, the predecessors that may be trapped when Bob is lost on it.
    pub(super) threatened: &'a Csr,
    pub(crate) numbering: &'a Numbering,
    pub(super) layout: Layout,
    /// A panel is the bands of one task.
    pub(super) panels: Partition,
    pub(super) groups: Groups<'a>,
    /// The weight of new states that pays for a tile step, which may scan every long list whole.
    pub(super) long_weight: u64,
    /// The most arrivals that are not worth tasks.
    pub(super) serial_arrivals: u64,
    pub(super) tuning: Tuning,
    pub(super) budget: Budget,
    pub(super) job: &'a Job,
}

impl<'a> Board<'a> {
    /// `graph` is in the sweep's numbers, by falling height. Without `heights`, no state counts as outlasted.
    pub(super) fn new(
        graph: &'a Graph,
        threatened: &'a Csr,
        numbering: &'a Numbering,
        heights: Option<&Heights>,
        job: &'a Job,
    ) -> Result<Self> {
        let (tuning, budget) = (job.tuning, job.budget.clone());
        let (vertices, blocks) =
            (graph.vertex_count(), Partition::new(graph.vertex_count(), tuning.block));
        let outlast =
            Outlast::new(vertices, heights, |vertex| numbering.inner(Vertex(vertex)), &budget)?;
        let long_weight = tuning.long_weight(&graph.forward);
        Ok(Self {
            graph: graph.clone(),
            threatened,
            numbering,
            layout: Layout { bands: Partition::new(vertices, tuning.band), blocks, outlast },
            panels: Partition::new(vertices, tuning.panel(vertices)),
            groups: Groups::new(vertices, [&*graph.forward, threatened], tuning, &budget)?,
            serial_arrivals: tuning.serial_arrivals(graph).max(long_weight),
            long_weight,
            tuning: tuning.fitted(vertices, &budget),
            budget,
            job,
        })
    }

    pub(crate) fn vertices(&self) -> usize {
        self.graph.vertex_count()
    }

    #[inline(always)]
    pub(super) fn bands_of(&self, panel: usize) -> Range<usize> {
        let members = self.panels.members(panel);
        self.layout.bands.of(members.start)..self.layout.bands.of(members.end - 1) + 1
    }

    /// The blocks from this number on are outlasted in every column of `band`.
    #[inline(always)]
    pub(super) fn live_blocks(&self, band: &Band) -> usize {
        let Layout { bands, blocks, outlast } = &self.layout;
        let last = bands.members(bands.of(band.first())).end - 1;
        blocks.of(outlast.horizon(last) - 1) + 1
    }
}
