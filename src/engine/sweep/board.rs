//! The graph as the sweep sees it: renumbered, cut into pieces, and read-only.

use std::ops::Range;

use super::storage::{Band, Layout, Outlast, Partition};
use crate::bits::VertexSet;
use crate::engine::groups::Groups;
use crate::engine::{Job, Numbering, Sides, Tuning};
use crate::error::Result;
use crate::graph::{Csr, Heights};
use crate::memory::Budget;
use crate::{Player, Vertex};

pub(crate) struct Board<'a> {
    pub(super) sides: Sides,
    /// For each vertex of Alice's, the successors on which she can catch Bob.
    pub(super) captures: &'a Csr,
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
    pub(crate) job: &'a Job,
}

impl<'a> Board<'a> {
    /// The `sides` are in the sweep's numbers, by falling height. Without `heights`, no state counts as outlasted.
    pub(super) fn new(
        sides: &'a Sides,
        threatened: &'a Csr,
        captures: &'a Csr,
        numbering: &'a Numbering,
        heights: Option<&Heights>,
        job: &'a Job,
    ) -> Result<Self> {
        let (graph, tuning, budget) = (&sides.bob, job.tuning, job.budget.clone());
        let (vertices, blocks) =
            (graph.vertex_count(), Partition::new(graph.vertex_count(), tuning.block));
        let outlast =
            Outlast::new(vertices, heights, |vertex| numbering.inner(Vertex(vertex)), &budget)?;
        let long_weight = tuning.long_weight(&graph.forward);
        Ok(Self {
            sides: sides.clone(),
            captures,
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
        self.sides.bob.vertex_count()
    }

    /// The columns whose states with Bob to move decide those of `alice` with `turn` to move. She is
    /// given in the user's numbers, and they are in the sweep's.
    pub(crate) fn columns_for(&self, alice: Vertex, turn: Player) -> Result<VertexSet> {
        let (own, mut columns) =
            ([self.numbering.inner(alice)], VertexSet::new(self.vertices(), &self.budget)?);
        let all = if turn == Player::Bob { &own } else { self.sides.alice.forward.of(own[0]) };
        all.iter().for_each(|&column| _ = columns.insert(column));
        Ok(columns)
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
