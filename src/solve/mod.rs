//! The game, its three engines, and the questions that they answer.

mod baseline;
mod copwin;
mod deepest;
mod game;
mod levels;
mod matrix;
mod options;
mod part;
mod play;
mod queue;
mod solution;
mod strategy;
pub(crate) mod sweep;

pub use copwin::{CopWin, cop_win, cop_win_of_case};
pub(crate) use deepest::deepest_loss;
pub use game::{Player, Position};
pub(crate) use levels::{Levels, Recorder};
pub(crate) use options::Job;
pub use options::{Engine, Options, Progress};
pub use play::{Ending, Move, Play, best_play};
pub use solution::Solution;
pub(crate) use solution::Store;
pub(crate) use strategy::plies;

use crate::Graph;
use crate::error::Result;

/// Finds the winner of every position of `graph`.
///
/// The result depends neither on the engine nor on the number of threads.
///
/// # Errors
///
/// When memory runs short, the threads cannot be started, or the progress callback cancels.
pub fn solve<'g>(graph: &'g Graph, options: &Options) -> Result<Solution<'g>> {
    options.run(graph, |job| {
        let store = match options.engine {
            Engine::Sweep => Store::Sweep(sweep::winners(graph, job, &mut ())?),
            Engine::Queue => Store::Baseline(queue::solve(graph, job)?),
            Engine::Matrix => Store::Baseline(matrix::solve(graph, job)?),
        };
        Ok(Solution { graph, store, peak_memory: job.budget.peak(), memory: job.budget.used() })
    })
}
