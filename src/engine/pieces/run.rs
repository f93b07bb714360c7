//! Solves the pieces that some rows need, and drops each row after its last use.
//!
//! It takes a batch of the highest pieces at a time, with all below them that is not done, level by level.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::Pieces;
use super::below::{Below, KeptRows, Show, Stage};
use super::row::{Kept, Row};
use super::search::Search;
use super::single::SingleVertex;
use super::tuning::{DENSE_STATES_A_STEP, STEPS_A_PIECE, STEPS_A_STATE, TASK};
use crate::bits::VertexSet;
use crate::engine::Job;
use crate::error::Result;
use crate::memory::List;

/// As `Show`, for several threads at once.
pub(crate) type Visit<'a> = &'a (dyn Fn(&[u32], [Row; 2]) -> Result<()> + Sync);

/// The work on some rows, which can stop and go on later.
pub(crate) struct Run {
    /// The pieces by ascending stage. The first `done` are solved.
    order: List<(Stage, u32)>,
    done: usize,
    kept: KeptRows,
    /// The place of each kept row, by the last stage that needs it.
    expiries: BinaryHeap<Reverse<(Stage, u32)>>,
    idle: Mutex<Vec<Worker>>,
    /// About the steps that a whole table would take for the rows so far. Unlike the pieces, it
    /// shares nothing between rows.
    table_steps: u64,
}

impl Run {
    /// About the steps that a whole table would take, if the rows to come are like those so far.
    pub(crate) fn table_steps(&self) -> u64 {
        let all = u128::from(self.table_steps) * self.order.len() as u128;
        u64::try_from(all / self.done.max(1) as u128).unwrap_or(u64::MAX)
    }
}

/// What one parallel task leaves for the run.
#[derive(Default)]
struct Yield {
    /// Rows that are needed later, each with its place.
    rows: Vec<(usize, Kept)>,
    table_steps: u64,
    /// The pieces that it had no steps left for.
    unsolved: Vec<(Stage, u32)>,
}

/// One thread's working memory.
struct Worker {
    single: SingleVertex,
    search: Search,
}

impl Pieces {
    /// Plans the run that shows the rows of each of `wanted` that is endless, and those of other
    /// vertices that they need, each once. It shows `visit` those of the haven at once, and gives
    /// nothing if it meets a large piece.
    pub(crate) fn schedule(
        &self,
        wanted: &mut dyn Iterator<Item = u32>,
        job: &Job,
        visit: Visit,
    ) -> Result<Option<Run>> {
        let (budget, set) = (&job.budget, || VertexSet::new(self.pieces.len(), &job.budget));
        let (mut is_wanted, mut is_listed) = (set()?, set()?);
        for bob in wanted.filter(|&bob| self.endless.contains(bob)) {
            if self.haven.contains(bob) {
                let caught = Row { single: Some(bob), count: 1, ..Row::default() };
                visit(&[bob], [caught, self.haven_row(bob)])?;
            } else {
                is_wanted.insert(self.numbers[bob as usize]);
            }
        }
        let (mut kept, mut order) = (KeptRows::new(self.numbers.len(), budget)?, budget.list());
        let mut next = 0;
        for &top in budget.collect(is_wanted.iter())?.iter().rev() {
            let batch = (order.len() / self.tuning.batch) as u32;
            let mut list = |piece: u32, order: &mut List<_>| match is_listed.insert(piece) {
                true => order.push(([batch, self.pieces[piece as usize].level], piece)),
                false => Ok(()),
            };
            list(top, &mut order)?;
            while let Some(&(stage, piece)) = order.get(next) {
                budget.tick(next)?;
                next += 1;
                if self.is_large(piece) {
                    return job.spend(STEPS_A_PIECE * next as u64).map(|()| None);
                }
                for to in self.exits(piece).filter(|&to| !self.haven.contains(to)) {
                    kept.keep_until(stage, self.key(to))?;
                    list(self.numbers[to as usize], &mut order)?;
                }
            }
        }
        order.sort_unstable();
        job.spend(STEPS_A_PIECE * order.len() as u64 + self.numbers.len() as u64 / 8)?;
        let (expiries, idle) = Default::default();
        Ok(Some(Run { order, done: 0, kept, expiries, idle, table_steps: 0 }))
    }

    /// Whether `run` has a piece that holds so much of the graph that the whole table is likely to come sooner.
    pub(crate) fn is_lopsided(&self, run: &Run) -> bool {
        let widest = run.order.iter().map(|&(_, piece)| self.width(piece)).max().unwrap_or(0);
        widest * self.tuning.piece_share > self.numbers.len()
    }

