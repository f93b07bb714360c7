//! The states that Bob loses with Alice to move, for one band of her vertices.
//!
//! A block's states are in a hash set until it gets a tile. From then on the tile alone speaks for
//! the block, so it starts with the outlasted states set.

use super::state_set::{Full, StateSet};
use super::{Layout, State, Strip};
use crate::bits::{filter, ones};
use crate::engine::line::{Line, Tile};
use crate::engine::sweep::Board;
use crate::engine::tuning::FILL_HITS;
use crate::error::Result;
use crate::machine::{Vector, prefetch};
use crate::memory::{Budget, Charge, List};

/// Blocks in a page of the directory. With two levels, tiles that lie far apart cost little.
const PAGE: usize = 64;

type Page = [Option<Box<Tile>>; PAGE];

pub(crate) struct Band {
    /// The Alice vertex of column 0.
    first: u32,
    first_page: u32,
    pages: List<Option<Box<Page>>>,
    /// How many lost states it holds that are not outlasted.
    len: u64,
    /// For the pages and the tiles.
    charge: Charge,
    scattered: StateSet,
}

impl Band {
    pub(crate) fn new(first: u32, budget: &Budget) -> Result<Self> {
        let scattered = StateSet::with_capacity(0, budget)?;
        Ok(Self {
            first,
            first_page: 0,
            len: 0,
            pages: budget.list(),
            charge: budget.account(),
            scattered,
        })
    }

    #[inline(always)]
    pub(crate) fn first(&self) -> u32 {
        self.first
    }

    /// How many lost states it holds that are not outlasted.
    pub(crate) fn len(&self) -> u64 {
        self.len
    }

    /// How many states are in the hash set.
    #[inline(always)]
    pub(crate) fn scattered_count(&self) -> usize {
        self.scattered.len()
    }

    #[inline(always)]
    pub(crate) fn tile(&self, block: usize) -> Option<&Tile> {
        let page = self.pages.get((block / PAGE).wrapping_sub(self.first_page as usize))?;
        page.as_ref()?[block % PAGE].as_deref()
    }

    #[inline(always)]
    fn tile_mut(&mut self, block: usize) -> Option<&mut Tile> {
        let page = self.pages.get_mut((block / PAGE).wrapping_sub(self.first_page as usize))?;
        page.as_mut()?[block % PAGE].as_deref_mut()
    }

    #[inline(always)]
    fn column(&self, alice: u32) -> usize {
        debug_assert!(((alice - self.first) as usize) < super::COLUMNS);
        (alice - self.first) as usize % super::COLUMNS
    }

    #[inline(always)]
    pub(crate) fn is_lost(&self, state: State, layout: &Layout) -> bool {
        let column = self.column(state.alice);
        match self.tile(layout.blocks.of(state.bob)) {
            Some(tile) => tile[column].has(layout.blocks.offset(state.bob)),
            None => layout.outlast.covers(state) || self.scattered.contains(state.bob, column),
        }
    }

    /// Those columns of a strip in which Bob is lost.
    #[inline(always)]
    pub(crate) fn lost_among(&self, Strip { bob, columns, .. }: Strip, layout: &Layout) -> u64 {
        let row = layout.blocks.offset(bob);
        match self.tile(layout.blocks.of(bob)) {
            Some(tile) => filter(columns, |column| tile[column].has(row)),
            None => filter(columns, |at| {
                self.is_lost(State { alice: self.first + at as u32, bob }, layout)
            }),
        }
    }

    /// Marks the states of a strip as lost, and returns the columns in which they were not before.
    #[inline(always)]
    pub(crate) fn insert_strip(
        &mut self,
        Strip { bob, columns, .. }: Strip,
        board: &Board,
    ) -> Result<u64> {
        let row = board.layout.blocks.offset(bob);
        if let Some(tile) = self.tile_mut(board.layout.blocks.of(bob)) {
            let new = filter(columns, |column| tile[column].insert(row));
            self.len += u64::from(new.count_ones());
            return Ok(new);
        }
        ones(columns).try_fold(0, |new, column| {
            let state = State { alice: self.first + column as u32, bob };
            Ok(new | u64::from(self.insert(state, board)?) << column)
        })
    }

