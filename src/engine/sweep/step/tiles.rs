//! The tile step: Bob's half-move for all columns of a band at once.
//!
//! Alice's half-move is an OR of lines, over Bob's vertices. Bob's is an AND of rows, over Alice's.
//! So the tiles that it reads are transposed, and the rows that it traps are transposed back.

use super::arrivals::{Arrivals, Slot};
use super::rows::Rows;
use crate::bits::ones;
use crate::engine::groups::GROUP;
use crate::engine::sweep::Board;
use crate::engine::sweep::storage::{Band, COLUMNS, Collector, Line, ROWS, Tile, transpose};
use crate::engine::tuning::TILE_STEPS;
use crate::error::Result;
use crate::machine::{Kernel, Vector};
use crate::memory::{Budget, List};

/// The columns in which some row of a group is new, and those in which all are.
#[derive(Clone, Copy, Default, PartialEq)]
struct Change {
    some: u64,
    all: u64,
}

/// One thread's working memory for the tile step. It is blank between two bands.
pub(super) struct TileScratch {
    rows: Rows,
    /// For each group, how it has changed.
    changes: List<Change>,
    /// The groups that have changed, each with its new rows.
    changed: List<(u32, u64)>,
    /// For each group, its vertices that have a changed successor; and the groups that have any.
    candidates: List<u64>,
    groups: List<u32>,
    /// The trapped states of each block that has any.
    trapped: List<Slot>,
}

impl TileScratch {
    pub(super) fn new(budget: &Budget) -> Self {
        Self {
            rows: Rows::new(budget),
            changes: budget.list(),
            changed: budget.list(),
            candidates: budget.list(),
            groups: budget.list(),
            trapped: budget.list(),
        }
    }
}

/// Adds the new states of `arrivals` to the band, and passes on those that they trap. It returns the
/// steps that this took.
pub(super) struct TileStep<'a> {
    pub(super) board: &'a Board<'a>,
    pub(super) band: &'a mut Band,
    pub(super) arrivals: &'a Arrivals,
    pub(super) scratch: &'a mut TileScratch,
    pub(super) found: &'a mut Collector,
}

impl Kernel for TileStep<'_> {
    type Output = Result<u64>;

    #[inline(always)]
    fn run<V: Vector>(mut self) -> Result<u64> {
        let blocks = self.board.layout.blocks;
        let (per_block, groups) = (blocks.size() / GROUP, blocks.count() * blocks.size() / GROUP);
        self.scratch.rows.prepare(self.board)?;
        self.scratch.changes.resize(groups, Change::default())?;
        self.scratch.candidates.resize(groups, 0)?;

        let mut columns = 0;
        for slot in self.arrivals.slots() {
            self.merge::<V>(slot)?;
            columns |= slot.columns;
        }
        let is_marked = self.find_candidates()?;
        self.load_successors::<V>()?;
        let (mut index, mut count, mut edges) = (0, 0, 0);
        while let Some(&group) = self.scratch.groups.get(index) {
            let block = group as usize / per_block;
            let (mut trapped, mut union) = ([Line::EMPTY; COLUMNS], 0);
            let rows = bytemuck::cast_mut::<Tile, [[u64; GROUP]; ROWS / GROUP]>(&mut trapped);
            while let Some(&group) = self.scratch.groups.get(index)
                && let Some(rows) = rows[..per_block].get_mut(group as usize - block * per_block)
            {
                let all_edges =
                    self.board.sides.bob.forward.of_range(group as usize * GROUP, GROUP).len();
                edges += all_edges * self.scratch.candidates[group as usize].count_ones() as usize
                    / GROUP;
                union |= self.trap_group(group as usize, columns, is_marked, rows)?;
                index += 1;
            }
            if union != 0 {
                if self.scratch.trapped.len() == count {
                    self.scratch.trapped.push(bytemuck::Zeroable::zeroed())?;
                }
                let slot = &mut self.scratch.trapped[count];
                (slot.block, slot.columns, count) = (block, union, count + 1);
                transpose::<V>(&trapped, &mut slot.tile);
            }
        }
        self.emit(count)?;

        let TileScratch { rows, changes, changed, groups, .. } = self.scratch;
        let tiles = rows.count() + 2 * self.arrivals.slots().count() + 2 * count;
        rows.clear();
        changed.iter().for_each(|&(group, _)| changes[group as usize] = Change::default());
        changed.clear();
        groups.clear();
        Ok(edges as u64 + TILE_STEPS * tiles as u64)
    }
}