    /// Goes on with `run` for about so many `steps`, and returns whether it is done.
    pub(crate) fn advance(
        &self,
        run: &mut Run,
        steps: u64,
        job: &Job,
        visit: Visit,
    ) -> Result<bool> {
        let spent = AtomicU64::new(0);
        while let Some(&(stage, _)) = run.order.get(run.done) {
            let end =
                run.done + run.order[run.done..].iter().take_while(|own| own.0 == stage).count();
            let (pieces, solved) = (&run.order[run.done..end], AtomicU64::new(run.done as u64));
            let solve = |task: &[(Stage, u32)]| {
                job.report_share(
                    solved.fetch_add(task.len() as u64, Relaxed),
                    run.order.len() as u64,
                )?;
                let left = steps.saturating_sub(spent.load(Relaxed));
                let (found, used) = self.solve_task(task, run, left, job, visit)?;
                spent.fetch_add(used, Relaxed);
                job.spend(used).map(|()| found)
            };
            let size = TASK.min(pieces.len().div_ceil(8 * rayon::current_num_threads()));
            let yields: Vec<_> = match pieces {
                [_] => vec![solve(pieces)?],
                _ => pieces.par_chunks(size).with_max_len(1).map(solve).collect::<Result<_>>()?,
            };
            run.done = end;
            for Yield { rows, table_steps, unsolved } in yields {
                run.table_steps += table_steps;
                run.done -= unsolved.len();
                run.order[run.done..][..unsolved.len()].copy_from_slice(&unsolved);
                for (place, row) in rows {
                    run.kept.rows[place].1 = Some(row);
                    run.expiries.push(Reverse((run.kept.rows[place].0, place as u32)));
                }
            }
            if run.done < end {
                return Ok(false);
            }
            while let Some(&Reverse((last, place))) = run.expiries.peek()
                && last <= stage
            {
                run.expiries.pop();
                run.kept.rows[place as usize].1 = None;
            }
        }
        Ok(true)
    }

    /// Solves as many pieces of `task` as the `steps` allow. It returns the steps that it took too.
    fn solve_task(
        &self,
        task: &[(Stage, u32)],
        run: &Run,
        steps: u64,
        job: &Job,
        visit: Visit,
    ) -> Result<(Yield, u64)> {
        let idle = || run.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let latest = idle().pop();
        let mut worker = latest.map_or_else(|| Worker::new(self, job), Ok)?;
        let (below, mut own, mut used) =
            (Below { pieces: self, kept: &run.kept }, Yield::default(), 0);
        let dense_row = self.numbers.len() as u64 / DENSE_STATES_A_STEP;
        for &(stage, piece) in task {
            let mut is_solved = false;
            let mut show = |bobs: &[u32], rows: [Row; 2]| {
                is_solved = true;
                own.table_steps += bobs.len() as u64 * dense_row.min(STEPS_A_STATE * rows[1].len());
                if let Some(place) = run.kept.places[self.key(bobs[0]) as usize].checked_sub(1) {
                    own.rows.push((place as usize, Kept::new(rows[1], &job.budget)?));
                }
                visit(bobs, rows)
            };
            if used < steps {
                used += worker.solve(piece, &below, steps - used, job, &mut show)?;
            }
            if !is_solved {
                own.unsolved.push((stage, piece));
            }
        }
        idle().push(worker);
        Ok((own, used))
    }

    /// The moves out of a piece whose rows it reads.
    fn exits(&self, piece: u32) -> impl Iterator<Item = u32> {
        let representative = &self.pieces[piece as usize].representative;
        let bobs =
            if representative.is_some() { representative.as_slice() } else { self.members(piece) };
        bobs.iter()
            .flat_map(|&bob| self.moves(bob))
            .filter(move |&to| self.numbers[to as usize] != piece)
    }
}

impl Worker {
    fn new(pieces: &Pieces, job: &Job) -> Result<Self> {
        let vertices = pieces.graph.vertex_count();
        Ok(Self {
            single: SingleVertex::new(vertices, job)?,
            search: Search::new(vertices, &job.budget)?,
        })
    }

    /// Returns the steps that it took. It shows all rows of the piece, or none if `steps` are too few.
    fn solve(
        &mut self,
        piece: u32,
        below: &Below,
        steps: u64,
        job: &Job,
        show: Show,
    ) -> Result<u64> {
        job.budget.check_time()?;
        let (pieces, members) = (below.pieces, below.pieces.members(piece));
        let representative = pieces.pieces[piece as usize].representative;
        if let Some(bob) = representative.or((members.len() == 1).then(|| members[0])) {
            let exits = pieces.moves(bob).filter(|&to| to != bob).map(|to| (to, below.row(to)));
            // With a loop and the trunk behind every way out, he may have the trunk against him too.
            if let Some(shortest) = exits.min_by_key(|(_, row)| (row.trunk.is_some(), row.count))
                && (representative.is_some() || shortest.1.trunk.is_none())
            {
                let (rows, used) =
                    self.single.solve(bob, representative.is_none(), shortest, below)?;
                return show(members, rows).map(|()| used);
            }
        }
        self.search.solve(members, below, steps, show)
    }
}
