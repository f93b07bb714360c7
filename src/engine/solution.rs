//! The winner of every position of one graph.

use std::fmt;
use std::sync::Arc;

use bitvec::vec::BitVec;

use super::baseline::Marks;
use super::small::SmallTable;
use super::sweep::Table;
use crate::error::Result;
use crate::{Graph, Player, Position, Vertex};

/// The result of [`solve`](crate::solve): a table to probe.
pub struct Solution<'g> {
    pub(crate) graph: &'g Graph,
    pub(crate) results: Results,
}

/// A solution without its graph.
#[derive(Clone)]
pub(crate) struct Results {
    pub(crate) store: Arc<Store>,
    pub(super) peak_memory: u64,
    pub(super) memory: u64,
}

impl Results {
    /// `graph` is the one that was solved.
    pub(crate) fn on<'g>(&self, graph: &'g Graph) -> Solution<'g> {
        Solution { graph, results: self.clone() }
    }

    pub(crate) fn is_lost(&self, graph: &Graph, position: Position) -> bool {
        match &*self.store {
            Store::Sweep(table) => table.is_lost_at(graph, position),
            Store::Small(table) => table.is_lost(position),
            Store::Baseline(marks) => marks.contains(position),
        }
    }

    pub(crate) fn count(&self, turn: Player) -> u64 {
        match &*self.store {
            Store::Sweep(table) => table.count(turn),
            Store::Small(table) => table.lost_count(turn),
            Store::Baseline(marks) => marks.count(turn),
        }
    }
}

pub(crate) enum Store {
    Sweep(Box<Table>),
    Small(SmallTable),
    Baseline(Marks),
}

impl<'g> Solution<'g> {
    /// The graph that was solved.
    pub fn graph(&self) -> &'g Graph {
        self.graph
    }

    /// Who wins `position` with best play. It takes O(1), or O(Bob's degree) with Bob to move.
    ///
    /// # Errors
    ///
    /// When the position names a vertex that the graph does not have.
    pub fn winner(&self, position: Position) -> Result<Player> {
        self.graph.check(position.bob)?;
        self.graph.check(position.alice)?;
        Ok(if self.is_lost(position) { Player::Alice } else { Player::Bob })
    }

    /// How many of the n² pairs of vertices Bob loses with `turn` to move, the n pairs with both
    /// tokens on one vertex included. It takes O(1).
    pub fn lost_count(&self, turn: Player) -> u64 {
        self.results.count(turn)
    }

    /// The vertices on which Bob loses against Alice on `alice`, with `turn` to move: bit `b`
    /// stands for vertex `b`. It takes O(n + m).
    ///
    /// # Errors
    ///
    /// When the graph has no vertex `alice`.
    pub fn lost_against(&self, alice: impl Into<Vertex>, turn: Player) -> Result<BitVec<u64>> {
        let alice = alice.into();
        self.graph.check(alice)?;
        Ok(self.graph.vertices().map(|bob| self.is_lost(Position { bob, alice, turn })).collect())
    }

    /// Every position that Bob loses with `turn` to move, by his vertex and then hers. It probes
    /// all n² pairs.
    pub fn lost_positions(&self, turn: Player) -> impl Iterator<Item = Position> + '_ {
        let against_all =
            move |bob| self.graph.vertices().map(move |alice| Position { bob, alice, turn });
        self.graph.vertices().flat_map(against_all).filter(|&position| self.is_lost(position))
    }

    /// The most bytes that the solve held at one time, the graph included.
    pub fn peak_memory(&self) -> u64 {
        self.results.peak_memory
    }

    /// The bytes that the solution holds now, the graph left out.
    pub fn memory(&self) -> u64 {
        self.results.memory
    }

    /// Whether Bob loses a position that is known to be on the graph.
    pub(crate) fn is_lost(&self, position: Position) -> bool {
        self.results.is_lost(self.graph, position)
    }
}

impl fmt::Debug for Solution<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solution")
            .field("vertices", &self.graph.vertex_count())
            .field("lost_bob_to_move", &self.lost_count(Player::Bob))
            .field("lost_alice_to_move", &self.lost_count(Player::Alice))
            .finish_non_exhaustive()
    }
}
