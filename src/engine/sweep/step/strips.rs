//! The strip step: both half-moves for one row at a time, on this thread.
//!
//! A game can have n²/2 levels of one state each, so it does no work beyond its frontier. It also
//! serves long games in which each level loses one Bob vertex against many of Alice's: it follows
//! his edges once for the whole row.

use super::states::settle;
use crate::bits::ones;
use crate::engine::Meter;
use crate::engine::moves::all_lost;
use crate::engine::sweep::Board;
use crate::engine::sweep::storage::{Band, Frontier, State, Strip};
use crate::error::Result;
use crate::memory::List;

pub(crate) struct StripStep {
    /// For each band, the columns where the current row has arrived. Zero between two rows.
    arrived: List<u64>,
    /// The new states of the current row.
    new: List<Strip>,
    meter: Meter,
}

impl StripStep {
    pub(crate) fn new(board: &Board) -> Result<Self> {
        Ok(Self {
            arrived: board.budget.zeroed(board.layout.bands.count())?,
            new: board.budget.list(),
            meter: Meter::default(),
        })
    }

    #[inline(always)]
    pub(crate) fn run(
        &mut self,
        board: &Board,
        bands: &mut [Band],
        strips: &[Strip],
        next: &mut Frontier,
    ) -> Result<()> {
        let partition = board.layout.bands;
        for row in strips.chunk_by(|one, next| one.bob == next.bob) {
            if let &[Strip { bob, band, columns }] = row
                && columns.is_power_of_two()
            {
                let to = partition.first(band as usize) + columns.trailing_zeros();
                for &alice in board.sides.alice.backward.of(to) {
                    let steps = settle(
                        board,
                        &mut bands[partition.of(alice)],
                        State { alice, bob },
                        #[inline(always)]
                        |trapped| next.add_state(trapped, board),
                    )?;
                    self.meter.add(steps, board.job)?;
                }
            } else {
                board.tuning.back_end.run_scalar(
                    #[inline(always)]
                    || self.row(board, bands, row, next),
                )?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn row(
        &mut self,
        board: &Board,
        bands: &mut [Band],
        row: &[Strip],
        next: &mut Frontier,
    ) -> Result<()> {
        let (partition, bob) = (board.layout.bands, row[0].bob);
        let (arrived, backward) = (&mut *self.arrived, &board.sides.alice.backward);
        self.new.clear();
        let mut add = |strip: Strip| {
            let before = arrived[strip.band as usize];
            arrived[strip.band as usize] = before | strip.columns;
            if before == 0 && strip.columns != 0 { self.new.push(strip) } else { Ok(()) }
        };
        for strip in row {
            // Each run of adjacent columns has its predecessors side by side.
            let (starts, ends) =
                (strip.columns & !(strip.columns << 1), strip.columns & !(strip.columns >> 1));
            let (first, mut nearby) = (partition.first(strip.band as usize), 0);
            for (start, end) in ones(starts).zip(ones(ends)) {
                for &alice in backward.of_range(first as usize + start, end + 1 - start) {
                    match alice.wrapping_sub(first) as usize {
                        column if column < partition.size() => nearby |= 1 << column,
                        _ => add(Strip::of(State { alice, bob }, partition))?,
                    }
                }
            }
            add(Strip { columns: nearby, ..*strip })?;
        }
        for strip in self.new.iter_mut() {
            strip.columns = std::mem::take(&mut arrived[strip.band as usize]);
            strip.columns = bands[strip.band as usize].insert_strip(*strip, board)?;
        }
        self.new.retain(|strip| strip.columns != 0);
        let states: u64 = row.iter().map(|strip| u64::from(strip.columns.count_ones())).sum();
        let threatened = if self.new.is_empty() { &[] } else { board.threatened.of(bob) };
        for &from in threatened {
            self.meter.add(states, board.job)?;
            let (moves, caught) = (
                board.sides.bob.forward.of(from),
                Strip::of(State { alice: from, bob: from }, partition),
            );
            for &Strip { band, mut columns, .. } in self.new.iter() {
                // The diagonal was lost from the start.
                columns &= if band == caught.band { !caught.columns } else { !0 };
                let is_trapped = all_lost(moves, band, |to| {
                    if to != bob {
                        columns = bands[band as usize]
                            .lost_among(Strip { bob: to, band, columns }, &board.layout);
                    }
                    columns != 0
                });
                if is_trapped {
                    next.add_strip(Strip { bob: from, band, columns }, board)?;
                }
            }
        }
        Ok(())
    }
}
