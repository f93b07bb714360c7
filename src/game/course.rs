//! The steps to the moves of one game.

use std::sync::Arc;

use super::arena::Arena;
use super::chase::Chase;
use super::duel::Duel;
use super::lookahead::short_game;
use super::other_rules::Shortcut;
use super::part::Reachable;
use super::plan::{Moves, Plan};
use super::solver::Solver;
use super::step::{Question, Reply};
use super::tuning::{LOOKAHEAD_STEPS, MOST_LOOKAHEAD_STEPS, SHORTEST_CHASE};
use super::{Game, Shared};
use crate::argument::{Escape, HeightMap};
use crate::engine::{Sides, sweep};
use crate::error::Result;
use crate::graph::Heights;
use crate::position::View;
use crate::{Graph, Player, Position, Subject, Vertex};

/// Where the moves of one game come from.
#[derive(Clone)]
pub(super) enum Course {
    Plan(Arc<Plan>),
    Duel(Duel),
}

impl Course {
    pub(super) fn winner(&self) -> Player {
        match self {
            Self::Plan(plan) => plan.winner(),
            Self::Duel(duel) => duel.winner(),
        }
    }

    /// The position after its next move, and the course from there. The game must not have ended.
    pub(super) fn advanced(&self, position: View) -> (Position<Vec<Vertex>>, Self) {
        let (mut next, mut course) = (position.to_owned(), self.clone());
        match &mut course {
            Self::Plan(plan) => {
                let inner = plan.step(plan.inner(position.single())).expect("the game goes on");
                next = plan.outer(inner).view().to_owned();
            }
            Self::Duel(duel) => duel.advance(&mut next),
        }
        (next, course)
    }

    /// The course after the player to move has gone to `ends`, if it has moves for that.
    pub(super) fn after(&self, arena: &Arena, position: View, ends: &[Vertex]) -> Option<Self> {
        if arena.ending(position).is_some() {
            return None;
        }
        let (next, course) = self.advanced(position);
        let answers_all = matches!(self, Self::Plan(plan) if plan.covers_all_defences());
        let is_defence = position.turn != self.winner() && arena.is_legal(position, ends);
        (next.tokens(position.turn) == ends || answers_all && is_defence).then_some(course)
    }
}

/// The moves of the game from one start.
pub(super) struct BestPlay {
    start: Position<Vec<Vertex>>,
    /// Whether moves that are not proved the best will do, if the best take long to find.
    may_bound: bool,
    /// Moves with which Alice wins, from an earlier step or an earlier position.
    duel: Option<Duel>,
    /// Whether an earlier step has found that Bob loses.
    is_lost: bool,
}

impl BestPlay {
    pub(super) fn exact(start: Position<Vec<Vertex>>) -> Self {
        Self { start, may_bound: false, duel: None, is_lost: false }
    }

    /// `earlier` is a game that has led to `start`, in which Alice has kept to her moves.
    pub(super) fn quick(start: Position<Vec<Vertex>>, earlier: Option<Duel>) -> Self {
        Self { start, may_bound: true, is_lost: earlier.is_some(), duel: earlier }
    }

    fn single(&self) -> Position {
        self.start.view().single()
    }

    fn least_plies(&self) -> u64 {
        self.duel.as_ref().map_or(0, |duel| duel.bounds[0])
    }
}

impl Question for BestPlay {
    type Answer = Course;
    const SUBJECT: Subject = Subject::Start;
}

impl Game {
    /// The moves of the game that is `asked` for, unless only the strategy of the team engine has them.
    /// Exact ones are kept for the next question.
    pub(super) fn course(&self, mut asked: BestPlay) -> Result<Option<Course>> {
        self.run(|solver, game| {
            let course = solver.first_answer(game, &mut asked)?;
            let is_exact =
                |course: &Course| !matches!(course, Course::Duel(duel) if !duel.is_exact());
            solver.known.course = course.clone().filter(is_exact).map(|own| (asked.start, own));
            Ok(course)
        })
    }
}

type Found = Result<Reply<Course>>;

