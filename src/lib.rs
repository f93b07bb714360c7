//! x
mod bits;
mod error;
pub mod format;
pub mod generate;
mod graph;
mod machine;
pub mod memory;
mod solve;

pub use error::Error;
pub use graph::{Graph, Vertex};
pub use solve::{Engine, Options, Player, Position, Progress, Solution, solve};
