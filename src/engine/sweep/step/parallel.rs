//! A parallel level: one task for each panel that has an edge into the frontier.
//!
//! A task reads the frontier and writes only its own bands and its own segment of the next frontier,
//! so the table needs no atomics.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::task::{Task, Worker};
use crate::engine::sweep::Board;
use crate::engine::sweep::storage::{Band, Frontier};
use crate::error::Result;
use crate::graph::Search;
use crate::memory::List;

pub(crate) struct Scheduler {
    /// For each band, the columns with an edge into the frontier. The tasks clear them.
    marks: List<u64>,
    /// Working memory for each thread, made on first use. The locks are never contended.
    workers: Vec<Mutex<Option<Box<Worker>>>>,
    /// Whether a lost column is still news. Only the first is looked into.
    may_stop: AtomicBool,
}

impl Scheduler {
    pub(crate) fn new(board: &Board, may_stop: bool) -> Result<Self> {
        let (bands, panels) = (board.layout.bands.count(), board.panels.count());
        let threads = if panels > 1 { rayon::current_num_threads() } else { 1 };
        Ok(Self {
            marks: board.budget.zeroed(bands)?,
            workers: (0..threads).map(|_| Mutex::new(None)).collect(),
            may_stop: may_stop.into(),
        })
    }

    /// Returns whether a lost column shows that everything is lost. Then the level is left unfinished.
    #[inline(never)]
    pub(crate) fn parallel_level(
        &mut self,
        board: &Board,
        bands: &mut [Band],
        frontier: &Frontier,
        next: &mut Frontier,
    ) -> Result<bool> {
        let is_marking = !frontier.diagonal.any()
            && board.tuning.should_mark(frontier.load(board).edges, &board.sides.alice);
        let panels = if is_marking {
            self.mark(board, frontier)
        } else {
            (0..board.panels.count()).collect()
        };

        let size = board.panels.size() / board.layout.bands.size();
        let rest = bands.chunks_mut(size).zip(next.indexes_mut().chunks_mut(size));
        let (mut rest, mut passed) = (rest.zip(self.marks.chunks_mut(size)), 0);
        let tasks = panels.iter().filter_map(|&panel| {
            let ((bands, indexes), marks) =
                rest.nth(panel - std::mem::replace(&mut passed, panel + 1))?;
            let marks = is_marking.then_some(marks);
            Some(Task { board, frontier, panel, marks, bands, indexes })
        });
        let is_all_lost = AtomicBool::new(false);
        let run = |task| {
            if is_all_lost.load(Relaxed) {
                return Ok(None);
            }
            board.budget.check_time()?;
            let thread = rayon::current_thread_index().unwrap_or(0) % self.workers.len();
            let mut place = self.workers[thread].lock().unwrap_or_else(PoisonError::into_inner);
            // A task that fails leaves its worker dirty, so that one is not put back.
            let mut worker = place.take().map_or_else(|| Worker::new(board).map(Box::new), Ok)?;
            let (collected, lost_column) = worker.run(task)?;
            *place = Some(worker);
            if let Some(alice) = lost_column.filter(|_| self.may_stop.swap(false, Relaxed)) {
                is_all_lost.store(all_reach(alice, board)?, Relaxed);
            }
            Ok(Some(collected))
        };
        let tasks: Vec<_> = tasks.collect();
        let results: Result<Vec<_>> =
            if tasks.len() == 1 || frontier.load(board).arrivals <= board.serial_arrivals {
                tasks.into_iter().map(run).collect()
            } else {
                // Panels differ widely in cost, so let threads steal them one by one.
                tasks.into_par_iter().with_max_len(1).map(run).collect()
            };
        results?
            .into_iter()
            .flatten()
            .try_for_each(|collected| next.add_collected(collected, board))?;
        Ok(is_all_lost.into_inner())
    }

    /// Marks the columns with an edge into the frontier, and returns their panels in order.
    fn mark(&mut self, board: &Board, frontier: &Frontier) -> Vec<usize> {
        let (bands, mut panels) = (board.layout.bands, Vec::new());
        for &filled in frontier.filled() {
            frontier.alices(filled, board).for_each(|to| {
                for &from in board.sides.alice.backward.of(to) {
                    let word = &mut self.marks[bands.of(from)];
                    if std::mem::replace(word, *word | 1 << bands.offset(from)) == 0 {
                        panels.push(board.panels.of(from));
                    }
                }
            });
        }
        panels.sort_unstable();
        panels.dedup();
        panels
    }
}

/// Whether Alice can get to `goal` from every vertex. If Bob is lost everywhere against her there,
/// he is lost everywhere against her anywhere: she only has to walk there.
fn all_reach(goal: u32, board: &Board) -> Result<bool> {
    let mut search = Search::new(board.vertices(), &board.budget)?;
    search.add(goal)?;
    search.exhaust(&board.sides.alice.backward)?;
    Ok(search.visited().len() == board.vertices())
}
