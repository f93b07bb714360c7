//! The race to an exit, under rules that have one.

use super::runner::Runner;
use crate::Player;
use crate::error::Result;
use crate::graph::{Csr, Search};
use crate::memory::{Budget, List};
use crate::position::View;

/// A way for Bob to an exit, on which he enters and leaves each vertex before any token of hers can be
/// there. The exit he only has to enter. `work` grows by the vertices and edges that were visited.
pub(crate) fn race_to_exit(
    [his_moves, her_moves]: [&Csr; 2],
    is_exit: impl Fn(u32) -> bool,
    start: View,
    work: &mut u64,
    budget: &Budget,
) -> Result<Option<List<u32>>> {
    let vertices = his_moves.vertices();
    let (mut bob, mut alice) = (Runner::new(vertices, budget)?, Search::new(vertices, budget)?);
    start.alice.iter().try_for_each(|token| alice.add(token.0))?;
    if start.turn == Player::Alice {
        alice.advance(her_moves)?;
    }
    if !alice.has_seen(start.bob.0) {
        bob.restart(start.bob.0)?;
    }
    let mut found = None;
    while !bob.layer().is_empty() {
        let exit_from =
            |from| his_moves.of(from).iter().find(|&&to| is_exit(to) && !alice.has_seen(to));
        if let Some(mut way) = bob.way_to(|from| exit_from(from).is_some())? {
            way.push(*exit_from(way[way.len() - 1]).expect("the way ends next to an exit"))?;
            found = Some(way);
            break;
        }
        // Elsewhere he must avoid both where she can be and where she can go next.
        alice.advance(her_moves)?;
        bob.advance(his_moves, |to| !alice.has_seen(to))?;
    }
    *work += bob.work() + alice.work();
    Ok(found)
}
