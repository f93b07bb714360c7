//! The lengths of all games in which one player has a given start.

use std::ops::ControlFlow;

use super::{Game, Value};
use crate::bits::ones;
use crate::engine::Sides;
use crate::engine::sweep::{self, Board, Frontier, Observer};
use crate::error::Result;
use crate::memory::List;
use crate::{Player, Vertex};

impl Game {
    /// With `player` starting on `tokens`: the value of each start of the other, by vertex.
    ///
    /// It takes as long as the [`strategy`](Self::strategy). Under the contest's rules it holds at
    /// most about four bits for each pair.
    pub fn slice(&self, player: Player, tokens: &[Vertex]) -> Result<Vec<Value>> {
        let arena = &self.shared.arena;
        if arena.is_contest && self.shared.strategy.get().is_none() {
            return self.losses_against(player, tokens);
        }
        let starts = arena.starts_against(player, tokens, self.rules().first)?;
        starts.map(|start| self.value(&start)).collect()
    }

    /// As `slice`, under rules that suit the sweep. Only Alice's wins have a length.
    pub(super) fn losses_against(&self, player: Player, tokens: &[Vertex]) -> Result<Vec<Value>> {
        let (arena, turn) = (&self.shared.arena, self.rules().first);
        drop(arena.starts_against(player, tokens, turn)?);
        self.search(|job| {
            let (sides, own) = (&arena.sides(&job.budget)?, tokens[0]);
            let values = job.budget.filled(arena.vertices, Value::of_loss(None))?;
            let mut slice = Slice { sides, player, own, turn, values, open: arena.vertices };
            slice.record(own, 0);
            sweep::lengths(sides, job, &mut slice)?;
            Ok(slice.values.into_vec())
        })
    }
}

struct Slice<'a> {
    sides: &'a Sides,
    player: Player,
    own: Vertex,
    turn: Player,
    values: List<Value>,
    /// The starts that have not been found lost. Without any, the sweep can stop.
    open: usize,
}

impl Slice<'_> {
    /// Levels come in ascending order, so the first to reach a start is its length.
    fn record(&mut self, other: Vertex, plies: u64) {
        // She cannot step onto a Bob who is on an exit.
        let bob = if self.player == Player::Bob { self.own } else { other };
        if self.values[other.index()].plies.is_none() && (plies == 0 || !self.sides.is_exit(bob)) {
            self.values[other.index()] = Value::of_loss(Some(plies));
            self.open -= 1;
        }
    }
}

impl Observer for Slice<'_> {
    /// The sweep shows states with Bob to move. If Alice begins, her starts are one move before those.
    fn level(&mut self, level: u64, found: &Frontier, board: &Board) -> Result<ControlFlow<()>> {
        let (graph, own, inner) = (&self.sides.alice, self.own, board.numbering.inner(self.own));
        let (is_his_turn, outer) =
            (self.turn == Player::Bob, |vertex| board.numbering.outer(vertex));
        let plies = level + u64::from(!is_his_turn);
        found.for_each_word(board, |alice, block, bobs| {
            let is_hers = || {
                if is_his_turn { alice == inner } else { graph.forward.has(own.0, outer(alice).0) }
            };
            match self.player {
                Player::Alice if is_hers() => {
                    ones(bobs).for_each(|bit| self.record(outer(block * 64 + bit as u32), plies))
                }
                Player::Bob if block == inner / 64 && bobs >> (inner % 64) & 1 != 0 => {
                    let starts = if is_his_turn {
                        &[outer(alice)]
                    } else {
                        graph.predecessors(outer(alice))
                    };
                    starts.iter().for_each(|&start| self.record(start, plies));
                }
                _ => {}
            }
            Ok(())
        })?;
        Ok(if self.open == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }
}
