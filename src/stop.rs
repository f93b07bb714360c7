//! What can stop a call.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use crate::error::{Error, Result};

/// A deadline, and a flag by which another thread cancels the call.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stop {
    pub(crate) deadline: Option<Instant>,
    pub(crate) cancelled: Option<Arc<AtomicBool>>,
}

impl Stop {
    pub(crate) fn is_possible(&self) -> bool {
        self.deadline.is_some() || self.cancelled.is_some()
    }

    /// Fails if the call is cancelled, or its deadline has passed.
    pub(crate) fn check(&self) -> Result<()> {
        match (&self.cancelled, self.deadline) {
            (Some(flag), _) if flag.load(Relaxed) => Err(Error::Cancelled),
            (_, Some(deadline)) if Instant::now() >= deadline => Err(Error::TimedOut),
            _ => Ok(()),
        }
    }
}
