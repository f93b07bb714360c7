//! The losses of a window, sorted for the look-ups that both players' moves need.

use super::window::{Loss, Outcome};
use crate::error::Result;
use crate::memory::List;

/// The order in which the losses of a window were found.
pub(super) struct LossOrder {
    /// Each member of the window as `[vertex, place]`, sorted.
    members: List<[u32; 2]>,
    /// Each loss with its place in the order, sorted.
    losses: List<(Loss, u32)>,
}

impl LossOrder {
    pub(super) fn new(outcome: &Outcome) -> Result<Self> {
        let budget = outcome.members.budget();
        let places = outcome.members.iter().zip(0..).map(|(&vertex, place)| [vertex, place]);
        let mut members = budget.collect(places)?;
        let mut losses = budget.collect(outcome.losses.iter().copied().zip(0..))?;
        members.sort_unstable();
        losses.sort_unstable();
        Ok(Self { members, losses })
    }

    /// The place of `vertex` among the members, if it is one.
    pub(super) fn place(&self, vertex: u32) -> Option<u32> {
        let index = self.members.binary_search_by_key(&vertex, |member| member[0]).ok()?;
        Some(self.members[index][1])
    }

    /// When the position with Bob to move was found lost, if it was.
    pub(super) fn time(&self, bob: u32, alice: u32) -> Option<u32> {
        let member = self.place(bob)?;
        let key = (alice, member / 64);
        let first = self.losses.partition_point(|(loss, _)| (loss.alice, loss.word) < key);
        let from = self.losses[first..].iter();
        let mut same_word = from.take_while(|(loss, _)| (loss.alice, loss.word) == key);
        same_word.find(|(loss, _)| loss.members >> (member % 64) & 1 != 0).map(|&(_, time)| time)
    }
}
