//! Bob's moves in a game that a proof says he wins.

use std::sync::Arc;

use super::apart;
use super::heights::HeightMap;
use super::loss_order::LossOrder;
use super::proof::Proof;
use super::window::Outcome;
use crate::error::Result;
use crate::graph::Search;
use crate::memory::{Budget, List};
use crate::{Graph, Player, Position, Vertex};

/// Each move depends on the position alone, so a play that repeats a position goes round for ever.
pub(crate) struct Escape {
    proof: Arc<Proof>,
    /// Only for the proof of a window.
    losses: Option<LossOrder>,
    /// The steps of his way as `[from, to]`, sorted.
    index: List<[u32; 2]>,
}

impl Escape {
    pub(crate) fn new(
        graph: &Graph,
        start: Position,
        proof: Arc<Proof>,
        budget: &Budget,
    ) -> Result<Self> {
        debug_assert_eq!(proof.winner(), Player::Bob);
        let steps = |way: &[u32]| budget.collect(way.windows(2).map(|step| [step[0], step[1]]));
        let mut losses = None;
        let mut index = match &*proof {
            Proof::Colours { way, .. } | Proof::Haven { way, .. } | Proof::Phases { way, .. } => {
                steps(way)?
            }
            Proof::Apart => {
                let mut reach = Search::new(graph.vertex_count(), budget)?;
                steps(
                    apart::lasso(graph, start, &mut reach, budget)?.as_deref().unwrap_or_default(),
                )?
            }
            Proof::Window(outcome) => {
                losses = Some(LossOrder::new(outcome)?);
                budget.list()
            }
            _ => budget.list(),
        };
        index.sort_unstable();
        Ok(Self { proof, losses, index })
    }

    /// Bob's move in a position that these moves have led to.
    pub(crate) fn step(
        &self,
        graph: &Graph,
        heights: &HeightMap,
        position: Position,
    ) -> Option<Vertex> {
        let (bob, alice) = (position.bob.0, position.alice.0);
        let mut moves = graph.forward.of(bob).iter().copied();
        let to = match &*self.proof {
            Proof::Haven { haven, .. } => {
                haven.dodge(graph, bob, alice).or_else(|| self.look_up(bob))
            }
            Proof::Colours { leaves, .. } if !leaves.folded.contains(bob) => {
                moves.find(|&to| to != alice && !leaves.folded.contains(to))
            }
            Proof::Window(Outcome { haven, is_usable, .. }) => {
                let losses = self.losses.as_ref().expect("a window has its losses");
                let is_safe = |&to: &u32| {
                    let is_survived =
                        |&answer: &u32| answer != to && losses.time(to, answer).is_none();
                    heights.keeps_height(bob, to)
                        && losses.place(to).is_some_and(|place| is_usable[place as usize])
                        && to != alice
                        && graph.forward.of(alice).iter().all(is_survived)
                };
                let dodge = haven.as_ref().and_then(|haven| haven.dodge(graph, bob, alice));
                dodge.or_else(|| moves.find(is_safe))
            }
            Proof::Heights(_) => moves.find(|&to| heights.keeps_height(bob, to)),
            _ => self.look_up(bob),
        };
        debug_assert!(to.is_some(), "the proof has no move for {position}");
        to.map(Vertex)
    }

    fn look_up(&self, vertex: u32) -> Option<u32> {
        let place = self.index.binary_search_by_key(&vertex, |entry| entry[0]).ok()?;
        Some(self.index[place][1])
    }
}
