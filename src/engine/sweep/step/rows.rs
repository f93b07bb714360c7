//! Some blocks of one band, transposed into rows, and Bob's half-move on them.

use crate::bits::{low_bits, ones};
use crate::engine::groups::GROUP;
use crate::engine::sweep::Board;
use crate::engine::sweep::storage::{Band, COLUMNS, Line, ROWS, State, Tile, transpose};
use crate::engine::tuning::EXIT_EVERY;
use crate::error::Result;
use crate::machine::Vector;
use crate::memory::{Budget, List};

const ABSENT: u32 = u32::MAX;

/// One thread's working memory for this. It is empty between two bands.
pub(super) struct Rows {
    /// Transposed tiles: for each Bob vertex the columns in which he is lost, and the new ones.
    lost: List<Tile>,
    new: List<Tile>,
    /// For each block, its place in those two.
    places: List<u32>,
    /// The blocks that have a place. The first `changed` of them have new states.
    blocks: List<u32>,
    changed: usize,
    /// Whether each row stands at its own number, which spares a look-up for every edge.
    is_direct: bool,
}

#[inline(always)]
fn words(tiles: &[Tile]) -> &[u64] {
    bytemuck::cast_slice(tiles)
}

impl Rows {
    pub(super) fn new(budget: &Budget) -> Self {
        let (lost, new, places, blocks) =
            (budget.list(), budget.list(), budget.list(), budget.list());
        Self { lost, new, places, blocks, changed: 0, is_direct: false }
    }

    pub(super) fn prepare(&mut self, board: &Board) -> Result<()> {
        let blocks = board.layout.blocks;
        self.is_direct = blocks.size() == ROWS && board.vertices() <= board.tuning.direct_rows;
        self.places.resize(blocks.count(), ABSENT)
    }

    /// How many blocks are loaded or requested.
    pub(super) fn count(&self) -> usize {
        self.blocks.len()
    }

    /// Has `load_requested` load a block, unless it is there.
    #[inline(always)]
    pub(super) fn request(&mut self, block: usize) -> Result<()> {
        if self.places[block] == ABSENT { self.add(block) } else { Ok(()) }
    }

    #[inline(never)]
    fn add(&mut self, block: usize) -> Result<()> {
        let place = if self.is_direct { block } else { self.blocks.len() };
        if self.lost.len() <= place {
            self.lost.resize(place + 1, [Line::EMPTY; COLUMNS])?;
            self.new.resize(place + 1, [Line::EMPTY; COLUMNS])?;
        }
        self.places[block] = place as u32;
        self.blocks.push(block as u32)
    }

    /// Loads a block from its tile and its new states, and returns the rows of the latter.
    #[inline(always)]
    pub(super) fn load_changed<V: Vector>(
        &mut self,
        block: usize,
        lost: &Tile,
        new: &Tile,
    ) -> Result<&[u64]> {
        debug_assert!(self.changed == self.blocks.len(), "changed blocks come first");
        self.add(block)?;
        self.changed += 1;
        let place = self.places[block] as usize;
        transpose::<V>(lost, &mut self.lost[place]);
        transpose::<V>(new, &mut self.new[place]);
        Ok(words(&self.new[place..=place]))
    }

    #[inline(always)]
    pub(super) fn load_requested<V: Vector>(&mut self, band: &Band, board: &Board) -> Result<()> {
        let (layout, live, mut needs_scattered) = (&board.layout, board.live_blocks(band), false);
        for block in self.blocks[self.changed..].iter().map(|&block| block as usize) {
            let rows = &mut self.lost[self.places[block] as usize];
            if let Some(tile) = band.tile(block) {
                transpose::<V>(tile, rows);
                continue;
            }
            // The columns that outlast Bob are the first ones, and more as his number grows.
            let (rows, mut done) = (bytemuck::cast_mut::<Tile, [u64; ROWS]>(rows), 0);
            for (column, alice) in layout.bands.members(layout.bands.of(band.first())).enumerate() {
                let end = layout.outlast.horizon(alice).saturating_sub(layout.blocks.first(block));
                let end = ROWS.min(end as usize);
                rows[std::mem::replace(&mut done, end)..end].fill(low_bits(column));
                if done == ROWS {
                    break;
                }
            }
            rows[done..].fill(!0);
            needs_scattered |= block < live;
        }
        if !needs_scattered {
            return Ok(());
        }
        let rows = bytemuck::cast_slice_mut::<Tile, [u64; ROWS]>(&mut self.lost);
        band.for_each_scattered(|State { alice, bob }| {
            if let Some(rows) = rows.get_mut(self.places[layout.blocks.of(bob)] as usize) {
                rows[layout.blocks.offset(bob)] |= 1 << layout.bands.offset(alice);
            }
            Ok(())
        })
    }

    /// For each of `bobs` in a group, writes those of `columns` in which all moves are lost and one
    /// is new. Returns their union.
    #[inline(always)]
    pub(super) fn trap(
        &self,
        board: &Board,
        group: usize,
        bobs: u64,
        columns: u64,
        out: &mut [u64; GROUP],
    ) -> u64 {
        let (blocks, places) = (board.layout.blocks, &*self.places);
        if self.is_direct {
            self.trap_by(board, group, bobs, columns, out, |to| to as usize)
        } else {
            self.trap_by(board, group, bobs, columns, out, |to| {
                places[blocks.of(to)] as usize * ROWS + blocks.offset(to)
            })
        }
    }

    #[inline(always)]
    fn trap_by(
        &self,
        board: &Board,
        group: usize,
        bobs: u64,
        columns: u64,
        out: &mut [u64; GROUP],
        row_of: impl Fn(u32) -> usize,
    ) -> u64 {
        let forward = &board.sides.bob.forward;
        let (offsets, targets) = (&forward.offsets[group * GROUP..], &*forward.targets);
        let (lost, mut union) = (words(&self.lost), 0);
        let new = &words(&self.new)[..lost.len()];
        let take = |(all, some): (u64, u64), &to: &u32| {
            debug_assert!(self.places[board.layout.blocks.of(to)] != ABSENT);
            let row = row_of(to);
            (all & lost[row], some | new[row])
        };
        for bob in ones(bobs) {
            let mut moves = &targets[offsets[bob] as usize..offsets[bob + 1] as usize];
            let mut found = (columns, 0);
            while let Some((first, later)) = moves.split_first_chunk::<EXIT_EVERY>() {
                found = first.iter().fold(found, take);
                moves = if found.0 == 0 { &[] } else { later };
            }
            let (all, some) = moves.iter().fold(found, take);
            (out[bob], union) = (all & some, union | all & some);
        }
        union
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        for &block in &self.blocks[..std::mem::take(&mut self.changed)] {
            self.new[self.places[block as usize] as usize] = [Line::EMPTY; COLUMNS];
        }
        self.blocks.iter().for_each(|&block| self.places[block as usize] = ABSENT);
        self.blocks.clear();
    }
}
