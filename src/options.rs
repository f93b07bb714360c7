//! How to solve: engine, threads and memory.

use std::num::NonZeroUsize;

use rayon::ThreadPool;

use crate::argument::Limits;
use crate::engine::{Job, Tuning, on_pool};
use crate::error::{Error, Result};
use crate::memory::{Budget, Charge, SharedLimit};
use crate::{Control, Engine};

/// Settings for a [`Game`](crate::Game) and the other jobs. The default is the sweep, on the
/// current rayon pool, within the memory available.
///
/// ```
/// use pursuit::{Engine, Options};
///
/// let options = Options::new().engine(Engine::Sweep).threads(4).memory_limit(8 << 30);
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    pub(crate) engine: Engine,
    pub(crate) tuning: Tuning,
    threads: Option<NonZeroUsize>,
    memory_limit: Option<u64>,
    shared_limit: Option<SharedLimit>,
    pub(crate) limits: Limits,
    pub(crate) control: Control,
}

impl Options {
    /// The default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the engine for the table of who wins under the contest's rules.
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Runs on a pool of its own with this many threads; 0 means the current pool.
    ///
    /// The pool is started for each game. For many small ones, install a pool around them instead.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: NonZeroUsize::new(threads), ..self }
    }

    /// Fails with [`Error::OutOfMemory`] rather than use more bytes than this, the graph included.
    pub fn memory_limit(self, bytes: u64) -> Self {
        Self { memory_limit: Some(bytes), ..self }
    }

    /// Also counts the job's bytes against a limit that others share.
    pub fn shared_limit(self, limit: &SharedLimit) -> Self {
        Self { shared_limit: Some(limit.clone()), ..self }
    }

    /// Puts every call that is given these settings under `control`.
    pub fn control(self, control: &Control) -> Self {
        Self { control: control.clone(), ..self }
    }

    /// These settings for jobs beside `bytes` that their caller holds, with the charge for those.
    pub(crate) fn beside(&self, bytes: u64) -> Result<(Self, Charge)> {
        let limit = SharedLimit(self.budget(&Control::new()));
        let held = limit.0.charge(bytes)?;
        Ok((Self { memory_limit: None, shared_limit: Some(limit), ..self.clone() }, held))
    }

    /// Runs `work` on the chosen threads, for a graph of this many vertices and `held` bytes.
    pub(crate) fn run<T: Send>(
        &self,
        vertices: usize,
        held: u64,
        work: impl FnOnce(&Job) -> Result<T> + Send,
    ) -> Result<T> {
        let job = self.job();
        job.budget.check_time()?;
        let _held = job.budget.charge(held)?;
        on_pool(self.pool()?.as_ref(), || job.enter(vertices, || work(&job)))
    }

    pub(crate) fn job(&self) -> Job {
        Job::new(self.budget(&self.control), self.tuning, &self.control)
    }

    pub(crate) fn budget(&self, control: &Control) -> Budget {
        Budget::within(self.shared_limit.as_ref(), self.memory_limit, &control.stop)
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
}
