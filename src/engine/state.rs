//! A state of the table, and the ranges that vertices are grouped into.

use std::ops::Range;

/// A pair of vertices in an engine's own numbering. Who moves follows from where it is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct State {
    pub(crate) alice: u32,
    pub(crate) bob: u32,
}

/// Numbers cut into ranges of equal size, which is a power of two.
#[derive(Clone, Copy)]
pub(super) struct Partition {
    shift: u32,
    mask: u32,
    len: u32,
}

impl Partition {
    pub(super) fn new(len: usize, size: usize) -> Self {
        debug_assert!(size.is_power_of_two());
        Self { shift: size.ilog2(), mask: size as u32 - 1, len: len as u32 }
    }

    #[inline(always)]
    pub(super) fn size(self) -> usize {
        self.mask as usize + 1
    }

    pub(super) fn count(self) -> usize {
        (self.len as usize).div_ceil(self.size())
    }

    /// The range that holds `number`.
    #[inline(always)]
    pub(super) fn of(self, number: u32) -> usize {
        (number >> self.shift) as usize
    }

    /// The place of `number` in its range.
    #[inline(always)]
    pub(super) fn offset(self, number: u32) -> usize {
        (number & self.mask) as usize
    }

    #[inline(always)]
    pub(super) fn first(self, range: usize) -> u32 {
        (range as u32) << self.shift
    }

    #[inline(always)]
    pub(super) fn members(self, range: usize) -> Range<u32> {
        self.first(range)..self.len.min(self.first(range + 1))
    }
}
