//! One band's work in a wide level: send each arrival to the state step or to the tile step.

use super::band::Band;
use super::board::Board;
use super::frontier::{Collector, Columns, Frontier, Part, Run, each};
use super::row::BLOCK;
use super::states::settle_batch;
use super::tiles::{Sink, Tiles};
use crate::bits::ones;
use crate::error::Result;
use crate::memory::List;

/// Arrivals that the state step takes at a time: enough to prefetch across, few enough for a cache.
const BATCH: usize = 2048;

/// The weight of a block that goes to the tile step.
const HEAVY: u32 = u32::MAX;

pub(super) struct Task<'a> {
    pub(super) board: &'a Board<'a>,
    pub(super) frontier: &'a Frontier,
    pub(super) index: usize,
    /// The columns that may have an edge into the frontier.
    pub(super) columns: Columns,
    /// Whether the level is wide enough to skip weighing.
    pub(super) flood: bool,
}

impl Task<'_> {
    /// Alice's half-move: calls `visit` with a column, a block and a word of Bob's vertices, for
    /// all that the band's vertices can reach in the frontier. Words may overlap.
    #[inline(always)]
    fn arrivals(&self, mut visit: impl FnMut(usize, u32, u64) -> Result<()>) -> Result<()> {
        let Self { board, frontier, .. } = *self;
        let first = board.members(self.index).start;
        for column in each(&self.columns) {
            let alice = first + column as u32;
            if frontier.diagonal {
                let caught = Run::state(column, alice);
                visit(column, caught.block, caught.bits)?;
            }
            for &to in board.graph.forward.of(alice) {
                for run in frontier.runs(to, board) {
                    for block in run.blocks() {
                        visit(column, block, run.bits)?;
                    }
                }
            }
        }
        Ok(())
    }
}

/// One thread's working memory. It is blank between two tasks.
pub(super) struct Worker {
    /// For each block, how many arrivals it gets.
    weights: List<u32>,
    weighed: List<u32>,
    batch: List<[u32; 2]>,
    tiles: Tiles,
    found: Collector,
}

impl Worker {
    pub(super) fn new(board: &Board) -> Self {
        let budget = &board.budget;
        Self {
            weights: budget.list(),
            weighed: budget.list(),
            batch: budget.list(),
            tiles: Tiles::new(board),
            found: Collector::new(budget),
        }
    }

    pub(super) fn run(&mut self, task: &Task, band: &mut Band) -> Result<Option<Part>> {
        task.board.tuning.vectors.run(
            #[inline(always)]
            || {
                if task.flood && band.full {
                    self.tile_step::<true, true>(task, band)?;
                } else {
                    self.weigh(task, band)?;
                    let heavy = self.choose_heavy(task.board, band)?;
                    if heavy < self.weighed.len() {
                        self.state_step(task, band)?;
                    }
                    if heavy > 0 && band.full {
                        self.tile_step::<true, false>(task, band)?;
                    } else if heavy > 0 {
                        self.tile_step::<false, false>(task, band)?;
                    }
                    self.weighed.iter().for_each(|&block| self.weights[block as usize] = 0);
                    self.weighed.clear();
                }
                self.found.finish(task.index, task.board)
            },
        )
    }

    /// Counts the arrivals of each block that is not outlasted.
    #[inline(always)]
    fn weigh(&mut self, task: &Task, band: &Band) -> Result<()> {
        self.weights.resize(task.board.blocks(), 0)?;
        let (weights, weighed) = (&mut self.weights[..band.blocks], &mut self.weighed);
        task.arrivals(
            #[inline(always)]
            |_, block, bits| {
                let Some(weight) = weights.get_mut(block as usize) else { return Ok(()) };
                if *weight == 0 {
                    weighed.push(block)?;
                }
                *weight = (*weight + bits.count_ones()).min(HEAVY / 2);
                Ok(())
            },
        )
    }

    /// Gives tiles to the blocks that are about to fill, and picks those for the tile step.
    /// Returns how many it picked.
    fn choose_heavy(&mut self, board: &Board, band: &mut Band) -> Result<usize> {
        let weight = |block: u32| self.weights[block as usize] as usize;
        let filling = self.weighed.iter().copied();
        let filling = filling
            .filter(|&block| weight(block) >= board.tuning.tile_fill && band.slot(block).is_none());
        let filling = board.budget.collect(filling)?;
        // New tiles cost a pass over the loose states, which these arrivals must be worth.
        if filling.iter().map(|&block| weight(block)).sum::<usize>() > band.loose_count() / 8 {
            band.add_tiles(&filling, board)?;
        }
        let mut heavy = 0;
        for &block in self.weighed.iter() {
            let weight = &mut self.weights[block as usize];
            if u64::from(*weight) >= board.tuning.tile_step && band.slot(block).is_some() {
                (*weight, heavy) = (HEAVY, heavy + 1);
            }
        }
        Ok(heavy)
    }

    #[inline(always)]
    fn state_step(&mut self, task: &Task, band: &mut Band) -> Result<()> {
        let Self { weights, batch, found, .. } = self;
        task.arrivals(
            #[inline(always)]
            |column, block, bits| {
                if band.is_outlasted(block) || weights[block as usize] == HEAVY {
                    return Ok(());
                }
                for bit in ones(bits) {
                    batch.push([block * BLOCK as u32 + bit as u32, column as u32])?;
                }
                if batch.len() >= BATCH {
                    settle_batch(task.board, band, batch, found)?;
                    batch.clear();
                }
                Ok(())
            },
        )?;
        settle_batch(task.board, band, batch, found)?;
        batch.clear();
        Ok(())
    }

    /// Takes the heavy blocks, or with `ALL` every block.
    #[inline(always)]
    fn tile_step<const FULL: bool, const ALL: bool>(
        &mut self,
        task: &Task,
        band: &mut Band,
    ) -> Result<()> {
        let weights = &*self.weights;
        self.tiles.step(
            task.board,
            band,
            #[inline(always)]
            |sink: &mut Sink<FULL>| {
                task.arrivals(
                    #[inline(always)]
                    |column, block, bits| {
                        if ALL || weights[block as usize] == HEAVY {
                            sink.add(column, block, bits)?;
                        }
                        Ok(())
                    },
                )
            },
            &mut self.found,
        )
    }
}
