//! The order in which rows are derived. A *wave* is some rows that are derived from the same table.

use std::sync::atomic::AtomicU64;

use rayon::prelude::*;

use super::derive::{Growth, Task, Wave};
use super::{Lists, Place};
use crate::Graph;
use crate::bits::VertexSet;
use crate::engine::Job;
use crate::engine::outlast::Outlast;
use crate::engine::state::Partition;
use crate::engine::tuning::{
    MOST_GARBAGE, PROBE_STEPS, REPORT_EVERY, ROWS_A_WAVE, ROWS_FETCHED, TASKS_A_THREAD, TIE_TASK,
};
use crate::error::Result;
use crate::graph::Heights;
use crate::memory::{Budget, List};

/// Gives nothing if the game is not sparse, and has then spent little beside what it needs.
pub(crate) fn solve(graph: &Graph, heights: &Heights, job: &Job) -> Result<Option<Lists>> {
    let Some([least, most, last]) = job.tuning.list_steps(graph) else { return Ok(None) };
    let mut search = Search::new(graph, heights, [least, most], job)?;
    if heights.layers().nth(1).is_some() {
        let ties = ties(graph, &search.table.outlast, &job.budget)?;
        for layer in heights.layers().skip(1) {
            if !search.derive(layer, &ties)? {
                return Ok(None);
            }
        }
    }
    let Search { table: Lists { outlast, .. }, forced, .. } = &search;
    let roots = VertexSet::from_fn(graph.vertex_count(), &job.budget, |bob| {
        let is_root = |&to: &u32| outlast.is_endless(to) && !forced.contains(to);
        forced.contains(bob) && graph.forward.of(bob).iter().any(is_root)
    })?;
    if !search.derive_upwards(job.budget.collect(roots.iter())?)? || !search.derive_cycles()? {
        return Ok(None);
    }
    search.woken = job.budget.collect(search.waiting.iter())?;
    let mut cheapest = u64::MAX;
    while !search.woken.is_empty() {
        let before = *search.steps.get_mut();
        let woken = std::mem::replace(&mut search.woken, job.budget.list());
        if !search.derive_upwards(woken)? {
            return Ok(None);
        }
        // Later rounds only repeat work. A game that is dying down gets its steps back.
        let (steps, spent) = (*search.steps.get_mut(), *search.steps.get_mut() - before);
        if cheapest == u64::MAX {
            search.most = (2 * steps).max(least / 2).min(most.saturating_add(spent));
        } else if spent - spent / 4 <= cheapest {
            search.most = search.most.saturating_add(spent).min(last);
        }
        cheapest = cheapest.min(spent);
    }
    Ok(Some(search.table))
}

/// The edges from each vertex of finite height to its highest moves. Whoever drops further has lost the tie.
fn ties(graph: &Graph, outlast: &Outlast, budget: &Budget) -> Result<Graph> {
    let tasks = Partition::new(graph.vertex_count(), TIE_TASK);
    let find = |task| {
        let mut edges = budget.list();
        for from in tasks.members(task).filter(|&from| !outlast.is_endless(from)) {
            let moves = graph.forward.of(from);
            let highest = moves.iter().fold(u32::MAX, |least, &to| least.min(outlast.horizon(to)));
            edges.extend_filtered(moves, |to| ([from, to], outlast.horizon(to) == highest))?;
        }
        budget.check_time().map(|()| edges)
    };
    let mut edges = budget.list();
    for found in (0..tasks.count()).into_par_iter().map(find).collect::<Result<Vec<_>>>()? {
        edges.extend_from_slice(&found)?;
    }
    Graph::build(graph.vertex_count(), edges)
}

/// Its methods return whether the steps have lasted.
struct Search<'a> {
    table: Lists,
    job: &'a Job,
    forced: VertexSet,
    /// The endless vertices whose row may be out of date. All of them are in `ready` or in `woken`.
    waiting: VertexSet,
    ready: List<u32>,
    woken: List<u32>,
    tasks: Vec<Task>,
    steps: AtomicU64,
    most: u64,
    /// How long the log may get.
    longest_log: u64,
    /// The steps of the latest wave, by which the next is judged.
    latest: u64,
    next_report: u64,
}

impl<'a> Search<'a> {
    fn new(
        graph: &Graph,
        heights: &Heights,
        [least, most]: [u64; 2],
        job: &'a Job,
    ) -> Result<Self> {
        let (vertices, budget) = (graph.vertex_count(), &job.budget);
        let outlast = Outlast::new(vertices, Some(heights), |vertex| vertex, budget)?;
        let forced = VertexSet::from_fn(vertices, budget, |bob| {
            graph.forward.of(bob).iter().map(|&to| u32::from(outlast.is_endless(to))).sum::<u32>()
                == 1
        })?;
        let waiting = VertexSet::from_fn(vertices, budget, |bob| outlast.is_endless(bob))?;
        let has_loop = |bob| graph.forward.has(bob, bob);
        let loops = VertexSet::from_fn(vertices, budget, has_loop)?.len() as u64;
        let threats: u64 = waiting.iter().map(|bob| graph.backward.degree(bob) as u64).sum();
        let captures = [outlast.endless_count().into(), vertices as u64 + threats - loops];
        let table = Lists {
            graph: graph.clone(),
            counts: [0, 1].map(|turn| outlast.counts[turn] + captures[turn]),
            outlast,
            is_derived: VertexSet::new(vertices, budget)?,
            places: budget.zeroed(vertices)?,
            log: budget.list(),
            sorted_from: job.tuning.sorted_row,
        };
        Ok(Self {
            table,
            job,
            forced,
            waiting,
            ready: budget.list(),
            woken: budget.list(),
            tasks: Vec::new(),
            steps: 0.into(),
            most,
            longest_log: least / 4,
            latest: 0,
            next_report: REPORT_EVERY,
        })
    }

