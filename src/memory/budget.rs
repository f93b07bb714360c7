//! What one job may use, shared by its threads: a ledger of bytes, and the time until its call
//! is stopped.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Once, OnceLock, PoisonError, RwLock};

use super::SharedLimit;
use crate::error::{Error, Result};
use crate::machine::{put_heap_on_huge_pages, release_freed_pages, stop_keeping_freed_blocks};
use crate::stop::Stop;

/// A job without a limit uses this much before it asks the system, which a tiny job cannot afford.
const UNASKED_BYTES: u64 = 8 << 20;

/// The steps of a loop between two looks at the clock.
const STEPS_A_TICK: usize = 1 << 10;

/// A pass over a large graph begins with an allocation of this size, so the clock is read there.
const TIMED_BYTES: u64 = 1 << 20;

/// The process is measured whenever one part in this many of its limit has been charged.
const MEASURES_A_LIMIT: u64 = 64;

/// From one part in this many of its limit, a process keeps no freed blocks. Measuring would miss
/// them, since pages that are charged and not yet touched hide as many that are freed and resident.
const THRIFTY_SHARE: u64 = 16;

/// From this limit, a process can spare the few MiB that huge pages round its heap up by.
const ROOMY_PROCESS: u64 = 1 << 30;

/// What another thread may add after a measurement, by touching pages that were charged before it.
const DRIFT_A_THREAD: u64 = 192 << 10;

#[derive(Clone, Debug)]
pub(crate) struct Budget(Arc<Ledger>);

#[derive(Debug, Default)]
struct Ledger {
    limit: OnceLock<u64>,
    used: AtomicU64,
    peak: AtomicU64,
    /// What is kept between two calls holds on to its budget, so each call puts in its own.
    stop: RwLock<Stop>,
    can_stop: AtomicBool,
    /// Every charge is made to this one too.
    parent: Option<Budget>,
    /// For a limit on the whole process.
    unaccounted: Option<Unaccounted>,
}

/// What the process holds beyond the ledger. The allocator keeps freed memory for the thread that
/// had it, which with many threads can be as much again.
#[derive(Debug, Default)]
struct Unaccounted {
    bytes: AtomicU64,
    /// What was resident before anything was charged. `bytes` is never less.
    at_start: u64,
    /// The bytes charged since that was measured.
    churn: AtomicU64,
}

impl Unaccounted {
    fn measure(&self, used: &AtomicU64) {
        self.churn.store(0, Relaxed);
        let drift = (rayon::current_num_threads() as u64 - 1) * DRIFT_A_THREAD;
        let resident = super::system::resident().map_or(0, |bytes| bytes + drift);
        self.bytes.store(resident.saturating_sub(used.load(Relaxed)).max(self.at_start), Relaxed);
    }
}

impl Budget {
    /// A budget of `limit` bytes, or of what the system has available.
    pub(crate) fn new(limit: Option<u64>) -> Self {
        Self::within(None, limit, &Stop::default())
    }

    /// As `new`, for a job that must also keep to a `shared` limit, which then stands for the system.
    pub(crate) fn within(shared: Option<&SharedLimit>, limit: Option<u64>, stop: &Stop) -> Self {
        let limit = limit.or(shared.map(|_| u64::MAX)).map_or_else(OnceLock::new, OnceLock::from);
        Self(Arc::new(Ledger {
            limit,
            stop: stop.clone().into(),
            can_stop: stop.is_possible().into(),
            parent: shared.map(|shared| shared.0.clone()),
            ..Ledger::default()
        }))
    }

    pub(super) fn for_process(limit: u64) -> Self {
        if limit >= ROOMY_PROCESS && super::address_space().is_none() {
            put_heap_on_huge_pages();
        }
        Self(Arc::new(Ledger {
            limit: limit.into(),
            unaccounted: Some(Unaccounted {
                at_start: super::system::resident().unwrap_or(0),
                ..Unaccounted::default()
            }),
            ..Ledger::default()
        }))
    }

    /// A budget that is stopped on its own, and whose charges count here.
    pub(crate) fn child(&self) -> Self {
        Self(Arc::new(Ledger {
            limit: u64::MAX.into(),
            parent: Some(self.clone()),
            ..Ledger::default()
        }))
    }

    pub(crate) fn obey(&self, stop: &Stop) {
        *self.0.stop.write().unwrap_or_else(PoisonError::into_inner) = stop.clone();
        self.0.can_stop.store(stop.is_possible(), Relaxed);
    }

    /// Fails if the deadline has passed, or the call is cancelled.
    #[inline]
    pub(crate) fn check_time(&self) -> Result<()> {
        let check = || self.0.stop.read().unwrap_or_else(PoisonError::into_inner).check();
        if self.0.can_stop.load(Relaxed) { check() } else { Ok(()) }
    }

    /// `check_time` for a loop of short steps, which are counted by `step`.
    #[inline(always)]
    pub(crate) fn tick(&self, step: usize) -> Result<()> {
        if step % STEPS_A_TICK == STEPS_A_TICK - 1 { self.check_time() } else { Ok(()) }
    }

