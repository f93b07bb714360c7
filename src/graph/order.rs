//! Vertex orders that put states which are lost together next to each other.
//!
//! Each large strongly connected component stays in one piece, and so do the vertices that lead to
//! it, so that a small dense game inside a huge graph fills a few tiles instead of touching many.
//!
//! Inside the pieces, two orders compete: breadth-first layers around a centre, and compact balls.
//! Alice needs about as long from any two vertices that are equally far from Bob, so the better
//! order is the one whose blocks hold fewer different distances from a few sample vertices. A graph
//! with no distances to speak of is ordered by degree.

use std::cmp::Reverse;

use rayon::prelude::*;

use super::build::counts_to_starts;
use super::components::large_components;
use super::{Csr, Graph};
use crate::bits::VertexSet;
use crate::error::Result;
use crate::memory::{Budget, List};

/// A smaller component cannot fill a word, and is not worth keeping together.
const MIN_COMPONENT: usize = 64;

const UNREACHED: u32 = u32::MAX;

/// All vertices, in a good order for blocks of `block` vertices.
pub(crate) fn local_order(graph: &Graph, block: usize, budget: &Budget) -> Result<List<u32>> {
    let pieces = Pieces::new(graph, budget)?;
    let by_piece = sort_by_class(0..graph.vertex_count() as u32, &pieces.piece, budget)?;
    let outward = pieces.layers(by_piece.iter().copied())?;
    // Where all vertices are a few steps apart there is no locality to find, but hubs are alike.
    let depth = outward.depth.iter().max().map_or(0, |&depth| depth);
    let binary_tree_depth = graph.vertex_count().max(1).ilog2();
    if depth <= binary_tree_depth / 2 {
        let degrees = || graph.vertices().map(|vertex| graph.forward.degree(vertex.0) as u32);
        let most = degrees().max().unwrap_or(0);
        let shortfalls = budget.collect(degrees().map(|degree| most - degree))?;
        let by_degree = sort_by_class(0..shortfalls.len() as u32, &shortfalls, budget)?;
        return sort_by_class(by_degree.iter().copied(), &pieces.piece, budget);
    }
    let candidates = || {
        let across = pieces.layers(outward.order.iter().rev().copied())?;
        let (layers, balls) = rayon::join(
            || pieces.layers(pieces.midpoints(&across)?.iter().copied()),
            || pieces.balls(&across.order, block),
        );
        Result::<_>::Ok([layers?.order, balls?])
    };
    // Two more searches from elsewhere. Others would steady the choice, at a pass over the graph each.
    let sample = |third: usize| {
        let (before, after) = by_piece.split_at(by_piece.len() * third / 3);
        pieces.layers(after.iter().chain(before).copied())
    };
    let (candidates, (second, third)) =
        rayon::join(candidates, || rayon::join(|| sample(1), || sample(2)));
    let ([layers, balls], samples) = (candidates?, [&outward, &second?, &third?]);
    let score = |order: &[u32]| {
        samples
            .par_iter()
            .map(|sample| spread(order, &sample.depth, block, budget))
            .sum::<Result<usize>>()
    };
    // Balls keep neighbours closer, which helps on Bob's side. So layers must win clearly.
    let mut order = if 4 * score(&layers)? <= 3 * score(&balls)? { layers } else { balls };
    pieces.part_by_colour(&mut order, &outward.depth, block)?;
    Ok(order)
}

/// `base` by ascending class. Vertices of one class keep their order.
pub(crate) fn sort_by_class(
    base: impl ExactSizeIterator<Item = u32>,
    class: &[u32],
    budget: &Budget,
) -> Result<List<u32>> {
    let mut next = budget.zeroed::<u32>(class.iter().max().map_or(0, |&last| last as usize + 1))?;
    class.iter().for_each(|&class| next[class as usize] += 1);
    counts_to_starts(&mut next);
    let mut order = budget.zeroed::<u32>(base.len())?;
    for vertex in base {
        let place = &mut next[class[vertex as usize] as usize];
        order[*place as usize] = vertex;
        *place += 1;
    }
    Ok(order)
}

/// How many different pairs of a block and a depth there are.
fn spread(order: &[u32], depth: &[u32], block: usize, budget: &Budget) -> Result<usize> {
    // For each depth, the last block that had it, from 1.
    let mut latest = budget.zeroed::<u32>(order.len())?;
    let mut pairs = 0;
    for (number, vertices) in (1..).zip(order.chunks(block)) {
        budget.check_time()?;
        for &vertex in vertices {
            let before = std::mem::replace(&mut latest[depth[vertex as usize] as usize], number);
            pairs += usize::from(before != number);
        }
    }
    Ok(pairs)
}

struct Pieces<'a> {
    graph: &'a Graph,
    piece: List<u32>,
    /// The edges without their directions, but for loops and those that join different pieces.
    links: Csr,
    budget: &'a Budget,
}

/// Breadth-first searches that together cover the graph, one after another.
struct Layers {
    order: List<u32>,
    depth: List<u32>,
}

