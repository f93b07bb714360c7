//! Answers from the table in pieces: one row, one column, or the counts of many rows.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use super::basis::SolvedSlice;
use super::decomposition::Decomposition;
use super::solver::Solver;
use super::step::Reply;
use super::{Share, Shared};
use crate::bits::VertexSet;
use crate::engine::Job;
use crate::engine::pieces::{Row, Run};
use crate::error::Result;
use crate::{Reason, Vertex};

/// What is wanted of the rows. The vertex of a row or a column is endless.
#[derive(Clone, Copy)]
pub(super) enum Goal {
    Row(Vertex),
    Column(Vertex),
    Share { index: u32, count: u32 },
}

/// The work towards a goal, which can stop and go on later.
pub(super) struct RowSearch {
    run: Run,
    gathered: Gathered,
}

/// What the rows so far have shown of the goal.
struct Gathered {
    decomposition: Arc<Decomposition>,
    goal: Goal,
    /// For a row or a column: the other player's vertices with which Bob loses, by turn.
    lost: Mutex<[VertexSet; 2]>,
    /// For a share: its rows, and their lost states by turn.
    sums: [AtomicU64; 3],
}

impl Solver {
    /// Begins `search` or goes on with it, until it is done or the table's turn has come.
    pub(super) fn by_pieces(
        &mut self,
        game: &Shared,
        goal: Goal,
        search: &mut Option<RowSearch>,
    ) -> Result<Reply<RowSearch>> {
        if let Goal::Row(vertex) | Goal::Column(vertex) = goal
            && !self.arguments.height_map()?.is_endless(vertex.0)
        {
            return Ok(Reply::Skipped);
        }
        let is_worth_it =
            |own: &RowSearch| !own.gathered.decomposition.pieces.is_lopsided(&own.run);
        let begun = match search.take() {
            None => self.search_rows(game, goal)?.filter(is_worth_it),
            begun => begun,
        };
        let Some(mut own) = begun else { return Ok(Reply::Declined(Reason::DoesNotApply)) };
        let is_done = own.advance(self.effort.steps_left(), &self.job)?;
        self.effort.least_steps = self.effort.least_steps.max(own.run.table_steps());
        if is_done {
            return Ok(Reply::Answered(own));
        }
        *search = Some(own);
        Ok(Reply::Unfinished)
    }

    /// Gives nothing if the graph has no haven, or the goal needs too large a piece.
    pub(super) fn search_rows(&mut self, game: &Shared, goal: Goal) -> Result<Option<RowSearch>> {
        let Self { known, arguments, job, .. } = self;
        job.enter(game.arena.vertices, || {
            if known.pieces.is_none() {
                let found =
                    arguments.guarded(|arguments| Decomposition::new(arguments, &job.budget))?;
                known.pieces = Some(found.map(Arc::new));
            }
            known
                .pieces
                .iter()
                .flatten()
                .next()
                .map_or(Ok(None), |all| RowSearch::new(all, goal, job))
        })
    }
}

impl RowSearch {
    pub(super) fn new(
        decomposition: &Arc<Decomposition>,
        goal: Goal,
        job: &Job,
    ) -> Result<Option<Self>> {
        let (vertices, endless) = (decomposition.graph.vertex_count(), decomposition.endless());
        let lost = || match goal {
            Goal::Row(_) => VertexSet::new(vertices, &job.budget),
            // An endless Alice outlasts each Bob of finite height.
            Goal::Column(_) => {
                VertexSet::from_fn(vertices, &job.budget, |bob| !endless.contains(bob))
            }
            Goal::Share { .. } => VertexSet::new(0, &job.budget),
        };
        if !matches!(goal, Goal::Row(_)) && decomposition.pieces.has_large_piece() {
            return Ok(None);
        }
        let (lost, sums) = (Mutex::new([lost()?, lost()?]), Default::default());
        let gathered = Gathered { decomposition: decomposition.clone(), goal, lost, sums };
        let wanted: &mut dyn Iterator<Item = u32> = match goal {
            Goal::Row(bob) => &mut [bob.0].into_iter(),
            _ => &mut endless.iter().filter(|&bob| gathered.is_in_share(bob)),
        };
        let run = decomposition
            .pieces
            .schedule(wanted, job, &|bobs, rows| gathered.add(bobs, rows, job))?;
        Ok(run.map(|run| Self { run, gathered }))
    }

    /// Goes on for about so many `steps`, and returns whether the goal is reached.
    pub(super) fn advance(&mut self, steps: u64, job: &Job) -> Result<bool> {
        let Self { run, gathered } = self;
        let Decomposition { graph, pieces, .. } = &*gathered.decomposition;
        let visit = |bobs: &[u32], rows: [Row; 2]| gathered.add(bobs, rows, job);
        job.enter(graph.vertex_count(), || pieces.advance(run, steps, job, &visit))
    }

    pub(super) fn share(&self) -> Share {
        let [rows, his, hers] = self.gathered.sums.each_ref().map(|sum| sum.load(Relaxed));
        Share { rows, lost_bob_to_move: his, lost_alice_to_move: hers }
    }

    pub(super) fn into_pieces(self) -> Arc<Decomposition> {
        self.gathered.decomposition
    }

    pub(super) fn into_slice(self) -> SolvedSlice {
        let Gathered { decomposition: pieces, goal, lost, .. } = self.gathered;
        let (Goal::Row(vertex) | Goal::Column(vertex)) = goal else {
            unreachable!("a share is no slice")
        };
        let lost = lost.into_inner().unwrap_or_else(PoisonError::into_inner);
        SolvedSlice { pieces, vertex, lost, is_checked: false.into() }
    }
}

impl Gathered {
    /// Vertices with the same single move share a row, so they are dealt to the same share.
    fn is_in_share(&self, bob: u32) -> bool {
        let Goal::Share { index, count: count @ 2.. } = self.goal else { return true };
        let key = if let &[only] = self.decomposition.graph.forward.of(bob) { only } else { bob };
        key % count == index
    }

    /// Takes the `rows`, by turn, that all of `bobs` have.
    fn add(&self, bobs: &[u32], rows: [Row; 2], job: &Job) -> Result<()> {
        let lost = || self.lost.lock().unwrap_or_else(PoisonError::into_inner);
        match self.goal {
            Goal::Row(bob) if bobs.binary_search(&bob.0).is_ok() => {
                let set =
                    |row: Row| row.to_set(self.decomposition.graph.vertex_count(), &job.budget);
                *lost() = [set(rows[0])?, set(rows[1])?];
            }
            Goal::Row(_) => {}
            Goal::Column(alice) => {
                for turn in (0..2).filter(|&turn| rows[turn].contains(alice.0)) {
                    let mut lost = lost();
                    bobs.iter().for_each(|&bob| _ = lost[turn].insert(bob));
                }
            }
            Goal::Share { .. } => {
                let own = bobs.iter().filter(|&&bob| self.is_in_share(bob)).count() as u64;
                for (sum, each) in self.sums.iter().zip([1, rows[0].len(), rows[1].len()]) {
                    sum.fetch_add(own * each, Relaxed);
                }
            }
        }
        Ok(())
    }
}
