//! The tile step: both half-moves for one band, hundreds of states to an instruction.
//!
//! Alice's half-move is an OR of words over Bob's vertices. Bob's is an AND of rows over Alice's.
//! So arrivals are gathered as words, transposed and merged into the band; and the rows that Bob
//! then loses are transposed back into words for the next level.

use super::band::Band;
use super::board::Board;
use super::frontier::{Collector, Run};
use super::row::{BLOCK, COLUMNS, Row, Tile, transpose, words};
use crate::bits::{low_bits, ones};
use crate::error::Result;
use crate::memory::List;

/// Rows from one scratch tile to the next. The spare row keeps the same column of different
/// tiles out of the same cache set.
const STRIDE: usize = BLOCK + 1;

/// Successors between two tests for an early exit. A test costs as much as several ANDs.
const EXIT_EVERY: usize = 8;

const NO_SLOT: u32 = u32::MAX;

/// One thread's working memory for the tile step. All of it is blank between two bands.
pub(super) struct Tiles {
    /// For each slot of the band: first the arrivals as words, then the news among them as rows.
    fresh: List<Row>,
    /// For each block, its slot. Not used for a full band.
    slots: List<u32>,
    /// For each block, 1 if it has arrivals.
    touched: List<u8>,
    /// The blocks with arrivals, and which of their rows have changed.
    changed: List<(u32, u64)>,
    /// For each block, its vertices that have a changed successor.
    marks: List<u64>,
    marked: List<u32>,
}

impl Tiles {
    pub(super) fn new(board: &Board) -> Self {
        let budget = &board.budget;
        Self {
            fresh: budget.list(),
            slots: budget.list(),
            touched: budget.list(),
            changed: budget.list(),
            marks: budget.list(),
            marked: budget.list(),
        }
    }

    /// Runs the step on `band`. `arrivals` is given a sink for the words, which must all be for
    /// blocks that have a tile or are outlasted.
    #[inline(always)]
    pub(super) fn step<const FULL: bool>(
        &mut self,
        board: &Board,
        band: &mut Band,
        arrivals: impl FnOnce(&mut Sink<FULL>) -> Result<()>,
        found: &mut Collector,
    ) -> Result<()> {
        self.prepare(board, band)?;
        let Self { fresh, slots, touched, changed, .. } = self;
        let words = bytemuck::cast_slice_mut(&mut fresh[..band.tiles.len() * STRIDE]);
        arrivals(&mut Sink { words, slots, touched: &mut touched[..band.blocks], changed })?;

        let (columns, edges) = self.merge::<FULL>(board, band);
        if board.tuning.should_pull(edges, &board.graph) {
            for block in 0..band.blocks {
                let bobs = low_bits(board.vertices() - block * BLOCK);
                self.trap::<FULL>(board, band, block as u32, bobs, columns, found)?;
            }
        } else {
            self.mark(board)?;
            for index in 0..self.marked.len() {
                let block = self.marked[index];
                let bobs = std::mem::take(&mut self.marks[block as usize]);
                self.trap::<FULL>(board, band, block, bobs, columns, found)?;
            }
        }
        self.blank::<FULL>(band);
        Ok(())
    }

    fn prepare(&mut self, board: &Board, band: &Band) -> Result<()> {
        let rows = band.tiles.len() * STRIDE;
        if self.fresh.len() < rows {
            self.fresh.reserve_exact(rows - self.fresh.len())?;
            self.fresh.resize(rows, Row::EMPTY)?;
        }
        self.slots.resize(board.blocks(), NO_SLOT)?;
        self.touched.resize(board.blocks(), 0)?;
        self.marks.resize(board.blocks(), 0)?;
        band.directory().for_each(|[block, slot]| self.slots[block as usize] = slot);
        Ok(())
    }

    /// Adds the arrivals to the band, and keeps only the news in `fresh`. Returns the columns that
    /// have changed, and the number of edges into the rows that have.
    #[inline(always)]
    fn merge<const FULL: bool>(&mut self, board: &Board, band: &mut Band) -> (Row, u64) {
        let (mut columns, mut edges) = (Row::EMPTY, 0);
        let offsets = &board.graph.backward.offsets;
        for (block, rows) in self.changed.iter_mut() {
            let slot = slot::<FULL>(&self.slots, *block);
            let (fresh, lost) = (tile_at(&mut self.fresh, slot), &mut band.tiles[slot]);
            transpose(fresh);
            let mut changed = 0;
            for row in 0..BLOCK {
                let news = fresh[row].without(lost[row]);
                (fresh[row], lost[row], columns) = (news, lost[row] | news, columns | news);
                changed |= u64::from(!news.is_empty()) << row;
            }
            *rows = changed;
            let first = *block as usize * BLOCK;
            let into_block = offsets[board.vertices().min(first + BLOCK)] - offsets[first];
            edges += u64::from(into_block) * u64::from(changed.count_ones()) / BLOCK as u64;
        }
        (columns, edges)
    }

