//! The steps to the table of who wins, for the whole graph or for a part.

use std::sync::Arc;

use super::basis::SolvedPart;
use super::part::Part;
use super::solver::{Known, Solver};
use super::step::{FromTable, Question, Reply};
use super::tuning::FINITE_SHARE;
use super::verdicts::Store;
use super::{Shared, Verdicts};
use crate::argument::Arguments;
use crate::bits::VertexSet;
use crate::engine::Sides;
use crate::engine::team::Attractors;
use crate::engine::{SmallTable, Winners, columns, lists, matrix, queue, small, sweep};
use crate::error::Result;
use crate::graph::Heights;
use crate::{Engine, Method, Player, Position, Reason, Subject, Vertex};

/// Who wins each position on the solver's graph.
pub(super) enum WholeTable {
    By(Engine),
    /// Only if the lists can hold it.
    AsLists,
}

impl Question for WholeTable {
    type Answer = Winners;
    const SUBJECT: Subject = Subject::Table;
}

type Found = Result<Reply<Winners>>;

impl Solver {
    /// The table of all positions, which the game keeps. It frees all other work first, since the
    /// table takes its place.
    pub(super) fn table(&mut self, game: &Shared) -> Result<Verdicts> {
        if let Some(table) = game.verdicts.get() {
            return Ok(table.clone());
        }
        if !game.arena.is_contest {
            return self.team_table(game, None);
        }
        self.known = Known::default();
        self.arguments.release();
        self.keep_table(game)
    }

    /// Gives the table a turn of so many steps. The game keeps it if they are enough.
    pub(super) fn try_table(&mut self, game: &Shared, allowance: u64) -> Result<Option<Verdicts>> {
        self.within(allowance, |own| own.keep_table(game))
    }

    fn keep_table(&mut self, game: &Shared) -> Result<Verdicts> {
        let table = self.winners(game.engine, game)?;
        let method = match game.engine {
            Engine::Sweep => Method::Sweep,
            Engine::Queue => Method::Queue,
            Engine::Matrix => Method::Matrix,
        };
        Ok(game.keep(Store::Contest(table), method).clone())
    }

    fn winners(&mut self, engine: Engine, game: &Shared) -> Result<Winners> {
        Ok(self
            .first_answer(game, &mut WholeTable::By(engine))?
            .expect("the last form suits every game"))
    }

    pub(super) fn solve_part(&mut self, game: &Shared, part: Part) -> Result<Arc<SolvedPart>> {
        let mut inner = self.for_part(&part.graph);
        let table = inner.winners(Engine::Sweep, game)?;
        self.effort.add(inner.effort.work + part.graph.size());
        Ok(Arc::new(SolvedPart { part, table, is_checked: false.into() }))
    }

    /// Answers from the table, whatever that costs.
    pub(super) fn any_table<Q: FromTable>(
        &mut self,
        game: &Shared,
        question: &mut Q,
    ) -> Result<Reply<Q::Answer>> {
        question.read(&self.table(game)?, &self.job.budget).map(Reply::Answered)
    }

    /// Answers from the table, if that costs little beside reading the graph.
    pub(super) fn cheap_table<Q: FromTable>(
        &mut self,
        game: &Shared,
        question: &mut Q,
    ) -> Result<Reply<Q::Answer>> {
        if game.has_cheap_table() { self.any_table(game, question) } else { Ok(Reply::Skipped) }
    }

    /// Answers from the lists, if the graph looks so sparse that they finish sooner than the
    /// remaining arguments would fail.
    pub(super) fn sparse_table<Q: FromTable>(
        &mut self,
        game: &Shared,
        question: &mut Q,
    ) -> Result<Reply<Q::Answer>> {
        if self.tried.lists_gave_up
            || !game.arena.is_contest
            || game.verdicts.get().is_some()
            || game.engine != Engine::Sweep
            || self.arguments.heights()?.finite_count() <= game.arena.vertices / FINITE_SHARE
        {
            return Ok(Reply::Skipped);
        }
        let work = self.effort.work;
        let table = self.first_answer(game, &mut WholeTable::AsLists)?;
        (self.effort.work, self.tried.lists_gave_up) = (work, true);
        Reply::of(table).and_then(|table| {
            question.read(game.keep(Store::Contest(table), Method::Sweep), &self.job.budget)
        })
    }

    pub(super) fn small_table(&mut self, _: &Shared, _: &mut WholeTable) -> Found {
        let graph = &self.arguments.graph;
        if graph.vertex_count() > self.job.tuning.small_graph.min(small::ALWAYS) {
            return Ok(Reply::Skipped);
        }
        Ok(Reply::of(SmallTable::of(graph).map(Winners::Small)))
    }

    pub(super) fn lists(&mut self, _: &Shared, _: &mut WholeTable) -> Found {
        if self.tried.lists_gave_up {
            return Ok(Reply::Skipped);
        }
        if self.effort.least_steps > self.job.allowance {
            return Ok(Reply::Declined(Reason::OverAllowance));
        }
        let (heights, graph, job) = (self.arguments.heights()?, &self.arguments.graph, &self.job);
        let table = job.enter(graph.vertex_count(), || lists::solve(graph, &heights, job))?;
        self.tried.lists_gave_up = table.is_none();
        Ok(Reply::of(table.map(|table| Winners::Lists(table.into()))))
    }

