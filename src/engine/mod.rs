//! The methods that solve many positions at once, side by side. Which of them runs is for
//! `game::route` to say.
//!
//! | module | solves | suits |
//! |---|---|---|
//! | `small` | the table | up to 1,024 vertices |
//! | `lists` | the table | games in which Bob loses few positions |
//! | `columns` | the table | graphs of small strongly connected components |
//! | `sweep` | the table, or its lengths | every graph, also with exits and with a graph for each player |
//! | `pieces` | some rows, or the counts | graphs with a haven |
//! | `queue`, `matrix` | the table | baselines and oracles |
//! | `team` | the table, or its lengths | several tokens, and other endings |

mod baseline;
pub(crate) mod columns;
mod groups;
mod job;
mod levels;
mod line;
pub(crate) mod lists;
pub(crate) mod matrix;
mod moves;
mod numbering;
mod outlast;
pub(crate) mod pieces;
pub(crate) mod queue;
mod sides;
pub(crate) mod small;
mod state;
pub(crate) mod sweep;
pub(crate) mod team;
mod tuning;
mod winners;

use std::fmt;

pub(crate) use job::{Job, Meter, STEPS, on_pool};
pub(crate) use levels::{Levels, Recorder};
pub(crate) use numbering::Numbering;
pub(crate) use sides::Sides;
pub(crate) use small::SmallTable;
pub(crate) use tuning::Tuning;
pub(crate) use winners::Winners;

/// A method of solving. All engines give the same result. [`Options`](crate::Options) has an example.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// The parallel bitset sweep. Prefer it on every graph.
    ///
    /// Beyond O(n + m) for the graph, memory follows the lost positions that are not settled by
    /// walk lengths alone: 4 to 7 bytes each where they are scattered, one bit a pair where
    /// they are dense. With its frontiers that makes at most about 3¼ bits a pair.
    #[default]
    Sweep,
    /// The plain retrograde search over predecessor lists: O(n·m) time on one thread, and
    /// 2¼ bytes a pair plus its queue. A baseline and an oracle.
    Queue,
    /// The usual contest solution over an adjacency matrix: O(n³) time on one thread, and
    /// 5¼ bytes a pair plus its queue. A baseline and an oracle.
    Matrix,
}

impl Engine {
    /// Every engine, the fastest first.
    pub const ALL: &'static [Self] = &[Self::Sweep, Self::Queue, Self::Matrix];

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Sweep => "sweep",
            Self::Queue => "queue",
            Self::Matrix => "matrix",
        }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
