//! One game under best play, move by move.

use std::fmt;
use std::iter::successors;
use std::sync::Arc;

use super::arena::{Arena, sorted};
use super::course::{BestPlay, Course};
use super::duel::Duel;
use super::plan::Plan;
use super::solver::Solver;
use super::tuning::{LONGEST_DETOUR, LONGEST_ENDLESS, REPORT_EVERY};
use super::{Ending, Game, Outcome, Strategy};
use crate::engine::Job;
use crate::error::Result;
use crate::memory::List;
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

/// The result of [`Game::line`] or [`Game::winning_line`]. It can be very long, since it mostly keeps a plan and not the moves.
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
    /// Whether both players' moves are proved the best, as those of a [`Game::line`] always are. If not, the winner's still win.
    pub is_best: bool,
    /// If they are not, but the winner forces an end: the least and the most plies that best play can take.
    pub bounds: Option<[u64; 2]>,
    start: Position<Vec<Vertex>>,
    script: Script,
}

enum Script {
    Plan(Arc<Plan>),
    Strategy(Strategy),
    /// Where each token went, move by move.
    Listed(List<Vertex>),
}

impl Game {
    /// Plays from `start` with the best moves of both, to the end or to the first repetition.
    ///
    /// Under the contest's rules, an escape that an argument proves needs no table. Nor does a game
    /// of a few plies, or a capture whose bounds meet, as on trees and boards. Otherwise the part that
    /// the tokens can reach is solved. If Bob loses, the lengths take at most 1 to 4 bytes for each pair
    /// of its vertices, and far less in a short game.
    pub fn line(&self, start: &Position<impl AsRef<[Vertex]>>) -> Result<Play> {
        let start = self.shared.arena.check(start)?.to_owned();
        let course = self.is_contest().then(|| self.course(BestPlay::exact(start.clone())));
        self.play(start, course.transpose()?.flatten())
    }

    /// As [`line`](Self::line), if that takes some seconds at most or no argument decides `start`.
    /// Otherwise the winner plays by the argument, in about O(n + m), and the play says what is known of the best.
    ///
    /// ```
    /// use pursuit::{Game, Graph, Options, Outcome, Position, Rules};
    ///
    /// // Alice laps her ring of 50,001 until she is in step with Bob's ring of 50,000.
    /// let n = 50_000;
    /// let rings = (0..n).map(|v| (v, (v + 1) % n)).chain((0..=n).map(|v| (n + v, n + (v + 1) % (n + 1))));
    /// let clock = Graph::from_edges(2 * n as usize + 1, rings.chain([(n, 0)]))?;
    /// let game = Game::new(&clock, &Rules::new(), &Options::new())?;
    /// let play = game.winning_line(&Position::start(20_000, n))?;
    /// assert_eq!((play.outcome, play.is_best, play.plies()), (Outcome::Alice, false, None));
    /// assert!(play.bounds.is_some_and(|[least, most]| least > 50_000 && most > 1_000_000_000));
    /// # Ok::<(), pursuit::Error>(())
    /// ```
    pub fn winning_line(&self, start: &Position<impl AsRef<[Vertex]>>) -> Result<Play> {
        let start = self.shared.arena.check(start)?.to_owned();
        let has_ended = self.shared.arena.ending(start.view()).is_some();
        let is_quick = !self.is_contest() && (has_ended || self.has_quick_strategy());
        let course = (!is_quick).then(|| self.course(BestPlay::quick(start.clone(), None)));
        self.play(start, course.transpose()?.flatten())
    }

    /// Under other rules than the contest's, a Bob who keeps safe may have a way to force the end.
    pub(super) fn is_best(&self, plan: &Plan) -> bool {
        self.is_contest() || plan.winner() == Player::Alice
    }

