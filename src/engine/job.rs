//! What an engine gets besides the graph: memory, thresholds, threads, and an allowance of steps.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::ThreadPool;

use super::Tuning;
use crate::error::{Error, Result};
use crate::memory::Budget;
use crate::{Control, Method, Progress};

/// What `Error::TooLarge` says that there were too many of, when an allowance is used up.
pub(crate) const STEPS: &str = "steps";

pub(crate) struct Job {
    pub(crate) budget: Budget,
    pub(crate) tuning: Tuning,
    pub(crate) control: Control,
    /// The method that progress is reported for.
    pub(crate) method: Option<Method>,
    /// The most steps that may be spent. Every method counts in steps of about a nanosecond or two,
    /// which is about what following one edge in the cache takes.
    pub(crate) allowance: u64,
    spent: AtomicU64,
}

impl Job {
    pub(crate) fn new(budget: Budget, tuning: Tuning, control: &Control) -> Self {
        let control = control.clone();
        Self { budget, tuning, control, method: None, allowance: u64::MAX, spent: 0.into() }
    }

    /// Puts the job under the control of another call.
    pub(crate) fn obey(&mut self, control: &Control) {
        self.budget.obey(&control.stop);
        self.control = control.clone();
    }

    /// Counts `steps`. It fails if they pass the allowance, or if the call is stopped.
    pub(crate) fn spend(&self, steps: u64) -> Result<()> {
        self.ensure(steps)?;
        self.spent.fetch_add(steps, Relaxed);
        self.budget.check_time()
    }

    /// Fails unless the allowance has this many more `steps`.
    pub(crate) fn ensure(&self, steps: u64) -> Result<()> {
        if self.spent.load(Relaxed).saturating_add(steps) > self.allowance {
            return Err(Error::TooLarge { what: STEPS, limit: self.allowance });
        }
        Ok(())
    }

    /// The steps that have been spent since the last call.
    pub(crate) fn take_spent(&mut self) -> u64 {
        std::mem::take(self.spent.get_mut())
    }

    pub(crate) fn report(&self, level: u64, found: u64) -> Result<()> {
        self.control.report(Progress { method: self.method, level, found, total: None })
    }

    /// As `report`, for work whose `total` is known beforehand.
    pub(crate) fn report_share(&self, found: u64, total: u64) -> Result<()> {
        self.control.report(Progress { method: self.method, level: 0, found, total: Some(total) })
    }

    /// Runs a sweep of this many vertices inside the current pool, where each level's parallel call
    /// is cheaper.
    pub(crate) fn enter<T: Send>(&self, vertices: usize, work: impl FnOnce() -> T + Send) -> T {
        // One panel is one task, and entering the pool would cost more than solving it.
        let is_small = vertices <= self.tuning.one_panel;
        erased(work, |work| if is_small { work() } else { in_pool(None, work) })
    }
}

/// Runs `work` on `pool`, or else on this thread.
pub(crate) fn on_pool<T: Send>(pool: Option<&ThreadPool>, work: impl FnOnce() -> T + Send) -> T {
    erased(work, |work| if pool.is_some() { in_pool(pool, work) } else { work() })
}

/// Has `run` call `work` without knowing its type, so that rayon's machinery is compiled only once.
fn erased<T: Send>(
    work: impl FnOnce() -> T + Send,
    run: impl FnOnce(&mut (dyn FnMut() + Send)),
) -> T {
    let (mut work, mut result) = (Some(work), None);
    run(&mut || result = work.take().map(|work| work()));
    result.expect("the work has run")
}

fn in_pool(pool: Option<&ThreadPool>, work: &mut (dyn FnMut() + Send)) {
    match pool {
        Some(pool) => pool.install(work),
        None => rayon::scope(|_| work()),
    }
}

/// The steps of one thread, which it passes on to the job in batches.
#[derive(Default)]
pub(crate) struct Meter(u64);

impl Meter {
    /// So many steps take well under a millisecond.
    const BATCH: u64 = 1 << 16;

    #[inline(always)]
    pub(crate) fn add(&mut self, steps: u64, job: &Job) -> Result<()> {
        self.0 += steps;
        if self.0 < Self::BATCH { Ok(()) } else { job.spend(std::mem::take(&mut self.0)) }
    }
}
