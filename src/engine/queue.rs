//! The plain retrograde search, in O(n·m) time. It works backwards from the lost positions over
//! predecessor lists, and counts for each position with Bob to move the moves that may still save him.

use std::ops::SubAssign;

use super::Job;
use super::baseline::{Marks, Steps};
use crate::error::Result;
use crate::{Graph, Player, Position, Vertex};

pub(crate) fn solve(graph: &Graph, job: &Job) -> Result<Marks> {
    // The counters are most of the memory, and so most of the time: they are as narrow as can be.
    let degrees = graph.vertices().map(|vertex| graph.successors(vertex).len());
    if degrees.clone().all(|degree| degree <= u16::MAX.into()) {
        search(graph, &job.budget.collect(degrees.map(|degree| degree as u16))?, job)
    } else {
        search(graph, &job.budget.collect(degrees.map(|degree| degree as u32))?, job)
    }
}

fn search<Count>(graph: &Graph, degrees: &[Count], job: &Job) -> Result<Marks>
where
    Count: Copy + PartialEq + SubAssign + From<u8>,
{
    let (n, zero, one) = (graph.vertex_count(), Count::from(0), Count::from(1));
    let (mut lost, mut steps) = (Marks::new(n, size_of::<Count>() as u64, job)?, Steps::new(job));
    // `escapes[alice * n + bob]` counts Bob's moves that are not known to lose. At zero he has lost.
    let mut escapes = job.budget.with_capacity(n * n)?;
    (0..n).try_for_each(|_| {
        job.budget.check_time().and_then(|()| escapes.extend_from_slice(degrees))
    })?;

    // The queue is two lists of pairs (Bob, Alice), one for each player to move. They hold the lost
    // positions whose predecessors are yet to be looked at, and each is emptied in turn.
    let (mut bob_to_move, mut alice_to_move) = (job.budget.list(), job.budget.list());
    for bob in graph.vertices() {
        job.budget.check_time()?;
        lost.insert(Position::new(bob, bob, Player::Alice));
        alice_to_move.push((bob, bob))?;
        escapes[bob.index() * n + bob.index()] = zero;
        // Bob has lost where the tokens meet, and against every vertex if he is stuck.
        let fatal = if degrees[bob.index()] == zero { 0..n as u32 } else { bob.0..bob.0 + 1 };
        fatal.map(Vertex).try_for_each(|alice| bob_to_move.push((bob, alice)))?;
    }
    while !bob_to_move.is_empty() {
        for &(bob, alice) in bob_to_move.iter() {
            steps.count_one()?;
            for &from in graph.predecessors(alice) {
                if lost.insert(Position::new(bob, from, Player::Alice)) {
                    alice_to_move.push((bob, from))?;
                }
            }
        }
        bob_to_move.clear();
        for &(bob, alice) in alice_to_move.iter() {
            steps.count_one()?;
            let row = &mut escapes[alice.index() * n..][..n];
            for &from in graph.predecessors(bob) {
                let left = &mut row[from.index()];
                if *left != zero {
                    *left -= one;
                    if *left == zero {
                        bob_to_move.push((from, alice))?;
                    }
                }
            }
        }
        alice_to_move.clear();
    }
    lost.set_bob_to_move(&escapes, |left| left == zero);
    Ok(lost)
}
