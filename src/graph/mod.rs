//! Directed graphs in compressed sparse row (CSR) form.

mod build;
mod components;
mod csr;
mod distances;
mod heights;
mod order;
mod search;

use std::fmt;
use std::sync::Arc;

use crate::error::{Error, Result};
use crate::memory::{Budget, List};
pub(crate) use components::{for_each_component, for_each_component_up_to};
pub(crate) use csr::Csr;
pub(crate) use distances::Distances;
pub(crate) use heights::Heights;
pub(crate) use order::{local_order, sort_by_class};
pub(crate) use search::Search;

/// An edge as `[from, to]`.
pub(crate) type Edge = [u32; 2];

/// What to do to a list of edges, before it is a graph.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Changes {
    pub(crate) undirected: bool,
    pub(crate) reverse: bool,
    pub(crate) allow_pass: bool,
}

/// A vertex, numbered from 0. [`Graph`] has an example.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, bytemuck::Pod, bytemuck::Zeroable,
)]
#[repr(transparent)]
pub struct Vertex(pub u32);

impl Vertex {
    /// The vertex's number, for indexing a slice.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl From<u32> for Vertex {
    fn from(number: u32) -> Self {
        Self(number)
    }
}

impl AsRef<[Vertex]> for Vertex {
    fn as_ref(&self) -> &[Vertex] {
        std::slice::from_ref(self)
    }
}

impl fmt::Display for Vertex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// An immutable directed graph. Loops are kept, and a repeated edge is one edge.
///
/// It holds successors and predecessors, in 8 bytes a vertex and 8 bytes an edge. Clones share them.
///
/// ```
/// let graph = pursuit::Graph::from_edges(3, [(0, 1), (0, 2), (0, 1)])?;
/// assert_eq!(graph.successors(pursuit::Vertex(0)).len(), 2);
/// # Ok::<(), pursuit::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Graph {
    pub(crate) forward: Arc<Csr>,
    pub(crate) backward: Arc<Csr>,
}

impl Graph {
    /// The most vertices that a graph can have.
    pub const MAX_VERTICES: usize = 500_000_000;

    /// The most edges that a graph can be built from, repeats included.
    pub const MAX_EDGES: usize = 4_000_000_000;

    /// Builds the graph on the vertices `0..vertices` from edges `(from, to)`.
    ///
    /// A large graph is built in parallel on the current rayon pool.
    ///
    /// # Errors
    ///
    /// When an edge names a vertex that is not below `vertices`, or the graph passes the limits
    /// above or the memory available.
    pub fn from_edges(
        vertices: usize,
        edges: impl IntoIterator<Item = (u32, u32)>,
    ) -> Result<Self> {
        Self::from_edges_within(vertices, edges, None)
    }

    /// As [`from_edges`](Self::from_edges), for ends that may be [`Vertex`] too, and with a limit on
    /// the bytes for building. That takes 16 for each edge and 8 for each vertex.
    ///
    /// ```
    /// use pursuit::Graph;
    ///
    /// let graph = Graph::from_edges(3, [(0, 1), (1, 2)])?;
    /// let turned = graph.edges().map(|(from, to)| (to, from));
    /// assert_eq!(Graph::from_edges_within(3, turned, None)?, Graph::from_edges(3, [(1, 0), (2, 1)])?);
    /// assert!(Graph::from_edges_within(1_000_000, graph.edges(), Some(1 << 20)).is_err());
    /// # Ok::<(), pursuit::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for `from_edges`, with `memory_limit` in place of the memory available.
    pub fn from_edges_within<V: Into<Vertex>>(
        vertices: usize,
        edges: impl IntoIterator<Item = (V, V)>,
        memory_limit: Option<u64>,
    ) -> Result<Self> {
        let edges = Budget::new(memory_limit)
            .collect(edges.into_iter().map(|(from, to)| [from.into().0, to.into().0]))?;
        match edges.as_flattened().iter().find(|&&vertex| vertex as usize >= vertices) {
            Some(&vertex) => Err(Error::NoSuchVertex { vertex, vertices }),
            None => Self::build(vertices, edges).map(Self::uncharged),
        }
    }

    /// Builds from edges that are known to be in range, on the budget of their list. The graph stays
    /// charged to that.
    pub(crate) fn build(vertices: usize, mut edges: List<Edge>) -> Result<Self> {
        if vertices > Self::MAX_VERTICES {
            return Err(Error::TooLarge { what: "vertices", limit: Self::MAX_VERTICES as u64 });
        }
        Self::check_edge_count(edges.len())?;
        let budget = edges.budget().clone();
        budget.ensure(Self::least_bytes(vertices, edges.len()))?;
        let (forward, backward) = build::both(vertices, &mut edges, build::CHUNK, &budget)?;
        Ok(Self { forward: forward.into(), backward: backward.into() })
    }

