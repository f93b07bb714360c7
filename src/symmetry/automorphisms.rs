//! Generators of a graph's automorphism group, from the crate `canonaut`, which is a port of nauty.
//!
//! Nothing rests on that crate being right. Each permutation is checked against the edges here, and
//! one that it misses only makes a table larger.
//!
//! Its search cannot be interrupted, and takes exponential time on some rare graphs. So it runs on a
//! thread of its own, which the caller stops waiting for when the time is up. That thread then ends
//! at its next generator, or with its search.

use std::sync::Arc;
use std::sync::mpsc::{RecvTimeoutError, SyncSender, sync_channel};
use std::time::{Duration, Instant};

use canonaut::structs::{SparseCanonautManager, SparseGraph};

use crate::Graph;
use crate::error::Result;
use crate::graph::Csr;
use crate::memory::{Budget, Charge, List};

/// What is charged for the crate's copies of the graph and its working memory.
const BYTES_A_VERTEX: u64 = 512;
const BYTES_AN_EDGE: u64 = 32;

/// How long the caller waits between two looks at its deadline.
const POLL: Duration = Duration::from_millis(2);

/// The generators that may wait for their check. More would spare few switches between the threads.
const QUEUED_GENERATORS: usize = 16;

/// A group of automorphisms. Each of those is a list of the vertices' images.
pub(super) struct Group {
    pub(super) generators: List<List<u32>>,
    /// How many automorphisms it has, according to the crate. It serves only for estimates.
    pub(super) order: f64,
}

/// Finds the automorphisms of one graph.
pub(super) struct Finder<'a> {
    moves: &'a Csr,
    /// The graph in the crate's form. It has no loops, which would only slow the search.
    sparse: Arc<SparseGraph>,
    is_directed: bool,
    charge: Charge,
}

/// What the searching thread sends.
enum Found {
    Generator(Vec<u32>),
    /// The search has ended, and the group has this order.
    Order(f64),
}

impl Group {
    /// The group of the identity alone.
    pub(super) fn trivial(budget: &Budget) -> Self {
        Self { generators: budget.list(), order: 1.0 }
    }
}

impl<'a> Finder<'a> {
    pub(super) fn new(graph: &'a Graph, budget: &Budget) -> Result<Self> {
        let (vertices, edges) = (graph.vertex_count(), graph.edge_count());
        let charge =
            budget.charge(BYTES_A_VERTEX * vertices as u64 + BYTES_AN_EDGE * edges as u64)?;
        let arcs: Vec<_> = graph
            .edges()
            .filter(|(from, to)| from != to)
            .map(|(from, to)| (from.index(), to.index()))
            .collect();
        let sparse = Arc::new(SparseGraph::from_arcs(vertices, &arcs));
        Ok(Self { moves: &graph.forward, sparse, is_directed: !graph.is_undirected(), charge })
    }

    /// The automorphisms that leave each of the `fixed` vertices in place. It is `None` if the search
    /// has not ended by `give_up`, or has failed.
    pub(super) fn stabilizer(&self, fixed: &[u32], give_up: Instant) -> Result<Option<Group>> {
        let budget = self.charge.budget();
        let mut colours = vec![0; self.moves.vertices()];
        for (colour, &vertex) in (1..).zip(fixed) {
            colours[vertex as usize] = colour;
        }
        let (sender, receiver) = sync_channel(QUEUED_GENERATORS);
        let (sparse, is_directed) = (self.sparse.clone(), self.is_directed);
        // If no thread can be started, the sender is dropped, and the loop below finds it gone.
        let _detached = std::thread::Builder::new()
            .spawn(move || search(&sparse, is_directed, &colours, &sender));
        let mut generators = budget.list();
        while Instant::now() < give_up {
            budget.check_time()?;
            match receiver.recv_timeout(POLL) {
                Ok(Found::Generator(images)) => {
                    let is_sound = is_automorphism(self.moves, &images)
                        && fixed.iter().all(|&vertex| images[vertex as usize] == vertex);
                    if is_sound {
                        generators.push(budget.collect(images)?)?;
                    }
                }
                Ok(Found::Order(order)) => return Ok(Some(Group { generators, order })),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        Ok(None)
    }
}

/// Sends the generators of the automorphisms that keep the `colours`, and then their group's order.
fn search(graph: &SparseGraph, is_directed: bool, colours: &[u32], sender: &SyncSender<Found>) {
    let mut manager = SparseCanonautManager::new(colours.len());
    if is_directed {
        manager = manager.with_digraph();
    }
    manager.canonize_graph_with_generators(graph, Some(colours), |images| {
        let is_abandoned = sender.send(Found::Generator(images.to_vec())).is_err();
        if is_abandoned && cfg!(panic = "unwind") {
            // Unwinding is the only way out of the search. Unlike a panic, this prints nothing.
            std::panic::resume_unwind(Box::new(()));
        }
    });
    let order = manager.group_order_factors().iter().map(|&factor| f64::from(factor)).product();
    // The caller may have stopped waiting.
    let _ = sender.send(Found::Order(order));
}

/// Whether `images` is a permutation of the vertices that takes every edge to an edge.
pub(super) fn is_automorphism(moves: &Csr, images: &[u32]) -> bool {
    let vertices = 0..moves.vertices() as u32;
    let mut sorted = images.to_vec();
    sorted.sort_unstable();
    let keeps_edges = |from: u32| {
        moves.of(from).iter().all(|&to| moves.has(images[from as usize], images[to as usize]))
    };
    sorted.into_iter().eq(vertices.clone()) && vertices.into_iter().all(keeps_edges)
}