    /// A charge of nothing, to be resized.
    pub(crate) fn account(&self) -> Charge {
        Charge { budget: self.clone(), bytes: 0 }
    }

    pub(crate) fn charge(&self, bytes: u64) -> Result<Charge> {
        let mut charge = self.account();
        charge.resize(bytes)?;
        Ok(charge)
    }

    /// The most that was in use at one time.
    pub(crate) fn peak(&self) -> u64 {
        self.0.peak.load(Relaxed)
    }

    /// Fails unless `bytes` more would fit now. It takes nothing.
    pub(crate) fn ensure(&self, bytes: u64) -> Result<()> {
        self.0.parent.iter().try_for_each(|parent| parent.ensure(bytes))?;
        self.total(self.0.used.load(Relaxed), bytes).map(drop)
    }

    /// As `ensure`, for a few bytes that count for the peak. Threads that share a limit do not contend.
    pub(crate) fn touch(&self, bytes: u64) -> Result<()> {
        self.0.peak.fetch_max(self.0.used.load(Relaxed) + bytes, Relaxed);
        self.ensure(bytes)
    }

    fn take(&self, bytes: u64) -> Result<()> {
        if bytes >= TIMED_BYTES {
            self.check_time()?;
        }
        self.0.parent.iter().try_for_each(|parent| parent.take(bytes))?;
        self.take_own(bytes)
            .inspect_err(|_| self.0.parent.iter().for_each(|parent| parent.give_back(bytes)))
    }

    fn give_back(&self, bytes: u64) {
        self.0.used.fetch_sub(bytes, Relaxed);
        self.0.parent.iter().for_each(|parent| parent.give_back(bytes));
    }

    fn take_own(&self, bytes: u64) -> Result<()> {
        let Ledger { used, peak, limit, unaccounted, .. } = &*self.0;
        if let Some((unaccounted, limit)) = unaccounted.as_ref().zip(limit.get()) {
            static IS_THRIFTY: Once = Once::new();
            if used.load(Relaxed).saturating_add(bytes) > limit / THRIFTY_SHARE {
                IS_THRIFTY.call_once(stop_keeping_freed_blocks);
            }
            let churn = unaccounted.churn.fetch_add(bytes, Relaxed).saturating_add(bytes);
            if churn >= limit / MEASURES_A_LIMIT {
                unaccounted.measure(used);
            }
        }
        let mut before = used.load(Relaxed);
        while let Err(now) =
            used.compare_exchange_weak(before, self.total(before, bytes)?, Relaxed, Relaxed)
        {
            before = now;
        }
        if before + bytes > peak.load(Relaxed) {
            peak.fetch_max(before + bytes, Relaxed);
        }
        Ok(())
    }

    /// The sum of `used` and `bytes`, if it is within the limit.
    fn total(&self, used: u64, bytes: u64) -> Result<u64> {
        let needed = used.saturating_add(bytes);
        let limit = match self.0.limit.get() {
            Some(&limit) => limit,
            None if needed <= UNASKED_BYTES => return Ok(needed),
            None => *self.0.limit.get_or_init(|| super::available().saturating_add(used)),
        };
        let beyond = || self.0.unaccounted.as_ref().map_or(0, |beyond| beyond.bytes.load(Relaxed));
        if let Some(unaccounted) = &self.0.unaccounted
            && needed <= limit
            && needed.saturating_add(beyond()) > limit
        {
            release_freed_pages();
            unaccounted.measure(&self.0.used);
        }
        let in_all = needed.saturating_add(beyond());
        if in_all > limit || in_all == u64::MAX {
            return Err(Error::OutOfMemory { needed: in_all, limit: Some(limit) });
        }
        Ok(needed)
    }
}

/// Bytes taken from a budget, and given back on drop.
#[derive(Debug)]
pub(crate) struct Charge {
    budget: Budget,
    bytes: u64,
}

impl Charge {
    pub(crate) fn resize(&mut self, bytes: u64) -> Result<()> {
        if bytes > self.bytes {
            self.budget.take(bytes - self.bytes)?;
        } else {
            self.budget.give_back(self.bytes - bytes);
        }
        self.bytes = bytes;
        Ok(())
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Allocates a value, and adds it to this charge.
    pub(crate) fn zeroed_box<T: bytemuck::Zeroable>(&mut self) -> Result<Box<T>> {
        self.resize(self.bytes + size_of::<T>() as u64)?;
        bytemuck::try_zeroed_box().map_err(|()| self.refused())
    }

    pub(crate) fn budget(&self) -> &Budget {
        &self.budget
    }

    /// The error for an allocation that was within the budget, but that the system refused.
    pub(crate) fn refused(&self) -> Error {
        Error::OutOfMemory { needed: self.budget.0.used.load(Relaxed), limit: None }
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        if self.bytes > 0 {
            self.budget.give_back(self.bytes);
        }
    }
}