fn planned(sides: Sides, moves_by: Moves) -> Course {
    Course::Plan(Plan { sides, moves_by }.into())
}

impl Solver {
    /// Answers from the latest game: if the start is in its table of lengths, or at most a round further on.
    pub(super) fn known_course(&mut self, game: &Shared, asked: &mut BestPlay) -> Found {
        let Some((mut position, mut course)) = self.known.course.take() else {
            return Ok(Reply::Skipped);
        };
        if matches!(&course, Course::Plan(plan) if plan.has_length_of(asked.single())) {
            return Ok(Reply::Answered(course));
        }
        for _ in [Player::Bob, Player::Alice] {
            let ends = asked.start.tokens(position.turn);
            if position != asked.start
                && let Some(next) = course.after(&game.arena, position.view(), ends)
            {
                (position, course) = (position.after(ends), next);
            }
        }
        Ok(Reply::of((position == asked.start).then_some(course)))
    }

    /// Answers if a proof is for Bob, or its bounds meet. Otherwise it keeps what the proof gives.
    pub(super) fn play_by_proof(&mut self, game: &Shared, asked: &mut BestPlay) -> Found {
        let start = asked.start.view();
        let shortcut = match game.arena.is_contest {
            true if game.has_cheap_table() => return Ok(Reply::Skipped),
            true => {
                let proof = self.proof(game, start.single())?;
                proof.map(|proof| Shortcut::Contest(start.single(), proof))
            }
            false => self.shortcut(game, start)?,
        };
        let proof = match shortcut {
            Some(Shortcut::Exit(way)) => {
                return Ok(Reply::Answered(Course::Duel(self.race_duel(game, start, way)?)));
            }
            Some(Shortcut::Contest(start, proof)) if proof.winner() == Player::Bob => {
                let sides = game.arena.sides(&self.job.budget)?;
                let escape = Escape::new(&sides.bob, start, proof, &self.job.budget)?;
                let heights = self.arguments.height_map()?;
                self.arguments.release();
                let chase = self.chase(&sides, start.bob)?;
                let moves_by = Moves::Proof { escape, heights, chase };
                return Ok(Reply::Answered(planned(sides, moves_by)));
            }
            Some(Shortcut::Contest(single, proof)) => Some((single, proof)),
            Some(Shortcut::Over) => unreachable!("a game that has ended is not asked for moves"),
            None if asked.is_lost => None,
            None => return Ok(Reply::Skipped),
        };
        asked.is_lost = true;
        let proof = proof.as_ref().map(|(single, proof)| (*single, &**proof));
        asked.duel = self.capture_duel(game, start, proof, asked.duel.clone())?;
        Ok(Reply::of(asked.duel.take_if(|duel| duel.is_exact()).map(Course::Duel)))
    }

    pub(super) fn play_short_game(&mut self, game: &Shared, asked: &mut BestPlay) -> Found {
        if game.has_cheap_table() {
            return Ok(Reply::Skipped);
        }
        let (graph, start) = (game.arena.board(), asked.single());
        let steps = (LOOKAHEAD_STEPS * graph.size()).min(MOST_LOOKAHEAD_STEPS);
        let line = short_game(graph, game.verdicts.get(), start, asked.least_plies(), steps);
        Ok(Reply::of(line.map(|line| planned(Sides::equal(graph), Moves::Line(line)))))
    }

    /// Takes the lengths if they come within some seconds, and otherwise the moves of the proof.
    pub(super) fn play_within_bounds(&mut self, game: &Shared, asked: &mut BestPlay) -> Found {
        let Some(duel) = asked.duel.clone().filter(|_| asked.may_bound) else {
            return Ok(Reply::Skipped);
        };
        // Where the lengths have been out of reach, they are tried again only for a far shorter game.
        if self.tried.too_long.is_none_or(|plies| duel.bounds[1] <= plies / 2) {
            let allowance = game.limits.exact_steps(game.arena.vertices);
            match self.attempt(allowance, |own| own.play_by_lengths(game, asked))? {
                Ok(exact @ Reply::Answered(_)) => return Ok(exact),
                _ => self.tried.too_long = Some(duel.bounds[1]),
            }
        }
        Ok(Reply::Answered(Course::Duel(duel)))
    }

