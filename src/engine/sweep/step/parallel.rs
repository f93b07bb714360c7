//! A parallel level: one task for each shard that has an edge into the frontier.
//!
//! A task reads the frontier and writes only its own bands and its own segment of the next frontier,
//! so the table needs no atomics.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::task::{Task, Worker};
use crate::engine::sweep::Board;
use crate::engine::sweep::storage::{Band, Frontier};
use crate::error::Result;
use crate::memory::List;

pub(crate) struct Scheduler {
    /// For each band, the columns with an edge into the frontier. The tasks clear them.
    marks: List<AtomicU64>,
    /// For each shard, whether it has a mark.
    is_marked: List<AtomicBool>,
    /// Working memory for each thread, made on first use. The locks are never contended.
    workers: Vec<Mutex<Option<Box<Worker>>>>,
}

impl Scheduler {
    pub(crate) fn new(board: &Board) -> Result<Self> {
        let (bands, shards) = (board.layout.bands.count(), board.shards.count());
        let threads = if shards > 1 { rayon::current_num_threads() } else { 1 };
        Ok(Self {
            marks: board.budget.collect((0..bands).map(|_| AtomicU64::new(0)))?,
            is_marked: board.budget.collect((0..shards).map(|_| AtomicBool::new(false)))?,
            workers: (0..threads).map(|_| Mutex::new(None)).collect(),
        })
    }

    /// Returns an Alice vertex against which Bob is lost everywhere, if a task has noticed one.
    #[inline(never)]
    pub(crate) fn parallel_level(
        &self,
        board: &Board,
        bands: &mut [Band],
        frontier: &Frontier,
        next: &mut Frontier,
    ) -> Result<Option<u32>> {
        let is_marking = !frontier.diagonal.any()
            && board.tuning.should_mark(frontier.load(board).edges, board.graph);
        let shards = if is_marking {
            self.mark(board, frontier)
        } else {
            (0..board.shards.count()).collect()
        };

        let size = board.shards.size() / board.layout.bands.size();
        let (mut rest, mut passed) =
            (bands.chunks_mut(size).zip(next.indexes_mut().chunks_mut(size)), 0);
        let tasks = shards.iter().filter_map(|&shard| {
            let (bands, indexes) = rest.nth(shard - std::mem::replace(&mut passed, shard + 1))?;
            let marks = is_marking.then(|| &self.marks[board.bands_of(shard)]);
            Some(Task { board, frontier, shard, marks, bands, indexes })
        });
        let run = |task| {
            board.budget.check_time()?;
            let thread = rayon::current_thread_index().unwrap_or(0) % self.workers.len();
            let mut place = self.workers[thread].lock().unwrap_or_else(PoisonError::into_inner);
            // A task that fails leaves its worker dirty, so that one is not put back.
            let mut worker = place.take().map_or_else(|| Worker::new(board).map(Box::new), Ok)?;
            worker.run(task).inspect(|_| *place = Some(worker))
        };
        let tasks: Vec<_> = tasks.collect();
        let results: Result<Vec<_>> = if tasks.len() == 1 {
            tasks.into_iter().map(run).collect()
        } else {
            // Shards differ widely in cost, so let threads steal them one by one.
            tasks.into_par_iter().with_max_len(1).map(run).collect()
        };
        results?.into_iter().try_fold(None, |first, (collected, lost_column)| {
            next.add_collected(collected, board).map(|()| first.or(lost_column))
        })
    }

    /// Marks the columns with an edge into the frontier, and returns their shards in order.
    fn mark(&self, board: &Board, frontier: &Frontier) -> Vec<usize> {
        let bands = board.layout.bands;
        let mark = |mut shards: Vec<usize>, &filled: &u32| {
            frontier.alices(filled, board).for_each(|to| {
                for &from in board.graph.backward.of(to) {
                    let (word, bit) = (&self.marks[bands.of(from)], 1 << bands.offset(from));
                    let is_marked = &self.is_marked[board.shards.of(from)];
                    if word.load(Relaxed) & bit == 0
                        && word.fetch_or(bit, Relaxed) == 0
                        && !is_marked.load(Relaxed)
                        && !is_marked.swap(true, Relaxed)
                    {
                        shards.push(board.shards.of(from));
                    }
                }
            });
            shards
        };
        let mut shards = if frontier.load(board).edges < board.tuning.parallel_marking {
            frontier.filled().iter().fold(Vec::new(), mark)
        } else {
            frontier.filled().par_iter().fold(Vec::new, mark).flatten_iter().collect()
        };
        shards.sort_unstable();
        shards.iter().for_each(|&shard| self.is_marked[shard].store(false, Relaxed));
        shards
    }
}
