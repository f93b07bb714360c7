//! A graph that has a haven, with Bob's other endless vertices cut into pieces.

use std::sync::Arc;

use crate::Graph;
use crate::argument::{Arguments, Haven};
use crate::bits::VertexSet;
use crate::engine::pieces::Pieces;
use crate::error::Result;
use crate::memory::Budget;

pub(super) struct Decomposition {
    pub(super) graph: Graph,
    pub(super) haven: Arc<Haven>,
    pub(super) pieces: Pieces,
}

impl Decomposition {
    /// Gives nothing if the haven is empty.
    pub(super) fn new(arguments: &mut Arguments, budget: &Budget) -> Result<Option<Self>> {
        let Some(haven) = arguments.bare_haven()? else { return Ok(None) };
        let (heights, graph) = (arguments.height_map()?, arguments.graph.clone());
        let endless =
            VertexSet::from_fn(graph.vertex_count(), budget, |vertex| heights.is_endless(vertex))?;
        let pieces = Pieces::new(&graph, endless, &haven.members, arguments.limits.pieces, budget)?;
        Ok(Some(Self { graph, haven, pieces }))
    }

    /// The vertices that can reach a cycle.
    pub(super) fn endless(&self) -> &VertexSet {
        self.pieces.endless()
    }
}
