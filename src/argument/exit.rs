//! The race to an exit, under rules that have one.

use std::collections::BinaryHeap;

use super::runner::Runner;
use super::tuning::RACED_EXITS;
use crate::bits::VertexSet;
use crate::error::Result;
use crate::graph::{Csr, Distances, Search};
use crate::memory::{Budget, List};
use crate::position::View;
use crate::{Graph, Player, Vertex};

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

/// With `player` on `tokens` and `turn` to move: starts of the other from which Bob wins that race.
///
/// Against a start of hers, those are all. From one of his, only a shortest way to each of the nearest exits is tried.
pub(crate) fn races_to_exits(
    graphs: [&Graph; 2],
    exits: &[Vertex],
    (player, tokens): (Player, &[Vertex]),
    turn: Player,
    budget: &Budget,
) -> Result<VertexSet> {
    let ([his, hers], lead) = (graphs, u32::from(turn == Player::Alice));
    let roots = tokens.iter().map(|token| token.0);
    let distances = Distances::new(&graphs[player as usize].forward, roots, budget)?;
    if player == Player::Alice {
        // The last move with which he may enter an exit, and that with which he may come to another vertex.
        let enters = |&Vertex(exit): &Vertex| Some((distances.of(exit).checked_sub(lead)?, exit));
        let latest = |vertex| distances.of(vertex).checked_sub(1 + lead);
        return in_time(&his.backward, exits.iter().filter_map(enters), latest, budget);
    }
    let mut won = VertexSet::new(his.vertex_count(), budget)?;
    let is_exit = |&&vertex: &&u32| exits.binary_search(&Vertex(vertex)).is_ok();
    for &exit in distances.order().iter().filter(is_exit).take(RACED_EXITS) {
        let way = distances.way_to(&his.backward, exit)?;
        // The last move with which she can cut that way on each vertex.
        let cuts = (lead..)
            .zip(way.iter())
            .map(|(moves, &vertex)| (moves.saturating_sub(u32::from(vertex == exit)), vertex));
        let cutting = in_time(&hers.backward, cuts, |_| Some(u32::MAX), budget)?;
        his.vertices()
            .filter(|alice| !cutting.contains(alice.0))
            .for_each(|alice| _ = won.insert(alice.0));
    }
    Ok(won)
}

/// The starts from which a token gets to one of `goals` in time. Each goal is the last move with which it
/// may come there, and the vertex. `latest` gives that move for other vertices. `sources` are the edges turned round.
fn in_time(
    sources: &Csr,
    goals: impl Iterator<Item = (u32, u32)>,
    latest: impl Fn(u32) -> Option<u32>,
    budget: &Budget,
) -> Result<VertexSet> {
    let mut starts = VertexSet::new(sources.vertices(), budget)?;
    let _heap = budget.charge(2 * sources.bytes())?;
    // As in Dijkstra's search, a vertex is settled when no other has more moves to spare.
    let mut open: BinaryHeap<_> = goals.collect();
    while let Some((moves, vertex)) = open.pop() {
        if starts.insert(vertex) && moves > 0 {
            budget.tick(vertex as usize)?;
            let before = sources.of(vertex).iter().filter(|&&from| !starts.contains(from));
            open.extend(before.filter_map(|&from| Some((latest(from)?.min(moves - 1), from))));
        }
    }
    Ok(starts)
}
