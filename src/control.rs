//! What stops a call, and who hears of its progress.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use crate::Method;
use crate::error::{Error, Result};
use crate::stop::Stop;

/// How far a call has come. [`Control`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The method that is at work, if the call chooses among several.
    pub method: Option<Method>,
    /// Levels of the sweep that are done. Other methods leave it at 0.
    pub level: u64,
    /// What the call has gone through so far: positions, or with a total, pieces or sampled starts.
    pub found: u64,
    /// How many there are in all, where that is known beforehand.
    pub total: Option<u64>,
}

/// One use of a method. [`Control`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attempt {
    /// What was tried.
    pub method: Method,
    /// The step of that method, such as `lists`, `columns` or `levels` for the sweep.
    pub step: &'static str,
    /// What it was to settle.
    pub subject: Subject,
    /// Whether it did.
    pub is_settled: bool,
    /// Why it did not.
    pub reason: Option<Reason>,
    /// How long it took, with any facts about the graph that it was the first to need.
    pub time: Duration,
}

impl Attempt {
    /// One that ends now. It has settled its subject unless there is a `reason`.
    pub(crate) fn new(
        method: Method,
        step: &'static str,
        subject: Subject,
        reason: Option<Reason>,
        began: Instant,
    ) -> Self {
        Self { method, step, subject, is_settled: reason.is_none(), reason, time: began.elapsed() }
    }
}

/// Why an [`Attempt`] gave no answer. [`Control`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// The graph or the start is not of the kind that the method decides.
    DoesNotApply,
    /// It has taken as many steps as it was allowed for now.
    OverAllowance,
    /// It needs more memory than is left.
    DoesNotFit,
}

/// What an [`Attempt`] was to settle. [`Control`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Subject {
    /// Who wins one position.
    Start,
    /// Who wins against one start of a player.
    Slice,
    /// The counts.
    Counts,
    /// One share of the counts.
    Share,
    /// Who wins every position.
    Table,
}

type Callback = dyn Fn(Progress) -> ControlFlow<()> + Send + Sync;

/// A deadline, a way to cancel, and listeners for progress and for the methods tried. The default has none of them.
///
/// A call that is stopped leaves its [`Game`](crate::Game) ready for the next.
///
/// ```
/// use pursuit::{Control, Error, Game, Graph, Options, Rules};
///
/// let triangle = Graph::from_edges(3, [(0, 1), (1, 2), (2, 0)])?;
/// let game = Game::new(&triangle, &Rules::new(), &Options::new())?;
/// let no_time = Control::new().deadline(std::time::Instant::now());
/// assert_eq!(game.with(&no_time).counts(), Err(Error::TimedOut));
///
/// let watched = Control::new().attempts(|tried| println!("{} for {:?}", tried.method, tried.subject));
/// let watched = watched.progress(|so_far| {
///     println!("{} of {:?}", so_far.found, so_far.total);
///     std::ops::ControlFlow::Continue(())
/// });
/// assert_eq!(game.with(&watched).counts()?.lost_bob_to_move, 6);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Control {
    pub(crate) stop: Stop,
    progress: Option<Arc<Callback>>,
    pub(crate) attempts: Option<Arc<dyn Fn(Attempt) + Send + Sync>>,
}

impl Control {
    /// One that stops nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Fails with [`Error::TimedOut`] soon after `deadline`; `None` means no limit.
    pub fn deadline(self, deadline: impl Into<Option<Instant>>) -> Self {
        Self { stop: Stop { deadline: deadline.into(), ..self.stop }, ..self }
    }

    /// Fails with [`Error::Cancelled`] soon after any thread sets `flag`.
    pub fn cancel_on(self, flag: &Arc<AtomicBool>) -> Self {
        Self { stop: Stop { cancelled: Some(flag.clone()), ..self.stop }, ..self }
    }

    /// Calls `callback` now and then during a long search. [`ControlFlow::Break`] cancels it.
    pub fn progress(
        self,
        callback: impl Fn(Progress) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Self {
        Self { progress: Some(Arc::new(callback)), ..self }
    }

    /// Calls `callback` after each method that a question of who wins has tried.
    pub fn attempts(self, callback: impl Fn(Attempt) + Send + Sync + 'static) -> Self {
        Self { attempts: Some(Arc::new(callback)), ..self }
    }

    /// This control, with a deadline no further from now than `limit`.
    pub(crate) fn within(&self, limit: Option<Duration>) -> Self {
        let own = limit.and_then(|limit| Instant::now().checked_add(limit));
        self.clone().deadline(self.stop.deadline.into_iter().chain(own).min())
    }

    pub(crate) fn report(&self, progress: Progress) -> Result<()> {
        match self.progress.as_ref().map(|callback| callback(progress)) {
            Some(ControlFlow::Break(())) => Err(Error::Cancelled),
            _ => self.stop.check(),
        }
    }
}

impl fmt::Debug for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Control").field("deadline", &self.stop.deadline).finish_non_exhaustive()
    }
}