    /// Marks the predecessors of the changed rows, and lists their blocks in ascending order.
    #[inline(always)]
    fn mark(&mut self, board: &Board) -> Result<()> {
        let marks = &mut *self.marks;
        for &(block, rows) in self.changed.iter() {
            for row in ones(rows) {
                for &from in board.graph.backward.of(block * BLOCK as u32 + row as u32) {
                    let mark = &mut marks[from as usize / BLOCK];
                    if *mark == 0 {
                        self.marked.push(from / BLOCK as u32)?;
                    }
                    *mark |= 1 << (from as usize % BLOCK);
                }
            }
        }
        // Only words that come in order can join into runs.
        self.marked.sort_unstable();
        Ok(())
    }

    /// Bob's half-move for the vertices `bobs` of one block.
    #[inline(always)]
    fn trap<const FULL: bool>(
        &self,
        board: &Board,
        band: &Band,
        block: u32,
        bobs: u64,
        columns: Row,
        found: &mut Collector,
    ) -> Result<()> {
        let mut tile = [Row::EMPTY; BLOCK];
        let mut any = Row::EMPTY;
        for row in ones(bobs) {
            let moves = board.graph.forward.of(block * BLOCK as u32 + row as u32);
            tile[row] = self.newly_trapped::<FULL>(board, band, moves, columns);
            any = any | tile[row];
        }
        if any.is_empty() {
            return Ok(());
        }
        transpose(&mut tile);
        let words = words(&mut tile);
        // The diagonal was lost from the start.
        let members = band.first..band.first + board.tuning.band as u32;
        for alice in
            members.start.max(block * BLOCK as u32)..members.end.min((block + 1) * BLOCK as u32)
        {
            words[(alice - band.first) as usize] &= !(1 << (alice as usize % BLOCK));
        }
        for column in any.columns() {
            let bits = words[column % COLUMNS];
            if bits != 0 {
                found.push(Run::word(column, block, bits))?;
            }
        }
        Ok(())
    }

    /// Those of `columns` in which all of `moves` are lost, and one has been since this level only.
    #[inline(always)]
    fn newly_trapped<const FULL: bool>(
        &self,
        board: &Board,
        band: &Band,
        moves: &[u32],
        columns: Row,
    ) -> Row {
        let (mut all, mut any) = (columns, Row::EMPTY);
        let (lost, fresh) = (band.tiles.as_flattened(), &*self.fresh);
        for (index, &to) in moves.iter().enumerate() {
            let (slot, row) = (slot::<FULL>(&self.slots, to / BLOCK as u32), to as usize % BLOCK);
            if let Some(&lost) = lost.get(slot * BLOCK + row) {
                (all, any) = (all & lost, any | fresh[slot * STRIDE + row]);
            } else if !FULL {
                all = band.lost_without_tile(to, all, &board.outlast);
            }
            if index % EXIT_EVERY == EXIT_EVERY - 1 && all.is_empty() {
                break;
            }
        }
        all & any
    }

    #[inline(always)]
    fn blank<const FULL: bool>(&mut self, band: &Band) {
        for &(block, _) in self.changed.iter() {
            *tile_at(&mut self.fresh, slot::<FULL>(&self.slots, block)) = [Row::EMPTY; BLOCK];
            self.touched[block as usize] = 0;
        }
        band.directory().for_each(|[block, _]| self.slots[block as usize] = NO_SLOT);
        self.changed.clear();
        self.marked.clear();
    }
}

/// The slot of a block. For a block without a tile it is beyond the last slot.
#[inline(always)]
fn slot<const FULL: bool>(slots: &[u32], block: u32) -> usize {
    (if FULL { block } else { slots[block as usize] }) as usize
}

#[inline(always)]
fn tile_at(fresh: &mut [Row], slot: usize) -> &mut Tile {
    fresh[slot * STRIDE..].first_chunk_mut().expect("the scratch has a tile for every slot")
}

/// Takes the arrivals of the tile step.
pub(super) struct Sink<'a, const FULL: bool> {
    words: &'a mut [u64],
    slots: &'a [u32],
    touched: &'a mut [u8],
    changed: &'a mut List<(u32, u64)>,
}

impl<const FULL: bool> Sink<'_, FULL> {
    /// Drops a word for an outlasted block.
    #[inline(always)]
    pub(super) fn add(&mut self, column: usize, block: u32, bits: u64) -> Result<()> {
        let Some(touched) = self.touched.get_mut(block as usize) else { return Ok(()) };
        if *touched == 0 {
            *touched = 1;
            self.changed.push((block, 0))?;
        }
        self.words[slot::<FULL>(self.slots, block) * STRIDE * (COLUMNS / 64) + column] |= bits;
        Ok(())
    }
}
