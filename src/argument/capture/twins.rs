//! Alice's moves by twins: each takes her to the vertex that was merged with Bob's earliest.

use crate::argument::twins::Twins;
use crate::error::Result;
use crate::memory::List;
use crate::{Graph, Player, Position};

/// The classes as trees that record each merge. The smaller class went below the larger, so they are shallow.
pub(super) struct Merges(List<Merge>);

/// How a vertex ceased to stand for its class.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Merge {
    /// The place of the merge in their order, or `u32::MAX` for a root.
    time: u32,
    into: u32,
    /// The most moves that she needs from a pair that this merge has joined.
    depth: u32,
}

impl Merges {
    pub(super) fn new(graph: &Graph, twins: &Twins) -> Result<Self> {
        let (budget, vertices) = (twins.steps.budget(), graph.vertex_count());
        let mut merges = budget.filled(vertices, Merge { time: u32::MAX, into: 0, depth: 0 })?;
        // For each vertex, one nearer to the root of its class. For a root, the greatest depth in that.
        let mut roots = budget.collect(0..vertices as u32)?;
        let mut depths = budget.zeroed::<u32>(vertices)?;
        for (time, &[gone, kept]) in (0..).zip(twins.steps.iter()) {
            budget.tick(time as usize)?;
            let below = graph.forward.of(gone).iter().map(|&to| depths[root(&mut roots, to)]);
            let depth = 1 + below.max().unwrap_or(0);
            let (gone, into) = (gone as usize, kept as usize);
            (merges[gone], roots[gone]) = (Merge { time, into: kept, depth }, kept);
            depths[into] = depth.max(depths[gone]).max(depths[into]);
        }
        Ok(Self(merges))
    }

    /// The merge that put two different vertices into one class, if any did.
    fn joining(&self, mut one: u32, mut other: u32) -> Option<Merge> {
        loop {
            if self.0[other as usize].time < self.0[one as usize].time {
                (one, other) = (other, one);
            }
            let merge = Some(self.0[one as usize]).filter(|merge| merge.time != u32::MAX)?;
            if merge.into == other {
                return Some(merge);
            }
            one = merge.into;
        }
    }

    /// Of her `moves`, none of which captures.
    pub(super) fn step(&self, moves: &[u32], bob: u32) -> Option<u32> {
        let twins = moves.iter().filter_map(|&to| Some((self.joining(to, bob)?, to)));
        twins.min().map(|(_, to)| to)
    }

    pub(super) fn most_moves(&self, graph: &Graph, start: Position) -> u64 {
        let (bob, alice) = (start.bob.0, start.alice.0);
        let depth = |twin| self.joining(twin, bob).map_or(0, |merge| u64::from(merge.depth));
        match start.turn {
            Player::Bob => depth(alice),
            Player::Alice if graph.forward.has(alice, bob) => 1,
            Player::Alice => 1 + self.step(graph.forward.of(alice), bob).map_or(0, depth),
        }
    }
}

/// Halves the path to the root on the way.
fn root(roots: &mut [u32], vertex: u32) -> usize {
    let mut vertex = vertex as usize;
    while roots[vertex] as usize != vertex {
        roots[vertex] = roots[roots[vertex] as usize];
        vertex = roots[vertex] as usize;
    }
    vertex
}
