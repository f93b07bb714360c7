//! How to solve: engine, threads, memory, time and progress.

use std::fmt;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Instant;

use rayon::ThreadPool;

use super::sweep::Tuning;
use crate::Graph;
use crate::error::{Error, Result};
use crate::memory::{Budget, Charge, SharedLimit};

/// A method of solving. All engines give the same result.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// The parallel bitset sweep. Prefer it on every graph.
    ///
    /// Beyond O(n + m) for the graph, memory follows the lost positions that are not settled by
    /// walk lengths alone: about 7 bytes each where they are scattered, one bit a pair where
    /// they are dense. With its frontiers that makes at most about 3¼ bits a pair.
    #[default]
    Sweep,
    /// The plain retrograde search over predecessor lists: O(n·m) time on one thread, and
    /// 4¼ bytes a pair plus its queue. A baseline and an oracle.
    Queue,
    /// The usual contest solution over an adjacency matrix: O(n³) time on one thread, and
    /// 5¼ bytes a pair plus its queue. A baseline and an oracle.
    Matrix,
}

impl Engine {
    /// Every engine, the fastest first.
    pub const ALL: &'static [Self] = &[Self::Sweep, Self::Queue, Self::Matrix];

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Sweep => "sweep",
            Self::Queue => "queue",
            Self::Matrix => "matrix",
        }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// How far a job has come. No engine knows its total beforehand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Levels of the sweep that are done. The other engines leave it at 0.
    pub level: u64,
    /// Positions that the job has gone through so far.
    pub found: u64,
}

type Callback = dyn Fn(Progress) -> ControlFlow<()> + Send + Sync;

/// Settings for [`solve`](crate::solve) and the other jobs. The default is the sweep, on the
/// current rayon pool, within the memory available.
///
/// ```
/// use pursuit::{Engine, Options};
///
/// let options = Options::new().engine(Engine::Sweep).threads(4).memory_limit(8 << 30);
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Options {
    pub(crate) engine: Engine,
    pub(crate) tuning: Tuning,
    threads: Option<NonZeroUsize>,
    memory_limit: Option<u64>,
    shared_limit: Option<SharedLimit>,
    deadline: Option<Instant>,
    progress: Option<Arc<Callback>>,
}

impl Options {
    /// The default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the engine for [`solve`](crate::solve). The other questions always use the sweep.
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Runs on a pool of its own with this many threads; 0 means the current pool.
    ///
    /// The pool is started for each job. For many small jobs, install a pool around them instead.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: NonZeroUsize::new(threads), ..self }
    }

    /// Fails with [`Error::OutOfMemory`] rather than use more bytes than this, the graph included.
    pub fn memory_limit(self, bytes: u64) -> Self {
        Self { memory_limit: Some(bytes), ..self }
    }

    /// Also counts the job's bytes against a limit that others share. A solution or a case that
    /// the job is given is taken to be counted there already.
    pub fn shared_limit(self, limit: &SharedLimit) -> Self {
        Self { shared_limit: Some(limit.clone()), ..self }
    }

    /// Fails with [`Error::TimedOut`] soon after `deadline`; `None` means no limit.
    pub fn deadline(self, deadline: impl Into<Option<Instant>>) -> Self {
        Self { deadline: deadline.into(), ..self }
    }

    /// Calls `callback` now and then during a long job. [`ControlFlow::Break`] ends the job with
    /// [`Error::Cancelled`].
    pub fn progress(
        self,
        callback: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Self {
        Self { progress: Some(Arc::new(callback)), ..self }
    }

    /// These settings for jobs beside `bytes` that their caller holds, with the charge for those.
    pub(crate) fn beside(&self, bytes: u64) -> Result<(Self, Charge)> {
        let limit = SharedLimit(self.budget());
        let held = limit.0.charge(bytes)?;
        Ok((Self { memory_limit: None, shared_limit: Some(limit), ..self.clone() }, held))
    }

    /// What to charge for `bytes` that an earlier job left.
    pub(crate) fn inherited(&self, bytes: u64) -> u64 {
        if self.shared_limit.is_some() { 0 } else { bytes }
    }

    /// Runs `work` on the chosen threads, with a budget that is already charged for `graph`.
    pub(crate) fn run<T: Send, E: From<Error> + Send>(
        &self,
        graph: &Graph,
        work: impl FnOnce(&Job) -> Result<T, E> + Send,
    ) -> Result<T, E> {
        self.run_sized(graph.vertex_count(), graph.bytes(), work)
    }

    /// As `run`, for a graph of this many vertices and `held` bytes that are in use already.
    pub(crate) fn run_sized<T: Send, E: From<Error> + Send>(
        &self,
        vertices: usize,
        held: u64,
        work: impl FnOnce(&Job) -> Result<T, E> + Send,
    ) -> Result<T, E> {
        let job = Job { budget: self.budget(), options: self };
        job.budget.check_time()?;
        let _held = job.budget.charge(held)?;
        match self.pool()? {
            Some(pool) => pool.install(|| work(&job)),
            None => self.enter(vertices, || work(&job)),
        }
    }

    pub(crate) fn budget(&self) -> Budget {
        Budget::within(self.shared_limit.as_ref(), self.memory_limit, self.deadline)
    }

    /// A pool of the chosen size, unless the current one will do.
    pub(crate) fn pool(&self) -> Result<Option<ThreadPool>> {
        let threads = self
            .threads
            .map(usize::from)
            .filter(|&threads| threads != rayon::current_num_threads());
        let start = |threads| {
            rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .map_err(|_| Error::Threads(threads))
        };
        threads.map(start).transpose()
    }

    /// Runs a sweep of this many vertices inside the current pool, where each level's parallel call
    /// is cheaper.
    pub(crate) fn enter<T: Send>(&self, vertices: usize, work: impl FnOnce() -> T + Send) -> T {
        // One shard is one task, and entering the pool would cost more than solving it.
        if vertices <= self.tuning.one_shard { work() } else { rayon::scope(|_| work()) }
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Options")
            .field("engine", &self.engine)
            .field("threads", &self.threads)
            .field("memory_limit", &self.memory_limit)
            .field("deadline", &self.deadline)
            .finish_non_exhaustive()
    }
}

/// What an engine gets besides the graph.
pub(crate) struct Job<'a> {
    pub(crate) budget: Budget,
    pub(crate) options: &'a Options,
}

impl Job<'_> {
    pub(crate) fn report(&self, level: u64, found: u64) -> Result<()> {
        self.budget.check_time()?;
        match self.options.progress.as_ref().map(|callback| callback(Progress { level, found })) {
            Some(ControlFlow::Break(())) => Err(Error::Cancelled),
            _ => Ok(()),
        }
    }
}
