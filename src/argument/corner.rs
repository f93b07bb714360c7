//! Alice corners Bob when each of his moves ends on her vertex, or on one that she can step to.

use super::tuning::FETCHED_TOGETHER;
use crate::bits::{VertexSet, ones};
use crate::graph::Csr;
use crate::machine::prefetch;
use crate::{Graph, Player, Position};

/// Candidates that are compared with a list at once, in a vector or two.
const LANES: usize = 8;

/// Whether the game is over, or Alice ends it with her next move at the latest.
pub(super) fn is_lost_at_once(graph: &Graph, position: Position) -> bool {
    let (bob, alice) = (position.bob.0, position.alice.0);
    let is_covered = |vertex: u32| vertex == alice || graph.forward.has(alice, vertex);
    match position.turn {
        Player::Alice => is_covered(bob),
        Player::Bob => bob == alice || graph.forward.of(bob).iter().all(|&to| is_covered(to)),
    }
}

/// A search for a vertex from which Alice covers all of some moves. It intersects the lists of the
/// edges into those moves.
pub(super) struct Cornering<'a> {
    pub(super) graph: &'a Graph,
    pub(super) two_way: &'a VertexSet,
    /// Whether she covers the vertex that she stands on, or only its successors.
    pub(super) covers_own: bool,
    /// The vertices and edges looked at so far.
    pub(super) work: u64,
}

impl<'a> Cornering<'a> {
    /// The lists that hold the edges into `vertex`. An undirected graph is read from one side
    /// only, which halves what must be cached.
    #[inline(always)]
    fn side(&self, vertex: u32) -> &'a Csr {
        [&self.graph.backward, &self.graph.forward][usize::from(self.two_way.contains(vertex))]
    }

    /// Starts loading what the searches for `bobs` will read, if their moves are those that
    /// `is_move` likes. Each pass reads what the one before has asked for.
    #[inline(always)]
    pub(super) fn fetch(&self, bobs: &[u32], is_move: impl Fn(u32) -> bool) {
        let forward = &self.graph.forward;
        bobs.iter().for_each(|&bob| prefetch(&forward.offsets, bob as usize));
        bobs.iter().for_each(|&bob| forward.prefetch_list(bob));
        let (mut moves, mut count) = ([0; FETCHED_TOGETHER * Csr::SHORT_LIST], 0);
        for &bob in bobs {
            for &to in forward.of(bob).iter().take(Csr::SHORT_LIST) {
                moves[count % moves.len()] = to;
                count += usize::from(is_move(to));
            }
        }
        moves[..count].iter().for_each(|&to| prefetch(&self.side(to).offsets, to as usize));
        moves[..count].iter().for_each(|&to| self.side(to).prefetch_list(to));
    }

    /// The last of `candidates` that covers all `moves` and that `accept` likes. The last, because
    /// vertices are folded in ascending order, so that it is the likeliest to stay.
    ///
    /// `ARE_FETCHED` says that the lists of the candidates are in the cache too.
    #[inline(always)]
    pub(super) fn among<const ARE_FETCHED: bool>(
        &mut self,
        candidates: &[u32],
        moves: &[u32],
        accept: impl Fn(u32) -> bool,
    ) -> Option<u32> {
        for group in candidates.rchunks(LANES) {
            self.work += 1;
            let mut lanes = [0; LANES];
            for (lane, alice) in lanes.iter_mut().enumerate() {
                *alice = group[lane.min(group.len() - 1)];
            }
            // Short lists rule out candidates all at once. Long ones are searched for those that are left.
            let (mut left, mut has_long_list) = ([!0; LANES], false);
            for &to in moves {
                let sources = self.side(to).of(to);
                self.work += 1;
                if sources.len() > Csr::SHORT_LIST {
                    has_long_list = true;
                    continue;
                }
                let mut covers = [0; LANES];
                mark_equal(&lanes, if self.covers_own { to } else { u32::MAX }, &mut covers);
                for &source in sources {
                    mark_equal(&lanes, source, &mut covers);
                }
                for lane in 0..LANES {
                    left[lane] &= covers[lane];
                }
                if left == [0; LANES] {
                    break;
                }
            }
            let left =
                left.iter().take(group.len()).fold(0, |mask, &lane| 2 * mask + u64::from(lane & 1));
            for back in ones(left) {
                let alice = group[group.len() - 1 - back];
                if accept(alice)
                    && (!has_long_list || self.is_in_long_lists::<ARE_FETCHED>(alice, moves))
                {
                    return Some(alice);
                }
            }
        }
        None
    }

    /// As `among`, for all vertices. `moves` is not empty, and is reordered.
    #[inline(always)]
    pub(super) fn find(&mut self, moves: &mut [u32], accept: impl Fn(u32) -> bool) -> Option<u32> {
        // The move with the fewest edges into it leaves the fewest candidates, and the one with the
        // next fewest is the likeliest to rule them out.
        for first in 0..moves.len().min(2) {
            let keys = (first..moves.len()).map(|place| {
                (self.side(moves[place]).degree(moves[place]) as u64) << 32 | place as u64
            });
            let place = keys.min()? as u32;
            moves.swap(first, place as usize);
        }
        let (&pivot, others) = moves.split_first()?;
        let sources = self.side(pivot).of(pivot);
        if let found @ Some(_) = self.among::<false>(sources, others, &accept) {
            return found;
        }
        self.work += others.len() as u64;
        let covers = |&to: &u32| self.side(to).has(to, pivot);
        (self.covers_own && accept(pivot) && others.iter().all(covers)).then_some(pivot)
    }

    fn is_in_long_lists<const IS_FETCHED: bool>(&mut self, alice: u32, moves: &[u32]) -> bool {
        let forward = &self.graph.forward;
        moves.iter().all(|&to| {
            let (side, degree) = (self.side(to), self.side(to).degree(to));
            self.work += 1;
            // An edge is in two lists, and the shorter is quicker to search if both are at hand.
            degree <= Csr::SHORT_LIST
                || self.covers_own && to == alice
                || if IS_FETCHED && forward.degree(alice) < degree {
                    forward.has(alice, to)
                } else {
                    side.has(to, alice)
                }
        })
    }
}

/// Sets all bits of `marks` in the lanes that hold `vertex`. The compiler makes vector code of it.
#[inline(always)]
fn mark_equal(lanes: &[u32; LANES], vertex: u32, marks: &mut [u32; LANES]) {
    for lane in 0..LANES {
        marks[lane] |= u32::from(lanes[lane] == vertex).wrapping_neg();
    }
}
