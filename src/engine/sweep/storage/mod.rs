//! Where the sweep keeps lost states: in bands with Alice to move, and in frontiers with Bob to move.
//!
//! The table has a column for each Alice vertex and a row for each Bob vertex. A *band* is 64
//! columns, and a *block* is 512 rows. One column of a block is a *line*, and a band's 64 lines of
//! one block are a *tile*.

mod band;
mod frontier;
mod segment;
mod state_set;

use crate::bits::ones;
pub(super) use crate::engine::line::{COLUMNS, Line, ROWS, Tile, transpose};
pub(super) use crate::engine::outlast::Outlast;
pub(super) use crate::engine::state::{Partition, State};
pub(super) use band::Band;
pub(crate) use frontier::{Focus, Frontier};
pub(super) use segment::{Collected, Collector, Entry, Index};

/// Some states of one row, within one band.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Strip {
    pub(crate) bob: u32,
    pub(crate) band: u32,
    pub(crate) columns: u64,
}

impl Strip {
    #[inline(always)]
    pub(super) fn of(state: State, bands: Partition) -> Self {
        let (band, column) = (bands.of(state.alice) as u32, bands.offset(state.alice));
        Self { bob: state.bob, band, columns: 1 << column }
    }

    #[inline(always)]
    pub(super) fn alices(self, bands: Partition) -> impl Iterator<Item = u32> {
        ones(self.columns).map(move |column| bands.first(self.band as usize) + column as u32)
    }
}

/// All that it takes to find a state in a band.
pub(super) struct Layout {
    pub(super) bands: Partition,
    pub(super) blocks: Partition,
    pub(super) outlast: Outlast,
}
