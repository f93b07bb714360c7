//! The sweep: a level-synchronous retrograde search over bitsets.
//!
//! The plain method queues lost states one by one, and counts Bob's losing moves for each pair of
//! vertices. The sweep departs from it in five ways; `docs/design.md` has the reasons.
//!
//! 1. States in which Alice outlasts Bob follow from a formula and are not stored.
//! 2. There are no counters. Only the states with Alice to move are kept, in hash sets that turn
//!    into tiles of bits as they fill (`storage`). Those with Bob to move are a frontier.
//! 3. A level takes one frontier through Alice's half-move and then Bob's, and gives the next.
//!    It works on single states, on rows or on whole tiles (`step`).
//! 4. A large level is one task for each shard of Alice's vertices. A small one stays on one thread.
//! 5. A game that turns out to be large starts again with the vertices in a local order, and one in
//!    which everything is lost stops as soon as one column shows that.
//!
//! `tuning` holds the thresholds for all of these choices.

mod board;
mod groups;
mod hubs;
mod numbering;
mod search;
mod step;
mod storage;
mod table;
mod tuning;
mod witness;

use std::ops::ControlFlow;

pub(crate) use board::Board;
pub(crate) use numbering::Numbering;
use numbering::Order;
pub(crate) use storage::Frontier;
pub(crate) use table::Table;
use tuning::Patience;
pub(crate) use tuning::Tuning;

use super::Job;
use crate::Graph;
use crate::bits::VertexSet;
use crate::error::Result;
use crate::graph::Heights;

/// Sees the states with Bob to move as the sweep finds them lost, in the sweep's numbering.
pub(crate) trait Observer {
    /// Whether it must see every state, at its own level. Otherwise the sweep may run ahead, or
    /// stop early.
    const NEEDS_LEVELS: bool = true;

    /// Called before level 0, and again if the sweep starts over.
    fn begin(&mut self, _board: &Board) -> Result<()> {
        Ok(())
    }

    /// A break ends the sweep, and leaves its table incomplete.
    #[inline(always)]
    fn level(&mut self, _level: u64, _found: &Frontier, _board: &Board) -> Result<ControlFlow<()>> {
        Ok(ControlFlow::Continue(()))
    }
}

impl Observer for () {
    const NEEDS_LEVELS: bool = false;
}

/// What is known of a graph beforehand. None of it changes the result.
#[derive(Clone, Copy, Default)]
pub(crate) struct Hints<'a> {
    pub(crate) heights: Option<&'a Heights>,
    /// Vertices on which Bob, to move, loses only by being caught there. His half-move skips them.
    pub(crate) never_trapped: Option<&'a VertexSet>,
}

/// Finds who wins each position. A level is one move of each player, and outlasted states have none.
pub(crate) fn winners(
    graph: &Graph,
    hints: Hints,
    job: &Job,
    observer: &mut impl Observer,
) -> Result<Table> {
    let heights = match hints.heights {
        Some(heights) => heights,
        None => &Heights::of(graph, &job.budget)?,
    };
    let hints = Hints { heights: Some(heights), ..hints };
    let (mut order, mut patience) =
        job.options.tuning.first_attempt(graph, heights.largest_class(graph));
    loop {
        if let Some(table) = attempt::<2, _>(graph, hints, order, patience, job, observer)? {
            return Ok(table);
        }
        (order, patience) = (Order::Local, Patience::ENDLESS);
    }
}

/// Shows `observer` every lost state with Bob to move, at the level that is its exact number of
/// plies. Returns the numbering that they were shown in.
pub(crate) fn lengths(graph: &Graph, job: &Job, observer: &mut impl Observer) -> Result<Numbering> {
    let is_one_block = graph.vertex_count() <= job.options.tuning.block;
    let order = if is_one_block { Order::Input } else { Order::Local };
    let table = attempt::<3, _>(graph, Hints::default(), order, Patience::ENDLESS, job, observer)?;
    Ok(table.expect("endless patience does not run out").numbering)
}

