//! The edges between groups of 64 vertices, for the tile step.
//!
//! In a good order a group's neighbours lie in a few groups, and going through those as words is
//! much cheaper than following every edge. Each list is made when it is first needed.

use std::sync::OnceLock;

use super::Tuning;
use crate::bits::VertexSet;
use crate::error::Result;
use crate::graph::Csr;
use crate::memory::{Budget, List};

/// The vertices of a group: the bits of a word.
pub(super) const GROUP: usize = 64;

/// Pairs of a group and some of its vertices.
type Words = List<(u32, u64)>;

pub(super) struct Groups<'a> {
    /// Successors, and then predecessors.
    edges: [&'a Csr; 2],
    lists: List<[OnceLock<Words>; 2]>,
    movers: List<u64>,
    tuning: Tuning,
}

impl<'a> Groups<'a> {
    /// For the first `vertices` vertices.
    pub(super) fn new(
        vertices: usize,
        edges: [&'a Csr; 2],
        tuning: Tuning,
        budget: &Budget,
    ) -> Result<Self> {
        let lists = budget.collect((0..vertices.div_ceil(GROUP)).map(|_| Default::default()))?;
        let mut movers = budget.zeroed::<u64>(lists.len())?;
        for (word, first) in movers.iter_mut().zip((0..).step_by(GROUP)) {
            let lists = edges[0].offsets[first..].windows(2).take(GROUP);
            *word = lists.rfold(0, |word, list| 2 * word + u64::from(list[0] < list[1]));
        }
        Ok(Self { edges, lists, movers, tuning })
    }

    /// Takes vertices that are never trapped out of the `movers`.
    pub(super) fn leave_out(&mut self, safe: &VertexSet) {
        self.movers.iter_mut().zip(safe.words()).for_each(|(movers, safe)| *movers &= !safe);
    }

    /// For each group, its vertices that have a successor.
    pub(super) fn movers(&self) -> &[u64] {
        &self.movers
    }

    /// The successors of a whole group. Empty if following the edges of its `rows` is as quick.
    #[inline(always)]
    pub(super) fn successors(&self, group: usize, rows: u64) -> Result<&[(u32, u64)]> {
        self.neighbours(0, group, rows)
    }

    /// As `successors`.
    #[inline(always)]
    pub(super) fn predecessors(&self, group: usize, rows: u64) -> Result<&[(u32, u64)]> {
        self.neighbours(1, group, rows)
    }

    #[inline(always)]
    fn neighbours(&self, side: usize, group: usize, rows: u64) -> Result<&[(u32, u64)]> {
        if rows.count_ones() < self.tuning.whole_group {
            return Ok(&[]);
        }
        let cell = &self.lists[group][side];
        if let Some(words) = cell.get() {
            return Ok(words);
        }
        let words = self.collect(self.edges[side].of_range(group * GROUP, GROUP))?;
        Ok(cell.get_or_init(|| words))
    }

    #[cold]
    fn collect(&self, neighbours: &[u32]) -> Result<Words> {
        let budget = self.lists.budget();
        let word = |vertex: u32| (vertex / GROUP as u32, 1 << (vertex as usize % GROUP));
        // A table with a few places absorbs most repeats, so that little is left to sort.
        let (mut recent, mut words) = ([(0, 0); 256], budget.list());
        for (group, bit) in neighbours.iter().copied().map(word) {
            let entry = &mut recent[group as usize % 256];
            if entry.0 != group && entry.1 != 0 {
                words.push(std::mem::take(entry))?;
            }
            *entry = (group, entry.1 | bit);
        }
        recent.into_iter().filter(|entry| entry.1 != 0).try_for_each(|entry| words.push(entry))?;
        words.sort_unstable_by_key(|entry| entry.0);
        let groups = words.chunk_by(|one, next| one.0 == next.0);
        // A word costs about two edges.
        if 2 * groups.clone().count() > neighbours.len() {
            return Ok(budget.list());
        }
        budget.collect(
            groups.map(|group| (group[0].0, group.iter().fold(0, |all, entry| all | entry.1))),
        )
    }
}
