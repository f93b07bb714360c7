//! The finished rows that higher pieces still need.

use super::Pieces;
use super::row::{Kept, Row};
use crate::error::Result;
use crate::memory::{Budget, List};

/// A batch and a level. The pieces of one stage do not need each other.
pub(super) type Stage = [u32; 2];

/// Is shown some vertices of Bob's that share their rows: with him to move, and with her to move.
pub(super) type Show<'a> = &'a mut dyn FnMut(&[u32], [Row; 2]) -> Result<()>;

pub(super) struct KeptRows {
    /// For the key of each row that a higher piece needs: its place in `rows`, from 1.
    pub(super) places: List<u32>,
    /// The last stage that needs a row, and the row while it is there.
    pub(super) rows: List<(Stage, Option<Kept>)>,
}

impl KeptRows {
    pub(super) fn new(vertices: usize, budget: &Budget) -> Result<Self> {
        Ok(Self { places: budget.zeroed(vertices)?, rows: budget.list() })
    }

    pub(super) fn keep_until(&mut self, stage: Stage, key: u32) -> Result<()> {
        let place = &mut self.places[key as usize];
        if *place == 0 {
            self.rows.push((stage, None))?;
            *place = self.rows.len() as u32;
        }
        let last = &mut self.rows[*place as usize - 1].0;
        *last = stage.max(*last);
        Ok(())
    }
}

/// What a piece can read of the pieces below it.
pub(super) struct Below<'a> {
    pub(super) pieces: &'a Pieces,
    pub(super) kept: &'a KeptRows,
}

impl Below<'_> {
    /// The row with Alice to move, of an endless vertex in the haven or in a lower piece.
    #[inline]
    pub(super) fn row(&self, bob: u32) -> Row<'_> {
        if self.pieces.haven.contains(bob) {
            return self.pieces.haven_row(bob);
        }
        let (_, kept) =
            &self.kept.rows[self.kept.places[self.pieces.key(bob) as usize] as usize - 1];
        kept.as_ref().expect("a row is kept until its last use").row(self.pieces.trunk.as_ref())
    }
}
