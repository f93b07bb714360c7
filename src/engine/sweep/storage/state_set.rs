//! A hash set of the scattered states of one band. Most of a large sparse game's memory goes here.
//!
//! It is our own because a state takes four bytes in it and a probe one cache line, which can be
//! prefetched. A state has 35 bits: 29 for Bob and 6 for the column. So the set is eight tables,
//! and the choice of table stands for the three bits that a key lacks.

use crate::Graph;
use crate::engine::tuning::BUCKET_LOAD;
use crate::error::Result;
use crate::machine::prefetch;
use crate::memory::{Budget, List};

const TABLES: usize = 8;
const SLOTS: usize = 16;

const _: () = assert!((Graph::MAX_VERTICES + 1) * TABLES <= u32::MAX as usize);

/// Keys fill it from the front, and are never zero. It overflows into the next bucket of its table.
#[derive(Clone, Copy, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Bucket([u32; SLOTS]);

impl Bucket {
    #[inline(always)]
    fn len(&self) -> usize {
        self.0.iter().map(|&key| u32::from(key != 0)).sum::<u32>() as usize
    }

    /// It has no early exit, so that it compiles to vector instructions.
    #[inline(always)]
    fn contains(&self, key: u32) -> bool {
        self.0.iter().fold(0, |any, &other| any | u32::from(other == key)) != 0
    }
}

/// Where in its table a key belongs, as a fraction of 2³², and by how much the tables are rotated
/// for it. The rotation spreads the states of one column over all tables.
#[inline(always)]
fn hash(key: u32) -> (u64, usize) {
    let hash = u64::from(key).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (hash >> 32, (hash >> 29) as usize % TABLES)
}

/// The set, or the table that a state belongs in, has no room for it.
#[derive(Debug)]
pub(super) struct Full;

pub(super) struct StateSet {
    /// Bucket `i` belongs to table `i % TABLES`.
    buckets: List<Bucket>,
    len: usize,
}

impl StateSet {
    pub(super) fn with_capacity(states: usize, budget: &Budget) -> Result<Self> {
        Ok(Self { buckets: budget.zeroed(states.div_ceil(BUCKET_LOAD * TABLES) * TABLES)?, len: 0 })
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub(super) fn capacity(&self) -> usize {
        self.buckets.len() * BUCKET_LOAD
    }

    /// The key of a state, and the first bucket to look in.
    #[inline(always)]
    fn home(&self, bob: u32, column: usize) -> (u32, usize) {
        let key = (bob + 1) * TABLES as u32 + (column / TABLES) as u32;
        let (fraction, rotation) = hash(key);
        let place = (fraction * (self.buckets.len() / TABLES) as u64) >> 32;
        (key, place as usize * TABLES + (column + rotation) % TABLES)
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, bob: u32, column: usize) {
        prefetch(&self.buckets, self.home(bob, column).1);
    }

    /// Whether the key is there, or else the bucket that has room for it, if one has.
    #[inline(always)]
    fn probe(&self, (key, home): (u32, usize)) -> Result<(), Option<usize>> {
        let mut index = home;
        while let Some(bucket) = self.buckets.get(index) {
            if bucket.contains(key) {
                return Ok(());
            }
            if bucket.0[SLOTS - 1] == 0 {
                return Err(Some(index));
            }
            index =
                if index + TABLES < self.buckets.len() { index + TABLES } else { home % TABLES };
            if index == home {
                break;
            }
        }
        Err(None)
    }

    #[inline(always)]
    pub(super) fn contains(&self, bob: u32, column: usize) -> bool {
        self.probe(self.home(bob, column)).is_ok()
    }

    /// Returns whether the state is new.
    #[inline(always)]
    pub(super) fn insert(&mut self, bob: u32, column: usize) -> Result<bool, Full> {
        let home = self.home(bob, column);
        match self.probe(home) {
            Ok(()) => Ok(false),
            Err(Some(index)) if self.len < self.capacity() => {
                let bucket = &mut self.buckets[index];
                bucket.0[bucket.len() % SLOTS] = home.0;
                self.len += 1;
                Ok(true)
            }
            Err(_) => Err(Full),
        }
    }

    /// Calls `visit` with the Bob vertex and the column of each state in one bucket out of `step`.
    #[inline(always)]
    pub(super) fn sample<E>(
        &self,
        step: usize,
        mut visit: impl FnMut(u32, usize) -> Result<(), E>,
    ) -> Result<(), E> {
        for (index, bucket) in self.buckets.iter().enumerate().step_by(step) {
            for &key in &bucket.0[..bucket.len()] {
                let low = index.wrapping_sub(hash(key).1) % TABLES;
                visit(key / TABLES as u32 - 1, key as usize % TABLES * TABLES + low)?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::generate::Rng;

    #[test]
    fn it_behaves_as_a_set_up_to_the_largest_vertex() {
        let mut rng = Rng::new(5);
        for round in 0..300 {
            let capacity = rng.log_uniform(2000) as usize;
            let mut set = StateSet::with_capacity(capacity, &Budget::new(None)).unwrap();
            let (mut expected, vertices) =
                (BTreeSet::new(), [40, 300, Graph::MAX_VERTICES as u32][round % 3]);
            loop {
                let (bob, column) = (rng.below(vertices), rng.below(64) as usize);
                assert_eq!(set.contains(bob, column), expected.contains(&(bob, column)));
                let Ok(is_new) = set.insert(bob, column) else { break };
                assert_eq!(is_new, expected.insert((bob, column)));
            }
            assert!(set.len() > capacity / 2);
            let take = |bob, column| expected.remove(&(bob, column)).then_some(()).ok_or(());
            assert_eq!((set.sample(1, take), expected.len()), (Ok(()), 0));
        }
    }
}
