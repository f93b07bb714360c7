//! The table of a sparse game: for each of Bob's vertices, a list of Alice's.
//!
//! A row follows from the rows of Bob's moves. On his turn he loses against what they have in
//! common, and on hers against the predecessors of that. Rows start from the captures, and are
//! derived again until none grows. That probes no large table, so it misses the cache far less
//! than a search state by state.
//!
//! The order of the rows makes most of them final the first time:
//!
//! 1. Finite heights, from the sinks up. Only a tie is open there.
//! 2. Endless vertices with one endless move, which are *forced*, each after that move. Their
//!    cycles take laps.
//! 3. All others. Where one grows, its predecessors come again, the forced ones first.

mod derive;
mod waves;

use super::outlast::Outlast;
use super::state::State;
use crate::bits::VertexSet;
use crate::machine::prefetch;
use crate::memory::List;
use crate::{Graph, Player, Position, Vertex};
pub(crate) use waves::solve;

/// Where a row is in the log.
#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Place {
    start: usize,
    len: u32,
    /// How many states Bob loses there on his turn, the diagonal and the outlasted ones left out.
    trapped: u32,
}

pub(crate) struct Lists {
    graph: Graph,
    outlast: Outlast,
    /// The vertices that have a place. Any other row holds only the captures.
    is_derived: VertexSet,
    places: List<Place>,
    /// Each row that was derived, the oldest first: Bob's vertex, the length, and Alice's vertices.
    log: List<u32>,
    /// A row of this length is in ascending order.
    sorted_from: usize,
    counts: [u64; 2],
}

impl Lists {
    /// Against whom Bob loses on `bob` with Alice to move. It leaves out those who outlast him, and
    /// may leave out `bob`.
    #[inline(always)]
    pub(crate) fn row(&self, bob: u32) -> &[u32] {
        if self.is_derived.contains(bob) {
            let Place { start, len, .. } = self.places[bob as usize];
            &self.log[start..][..len as usize]
        } else if self.outlast.is_endless(bob) {
            self.graph.backward.of(bob)
        } else {
            &[]
        }
    }

    /// Starts loading what `row` reads.
    #[inline(always)]
    fn prefetch_place(&self, bob: u32) {
        if self.is_derived.contains(bob) {
            prefetch(&self.places, bob as usize);
        } else {
            prefetch(&self.graph.backward.offsets, bob as usize);
        }
    }

    /// Whether Alice on `alice`, to move, wins against Bob on `bob`, where she does not outlast him.
    #[inline(always)]
    fn holds(&self, bob: u32, row: &[u32], alice: u32) -> bool {
        if row.len() < self.sorted_from {
            row.iter().fold(alice == bob, |any, &other| any | (other == alice))
        } else {
            alice == bob || row.binary_search(&alice).is_ok()
        }
    }

    #[inline]
    pub(crate) fn is_lost(&self, Position { bob, alice, turn }: Position) -> bool {
        let alice = alice.0;
        let is_lost = |&bob: &u32| {
            self.outlast.covers(State { alice, bob }) || self.holds(bob, self.row(bob), alice)
        };
        match turn {
            Player::Alice => is_lost(&bob.0),
            Player::Bob => bob.0 == alice || self.graph.forward.of(bob.0).iter().all(is_lost),
        }
    }

    pub(crate) fn count(&self, turn: Player) -> u64 {
        self.counts[turn as usize]
    }

    /// Beyond the rows, Alice to move wins where Bob's vertex has a greater horizon than hers.
    pub(crate) fn horizon(&self, vertex: Vertex) -> u32 {
        self.outlast.horizon(vertex.0)
    }

    /// The history of the rows, which proves that no loss rests on itself.
    pub(crate) fn log(&self) -> &[u32] {
        &self.log
    }
}