impl TileStep<'_> {
    /// Adds one block's new states to the band, loads its rows, and notes how they have changed.
    #[inline(always)]
    fn merge<V: Vector>(&mut self, slot: &Slot) -> Result<()> {
        let (lost, mut union) =
            (self.band.merge::<V>(slot.block, &slot.tile, slot.columns), Line::EMPTY);
        ones(slot.columns).for_each(
            #[inline(always)]
            |column| union.add::<V>(&slot.tile[column]),
        );
        let new = self.scratch.rows.load_changed::<V>(slot.block, lost, &slot.tile)?;

        let blocks = self.board.layout.blocks;
        for (index, new) in new[..blocks.size()].as_chunks::<GROUP>().0.iter().enumerate() {
            let some = new.iter().fold(0, |some, row| some | row);
            if some != 0 {
                let group = blocks.first(slot.block) as usize / GROUP + index;
                let all = new.iter().fold(!0, |all, row| all & row);
                self.scratch.changes[group] = Change { some, all };
                self.scratch.changed.push((group as u32, union.word(index)))?;
            }
        }
        Ok(())
    }

    /// Lists, in order, the groups with a vertex that may have been trapped. Returns whether it
    /// marked those, and did not take all.
    #[inline(always)]
    fn find_candidates(&mut self) -> Result<bool> {
        let (board, TileScratch { changed, candidates, groups, .. }) =
            (self.board, &mut *self.scratch);
        let candidates = &mut **candidates;
        let mut add = |group: u32, bobs: u64| {
            let before = candidates[group as usize];
            candidates[group as usize] = before | bobs;
            if before == 0 && bobs != 0 { groups.push(group) } else { Ok(()) }
        };
        let mut cost = 0;
        for &(group, rows) in changed.iter() {
            let edges = board.threatened.of_range(group as usize * GROUP, GROUP).len();
            cost += (edges * rows.count_ones() as usize / GROUP) as u64;
        }
        if !board.tuning.should_mark(cost, &board.sides.bob) {
            let live = board.live_blocks(self.band) * board.layout.blocks.size() / GROUP;
            (0..)
                .zip(board.groups.movers().iter().take(live))
                .try_for_each(|(group, &bobs)| add(group, bobs))?;
            return Ok(false);
        }
        for &(group, rows) in changed.iter() {
            let words = board.groups.predecessors(group as usize, rows)?;
            for &(group, bobs) in words {
                add(group, bobs)?;
            }
            for row in ones(if words.is_empty() { rows } else { 0 }) {
                for &from in board.threatened.of(group * GROUP as u32 + row as u32) {
                    add(from / GROUP as u32, 1 << (from as usize % GROUP))?;
                }
            }
        }
        groups.sort_unstable();
        Ok(true)
    }

    /// The columns in which all moves of a group are new, if no move is new in any other. That is
    /// how whole regions are lost, and it needs no row.
    #[inline(always)]
    fn lost_at_once(&self, group: usize) -> Result<Option<u64>> {
        let around = self.board.groups.successors(group, self.scratch.candidates[group])?;
        let mut changes = around.iter().map(|&(group, _)| self.scratch.changes[group as usize]);
        let first = changes.next().filter(|first| first.some == first.all);
        Ok(first.filter(|&first| changes.all(|change| change == first)).map(|first| first.all))
    }

    /// Loads the rows that the candidates have moves to.
    #[inline(always)]
    fn load_successors<V: Vector>(&mut self) -> Result<()> {
        let (board, blocks) = (self.board, self.board.layout.blocks);
        let TileScratch { rows, groups, candidates, .. } = &mut *self.scratch;
        // With candidates in most groups, finding out what they need would cost more than it saves.
        if 2 * groups.len() >= candidates.len() {
            (0..blocks.count()).try_for_each(|block| rows.request(block))?;
        }
        for &group in groups.iter() {
            if rows.count() == blocks.count() {
                break;
            }
            let bobs = candidates[group as usize];
            let words = board.groups.successors(group as usize, bobs)?;
            for &(group, _) in words {
                rows.request(blocks.of(group * GROUP as u32))?;
            }
            for row in ones(if words.is_empty() { bobs } else { 0 }) {
                for &to in board.sides.bob.forward.of(group * GROUP as u32 + row as u32) {
                    rows.request(blocks.of(to))?;
                }
            }
        }
        rows.load_requested::<V>(self.band, board)
    }

    /// For each candidate of a group, writes those of `columns` in which it has just been trapped.
    /// Returns their union.
    #[inline(always)]
    fn trap_group(
        &mut self,
        group: usize,
        columns: u64,
        is_marked: bool,
        out: &mut [u64; GROUP],
    ) -> Result<u64> {
        let at_once = if is_marked { self.lost_at_once(group)? } else { None };
        let bobs = std::mem::take(&mut self.scratch.candidates[group]);
        let Some(columns) = at_once else {
            return Ok(self.scratch.rows.trap(self.board, group, bobs, columns, out));
        };
        for (row, out) in out.iter_mut().enumerate() {
            *out = columns & (bobs >> row & 1).wrapping_neg();
        }
        Ok(columns)
    }

    /// Passes on the first `count` tiles of trapped states. It goes column by column, since that is
    /// how the next level reads them.
    #[inline(always)]
    fn emit(&mut self, count: usize) -> Result<()> {
        let slots = &mut self.scratch.trapped[..count];
        for column in ones(slots.iter().fold(0, |columns, slot| columns | slot.columns)) {
            let alice = self.band.first() + column as u32;
            for slot in slots.iter_mut().filter(|slot| slot.columns >> column & 1 != 0) {
                self.found.push_line(alice, slot.block, &mut slot.tile[column], self.board)?;
            }
        }
        Ok(())
    }
}
