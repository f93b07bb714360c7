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
use std::sync::Arc;

pub(crate) use board::Board;
pub(crate) use storage::{Focus, Frontier};
pub(crate) use table::Losses;

use super::tuning::SETUP_STEPS;
use super::{Job, Numbering, Sides};
use crate::bits::VertexSet;
use crate::error::Result;
use crate::graph::{Csr, Heights};

/// Sees the states with Bob to move as the sweep finds them lost, in the sweep's numbering. Without
/// one, the sweep may stop early.
pub(crate) trait Observer {
    /// Called before level 0.
    fn begin(&mut self, _board: &Board) -> Result<()> {
        Ok(())
    }

    /// The states that it wants to see. A level that has none of them may not be shown.
    fn focus(&self, _board: &Board) -> Result<Focus> {
        Ok(Focus::default())
    }

    /// It is given its own `focus` back. A break ends the sweep, and leaves its table incomplete.
    fn level(
        &mut self,
        level: u64,
        found: &Frontier,
        focus: &Focus,
        board: &Board,
    ) -> Result<ControlFlow<()>>;
}

/// The steps that a sweep takes before its first level, on a graph of `size` vertices and edges.
pub(crate) fn setup_steps(size: u64) -> u64 {
    SETUP_STEPS * size
}

/// Finds who wins each position. A level is one move of each player, and outlasted states have none.
///
/// The `heights` may be given only for the contest's game. On `never_trapped` Bob, to move, loses only
/// by being caught there. His half-move skips them.
pub(crate) fn winners(
    sides: &Sides,
    heights: Option<&Heights>,
    never_trapped: Option<&VertexSet>,
    job: &Job,
    observer: Option<&mut (dyn Observer + '_)>,
) -> Result<Losses> {
    let graph = &sides.bob;
    job.spend(setup_steps(graph.size()))?;
    let largest_class = heights.map_or(graph.vertex_count(), |own| own.largest_class(graph));
    let is_local = job.tuning.needs_local_order(graph, largest_class);
    let numbering = Numbering::by_height(graph, heights, is_local, job)?;
    levels::<2>(sides, numbering, heights, never_trapped, job, observer)
}

/// Shows `observer` every lost state with Bob to move, at the level that is its exact number of
/// plies. Returns the numbering that they were shown in.
pub(crate) fn lengths(sides: &Sides, job: &Job, observer: &mut dyn Observer) -> Result<Numbering> {
    let graph = &sides.bob;
    job.spend(setup_steps(graph.size()))?;
    let is_local = graph.vertex_count() > job.tuning.block;
    let numbering = Numbering::by_height(graph, None, is_local, job)?;
    Ok(levels::<3>(sides, numbering, None, None, job, Some(observer))?.numbering)
}

fn levels<const RING: usize>(
    sides: &Sides,
    numbering: Numbering,
    heights: Option<&Heights>,
    never_trapped: Option<&VertexSet>,
    job: &Job,
    observer: Option<&mut (dyn Observer + '_)>,
) -> Result<Losses> {
    debug_assert!(sides.exits.is_none() || heights.is_none() && never_trapped.is_none());
    let (bob, budget) = (numbering.apply(&sides.bob)?, &job.budget);
    let alice = if sides.share_a_graph() { bob.clone() } else { numbering.apply(&sides.alice)? };
    let inner = |outer: &VertexSet| {
        let is_member = |vertex| outer.contains(numbering.outer(vertex).0);
        VertexSet::from_fn(bob.vertex_count(), budget, is_member).map(Arc::new)
    };
    // An exit's row is never lost, but for the diagonal: he is not trapped there, and she cannot step onto him.
    let exits = sides.exits.as_deref().map(inner).transpose()?;
    let safe = never_trapped.map(inner).transpose()?.or(exits.clone());
    let without = |lists: &Csr, set: &Option<Arc<VertexSet>>| {
        set.as_ref().map(|set| lists.filtered(|_, entry| !set.contains(entry), budget)).transpose()
    };
    let (threatened, captures) = (without(&bob.backward, &safe)?, without(&alice.forward, &exits)?);
    let sides = Sides { bob, alice, exits };
    let threatened = threatened.as_ref().unwrap_or(&sides.bob.backward);
    let captures = captures.as_ref().unwrap_or(&sides.alice.forward);
    let mut board = Board::new(&sides, threatened, captures, &numbering, heights, job)?;
    safe.iter().for_each(|safe| board.groups.leave_out(safe));
    let (bands, counts) = search::sweep::<RING>(&board, job, observer)?;
    let Board { layout, .. } = board;
    Ok(Losses { numbering, layout, bands, counts })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Graph, Options, Player};

    fn sweep_of(vertices: u32, edges: impl Iterator<Item = (u32, u32)>) -> Losses {
        let graph = Graph::from_edges(vertices as usize, edges).unwrap();
        let job = Options::new().job();
        let heights = Heights::of(&graph, &job.budget).unwrap();
        winners(&Sides::equal(&graph), Some(&heights), None, &job, None).unwrap()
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
