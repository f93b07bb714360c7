//! The race to an exit, under rules that have one.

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
    let search = || Search::new(his_moves.vertices(), budget);
    let (mut bob, mut alice) = (search()?, search()?);
    // For each vertex that he has visited, the place of the one before it.
    let mut came_from = budget.filled(1, 0)?;
    start.alice.iter().try_for_each(|token| alice.add(token.0))?;
    if start.turn == Player::Alice {
        alice.advance(her_moves)?;
    }
    if !alice.has_seen(start.bob.0) {
        bob.add(start.bob.0)?;
    }
    let mut last_step = None;
    while !bob.layer().is_empty() {
        let first_place = bob.visited().len() - bob.layer().len();
        last_step = (first_place..).zip(bob.layer()).find_map(|(place, &from)| {
            let exit = his_moves.of(from).iter().find(|&&to| is_exit(to) && !alice.has_seen(to))?;
            Some((place, *exit))
        });
        if last_step.is_some() {
            break;
        }
        // Elsewhere he must avoid both where she can be and where she can go next.
        alice.advance(her_moves)?;
        bob.advance_where(his_moves, |place, to| {
            let is_safe = !alice.has_seen(to);
            is_safe.then(|| came_from.push(place as u32)).transpose().map(|_| is_safe)
        })?;
    }
    *work += bob.work() + alice.work();
    let Some((place, exit)) = last_step else { return Ok(None) };
    let back = |&place: &usize| (place > 0).then(|| came_from[place] as usize);
    let before = std::iter::successors(Some(place), back).map(|place| bob.visited()[place]);
    let mut way = budget.collect([exit].into_iter().chain(before))?;
    way.reverse();
    Ok(Some(way))
}