/// Sweeps in one order. Returns `None` if `patience` runs out.
fn attempt<const RING: usize, O: Observer>(
    graph: &Graph,
    hints: Hints,
    order: Order,
    patience: Patience,
    job: &Job,
    observer: &mut O,
) -> Result<Option<Table>> {
    let numbering = Numbering::new(graph, hints.heights, order, job)?;
    let renumbered = numbering.apply(graph)?;
    let graph = renumbered.as_ref().unwrap_or(graph);
    let without = |safe: &VertexSet| {
        graph.backward.filtered(|from| !safe.contains(numbering.outer(from).0), &job.budget)
    };
    let filtered = hints.never_trapped.map(without).transpose()?;
    let threatened = filtered.as_ref().unwrap_or(&graph.backward);
    let board = Board::new(graph, threatened, &numbering, hints.heights, job)?;
    let Some((bands, counts)) = search::sweep::<RING, O>(&board, patience, job, observer)? else {
        return Ok(None);
    };
    let Board { layout, .. } = board;
    Ok(Some(Table { numbering, layout, bands, counts }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::{Family, Generator, Recipe};
    use crate::{Options, Player};

    /// Whether each attempt was in the better order.
    impl Observer for Vec<bool> {
        fn begin(&mut self, board: &Board) -> Result<()> {
            self.push(board.numbering.kind == Order::Local);
            Ok(())
        }
    }

    fn sweep_of(vertices: u32, edges: impl Iterator<Item = (u32, u32)>) -> Table {
        let graph = Graph::from_edges(vertices as usize, edges).unwrap();
        Options::new().run(&graph, |job| winners(&graph, Hints::default(), job, &mut ())).unwrap()
    }

    #[test]
    fn a_lost_column_ends_the_sweep_only_if_every_vertex_reaches_it() {
        let clique = || (0..200).flat_map(|from| (0..200).map(move |to| (from, to)));
        assert!(sweep_of(200, clique()).is_all_lost());
        // Alice still wins everywhere from the clique, but not from the dead end.
        let table = sweep_of(201, clique().chain([(0, 200)]));
        assert!(!table.is_all_lost());
        assert_eq!(table.count(Player::Alice), 200 * 201 + 1);
    }

    /// The haven is empty here. Testing all predecessors of the hub against every Alice vertex
    /// would take tiles, which is how the slow way shows without a clock.
    #[test]
    fn a_hub_in_a_small_game_takes_no_tile() {
        let n = 40_000;
        let rim = (2..n).flat_map(|from| [(from, 0), (from, (from - 1) % (n - 2) + 2)]);
        let table = sweep_of(n, rim.chain([(0, 0), (0, 1), (1, 0), (1, 1)]));
        assert_eq!(table.counts, [159_996; 2]);
        let hub = table.layout.blocks.of(table.numbering.inner(crate::Vertex(0)));
        let tiled = table.bands.iter().filter(|band| band.tile(hub).is_some()).count();
        assert!(tiled < table.bands.len() / 10, "{tiled}");
    }

    #[test]
    fn a_large_game_starts_again_in_a_better_order_and_a_small_one_does_not() {
        for (family, expected) in [(Family::Tree, vec![false, true]), (Family::Cycle, vec![false])]
        {
            let graph = Generator::new(Recipe::new(family, 1500), 1, 1)
                .unwrap()
                .next()
                .unwrap()
                .unwrap()
                .graph()
                .unwrap();
            let mut attempts = Vec::new();
            let table = Options::new()
                .run(&graph, |job| winners(&graph, Hints::default(), job, &mut attempts))
                .unwrap();
            assert_eq!(attempts, expected);
            assert_eq!(
                table.count(Player::Bob),
                1500 * if family == Family::Tree { 1500 } else { 2 }
            );
        }
    }
}
