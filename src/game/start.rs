//! The steps to the winner of one start.

use std::sync::Arc;

use super::basis::{Basis, SolvedPart};
use super::part::{Part, Reachable};
use super::rows::{Goal, RowSearch};
use super::solver::Solver;
use super::step::{FromTable, Question, Reply};
use super::tuning::{DROPPED_SHARE, STEPS_A_VISIT};
use super::{Shared, Verdict, Verdicts};
use crate::argument::{Argument, Proof};
use crate::error::Result;
use crate::memory::Budget;
use crate::position::View;
use crate::{Player, Position, Reason, Subject};

/// Who wins one position of the contest's game.
pub(super) struct Start {
    pub(super) position: Position,
    /// If there is such a limit, the start stays open rather than have a table take more steps.
    most_steps: Option<u64>,
    row: Option<RowSearch>,
}

impl Start {
    pub(super) fn new(position: Position) -> Self {
        Self { position, most_steps: None, row: None }
    }
}

impl Question for Start {
    type Answer = (Player, Basis);
    const SUBJECT: Subject = Subject::Start;
}

impl FromTable for Start {
    fn read(&self, table: &Verdicts, _: &Budget) -> Result<Self::Answer> {
        Ok((table.verdict(self.position.view()).winner, Basis::Table(table.clone())))
    }
}

type Found = Result<Reply<(Player, Basis)>>;

fn winner(is_lost: bool) -> Player {
    if is_lost { Player::Alice } else { Player::Bob }
}

impl Solver {
    /// Who wins `position` under any rules. It gives nothing only if there are `most_steps`.
    pub(super) fn outcome(
        &mut self,
        game: &Shared,
        position: View,
        most_steps: Option<u64>,
    ) -> Result<Option<Verdict>> {
        if let Some(table) = game.verdicts.get() {
            return Ok(Some(table.verdict(position)));
        }
        if !game.arena.is_contest {
            return self.outcome_under_other_rules(game, position).map(Some);
        }
        let start = &mut Start { most_steps, ..Start::new(position.single()) };
        let found = self.answer(game, start)?;
        Ok(found.map(|(winner, basis)| Verdict::new(winner, basis.method())))
    }

    /// Who wins `position` of the contest's game, and what that rests on.
    pub(super) fn winner(&mut self, game: &Shared, position: Position) -> Result<(Player, Basis)> {
        let found = self.answer(game, &mut Start::new(position))?;
        Ok(found.expect("the table settles every start"))
    }

    /// As `winner`, if earlier work or an argument says.
    pub(super) fn winner_without_search(
        &mut self,
        game: &Shared,
        position: Position,
    ) -> Result<Option<(Player, Basis)>> {
        let start = &mut Start::new(position);
        match (game.verdicts.get(), self.known_start(game, start)?) {
            (Some(table), _) => start.read(table, &self.job.budget).map(Some),
            (_, Reply::Answered(known)) => Ok(Some(known)),
            _ => self.by_arguments(game, start),
        }
    }

    /// The proof of an argument for `position`, even if a table has its winner.
    pub(super) fn proof(
        &mut self,
        game: &Shared,
        position: Position,
    ) -> Result<Option<Arc<Proof>>> {
        if self.known.proof.as_ref().is_none_or(|(asked, _)| *asked != position) {
            self.by_arguments(game, &mut Start::new(position))?;
        }
        Ok(self.known.proof.clone().filter(|(asked, _)| *asked == position).map(|(_, proof)| proof))
    }

    pub(super) fn known_start(&mut self, _: &Shared, start: &mut Start) -> Found {
        let (position, known) = (start.position, &self.known);
        let by_proof = || {
            let (_, proof) = known.proof.as_ref().filter(|(asked, _)| *asked == position)?;
            Some((proof.winner(), Basis::Proof(proof.clone())))
        };
        let by_row = || {
            let row = known.row.as_ref().filter(|row| row.vertex == position.bob)?;
            let is_lost = row.lost[position.turn as usize].contains(position.alice.0);
            Some((winner(is_lost), Basis::Row(row.clone())))
        };
        Ok(Reply::of(
            by_proof().or_else(|| look_up(known.part.as_ref()?, position)).or_else(by_row),
        ))
    }

