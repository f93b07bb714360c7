//! The start that Bob loses in the most plies.

use std::ops::ControlFlow;

use crate::bits::ones;
use crate::engine::Sides;
use crate::engine::sweep::{self, Board, Focus, Frontier, Observer};
use crate::error::Result;
use crate::memory::List;
use crate::{Game, Outcome, Player, Position};

impl Game {
    /// The start that Bob loses in the most plies, on two different vertices, unless he loses none. Of several it is
    /// the one with the lowest vertex for Bob and then for Alice.
    ///
    /// It takes a search of all positions. Under the contest's rules with Bob first, that keeps no lengths.
    /// Otherwise it takes the [`strategy`](Self::strategy), and fails if Alice has several tokens.
    ///
    /// ```
    /// use pursuit::{Game, Graph, Options, Position, Rules};
    ///
    /// // Alice follows Bob down a corridor. The longest game has her just behind him.
    /// let graph = Graph::from_edges(4, [(0, 1), (1, 2), (2, 3)])?;
    /// let game = Game::new(&graph, &Rules::new(), &Options::new())?;
    /// assert_eq!(game.deepest_start()?, Some(Position::start(1, 0)));
    /// # Ok::<(), pursuit::Error>(())
    /// ```
    pub fn deepest_start(&self) -> Result<Option<Position>> {
        let turn = self.rules().first;
        if self.is_contest() && turn == Player::Bob {
            return self.deepest_loss();
        }
        let Some(last) = self.graph().vertices().last() else { return Ok(None) };
        self.shared.arena.check(&Position::start(last, last))?;
        let (strategy, graph) = (self.strategy()?, self.graph());
        self.search(|job| {
            let mut deepest = (None, None);
            for bob in graph.vertices() {
                job.budget.check_time()?;
                for alice in graph.vertices().filter(|&alice| alice != bob) {
                    let start = Position { bob, alice, turn };
                    let value = strategy.value(start.view());
                    if value.outcome == Outcome::Alice && value.plies > deepest.0 {
                        deepest = (value.plies, Some(start));
                    }
                }
            }
            Ok(deepest.1)
        })
    }

    /// The deepest start of the contest's game with Bob to move, which is in the sweep's last level.
    fn deepest_loss(&self) -> Result<Option<Position>> {
        self.search(|job| {
            let mut last = LastLevel { level: 0, words: job.budget.list() };
            let numbering =
                sweep::lengths(&Sides::equal(self.shared.arena.board()), job, &mut last)?;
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
    fn level(
        &mut self,
        level: u64,
        found: &Frontier,
        focus: &Focus,
        board: &Board,
    ) -> Result<ControlFlow<()>> {
        found.for_each_word(board, focus, |alice, block, bobs| {
            if self.level != level {
                self.level = level;
                self.words.clear();
            }
            self.words.push((alice, block, bobs))
        })?;
        Ok(ControlFlow::Continue(()))
    }
}
