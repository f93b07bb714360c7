//! A record of the level at which a sweep found each state lost with Bob to move.

use std::ops::ControlFlow;

use rayon::prelude::*;

use super::sweep::{Board, Focus, Frontier, Observer};
use super::{Meter, Numbering};
use crate::bits::ones;
use crate::error::{Error, Result};
use crate::memory::{Budget, List, NarrowList};
use crate::{Graph, Vertex};

/// Alice vertices whose states are kept together. A key has nine bits for which of them it is.
const GROUP: usize = 512;
const BLOCK_BITS: u32 = 23;
const _: () = assert!(Graph::MAX_VERTICES <= 64 << BLOCK_BITS);

/// The steps that recording one state counts as.
const RECORD_STEPS: u64 = 2;

/// Some of 64 Bob vertices that fell in one level against one Alice vertex.
#[derive(Clone, Copy)]
struct Entry {
    key: u32,
    level: u32,
    bobs: u64,
}

fn key(alice: u32, block: u32) -> u32 {
    (alice % GROUP as u32) << BLOCK_BITS | block
}

impl Entry {
    fn column(&self) -> usize {
        (self.key >> BLOCK_BITS) as usize
    }

    fn bobs(&self) -> impl Iterator<Item = u32> + use<> {
        let first = (self.key & ((1 << BLOCK_BITS) - 1)) * 64;
        ones(self.bobs).map(move |bit| first + bit as u32)
    }
}

enum Group {
    /// Sorted by key once the sweep is over.
    Log(List<Entry>),
    /// One more than the level of every pair, or 0. It takes over when the log is half its size.
    Plain(NarrowList),
}

/// Collects the levels while a sweep runs.
pub(crate) struct Recorder {
    vertices: usize,
    groups: List<Group>,
    /// Whether the groups are plain from the start.
    is_plain: bool,
    highest: u32,
    meter: Meter,
}

impl Recorder {
    pub(crate) fn new(budget: &Budget) -> Self {
        Self {
            vertices: 0,
            groups: budget.list(),
            is_plain: false,
            highest: 0,
            meter: Meter::default(),
        }
    }

    /// For a record that is read in O(1), and takes at least a byte for every pair.
    pub(crate) fn for_every_pair(budget: &Budget) -> Self {
        Self { is_plain: true, ..Self::new(budget) }
    }

    fn pairs(&self, group: usize) -> usize {
        GROUP.min(self.vertices - group * GROUP).saturating_mul(self.vertices)
    }

    #[inline]
    fn add(&mut self, alice: u32, entry: Entry) -> Result<()> {
        let (vertices, index) = (self.vertices, alice as usize / GROUP);
        let write = |plain: &mut NarrowList, entry: &Entry| {
            let column = entry.column() * vertices;
            entry.bobs().for_each(|bob| plain.set(column + bob as usize, entry.level + 1));
        };
        self.highest = entry.level;
        let pairs = self.pairs(index);
        match &mut self.groups[index] {
            Group::Plain(plain) => {
                plain.widen(entry.level + 1)?;
                write(plain, &entry);
            }
            Group::Log(log) => {
                log.push(entry)?;
                if 2 * size_of_val(&**log) / NarrowList::width_for(entry.level + 1) > pairs {
                    let mut plain = NarrowList::new(pairs, entry.level + 1, log.budget())?;
                    log.iter().for_each(|entry| write(&mut plain, entry));
                    self.groups[index] = Group::Plain(plain);
                }
            }
        }
        Ok(())
    }

    pub(crate) fn finish(mut self, numbering: Numbering) -> Levels {
        self.groups.par_iter_mut().for_each(|group| {
            if let Group::Log(log) = group {
                log.sort_unstable_by_key(|entry| entry.key);
            }
        });
        Levels { vertices: self.vertices, groups: self.groups, highest: self.highest, numbering }
    }
}

impl Observer for Recorder {
    fn begin(&mut self, board: &Board) -> Result<()> {
        let budget = self.groups.budget().clone();
        self.vertices = board.vertices();
        self.groups.clear();
        budget.ensure(if self.is_plain { (self.vertices as u64).pow(2) } else { 0 })?;
        for group in 0..self.vertices.div_ceil(GROUP) {
            let plain = self.is_plain.then(|| NarrowList::new(self.pairs(group), 0, &budget));
            self.groups
                .push(plain.transpose()?.map_or_else(|| Group::Log(budget.list()), Group::Plain))?;
        }
        Ok(())
    }

    #[inline]
    fn level(
        &mut self,
        level: u64,
        found: &Frontier,
        focus: &Focus,
        board: &Board,
    ) -> Result<ControlFlow<()>> {
        // Two more must fit: one for the plain form, and one for Alice's move.
        let limit = u64::from(u32::MAX) - 2;
        if level > limit {
            return Err(Error::TooLarge { what: "plies in a game", limit });
        }
        self.meter.add(RECORD_STEPS * found.load(board).states, board.job)?;
        found.for_each_word(board, focus, |alice, block, bobs| {
            self.add(alice, Entry { key: key(alice, block), level: level as u32, bobs })
        })?;
        Ok(ControlFlow::Continue(()))
    }
}

/// The finished record. It takes 16 bytes for each word of a frontier, and at most about 1, 2 or 4
/// for each pair, as the highest level needs.
pub(crate) struct Levels {
    vertices: usize,
    groups: List<Group>,
    highest: u32,
    pub(crate) numbering: Numbering,
}

impl Levels {
    /// The highest level of any state.
    pub(crate) fn highest(&self) -> u32 {
        self.highest
    }

    /// The level of a state with Bob to move, if the sweep found it.
    #[inline]
    pub(crate) fn get(&self, bob: Vertex, alice: Vertex) -> Option<u32> {
        let (bob, alice) = (self.numbering.inner(bob), self.numbering.inner(alice));
        match &self.groups[alice as usize / GROUP] {
            Group::Plain(plain) => {
                plain.get(alice as usize % GROUP * self.vertices + bob as usize).checked_sub(1)
            }
            Group::Log(log) => {
                let key = key(alice, bob / 64);
                let from = &log[log.partition_point(|entry| entry.key < key)..];
                let mut same_word = from.iter().take_while(|entry| entry.key == key);
                same_word.find(|entry| entry.bobs >> (bob % 64) & 1 != 0).map(|entry| entry.level)
            }
        }
    }

    /// Calls `visit` with each of Bob's vertices that was found against `alice`, and its level.
    #[inline(always)]
    pub(crate) fn against(&self, alice: Vertex, mut visit: impl FnMut(Vertex, u32)) {
        let alice = self.numbering.inner(alice) as usize;
        match &self.groups[alice / GROUP] {
            Group::Plain(plain) => {
                for bob in 0..self.vertices {
                    if let Some(level) =
                        plain.get(alice % GROUP * self.vertices + bob).checked_sub(1)
                    {
                        visit(self.numbering.outer(bob as u32), level);
                    }
                }
            }
            Group::Log(log) => {
                let from = &log[log.partition_point(|entry| entry.column() < alice % GROUP)..];
                for entry in from.iter().take_while(|entry| entry.column() == alice % GROUP) {
                    entry.bobs().for_each(|bob| visit(self.numbering.outer(bob), entry.level));
                }
            }
        }
    }
}
