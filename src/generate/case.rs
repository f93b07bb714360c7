//! One generated case.

use std::io::{self, Write};

use super::{Recipe, Rng, families, random_start};
use crate::error::{Error, Result};
use crate::format::write_case;
use crate::graph::Edge;
use crate::memory::Budget;
use crate::{Graph, Position, Vertex};

/// A graph with its edges in the order in which they are written, and a start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TestCase {
    pub(crate) vertices: u32,
    pub(crate) edges: Vec<Edge>,
    pub(crate) start: Position,
    pub(crate) is_fallback: bool,
}

impl TestCase {
    /// A case of your own, in which Bob moves first.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// use pursuit::generate::TestCase;
    /// use pursuit::{Graph, check};
    ///
    /// // Suppose that a program fails whenever there is a loop.
    /// let graph = Graph::from_edges(9, [(0, 1), (1, 5), (5, 5), (7, 2)])?;
    /// let mut cases = vec![TestCase::new(&graph, 0, 1)?];
    /// let has_loop = |case: &TestCase| case.graph().unwrap().edges().any(|(from, to)| from == to);
    /// let _ = check::shrink::<()>(&mut cases, |cases| ControlFlow::Continue(has_loop(&cases[0])));
    /// assert_eq!((cases[0].vertex_count(), cases[0].edge_count()), (3, 1));
    /// # Ok::<(), pursuit::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// When a start is not on the graph.
    pub fn new(graph: &Graph, bob: impl Into<Vertex>, alice: impl Into<Vertex>) -> Result<Self> {
        let start = Position::start(bob, alice);
        graph.check(start.bob)?;
        graph.check(start.alice)?;
        let edges = graph.edges().map(|(from, to)| [from.0, to.0]).collect();
        Ok(Self { vertices: graph.vertex_count() as u32, edges, start, is_fallback: false })
    }

    /// A graph of the recipe, which is checked and not `Mixed`, with a random start.
    pub(crate) fn draw(recipe: &Recipe, rng: &mut Rng, budget: &Budget) -> Result<Self> {
        let vertices = recipe.vertices;
        let mut edges = families::edges(recipe, rng, budget)?;
        if recipe.allow_pass {
            (0..vertices).try_for_each(|vertex| edges.push([vertex; 2]))?;
        }
        relabel(&mut edges, &mut budget.collect(0..vertices)?, rng);
        Ok(Self {
            vertices,
            edges: edges.into_vec(),
            start: random_start(vertices, rng),
            is_fallback: false,
        })
    }

    /// The same game under other labels, with its edges in another order.
    pub(crate) fn shuffled(mut self, rng: &mut Rng) -> Self {
        let mut labels: Vec<_> = (0..self.vertices).collect();
        relabel(&mut self.edges, &mut labels, rng);
        let Position { bob, alice, .. } = self.start;
        Self { start: Position::start(labels[bob.index()], labels[alice.index()]), ..self }
    }

    /// Drops the last edges, if there are more than `most`.
    pub fn limit_edges(&mut self, most: u64) {
        self.edges.truncate(most.try_into().unwrap_or(usize::MAX));
    }

    /// The number of vertices.
    pub fn vertex_count(&self) -> usize {
        self.vertices as usize
    }

    /// The number of edges.
    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }

    /// The start, with Bob to move.
    pub fn start(&self) -> Position {
        self.start
    }

    /// Replaces the start, and keeps the order of the edges.
    ///
    /// # Errors
    ///
    /// When a vertex is not on the graph.
    pub fn set_start(&mut self, bob: impl Into<Vertex>, alice: impl Into<Vertex>) -> Result<()> {
        let start = Position::start(bob, alice);
        let vertex = start.bob.0.max(start.alice.0);
        if vertex >= self.vertices {
            return Err(Error::NoSuchVertex { vertex, vertices: self.vertex_count() });
        }
        self.start = start;
        Ok(())
    }

    /// Whether the graph has no start of the kind that was wanted, so that it got another.
    /// With balanced starts, a case counts only if no later one can make up for it.
    pub fn is_fallback(&self) -> bool {
        self.is_fallback
    }

    /// Builds the graph.
    ///
    /// # Errors
    ///
    /// When it does not fit in the memory available.
    pub fn graph(&self) -> Result<Graph> {
        self.graph_within(&Budget::new(None))
    }

    pub(crate) fn graph_within(&self, budget: &Budget) -> Result<Graph> {
        Graph::build(self.vertex_count(), budget.collect(self.edges.iter().copied())?)
            .map(Graph::uncharged)
    }

    /// Writes the case as the contest does, with vertices numbered from 1. A contest input is the
    /// number of cases on a line, then the cases.
    ///
    /// # Errors
    ///
    /// Those of `out`.
    pub fn write(&self, out: &mut (impl Write + ?Sized)) -> io::Result<()> {
        write_case(out, self.vertices, &self.edges, self.start)
    }
}

/// Shuffles `labels`, renames each vertex to its label, and shuffles the edges.
fn relabel(edges: &mut [Edge], labels: &mut [u32], rng: &mut Rng) {
    rng.shuffle(labels);
    edges.as_flattened_mut().iter_mut().for_each(|end| *end = labels[*end as usize]);
    rng.shuffle(edges);
}
