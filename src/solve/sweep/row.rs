//! Rows of 512 bits, and tiles of 64 rows.
//!
//! Each operation is a loop over eight words, which the compiler turns into the vector
//! instructions of the back end that it is inlined into.

use std::array;
use std::ops::{BitAnd, BitOr, BitXor};

use crate::bits::{low_bits, ones};

const LANES: usize = 8;

/// The bits of a row: the most Alice vertices that a band can have.
pub(super) const COLUMNS: usize = 64 * LANES;

/// The rows of a tile: the Bob vertices of a block.
pub(super) const BLOCK: usize = 64;

/// One bit for each column of a band. Column `c` is bit `c / 8` of lane `c % 8`, so that the words
/// of a transposed tile stand in the order of their columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(super) struct Row([u64; LANES]);

pub(super) type Tile = [Row; BLOCK];

impl Row {
    pub(super) const EMPTY: Self = Self([0; LANES]);

    /// The columns below `count`.
    #[inline(always)]
    pub(super) fn prefix(count: usize) -> Self {
        Self(array::from_fn(|lane| low_bits((count + LANES - 1 - lane) / LANES)))
    }

    #[inline(always)]
    pub(super) fn has(&self, column: usize) -> bool {
        self.0[column % LANES] >> (column / LANES % 64) & 1 != 0
    }

    #[inline(always)]
    pub(super) fn set(&mut self, column: usize) {
        self.0[column % LANES] |= 1 << (column / LANES % 64);
    }

    #[inline(always)]
    pub(super) fn unset(&mut self, column: usize) {
        self.0[column % LANES] &= !(1 << (column / LANES % 64));
    }

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub(super) fn count(self) -> u64 {
        self.0.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// The columns that are set, lane by lane.
    #[inline(always)]
    pub(super) fn columns(self) -> impl Iterator<Item = usize> {
        (0..LANES).flat_map(move |lane| ones(self.0[lane]).map(move |bit| bit * LANES + lane))
    }

    #[inline(always)]
    pub(super) fn without(self, other: Self) -> Self {
        self.zip(other, |own, other| own & !other)
    }

    #[inline(always)]
    fn zip(mut self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        for lane in 0..LANES {
            self.0[lane] = combine(self.0[lane], other.0[lane]);
        }
        self
    }
}

macro_rules! lanewise {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Row {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, u64::$method)
            }
        }
    )*};
}

lanewise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

/// A transposed tile: for each column, a word with one bit for each Bob vertex of the block.
#[inline(always)]
pub(super) fn words(tile: &mut Tile) -> &mut [u64; COLUMNS] {
    bytemuck::cast_mut(tile)
}

/// Turns rows into column words, or back.
///
/// Each lane is a 64×64 matrix of its own, so the usual six rounds of block swaps need no shuffle.
/// Three rounds at a time involve only eight rows, which stay in registers.
#[inline(always)]
pub(super) fn transpose(tile: &mut Tile) {
    for first in 0..8 {
        three_rounds::<8>(tile, first);
    }
    for first in 0..8 {
        three_rounds::<1>(tile, 8 * first);
    }
}

#[inline(always)]
fn three_rounds<const STRIDE: usize>(tile: &mut Tile, first: usize) {
    for lane in 0..LANES {
        let mut words: [u64; 8] = array::from_fn(|index| tile[first + index * STRIDE].0[lane]);
        for gap in [4, 2, 1] {
            let shift = gap * STRIDE;
            // The low half of every group of `2 * shift` bits.
            let mask = u64::MAX / ((1 << shift) + 1);
            for pair in 0..4 {
                let low = pair / gap * 2 * gap + pair % gap;
                let (one, other) = (words[low], words[low + gap]);
                words[low] = one & mask | other << shift & !mask;
                words[low + gap] = one >> shift & mask | other & !mask;
            }
        }
        for (index, word) in words.into_iter().enumerate() {
            tile[first + index * STRIDE].0[lane] = word;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::Rng;
    use crate::machine::Vectors;

    #[test]
    fn every_back_end_transposes_bit_for_bit() {
        let mut rng = Rng::new(7);
        for vectors in Vectors::all() {
            let rows: Tile = array::from_fn(|_| Row(array::from_fn(|_| rng.next())));
            let mut tile = rows;
            vectors.run(|| transpose(&mut tile));
            for (column, word) in words(&mut tile).iter().enumerate() {
                assert!((0..BLOCK).all(|bob| rows[bob].has(column) == (word >> bob & 1 != 0)));
            }
        }
    }

    #[test]
    fn a_prefix_holds_the_columns_below_its_count() {
        for count in 0..=COLUMNS + 9 {
            let mut columns: Vec<_> = Row::prefix(count).columns().collect();
            columns.sort_unstable();
            assert!(columns.into_iter().eq(0..count.min(COLUMNS)));
        }
    }
}
