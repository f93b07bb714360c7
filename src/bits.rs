//! Words of bits, and sets made of them.

use bitvec::vec::BitVec;
use rayon::prelude::*;

use crate::error::Result;
use crate::memory::{Budget, Charge, List};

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

/// The bits of a word at whose place `keep` holds.
#[inline(always)]
pub(crate) fn filter(word: u64, mut keep: impl FnMut(usize) -> bool) -> u64 {
    let mut kept = 0;
    for place in ones(word) {
        kept |= u64::from(keep(place)) << place;
    }
    kept
}

/// A word with its lowest `count` bits set; all of them from 64 up.
#[inline(always)]
pub(crate) fn low_bits(count: usize) -> u64 {
    if count < 64 { (1 << count) - 1 } else { !0 }
}

/// Whether the words of a [`VertexSet`] hold `vertex`. A hot loop takes the words once and calls this,
/// because the set decodes its bit vector anew for each vertex.
#[inline(always)]
pub(crate) fn has_bit(words: &[u64], vertex: u32) -> bool {
    words[vertex as usize / 64] >> (vertex % 64) & 1 != 0
}

#[inline(always)]
pub(crate) fn set_bit(words: &mut [u64], vertex: u32) {
    words[vertex as usize / 64] |= 1 << (vertex % 64);
}

/// A set of vertices. A large one comes as untouched zero pages, so it costs only
/// what is used of it.
#[derive(Debug)]
pub(crate) struct VertexSet {
    /// A whole number of words, so that kernels can work on those.
    bits: BitVec<u64>,
    charge: Charge,
}

impl VertexSet {
    pub(crate) fn new(vertices: usize, budget: &Budget) -> Result<Self> {
        budget.zeroed(vertices.div_ceil(64)).map(Self::of_words)
    }

    fn of_words(words: List<u64>) -> Self {
        let (words, charge) = words.into_parts();
        Self { bits: BitVec::from_vec(words), charge }
    }

    /// The vertices for which `belongs` holds. A large set is filled in parallel.
    pub(crate) fn from_fn(
        vertices: usize,
        budget: &Budget,
        belongs: impl Fn(u32) -> bool + Sync,
    ) -> Result<Self> {
        /// Words in one task: enough to outweigh handing it to a thread.
        const TASK_WORDS: usize = 256;
        let mut set = Self::new(vertices, budget)?;
        set.words_mut().par_iter_mut().with_min_len(TASK_WORDS).enumerate().for_each(
            |(index, word)| {
                let members = index as u32 * 64..vertices.min(index * 64 + 64) as u32;
                *word = members.rfold(0, |word, vertex| 2 * word + u64::from(belongs(vertex)));
            },
        );
        Ok(set)
    }

    #[inline(always)]
    pub(crate) fn words(&self) -> &[u64] {
        self.bits.as_raw_slice()
    }

    #[inline(always)]
    pub(crate) fn words_mut(&mut self) -> &mut [u64] {
        self.bits.as_raw_mut_slice()
    }

    pub(crate) fn try_clone(&self) -> Result<Self> {
        let mut words = self.charge.budget().with_capacity(self.words().len())?;
        words.extend_from_slice(self.words()).map(|()| Self::of_words(words))
    }

    /// The first so many `vertices` as bits for the caller, who is not charged for them.
    pub(crate) fn into_bits(mut self, vertices: usize) -> BitVec<u64> {
        self.bits.truncate(vertices);
        self.bits
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, vertex: u32) {
        crate::machine::prefetch(self.words(), vertex as usize / 64);
    }

    /// This and the next two are in every kernel, so they work on the raw words.
    #[inline(always)]
    pub(crate) fn contains(&self, vertex: u32) -> bool {
        has_bit(self.words(), vertex)
    }

    /// Returns whether the vertex is new.
    #[inline(always)]
    pub(crate) fn insert(&mut self, vertex: u32) -> bool {
        let (word, bit) = (&mut self.words_mut()[vertex as usize / 64], 1 << (vertex % 64));
        std::mem::replace(word, *word | bit) & bit == 0
    }

    /// Returns whether the vertex was there.
    #[inline(always)]
    pub(crate) fn remove(&mut self, vertex: u32) -> bool {
        let (word, bit) = (&mut self.words_mut()[vertex as usize / 64], 1 << (vertex % 64));
        std::mem::replace(word, *word & !bit) & bit != 0
    }

    /// The members in ascending order. This goes word by word, where `iter_ones` searches anew for each.
    pub(crate) fn iter(&self) -> impl Iterator<Item = u32> {
        let words = self.words().iter().enumerate();
        words.flat_map(|(index, &word)| ones(word).map(move |bit| (index * 64 + bit) as u32))
    }

    pub(crate) fn len(&self) -> usize {
        self.bits.count_ones()
    }
}
