//! The start that Bob loses in the most plies.

use std::ops::ControlFlow;

use crate::bits::ones;
use crate::engine::sweep::{self, Board, Frontier, Observer};
use crate::error::Result;
use crate::memory::List;
use crate::{Game, Position};

impl Game {
    /// That start under the contest's rules, on two different vertices. Of several it is the one with
    /// the lowest vertex for Bob and then for Alice, so that it does not depend on how the sweep ran.
    pub(crate) fn deepest_loss(&self) -> Result<Option<Position>> {
        self.search(|job| {
            let mut last = LastLevel { level: 0, words: job.budget.list() };
            let numbering = sweep::lengths(self.shared.arena.board(), job, &mut last)?;
            let start = |bob, alice| Position::start(numbering.outer(bob), numbering.outer(alice));
            let starts = last.words.iter().flat_map(|&(alice, block, bobs)| {
                ones(bobs).map(move |bit| start(block * 64 + bit as u32, alice))
            });
            Ok(starts.filter(|start| start.bob != start.alice).min())
        })
    }
}

/// Keeps the latest level that found anything.
struct LastLevel {
    level: u64,
    words: List<(u32, u32, u64)>,
}

impl Observer for LastLevel {
    fn level(&mut self, level: u64, found: &Frontier, board: &Board) -> Result<ControlFlow<()>> {
        found.for_each_word(board, |alice, block, bobs| {
            if self.level != level {
                self.level = level;
                self.words.clear();
            }
            self.words.push((alice, block, bobs))
        })?;
        Ok(ControlFlow::Continue(()))
    }
}