    /// One of `columns` in which Bob is lost on every vertex, as far as the tiles show.
    #[inline(always)]
    pub(crate) fn lost_column(&self, columns: u64, board: &Board) -> Option<u32> {
        let blocks = board.layout.blocks;
        let narrow = |columns, block| {
            let (tile, all) = (self.tile(block)?, Line::prefix(blocks.members(block).len()));
            Some(filter(columns, |column| tile[column].includes(&all))).filter(|&left| left != 0)
        };
        (0..blocks.count())
            .rev()
            .try_fold(columns, narrow)
            .map(|left| self.first + left.trailing_zeros())
    }

    /// Starts loading the place that a state has.
    #[inline(always)]
    pub(crate) fn prefetch(&self, state: State, layout: &Layout) {
        match self.tile(layout.blocks.of(state.bob)) {
            Some(tile) => prefetch(tile, self.column(state.alice)),
            None => self.scattered.prefetch(state.bob, self.column(state.alice)),
        }
    }

    /// Marks a state as lost, and returns whether it was not before.
    #[inline(always)]
    pub(crate) fn insert(&mut self, state: State, board: &Board) -> Result<bool> {
        let (layout, column) = (&board.layout, self.column(state.alice));
        let is_new = loop {
            if let Some(tile) = self.tile_mut(layout.blocks.of(state.bob)) {
                break tile[column].insert(layout.blocks.offset(state.bob));
            }
            if layout.outlast.covers(state) {
                break false;
            }
            match self.scattered.insert(state.bob, column) {
                Ok(is_new) => break is_new,
                Err(Full) => self.make_room(board)?,
            }
        };
        self.len += u64::from(is_new);
        Ok(is_new)
    }

    /// Adds `columns` of `new` to the tile of a block, which lacks all their states. Returns the tile.
    #[inline(always)]
    pub(crate) fn merge<V: Vector>(&mut self, block: usize, new: &Tile, columns: u64) -> &Tile {
        self.len += ones(columns).map(|column| new[column].count()).sum::<u64>();
        let tile = self.tile_mut(block).expect("only a block with a tile is merged");
        for column in ones(columns) {
            debug_assert!(tile[column].complement().includes(&new[column]));
            tile[column].add::<V>(&new[column]);
        }
        tile
    }

    /// Gives tiles to the blocks that have filled, or else makes the hash set larger.
    #[cold]
    fn make_room(&mut self, board: &Board) -> Result<()> {
        let (fill, mut sample) = (board.tuning.tile_fill, board.budget.list());
        let step = fill.div_ceil(FILL_HITS);
        self.scattered.sample(step, |bob, _| sample.push(board.layout.blocks.of(bob) as u32))?;
        sample.sort_unstable();
        let filled = sample.chunk_by(u32::eq).filter(|hits| hits.len() >= fill.div_ceil(step));
        let filled = board.budget.collect(filled.map(|hits| hits[0]))?;
        if !filled.is_empty() {
            return self.add_tiles(&filled, board);
        }
        let needed = self.scattered.capacity().max(self.scattered.len() + 1);
        // In a sparse game, all later levels together bring about as many states as the first.
        self.rehash(if self.scattered.len() == 0 { needed * 2 } else { needed + needed / 3 }, board)
    }

