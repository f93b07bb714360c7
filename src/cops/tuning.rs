//! When a search for cops looks for symmetry, and for a smaller dominating set. No choice changes a cop number.

use std::time::Duration;

/// From this many words in a table, a search for automorphisms costs little beside one for cops.
pub(super) const SYMMETRIC_TABLE: u64 = 1 << 14;

/// The steps that a turn of the cops takes for a word of their table. Each edge from a vertex adds one,
/// and `PINNED_EDGE_STEPS` for each cop who is pinned.
pub(super) const TEAM_WORD_STEPS: u64 = 8;
pub(super) const PINNED_EDGE_STEPS: u64 = 2;

/// A search for automorphisms is given up after the time of about one turn without them, within these limits.
pub(super) const LEAST_PATIENCE: Duration = Duration::from_millis(250);
pub(super) const MOST_PATIENCE: Duration = Duration::from_secs(10);

/// Before a search for cops, the local search for a dominating set gets a step for this many words of
/// the table with no cop pinned. That is little even beside a search that pins several.
pub(super) const WORDS_A_SWAP_STEP: u64 = 64;

/// With fewer steps than the least, that local search is not begun. The most take a fraction of a second.
pub(super) const LEAST_SWAP_STEPS: u64 = 1 << 14;
pub(super) const MOST_SWAP_STEPS: u64 = 1 << 26;
