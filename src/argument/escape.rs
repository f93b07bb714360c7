//! Bob's moves in a game that a proof says he wins.

use std::sync::Arc;

use super::apart;
use super::heights::HeightMap;
use super::proof::Proof;
use super::window::{Loss, Outcome};
use crate::error::Result;
use crate::graph::Search;
use crate::memory::{Budget, List};
use crate::{Graph, Player, Position, Vertex};

/// Each move depends on the position alone, so a play that repeats a position goes round for ever.
pub(crate) struct Escape {
    proof: Arc<Proof>,
    /// The losses of a window, sorted.
    losses: List<Loss>,
    /// The steps of his way as `[from, to]`, or the members of a window as `[vertex, place]`. Sorted.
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
        let mut sorted = budget.list();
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
            Proof::Window(Outcome { members, is_usable, losses, .. }) => {
                sorted = losses.try_clone()?;
                sorted.sort_unstable();
                let places =
                    members.iter().zip(0..).filter(|&(_, place)| is_usable[place as usize]);
                budget.collect(places.map(|(&vertex, place)| [vertex, place]))?
            }
            _ => budget.list(),
        };
        index.sort_unstable();
        Ok(Self { proof, losses: sorted, index })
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
            Proof::Window(Outcome { haven, .. }) => {
                let is_safe = |to: u32, place: u32| {
                    let mut answers = graph.forward.of(alice).iter();
                    to != alice
                        && answers
                            .all(|&answer| answer != to && !is_listed(&self.losses, answer, place))
                };
                haven.as_ref().and_then(|haven| haven.dodge(graph, bob, alice)).or_else(|| {
                    moves.find(|&to| {
                        heights.keeps_height(bob, to)
                            && self.look_up(to).is_some_and(|place| is_safe(to, place))
                    })
                })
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

fn is_listed(losses: &[Loss], alice: u32, member: u32) -> bool {
    let key = (alice, member / 64);
    let from = &losses[losses.partition_point(|loss| (loss.alice, loss.word) < key)..];
    let mut same_word = from.iter().take_while(|loss| (loss.alice, loss.word) == key);
    same_word.any(|loss| loss.members >> (member % 64) & 1 != 0)
}