    /// As `build`, after making `changes` to the edges.
    pub(crate) fn build_with(
        vertices: usize,
        mut edges: List<Edge>,
        changes: Changes,
    ) -> Result<Self> {
        let mirrored = if changes.undirected { edges.len() } else { 0 };
        let loops = if changes.allow_pass { vertices } else { 0 };
        edges
            .budget()
            .ensure(Self::least_bytes(vertices, edges.len()) + 12 * (mirrored + loops) as u64)?;
        edges.reserve_exact(mirrored + loops)?;
        if changes.reverse {
            edges.iter_mut().for_each(|edge| edge.reverse());
        }
        for index in 0..mirrored {
            let [from, to] = edges[index];
            edges.push([to, from])?;
        }
        (0..loops as u32).try_for_each(|vertex| edges.push([vertex; 2]))?;
        Self::build(vertices, edges)
    }

    /// This graph after `changes`. If they change nothing, it is shared and not built again.
    pub(crate) fn with(&self, changes: Changes, budget: &Budget) -> Result<Self> {
        let keeps_edges = !(changes.undirected || changes.reverse) || self.is_undirected();
        if keeps_edges && (!changes.allow_pass || self.has_all_loops()) {
            return Ok(self.clone());
        }
        let edges = budget.collect(self.edges().map(|(from, to)| [from.0, to.0]))?;
        Self::build_with(self.vertex_count(), edges, changes)
    }

    /// Whether every vertex has a loop, so that a token may always stay.
    pub fn has_all_loops(&self) -> bool {
        self.vertices().all(|Vertex(vertex)| self.forward.has(vertex, vertex))
    }

    /// Whether every edge has its reverse.
    pub fn is_undirected(&self) -> bool {
        self.forward == self.backward
    }

    /// What building takes for certain, beside the list of edges. Asking for it first refuses a
    /// graph that cannot fit before half of it is filled.
    fn least_bytes(vertices: usize, edges: usize) -> u64 {
        8 * vertices as u64 + 4 * edges as u64
    }

    /// Gives up the charge, for a graph that goes to a user.
    pub(crate) fn uncharged(mut self) -> Self {
        let lists = [&mut self.forward, &mut self.backward].into_iter().filter_map(Arc::get_mut);
        lists.for_each(|lists| lists.charge = None);
        self
    }

    pub(crate) fn check_edge_count(edges: usize) -> Result<()> {
        if edges > Self::MAX_EDGES {
            return Err(Error::TooLarge { what: "edges", limit: Self::MAX_EDGES as u64 });
        }
        Ok(())
    }

    /// The number of vertices.
    pub fn vertex_count(&self) -> usize {
        self.forward.vertices()
    }

    /// The number of distinct directed edges.
    pub fn edge_count(&self) -> usize {
        self.forward.targets.len()
    }

    /// All vertices, in ascending order.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = Vertex> + Clone + use<> {
        (0..self.vertex_count() as u32).map(Vertex)
    }

    /// All edges as `(from, to)`, in ascending order.
    pub fn edges(&self) -> impl Iterator<Item = (Vertex, Vertex)> + '_ {
        self.vertices().flat_map(|from| self.successors(from).iter().map(move |&to| (from, to)))
    }

    /// Where a token on `vertex` can move, in ascending order.
    ///
    /// # Panics
    ///
    /// When the graph has no such vertex.
    #[inline]
    pub fn successors(&self, vertex: Vertex) -> &[Vertex] {
        bytemuck::cast_slice(self.forward.of(vertex.0))
    }

    /// Where a token on `vertex` can have come from, in ascending order.
    ///
    /// # Panics
    ///
    /// When the graph has no such vertex.
    #[inline]
    pub fn predecessors(&self, vertex: Vertex) -> &[Vertex] {
        bytemuck::cast_slice(self.backward.of(vertex.0))
    }

    pub(crate) fn check(&self, Vertex(vertex): Vertex) -> Result<()> {
        let vertices = self.vertex_count();
        if vertex as usize >= vertices {
            return Err(Error::NoSuchVertex { vertex, vertices });
        }
        Ok(())
    }

    /// The vertices and edges together, which is what a pass over the graph costs.
    pub(crate) fn size(&self) -> u64 {
        (self.vertex_count() + self.edge_count()) as u64
    }

    /// The ordered pairs of edges that end on the same vertex: the sum of the squared in-degrees.
    pub(crate) fn converging_pairs(&self) -> u64 {
        self.vertices().map(|vertex| (self.backward.degree(vertex.0) as u64).pow(2)).sum()
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.forward.bytes() + self.backward.bytes()
    }

    /// The same graph with `order[i]` renamed to `i`. `rank` is the inverse of `order`.
    ///
    /// The lists of the result are not sorted, so it must not reach a user.
    pub(crate) fn renumbered(&self, order: &[u32], rank: &[u32], budget: &Budget) -> Result<Self> {
        let forward = self.forward.renumbered(order, rank, budget)?.into();
        Ok(Self { forward, backward: self.backward.renumbered(order, rank, budget)?.into() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_graph_that_cannot_fit_is_refused_before_any_of_it_is_built() {
        let budget = Budget::new(Some(3 << 20));
        let refused = Graph::build(500_000, budget.list());
        assert!(matches!(refused, Err(Error::OutOfMemory { .. })) && budget.peak() == 0);
    }
}
