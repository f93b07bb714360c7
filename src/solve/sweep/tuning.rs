//! Every rule by which the sweep chooses a step or a form of storage.
//!
//! No choice changes the result. Tests lower the thresholds, so that small graphs reach each path.

use super::row::COLUMNS;
use crate::Graph;
use crate::machine::Vectors;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    /// Alice's vertices in a band: a power of two, up to the bits of a row.
    pub(crate) band: usize,
    /// A level with at most this many arrivals runs serially. Waking threads costs about as much.
    pub(crate) thin_level: u64,
    /// A tile that gets this many arrivals in a level is cheaper to transpose than to probe.
    pub(crate) tile_step: u64,
    /// A block with this many states gets a tile of 4 KiB: faster, but larger below 400 states.
    pub(crate) tile_fill: usize,
    /// A band gets all its tiles, and drops its directory, once it has one in this many.
    pub(crate) full_share: usize,
    /// A band of at most this many blocks has all its tiles from the start.
    pub(crate) full_from_start: usize,
    /// Test every vertex, instead of marking predecessors, when over one edge in this many leads
    /// to a change.
    pub(crate) pull_share: u64,
    /// Arrivals for each vertex and edge after which the game counts as large: the sweep starts
    /// again in a better order. A game that ends sooner costs less than finding that order.
    pub(crate) patience: u64,
    /// From this many vertices the graph no longer fits a cache, and blockers pay for their pass.
    pub(crate) blockers_from: usize,
    /// A list of this many successors is probed in a scattered order.
    pub(crate) long_list: usize,
    pub(crate) vectors: Vectors,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            band: COLUMNS,
            thin_level: 512,
            tile_step: 16,
            tile_fill: 128,
            full_share: 4,
            full_from_start: 16,
            pull_share: 3,
            patience: 4,
            blockers_from: 1 << 13,
            long_list: 32,
            vectors: Vectors::best(),
        }
    }
}

impl Tuning {
    pub(super) fn is_thin(&self, arrivals: u64) -> bool {
        arrivals <= self.thin_level
    }

    /// Whether a level is so wide that bands with all their tiles need not weigh their blocks.
    pub(super) fn is_flood(&self, arrivals: u64, words: u64, tiles: u64) -> bool {
        arrivals >= self.tile_step.saturating_mul(words.min(tiles))
    }

    pub(super) fn should_pull(&self, changed_edges: u64, graph: &Graph) -> bool {
        changed_edges.saturating_mul(self.pull_share) > size(graph)
    }

    pub(super) fn should_fill(&self, tiles: usize, blocks: usize) -> bool {
        tiles.saturating_mul(self.full_share) >= blocks
    }

    /// How many arrivals to try in the input's own order. Within one band, order does not matter.
    pub(super) fn arrivals_before_reordering(&self, graph: &Graph) -> u64 {
        if graph.vertex_count() <= self.band {
            return u64::MAX;
        }
        self.patience.saturating_mul(size(graph))
    }
}

fn size(graph: &Graph) -> u64 {
    (graph.vertex_count() + graph.edge_count()) as u64
}
