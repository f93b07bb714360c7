//! The arrivals of one band as tiles, and the test of which blocks are worth the tile step.
//!
//! The *weight* of a state is about the probes that the state step would spend on it. A block is
//! *dense* in a level if its arrivals weigh more than a transposition.

use crate::bits::{filter, ones};
use crate::engine::sweep::Board;
use crate::engine::sweep::storage::{Band, COLUMNS, Entry, Line, State, Tile};
use crate::engine::tuning::LEAST_WEIGHT;
use crate::error::Result;
use crate::machine::Vector;
use crate::memory::List;

const NO_SLOT: u32 = u32::MAX;

/// The arrivals in one block. The fields after the tile also keep one column of all tiles out of
/// the same cache set.
#[derive(Clone, Copy, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Slot {
    pub(super) tile: Tile,
    /// The lines outside these columns are empty.
    pub(super) columns: u64,
    pub(super) block: usize,
}

/// One thread's working memory for this. It is empty between two bands.
pub(super) struct Arrivals {
    slots: List<Slot>,
    used: usize,
    /// For each block, its slot.
    slot_of: List<u32>,
    /// For each block, the weight of the single states that have arrived; and the blocks with any.
    weights: List<u32>,
    weighed: List<u32>,
    /// The blocks that are about to get a tile.
    earning_tiles: List<u32>,
}

#[inline(always)]
fn weight(bob: u32, board: &Board) -> u32 {
    board.threatened.degree(bob) as u32 + LEAST_WEIGHT as u32
}

impl Slot {
    /// The weight of the states, or at least `limit` if it is that much.
    #[inline(always)]
    fn weight(&self, limit: u64, board: &Board) -> u64 {
        let (first, mut total) = (board.layout.blocks.first(self.block), 0);
        for column in ones(self.columns) {
            let line = &self.tile[column];
            if total + LEAST_WEIGHT * line.count() >= limit.max(1) {
                return total + LEAST_WEIGHT * line.count();
            }
            _ = line.for_each(|row| {
                total += u64::from(weight(first + row, board));
                Ok(())
            });
        }
        total
    }

    #[inline(always)]
    fn weighs(&self, limit: u64, board: &Board) -> bool {
        self.weight(limit, board) >= limit.max(1)
    }

    /// Moves all states to `queue`.
    #[inline(always)]
    fn scatter(&mut self, queue: &mut List<State>, band: &Band, board: &Board) -> Result<()> {
        let first = board.layout.blocks.first(self.block);
        for column in ones(self.columns) {
            let alice = band.first() + column as u32;
            self.tile[column].for_each(|row| queue.push(State { alice, bob: first + row }))?;
        }
        self.clear();
        Ok(())
    }

    #[inline(always)]
    fn count(&self) -> u64 {
        ones(self.columns).map(|column| self.tile[column].count()).sum()
    }

    #[inline(always)]
    fn clear(&mut self) {
        ones(std::mem::take(&mut self.columns)).for_each(|column| self.tile[column] = Line::EMPTY);
    }
}

impl Arrivals {
    pub(super) fn new(board: &Board) -> Result<Self> {
        let (budget, blocks) = (&board.budget, board.layout.blocks.count());
        Ok(Self {
            slots: budget.list(),
            used: 0,
            slot_of: budget.filled(blocks, NO_SLOT)?,
            weights: budget.zeroed(blocks)?,
            weighed: budget.list(),
            earning_tiles: budget.list(),
        })
    }

    /// The slots that have states.
    #[inline(always)]
    pub(super) fn slots(&self) -> impl Iterator<Item = &Slot> {
        self.slots[..self.used].iter().filter(|slot| slot.columns != 0)
    }

    #[inline(always)]
    fn line(&mut self, block: usize, column: usize) -> Result<&mut Line> {
        if self.slot_of[block] == NO_SLOT {
            self.open(block)?;
        }
        let slot = &mut self.slots[self.slot_of[block] as usize];
        slot.columns |= 1 << column;
        Ok(&mut slot.tile[column % COLUMNS])
    }

    #[inline(never)]
    fn open(&mut self, block: usize) -> Result<()> {
        if self.used == self.slots.len() {
            self.slots.reserve_exact(usize::from(self.slots.spare() == 0) * (self.used / 2 + 1))?;
            self.slots.push(bytemuck::Zeroable::zeroed())?;
        }
        debug_assert!(self.slots[self.used].tile == [Line::EMPTY; COLUMNS]);
        (self.slots[self.used].block, self.slot_of[block]) = (block, self.used as u32);
        self.used += 1;
        Ok(())
    }

