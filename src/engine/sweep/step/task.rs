//! One panel's work in a parallel level: Alice's half-move, and the choice of a step for Bob's.
//!
//! Band by band, each column pulls the frontier's states from its successors. Those that come in
//! numbers to one block take the tile step, and the rest queue for the state step. Each step leaves
//! the table and the next frontier consistent, so they can run in any order.

use std::ops::Range;

use super::arrivals::Arrivals;
use super::states::settle_all;
use super::tiles::{TileScratch, TileStep};
use crate::bits::{low_bits, ones};
use crate::engine::Meter;
use crate::engine::sweep::Board;
use crate::engine::sweep::storage::{Band, Collected, Collector, Frontier, Index, State};
use crate::engine::tuning::{BATCH, EDGES_AHEAD, WEIGHED};
use crate::error::Result;
use crate::machine::{Kernel, Vector};
use crate::memory::List;

pub(super) struct Task<'a> {
    pub(super) board: &'a Board<'a>,
    pub(super) frontier: &'a Frontier,
    pub(super) panel: usize,
    /// For each band, the columns with an edge into the frontier. Without them, all are tried.
    pub(super) marks: Option<&'a mut [u64]>,
    pub(super) bands: &'a mut [Band],
    /// Those of the next frontier.
    pub(super) indexes: &'a mut [Index],
}

/// An edge from `alice` to a column of the frontier.
#[derive(Clone, Copy, Default)]
struct Edge {
    alice: u32,
    panel: u32,
    place: u32,
}

/// One thread's working memory. It is empty between two tasks.
pub(super) struct Worker {
    edges: List<Edge>,
    /// Arrivals for the state step.
    queue: List<State>,
    /// The place in `queue` of the first arrival that has not been weighed.
    weighed: usize,
    arrivals: Arrivals,
    scratch: TileScratch,
    found: Collector,
    meter: Meter,
    /// An Alice vertex against which Bob is lost everywhere, if this task has noticed one.
    lost_column: Option<u32>,
}

impl Worker {
    pub(super) fn new(board: &Board) -> Result<Self> {
        Ok(Self {
            edges: board.budget.list(),
            queue: board.budget.list(),
            weighed: 0,
            arrivals: Arrivals::new(board)?,
            scratch: TileScratch::new(&board.budget),
            found: Collector::new(board)?,
            meter: Meter::default(),
            lost_column: None,
        })
    }

    pub(super) fn run(&mut self, task: Task) -> Result<(Collected, Option<u32>)> {
        task.board.tuning.back_end.run((self, task))
    }

    /// Lists the edges from one band into the frontier.
    #[inline(always)]
    fn find_edges(&mut self, task: &mut Task, band: usize) -> Result<()> {
        let (board, first) = (task.board, task.bands[band].first());
        let (bands, panels, indexes) = (board.layout.bands, board.panels, task.frontier.indexes());
        let columns = match &mut task.marks {
            _ if task.frontier.filled().is_empty() => return Ok(()),
            Some(marks) => std::mem::take(&mut marks[band]),
            None => low_bits(bands.members(bands.of(first)).len()),
        };
        for alice in ones(columns).map(|column| first + column as u32) {
            self.edges.extend_filtered(board.sides.alice.forward.of(alice), |to| {
                let (index, column) = (indexes[bands.of(to)], bands.offset(to));
                let edge = Edge { alice, panel: panels.of(to) as u32, place: index.place(column) };
                (edge, index.columns >> column & 1 != 0)
            })?;
        }
        Ok(())
    }

