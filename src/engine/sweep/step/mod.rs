//! The half-moves that take one frontier to the next.
//!
//! A state with Bob to move *arrives* at each predecessor of its Alice vertex: that is Alice's
//! half-move. An arrival that the table lacks is *new*. Bob's half-move finds the vertices that new
//! states have *trapped*, which means that all their moves are lost now.
//!
//! There is one step for each shape that new states can have: `states` for scattered ones, `strips`
//! for a row, and `tiles` for many in one block.

mod arrivals;
mod parallel;
mod rows;
mod states;
mod strips;
mod task;
mod tiles;

pub(super) use parallel::Scheduler;
pub(super) use strips::StripStep;
