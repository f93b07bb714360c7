//! The table of a thin game, one of Alice's components at a time.
//!
//! A column depends only on the columns of her moves. Where her strongly connected components are
//! small, levels would each add a few states to most columns. Taking the components from the sinks up
//! finishes a column in one visit instead.
//!
//! Both players' vertices are numbered in that order, so the vertices below the start of a component are a set
//! that Bob cannot leave. Once he is lost on all of such a set, he is against every vertex that reaches
//! hers. That set is a column's *floor*, and takes neither time nor storage.

mod component;

use component::Component;

use super::groups::{GROUP, Groups};
use super::numbering::Numbering;
use crate::bits::VertexSet;
use crate::engine::Job;
use crate::error::Result;
use crate::graph::{Csr, Heights, for_each_component_up_to};
use crate::memory::List;
use crate::{Graph, Player, Position, Vertex};

/// Where Bob loses on his turn against one vertex.
#[derive(Clone, Copy)]
struct Column {
    floor: u32,
    /// Its bits are this many words from `start` on. The first is the word that the floor ends in.
    len: u32,
    start: usize,
}

pub(crate) struct Columns {
    graph: Graph,
    numbering: Numbering,
    columns: List<Column>,
    words: List<u64>,
    counts: [u64; 2],
}

/// The graph in the order of its components, and what the search needs to know of that.
struct OrderedGraph<'a> {
    graph: &'a Graph,
    /// The edges within each component, backwards.
    inward: Csr,
    /// The vertices whose only predecessor is the next one, and has no other move.
    straight: VertexSet,
    /// The vertices with a move to the number before, and those of them that have no other.
    descending: [VertexSet; 2],
    groups: Groups<'a>,
    /// For each vertex and for the end, where its component starts.
    starts: List<u32>,
    /// If a column's lost bits lie in its first `w` words, only vertices in the first `reach[w]` words
    /// can be trapped there: every later vertex has a move beyond word `w`.
    reach: List<u32>,
    /// How many vertices have a finite height. They come first.
    finite: u32,
}

/// Gives nothing if a component is large, or if most of the bits would be empty or slow to find.
pub(crate) fn solve(graph: &Graph, heights: &Heights, job: &Job) -> Result<Option<Columns>> {
    let (vertices, budget) = (graph.vertex_count(), &job.budget);
    let Some((numbering, starts)) = components(graph, heights, job)? else { return Ok(None) };
    let renumbered = numbering.apply(graph)?;
    let ordered = OrderedGraph::new(&renumbered, starts, heights.finite_count() as u32, job)?;
    let (columns, words) = (budget.with_capacity(vertices)?, budget.list());
    let mut table = Columns { graph: graph.clone(), numbering, columns, words, counts: [0; 2] };
    let mut component = Component::new(&ordered, job);
    for members in ordered.starts[..vertices].chunk_by(u32::eq) {
        if !component.solve(members[0]..members[0] + members.len() as u32, &mut table)? {
            return Ok(None);
        }
    }
    Ok(Some(table))
}

/// The numbering from the sinks up and the starts of the components, unless one is large.
fn components(
    graph: &Graph,
    heights: &Heights,
    job: &Job,
) -> Result<Option<(Numbering, List<u32>)>> {
    let (vertices, budget) = (graph.vertex_count(), &job.budget);
    let most = job.tuning.largest_thin_component(graph);
    if heights.finite_count() == vertices || most == 0 {
        return Ok(None);
    }
    let (mut order, mut starts) = (budget.with_capacity(vertices)?, budget.list());
    let mut endless = VertexSet::from_fn(vertices, budget, |_| true)?;
    for &vertex in heights.layers().flatten() {
        endless.remove(vertex);
        starts.push(order.len() as u32)?;
        order.push(vertex)?;
    }
    let are_thin = for_each_component_up_to(most, graph, Some(&endless), budget, &mut |members| {
        starts.resize(order.len() + members.len(), order.len() as u32)?;
        // They come as the search met them, so this puts most moves before their sources.
        members.iter().rev().try_for_each(|&member| order.push(member))
    })?;
    starts.push(vertices as u32)?;
    are_thin.then(|| Ok((Numbering::of(order)?, starts))).transpose()
}

impl<'a> OrderedGraph<'a> {
    fn new(graph: &'a Graph, starts: List<u32>, finite: u32, job: &Job) -> Result<Self> {
        let (vertices, budget) = (graph.vertex_count(), &job.budget);
        let mut reach = budget.zeroed::<u32>(vertices.div_ceil(GROUP) + 1)?;
        for vertex in 0..vertices as u32 {
            let words =
                graph.forward.of(vertex).iter().max().map_or(0, |&to| to as usize / GROUP + 1);
            reach[words] = vertex / GROUP as u32 + 1;
        }
        (1..reach.len()).for_each(|words| reach[words] = reach[words].max(reach[words - 1]));
        let is_inward = |to: u32, from: u32| starts[to as usize] == starts[from as usize];
        Ok(Self {
            graph,
            inward: graph.backward.filtered(is_inward, budget)?,
            straight: VertexSet::from_fn(vertices, budget, |vertex| {
                graph.backward.of(vertex) == [vertex + 1] && graph.forward.degree(vertex + 1) == 1
            })?,
            descending: [
                VertexSet::from_fn(vertices, budget, |own| {
                    graph.forward.of(own).contains(&own.wrapping_sub(1))
                })?,
                VertexSet::from_fn(vertices, budget, |own| {
                    graph.forward.of(own) == [own.wrapping_sub(1)]
                })?,
            ],
            groups: Groups::new(vertices, [&graph.forward, &graph.backward], job.tuning, budget)?,
            starts,
            reach,
            finite,
        })
    }
}

impl Columns {
    /// The floor of a column, and its words from the one that the floor ends in.
    #[inline(always)]
    fn column(&self, alice: u32) -> (u32, &[u64]) {
        let Column { floor, len, start } = self.columns[alice as usize];
        (floor, &self.words[start..][..len as usize])
    }

    /// There is no table for Alice's turn, so that is derived.
    #[inline]
    pub(crate) fn is_lost(&self, position: Position) -> bool {
        let bob = self.numbering.inner(position.bob);
        let is_lost = |&alice: &Vertex| {
            let (floor, words) = self.column(self.numbering.inner(alice));
            let word = || words.get((bob / 64 - floor / 64) as usize);
            bob < floor || word().is_some_and(|word| word >> (bob % 64) & 1 != 0)
        };
        match position.turn {
            Player::Bob => is_lost(&position.alice),
            Player::Alice => {
                position.bob == position.alice
                    || self.graph.successors(position.alice).iter().any(is_lost)
            }
        }
    }

    pub(crate) fn count(&self, turn: Player) -> u64 {
        self.counts[turn as usize]
    }
}
