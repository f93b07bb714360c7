//! How far the arguments go. No choice changes a verdict, only what decides it. Tests lower the
//! thresholds, so that small graphs reach each path.

use crate::Graph;
use crate::engine::pieces;

/// Vertices in one parallel task: enough to outweigh handing it to a thread.
pub(super) const FOLD_TASK: usize = 1 << 8;

/// If one vertex in this many of a batch folds, the next batch is as promising as their neighbours.
pub(super) const RICH_SHARE: usize = 8;

/// Vertices in one parallel task: enough to outweigh handing it to a thread.
pub(super) const PEEL_TASK: usize = 1 << 10;

/// Vertices whose lists are copied before any count is touched, so that those misses overlap.
pub(super) const PEEL_BATCH: usize = 256;

/// How many leaves ahead to prefetch: far enough to hide a miss.
pub(super) const LEAVES_AHEAD: usize = 8;

/// Vertices whose lists are fetched together: enough for the misses to overlap, few enough to stay cached.
pub(super) const FETCHED_TOGETHER: usize = 32;

/// A glance may take one step for this many vertices and edges.
pub(super) const GLANCE_SHARE: u64 = 32;

/// The exits that are tried from one start of Bob's against all of Alice's. Each takes a search.
pub(super) const RACED_EXITS: usize = 8;

/// Up to this many vertices, exact lengths get all of their steps.
const EXACT_VERTICES: usize = 1 << 14;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    /// Up to this many vertices any sweep takes milliseconds, and arguments that fail would slow it.
    pub(crate) small_graph: usize,
    /// A table of at most this many pairs for each vertex and edge is no larger than the graph. So a dense
    /// graph, or a small part of any graph, is solved before any argument.
    pub(crate) cheap_pairs: u64,
    /// Folding, peeling and merging twins give up after this many steps for each vertex and edge, since hubs can
    /// make them quadratic.
    pub(crate) steps_an_edge: u64,
    /// From this degree, a vertex is tested again only when no smaller one is waiting.
    pub(crate) hub_degree: usize,
    /// Vertices that are tested in parallel before the folds among them are followed up. More
    /// keep the threads busier, and waste more on a graph that then collapses.
    pub(crate) fold_batch: usize,
    /// A vertex is first tested on this many of its moves, which nearly always shows it safe.
    pub(crate) sampled_moves: usize,
    /// The haven is found for a sweep whose first level would make this many tests for each vertex
    /// and edge. Finding it costs about as much.
    pub(crate) hub_tests: u64,
    /// The sizes of window that are tried in turn.
    pub(crate) windows: [usize; 3],
    /// A window is tried only on a graph of this many times its size. On a smaller one, failing
    /// would cost too much beside the sweep.
    pub(crate) window_share: usize,
    /// The steps that one search of a window may take for each vertex and edge.
    pub(crate) window_steps: u64,
    /// The same for a search of when Alice can be where, which may find many times for one vertex.
    pub(crate) timing_steps: u64,
    /// Up to this many edges for each vertex, that search gets a copy of the graph in which a walk has
    /// near numbers.
    pub(crate) thin_degree: usize,
    /// The steps for each vertex and edge that other methods take before the table gets its first turn.
    /// A table costs some of that before it finds anything.
    pub(crate) first_allowance: u64,
    /// The table's first turn also waits for this many steps, some hundredths of a second, unless a dense
    /// table would take fewer.
    /// Most questions are answered by then, and a turn of the table would double their time.
    pub(crate) least_allowance: u64,
    /// The steps for each vertex and edge that arguments may take on a column, before the pieces do it.
    pub(crate) column_allowance: u64,
    /// Up to this many states for each turn, the strategy takes some seconds at most.
    pub(crate) quick_strategy: u64,
    /// The steps that exact lengths may take where a proof has given bounds: some seconds.
    pub(crate) exact_steps: u64,
    pub(crate) pieces: pieces::Tuning,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            small_graph: 2048,
            cheap_pairs: 64,
            steps_an_edge: 64,
            hub_degree: 64,
            fold_batch: 1 << 14,
            sampled_moves: 12,
            hub_tests: 64,
            windows: [64, 256, 1024],
            window_share: 512,
            window_steps: 16,
            timing_steps: 8,
            thin_degree: 2,
            first_allowance: 64,
            least_allowance: 1 << 25,
            column_allowance: 8,
            quick_strategy: 1 << 26,
            exact_steps: 1 << 31,
            pieces: pieces::Tuning::default(),
        }
    }
}

impl Limits {
    /// The steps of other methods after which the table gets its first turn.
    pub(crate) fn first_turn(&self, graph: &Graph) -> u64 {
        let dense_table = (graph.vertex_count() as u64).pow(2) / pieces::DENSE_STATES_A_STEP;
        self.first_allowance.saturating_mul(graph.size()).max(self.least_allowance.min(dense_table))
    }

    /// Up to how many vertices a table is cheap, beside what reading `graph` has cost.
    pub(crate) fn cheap_table(&self, graph: &Graph) -> usize {
        self.small_graph.max(self.cheap_pairs.saturating_mul(graph.size()).isqrt() as usize)
    }

    /// The steps that exact lengths may take on a graph of so many `vertices`. The larger it is, the less likely
    /// they are to come, and on a million vertices the attempt costs about as much as the verdict.
    pub(crate) fn exact_steps(&self, vertices: usize) -> u64 {
        self.exact_steps / vertices.div_ceil(EXACT_VERTICES).max(1) as u64
    }

    pub(crate) fn steps(&self, graph: &Graph) -> u64 {
        self.steps_an_edge.saturating_mul(graph.size())
    }
}