impl<'a> Pieces<'a> {
    fn new(graph: &'a Graph, budget: &'a Budget) -> Result<Self> {
        let piece = large_components(graph, MIN_COMPONENT, budget)?;
        let (mut offsets, mut targets) = (budget.filled(1, 0)?, budget.list());
        for (vertex, &own) in (0..).zip(piece.iter()) {
            budget.tick(vertex as usize)?;
            let (forward, backward) = (graph.forward.of(vertex), graph.backward.of(vertex));
            let is_link = |to| (to != vertex) & (piece[to as usize] == own);
            targets.extend_where(forward, is_link)?;
            if !forward.iter().eq(backward) {
                targets.extend_where(backward, is_link)?;
            }
            // Twice the edges may be too many for an offset. An order is as valid without the rest.
            targets.truncate(u32::MAX as usize);
            offsets.push(targets.len() as u32)?;
        }
        Ok(Self { graph, piece, links: Csr::new(offsets, targets)?, budget })
    }

    fn together(&self, one: u32, other: u32) -> bool {
        self.piece[one as usize] == self.piece[other as usize]
    }

    /// Appends up to `limit` vertices around `root` to `order`, nearest first. `claim` is asked
    /// whether a vertex is free to take, and is told the vertex that it was reached from.
    fn grow(
        &self,
        root: u32,
        limit: usize,
        order: &mut List<u32>,
        mut claim: impl FnMut(u32, u32) -> bool,
    ) -> Result<()> {
        let (mut head, end) = (order.len(), order.len() + limit);
        order.push(root)?;
        while head < order.len() && order.len() < end {
            self.budget.tick(head)?;
            self.links.prefetch_ahead(&order[head..]);
            let vertex = order[head];
            for &next in self.links.of(vertex) {
                if order.len() < end && claim(next, vertex) {
                    order.push(next)?;
                }
            }
            head += 1;
        }
        Ok(())
    }

    /// Searches from each root that an earlier search has not reached.
    fn layers(&self, roots: impl Iterator<Item = u32>) -> Result<Layers> {
        let vertices = self.graph.vertex_count();
        let mut depth = self.budget.filled(vertices, UNREACHED)?;
        let mut order = self.budget.with_capacity(vertices)?;
        for root in roots {
            if depth[root as usize] == UNREACHED {
                depth[root as usize] = 0;
                self.grow(root, vertices - order.len(), &mut order, |next, from| {
                    let free = depth[next as usize] == UNREACHED;
                    if free {
                        depth[next as usize] = depth[from as usize] + 1;
                    }
                    free
                })?;
            }
        }
        Ok(Layers { order, depth })
    }

    /// For each search, the vertex halfway back from its deepest one. When the search began at
    /// the rim of a tree, that is the tree's centre.
    fn midpoints(&self, layers: &Layers) -> Result<List<u32>> {
        let depth = |vertex: u32| layers.depth[vertex as usize];
        let searches = layers.order.chunk_by(|_, &next| depth(next) != 0);
        self.budget.collect(searches.map(|search| {
            let deepest = search[search.len() - 1];
            (0..depth(deepest) / 2).fold(deepest, |vertex, _| {
                let mut links = self.links.of(vertex).iter().copied();
                links.find(|&next| depth(next) < depth(vertex)).unwrap_or(vertex)
            })
        }))
    }

    /// In a bipartite piece a level holds only the states of one parity. Parting the two colours
    /// within every two blocks makes its words full, and not half full.
    fn part_by_colour(&self, order: &mut [u32], depth: &[u32], block: usize) -> Result<()> {
        let mut is_mixed = VertexSet::new(
            self.piece.iter().max().map_or(0, |&last| last as usize + 1),
            self.budget,
        )?;
        for (from, &piece) in (0..).zip(self.piece.iter()) {
            self.budget.tick(from as usize)?;
            let is_level =
                |&to: &u32| self.together(from, to) && depth[to as usize] == depth[from as usize];
            if !is_mixed.contains(piece) && self.graph.forward.of(from).iter().any(is_level) {
                is_mixed.insert(piece);
            }
        }
        let key = |&vertex: &u32| {
            let piece = self.piece[vertex as usize];
            (
                Reverse(piece),
                piece.is_multiple_of(2)
                    && !is_mixed.contains(piece)
                    && depth[vertex as usize] % 2 == 1,
            )
        };
        order
            .par_chunks_mut(2 * block)
            .try_for_each(|vertices| self.budget.check_time().map(|()| vertices.sort_by_key(key)))
    }

    /// Cuts `base` into balls that fill a block each, and those into balls that fill a word.
    fn balls(&self, base: &[u32], block: usize) -> Result<List<u32>> {
        let coarse = self.cut(base, base.len(), block)?;
        self.cut(&coarse, block, 64)
    }

    /// Rearranges each stretch of `stretch` vertices of `base` into balls of `size`.
    fn cut(&self, base: &[u32], stretch: usize, size: usize) -> Result<List<u32>> {
        let mut free = VertexSet::new(base.len(), self.budget)?;
        let mut order = self.budget.with_capacity(base.len())?;
        for roots in base.chunks(stretch) {
            roots.iter().for_each(|&vertex| _ = free.insert(vertex));
            for &root in roots {
                if free.remove(root) {
                    let room = size - order.len() % size;
                    self.grow(root, room, &mut order, |next, _| free.remove(next))?;
                }
            }
        }
        Ok(order)
    }
}
