//! Reads a table that is too large to probe in every position.
//!
//! No count or height of the sweep's is used. The verifier tests the table's rule against heights of
//! its own, and counts the exceptions itself.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::claim::{Claim, Listing};
use super::verify::VerifyError;
use super::walks::Walks;
use crate::memory::{Budget, List};
use crate::{Graph, Player, Position, Vertex};

/// Requires that all outlasted states are lost. Returns for each Alice vertex how many others are,
/// or `None` if the rule is another one and only probes can tell.
pub(super) fn count_losses(
    graph: &Graph,
    listing: &dyn Listing,
    walks: &Walks,
    budget: &Budget,
) -> Result<Option<List<AtomicU32>>, VerifyError> {
    // The rule is right if one order sorts by rising height and by falling horizon, with equal ties.
    let mut keys = budget
        .collect(graph.vertices().map(|vertex| [walks.height(vertex), listing.horizon(vertex)]))?;
    keys.sort_unstable();
    keys.dedup();
    if !keys.is_sorted_by(|lower, higher| lower[0] < higher[0] && lower[1] > higher[1]) {
        return Ok(None);
    }
    drop(keys);
    let counts = budget.collect(graph.vertices().map(|_| AtomicU32::new(0)))?;
    let missing = OnceLock::new();
    listing.for_each_exception(&|bob, alice| {
        let position = Position::new(bob, alice, Player::Alice);
        if walks.outlasts(position) {
            _ = missing.set(position);
        }
        budget.tick(counts[alice.index()].fetch_add(1, Relaxed) as usize)
    })?;
    missing.into_inner().map_or(Ok(Some(counts)), |position| Err(VerifyError::Missing(position)))
}

/// Requires that a claim answers `position` with `is_lost`.
#[inline]
pub(super) fn probe(
    claim: &impl Claim,
    position: Position,
    is_lost: bool,
) -> Result<(), VerifyError> {
    match (is_lost, claim.is_lost(position)) {
        (true, false) => Err(VerifyError::Missing(position)),
        (false, true) => Err(VerifyError::Unfounded(position)),
        _ => Ok(()),
    }
}

/// A few vertices that are spread over the graph, and differ with `alice`.
pub(super) fn samples(alice: Vertex, vertices: usize) -> impl Iterator<Item = Vertex> {
    const SAMPLES: u64 = 2;
    (0..SAMPLES).map(move |index| {
        let fraction =
            (u64::from(alice.0) * SAMPLES + index).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        Vertex(((fraction * vertices as u64) >> 32) as u32)
    })
}
