//! How many cops to pin, and whether to look for the automorphisms that this takes.
//!
//! Each pinned cop divides the tables by up to the order of the stabilizer of those before him. But he
//! is no longer interchangeable with the others, and his moves cost more than theirs. So cops are pinned
//! one by one, for as long as that makes the search faster, or lets it fit.

use std::time::Duration;

use super::tuning::{
    LEAST_PATIENCE, MOST_PATIENCE, PINNED_EDGE_STEPS, SYMMETRIC_TABLE, TEAM_WORD_STEPS,
};
use crate::engine::Job;
use crate::engine::team::CopSetup;
use crate::error::{Error, Result};
use crate::symmetry::Symmetry;

/// What a search would cost. The lesser is the better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Cost {
    /// It fits, and a turn takes about so many steps.
    Steps(u64),
    /// It does not fit, since it takes so many bytes.
    Bytes(u64),
}

/// The best setup for the game of `plain`, which has no cop pinned. If none fits, it is the smallest, or this fails.
pub(super) fn choose<'a>(
    plain: CopSetup<'a>,
    symmetry: &mut Symmetry,
    job: &Job,
) -> Result<CopSetup<'a>> {
    let mut best = plain;
    for pinned in 1..plain.cops {
        let (last, next) = (CopSetup { pinned: pinned - 1, ..plain }, CopSetup { pinned, ..plain });
        let is_forced = pinned <= job.tuning.least_pinned;
        if !is_forced && last.table_words() < SYMMETRIC_TABLE {
            break;
        }
        let least = cost(best, symmetry, job);
        if symmetry.longest() < pinned {
            match may_fit(last, symmetry, job).and_then(|()| symmetry.lengthen(patience(least))) {
                Ok(true) => {}
                // If nothing fits so far, this lack is a bound on what any setup needs.
                Err(Error::OutOfMemory { .. }) if matches!(least, Cost::Steps(_)) => break,
                Ok(false) => break,
                Err(error) => return Err(error),
            }
        }
        if is_forced || cost(next, symmetry, job) < least {
            best = next;
        } else if matches!(least, Cost::Steps(_)) {
            break;
        }
    }
    Ok(best)
}

fn cost(setup: CopSetup, symmetry: &Symmetry, job: &Job) -> Cost {
    let orbits = symmetry.orbits(setup.pinned);
    let bytes = setup.bytes(orbits);
    if job.budget.ensure(bytes).is_err() {
        return Cost::Bytes(bytes);
    }
    let edge_steps = 1 + PINNED_EDGE_STEPS * setup.pinned as u64;
    let word_steps = TEAM_WORD_STEPS + edge_steps * setup.mean_degree();
    Cost::Steps((setup.table_words() * orbits as u64).saturating_mul(word_steps))
}

/// Fails unless pinning more cops than `setup` does could make a search that fits.
///
/// An orbit's table shrinks by no more than the order of its stabilizer. And each further cop splits
/// it into at least as many tables as the whole group has orbits on the vertices.
fn may_fit(setup: CopSetup, symmetry: &Symmetry, job: &Job) -> Result<()> {
    let splits = symmetry.orbits(setup.pinned.min(1)) as f64;
    let after_splits = |pinned: usize| {
        splits.powi((pinned - setup.pinned) as i32)
            * CopSetup { pinned, ..setup }.table_words() as f64
    };
    let smallest = (setup.pinned + 1..setup.cops).map(after_splits).fold(f64::INFINITY, f64::min);
    let orders = symmetry.stabilizer_orders(setup.pinned).iter();
    let words: f64 = orders.map(|order| smallest.max(setup.table_words() as f64 / order)).sum();
    // There is a table for each side's turn, and at least one for the pinned cops' moves.
    job.budget.ensure((3.0 * 8.0 * words) as u64)
}

/// How long to look for the orbits of one more pinned cop: about as long as one turn takes at the `cost`
/// without him. A step is about a nanosecond.
fn patience(cost: Cost) -> Duration {
    match cost {
        Cost::Steps(steps) => Duration::from_nanos(steps).clamp(LEAST_PATIENCE, MOST_PATIENCE),
        Cost::Bytes(_) => MOST_PATIENCE,
    }
}
