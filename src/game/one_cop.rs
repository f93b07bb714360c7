//! The steps to the result of the classical game with one cop.
//!
//! It is the chase on a graph with a loop on every vertex, except that the players choose their
//! starts: first the cop, then the robber. The cop moves first.

use std::ops::ControlFlow;

use super::solver::Solver;
use super::step::{Question, Reply};
use super::{Game, Shared};
use crate::argument::{Arguments, CopWin};
use crate::engine::Sides;
use crate::engine::sweep::{self, Board, Focus, Frontier, Observer};
use crate::error::Result;
use crate::memory::List;
use crate::{Subject, Vertex};

pub(super) struct OneCop {
    needs_time: bool,
    /// Whether the folds have shown that the cop wins.
    is_won: bool,
}

impl Question for OneCop {
    type Answer = CopWin;
    const SUBJECT: Subject = Subject::Table;
}

impl Game {
    /// For a graph with a loop on every vertex. `is_won` is set as soon as that is known, which can
    /// be long before the capture time is.
    pub(crate) fn one_cop(&self, needs_time: bool, is_won: &mut bool) -> Result<CopWin> {
        let mut asked = OneCop { needs_time, is_won: false };
        let found = self.run(|solver, game| solver.first_answer(game, &mut asked));
        *is_won = asked.is_won;
        Ok(found?.expect("the levels settle every game"))
    }
}

impl Solver {
    pub(super) fn one_cop_by_folds(
        &mut self,
        _: &Shared,
        asked: &mut OneCop,
    ) -> Result<Reply<CopWin>> {
        let is_won = self.arguments.guarded(Arguments::is_dismantlable)?;
        asked.is_won = is_won == Some(true);
        Ok(Reply::of(match is_won {
            Some(false) => Some(CopWin::No),
            Some(true) if !asked.needs_time => Some(CopWin::Yes(None)),
            _ => None,
        }))
    }

    pub(super) fn one_cop_by_ranks(&mut self, _: &Shared, _: &mut OneCop) -> Result<Reply<CopWin>> {
        self.arguments.guarded(Arguments::rank_corners).map(Reply::of)
    }

    /// Wherever the cop starts, the robber has a vertex of the haven that she does not cover.
    pub(super) fn one_cop_by_haven(&mut self, _: &Shared, _: &mut OneCop) -> Result<Reply<CopWin>> {
        let haven = self.arguments.guarded(Arguments::bare_haven)?;
        Ok(Reply::of(haven.map(|_| CopWin::No)))
    }

    pub(super) fn one_cop_by_levels(
        &mut self,
        game: &Shared,
        _: &mut OneCop,
    ) -> Result<Reply<CopWin>> {
        self.arguments.release();
        let (graph, job) = (game.arena.board(), &self.job);
        let mut first = FirstComplete { lost: job.budget.zeroed(graph.vertex_count())?, win: None };
        job.enter(graph.vertex_count(), || sweep::lengths(&Sides::equal(graph), job, &mut first))?;
        Ok(Reply::Answered(first.win.map_or(CopWin::No, |win| CopWin::Yes(Some(win)))))
    }
}

/// Stops at the first cop vertex against which the robber, to move, loses everywhere.
///
/// Since he may pass, having the first move is as good for him as choosing his start, and costs
/// one ply. So the level is twice the capture time.
struct FirstComplete {
    lost: List<u32>,
    /// The best start and the capture time.
    win: Option<(Vertex, u64)>,
}

impl Observer for FirstComplete {
    fn level(
        &mut self,
        level: u64,
        found: &Frontier,
        focus: &Focus,
        board: &Board,
    ) -> Result<ControlFlow<()>> {
        found.for_each_word(board, focus, |cop, _, robbers| {
            self.lost[cop as usize] += robbers.count_ones();
            if self.lost[cop as usize] as usize == board.vertices() {
                let start = board.numbering.outer(cop);
                let start = self.win.map_or(start, |win| win.0.min(start));
                self.win = Some((start, level / 2));
            }
            Ok(())
        })?;
        Ok(if self.win.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }
}
