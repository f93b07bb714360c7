//! Vertices with very many predecessors, and a way round testing them all.
//!
//! A hub is lost against nearly every Alice vertex, so those tests would take the square of its
//! degree. But a predecessor can only be trapped if its *anchor* is lost too: its first successor
//! that is endless and no hub. In a sparse game a column has few lost states, and their predecessors
//! are a much shorter list.

use super::storage::{Band, Outlast, State};
use super::{Board, Tuning};
use crate::bits::VertexSet;
use crate::error::Result;
use crate::graph::Csr;
use crate::memory::{Budget, List};

pub(super) struct Hubs {
    /// The fewest predecessors that a hub has.
    degree: usize,
    /// The mean number of them over all vertices, rounded up.
    mean: usize,
    /// Each hub, in ascending order, with those of its predecessors that have no anchor.
    unanchored: List<(u32, List<u32>)>,
}

impl Hubs {
    pub(super) fn new(
        forward: &Csr,
        threatened: &Csr,
        outlast: &Outlast,
        tuning: &Tuning,
        budget: &Budget,
    ) -> Result<Self> {
        let vertices = forward.vertices();
        let mean = forward.targets.len().div_ceil(vertices.max(1));
        let mut hubs = Self {
            degree: tuning.hub.saturating_mul(mean).max(1),
            mean,
            unanchored: budget.list(),
        };
        let list = budget.collect(
            (0..vertices as u32).filter(|&vertex| threatened.degree(vertex) >= hubs.degree),
        )?;
        if list.is_empty() {
            return Ok(hubs);
        }
        let is_anchored =
            |from| forward.of(from).iter().any(|&to| hubs.can_anchor(to, threatened, outlast));
        let anchored = VertexSet::from_fn(vertices, budget, is_anchored)?;
        for &hub in list.iter() {
            let unanchored =
                threatened.of(hub).iter().copied().filter(|&from| !anchored.contains(from));
            hubs.unanchored.push((hub, budget.collect(unanchored)?))?;
        }
        Ok(hubs)
    }

    #[inline(always)]
    fn can_anchor(&self, vertex: u32, threatened: &Csr, outlast: &Outlast) -> bool {
        threatened.degree(vertex) < self.degree && outlast.is_endless(vertex)
    }

    /// Whether a vertex with this many predecessors is a hub.
    #[inline(always)]
    pub(super) fn is_hub(&self, degree: usize) -> bool {
        degree >= self.degree
    }

    /// The hubs among `vertices` for which `candidates` is shorter than the list of predecessors,
    /// even if it is called for this many `columns` of `band`.
    pub(super) fn worth_avoiding(
        &self,
        vertices: std::ops::Range<u32>,
        columns: usize,
        band: &Band,
        board: &Board,
    ) -> impl Iterator<Item = u32> {
        // Each state of a column has its predecessors tested, and each of those its moves.
        let probes =
            (band.len() as usize / board.layout.bands.size()).saturating_mul(self.mean.pow(2));
        let cost =
            if board.tuning.hub == 0 { 0 } else { probes.saturating_add(band.column_cost()) };
        let first = self.unanchored.partition_point(|hub| hub.0 < vertices.start);
        let hubs = self.unanchored[first..].iter().take_while(move |hub| hub.0 < vertices.end);
        hubs.filter(move |hub| {
            cost.saturating_add(hub.1.len()).saturating_mul(columns)
                <= board.threatened.degree(hub.0)
        })
        .map(|hub| hub.0)
    }

    /// Calls `visit` at most once with each predecessor of the hub that Bob is on, among them all
    /// those that are trapped in Alice's column.
    pub(super) fn candidates(
        &self,
        State { alice, bob: hub }: State,
        band: &Band,
        board: &Board,
        mut visit: impl FnMut(u32) -> Result<()>,
    ) -> Result<()> {
        let place = self.unanchored.partition_point(|other| other.0 < hub);
        self.unanchored[place].1.iter().try_for_each(|&from| visit(from))?;
        let can_anchor =
            |&vertex: &u32| self.can_anchor(vertex, board.threatened, &board.layout.outlast);
        band.for_each_in_column(alice, &board.layout, |lost| {
            for &from in if can_anchor(&lost) { board.threatened.of(lost) } else { &[] } {
                let moves = board.graph.forward.of(from);
                if moves.iter().copied().find(can_anchor) == Some(lost) && moves.contains(&hub) {
                    visit(from)?;
                }
            }
            Ok(())
        })
    }
}