    pub(super) fn argue(&mut self, argument: Argument, start: &Start) -> Found {
        let before = self.arguments.work();
        let proof =
            self.arguments.guarded(|arguments| arguments.apply(argument, start.position))?;
        self.effort.add(STEPS_A_VISIT * self.arguments.work().saturating_sub(before));
        Reply::of(proof.map(Arc::new)).and_then(|proof| {
            self.known.proof = Some((start.position, proof.clone()));
            Ok((proof.winner(), Basis::Proof(proof)))
        })
    }

    /// A glance can spare one start the passes over the graph. Many starts share those, so only the
    /// first gets one.
    pub(super) fn glance(&mut self, _: &Shared, start: &mut Start) -> Found {
        if std::mem::replace(&mut self.tried.has_glanced, true) {
            return Ok(Reply::Skipped);
        }
        self.argue(Argument::Glance, start)
    }

    /// Solves what the first start reaches, if that is so little that no argument could be cheaper.
    pub(super) fn near_part(&mut self, game: &Shared, start: &mut Start) -> Found {
        if std::mem::replace(&mut self.tried.has_had_a_start, true) {
            return Ok(Reply::Skipped);
        }
        let graph = game.arena.board();
        let near = Reachable::new(
            graph,
            start.position,
            game.limits.cheap_table(graph),
            &self.job.budget,
        )?;
        Reply::of(near).and_then(|near| self.answer_in(game, near.cut(None)?, start.position))
    }

    pub(super) fn row_of_start(&mut self, game: &Shared, start: &mut Start) -> Found {
        let Position { bob, alice, turn } = start.position;
        self.by_pieces(game, Goal::Row(bob), &mut start.row)?.and_then(|search| {
            let row = self.known.row.insert(search.into_slice().into()).clone();
            Ok((winner(row.lost[turn as usize].contains(alice.0)), Basis::Row(row)))
        })
    }

    /// Solves what the tokens can reach, unless that is nearly the whole graph.
    pub(super) fn reachable_part(&mut self, game: &Shared, start: &mut Start) -> Found {
        let (graph, position) = (game.arena.board(), start.position);
        let reach = self.arguments.guarded(|arguments| arguments.reach(position))?;
        let (vertices, all) = (reach.visited(), graph.vertex_count());
        self.effort.add(STEPS_A_VISIT * vertices.len() as u64);
        if vertices.len() > all - all / DROPPED_SHARE {
            return Ok(Reply::Skipped);
        }
        self.known.part = None;
        let part = Part::new(graph, vertices, vertices.len(), &self.job.budget)?;
        drop(reach);
        let is_cheap = part.graph.vertex_count() <= game.limits.small_graph;
        match start.most_steps.filter(|_| !is_cheap) {
            None => self.answer_in(game, part, position).map(Reply::Answered),
            Some(most) => {
                // Parts that succeed are work like any other, so that the whole table gets its turn.
                let found = self.within(most, |own| {
                    Ok((own.answer_in(game, part, position)?, own.effort.work))
                })?;
                let Some((answer, work)) = found else {
                    return Ok(Reply::Declined(Reason::OverAllowance));
                };
                self.effort.work = work;
                Ok(Reply::Answered(answer))
            }
        }
    }

    fn answer_in(
        &mut self,
        game: &Shared,
        part: Part,
        position: Position,
    ) -> Result<(Player, Basis)> {
        let solved = self.solve_part(game, part)?;
        let found = look_up(self.known.part.insert(solved), position);
        Ok(found.expect("a part holds the starts that it was cut around"))
    }

    pub(super) fn table_for_start(&mut self, game: &Shared, start: &mut Start) -> Found {
        let Some(most) = start.most_steps else { return self.any_table(game, start) };
        Reply::of(self.try_table(game, most)?)
            .and_then(|table| start.read(&table, &self.job.budget))
    }
}

fn look_up(solved: &Arc<SolvedPart>, position: Position) -> Option<(Player, Basis)> {
    let is_lost = solved.table.is_lost(solved.part.locate(position)?);
    Some((winner(is_lost), Basis::Part(solved.clone())))
}
