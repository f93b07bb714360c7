//! Helpers for raw words of bits. Hot loops use these, since `bitvec`'s iterators are slow.

use bitvec::vec::BitVec;

use crate::error::Result;
use crate::memory::{Budget, Charge};

/// The places of the set bits of a word, lowest first.
#[inline(always)]
pub(crate) fn ones(word: u64) -> Ones {
    Ones(word)
}

pub(crate) struct Ones(u64);

impl Iterator for Ones {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        (self.0 != 0).then(|| {
            let place = self.0.trailing_zeros();
            self.0 &= self.0 - 1;
            place as usize % 64
        })
    }
}

/// A word with its lowest `count` bits set; all of them from 64 up.
#[inline(always)]
pub(crate) fn low_bits(count: usize) -> u64 {
    if count < 64 { (1 << count) - 1 } else { !0 }
}

/// An empty set of the numbers below `len`, with the charge for it.
pub(crate) fn empty_set(len: usize, budget: &Budget) -> Result<(BitVec<u64>, Charge)> {
    let words = budget.zeroed::<u64>(len.div_ceil(64))?.into_vec();
    let charge = budget.charge(size_of_val(&*words) as u64)?;
    let mut set = BitVec::from_vec(words);
    set.truncate(len);
    Ok((set, charge))
}
