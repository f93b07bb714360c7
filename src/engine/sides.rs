//! The moves of both players in a game with one token each, whose endless play is Bob's.

use std::sync::Arc;

use crate::bits::VertexSet;
use crate::graph::Csr;
use crate::{Graph, Player, Vertex};

/// The contest's game is the case of equal graphs and no exit.
#[derive(Clone)]
pub(crate) struct Sides {
    pub(crate) bob: Graph,
    pub(crate) alice: Graph,
    /// Where Bob has won, unless Alice is there.
    pub(crate) exits: Option<Arc<VertexSet>>,
}

impl Sides {
    /// For the contest's game on `graph`.
    pub(crate) fn equal(graph: &Graph) -> Self {
        Self { bob: graph.clone(), alice: graph.clone(), exits: None }
    }

    /// Whether both graphs are one in memory, so that work on one serves the other.
    pub(crate) fn share_a_graph(&self) -> bool {
        Arc::ptr_eq(&self.bob.forward, &self.alice.forward)
    }

    #[inline]
    pub(crate) fn of(&self, player: Player) -> &Graph {
        if player == Player::Bob { &self.bob } else { &self.alice }
    }

    /// His successors, and hers.
    pub(crate) fn forward(&self) -> [&Csr; 2] {
        [&self.bob.forward, &self.alice.forward]
    }

    #[inline]
    pub(crate) fn is_exit(&self, vertex: Vertex) -> bool {
        self.exits.as_ref().is_some_and(|exits| exits.contains(vertex.0))
    }
}
