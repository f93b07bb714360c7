//! What the verifier is given. These are traits so that tests can corrupt either.

use crate::engine::lists::Lists;
use crate::engine::sweep::Losses;
use crate::engine::{Levels, Winners};
use crate::error::Result;
use crate::{Player, Position, Vertex};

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

    #[inline(always)]
    fn against(&self, alice: Vertex, visit: impl FnMut(Vertex, u32)) {
        self.against(alice, visit);
    }
}

/// What is to be checked.
pub(super) trait Claim: Sync {
    fn is_lost(&self, position: Position) -> bool;
    fn count(&self, turn: Player) -> u64;
    /// `None` if every position is to be probed.
    fn listing(&self) -> Option<&dyn Listing> {
        None
    }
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

/// A claim's losses with Alice to move, as the same rule and a list of exceptions for each vertex of Bob's.
pub(super) trait Rows {
    fn horizon(&self, vertex: Vertex) -> u32;
    /// The diagonal is lost whether it is listed or not.
    fn row(&self, bob: u32) -> &[u32];
    /// Rows in the order in which they were found, each after its vertex and its length.
    fn log(&self) -> &[u32];
}

impl Claim for Lists {
    #[inline]
    fn is_lost(&self, position: Position) -> bool {
        self.is_lost(position)
    }

    fn count(&self, turn: Player) -> u64 {
        self.count(turn)
    }
}

impl Rows for Lists {
    fn horizon(&self, vertex: Vertex) -> u32 {
        self.horizon(vertex)
    }

    #[inline]
    fn row(&self, bob: u32) -> &[u32] {
        self.row(bob)
    }

    fn log(&self) -> &[u32] {
        self.log()
    }
}

impl Claim for Winners {
    #[inline]
    fn is_lost(&self, position: Position) -> bool {
        self.is_lost(position)
    }

    fn count(&self, turn: Player) -> u64 {
        self.count(turn)
    }

    fn listing(&self) -> Option<&dyn Listing> {
        match self {
            Self::Levels(_, table) => Some(&**table),
            _ => None,
        }
    }
}

impl Listing for Losses {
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
