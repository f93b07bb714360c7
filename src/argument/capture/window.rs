//! Alice's moves by a window: each takes her to the position that was found lost earliest.

use std::collections::BTreeMap;

use crate::argument::heights::HeightMap;
use crate::argument::loss_order::LossOrder;
use crate::error::Result;
use crate::memory::Budget;
use crate::{Graph, Player, Position};

impl LossOrder {
    /// One of her `moves`, after the time of the position that it leads to. There is none if Bob has
    /// dropped too far in height, and then she outlasts him.
    pub(super) fn step(&self, moves: &[u32], bob: u32) -> Option<(u32, u32)> {
        moves.iter().filter_map(|&to| Some((self.time(bob, to)?, to))).min()
    }

    /// Follows every defence against these moves. Times fall along a game, so the latest position comes first.
    pub(super) fn most_moves(
        &self,
        graph: &Graph,
        heights: &HeightMap,
        start: Position,
        budget: &Budget,
    ) -> Result<u64> {
        // By time, Bob's vertex and hers: the most moves that she has made when he is to move there.
        let mut open = BTreeMap::new();
        let mut most = 0;
        let mut answer = |open: &mut BTreeMap<_, u64>, bob, alice, made: u64| {
            let is_over = bob == alice || graph.forward.has(alice, bob);
            let next = if is_over { None } else { self.step(graph.forward.of(alice), bob) };
            if let Some((time, to)) = next {
                let known = open.entry((time, bob, to)).or_default();
                *known = (made + 1).max(*known);
            }
            let left = if is_over || next.is_some() { 0 } else { heights.of(bob) };
            most = most.max(made + 1 + u64::from(left));
        };
        match start.turn {
            Player::Bob => _ = open.insert((u32::MAX, start.bob.0, start.alice.0), 0),
            Player::Alice => answer(&mut open, start.bob.0, start.alice.0, 0),
        }
        while let Some(((_, bob, alice), made)) = open.pop_last() {
            budget.check_time()?;
            graph.forward.of(bob).iter().for_each(|&to| answer(&mut open, to, alice, made));
        }
        Ok(most)
    }
}
