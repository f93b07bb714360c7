//! The thresholds of the table in pieces. None changes a result, and tests lower them.

/// Pieces in one parallel task, of a level that has many.
pub(super) const TASK: usize = 64;

/// The steps that planning the work on one piece counts as.
pub(super) const STEPS_A_PIECE: u64 = 32;

/// A whole table takes about so many steps for a scattered state, and finds so many states of a dense
/// row in one step.
pub(super) const STEPS_A_STATE: u64 = 8;
pub(crate) const DENSE_STATES_A_STEP: u64 = 4;

/// A step of the search inside a piece costs about as much as this many of a row's predecessors.
pub(super) const SEARCH_STEP: u64 = 8;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    /// A piece with more vertices leaves the graph to the sweep, which takes 64 states at a time.
    pub(crate) large_piece: usize,
    /// So does a piece with over one vertex in this many, unless the question is a shard.
    pub(crate) piece_share: usize,
    /// Up to this many vertices, a check takes the whole table and no sample.
    pub(crate) checked_table: usize,
    /// The pieces of a batch. More keep the threads busier, and more rows alive. One batch
    /// for all takes twice the memory (rmat, 10⁶).
    pub(crate) batch: usize,
    /// A row is made as bits once it takes one edge for this many words of those. Below, sorting a
    /// list is quicker.
    pub(crate) words_an_edge: u64,
    /// Once one edge in this many leads to a row, each vertex looks for a move into it instead.
    pub(crate) pull_share: u64,
    /// The same for a search among some candidates, from this many edges for each.
    pub(crate) edges_a_candidate: u64,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            large_piece: 4096,
            piece_share: 8,
            checked_table: 1 << 15,
            batch: 1 << 15,
            words_an_edge: 16,
            pull_share: 4,
            edges_a_candidate: 8,
        }
    }
}
