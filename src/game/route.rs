//! The route: for each question, the steps that may answer it, in the order in which they are tried.
//! Nothing else chooses among methods. `docs/design.md` has the same lists as a table.
//!
//! A step answers, or declines with a reason and leaves the question to the next. The table of all
//! positions answers every question of who wins, and one rule says when it is the better way: the work
//! of the other steps adds up, and whenever it has doubled, the table is tried with as many steps.

use std::sync::atomic::Ordering::Relaxed;

use super::basis::Basis;
use super::counts::{AllCounts, OneShare};
use super::course::BestPlay;
use super::one_cop::OneCop;
use super::other_rules::{OtherStart, Shortcut};
use super::slice::Against;
use super::solver::Solver;
use super::start::Start;
use super::step::{FromTable, Question, Reply, Step, reason_for};
use super::table::{TeamTable, WholeTable};
use super::verdicts::Store;
use super::{Game, Shared, Strategy, Verdict, Verdicts};
use crate::argument::Argument;
use crate::engine::{SmallTable, Winners};
use crate::error::Result;
use crate::{Attempt, Engine, Method, Player, Reason, Subject};

/// Who wins one start.
const START: &[Step<Start>] = &[
    Step::silent(Solver::known_start),
    Step::silent(Solver::cheap_table).or_fail(),
    Step::new(Method::Cut, "near part", Solver::near_part),
    Step::silent(|own, game, start| own.by_arguments(game, start).map(Reply::of)),
    Step::new(Method::Pieces, "row", Solver::row_of_start),
    Step::new(Method::Cut, "reachable part", Solver::reachable_part).or_fail(),
    Step::silent(Solver::table_for_start).or_fail(),
];

/// Who wins one start, in about O(n + m).
const ARGUMENTS: &[Step<Start>] = &[
    Step::new(Method::Cut, "cut", |own, _, start| own.argue(Argument::Cornered, start)),
    Step::new(Method::Heights, "heights", |own, _, start| own.argue(Argument::Heights, start)),
    Step::new(Method::Window, "glance", Solver::glance),
    Step::new(Method::Folds, "folds", |own, _, start| own.argue(Argument::Leaves, start)),
    Step::new(Method::Colours, "colours", |own, _, start| own.argue(Argument::Colours, start)),
    Step::new(Method::Folds, "folds", |own, _, start| own.argue(Argument::Collapse, start)),
    Step::new(Method::Folds, "folds", |own, _, start| own.argue(Argument::Trap, start)),
    Step::new(Method::Haven, "haven", |own, _, start| own.argue(Argument::Haven, start)),
    Step::silent(Solver::sparse_table),
    Step::new(Method::Trail, "trail", |own, _, start| own.argue(Argument::Trail, start)),
    Step::new(Method::Phases, "phases", |own, _, start| own.argue(Argument::Phases, start)),
    Step::new(Method::Twins, "twins", |own, _, start| own.argue(Argument::Twins, start)),
    Step::new(Method::Window, "window", |own, _, start| own.argue(Argument::Window, start)),
    Step::new(Method::Cut, "cut", |own, _, start| own.argue(Argument::Apart, start)),
];

/// Who wins against one vertex of Bob's.
const ROW: &[Step<Against>] = &[
    Step::silent(Solver::known_slice),
    Step::silent(Solver::cheap_table).or_fail(),
    Step::new(Method::Pieces, "row", Solver::slice_by_pieces),
    Step::silent(Solver::each_start).or_fail(),
];

/// Who wins against one vertex of Alice's. That needs all rows, so the arguments go first.
const COLUMN: &[Step<Against>] = &[
    Step::silent(Solver::known_slice),
    Step::silent(Solver::cheap_table).or_fail(),
    Step::silent(Solver::argue_each_start),
    Step::new(Method::Pieces, "column", Solver::slice_by_pieces),
    Step::silent(Solver::each_start).or_fail(),
];

/// How many positions Bob loses.
const COUNTS: &[Step<AllCounts>] = &[
    Step::silent(Solver::known_counts),
    Step::silent(Solver::cheap_table).or_fail(),
    Step::new(Method::Folds, "folds", Solver::counts_by_folds),
    Step::new(Method::Pieces, "pieces", Solver::counts_by_pieces),
    Step::silent(Solver::any_table).or_fail(),
];

/// One share of the counts. How the rows are dealt out must not depend on the machine, so the pieces
/// give way neither for lack of steps nor of memory.
const SHARE: &[Step<OneShare>] = &[
    Step::new(Method::Pieces, "pieces", Solver::share_by_pieces).or_fail(),
    Step::silent(Solver::all_in_the_first_share).or_fail(),
];

