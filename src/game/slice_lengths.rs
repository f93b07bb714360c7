//! The lengths of all games in which one player has a given start.

use std::ops::ControlFlow;
use std::sync::Arc;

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
            let mut watch = Watch { slice, focus: Arc::default() };
            sweep::lengths(sides, job, &mut watch)?;
            Ok(watch.slice.values.into_vec())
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

/// Shows a slice the states that decide it.
struct Watch<'a> {
    slice: Slice<'a>,
    focus: Arc<Focus>,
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

impl Observer for Watch<'_> {
    fn begin(&mut self, board: &Board) -> Result<()> {
        let Slice { player, own, turn, .. } = self.slice;
        self.focus = Arc::new(match player {
            Player::Bob => Focus { row: Some(board.numbering.inner(own)), columns: None },
            Player::Alice => Focus { row: None, columns: Some(board.columns_for(own, turn)?) },
        });
        Ok(())
    }

    fn focus(&self) -> Option<Arc<Focus>> {
        Some(self.focus.clone())
    }

    /// The sweep shows states with Bob to move. If Alice begins, her starts are one move before those.
    fn level(&mut self, level: u64, found: &Frontier, board: &Board) -> Result<ControlFlow<()>> {
        let (slice, outer) = (&mut self.slice, |vertex| board.numbering.outer(vertex));
        let (hers, plies) = (&slice.sides.alice, level + u64::from(slice.turn == Player::Alice));
        found.for_each_word(board, &self.focus, |alice, word, bobs| {
            match (slice.player, slice.turn) {
                (Player::Alice, _) => {
                    ones(bobs).for_each(|bit| slice.record(outer(word * 64 + bit as u32), plies))
                }
                (Player::Bob, Player::Bob) => slice.record(outer(alice), plies),
                (Player::Bob, Player::Alice) => hers
                    .predecessors(outer(alice))
                    .iter()
                    .for_each(|&start| slice.record(start, plies)),
            }
            Ok(())
        })?;
        Ok(if slice.open == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }
}
