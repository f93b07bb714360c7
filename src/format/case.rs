//! One graph of an input, before and after it is built.

use rayon::prelude::*;

use super::ReadOptions;
use super::names::Names;
use crate::error::Result;
use crate::graph::{Changes, Edge};
use crate::memory::List;
use crate::{Graph, Position};

/// One graph as it was read. Building it is a separate step, so that it can run on another thread.
#[derive(Debug)]
pub struct Case {
    pub(super) number: u64,
    pub(crate) names: Names,
    pub(crate) edges: List<Edge>,
    pub(super) start: Option<Position>,
    /// Whether each edge stands for both directions.
    pub(super) undirected: bool,
    reverse: bool,
    allow_pass: bool,
    /// The line of a graph in the graph6 family.
    pub(super) line: Option<List<u8>>,
    pub(super) notes: Vec<String>,
}

/// A graph with what its file says about it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Instance {
    /// The graph, after the changes that [`ReadOptions`] asked for.
    pub graph: Graph,
    /// The start, in a format that has one.
    pub start: Option<Position>,
    /// What the file calls the vertices.
    pub names: Names,
}

impl Case {
    pub(super) fn new(names: Names, edges: List<Edge>) -> Self {
        Self {
            number: 1,
            names,
            edges,
            start: None,
            undirected: false,
            reverse: false,
            allow_pass: false,
            line: None,
            notes: Vec::new(),
        }
    }

    pub(super) fn apply(&mut self, options: &ReadOptions) {
        self.undirected |= options.undirected;
        (self.reverse, self.allow_pass) = (options.reverse, options.allow_pass);
    }

    /// Its place in the input, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// What the file calls the vertices, and how many there are.
    pub fn names(&self) -> &Names {
        &self.names
    }

    /// How many edges the file lists, repeats included.
    pub fn listed_edges(&self) -> usize {
        self.edges.len()
    }

    /// The graph's own line, if the format is graph6, sparse6 or digraph6.
    pub fn line(&self) -> Option<&[u8]> {
        self.line.as_deref()
    }

    /// The start, in a format that has one.
    pub fn start(&self) -> Option<Position> {
        self.start
    }

    pub(crate) fn changes(&self) -> Changes {
        Changes { undirected: self.undirected, reverse: self.reverse, allow_pass: self.allow_pass }
    }

    /// Choices of the reader that the user may want to know of, such as a skipped title.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Whether some edge lacks its reverse, so that taking the graph as undirected changes it.
    ///
    /// # Errors
    ///
    /// When a sorted copy of the edges does not fit.
    pub fn has_one_way_edge(&self) -> Result<bool> {
        /// A directed graph nearly always shows in its first few edges.
        const FIRST: usize = 4;
        if self.undirected {
            return Ok(false);
        }
        if self.edges.iter().take(FIRST).any(|&[from, to]| !self.edges.contains(&[to, from])) {
            return Ok(true);
        }
        // Each edge with its lower end first, and in the last bit which way it goes.
        let key = |&[from, to]: &Edge| {
            (u64::from(from.min(to)) << 32 | u64::from(from.max(to))) << 1 | u64::from(from < to)
        };
        let mut keys = self
            .edges
            .budget()
            .collect(self.edges.iter().filter(|[from, to]| from != to).map(key))?;
        keys.par_sort_unstable();
        keys.dedup();
        Ok(keys.chunk_by(|one, next| one >> 1 == next >> 1).any(|ways| ways.len() == 1))
    }

    /// Builds the graph, within the reader's memory limit.
    ///
    /// # Errors
    ///
    /// When the graph passes that limit, or those of [`Graph`].
    pub fn build(self) -> Result<Instance> {
        let Self { mut edges, names, start, .. } = self;
        let (listed, vertices) = (edges.len(), names.len());
        let mirrored = if self.undirected { listed } else { 0 };
        let loops = if self.allow_pass { vertices } else { 0 };
        edges.reserve_exact(mirrored + loops)?;
        if self.reverse {
            edges.iter_mut().for_each(|edge| edge.reverse());
        }
        for index in 0..mirrored {
            let [from, to] = edges[index];
            edges.push([to, from])?;
        }
        (0..loops as u32).try_for_each(|vertex| edges.push([vertex; 2]))?;
        Ok(Instance { graph: Graph::build(vertices, edges)?.uncharged(), start, names })
    }
}