    /// For the forced vertices that are still waiting, which lead to a cycle of such. A row grows with
    /// each lap, so the trees above a cycle wait until it is done.
    fn derive_cycles(&mut self) -> Result<bool> {
        let (Lists { graph, outlast, .. }, budget) = (&self.table, &self.job.budget);
        let next = |bob| graph.forward.of(bob).iter().copied().find(|&to| outlast.is_endless(to));
        let set = || VertexSet::new(graph.vertex_count(), budget);
        let (mut seen, mut cycles) = (set()?, set()?);
        let (mut walk, mut starts, mut roots) = (budget.list(), budget.list(), budget.list());
        for mut bob in self.waiting.iter().filter(|&bob| self.forced.contains(bob)) {
            walk.clear();
            while seen.insert(bob) {
                budget.tick(walk.len())?;
                walk.push(bob)?;
                bob = next(bob).expect("a forced vertex has a move");
            }
            let cycle =
                &walk[walk.iter().position(|&earlier| earlier == bob).unwrap_or(walk.len())..];
            cycle.iter().for_each(|&member| _ = cycles.insert(member));
            cycle.iter().step_by(ROWS_FETCHED).try_for_each(|&member| starts.push(member))?;
        }
        for member in cycles.iter() {
            roots.extend_where(graph.backward.of(member), |from| self.forced.contains(from))?;
        }
        let forced = std::mem::replace(&mut self.forced, cycles);
        let has_lasted = self.derive_upwards(starts)?;
        self.forced = forced;
        Ok(has_lasted && self.derive_upwards(roots)?)
    }

    /// Derives those of `bobs` that are waiting, and then the forced ones above them.
    fn derive_upwards(&mut self, mut bobs: List<u32>) -> Result<bool> {
        let graph = self.table.graph.clone();
        while !bobs.is_empty() {
            bobs.retain(|&bob| self.waiting.remove(bob));
            if !self.derive(&bobs, &graph)? {
                return Ok(false);
            }
            bobs.clear();
            std::mem::swap(&mut bobs, &mut self.ready);
        }
        Ok(true)
    }

    /// No vertex may be twice in `bobs`.
    fn derive(&mut self, bobs: &[u32], graph: &Graph) -> Result<bool> {
        for bobs in bobs.chunks(ROWS_A_WAVE) {
            let Self { table, job, forced, tasks, steps, most, latest, .. } = self;
            let is_serial = *latest + bobs.len() as u64 <= job.tuning.serial_level;
            let count = if is_serial { 1 } else { TASKS_A_THREAD * rayon::current_num_threads() };
            while tasks.len() < count {
                tasks.push(Task::new(table.places.len(), &job.budget)?);
            }
            let (before, size) = (*steps.get_mut(), bobs.len().div_ceil(count));
            let wave = Wave { table, graph, forced, steps, most: *most };
            let run = |(task, bobs): (&mut Task, &[u32])| {
                job.tuning.back_end.run_scalar(
                    #[inline(always)]
                    || task.run(bobs, &wave),
                )
            };
            match is_serial {
                true => run((&mut tasks[0], bobs))?,
                false => tasks.par_iter_mut().zip(bobs.par_chunks(size)).try_for_each(run)?,
            }
            let spent = *steps.get_mut();
            if spent > *most {
                return Ok(false);
            }
            *latest = spent - before;
            job.spend(PROBE_STEPS * *latest)?;
            (0..count).try_for_each(|task| self.keep(task))?;
            if self.table.log.len() as u64 > self.longest_log {
                return Ok(false);
            }
            if spent >= self.next_report {
                self.next_report = spent + REPORT_EVERY;
                self.job.report(0, self.table.counts[0] - self.table.outlast.counts[0])?;
            }
        }
        Ok(true)
    }

    /// Moves the results of a task into the table.
    fn keep(&mut self, task: usize) -> Result<()> {
        let (Task { log, grown, woken, ready, .. }, table) =
            (&mut self.tasks[task], &mut self.table);
        let mut start = table.log.len() + 2;
        table.log.extend_from_slice(log)?;
        for &Growth { bob, sizes: [trapped, len], added } in grown.iter() {
            table.is_derived.insert(bob);
            table.places[bob as usize] = Place { start, len, trapped };
            start += len as usize + 2;
            self.longest_log += MOST_GARBAGE * u64::from(added[1].max(1));
            table.counts = [0, 1].map(|turn| table.counts[turn] + u64::from(added[turn]));
        }
        self.woken.extend_where(woken, |bob| self.waiting.insert(bob))?;
        self.ready.extend_from_slice(ready)?;
        [log, woken, ready].into_iter().for_each(List::clear);
        grown.clear();
        Ok(())
    }
}
