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
//! 4. A large level is one task for each panel of Alice's vertices. A small one stays on one thread.
//! 5. The vertices are put in a local order, and a game in which everything is lost stops as soon as
//!    one column shows that.

mod board;
mod search;
mod step;
mod storage;
mod table;

use std::ops::ControlFlow;

pub(crate) use board::Board;
pub(crate) use storage::Frontier;
pub(crate) use table::Losses;

use super::tuning::SETUP_STEPS;
use super::{Job, Numbering};
use crate::Graph;
use crate::bits::VertexSet;
use crate::error::Result;
use crate::graph::Heights;

/// Sees the states with Bob to move as the sweep finds them lost, in the sweep's numbering. Without
/// one, the sweep may stop early.
pub(crate) trait Observer {
    /// Called before level 0.
    fn begin(&mut self, _board: &Board) -> Result<()> {
        Ok(())
    }

    /// A break ends the sweep, and leaves its table incomplete.
    fn level(&mut self, level: u64, found: &Frontier, board: &Board) -> Result<ControlFlow<()>>;
}

/// Finds who wins each position. A level is one move of each player, and outlasted states have none.
///
/// On `never_trapped` Bob, to move, loses only by being caught there. His half-move skips them.
pub(crate) fn winners(
    graph: &Graph,
    heights: &Heights,
    never_trapped: Option<&VertexSet>,
    job: &Job,
    observer: Option<&mut (dyn Observer + '_)>,
) -> Result<Losses> {
    job.spend(SETUP_STEPS * graph.size())?;
    let is_local = job.tuning.needs_local_order(graph, heights.largest_class(graph));
    let numbering = Numbering::by_height(graph, Some(heights), is_local, job)?;
    levels::<2>(graph, numbering, Some(heights), never_trapped, job, observer)
}

/// Shows `observer` every lost state with Bob to move, at the level that is its exact number of
/// plies. Returns the numbering that they were shown in.
pub(crate) fn lengths(graph: &Graph, job: &Job, observer: &mut dyn Observer) -> Result<Numbering> {
    let is_local = graph.vertex_count() > job.tuning.block;
    let numbering = Numbering::by_height(graph, None, is_local, job)?;
    Ok(levels::<3>(graph, numbering, None, None, job, Some(observer))?.numbering)
}

fn levels<const RING: usize>(
    graph: &Graph,
    numbering: Numbering,
    heights: Option<&Heights>,
    never_trapped: Option<&VertexSet>,
    job: &Job,
    observer: Option<&mut (dyn Observer + '_)>,
) -> Result<Losses> {
    let renumbered = numbering.apply(graph)?;
    let graph = renumbered.as_ref().unwrap_or(graph);
    let inner = |safe: &VertexSet| {
        let is_safe = |vertex| safe.contains(numbering.outer(vertex).0);
        VertexSet::from_fn(graph.vertex_count(), &job.budget, is_safe)
    };
    let safe = never_trapped.map(inner).transpose()?;
    let without =
        |safe: &VertexSet| graph.backward.filtered(|_, from| !safe.contains(from), &job.budget);
    let filtered = safe.as_ref().map(without).transpose()?;
    let threatened = filtered.as_ref().unwrap_or(&graph.backward);
    let mut board = Board::new(graph, threatened, &numbering, heights, job)?;
    safe.iter().for_each(|safe| board.groups.leave_out(safe));
    let (bands, counts) = search::sweep::<RING>(&board, job, observer)?;
    let Board { layout, .. } = board;
    Ok(Losses { numbering, layout, bands, counts })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Options, Player};

    fn sweep_of(vertices: u32, edges: impl Iterator<Item = (u32, u32)>) -> Losses {
        let graph = Graph::from_edges(vertices as usize, edges).unwrap();
        let job = Options::new().job();
        winners(&graph, &Heights::of(&graph, &job.budget).unwrap(), None, &job, None).unwrap()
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
}