    /// Follows `course` from its `start`, or without one the strategy.
    fn play(&self, start: Position<Vec<Vertex>>, course: Option<Course>) -> Result<Play> {
        let arena = &self.shared.arena;
        let (mut is_best, mut bounds, mut winner) = (true, None, None);
        let (script, (length, last, ending)) = match course {
            Some(Course::Plan(plan)) => {
                let (step, is_endless) =
                    (|at: &Position| plan.step(*at), plan.winner() == Player::Bob);
                let first = plan.inner(start.view().single());
                let (length, last, ending) = self.run(|Solver { job, .. }, _| {
                    follow(first, step, Position::eq, is_endless, job)
                })?;
                let last = plan.outer(last).view().to_owned();
                is_best = self.is_best(&plan);
                (Script::Plan(plan), (length, last, ending))
            }
            Some(Course::Duel(duel)) => {
                (is_best, winner) = (duel.is_exact(), Some(duel.winner()));
                bounds = (!is_best).then_some(duel.bounds);
                self.run(|Solver { job, .. }, _| list(duel, start.clone(), arena, job))?
            }
            None if arena.ending(start.view()).is_some() => {
                (Script::Listed(self.shared.held.budget().list()), (0, start.clone(), None))
            }
            None => {
                let strategy = self.strategy()?;
                let (step, is_endless) = (
                    |position: &_| strategy.step(position),
                    strategy.forced(start.view()).is_none(),
                );
                let key = |position: &Position<Vec<_>>| {
                    (position.bob, sorted(&position.alice), position.turn)
                };
                let end = self.run(|Solver { job, .. }, _| {
                    follow(
                        start.clone(),
                        step,
                        |one, other| key(one) == key(other),
                        is_endless,
                        job,
                    )
                })?;
                (Script::Strategy(strategy), end)
            }
        };
        let ending = ending.or(arena.ending(last.view())).expect("only an ended game has no move");
        let outcome = arena.outcome(winner.or(ending.winner()));
        Ok(Play { outcome, ending, length, last, is_best, bounds, start, script })
    }
}

impl Play {
    /// The exact number of plies until Bob is caught or stuck, if he is and the moves are the best.
    pub fn plies(&self) -> Option<u64> {
        (self.is_best && self.ending.winner() == Some(Player::Alice)).then_some(self.length)
    }

    /// The moves from the start to the ending, worked out as they are asked for.
    pub fn moves(&self) -> Box<dyn Iterator<Item = Move> + '_> {
        let (plies, start) = (1..=self.length, self.start.clone());
        match &self.script {
            Script::Plan(plan) => {
                Box::new(plies.scan(plan.inner(start.view().single()), |position, ply| {
                    let before = plan.outer(std::mem::replace(position, plan.step(*position)?));
                    let to = Position { turn: before.turn, ..plan.outer(*position) }.mover();
                    Some(Move { ply, player: before.turn, from: before.mover(), to })
                }))
            }
            Script::Strategy(strategy) => {
                let turns = plies.scan(start, |position, ply| {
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
            Script::Listed(ends) => {
                let (first, team) = (start.turn, start.alice.len());
                let movers = plies.flat_map(move |ply| {
                    let player = if ply % 2 == 1 { first } else { first.other() };
                    let tokens = if player == Player::Bob { 1 } else { team };
                    (0..tokens).map(move |token| (ply, player, token))
                });
                Box::new(movers.zip(ends.iter()).scan(start, |at, ((ply, player, token), &to)| {
                    let place =
                        if player == Player::Bob { &mut at.bob } else { &mut at.alice[token] };
                    Some(Move { ply, player, from: std::mem::replace(place, to), to })
                }))
            }
        }
    }
}

/// The plies of a play, its last position, and its ending unless that position shows it.
type End<P> = (u64, P, Option<Ending>);

/// Plays `duel` to its end, unless that is too far beyond its lower bound.
fn list(
    mut duel: Duel,
    mut position: Position<Vec<Vertex>>,
    arena: &Arena,
    job: &Job,
) -> Result<(Script, End<Position<Vec<Vertex>>>)> {
    let (mut ends, mut made, most) = (job.budget.list(), 0, duel.bounds[0] + LONGEST_DETOUR);
    while arena.ending(position.view()).is_none() {
        if made == most {
            return Ok((Script::Listed(ends), (made, position, Some(Ending::Unfinished))));
        }
        duel.advance(&mut position);
        ends.extend_from_slice(position.tokens(position.turn.other()))?;
        made += 1;
        job.budget.tick(made as usize)?;
    }
    Ok((Script::Listed(ends), (made, position, None)))
}

impl fmt::Debug for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Play").field("ending", &self.ending).finish_non_exhaustive()
    }
}

/// Steps to the first repetition, which Brent's method finds without a record, or until there is no
/// move.
fn follow<P: Clone>(
    start: P,
    step: impl Fn(&P) -> Option<P>,
    is_same: impl Fn(&P, &P) -> bool,
    may_be_endless: bool,
    job: &Job,
) -> Result<End<P>> {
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
