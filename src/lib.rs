#![doc = include_str!("../README.md")]

#[cfg(not(target_pointer_width = "64"))]
compile_error!("pursuit needs a 64-bit target: it counts the n² positions in `usize`");

mod argument;
mod bits;
mod bytes;
pub mod check;
mod control;
mod cops;
mod engine;
mod error;
pub mod format;
mod game;
pub mod generate;
mod graph;
mod machine;
pub mod memory;
mod method;
mod options;
mod position;
mod rng;
mod stop;
mod symmetry;
#[doc(hidden)]
pub mod trial;
mod verify;

/// The crate of the sets that [`Game::lost_against`] returns.
pub use bitvec;
pub use control::{Attempt, Control, Progress, Reason, Subject};
pub use cops::{
    Capture, CopAnswer, CopBounds, CopCount, CopError, CopEvidence, CopQuery, CopReason,
    SmallGraph, cops, cops_of_small,
};
pub use engine::Engine;
pub use error::Error;
pub use game::{
    Counts, Ending, Fate, Game, Guide, Move, Outcome, Play, Probe, Rules, Sample, Share, Strategy,
    Value, Verdict, Verdicts, solve, winner,
};
pub use graph::{Graph, Vertex};
pub use method::Method;
pub use options::Options;
pub use position::{Player, Position};
pub use verify::VerifyError;
