//! The tile step: both half-moves for one band, hundreds of states to an instruction.
//!
//! Alice's half-move is an OR of words over Bob's vertices. Bob's is an AND of rows over Alice's.
//! So arrivals are gathered as words, transposed and merged into the band; and the rows that Bob
//! then loses are transposed back into words for the next level.

use super::arrivals::Arrivals;
use super::band::Band;
use super::board::Board;
use super::frontier::{Collector, Run, each};
use super::row::{BLOCK, COLUMNS, Row, Tile, transpose, words};
use crate::bits::{low_bits, ones};
use crate::error::Result;
use crate::machine::{Kernel, Vector};
use crate::memory::List;

/// Rows from one scratch tile to the next. The spare row keeps the same column of different
/// tiles out of the same cache set.
const STRIDE: usize = BLOCK + 1;
const WORD_STRIDE: usize = STRIDE * COLUMNS / 64;

/// Successors between two tests for an early exit. A test costs as much as several ANDs.
const EXIT_EVERY: usize = 8;

const NO_SLOT: u32 = u32::MAX;

/// One thread's working memory for the tile step. All of it is blank between two bands.
pub(super) struct Tiles {
    /// For each slot of the band: first the arrivals as words, then the news among them as rows.
    fresh: List<Row>,
    /// The arrivals of one column.
    line: List<u64>,
    /// For each block, its slot. Not used for a full band, where the two are equal.
    slots: List<u32>,
    /// For each block, whether it has arrivals.
    touched: List<bool>,
    /// The blocks with arrivals, and which of their rows have changed.
    changed: List<(u32, u64)>,
    /// For each block, its vertices that have a changed successor; and the blocks that have any.
    marks: List<u64>,
    marked: List<u32>,
}

/// Takes the arrivals for blocks that have a tile.
pub(super) struct Sink<'a> {
    words: &'a mut [u64],
    slots: Option<&'a [u32]>,
    touched: &'a mut [bool],
    changed: &'a mut List<(u32, u64)>,
}

impl Sink<'_> {
    #[inline(always)]
    pub(super) fn add(&mut self, column: usize, block: u32, bits: u64) -> Result<()> {
        if !self.touched[block as usize] {
            self.touched[block as usize] = true;
            self.changed.push((block, 0))?;
        }
        let slot = self.slots.map_or(block, |slots| slots[block as usize]);
        self.words[slot as usize * WORD_STRIDE + column] |= bits;
        Ok(())
    }
}

impl Tiles {
    pub(super) fn new(board: &Board) -> Self {
        let budget = &board.budget;
        Self {
            fresh: budget.list(),
            line: budget.list(),
            slots: budget.list(),
            touched: budget.list(),
            changed: budget.list(),
            marks: budget.list(),
            marked: budget.list(),
        }
    }

