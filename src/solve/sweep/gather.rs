//! Collects the arrivals of one band as tiles of column words, for the tile step.

use super::arrivals::Arrivals;
use super::band::Band;
use super::board::Board;
use super::frontier::{Run, each};
use super::row::{BLOCK, COLUMNS, Row, Tile};
use crate::bits::ones;
use crate::error::Result;
use crate::machine::{Kernel, Vector};
use crate::memory::{Budget, List};

pub(super) const NO_SLOT: u32 = u32::MAX;

/// One thread's working memory for this. All of it is blank between two bands.
pub(super) struct Gathered {
    /// For each slot of the band: first the arrivals as words, then the news among them as rows.
    ///
    /// Row `r` of the words stands at `r ^ skew(slot)`. Otherwise one column of all tiles would
    /// fall into the same cache set.
    pub(super) tiles: List<Tile>,
    /// For each block, its slot. Not used for a full band, where the two are equal.
    pub(super) slots: List<u32>,
    /// The blocks with arrivals, as a list and as flags.
    pub(super) blocks: List<u32>,
    touched: List<bool>,
    /// The arrivals of one column: one word for each block.
    line: List<Row>,
}

#[inline(always)]
pub(super) fn skew(slot: usize) -> usize {
    slot % BLOCK
}

/// Takes the arrivals for blocks that have a tile.
pub(super) struct Sink<'a> {
    tiles: &'a mut [[u64; COLUMNS]],
    slots: Option<&'a [u32]>,
    touched: &'a mut [bool],
    blocks: &'a mut List<u32>,
}

impl Sink<'_> {
    #[inline(always)]
    pub(super) fn add(&mut self, column: usize, block: usize, bits: u64) -> Result<()> {
        if !self.touched[block] {
            self.touched[block] = true;
            self.blocks.push(block as u32)?;
        }
        let slot = self.slots.map_or(block, |slots| slots[block] as usize);
        self.tiles[slot][(column ^ (skew(slot) * COLUMNS / BLOCK)) % COLUMNS] |= bits;
        Ok(())
    }
}

impl Gathered {
    pub(super) fn new(budget: &Budget) -> Self {
        Self {
            tiles: budget.list(),
            slots: budget.list(),
            blocks: budget.list(),
            touched: budget.list(),
            line: budget.list(),
        }
    }

    /// The band must get no new tile between this and the tile step.
    pub(super) fn sink(&mut self, board: &Board, band: &Band) -> Result<Sink<'_>> {
        self.prepare(board, band)?;
        band.directory().for_each(|[block, slot]| self.slots[block as usize] = slot);
        Ok(Sink {
            tiles: bytemuck::cast_slice_mut(&mut self.tiles),
            slots: (!band.full).then_some(&self.slots),
            touched: &mut self.touched,
            blocks: &mut self.blocks,
        })
    }

    fn prepare(&mut self, board: &Board, band: &Band) -> Result<()> {
        if self.tiles.len() < band.tiles.len() {
            self.tiles.reserve_exact(band.tiles.len() - self.tiles.len())?;
            self.tiles.resize(band.tiles.len(), [Row::EMPTY; BLOCK])?;
        }
        self.slots.resize(board.blocks(), NO_SLOT)?;
        self.touched.resize(board.blocks(), false)?;
        self.line.resize(board.blocks().div_ceil(8), Row::EMPTY)
    }

    /// The slot of a block. For a block without a tile it is beyond the band's last slot.
    #[inline(always)]
    pub(super) fn slot(&self, block: u32, band: &Band) -> usize {
        (if band.full { block } else { self.slots[block as usize] }) as usize
    }

    #[inline(always)]
    pub(super) fn blank(&mut self, band: &Band) {
        for &block in self.blocks.iter() {
            let slot = self.slot(block, band);
            self.tiles[slot] = [Row::EMPTY; BLOCK];
            self.touched[block as usize] = false;
        }
        band.directory().for_each(|[block, _]| self.slots[block as usize] = NO_SLOT);
        self.blocks.clear();
    }
}

/// Gathers all arrivals of a full band. Those beyond its blocks are outlasted, and are dropped.
pub(super) struct GatherAll<'a> {
    pub(super) gathered: &'a mut Gathered,
    pub(super) arrivals: &'a Arrivals<'a>,
    pub(super) band: &'a Band,
    /// The words of one column lie far apart in the tiles. So if they overlap much, they are
    /// joined in a line first.
    pub(super) overlap: bool,
}

impl Kernel for GatherAll<'_> {
    type Output = Result<()>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Result<()> {
        let Self { gathered, arrivals, band, overlap } = self;
        gathered.prepare(arrivals.board, band)?;
        let Gathered { tiles, touched, blocks, line, .. } = gathered;
        let mut sink =
            Sink { tiles: bytemuck::cast_slice_mut(tiles), slots: None, touched, blocks };
        for column in each(&arrivals.columns) {
            if overlap {
                let words = bytemuck::cast_slice_mut(line);
                arrivals.at(
                    column,
                    #[inline(always)]
                    |runs| {
                        join(words, runs);
                        Ok(())
                    },
                )?;
                drain::<V>(&mut sink, column, line, band.blocks)?;
            } else {
                arrivals.at(
                    column,
                    #[inline(always)]
                    |runs| scatter(&mut sink, column, runs, band.blocks),
                )?;
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn join(line: &mut [u64], runs: &[Run]) {
    for run in runs {
        let block = run.block as usize;
        // Most runs are one word, which the set-up of a vector loop would dwarf.
        line[block] |= run.bits;
        if run.len > 1 {
            line[block..][..run.len.into()].iter_mut().for_each(|word| *word |= run.bits);
        }
    }
}

/// Moves the words of a line to their tiles.
#[inline(always)]
fn drain<V: Vector>(sink: &mut Sink, column: usize, line: &mut [Row], blocks: usize) -> Result<()> {
    for (index, row) in line.iter_mut().enumerate() {
        let words: [u64; 8] = bytemuck::cast(*row);
        for lane in ones(row.load::<V>().nonzero_words().into()) {
            if index * 8 + lane < blocks {
                sink.add(column, index * 8 + lane, words[lane % 8])?;
            }
        }
        *row = Row::EMPTY;
    }
    Ok(())
}

#[inline(always)]
fn scatter(sink: &mut Sink, column: usize, runs: &[Run], blocks: usize) -> Result<()> {
    for run in runs {
        for block in run.block as usize..blocks.min(run.blocks().end as usize) {
            sink.add(column, block, run.bits)?;
        }
    }
    Ok(())
}