    pub(super) fn columns(&mut self, _: &Shared, _: &mut WholeTable) -> Found {
        if self.tried.columns_gave_up {
            return Ok(Reply::Skipped);
        }
        let heights = self.arguments.heights()?;
        let table = columns::solve(&self.arguments.graph, &heights, &self.job)?;
        self.tried.columns_gave_up = table.is_none();
        Ok(Reply::of(table.map(|table| Winners::Columns(table.into()))))
    }

    pub(super) fn levels(&mut self, _: &Shared, _: &mut WholeTable) -> Found {
        self.job.ensure(self.effort.least_steps)?;
        let (heights, graph) = (self.arguments.heights()?, self.arguments.graph.clone());
        self.refuse_what_cannot_fit()?;
        let never_trapped = self.never_trapped()?;
        if self.job.allowance == u64::MAX {
            self.arguments.release();
        }
        self.sweep(&Sides::equal(&graph), Some(&heights), never_trapped.as_ref())
            .map(Reply::Answered)
    }

    fn sweep(
        &self,
        sides: &Sides,
        heights: Option<&Heights>,
        never_trapped: Option<&VertexSet>,
    ) -> Result<Winners> {
        let (job, vertices) = (&self.job, sides.bob.vertex_count());
        let table =
            job.enter(vertices, || sweep::winners(sides, heights, never_trapped, job, None))?;
        Ok(match table.is_all_lost() {
            true => Winners::AllLost((vertices as u64).pow(2)),
            false => Winners::Levels(sides.bob.clone(), table.into()),
        })
    }

    /// Fails if folds show that the table cannot fit, which the levels would find only after filling
    /// the memory.
    pub(super) fn refuse_what_cannot_fit(&mut self) -> Result<()> {
        let (budget, vertices) = (&self.job.budget, self.arguments.graph.vertex_count() as u64);
        if budget.ensure(vertices.pow(2) / 8).is_ok() {
            return Ok(());
        }
        let least = self.arguments.guarded(Arguments::least_table)?;
        budget.ensure(least)
    }

    /// The haven, if leaving its rows out of the levels repays finding it.
    ///
    /// Once Bob loses on a vertex, the levels test each of its predecessors, and he loses there against
    /// each of them. That takes the square of a hub's degree, unless the haven rules those tests out.
    fn never_trapped(&mut self) -> Result<Option<VertexSet>> {
        let (graph, limits) = (&self.arguments.graph, self.arguments.limits);
        let is_worth_it = graph.vertex_count() > limits.cheap_table(graph)
            && graph.converging_pairs() >= limits.hub_tests.saturating_mul(graph.size());
        if is_worth_it { self.arguments.guarded(Arguments::never_trapped) } else { Ok(None) }
    }

    pub(super) fn queue(&mut self, _: &Shared, _: &mut WholeTable) -> Found {
        let graph = &self.arguments.graph;
        self.job.ensure(graph.size().saturating_mul(graph.vertex_count() as u64))?;
        Ok(Reply::Answered(Winners::Baseline(queue::solve(graph, &self.job)?)))
    }

    pub(super) fn matrix(&mut self, _: &Shared, _: &mut WholeTable) -> Found {
        let graph = &self.arguments.graph;
        self.job.ensure((graph.vertex_count() as u64).saturating_pow(3))?;
        Ok(Reply::Answered(Winners::Baseline(matrix::solve(graph, &self.job)?)))
    }

    /// The table under other rules than the contest's. The search stops once `goal` is decided, and
    /// then the table is right only there, and is not kept.
    pub(super) fn team_table(
        &mut self,
        game: &Shared,
        goal: Option<Position<Vec<Vertex>>>,
    ) -> Result<Verdicts> {
        let table = self.first_answer(game, &mut TeamTable { goal })?;
        Ok(table.expect("the team engine settles every position"))
    }

    pub(super) fn levels_on_two_graphs(
        &mut self,
        game: &Shared,
        _: &mut TeamTable,
    ) -> Result<Reply<Verdicts>> {
        if !game.arena.rules.suit_the_sweep() {
            return Ok(Reply::Skipped);
        }
        let table = self.sweep(&game.arena.sides(&self.job.budget)?, None, None)?;
        Ok(Reply::Answered(game.keep(Store::Contest(table), Method::Sweep).clone()))
    }

    pub(super) fn attractors(
        &mut self,
        game: &Shared,
        asked: &mut TeamTable,
    ) -> Result<Reply<Verdicts>> {
        let (arena, goal) = (&game.arena, asked.goal.as_ref().map(Position::view));
        let is_decided = |table: &Attractors| {
            goal.is_some_and(|goal| arena.ending(goal).is_some() || table.winner(goal).is_some())
        };
        let players =
            [Player::Bob, Player::Alice].map(|player| arena.rules.endless != player.into());
        let table = Attractors::new(arena.setup()?, players, &is_decided, &self.job)?;
        Ok(Reply::Answered(match is_decided(&table) {
            true => game.table_of(Store::Team(table), Method::Team),
            false => game.keep(Store::Team(table), Method::Team).clone(),
        }))
    }
}

/// Who wins under other rules: every position, or at least the `goal`.
pub(super) struct TeamTable {
    goal: Option<Position<Vec<Vertex>>>,
}

impl Question for TeamTable {
    type Answer = Verdicts;
    const SUBJECT: Subject = Subject::Table;
}
