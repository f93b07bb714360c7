//! One game that is played move by move, with advice for both players.

use std::fmt;

use super::course::{BestPlay, Course};
use super::duel::Duel;
use super::{Game, Strategy, Value};
use crate::error::Result;
use crate::position::View;
use crate::{Control, Error, Player, Position, Vertex};

/// A position with its winner and a move, from [`Game::guide`].
///
/// The winner keeps the win by making the [`next_move`](Self::next_move) of each guide that
/// [`after`](Self::after) returns, whatever the other plays. If that is Alice, the game ends within
/// the first guide's plies or bounds. Fresh guides for each position would not promise an end.
///
/// ```
/// use pursuit::{Game, Graph, Options, Outcome, Position, Rules, Vertex};
///
/// // The strategy of this path would take 40 GB.
/// let n = 100_000;
/// let path = Graph::from_edges(n as usize, (1..n).flat_map(|v| [(v - 1, v), (v, v - 1)]))?;
/// let game = Game::new(&path, &Rules::new(), &Options::new())?;
/// let guide = game.guide(&Position::start(50, 70_000))?;
/// assert_eq!((guide.value.outcome, guide.value.plies), (Outcome::Alice, Some(139_998)));
/// assert!(guide.is_best && guide.bounds.is_none());
/// assert_eq!(guide.after(&[Vertex(51)])?.next_move(&[]), Some(vec![Vertex(69_999)]));
/// # Ok::<(), pursuit::Error>(())
/// ```
#[derive(Clone)]
pub struct Guide {
    /// Where the game stands.
    pub position: Position<Vec<Vertex>>,
    /// Who wins. It has the plies only if they are exact.
    pub value: Value,
    /// If the plies until the winner has forced the end are not exact: the least and the most that they can be.
    pub bounds: Option<[u64; 2]>,
    /// Whether the next move is proved the best. If not, the winner's still wins.
    pub is_best: bool,
    game: Game,
    source: Source,
}

#[derive(Clone)]
enum Source {
    Ended,
    Strategy(Strategy),
    Course(Course),
}

impl Game {
    /// The winner of `position` and a move, from which a game can be played on.
    ///
    /// It takes the [`strategy`](Self::strategy) if that is there or comes within some seconds.
    /// Otherwise it costs as much as a [`winning_line`](Self::winning_line), and so may each move that the guide did not advise.
    pub fn guide(&self, position: &Position<impl AsRef<[Vertex]>>) -> Result<Guide> {
        Guide::new(self, self.shared.arena.check(position)?.to_owned(), None)
    }

    /// A guide with the best moves and the exact length, whatever those cost. The rules must be the contest's.
    pub(super) fn exact_guide(&self, position: View) -> Result<Guide> {
        let course = self.course(BestPlay::exact(position.to_owned()))?;
        Ok(Guide::on(self, position.to_owned(), course.expect("the lengths give every play")))
    }
}

impl Guide {
    fn new(game: &Game, position: Position<Vec<Vertex>>, earlier: Option<Duel>) -> Result<Self> {
        let has_ended = game.shared.arena.ending(position.view()).is_some();
        let course = match has_ended || game.has_quick_strategy() {
            true => None,
            false => game.course(BestPlay::quick(position.clone(), earlier))?,
        };
        match course {
            Some(course) => Ok(Self::on(game, position, course)),
            None if has_ended => Ok(Self::ended(game, position)),
            None => {
                let strategy = game.strategy()?;
                let value = strategy.value(position.view());
                Ok(Self::exact(game, position, value, Source::Strategy(strategy)))
            }
        }
    }

    fn exact(game: &Game, position: Position<Vec<Vertex>>, value: Value, source: Source) -> Self {
        Self { position, value, bounds: None, is_best: true, game: game.clone(), source }
    }

    fn ended(game: &Game, position: Position<Vec<Vertex>>) -> Self {
        let arena = &game.shared.arena;
        let winner = arena.ending(position.view()).and_then(|ending| ending.winner());
        let has_length = !arena.is_contest || winner == Some(Player::Alice);
        let value = Value { outcome: arena.outcome(winner), plies: has_length.then_some(0) };
        Self::exact(game, position, value, Source::Ended)
    }

    fn on(game: &Game, position: Position<Vec<Vertex>>, course: Course) -> Self {
        if game.shared.arena.ending(position.view()).is_some() {
            return Self::ended(game, position);
        }
        let (plies, is_best, bounds) = match &course {
            Course::Plan(plan) => {
                (plan.plies(plan.inner(position.view().single())), game.is_best(plan), None)
            }
            Course::Duel(duel) if duel.is_exact() => (Some(duel.bounds[0]), true, None),
            Course::Duel(duel) => (None, false, Some(duel.bounds)),
        };
        let value = Value { outcome: course.winner().into(), plies };
        Self {
            position,
            value,
            bounds,
            is_best,
            game: game.clone(),
            source: Source::Course(course),
        }
    }

    /// The same guide, whose calls obey `control`.
    #[must_use]
    pub fn with(self, control: &Control) -> Self {
        Self { game: self.game.with(control), ..self }
    }

    /// Where each token of the player to move goes, or `None` if the game has ended. Where the first
    /// tokens go may be given as `begun`, and is taken as it is.
    ///
    /// # Panics
    ///
    /// When `begun` has a vertex that the graph lacks.
    pub fn next_move(&self, begun: &[Vertex]) -> Option<Vec<Vertex>> {
        let (position, turn) = (self.position.view(), self.position.turn);
        let begun = &begun[..begun.len().min(position.tokens(turn).len())];
        let mut ends = match &self.source {
            Source::Ended => return None,
            Source::Strategy(strategy) => return strategy.best_move(position, begun),
            Source::Course(course) => course.advanced(position).0.tokens(turn).to_vec(),
        };
        ends[..begun.len()].copy_from_slice(begun);
        Some(ends)
    }

    /// The guide after the tokens of the player to move have gone to `ends`, whether or not that was advised or legal.
    pub fn after(&self, ends: &[Vertex]) -> Result<Self> {
        let (game, turn) = (&self.game, self.position.turn);
        let tokens = self.position.tokens(turn);
        if ends.len() != tokens.len() {
            return Err(Error::WrongTeam { found: ends.len(), expected: tokens.len() });
        }
        let position = game.shared.arena.check(&self.position.after(ends))?.to_owned();
        let (arena, before) = (&game.shared.arena, self.position.view());
        let Source::Course(course) = &self.source else { return Self::new(game, position, None) };
        if let Some(course) = course.after(arena, before, ends) {
            return Ok(Self::on(game, position, course));
        }
        // Where Bob has left his defence, Alice's moves still hold.
        let is_defence =
            turn == Player::Bob && course.winner() != turn && arena.is_legal(before, ends);
        match course.advanced(before).1 {
            Course::Duel(duel) if is_defence => Self::new(game, position, Some(duel)),
            _ => Self::new(game, position, None),
        }
    }
}

impl fmt::Debug for Guide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { position, value, bounds, .. } = self;
        let mut fields = f.debug_struct("Guide");
        fields.field("position", position).field("value", value).field("bounds", bounds);
        fields.finish_non_exhaustive()
    }
}