    /// Under other rules no argument is for Alice where there is an exit, so her wins are looked for near the starts first.
    pub(super) fn play_nearby(&mut self, game: &Shared, asked: &mut BestPlay) -> Found {
        if game.arena.is_contest
            || !game.arena.rules.suit_the_sweep()
            || game.verdicts.get().is_some()
        {
            return Ok(Reply::Skipped);
        }
        let allowance = sweep::setup_steps(game.arena.moves(Player::Bob).size());
        let found = self.attempt(allowance, |own| own.lengths(game, asked))?;
        let plan = found.ok().filter(|plan| plan.plies(plan.inner(asked.single())).is_some());
        Ok(Reply::of(plan.map(|plan| Course::Plan(plan.into()))))
    }

    pub(super) fn play_escape_by_table(&mut self, game: &Shared, asked: &mut BestPlay) -> Found {
        if asked.is_lost || !game.arena.rules.suit_the_sweep() {
            return Ok(Reply::Skipped);
        }
        self.arguments.release();
        let (start, budget) = (asked.single(), self.job.budget.clone());
        if !game.arena.is_contest || !game.has_cheap_table() && game.verdicts.get().is_some() {
            let (table, sides) = (self.table(game)?, game.arena.sides(&budget)?);
            let is_safe = table.verdict(start.view()).winner == Player::Bob;
            return Reply::of(is_safe.then_some(table)).and_then(|table| {
                let chase = self.chase(&sides, start.bob)?;
                Ok(planned(sides, Moves::Escape { table, chase }))
            });
        }
        let solved = match self.known.part.take().filter(|known| known.part.locate(start).is_some())
        {
            Some(solved) => solved,
            None => self
                .solve_part(game, Reachable::all(game.arena.board(), start, &budget)?.cut(None)?)?,
        };
        let start = self.known.part.insert(solved.clone()).part.inner(start);
        Reply::of((!solved.table.is_lost(start)).then_some(solved)).and_then(|solved| {
            let sides = Sides::equal(&solved.part.graph);
            let chase = self.chase(&sides, start.bob)?;
            Ok(planned(sides, Moves::EscapeInPart { solved, chase }))
        })
    }

    pub(super) fn play_by_lengths(&mut self, game: &Shared, asked: &mut BestPlay) -> Found {
        if !game.arena.rules.suit_the_sweep() {
            return Ok(Reply::Skipped);
        }
        Ok(Reply::Answered(Course::Plan(self.lengths(game, asked)?.into())))
    }

    fn lengths(&mut self, game: &Shared, asked: &BestPlay) -> Result<Plan> {
        let (sides, start) = (game.arena.sides(&self.job.budget)?, asked.single());
        let reachable = Reachable::all(&sides.bob, start, &self.job.budget)?;
        let least = asked.least_plies();
        if game.arena.is_contest && self.job.allowance == u64::MAX && !reachable.has_part_for(least)
        {
            self.refuse_what_cannot_fit()?;
        }
        self.arguments.release();
        let job = &self.job;
        job.enter(game.arena.vertices, || Plan::capture(&sides, &reachable, start, least, job))
    }

    /// For a token of Alice's that cannot win, in a game that Bob starts on `landmark`.
    pub(super) fn chase(&mut self, sides: &Sides, landmark: Vertex) -> Result<Chase> {
        let (graph, budget): (&Graph, _) = (&sides.alice, &self.job.budget);
        let heights = if Arc::ptr_eq(&graph.forward, &self.arguments.graph.forward) {
            self.arguments.height_map()?
        } else {
            HeightMap::new(&Heights::of(graph, budget)?, graph.vertex_count(), budget)?.into()
        };
        if graph.vertex_count() <= SHORTEST_CHASE {
            Chase::shortest(graph, heights, budget)
        } else {
            Chase::by_landmark(graph, heights, landmark, budget)
        }
    }
}
