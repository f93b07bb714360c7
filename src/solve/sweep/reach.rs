//! The predecessors of whole blocks, as words.
//!
//! In a good order a block's predecessors lie in a few words, and marking those is much cheaper
//! than following every edge. Each list is made when it is first needed.

use std::sync::OnceLock;

use super::row::BLOCK;
use crate::error::Result;
use crate::graph::Csr;
use crate::memory::{Budget, List};

pub(super) struct Reach(List<OnceLock<List<(u32, u64)>>>);

impl Reach {
    pub(super) fn new(blocks: usize, budget: &Budget) -> Result<Self> {
        budget.collect((0..blocks).map(|_| OnceLock::new())).map(Self)
    }

    /// Pairs of a block and its vertices with an edge into `block`. Empty if there would be so many
    /// that the edges are as quick to follow.
    #[inline]
    pub(super) fn words(&self, block: u32, backward: &Csr) -> Result<&[(u32, u64)]> {
        let cell = &self.0[block as usize];
        if let Some(words) = cell.get() {
            return Ok(words);
        }
        let words = collect_words(block as usize, backward, self.0.budget())?;
        Ok(cell.get_or_init(|| words))
    }
}

#[cold]
fn collect_words(block: usize, backward: &Csr, budget: &Budget) -> Result<List<(u32, u64)>> {
    let mut sources = budget.list();
    sources.extend_from_slice(backward.of_range(block * BLOCK, BLOCK))?;
    sources.sort_unstable();
    let groups = sources.chunk_by(|one, next| one / BLOCK as u32 == next / BLOCK as u32);
    if 2 * groups.clone().count() > sources.len() {
        return Ok(budget.list());
    }
    budget.collect(groups.map(|group| {
        (
            group[0] / BLOCK as u32,
            group.iter().fold(0, |word, from| word | 1 << (from % BLOCK as u32)),
        )
    }))
}
