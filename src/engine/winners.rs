//! Who wins each position of the contest's game, in the form that its method has left.

use super::SmallTable;
use super::baseline::Marks;
use super::columns::Columns;
use super::lists::Lists;
use super::sweep::Losses;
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

impl Winners {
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
