//! One generated case.

use std::io::{self, Write};

use super::{Recipe, Rng, families, random_start};
use crate::error::Result;
use crate::format::write_case;
use crate::graph::Edge;
use crate::memory::Budget;
use crate::{Graph, Position};

/// A graph with its edges in the order in which they are written, and a start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TestCase {
    pub(crate) vertices: u32,
    pub(crate) edges: Vec<Edge>,
    pub(crate) start: Position,
    pub(crate) is_fallback: bool,
}

impl TestCase {
    /// A graph of the recipe, which is checked and not `Mixed`, with a random start.
    pub(crate) fn draw(recipe: &Recipe, rng: &mut Rng, budget: &Budget) -> Result<Self> {
        let vertices = recipe.vertices;
        let mut edges = families::edges(recipe, rng, budget)?;
        if recipe.allow_pass {
            (0..vertices).try_for_each(|vertex| edges.push([vertex; 2]))?;
        }
        let mut labels = budget.collect(0..vertices)?;
        rng.shuffle(&mut labels);
        edges.as_flattened_mut().iter_mut().for_each(|end| *end = labels[*end as usize]);
        rng.shuffle(&mut edges);
        Ok(Self {
            vertices,
            edges: edges.into_vec(),
            start: random_start(vertices, rng),
            is_fallback: false,
        })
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

    /// Whether the graph has no start of the kind that was wanted, so that it got another.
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
