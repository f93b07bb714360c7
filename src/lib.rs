#![doc = include_str!("../README.md")]

mod bits;
pub mod check;
mod error;
pub mod format;
pub mod generate;
mod graph;
mod machine;
pub mod memory;
mod solve;

pub use error::Error;
pub use graph::{Graph, Vertex};
pub use solve::{
    CopWin, Ending, Engine, Move, Options, Play, Player, Position, Progress, Solution, best_play,
    cop_win, cop_win_of_case, solve,
};