/// The table of who wins. Each form but the last gives up early on a game that does not suit it.
const TABLE: &[Step<WholeTable>] = &[
    Step::new(Method::Sweep, "small table", Solver::small_table),
    LISTS,
    Step::new(Method::Sweep, "columns", Solver::columns),
    Step::new(Method::Sweep, "levels", Solver::levels).or_fail(),
];

const LISTS: Step<WholeTable> = Step::new(Method::Sweep, "lists", Solver::lists);

const QUEUE: &[Step<WholeTable>] = &[Step::new(Method::Queue, "queue", Solver::queue).or_fail()];
const MATRIX: &[Step<WholeTable>] =
    &[Step::new(Method::Matrix, "matrix", Solver::matrix).or_fail()];

/// Who wins one start under other rules than the contest's.
const OTHER_START: &[Step<OtherStart>] = &[
    Step::silent(Solver::cheap_team_table).or_fail(),
    Step::silent(|own, game, start| own.by_shortcuts(game, start).map(Reply::of)),
    Step::new(Method::Cut, "near part", Solver::capture_nearby),
    Step::silent(Solver::any_team_table).or_fail(),
];

/// The same in about O(n + m).
const SHORTCUTS: &[Step<OtherStart>] = &[
    Step::silent(Solver::game_over),
    Step::silent(Solver::capture_at_once),
    Step::new(Method::Race, "race", Solver::exit_by_race),
    Step::silent(Solver::escape_without_help),
    Step::silent(Solver::capture_by_one_token),
];

/// The table of who wins under those rules.
const OTHER_RULES: &[Step<TeamTable>] = &[
    Step::new(Method::Sweep, "levels", Solver::levels_on_two_graphs).or_fail(),
    Step::new(Method::Team, "team", Solver::attractors).or_fail(),
];

/// The moves of one game. If no step has them, they come from the strategy of the team engine.
const PLAY: &[Step<BestPlay>] = &[
    Step::silent(Solver::known_course),
    Step::silent(Solver::play_by_proof),
    Step::silent(Solver::play_short_game),
    Step::silent(Solver::play_within_bounds),
    Step::silent(Solver::play_nearby),
    Step::silent(Solver::play_escape_by_table).or_fail(),
    Step::silent(Solver::play_by_lengths).or_fail(),
];

/// Whether one cop wins the classical game, and how soon.
const ONE_COP: &[Step<OneCop>] = &[
    Step::silent(Solver::one_cop_by_folds),
    Step::silent(Solver::one_cop_by_ranks),
    Step::silent(Solver::one_cop_by_haven),
    Step::silent(Solver::one_cop_by_levels).or_fail(),
];

/// Gives each question its list.
pub(super) trait Routed: Question + Sized + 'static {
    fn steps(&self) -> &'static [Step<Self>];
}

macro_rules! route {
    ($($question:ty: |$asked:pat_param| $steps:expr;)*) => {$(
        impl Routed for $question {
            fn steps(&self) -> &'static [Step<Self>] {
                let $asked = self;
                $steps
            }
        }
    )*};
}

route! {
    Start: |_| START;
    Against: |asked| if asked.player == Player::Bob { ROW } else { COLUMN };
    AllCounts: |_| COUNTS;
    OneShare: |_| SHARE;
    WholeTable: |asked| match asked {
        WholeTable::By(Engine::Sweep) => TABLE,
        WholeTable::By(Engine::Queue) => QUEUE,
        WholeTable::By(Engine::Matrix) => MATRIX,
        WholeTable::AsLists => &[LISTS],
    };
    OtherStart: |_| OTHER_START;
    TeamTable: |_| OTHER_RULES;
    BestPlay: |_| PLAY;
    OneCop: |_| ONE_COP;
}

impl Solver {
    /// The answer of the first step that has one.
    pub(super) fn first_answer<Q: Routed>(
        &mut self,
        game: &Shared,
        question: &mut Q,
    ) -> Result<Option<Q::Answer>> {
        self.first_of(question.steps(), game, question)
    }

    pub(super) fn by_arguments(
        &mut self,
        game: &Shared,
        start: &mut Start,
    ) -> Result<Option<(Player, Basis)>> {
        self.first_of(ARGUMENTS, game, start)
    }

    pub(super) fn by_shortcuts(
        &mut self,
        game: &Shared,
        start: &mut OtherStart,
    ) -> Result<Option<(Verdict, Option<Shortcut>)>> {
        self.first_of(SHORTCUTS, game, start)
    }

