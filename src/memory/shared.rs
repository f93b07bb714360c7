//! One memory limit for several jobs.

use super::{Budget, Charge};
use crate::error::Result;

/// A limit that readers and solvers share, also while they run side by side. Clones are the same limit.
///
/// ```
/// use pursuit::memory::SharedLimit;
/// use pursuit::{Error, Graph, Options};
///
/// let limit = SharedLimit::new(pursuit::memory::available().min(1 << 20));
/// let graph = Graph::from_edges(2, [(0, 1)])?;
/// let held = limit.reserve(1 << 20)?;
/// let refused = pursuit::solve(&graph, &Options::new().shared_limit(&limit));
/// assert!(matches!(refused, Err(Error::OutOfMemory { limit: Some(1048576), .. })));
/// drop(held);
/// assert!(pursuit::solve(&graph, &Options::new().shared_limit(&limit)).is_ok());
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct SharedLimit(pub(crate) Budget);

/// Bytes that count against a [`SharedLimit`] until this is dropped. [`SharedLimit`] has an example.
#[derive(Debug)]
#[must_use]
pub struct Reservation(#[expect(dead_code, reason = "it is held for its drop")] Charge);

impl SharedLimit {
    /// A limit on what the jobs allocate.
    pub fn new(bytes: u64) -> Self {
        Self(Budget::new(Some(bytes)))
    }

    /// A limit on the whole process. On Linux, what is resident beyond the jobs' own count also
    /// counts: the program, its stacks, and what the allocator keeps. From 1 GiB, it also asks for
    /// huge pages for the next few MiB of the heap.
    pub fn for_process(bytes: u64) -> Self {
        Self(Budget::for_process(bytes))
    }

    /// Counts bytes that are held outside the library.
    ///
    /// # Errors
    ///
    /// When they do not fit.
    pub fn reserve(&self, bytes: u64) -> Result<Reservation> {
        self.0.charge(bytes).map(Reservation)
    }
}
