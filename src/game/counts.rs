//! The steps to the number of positions that Bob loses, whole or in shares.

use std::sync::Arc;

use super::basis::Basis;
use super::part::Part;
use super::rows::{Goal, RowSearch};
use super::solver::Solver;
use super::step::{FromTable, Question, Reply};
use super::{Counts, Share, Shared, Verdicts};
use crate::argument::Arguments;
use crate::error::Result;
use crate::memory::Budget;
use crate::{Player, Subject};

#[derive(Default)]
pub(super) struct AllCounts {
    rows: Option<RowSearch>,
}

impl Question for AllCounts {
    type Answer = (Counts, Basis);
    const SUBJECT: Subject = Subject::Counts;
}

impl FromTable for AllCounts {
    fn read(&self, table: &Verdicts, _: &Budget) -> Result<Self::Answer> {
        Ok((table.counts(), Basis::Table(table.clone())))
    }
}

/// Share `index` of `count`.
#[derive(Clone, Copy)]
pub(super) struct OneShare {
    pub(super) index: u32,
    pub(super) count: u32,
}

impl Question for OneShare {
    type Answer = Share;
    const SUBJECT: Subject = Subject::Share;
}

type Found = Result<Reply<(Counts, Basis)>>;

fn counted(lost: [u64; 2], basis: Basis) -> (Counts, Basis) {
    (Counts::new(lost, [0; 2], basis.method()), basis)
}

impl Solver {
    pub(super) fn counts(&mut self, game: &Shared) -> Result<(Counts, Basis)> {
        let found = self.answer(game, &mut AllCounts::default())?;
        Ok(self.known.counts.insert(found.expect("the table gives the counts")).clone())
    }

    pub(super) fn known_counts(&mut self, _: &Shared, _: &mut AllCounts) -> Found {
        Ok(Reply::of(self.known.counts.clone()))
    }

    pub(super) fn counts_by_folds(&mut self, _: &Shared, _: &mut AllCounts) -> Found {
        let totals = self.arguments.guarded(Arguments::totals)?;
        Ok(Reply::of(totals.map(|totals| counted(totals.lost, Basis::Folds(Arc::new(totals))))))
    }

    pub(super) fn counts_by_pieces(&mut self, game: &Shared, asked: &mut AllCounts) -> Found {
        let goal = Goal::Share { index: 0, count: 1 };
        self.by_pieces(game, goal, &mut asked.rows)?.and_then(|search| {
            let (all, basis) = self.with_finite_rows(game, search)?;
            Ok(counted([all.lost_bob_to_move, all.lost_alice_to_move], basis))
        })
    }

    pub(super) fn share_by_pieces(
        &mut self,
        game: &Shared,
        asked: &mut OneShare,
    ) -> Result<Reply<Share>> {
        if !game.arena.is_contest {
            return Ok(Reply::Skipped);
        }
        let OneShare { index, count } = *asked;
        let search = self.search_rows(game, Goal::Share { index, count })?;
        Reply::of(search).and_then(|mut search| {
            search.advance(u64::MAX, &self.job)?;
            Ok(if index == 0 { self.with_finite_rows(game, search)?.0 } else { search.share() })
        })
    }

    pub(super) fn all_in_the_first_share(
        &mut self,
        game: &Shared,
        asked: &mut OneShare,
    ) -> Result<Reply<Share>> {
        if asked.index > 0 {
            return Ok(Reply::Answered(Share::default()));
        }
        let Counts { lost_bob_to_move, lost_alice_to_move, .. } = self.counts(game)?.0;
        let rows = game.arena.vertices as u64;
        Ok(Reply::Answered(Share { rows, lost_bob_to_move, lost_alice_to_move }))
    }

    /// Adds the rows of finite height to those of a finished `search`. Bob loses them against every
    /// endless Alice, and plays the others on the vertices of finite height alone.
    fn with_finite_rows(&mut self, game: &Shared, search: RowSearch) -> Result<(Share, Basis)> {
        let (mut share, pieces) = (search.share(), search.into_pieces());
        let (graph, endless) = (game.arena.board(), pieces.endless());
        let finite = (0..graph.vertex_count() as u32).filter(|&bob| !endless.contains(bob));
        let finite = self.job.budget.collect(finite)?;
        if finite.is_empty() {
            return Ok((share, Basis::Pieces(pieces, None)));
        }
        let solved =
            self.solve_part(game, Part::new(graph, &finite, finite.len(), &self.job.budget)?)?;
        let outlasted = (finite.len() * endless.len()) as u64;
        share.rows += finite.len() as u64;
        share.lost_bob_to_move += outlasted + solved.table.count(Player::Bob);
        share.lost_alice_to_move += outlasted + solved.table.count(Player::Alice);
        Ok((share, Basis::Pieces(pieces, Some(solved))))
    }
}
