//! Alice's half-move: what the vertices of one band can reach in the frontier.

use super::board::Board;
use super::frontier::{Columns, Frontier, Run, each};
use crate::error::Result;
use crate::machine::prefetch;
use crate::memory::List;

/// Edges that are followed together, so that their cache misses overlap.
const BATCH: usize = 128;

/// Edges ahead whose runs are prefetched.
const AHEAD: usize = 4;

/// A faster way from an Alice vertex to its states, for a level that follows many edges.
pub(super) enum Index<'a> {
    None,
    Runs(List<&'a [Run]>),
    /// For a frontier within two blocks: both words of each vertex.
    Narrow(List<[u64; 2]>),
}

impl<'a> Index<'a> {
    pub(super) fn new(frontier: &'a Frontier, board: &Board) -> Result<Self> {
        let blocks = frontier.load.blocks();
        if blocks.len() <= 2 {
            let mut words = board.budget.zeroed::<[u64; 2]>(board.vertices())?;
            frontier.for_each_word(board, |alice, block, bits| {
                words[alice as usize][block as usize - blocks.start] |= bits;
                Ok(())
            })?;
            return Ok(Self::Narrow(words));
        }
        let mut runs = board.budget.filled(board.vertices(), &[][..])?;
        for alice in frontier.parts.iter().flat_map(|part| Frontier::alices(part, board)) {
            runs[alice as usize] = frontier.runs(alice, board);
        }
        Ok(Self::Runs(runs))
    }
}

/// The states that arrive in one band in one level.
pub(super) struct Arrivals<'a> {
    pub(super) board: &'a Board<'a>,
    pub(super) frontier: &'a Frontier,
    pub(super) index: &'a Index<'a>,
    pub(super) band: usize,
    /// The columns that may have an edge into the frontier.
    pub(super) columns: Columns,
}

impl<'a> Arrivals<'a> {
    /// Calls `visit` with the runs that arrive in a column. They may overlap.
    #[inline(always)]
    pub(super) fn at(
        &self,
        column: usize,
        mut visit: impl FnMut(&[Run]) -> Result<()>,
    ) -> Result<()> {
        let Self { board, frontier, .. } = *self;
        let alice = board.members(self.band).start + column as u32;
        if frontier.diagonal {
            visit(&[Run::state(column, alice)])?;
        }
        let moves = board.graph.forward.of(alice);
        if let Index::Runs(index) = self.index {
            for (place, &to) in moves.iter().enumerate() {
                if let Some(&later) = moves.get(place + AHEAD) {
                    prefetch(index[later as usize], 0);
                }
                visit(index[to as usize])?;
            }
        } else if let Index::Narrow(words) = self.index {
            let [low, high] = moves
                .iter()
                .map(|&to| words[to as usize])
                .fold([0; 2], |all, words| [all[0] | words[0], all[1] | words[1]]);
            let first = frontier.load.blocks().start as u32;
            for (block, bits) in [(first, low), (first + 1, high)] {
                if bits != 0 {
                    visit(&[Run::word(column, block, bits)])?;
                }
            }
        } else {
            for &to in moves {
                if frontier.has(to, board) {
                    visit(frontier.runs(to, board))?;
                }
            }
        }
        Ok(())
    }

    /// Copies the runs to `list`, each with the column where it arrives, unless there are more
    /// than `limit`. Returns whether they all fit.
    ///
    /// In a large sparse game each edge costs two cache misses, which `at` pays one by one.
    #[inline(always)]
    pub(super) fn copy_to(&self, list: &mut List<Run>, limit: usize) -> Result<bool> {
        let Self { board, frontier, .. } = *self;
        let first = board.members(self.band).start;
        let (mut edges, mut count) = ([(0, 0); BATCH], 0);
        list.clear();
        for column in each(&self.columns) {
            let alice = first + column as u32;
            if frontier.diagonal {
                list.push(Run::state(column, alice))?;
            }
            for &to in board.graph.forward.of(alice) {
                // Whether an edge counts cannot be predicted, so there is no branch on it.
                edges[count % BATCH] = (column as u16, to);
                count += usize::from(frontier.has(to, board));
                if count == BATCH
                    && !self.follow(&edges[..std::mem::take(&mut count)], list, limit)?
                {
                    return Ok(false);
                }
            }
        }
        self.follow(&edges[..count], list, limit)
    }

    fn follow(&self, edges: &[(u16, u32)], list: &mut List<Run>, limit: usize) -> Result<bool> {
        let mut found: [&[Run]; BATCH] = [&[]; BATCH];
        let mut total = 0;
        for (runs, &(_, to)) in found.iter_mut().zip(edges) {
            *runs = self.frontier.runs(to, self.board);
            prefetch(runs, 0);
            total += runs.len();
        }
        if list.len() + total > limit {
            return Ok(false);
        }
        for (runs, &(column, _)) in found.iter().zip(edges) {
            for &run in *runs {
                list.push(Run { column, ..run })?;
            }
        }
        Ok(true)
    }
}
