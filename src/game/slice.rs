//! The steps to the winners of all games in which one player has a given start.

use std::sync::Arc;

use bitvec::vec::BitVec;

use super::basis::Basis;
use super::rows::{Goal, RowSearch};
use super::solver::Solver;
use super::step::{FromTable, Question, Reply};
use super::{Game, Outcome, Shared, Verdicts};
use crate::bits::VertexSet;
use crate::error::Result;
use crate::memory::Budget;
use crate::{Player, Position, Reason, Subject, Vertex};

impl Game {
    /// With `player` starting on `tokens`: who wins each start of the other, by vertex.
    ///
    /// It costs about as much as the [`counts`](Self::counts) at most, and often far less for a start of Bob's.
    pub fn outcomes(&self, player: Player, tokens: &[Vertex]) -> Result<Vec<Outcome>> {
        let starts = self.shared.arena.starts_against(player, tokens, self.rules().first)?;
        if !self.is_contest() {
            let table = self.verdicts()?;
            return Ok(starts.map(|start| table.verdict(start.view()).outcome).collect());
        }
        let outcome = |is_lost| if is_lost { Outcome::Alice } else { Outcome::Bob };
        Ok(self.lost_against(player, tokens)?.iter().by_vals().map(outcome).collect())
    }

    /// As [`outcomes`](Self::outcomes), as a bit for each vertex that says whether Bob loses.
    ///
    /// ```
    /// use pursuit::{Game, Graph, Options, Player, Rules, Vertex};
    ///
    /// // On a one-way ring, Bob loses only where Alice stands on him or right ahead of him.
    /// let ring = Graph::from_edges(5, (0..5).map(|v| (v, (v + 1) % 5)))?;
    /// let game = Game::new(&ring, &Rules::new(), &Options::new())?;
    /// let lost = game.lost_against(Player::Alice, &[Vertex(3)])?;
    /// assert_eq!(lost.iter_ones().collect::<Vec<_>>(), [2, 3]);
    /// assert_eq!(game.verdicts()?.lost_against(Player::Alice, &[Vertex(3)], Player::Bob)?, lost);
    /// # Ok::<(), pursuit::Error>(())
    /// ```
    pub fn lost_against(&self, player: Player, tokens: &[Vertex]) -> Result<BitVec<u64>> {
        let (arena, turn) = (&self.shared.arena, self.rules().first);
        drop(arena.starts_against(player, tokens, turn)?);
        if !arena.is_contest || self.ready_table()?.is_some() {
            return self.verdicts()?.lost_against(player, tokens, turn);
        }
        let (lost, _) = self.run(|solver, game| solver.slice(game, player, tokens[0]))?;
        Ok(lost.try_clone()?.into_bits(arena.vertices))
    }
}

/// With `player` on `vertex` in the contest's game: the other's starts from which Bob loses.
pub(super) struct Against {
    pub(super) player: Player,
    vertex: Vertex,
    turn: Player,
    /// The starts below `answered` have been answered one by one, and these are the lost ones.
    lost: Option<VertexSet>,
    answered: u32,
    rows: Option<RowSearch>,
}

impl Question for Against {
    type Answer = (Arc<VertexSet>, Basis);
    const SUBJECT: Subject = Subject::Slice;
}

impl FromTable for Against {
    fn read(&self, table: &Verdicts, budget: &Budget) -> Result<Self::Answer> {
        let is_lost = |other| table.verdict(self.start(other).view()).winner == Player::Alice;
        let lost = VertexSet::from_fn(table.arena.vertices, budget, is_lost)?;
        Ok((lost.into(), Basis::Table(table.clone())))
    }
}

impl Against {
    fn start(&self, other: u32) -> Position {
        match self.player {
            Player::Bob => Position::new(self.vertex, other, self.turn),
            Player::Alice => Position::new(other, self.vertex, self.turn),
        }
    }
}

type Found = Result<Reply<(Arc<VertexSet>, Basis)>>;

impl Solver {
    pub(super) fn slice(
        &mut self,
        game: &Shared,
        player: Player,
        vertex: Vertex,
    ) -> Result<(Arc<VertexSet>, Basis)> {
        let turn = game.arena.rules.first;
        let asked = &mut Against { player, vertex, turn, lost: None, answered: 0, rows: None };
        let (lost, basis) = self.answer(game, asked)?.expect("each start has an answer");
        self.known.slice = Some((player, vertex, lost.clone(), basis.clone()));
        Ok((lost, basis))
    }

    pub(super) fn known_slice(&mut self, _: &Shared, asked: &mut Against) -> Found {
        let same =
            self.known.slice.as_ref().filter(|own| (own.0, own.1) == (asked.player, asked.vertex));
        Ok(Reply::of(same.map(|(.., lost, basis)| (lost.clone(), basis.clone()))))
    }

    pub(super) fn slice_by_pieces(&mut self, game: &Shared, asked: &mut Against) -> Found {
        let is_row = asked.player == Player::Bob;
        let goal = if is_row { Goal::Row(asked.vertex) } else { Goal::Column(asked.vertex) };
        self.by_pieces(game, goal, &mut asked.rows)?.and_then(|search| {
            let slice = Arc::new(search.into_slice());
            let lost = Arc::new(slice.lost[asked.turn as usize].try_clone()?);
            if !is_row {
                return Ok((lost, Basis::Column(slice)));
            }
            Ok((lost, Basis::Row(self.known.row.insert(slice).clone())))
        })
    }

    /// Has the arguments answer one start after another, for as long as they can and are quick.
    pub(super) fn argue_each_start(&mut self, game: &Shared, asked: &mut Against) -> Found {
        let steps = game.limits.column_allowance.saturating_mul(game.arena.board().size());
        let most_work = self.effort.work.saturating_add(steps);
        self.one_by_one(game, asked, |own, start| match own.effort.work < most_work {
            true => Ok(own.winner_without_search(game, start)?.map(|found| found.0)),
            false => Ok(None),
        })
    }

    /// Asks for one start after another, each by the whole route.
    pub(super) fn each_start(&mut self, game: &Shared, asked: &mut Against) -> Found {
        self.one_by_one(game, asked, |own, start| Ok(Some(own.winner(game, start)?.0)))
    }

    /// Goes on through the starts until `winner` leaves one open, or has made the table.
    fn one_by_one(
        &mut self,
        game: &Shared,
        asked: &mut Against,
        winner: impl Fn(&mut Self, Position) -> Result<Option<Player>>,
    ) -> Found {
        let (vertices, budget) = (game.arena.vertices, self.job.budget.clone());
        let mut lost = asked.lost.take().map_or_else(|| VertexSet::new(vertices, &budget), Ok)?;
        for other in std::mem::take(&mut asked.answered)..vertices as u32 {
            if let Some(table) = game.verdicts.get() {
                return asked.read(table, &budget).map(Reply::Answered);
            }
            budget.tick(other as usize)?;
            match winner(self, asked.start(other))? {
                Some(Player::Alice) => _ = lost.insert(other),
                Some(Player::Bob) => {}
                None => {
                    (asked.lost, asked.answered) = (Some(lost), other);
                    return Ok(Reply::Declined(Reason::DoesNotApply));
                }
            }
        }
        Ok(Reply::Answered((lost.into(), Basis::EachStart)))
    }
}
