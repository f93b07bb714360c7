//! GraphML and DOT.

pub(super) mod dot;
mod dot_repeats;
mod dot_tokens;
pub(super) mod graphml;

use super::Spelling;
use super::case::Case;
use super::error::{Result, malformed};
use super::named::NamedGraph;
use crate::graph::Edge;
use crate::memory::{Budget, List};

/// How deep elements and subgraphs may be nested. Real files stay below ten.
const MAX_DEPTH: usize = 64;

/// Both formats declare their names.
const EXACT: Option<Spelling> = Some(Spelling::Exact);

/// The ways that an edge goes between its first end and its second.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Way {
    Forward,
    Back,
    Both,
}

impl Way {
    /// The one or two edges that go so.
    fn edges(self, [first, second]: Edge) -> impl Iterator<Item = Edge> {
        let forward = (self != Self::Back).then_some([first, second]);
        forward.into_iter().chain((self != Self::Forward).then_some([second, first]))
    }
}

/// igraph numbers its vertices, says so in a comment, and writes their names as an attribute.
fn is_by_igraph(comment: &[u8]) -> bool {
    comment.trim_ascii_start().starts_with(b"Created by igraph")
}

/// The names that igraph gave beside its numbers.
struct Aliases {
    graph: NamedGraph,
    /// Pairs of an id in the file's graph and an id in `graph`.
    ids: List<[u32; 2]>,
}

impl Aliases {
    fn new(budget: &Budget) -> Self {
        Self { graph: NamedGraph::new(budget), ids: budget.list() }
    }

    fn add(&mut self, id: u32, name: &[u8], line: u64) -> Result<()> {
        let alias = self.graph.declare(name, line)?;
        Ok(self.ids.push([id, alias])?)
    }

    /// `numbered` under these names, if each of its vertices has one of its own.
    fn apply(mut self, numbered: NamedGraph, last_line: u64) -> Result<Case> {
        if numbered.declared() == 0 && numbered.edges.is_empty() {
            return Err(malformed(last_line, "a vertex", "an empty graph"));
        }
        if self.ids.is_empty() {
            return numbered.finish(EXACT);
        }
        self.ids.sort_unstable();
        let alias =
            |id: u32| Some(self.ids[self.ids.binary_search_by_key(&id, |pair| pair[0]).ok()?][1]);
        for [from, to] in numbered.edges.iter().map(|edge| edge.map(alias)) {
            from.zip(to).map_or(Ok(()), |edge| self.graph.edges.push(edge.into()))?;
        }
        let (mut numbered, named) = (numbered.finish(EXACT)?, self.graph.finish(EXACT)?);
        if (named.names.len(), self.ids.len()) == (numbered.names.len(), numbered.names.len())
            && named.edges.len() == numbered.edges.len()
        {
            return Ok(named);
        }
        numbered
            .notes
            .push("some vertices have no name of their own, so all keep their ids".to_owned());
        Ok(numbered)
    }
}