    /// The band must get no new tile between this and `step`.
    pub(super) fn sink(&mut self, board: &Board, band: &Band) -> Result<Sink<'_>> {
        let rows = band.tiles.len() * STRIDE;
        if self.fresh.len() < rows {
            self.fresh.reserve_exact(rows - self.fresh.len())?;
            self.fresh.resize(rows, Row::EMPTY)?;
        }
        self.slots.resize(board.blocks(), NO_SLOT)?;
        self.touched.resize(board.blocks(), false)?;
        self.marks.resize(board.blocks(), 0)?;
        band.directory().for_each(|[block, slot]| self.slots[block as usize] = slot);
        Ok(Sink {
            words: bytemuck::cast_slice_mut(&mut self.fresh[..rows]),
            slots: (!band.full).then_some(&self.slots),
            touched: &mut self.touched,
            changed: &mut self.changed,
        })
    }

    /// Gathers all arrivals of a full band.
    #[inline(never)]
    pub(super) fn gather_all(&mut self, arrivals: &Arrivals, band: &Band) -> Result<()> {
        let board = arrivals.board;
        let mut line = std::mem::replace(&mut self.line, board.budget.list());
        line.resize(band.blocks, 0)?;
        let mut sink = Sink { slots: None, ..self.sink(board, band)? };
        for column in each(&arrivals.columns) {
            // Later blocks are outlasted.
            let blocks = |run: &Run| run.block.min(band.blocks as u32)..run.blocks().end.min(band.blocks as u32);
            let (mut direct, mut lined) = (band.blocks / 2, false);
            arrivals.at(column, |runs| {
                // The words of one column lie far apart in the tiles. Once there are many, it pays
                // to join them in a line first.
                for run in runs {
                    if lined || direct < run.len.into() {
                        lined = true;
                        let blocks = blocks(run);
                        line[blocks.start as usize..blocks.end as usize].iter_mut().for_each(|word| *word |= run.bits);
                    } else {
                        direct -= usize::from(run.len);
                        blocks(run).try_for_each(|block| sink.add(column, block, run.bits))?;
                    }
                }
                Ok(())
            })?;
            if lined {
                for (block, word) in line.iter_mut().enumerate().filter(|(_, word)| **word != 0) {
                    sink.add(column, block as u32, std::mem::take(word))?;
                }
            }
        }
        self.line = line;
        Ok(())
    }

    /// Settles what has been gathered, if anything.
    pub(super) fn step(&mut self, board: &Board, band: &mut Band, found: &mut Collector) -> Result<()> {
        match (self.changed.is_empty(), band.full) {
            (true, _) => Ok(()),
            (false, true) => board.tuning.back_end.run(Step::<true> { scratch: self, board, band, found }),
            (false, false) => board.tuning.back_end.run(Step::<false> { scratch: self, board, band, found }),
        }
    }
}

struct Step<'a, const FULL: bool> {
    scratch: &'a mut Tiles,
    board: &'a Board<'a>,
    band: &'a mut Band,
    found: &'a mut Collector,
}

impl<const FULL: bool> Kernel for Step<'_, FULL> {
    type Output = Result<()>;

    #[inline(always)]
    fn run<V: Vector>(mut self) -> Result<()> {
        let (columns, edges) = self.merge::<V>();
        if self.board.tuning.should_pull(edges, &self.board.graph) {
            self.mark_all()?;
        } else {
            self.mark()?;
        }
        for index in 0..self.scratch.marked.len() {
            let block = self.scratch.marked[index];
            let bobs = std::mem::take(&mut self.scratch.marks[block as usize]);
            self.trap(block, bobs, columns)?;
        }
        self.blank::<V>();
        Ok(())
    }
}

