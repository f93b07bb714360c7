//! The containers of the two baselines. The sweep uses none of this.

use std::collections::VecDeque;

use super::Job;
use crate::error::Result;
use crate::memory::{Charge, List};
use crate::{Player, Position};

/// Positions taken from the queue between two reports of progress.
const REPORT_EVERY: u64 = 1 << 10;

/// One bit for every position: whether Bob loses it.
#[derive(Debug)]
pub(crate) struct Marks {
    vertices: usize,
    lost: List<u64>,
    counts: [u64; 2],
}

impl Marks {
    /// Refuses at once when the marks and the engine's own `bytes_a_pair` cannot fit.
    pub(super) fn new(vertices: usize, bytes_a_pair: u64, job: &Job) -> Result<Self> {
        let pairs = (vertices as u64).pow(2);
        job.budget.ensure(pairs * bytes_a_pair + pairs / 4)?;
        let lost = job.budget.zeroed(vertices.saturating_mul(2 * vertices).div_ceil(64))?;
        Ok(Self { vertices, lost, counts: [0; 2] })
    }

    /// A step backwards varies the vertex of the player to move, so that vertex is the fast index.
    #[inline]
    fn index(&self, Position { bob, alice, turn }: Position) -> usize {
        let (mover, other) = if turn == Player::Bob { (bob, alice) } else { (alice, bob) };
        (turn as usize * self.vertices + other.index()) * self.vertices + mover.index()
    }

    pub(crate) fn contains(&self, position: Position) -> bool {
        let index = self.index(position);
        self.lost[index / 64] >> (index % 64) & 1 != 0
    }

    /// Marks `position` as lost, and says whether that is new.
    #[inline]
    pub(super) fn insert(&mut self, position: Position) -> bool {
        let index = self.index(position);
        let (word, bit) = (&mut self.lost[index / 64], 1 << (index % 64));
        let is_new = *word & bit == 0;
        if is_new {
            *word |= bit;
            self.counts[position.turn as usize] += 1;
        }
        is_new
    }

    /// Marks all lost positions with Bob to move at once, from their `values[alice * n + bob]`.
    /// None of them is marked yet.
    pub(super) fn set_bob_to_move<T: Copy>(&mut self, values: &[T], is_lost: impl Fn(T) -> bool) {
        // These positions come first among the marks, and in the same order.
        for (word, values) in self.lost.iter_mut().zip(values.chunks(64)) {
            let bits = (0..)
                .zip(values)
                .fold(0, |bits, (bit, &value)| bits | u64::from(is_lost(value)) << bit);
            *word |= bits;
            self.counts[Player::Bob as usize] += u64::from(bits.count_ones());
        }
    }

    pub(crate) fn count(&self, turn: Player) -> u64 {
        self.counts[turn as usize]
    }
}

/// Counts the positions that a search has taken from its queue, and reports them as its progress.
pub(super) struct Steps<'a> {
    taken: u64,
    job: &'a Job,
}

impl<'a> Steps<'a> {
    pub(super) fn new(job: &'a Job) -> Self {
        Self { taken: 0, job }
    }

    /// It fails if the job is to stop.
    #[inline]
    pub(super) fn count_one(&mut self) -> Result<()> {
        self.taken += 1;
        if self.taken.is_multiple_of(REPORT_EVERY) {
            self.job.report(0, self.taken)?;
        }
        Ok(())
    }
}

/// The lost positions, and a first-in first-out queue of those not yet looked at.
pub(super) struct Search<'a> {
    pub(super) marks: Marks,
    queue: VecDeque<Position>,
    queue_charge: Charge,
    steps: Steps<'a>,
}

impl<'a> Search<'a> {
    /// Refuses at once when the marks and the engine's own `bytes_a_pair` cannot fit.
    pub(super) fn new(vertices: usize, bytes_a_pair: u64, job: &'a Job) -> Result<Self> {
        let (marks, queue_charge) =
            (Marks::new(vertices, bytes_a_pair, job)?, job.budget.account());
        Ok(Self { marks, queue: VecDeque::new(), queue_charge, steps: Steps::new(job) })
    }

    /// Marks `position` as lost and queues it, unless it is marked already.
    #[inline]
    pub(super) fn lose(&mut self, position: Position) -> Result<()> {
        if self.marks.insert(position) {
            if self.queue.len() == self.queue.capacity() {
                self.grow()?;
            }
            self.queue.push_back(position);
        }
        Ok(())
    }

    #[inline]
    pub(super) fn take(&mut self) -> Result<Option<Position>> {
        self.steps.count_one()?;
        Ok(self.queue.pop_front())
    }

    #[cold]
    fn grow(&mut self) -> Result<()> {
        let extra = self.queue.len().max(64);
        self.queue_charge.resize(((self.queue.len() + extra) * size_of::<Position>()) as u64)?;
        self.queue.try_reserve_exact(extra).map_err(|_| self.queue_charge.refused())
    }
}