    /// Gives a tile to each of `blocks`, and moves their states there. That costs a pass over the
    /// hash set.
    pub(crate) fn add_tiles(&mut self, blocks: &[u32], board: &Board) -> Result<()> {
        let Layout { bands, blocks: rows, outlast } = &board.layout;
        let alices = bands.members(bands.of(self.first));
        for block in blocks.iter().map(|&block| block as usize) {
            debug_assert!(self.tile(block).is_none() && block < board.live_blocks(self));
            let mut tile: Box<Tile> = self.charge.zeroed_box()?;
            if outlast.horizon(self.first) < rows.members(block).end {
                for (line, alice) in tile.iter_mut().zip(alices.clone()) {
                    let kept = outlast.horizon(alice).saturating_sub(rows.first(block));
                    *line = Line::prefix(kept as usize).complement();
                }
            }
            self.page(block / PAGE)?[block % PAGE] = Some(tile);
        }
        let mut staying = 0;
        self.scattered.sample(1, |bob, _| {
            staying += usize::from(self.tile(rows.of(bob)).is_none());
            Result::<_>::Ok(())
        })?;
        // The spare room puts off the next pass until as many new states have come.
        if staying < self.scattered.len() { self.rehash(staying * 3 / 2, board) } else { Ok(()) }
    }

    fn page(&mut self, number: usize) -> Result<&mut Page> {
        if self.pages.is_empty() {
            self.first_page = number as u32;
        }
        let before = (self.first_page as usize).saturating_sub(number);
        self.first_page -= before as u32;
        let index = number - self.first_page as usize;
        let added = before.max((index + 1).saturating_sub(self.pages.len()));
        self.pages.reserve_exact(added)?;
        (0..added).try_for_each(|_| self.pages.push(None))?;
        self.pages.rotate_right(before);
        Ok(match &mut self.pages[index] {
            Some(page) => page,
            none => none.insert(self.charge.zeroed_box()?),
        })
    }

    /// Moves the scattered states into a new set, or into their tile if they have one by now.
    fn rehash(&mut self, mut capacity: usize, board: &Board) -> Result<()> {
        let blocks = board.layout.blocks;
        let old =
            std::mem::replace(&mut self.scattered, StateSet::with_capacity(0, &board.budget)?);
        loop {
            self.scattered = StateSet::with_capacity(capacity, &board.budget)?;
            let moved = board.tuning.back_end.run_scalar(
                #[inline(always)]
                || {
                    old.sample(
                        1,
                        #[inline(always)]
                        |bob, column| match self.tile_mut(blocks.of(bob)) {
                            Some(tile) => {
                                tile[column].set(blocks.offset(bob));
                                Ok(())
                            }
                            None => self.scattered.insert(bob, column).map(drop),
                        },
                    )
                },
            );
            match moved {
                Ok(()) => return Ok(()),
                Err(Full) => capacity = self.scattered.capacity() * 5 / 4 + 1,
            }
        }
    }

    /// Each tile with its block.
    fn tiles(&self) -> impl Iterator<Item = (usize, &Tile)> {
        let pages = (self.first_page as usize..).zip(self.pages.iter());
        let pages =
            pages.filter_map(|(number, page)| Some((number * PAGE..).zip(page.as_deref()?)));
        pages.flatten().filter_map(|(block, tile)| Some((block, tile.as_deref()?)))
    }

    /// Calls `visit` with every state for which `is_lost` differs from the outlasted states.
    pub(crate) fn for_each_exception(
        &self,
        layout: &Layout,
        mut visit: impl FnMut(State) -> Result<()>,
    ) -> Result<()> {
        let alices = layout.bands.members(layout.bands.of(self.first));
        for (block, tile) in self.tiles() {
            for (line, alice) in tile.iter().zip(alices.clone()) {
                for (row, bob) in layout.blocks.members(block).enumerate() {
                    if line.has(row) != layout.outlast.covers(State { alice, bob }) {
                        visit(State { alice, bob })?;
                    }
                }
            }
        }
        self.for_each_scattered(visit)
    }

    #[inline(always)]
    pub(crate) fn for_each_scattered(
        &self,
        mut visit: impl FnMut(State) -> Result<()>,
    ) -> Result<()> {
        self.scattered
            .sample(1, |bob, column| visit(State { alice: self.first + column as u32, bob }))
    }
}
