//! Collects a graph whose file names vertices apart from their edges.

use super::case::Case;
use super::error::Result;
use super::interner::Interner;
use super::names::Names;
use super::{Spelling, spelling};
use crate::graph::Edge;
use crate::memory::{Budget, List};

pub(super) struct NamedGraph {
    pub(super) interner: Interner,
    pub(super) edges: List<Edge>,
    /// The vertices that were declared, each as a loop, so that they are numbered with the edges.
    vertices: List<Edge>,
}

impl NamedGraph {
    pub(super) fn new(budget: &Budget) -> Self {
        Self { interner: Interner::new(budget), edges: budget.list(), vertices: budget.list() }
    }

    /// The id for an end of an edge.
    pub(super) fn id(&mut self, name: &[u8], line: u64) -> Result<u32> {
        self.interner.id(name, || line)
    }

    /// Whether a name that is not a number has come.
    pub(super) fn has(&self, name: &[u8]) -> bool {
        self.interner.find(name).is_some()
    }

    /// The id of a vertex that is kept even if it has no edge.
    pub(super) fn declare(&mut self, name: &[u8], line: u64) -> Result<u32> {
        let id = self.id(name, line)?;
        self.vertices.push([id; 2])?;
        Ok(id)
    }

    /// How often a vertex has been declared.
    pub(super) fn declared(&self) -> usize {
        self.vertices.len()
    }

    pub(super) fn declared_ids(&self) -> impl Iterator<Item = u32> {
        self.vertices.iter().map(|[id, _]| *id)
    }

    /// Whether there is an edge between two vertices, and each leads to one that was declared later.
    pub(super) fn leads_only_to_later_vertices(&self) -> Result<bool> {
        let places = self.declared_ids().zip(0u32..).map(<[u32; 2]>::from);
        let mut places = self.edges.budget().collect(places)?;
        places.sort_unstable();
        let place = |id: u32| {
            places.binary_search_by_key(&id, |pair| pair[0]).ok().map(|found| places[found][1])
        };
        let mut edges = self.edges.iter().filter(|[from, to]| from != to).peekable();
        Ok(edges.peek().is_some() && edges.all(|&[from, to]| place(from) < place(to)))
    }

    /// The graph on `vertices` numbers from `first` on, among which all its ids are.
    pub(super) fn numbered(mut self, first: u32, vertices: u32) -> Case {
        self.edges.as_flattened_mut().iter_mut().for_each(|id| *id -= first);
        Case::new(Names::numbered(first, vertices), self.edges)
    }

    /// The graph on the names that have come. Without a `spelling`, two that may be one are refused.
    pub(super) fn finish(self, spelling: Option<Spelling>) -> Result<Case> {
        let Self { mut interner, mut edges, vertices } = self;
        let count = edges.len();
        edges.extend_from_slice(&vertices)?;
        drop(vertices);
        let aliases = spelling::settle(&mut interner, edges.as_flattened_mut(), spelling)?;
        let names = Names::listed(interner, aliases, &mut edges)?;
        edges.truncate(count);
        Ok(Case::new(names, edges))
    }
}
