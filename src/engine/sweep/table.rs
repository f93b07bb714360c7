//! What a finished sweep keeps.

use rayon::prelude::*;

use super::storage::{Band, Layout, State};
use crate::engine::Numbering;
use crate::error::Result;
use crate::memory::List;
use crate::{Graph, Player, Position, Vertex};

pub(crate) struct Losses {
    pub(crate) numbering: Numbering,
    pub(super) layout: Layout,
    /// None at all if every state is lost.
    pub(super) bands: List<Band>,
    /// The lost states with Bob to move, and with Alice to move.
    pub(super) counts: [u64; 2],
}

impl Losses {
    /// Whether Bob loses with Alice to move.
    #[inline]
    pub(crate) fn is_lost(&self, bob: Vertex, alice: Vertex) -> bool {
        let state = State { alice: self.numbering.inner(alice), bob: self.numbering.inner(bob) };
        self.bands[self.layout.bands.of(state.alice)].is_lost(state, &self.layout)
    }

    /// Whether Bob loses a position on `graph`. There is no table for his turn, so that is derived.
    #[inline]
    pub(crate) fn is_lost_at(&self, graph: &Graph, position: Position) -> bool {
        let Position { bob, alice, turn } = position;
        match turn {
            Player::Alice => self.is_lost(bob, alice),
            Player::Bob => {
                bob == alice || graph.successors(bob).iter().all(|&to| self.is_lost(to, alice))
            }
        }
    }

    pub(crate) fn count(&self, turn: Player) -> u64 {
        self.counts[turn as usize]
    }

    /// Whether the sweep stopped early. Then nothing is stored, and there is nothing to probe.
    pub(crate) fn is_all_lost(&self) -> bool {
        self.bands.is_empty()
    }

    /// Apart from the exceptions, `is_lost` holds where Bob's vertex has a greater horizon than
    /// Alice's.
    pub(crate) fn horizon(&self, vertex: Vertex) -> u32 {
        self.layout.outlast.horizon(self.numbering.inner(vertex))
    }

    /// Calls `visit`, in parallel, with Bob's and Alice's vertex of every exception.
    pub(crate) fn for_each_exception(
        &self,
        visit: impl Fn(Vertex, Vertex) -> Result<()> + Sync,
    ) -> Result<()> {
        let outer = |vertex| self.numbering.outer(vertex);
        self.bands.par_iter().try_for_each(|band| {
            band.for_each_exception(&self.layout, |state| {
                visit(outer(state.bob), outer(state.alice))
            })
        })
    }
}