    /// Takes the arrivals of one band, which come along `edges`.
    #[inline(always)]
    fn pull<V: Vector>(&mut self, task: &mut Task, band: usize, edges: Range<usize>) -> Result<()> {
        let (board, segments) = (task.board, task.frontier.segments());
        let (first, live) = (task.bands[band].first(), board.live_blocks(&task.bands[band]));
        self.weighed = self.queue.len();
        let diagonal = task.frontier.diagonal;
        if diagonal.any() {
            for alice in board.layout.bands.members(board.layout.bands.of(first)) {
                let (meets, moves) = ([alice], board.captures.of(alice));
                for (is_wanted, bobs) in
                    [(diagonal.alices_turn, &meets[..]), (diagonal.bobs_turn, moves)]
                {
                    self.add_states(task, alice, if is_wanted { bobs } else { &[] }, live)?;
                }
            }
        }
        for index in edges {
            if let Some(far) = self.edges.get(index + 2 * EDGES_AHEAD) {
                let near = self.edges[index + EDGES_AHEAD];
                segments[far.panel as usize].prefetch_start(far.place);
                segments[near.panel as usize].prefetch_column(near.place);
            }
            let Edge { alice, panel, place } = self.edges[index];
            let segment = &segments[panel as usize];
            let (bobs, entries) = segment.column(place);
            self.meter.add((4 + bobs.len() + 2 * entries.len()) as u64, board.job)?;
            self.add_states(task, alice, bobs, live)?;
            self.arrivals.add_lines::<V>(
                (alice - first) as usize,
                entries,
                &segment.lines,
                live,
            )?;
        }
        self.arrivals.take_dense(&mut self.queue, self.weighed, live, board)?;
        let band = &mut task.bands[band];
        if self.arrivals.keep_dense::<V>(&mut self.queue, band, board)? {
            let Self { arrivals, scratch, found, meter, .. } = self;
            let steps =
                board.tuning.back_end.run(TileStep { board, band, arrivals, scratch, found })?;
            meter.add(steps, board.job)?;
            let columns = arrivals.slots().fold(0, |columns, slot| columns | slot.columns);
            self.lost_column = self.lost_column.or(band.lost_column(columns, board));
        }
        self.arrivals.clear();
        Ok(())
    }

    /// Takes single states that arrive at `alice`, whose band has `live` blocks.
    #[inline(always)]
    fn add_states(&mut self, task: &mut Task, alice: u32, bobs: &[u32], live: usize) -> Result<()> {
        for bobs in bobs.chunks(WEIGHED) {
            self.arrivals.add_states(alice, bobs, &mut self.queue, task.board)?;
            if self.queue.len() >= self.weighed + WEIGHED {
                self.arrivals.take_dense(&mut self.queue, self.weighed, live, task.board)?;
                if self.queue.len() >= 4 * BATCH {
                    self.state_step(task)?;
                }
                self.weighed = self.queue.len();
            }
        }
        Ok(())
    }

    fn state_step(&mut self, task: &mut Task) -> Result<()> {
        task.board.tuning.back_end.run_scalar(
            #[inline(always)]
            || settle_all(task.board, task.bands, &self.queue, &mut self.found, &mut self.meter),
        )?;
        self.queue.clear();
        Ok(())
    }
}

impl Kernel for (&mut Worker, Task<'_>) {
    type Output = Result<(Collected, Option<u32>)>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let (worker, mut task) = self;
        // The edges of several bands are listed together, so that prefetching runs across them.
        let (mut ends, mut listed) = (Vec::with_capacity(task.bands.len()), 0);
        for band in 0..task.bands.len() {
            if band == ends.len() {
                task.board.budget.check_time()?;
                worker.edges.clear();
                listed = 0;
                while ends.len() < task.bands.len() && worker.edges.len() < BATCH {
                    worker.find_edges(&mut task, ends.len())?;
                    ends.push(worker.edges.len());
                }
            }
            let edges = std::mem::replace(&mut listed, ends[band])..ends[band];
            if !edges.is_empty() || task.frontier.diagonal.any() {
                worker.pull::<V>(&mut task, band, edges)?;
            }
            if worker.queue.len() >= BATCH {
                worker.state_step(&mut task)?;
            }
        }
        worker.state_step(&mut task)?;
        let segment = worker.found.finish(task.panel, task.indexes, task.board)?;
        Ok((segment, worker.lost_column.take()))
    }
}
