//! When one way to an answer gives way to another. No choice changes a winner or a length.

/// The steps that one vertex or edge counts as, which an argument visits for a single start. Such a
/// visit mostly misses the cache.
pub(super) const STEPS_A_VISIT: u64 = 4;

/// With one vertex of finite height in this many, the lists come before trails, phases and twins. A random
/// graph that is too sparse for a haven has more, and the graphs that those decide mostly have none.
pub(super) const FINITE_SHARE: usize = 64;

/// A part is cut out if that drops one in this many vertices. Otherwise copying it costs more.
pub(super) const DROPPED_SHARE: usize = 8;

/// The steps that a search for a short game may take, for each vertex and edge and in all. The
/// second keeps it within a fraction of a second.
pub(super) const LOOKAHEAD_STEPS: u64 = 8;
pub(super) const MOST_LOOKAHEAD_STEPS: u64 = 1 << 25;

/// It looks for no longer game. Each ply multiplies the work, and is a level of recursion.
pub(super) const LONGEST_LOOKAHEAD: u32 = 64;

/// A part is cut out for its lengths only if the steps that are left would set up its sweep this many times.
pub(super) const SETUPS_A_PART: u64 = 4;

/// Up to this many vertices, a search for each vertex that Bob visits is cheap enough.
pub(super) const SHORTEST_CHASE: usize = 2048;

/// With up to this many moves, as on a board, Alice's best is found anew in each probe. With more it
/// is kept, or Bob's best move would take the product of the two degrees.
pub(super) const FEW_MOVES: usize = 9;

/// A small graph that lists more edges than this, repeats included, is built at once.
pub(super) const MOST_LISTED_EDGES: usize = 1 << 15;

/// How far endless play is followed in search of its repetition. On two long cycles that takes the
/// product of their lengths.
pub(super) const LONGEST_ENDLESS: u64 = 1 << 29;

/// How many plies beyond its lower bound a game from a proof is followed. Alice's laps on a trail can
/// take the product of two cycles' lengths.
pub(super) const LONGEST_DETOUR: u64 = 1 << 20;

/// Moves of a play between two reports of progress.
pub(super) const REPORT_EVERY: u64 = 1 << 18;

/// The rows that a check of the pieces derives again, and its steps for each vertex and edge.
pub(super) const SAMPLED_ROWS: usize = 256;
pub(super) const STEPS_A_SAMPLE: u64 = 8;

/// The steps that a table for a sampled start may take, for each vertex and edge and at least.
pub(super) const SAMPLED_STEPS_AN_EDGE: u64 = 1 << 10;
pub(super) const SAMPLED_STEPS: u64 = 1 << 32;
