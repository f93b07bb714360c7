//! What one call at a time works with, and leaves for the next.

use std::sync::Arc;

use super::basis::{Basis, SolvedPart, SolvedSlice};
use super::course::Course;
use super::decomposition::Decomposition;
use super::{Counts, Shared};
use crate::argument::{Arguments, Limits, Proof};
use crate::bits::VertexSet;
use crate::engine::Job;
use crate::verify::Checker;
use crate::{Control, Graph, Player, Position, Vertex};

pub(super) struct Solver {
    pub(super) job: Job,
    /// The graph of Bob's moves, and the facts about it.
    pub(super) arguments: Arguments,
    pub(super) checker: Checker,
    pub(super) known: Known,
    pub(super) tried: Tried,
    pub(super) effort: Effort,
    /// A bit for each method whose start the caller has heard of.
    pub(super) announced: u32,
}

/// Finished work. Of each kind, the latest is kept.
#[derive(Default)]
pub(super) struct Known {
    pub(super) proof: Option<(Position, Arc<Proof>)>,
    pub(super) part: Option<Arc<SolvedPart>>,
    /// The pieces once they have been looked for. A graph without a haven has none.
    pub(super) pieces: Option<Option<Arc<Decomposition>>>,
    pub(super) row: Option<Arc<SolvedSlice>>,
    /// A player, that player's start, and the other's starts from which Bob loses.
    pub(super) slice: Option<(Player, Vertex, Arc<VertexSet>, Basis)>,
    /// The exact moves of a game, with the position that they go on from.
    pub(super) course: Option<(Position<Vec<Vertex>>, Course)>,
    pub(super) counts: Option<(Counts, Basis)>,
}

/// The steps that are not to be taken again. Unlike finished work, this outlasts a table that fails.
#[derive(Default)]
pub(super) struct Tried {
    /// Only the first start gets the steps that pay if no other follows.
    pub(super) has_had_a_start: bool,
    pub(super) has_glanced: bool,
    pub(super) has_looked_nearby: bool,
    /// The upper bound of the latest game whose exact length has taken too many steps.
    pub(super) too_long: Option<u64>,
    /// Whether these forms of the table have found that the game does not suit them.
    pub(super) lists_gave_up: bool,
    pub(super) columns_gave_up: bool,
}

/// The steps that have gone into other methods than the table, which say when it gets a turn.
pub(super) struct Effort {
    pub(super) work: u64,
    next_turn: u64,
    /// The largest allowance that has been too small for the table.
    pub(super) refused: u64,
    /// What the table would cost the lists or the levels, to judge by the rows so far. With less, those need not try.
    pub(super) least_steps: u64,
}

impl Effort {
    pub(super) fn add(&mut self, steps: u64) {
        self.work = self.work.saturating_add(steps);
    }

    /// The steps until the table's next turn.
    pub(super) fn steps_left(&self) -> u64 {
        self.next_turn.saturating_sub(self.work)
    }

    /// The table's allowance, if the work has doubled since its last turn.
    pub(super) fn tables_turn(&mut self) -> Option<u64> {
        (self.work >= self.next_turn).then(|| {
            self.next_turn = self.work.saturating_mul(2).saturating_add(1);
            self.work
        })
    }
}

impl Solver {
    pub(super) fn new(game: &Shared) -> Self {
        let job = Job::new(game.held.budget().child(), game.tuning, &Control::new());
        Self::on(game.arena.moves(Player::Bob), game.limits, job)
    }

    /// A solver for a `part` of the graph, within this one's memory, time and allowance. The caller
    /// hears of its progress, and not of its steps.
    pub(super) fn for_part(&self, part: &Graph) -> Self {
        let mut job = Job::new(self.job.budget.clone(), self.job.tuning, &self.job.control);
        (job.allowance, job.control.attempts) = (self.job.allowance, None);
        Self::on(part, self.arguments.limits, job)
    }

    fn on(graph: &Graph, limits: Limits, job: Job) -> Self {
        let next_turn = limits.first_turn(graph);
        Self {
            arguments: Arguments::new(graph, limits, &job.budget),
            checker: Checker::new(graph, &job.budget),
            job,
            known: Known::default(),
            tried: Tried::default(),
            effort: Effort { work: 0, next_turn, refused: 0, least_steps: 0 },
            announced: 0,
        }
    }
}
