//! Who wins each position of the contest's game, and the choice between the sweep's forms of that table.

use super::baseline::Marks;
use super::sweep::columns::{self, Columns};
use super::sweep::{self, Lists, Losses, lists};
use super::{Job, SmallTable, small};
use crate::bits::VertexSet;
use crate::error::{Error, Result};
use crate::graph::Heights;
use crate::{Graph, Player, Position};

pub(crate) enum Winners {
    Small(SmallTable),
    Lists(Box<Lists>),
    Columns(Box<Columns>),
    Levels(Graph, Box<Losses>),
    /// Bob loses every one of this many pairs, on either turn.
    AllLost(u64),
    Baseline(Marks),
}

/// What the arguments can tell the levels. None of it changes the result.
pub(crate) enum Hint {
    Nothing,
    /// Vertices on which Bob, to move, loses only by being caught there.
    NeverTrapped(VertexSet),
}

impl Winners {
    /// `heights` are the graph's, if they are known. `hint` is called only if the game needs levels.
    pub(crate) fn by_sweep(
        graph: &Graph,
        heights: Option<&Heights>,
        hint: impl FnOnce() -> Result<Hint>,
        job: &Job,
    ) -> Result<Self> {
        if graph.vertex_count() <= job.tuning.small_graph.min(small::ALWAYS)
            && let Some(table) = SmallTable::of(graph)
        {
            return Ok(Self::Small(table));
        }
        let heights = match heights {
            Some(heights) => heights,
            None => &Heights::of(graph, &job.budget)?,
        };
        if let Some(table) = Self::by_lists(graph, heights, job)? {
            return Ok(table);
        }
        if let Some(table) = if_it_fits(columns::solve(graph, heights, job))? {
            return Ok(Self::Columns(table.into()));
        }
        let table = match hint()? {
            Hint::Nothing => Some(sweep::winners(graph, heights, None, job, None)?),
            Hint::NeverTrapped(safe) => {
                Some(sweep::winners(graph, heights, Some(&safe), job, None)?)
            }
        };
        Ok(match table.filter(|table| !table.is_all_lost()) {
            Some(table) => Self::Levels(graph.clone(), table.into()),
            None => Self::AllLost((graph.vertex_count() as u64).pow(2)),
        })
    }

    /// The table of a sparse game. On any other this gives up within O(n + m) steps.
    pub(crate) fn by_lists(graph: &Graph, heights: &Heights, job: &Job) -> Result<Option<Self>> {
        Ok(if_it_fits(lists::solve(graph, heights, job))?.map(|table| Self::Lists(table.into())))
    }

    #[inline]
    pub(crate) fn is_lost(&self, position: Position) -> bool {
        match self {
            Self::Small(table) => table.is_lost(position),
            Self::Lists(table) => table.is_lost(position),
            Self::Columns(table) => table.is_lost(position),
            Self::Levels(graph, table) => table.is_lost_at(graph, position),
            Self::AllLost(_) => true,
            Self::Baseline(marks) => marks.contains(position),
        }
    }

    pub(crate) fn count(&self, turn: Player) -> u64 {
        match self {
            Self::Small(table) => table.lost_count(turn),
            Self::Lists(table) => table.count(turn),
            Self::Columns(table) => table.count(turn),
            Self::Levels(_, table) => table.count(turn),
            Self::AllLost(pairs) => *pairs,
            Self::Baseline(marks) => marks.count(turn),
        }
    }
}

/// A form that runs out of memory gives nothing, since the next may be smaller.
fn if_it_fits<T>(table: Result<Option<T>>) -> Result<Option<T>> {
    match table {
        Err(Error::OutOfMemory { .. }) => Ok(None),
        table => table,
    }
}