    /// Adds the lines of `entries` to a column, unless their block is outlasted: from `live` on.
    #[inline(always)]
    pub(super) fn add_lines<V: Vector>(
        &mut self,
        column: usize,
        entries: &[Entry],
        lines: &[Line],
        live: usize,
    ) -> Result<()> {
        let (mut slot_of, mut slots) = (&self.slot_of[..live], &mut *self.slots);
        for entry in entries {
            let Some(&slot) = slot_of.get(entry.block as usize) else { continue };
            let line = &lines[entry.line as usize];
            if let Some(slot) = slots.get_mut(slot as usize) {
                slot.columns |= 1 << column;
                slot.tile[column % COLUMNS].add::<V>(line);
            } else {
                self.line(entry.block as usize, column)?.add::<V>(line);
                (slot_of, slots) = (&self.slot_of[..live], &mut *self.slots);
            }
        }
        Ok(())
    }

    /// Adds states to the blocks that have a slot. The others go to `queue`.
    #[inline(always)]
    pub(super) fn add_states(
        &mut self,
        alice: u32,
        bobs: &[u32],
        queue: &mut List<State>,
        board: &Board,
    ) -> Result<()> {
        let (column, blocks) = (board.layout.bands.offset(alice) % COLUMNS, board.layout.blocks);
        let (slot_of, slots) =
            (if self.used == 0 { &[] } else { &*self.slot_of }, &mut *self.slots);
        for &bob in bobs {
            match slot_of.get(blocks.of(bob)).and_then(|&slot| slots.get_mut(slot as usize)) {
                Some(slot) => {
                    slot.columns |= 1 << column;
                    slot.tile[column].set(blocks.offset(bob));
                }
                None => queue.push(State { alice, bob })?,
            }
        }
        Ok(())
    }

    /// Moves the states of dense blocks out of `queue`, from `start` on. Those belong to one band,
    /// whose blocks from `live` on are outlasted.
    #[inline(always)]
    pub(super) fn take_dense(
        &mut self,
        queue: &mut List<State>,
        start: usize,
        live: usize,
        board: &Board,
    ) -> Result<()> {
        let (bands, blocks, mut heaviest) = (board.layout.bands, board.layout.blocks, 0);
        for state in &queue[start..] {
            let total = &mut self.weights[blocks.of(state.bob)];
            if *total == 0 {
                self.weighed.push(blocks.of(state.bob) as u32)?;
            }
            *total = total.saturating_add(weight(state.bob, board));
            heaviest = heaviest.max(*total);
        }
        let limit = board.tuning.tile_step;
        if u64::from(heaviest) < limit && self.used == 0 {
            return Ok(());
        }
        let mut kept = start;
        for index in start..queue.len() {
            let (state, block) = (queue[index], blocks.of(queue[index].bob));
            if block >= live {
                continue;
            }
            if self.slot_of[block] != NO_SLOT || u64::from(self.weights[block]) >= limit {
                self.line(block, bands.offset(state.alice))?.set(blocks.offset(state.bob));
            } else {
                (queue[kept], kept) = (state, kept + 1);
            }
        }
        queue.truncate(kept);
        Ok(())
    }

    /// Keeps only new states, in blocks that have a tile and are still dense without the old ones.
    /// The other blocks' states go to `queue`. Returns whether any is kept.
    #[inline(always)]
    pub(super) fn keep_dense<V: Vector>(
        &mut self,
        queue: &mut List<State>,
        band: &mut Band,
        board: &Board,
    ) -> Result<bool> {
        if self.used == 0 {
            return Ok(false);
        }
        // New tiles also cost a pass over the hash set.
        let pass = band.scattered_count() as u64 / 8;
        let (limit, fill) = (
            board.tuning.new_tile.saturating_add(pass),
            pass.saturating_add(board.tuning.tile_fill as u64),
        );
        self.earning_tiles.clear();
        for slot in &self.slots[..self.used] {
            if band.tile(slot.block).is_none()
                && (slot.count() >= fill || slot.weighs(limit, board))
            {
                self.earning_tiles.push(slot.block as u32)?;
            }
        }
        if !self.earning_tiles.is_empty() {
            band.add_tiles(&self.earning_tiles, board)?;
        }
        // So does a tile step.
        let limit = board.tuning.tile_step.saturating_add(band.scattered_count() as u64 / 8);
        let (needed, mut kept) = (board.long_weight.max(1), 0);
        for slot in &mut self.slots[..self.used] {
            if let Some(lost) = band.tile(slot.block) {
                slot.columns = filter(
                    slot.columns,
                    #[inline(always)]
                    |column| slot.tile[column].remove::<V>(&lost[column]),
                );
                let weight = slot.weight(limit.max(needed.saturating_sub(kept)), board);
                if weight >= limit.max(1) {
                    kept += weight;
                    continue;
                }
            }
            slot.scatter(queue, band, board)?;
        }
        for slot in &mut self.slots[..if kept < needed { self.used } else { 0 }] {
            slot.scatter(queue, band, board)?;
        }
        Ok(kept >= needed)
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        for slot in &mut self.slots[..std::mem::take(&mut self.used)] {
            self.slot_of[slot.block] = NO_SLOT;
            slot.clear();
        }
        self.weighed.iter().for_each(|&block| self.weights[block as usize] = 0);
        self.weighed.clear();
    }
}