impl<const FULL: bool> Step<'_, FULL> {
    /// The slot of a block. For a block without a tile it is beyond the last slot.
    #[inline(always)]
    fn slot(slots: &[u32], block: u32) -> usize {
        (if FULL { block } else { slots[block as usize] }) as usize
    }

    /// Adds the arrivals to the band, and keeps only the news in `fresh`. Returns the columns that
    /// have changed, and about how many edges lead into the rows that have.
    #[inline(always)]
    fn merge<V: Vector>(&mut self) -> (V, u64) {
        let Tiles { fresh, slots, changed, .. } = self.scratch;
        let (mut columns, mut edges) = (V::zeroed(), 0);
        for (block, rows) in changed.iter_mut() {
            let slot = Self::slot(slots, *block);
            let (fresh, lost) = (tile_at(fresh, slot), &mut self.band.tiles[slot]);
            transpose::<V>(fresh);
            for (fresh, lost) in fresh.iter_mut().zip(lost).rev() {
                let news = fresh.load::<V>().without(lost.load());
                (*fresh, *lost) = (Row::of(news), Row::of(news | lost.load()));
                columns = columns | news;
                *rows = 2 * *rows + u64::from(!news.is_zero());
            }
            let into_block = self.board.graph.backward.of_range(*block as usize * BLOCK, BLOCK);
            edges += into_block.len() as u64 * u64::from(rows.count_ones()) / BLOCK as u64;
        }
        (columns, edges)
    }

    fn mark_all(&mut self) -> Result<()> {
        for block in 0..self.band.blocks {
            self.scratch.marks[block] = low_bits(self.board.vertices() - block * BLOCK);
            self.scratch.marked.push(block as u32)?;
        }
        Ok(())
    }

    /// Marks the predecessors of the changed rows.
    #[inline(always)]
    fn mark(&mut self) -> Result<()> {
        let Tiles { changed, marks, marked, .. } = self.scratch;
        let (marks, backward) = (&mut **marks, &self.board.graph.backward);
        let mut mark = |block: u32, bobs: u64| {
            let before = marks[block as usize];
            marks[block as usize] = before | bobs;
            if before == 0 { marked.push(block) } else { Ok(()) }
        };
        for &(block, rows) in changed.iter() {
            let is_whole = rows.count_ones() >= self.board.tuning.whole_block;
            let words = if is_whole { self.board.reach.words(block, backward)? } else { &[] };
            words.iter().try_for_each(|&(block, bobs)| mark(block, bobs))?;
            for row in ones(if words.is_empty() { rows } else { 0 }) {
                for &from in backward.of(block * BLOCK as u32 + row as u32) {
                    mark(from / BLOCK as u32, 1 << (from as usize % BLOCK))?;
                }
            }
        }
        // Only words that come in order can join into runs.
        marked.sort_unstable();
        Ok(())
    }

    /// Bob's half-move for the vertices `bobs` of one block.
    #[inline(always)]
    fn trap<V: Vector>(&mut self, block: u32, bobs: u64, columns: V) -> Result<()> {
        let first = block * BLOCK as u32;
        let mut tile = [Row::EMPTY; BLOCK];
        let mut any = V::zeroed();
        for row in ones(bobs) {
            let trapped = self.newly_trapped(self.board.graph.forward.of(first + row as u32), columns);
            (tile[row], any) = (Row::of(trapped), any | trapped);
        }
        if any.is_zero() {
            return Ok(());
        }
        transpose::<V>(&mut tile);
        let words = words(&mut tile);
        // The diagonal was lost from the start.
        let members = self.band.first..self.band.first + self.board.tuning.band as u32;
        for alice in members.start.max(first)..members.end.min(first + BLOCK as u32) {
            words[(alice - members.start) as usize] &= !(1 << (alice - first));
        }
        Row::of(any).try_for_each(
            #[inline(always)]
            |column| match words[column % COLUMNS] {
                0 => Ok(()),
                bits => self.found.push(Run::word(column, block, bits)),
            },
        )
    }

    /// Those of `columns` in which all of `moves` are lost, and one has been since this level only.
    #[inline(always)]
    fn newly_trapped<V: Vector>(&self, moves: &[u32], columns: V) -> V {
        let (lost, fresh) = (self.band.tiles.as_flattened(), &*self.scratch.fresh);
        let slot = |to: u32| Self::slot(&self.scratch.slots, to / BLOCK as u32);
        let (mut all, mut any, mut all_tiled) = (columns, V::zeroed(), true);
        for (index, &to) in moves.iter().enumerate() {
            let (slot, row) = (slot(to), to as usize % BLOCK);
            match lost.get(slot * BLOCK + row) {
                Some(lost) => (all, any) = (all & lost.load(), any | fresh[slot * STRIDE + row].load()),
                None => all_tiled = false,
            }
            if index % EXIT_EVERY == EXIT_EVERY - 1 && all.is_zero() {
                break;
            }
        }
        let mut trapped = all & any;
        // In a full band, a block without a tile is outlasted.
        if !FULL && !all_tiled {
            for &to in moves {
                if trapped.is_zero() {
                    break;
                }
                if slot(to) == NO_SLOT as usize && !self.band.is_outlasted(to / BLOCK as u32) {
                    trapped = self.band.lost_without_tile(to, Row::of(trapped), &self.board.outlast).load();
                }
            }
        }
        trapped
    }

    #[inline(always)]
    fn blank<V: Vector>(&mut self) {
        let Tiles { fresh, slots, touched, changed, marked, .. } = self.scratch;
        for &(block, _) in changed.iter() {
            *tile_at(fresh, Self::slot(slots, block)) = [Row::EMPTY; BLOCK];
            touched[block as usize] = false;
        }
        self.band.directory().for_each(|[block, _]| slots[block as usize] = NO_SLOT);
        changed.clear();
        marked.clear();
    }
}

#[inline(always)]
fn tile_at(fresh: &mut [Row], slot: usize) -> &mut Tile {
    fresh[slot * STRIDE..].first_chunk_mut().expect("the scratch has a tile for every slot")
}
