//! The lengths of all games in which one player has a given start.

use std::ops::ControlFlow;

use super::{Game, Value};
use crate::bits::ones;
use crate::engine::sweep::{self, Board, Frontier, Observer};
use crate::error::Result;
use crate::memory::List;
use crate::{Graph, Player, Vertex};

impl Game {
    /// With `player` starting on `tokens`: the value of each start of the other, by vertex.
    ///
    /// It takes as long as the [`strategy`](Self::strategy). Under the contest's rules it holds at
    /// most about four bits for each pair.
    pub fn slice(&self, player: Player, tokens: &[Vertex]) -> Result<Vec<Value>> {
        let (arena, turn) = (&self.shared.arena, self.rules().first);
        let (starts, own) = (arena.starts_against(player, tokens, turn)?, tokens[0]);
        if !arena.is_contest || self.shared.strategy.get().is_some() {
            return starts.map(|start| self.value(&start)).collect();
        }
        self.search(|job| {
            let (graph, values) =
                (arena.board(), job.budget.filled(arena.vertices, Value::of_loss(None))?);
            let mut slice = Slice { graph, player, own, turn, values, open: arena.vertices };
            slice.record(own, 0);
            sweep::lengths(graph, job, &mut slice)?;
            Ok(slice.values.into_vec())
        })
    }
}

struct Slice<'a> {
    graph: &'a Graph,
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
        if self.values[other.index()].plies.is_none() {
            self.values[other.index()] = Value::of_loss(Some(plies));
            self.open -= 1;
        }
    }
}

impl Observer for Slice<'_> {
    /// The sweep shows states with Bob to move. If Alice begins, her starts are one move before those.
    fn level(&mut self, level: u64, found: &Frontier, board: &Board) -> Result<ControlFlow<()>> {
        let (graph, own, inner) = (self.graph, self.own, board.numbering.inner(self.own));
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
