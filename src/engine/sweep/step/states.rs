//! The state step: Bob's half-move for one state at a time.
//!
//! It follows each new state at once. A state with Bob to move is therefore found exactly once,
//! when its last successor is lost, and needs no mark of its own.

use crate::engine::Meter;
use crate::engine::moves::all_lost;
use crate::engine::sweep::Board;
use crate::engine::sweep::storage::{Band, Collector, State};
use crate::engine::tuning::{PROBE_STEPS, STATES_AHEAD};
use crate::error::Result;
use crate::machine::prefetch;

/// Settles the arrivals in the bands of one panel.
#[inline(always)]
pub(super) fn settle_all(
    board: &Board,
    bands: &mut [Band],
    arrivals: &[State],
    found: &mut Collector,
    meter: &mut Meter,
) -> Result<()> {
    let (first, partition) = (bands[0].first(), board.layout.bands);
    for (index, &state) in arrivals.iter().enumerate() {
        prefetch_ahead(board, bands, &arrivals[index..]);
        let band = &mut bands[partition.of(state.alice - first)];
        let steps = settle(board, band, state, |trapped| found.push_state(trapped))?;
        meter.add(steps, board.job)?;
    }
    Ok(())
}

/// The second stage loads what the first has prefetched.
#[inline(always)]
fn prefetch_ahead(board: &Board, bands: &[Band], queue: &[State]) {
    let Some(&far) = queue.get(2 * STATES_AHEAD) else { return };
    let offsets = &board.threatened.offsets;
    prefetch(offsets, far.bob as usize);
    board.layout.outlast.prefetch(far.bob);
    bands[board.layout.bands.of(far.alice - bands[0].first())].prefetch(far, &board.layout);
    prefetch(&board.threatened.targets, offsets[queue[STATES_AHEAD].bob as usize] as usize);
}

/// Marks `state` as lost with Alice to move. If it is new, this calls `trapped` with every state
/// in which Bob has now run out of safe moves. It returns the steps that this took.
#[inline(always)]
pub(super) fn settle(
    board: &Board,
    band: &mut Band,
    state: State,
    mut trapped: impl FnMut(State) -> Result<()>,
) -> Result<u64> {
    if !band.insert(state, board)? {
        return Ok(PROBE_STEPS);
    }
    let (alice, layout) = (state.alice, &board.layout);
    let threatened = board.threatened.of(state.bob);
    for &bob in threatened {
        // The diagonal was lost from the start.
        if bob != alice
            && all_lost(
                board.sides.bob.forward.of(bob),
                alice,
                #[inline(always)]
                |to| to == state.bob || band.is_lost(State { alice, bob: to }, layout),
            )
        {
            trapped(State { alice, bob })?;
        }
    }
    Ok(PROBE_STEPS * (2 + threatened.len() as u64))
}
