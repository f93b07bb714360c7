//! What the verifier is given. These are traits so that tests can corrupt either.

use crate::engine::sweep::Table;
use crate::engine::{Levels, Store};
use crate::error::Result;
use crate::{Player, Position, Solution, Vertex};

/// The levels that are offered as a proof.
pub(super) trait Evidence: Sync {
    /// Columns are checked in this order, in which neighbours share most of what they read.
    fn rank(&self, alice: Vertex) -> u32 {
        alice.0
    }

    fn against(&self, alice: Vertex, visit: impl FnMut(Vertex, u32));
}

impl Evidence for Levels {
    fn rank(&self, alice: Vertex) -> u32 {
        self.numbering.inner(alice)
    }

    fn against(&self, alice: Vertex, visit: impl FnMut(Vertex, u32)) {
        self.against(alice, visit);
    }
}

/// What is to be checked.
pub(super) trait Claim: Sync {
    fn is_lost(&self, position: Position) -> bool;
    fn count(&self, turn: Player) -> u64;
    /// `None` if every position is to be probed.
    fn listing(&self) -> Option<&dyn Listing>;
}

/// A claim's losses with Alice to move, in a form that is far smaller than n²: a rule, and a list of
/// exceptions. By the rule Bob loses where his vertex has a greater horizon than hers.
pub(super) trait Listing: Sync {
    fn horizon(&self, vertex: Vertex) -> u32;
    /// Calls `visit` with Bob's vertex and Alice's.
    fn for_each_exception(
        &self,
        visit: &(dyn Fn(Vertex, Vertex) -> Result<()> + Sync),
    ) -> Result<()>;
}

impl Claim for Solution<'_> {
    fn is_lost(&self, position: Position) -> bool {
        self.is_lost(position)
    }

    fn count(&self, turn: Player) -> u64 {
        self.lost_count(turn)
    }

    fn listing(&self) -> Option<&dyn Listing> {
        match &*self.results.store {
            Store::Sweep(table) if !table.is_all_lost() => Some(&**table),
            _ => None,
        }
    }
}

impl Listing for Table {
    fn horizon(&self, vertex: Vertex) -> u32 {
        self.horizon(vertex)
    }

    fn for_each_exception(
        &self,
        visit: &(dyn Fn(Vertex, Vertex) -> Result<()> + Sync),
    ) -> Result<()> {
        self.for_each_exception(visit)
    }
}
