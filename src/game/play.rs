//! One game under best play, move by move.

use std::fmt;
use std::iter::successors;

use super::arena::sorted;
use super::plan::{BestPlay, Plan};
use super::tuning::{LONGEST_ENDLESS, REPORT_EVERY};
use super::{Ending, Game, Outcome, Strategy};
use crate::engine::Job;
use crate::error::Result;
use crate::{Player, Position, Vertex};

/// The move of one token. [`Play`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Move {
    /// The turn, from 1. One of Alice's has a move for each of her tokens.
    pub ply: u64,
    /// Who moves.
    pub player: Player,
    /// Where the token was.
    pub from: Vertex,
    /// Where it goes.
    pub to: Vertex,
}

/// The result of [`Game::line`]. It keeps a plan and not the moves, so it can be very long.
///
/// ```
/// use pursuit::{Ending, Game, Graph, Options, Position, Rules};
///
/// // Bob runs down a corridor with Alice two steps behind.
/// let graph = Graph::from_edges(4, [(0, 1), (1, 2), (2, 3)])?;
/// let play = Game::new(&graph, &Rules::new(), &Options::new())?.line(&Position::start(2, 0))?;
/// assert_eq!((play.plies(), play.ending), (Some(2), Ending::BobStuck));
/// assert!(play.moves().map(|made| (made.ply, made.to.0)).eq([(1, 3), (2, 1)]));
/// # Ok::<(), pursuit::Error>(())
/// ```
pub struct Play {
    /// How the game ends.
    pub outcome: Outcome,
    /// Why the play stops where it does.
    pub ending: Ending,
    /// The plies up to there.
    pub length: u64,
    /// The position after them.
    pub last: Position<Vec<Vertex>>,
    guide: Guide,
}

enum Guide {
    Contest(Box<Plan>),
    Team(Strategy, Position<Vec<Vertex>>),
}

impl Game {
    /// Plays from `start` with the best moves of both, to the end or to the first repetition.
    ///
    /// Under the contest's rules, an escape that an argument proves needs no table, and nor does a game
    /// of a few plies. Otherwise the part that the tokens can reach is solved. If Bob loses, the lengths
    /// take at most 1 to 4 bytes for each pair of its vertices, and far less in a short game.
    pub fn line(&self, start: &Position<impl AsRef<[Vertex]>>) -> Result<Play> {
        let (arena, start) = (&self.shared.arena, self.shared.arena.check(start)?);
        let (guide, (length, last, ending)) = if arena.is_contest {
            let plan = self.plan(start.single())?;
            let step = |position: &Position| plan.step(*position);
            let (length, last, ending) =
                self.search(|job| follow(plan.start, step, Position::eq, plan.is_escape(), job))?;
            let last = plan.outer(last).view().to_owned();
            (Guide::Contest(plan.into()), (length, last, ending))
        } else {
            let strategy = self.strategy()?;
            let (step, is_endless) =
                (|position: &_| strategy.step(position), strategy.forced(start).is_none());
            let key = |position: &Position<Vec<_>>| {
                (position.bob, sorted(&position.alice), position.turn)
            };
            let end = self.search(|job| {
                follow(start.to_owned(), step, |one, other| key(one) == key(other), is_endless, job)
            })?;
            (Guide::Team(strategy, start.to_owned()), end)
        };
        let ending = ending.or(arena.ending(last.view())).expect("only an ended game has no move");
        Ok(Play { outcome: arena.outcome(ending.winner()), ending, length, last, guide })
    }

    pub(super) fn plan(&self, start: Position) -> Result<Plan> {
        let asked = &mut BestPlay::new(start);
        let found = self.run(|solver, game| solver.first_answer(game, asked))?;
        Ok(found.expect("the lengths give every play"))
    }
}

impl Play {
    /// The exact number of plies until Bob is caught or stuck, if he is.
    pub fn plies(&self) -> Option<u64> {
        (self.ending.winner() == Some(Player::Alice)).then_some(self.length)
    }

    /// The moves from the start to the ending, worked out as they are asked for.
    pub fn moves(&self) -> Box<dyn Iterator<Item = Move> + '_> {
        let plies = 1..=self.length;
        match &self.guide {
            Guide::Contest(plan) => Box::new(plies.scan(plan.start, |position, ply| {
                let before = plan.outer(std::mem::replace(position, plan.step(*position)?));
                let to = Position { turn: before.turn, ..plan.outer(*position) }.mover();
                Some(Move { ply, player: before.turn, from: before.mover(), to })
            })),
            Guide::Team(strategy, start) => {
                let turns = plies.scan(start.clone(), |position, ply| {
                    let (next, player) = (strategy.step(position)?, position.turn);
                    let before = std::mem::replace(position, next);
                    let steps = before.tokens(player).iter().zip(position.tokens(player));
                    Some(
                        steps
                            .map(|(&from, &to)| Move { ply, player, from, to })
                            .collect::<Vec<_>>(),
                    )
                });
                Box::new(turns.flatten())
            }
        }
    }
}

impl fmt::Debug for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Play").field("ending", &self.ending).finish_non_exhaustive()
    }
}

/// Steps to the first repetition, which Brent's method finds without a record, or until there is no
/// move. Returns the plies, the last position, and the ending unless that position shows it.
fn follow<P: Clone>(
    start: P,
    step: impl Fn(&P) -> Option<P>,
    is_same: impl Fn(&P, &P) -> bool,
    may_be_endless: bool,
    job: &Job,
) -> Result<(u64, P, Option<Ending>)> {
    let (mut position, mut made, mut mark) = (start.clone(), 0, (start.clone(), 0));
    while let Some(next) = step(&position) {
        (position, made) = (next, made + 1);
        if is_same(&position, &mark.0) {
            let (period, walk) = (made - mark.1, || successors(Some(start.clone()), &step));
            let mut pairs = (0..).zip(walk().zip(walk().skip(period as usize)));
            let again = pairs.find(|(_, (early, late))| is_same(early, late));
            let (after, last) =
                again.map_or((mark.1, position), |(after, (_, last))| (after, last));
            return Ok((after + period, last, Some(Ending::Repeats { after })));
        }
        if made == LONGEST_ENDLESS && may_be_endless {
            return Ok((made, position, Some(Ending::Unfinished)));
        }
        if made.is_power_of_two() {
            mark = (position.clone(), made);
        }
        job.budget.tick(made as usize)?;
        if made.is_multiple_of(REPORT_EVERY) {
            job.report(0, made)?;
        }
    }
    Ok((made, position, None))
}