    fn first_of<Q: Question>(
        &mut self,
        steps: &[Step<Q>],
        game: &Shared,
        question: &mut Q,
    ) -> Result<Option<Q::Answer>> {
        for step in steps {
            if let Reply::Answered(answer) = self.take(step, game, question)? {
                return Ok(Some(answer));
            }
        }
        Ok(None)
    }

    /// As `first_answer`, for a question that gives way to the table.
    pub(super) fn answer<Q: Routed + FromTable>(
        &mut self,
        game: &Shared,
        question: &mut Q,
    ) -> Result<Option<Q::Answer>> {
        for step in question.steps() {
            loop {
                if let Some(allowance) = self.effort.tables_turn() {
                    self.try_table(game, allowance)?;
                }
                if let Some(table) = game.verdicts.get() {
                    return question.read(table, &self.job.budget).map(Some);
                }
                match self.take(step, game, question)? {
                    Reply::Answered(answer) => return Ok(Some(answer)),
                    Reply::Unfinished => {}
                    Reply::Skipped | Reply::Declined(_) => break,
                }
            }
        }
        Ok(None)
    }

    /// Runs one step, and adds its work to the effort. This is the one place where running out of
    /// memory turns into a reason to go on. Running out of steps ends the whole turn of `within`.
    fn take<Q: Question>(
        &mut self,
        step: &Step<Q>,
        game: &Shared,
        question: &mut Q,
    ) -> Result<Reply<Q::Answer>> {
        let result = self.logged(step, game, question);
        self.effort.add(self.job.take_spent());
        match result.as_ref().err().and_then(reason_for) {
            Some(Reason::DoesNotFit) if !step.is_final => Ok(Reply::Declined(Reason::DoesNotFit)),
            _ => result,
        }
    }

    /// Runs `work` within an `allowance` of steps, and gives the reason if they or the memory run out.
    /// Its steps do not add to the effort.
    pub(super) fn attempt<T>(
        &mut self,
        allowance: u64,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Result<T, Reason>> {
        let before = self.effort.work;
        self.job.allowance = allowance;
        let result = work(self);
        (self.job.allowance, self.effort.work) = (u64::MAX, before);
        match result.as_ref().err().and_then(reason_for) {
            Some(reason) => Ok(Err(reason)),
            None => result.map(Ok),
        }
    }

    /// As `attempt`, for a table of who wins. It gives nothing at once if as many steps have been too few before.
    pub(super) fn within<T>(
        &mut self,
        allowance: u64,
        work: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<Option<T>> {
        if allowance <= self.effort.refused {
            return Ok(None);
        }
        let result = self.attempt(allowance, work)?;
        if let Err(reason) = result {
            self.effort.refused = if reason == Reason::DoesNotFit { u64::MAX } else { allowance };
        }
        Ok(result.ok())
    }
}

impl Game {
    /// The table of who wins, if it is there or takes no longer than setting up a solver. That is
    /// the first step of every question, and the only one in a stream of tiny cases.
    #[inline]
    pub(super) fn ready_table(&self) -> Result<Option<&Verdicts>> {
        let Shared { arena, engine, tuning, limits, verdicts, is_long, .. } = &*self.shared;
        let is_small = || {
            arena.vertices <= tuning.small_graph.min(limits.small_graph) && !is_long.load(Relaxed)
        };
        if verdicts.get().is_none() && arena.is_contest && *engine == Engine::Sweep && is_small() {
            self.control.stop.check()?;
            let began = self.control.attempts.is_some().then(std::time::Instant::now);
            self.shared.held.budget().touch(SmallTable::bytes(arena.vertices))?;
            let Some(table) = arena.small_table() else {
                is_long.store(true, Relaxed);
                return Ok(None);
            };
            if let Some((callback, began)) = self.control.attempts.as_ref().zip(began) {
                callback(Attempt::new(Method::Sweep, "small table", Subject::Table, None, began));
            }
            self.shared.keep(Store::Contest(Winners::Small(table)), Method::Sweep);
        }
        Ok(verdicts.get())
    }

    /// Whether the strategy is there, or takes some seconds at most.
    pub(super) fn has_quick_strategy(&self) -> bool {
        let Shared { arena, limits, strategy, .. } = &*self.shared;
        strategy.get().is_some() || arena.states() <= limits.quick_strategy
    }

    /// The strategy, unless solving only what one position needs is far cheaper.
    pub(super) fn cheap_strategy(&self) -> Result<Option<Strategy>> {
        let is_cheap = self.shared.strategy.get().is_some() || self.shared.has_cheap_table();
        is_cheap.then(|| self.strategy()).transpose()
    }
}
