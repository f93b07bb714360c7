//! Alice's moves in a game that a proof says she wins, with a bound on its length. Bob's defence
//! gives the bound from below. `docs/arguments.md` has the proofs.

mod defence;
mod folds;
mod layers;
mod trail;
mod twins;
mod window;

use std::collections::VecDeque;
use std::sync::Arc;

pub(crate) use defence::Defence;
use folds::Shadow;
use trail::Trail;
use twins::Merges;

use super::Arguments;
use super::corner::is_lost_at_once;
use super::facts::or_make;
use super::heights::HeightMap;
use super::loss_order::LossOrder;
use super::proof::Proof;
use super::timing::Timing;
use crate::error::Result;
use crate::{Graph, Player, Position, Vertex};

/// Alice's side of one game. It is asked for each of her moves in turn, whatever Bob plays.
#[derive(Clone)]
pub(crate) struct Hunt {
    graph: Graph,
    heights: Arc<HeightMap>,
    tactic: Arc<Tactic>,
    moves_made: u64,
    /// The part of Bob's trail that she has yet to walk, if she follows it.
    ahead: VecDeque<u32>,
}

/// What she does when she cannot capture at once.
enum Tactic {
    /// She walks for longer than he can.
    Outlast,
    Shadow(Shadow),
    Trail(Trail),
    Twins(Merges),
    Window(LossOrder),
}

impl Arguments {
    /// Her moves by `proof`, and the most plies that the game from `start` then lasts. It gives nothing if
    /// that number does not fit 64 bits, which happens only on a trail through cycles of many lengths.
    pub(crate) fn hunt(
        &mut self,
        start: Position,
        proof: &Proof,
        defence: &Defence,
    ) -> Result<Option<(Hunt, u64)>> {
        debug_assert_eq!(proof.winner(), Player::Alice);
        let (graph, heights) = (self.graph.clone(), self.facts.height_map()?);
        let lead = u64::from(start.turn == Player::Alice);
        let plies = |her_moves: u64| Some(her_moves.checked_mul(2)?.saturating_sub(lead));
        let (tactic, most) = match proof {
            _ if is_lost_at_once(&graph, start) => (Tactic::Outlast, Some(defence.least)),
            Proof::Collapse(folds) | Proof::Trap { folds, .. } => {
                match self.shadow_in_layers(start, folds.rule, defence)? {
                    Some((shadow, most)) => (Tactic::Shadow(shadow), Some(most)),
                    None => {
                        let (shadow, moves) = self.shadow_in_folds(start, folds)?;
                        (Tactic::Shadow(shadow), plies(moves))
                    }
                }
            }
            Proof::Trail(way) => {
                let timing =
                    or_make(&mut self.timing, || Timing::new(&graph, &self.limits, &self.budget))?;
                let Some((trail, moves)) = Trail::new(&graph, start, way, timing, defence)? else {
                    return Ok(None);
                };
                (Tactic::Trail(trail), plies(moves))
            }
            Proof::Twins(twins) => {
                let merges = Merges::new(&graph, twins)?;
                let moves = merges.most_moves(&graph, start);
                (Tactic::Twins(merges), plies(moves))
            }
            Proof::Window(outcome) => {
                let order = LossOrder::new(outcome)?;
                let moves = order.most_moves(&graph, &heights, start, &self.budget)?;
                (Tactic::Window(order), plies(moves))
            }
            _ => (Tactic::Outlast, None),
        };
        // However she wins, he is stuck once he has used up his height.
        let stuck = (!heights.is_endless(start.bob.0))
            .then(|| 2 * u64::from(heights.of(start.bob.0)) + lead);
        let hunt =
            Hunt { graph, heights, tactic: tactic.into(), moves_made: 0, ahead: VecDeque::new() };
        Ok(most.into_iter().chain(stuck).min().map(|most| (hunt, most)))
    }
}

impl Hunt {
    /// Her next move, in the position that her earlier ones have led to.
    pub(crate) fn step(&mut self, Vertex(bob): Vertex, Vertex(alice): Vertex) -> Vertex {
        let moves = self.graph.forward.of(alice);
        self.moves_made += 1;
        let to = match &*self.tactic {
            _ if self.graph.forward.has(alice, bob) => Some(bob),
            Tactic::Outlast => None,
            Tactic::Shadow(shadow) => shadow.step(self.moves_made, moves, bob),
            Tactic::Trail(trail) => trail.step(self.moves_made, &mut self.ahead, bob),
            Tactic::Twins(merges) => merges.step(moves, bob),
            Tactic::Window(order) => order.step(moves, bob).map(|(_, to)| to),
        };
        debug_assert!(to.is_some() || !self.heights.is_endless(bob), "the proof has no move");
        let highest = || moves.iter().copied().max_by_key(|&to| self.heights.of(to));
        Vertex(to.or_else(highest).expect("a player who wins has a move"))
    }
}
