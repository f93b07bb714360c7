//! The lengths of all games in which one player has a given start.

use std::ops::ControlFlow;

use super::{Game, Value};
use crate::bits::ones;
use crate::engine::Sides;
use crate::engine::sweep::{self, Board, Focus, Frontier, Observer};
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
    fn focus(&self, board: &Board) -> Result<Focus> {
        Ok(match self.player {
            Player::Bob => Focus { row: Some(board.numbering.inner(self.own)), columns: None },
            Player::Alice => {
                Focus { row: None, columns: Some(board.columns_for(self.own, self.turn)?) }
            }
        })
    }

    /// The sweep shows states with Bob to move. If Alice begins, her starts are one move before those.
    fn level(
        &mut self,
        level: u64,
        found: &Frontier,
        focus: &Focus,
        board: &Board,
    ) -> Result<ControlFlow<()>> {
        let outer = |vertex| board.numbering.outer(vertex);
        let (hers, plies) = (&self.sides.alice, level + u64::from(self.turn == Player::Alice));
        found.for_each_word(board, focus, |alice, word, bobs| {
            match (self.player, self.turn) {
                (Player::Alice, _) => {
                    ones(bobs).for_each(|bit| self.record(outer(word * 64 + bit as u32), plies))
                }
                (Player::Bob, Player::Bob) => self.record(outer(alice), plies),
                (Player::Bob, Player::Alice) => hers
                    .predecessors(outer(alice))
                    .iter()
                    .for_each(|&start| self.record(start, plies)),
            }
            Ok(())
        })?;
        Ok(if self.open == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }
}
