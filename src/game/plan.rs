//! The best move in each position of one game.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::Shared;
use super::basis::SolvedPart;
use super::chase::Chase;
use super::lengths::{Lengths, plies};
use super::lookahead::short_game;
use super::part::{Part, Reachable};
use super::solver::Solver;
use super::step::{Question, Reply};
use super::tuning::{LOOKAHEAD_STEPS, MOST_LOOKAHEAD_STEPS, SHORTEST_CHASE};
use crate::argument::{Escape, HeightMap};
use crate::engine::sweep::{self, Board, Frontier, Observer};
use crate::engine::{Job, Recorder};
use crate::error::Result;
use crate::graph::Heights;
use crate::{Graph, Player, Position, Subject, Vertex};

/// Moves for both players. Positions are in the numbers of a part, if the moves come from one.
pub(super) struct Plan {
    pub(super) start: Position,
    moves_by: Moves,
}

/// What the moves are taken from. Where Bob escapes, Alice gives chase without hope.
enum Moves {
    /// Bob does as a proof says.
    Proof { graph: Graph, escape: Escape, heights: Arc<HeightMap>, chase: Chase },
    /// Bob keeps to positions that the table says he wins.
    Escape { solved: Arc<SolvedPart>, chase: Chase },
    /// Each move brings the capture one ply nearer.
    Capture { part: Part, lengths: Lengths },
    /// The whole of a short game.
    Line(Vec<(Position, Vertex)>),
}

/// The moves of the game from one start.
pub(super) struct BestPlay {
    start: Position,
    /// Whether an earlier step has found that Bob loses.
    is_lost: bool,
}

impl BestPlay {
    pub(super) fn new(start: Position) -> Self {
        Self { start, is_lost: false }
    }
}

impl Question for BestPlay {
    type Answer = Plan;
    const SUBJECT: Subject = Subject::Start;
}

type Found = Result<Reply<Plan>>;

impl Solver {
    pub(super) fn play_by_proof(&mut self, game: &Shared, asked: &mut BestPlay) -> Found {
        if game.has_cheap_table() {
            return Ok(Reply::Skipped);
        }
        let (graph, start) = (game.arena.board().clone(), asked.start);
        let proof = self.proof(game, start)?;
        asked.is_lost = proof.as_ref().is_some_and(|proof| proof.winner() == Player::Alice);
        Reply::of(proof.filter(|_| !asked.is_lost)).and_then(|proof| {
            let escape = Escape::new(&graph, start, proof, &self.job.budget)?;
            let heights = self.arguments.height_map()?;
            self.arguments.release();
            let chase = chase(&graph, heights.clone(), start, &self.job)?;
            Ok(Plan { start, moves_by: Moves::Proof { graph, escape, heights, chase } })
        })
    }

    pub(super) fn play_short_game(&mut self, game: &Shared, asked: &mut BestPlay) -> Found {
        if game.has_cheap_table() {
            return Ok(Reply::Skipped);
        }
        let (graph, start) = (game.arena.board(), asked.start);
        let line =
            short_game(graph, start, (LOOKAHEAD_STEPS * graph.size()).min(MOST_LOOKAHEAD_STEPS));
        Ok(Reply::of(line.map(|line| Plan { start, moves_by: Moves::Line(line) })))
    }

    pub(super) fn play_escape_by_table(&mut self, game: &Shared, asked: &mut BestPlay) -> Found {
        if asked.is_lost {
            return Ok(Reply::Skipped);
        }
        self.arguments.release();
        let part = reachable(game.arena.board(), asked.start, &self.job)?.cut(None)?;
        let (start, solved) = (locate(&part, asked.start), self.solve_part(game, part)?);
        Reply::of((!solved.table.is_lost(start)).then_some(solved)).and_then(|solved| {
            let (graph, budget) = (&solved.part.graph, &self.job.budget);
            let heights =
                HeightMap::new(&Heights::of(graph, budget)?, graph.vertex_count(), budget)?;
            let chase = chase(graph, Arc::new(heights), start, &self.job)?;
            Ok(Plan { start, moves_by: Moves::Escape { solved, chase } })
        })
    }

    pub(super) fn play_by_lengths(&mut self, game: &Shared, asked: &mut BestPlay) -> Found {
        self.arguments.release();
        let (start, job) = (asked.start, &self.job);
        let reachable = reachable(game.arena.board(), start, job)?;
        job.enter(game.arena.vertices, || Plan::capture(&reachable, start, job))
            .map(Reply::Answered)
    }
}

fn reachable<'g>(graph: &'g Graph, start: Position, job: &Job) -> Result<Reachable<'g>> {
    Ok(Reachable::new(graph, start, usize::MAX, &job.budget)?.expect("there is no bound"))
}

impl Plan {
    /// Lengths cost far more than winners. Most games are short, so this tries near the starts first.
    fn capture(reachable: &Reachable, start: Position, job: &Job) -> Result<Self> {
        let mut vertices = 0;
        loop {
            let radius = reachable.radius_for(2 * vertices);
            let part = reachable.cut(radius)?;
            let (graph, start) = (&part.graph, locate(&part, start));
            let last_level = radius.map_or(u64::MAX, |radius| 2 * radius as u64 - 1);
            let mut observer =
                UntilStart { recorder: Recorder::new(&job.budget), graph, start, last_level };
            let numbering = sweep::lengths(graph, job, &mut observer)?;
            let levels = observer.recorder.finish(numbering);
            if radius.is_none()
                || plies(graph, &levels, start).is_some_and(|plies| u64::from(plies) <= last_level)
            {
                let lengths = Lengths::new(levels);
                return Ok(Self { start, moves_by: Moves::Capture { part, lengths } });
            }
            vertices = graph.vertex_count();
        }
    }

    pub(super) fn is_escape(&self) -> bool {
        matches!(self.moves_by, Moves::Proof { .. } | Moves::Escape { .. })
    }

    /// The position in the numbers of the user's graph.
    #[inline]
    pub(super) fn outer(&self, position: Position) -> Position {
        match &self.moves_by {
            Moves::Escape { solved, .. } => solved.part.outer(position),
            Moves::Capture { part, .. } => part.outer(position),
            Moves::Proof { .. } | Moves::Line(_) => position,
        }
    }

    #[inline]
    pub(super) fn step(&self, position: Position) -> Option<Position> {
        self.best_move(position).map(|to| position.after(to))
    }

    pub(super) fn first_move(&self) -> Option<Vertex> {
        Some(Position { turn: self.start.turn, ..self.outer(self.step(self.start)?) }.mover())
    }

    /// The best move, or `None` when the game is over. Of equal moves it takes the first.
    fn best_move(&self, position: Position) -> Option<Vertex> {
        let graph = match &self.moves_by {
            _ if position.bob == position.alice => return None,
            Moves::Line(line) => {
                return line.iter().find(|step| step.0 == position).map(|step| step.1);
            }
            Moves::Proof { graph, .. } => graph,
            Moves::Escape { solved, .. } => &solved.part.graph,
            Moves::Capture { part, .. } => &part.graph,
        };
        let mut moves = graph.successors(position.mover()).iter().copied();
        match (&self.moves_by, position.turn) {
            _ if moves.len() == 1 => moves.next(),
            (Moves::Proof { chase, .. } | Moves::Escape { chase, .. }, Player::Alice) => {
                chase.step(graph, position)
            }
            (Moves::Proof { escape, heights, .. }, _) => escape.step(graph, heights, position),
            (Moves::Escape { solved, .. }, _) => {
                moves.find(|&to| !solved.table.is_lost(position.after(to)))
            }
            (Moves::Capture { lengths, .. }, _) => Some(lengths.best_move(graph, position)?.0),
            (Moves::Line(_), _) => None,
        }
    }
}

fn chase(graph: &Graph, heights: Arc<HeightMap>, start: Position, job: &Job) -> Result<Chase> {
    if graph.vertex_count() <= SHORTEST_CHASE {
        Chase::shortest(graph, heights, &job.budget)
    } else {
        Chase::by_landmark(graph, heights, start.bob, &job.budget)
    }
}

fn locate(part: &Part, start: Position) -> Position {
    part.locate(start).expect("a part holds the starts that it was cut around")
}

/// Records levels until the start has fallen, or `last_level` is done.
struct UntilStart<'a> {
    recorder: Recorder,
    graph: &'a Graph,
    start: Position,
    last_level: u64,
}

impl Observer for UntilStart<'_> {
    fn begin(&mut self, board: &Board) -> Result<()> {
        self.recorder.begin(board)
    }

    #[inline]
    fn level(&mut self, level: u64, found: &Frontier, board: &Board) -> Result<ControlFlow<()>> {
        let _ = self.recorder.level(level, found, board)?;
        let Position { bob, alice, turn } = self.start;
        let decides = |other: Vertex| match turn {
            Player::Bob => other == alice,
            Player::Alice => self.graph.successors(alice).binary_search(&other).is_ok(),
        };
        let (mut is_done, bob) =
            (level >= self.last_level || bob == alice, board.numbering.inner(bob));
        found.for_each_word(board, |other, block, bobs| {
            is_done |= block == bob / 64
                && bobs >> (bob % 64) & 1 != 0
                && decides(board.numbering.outer(other));
            Ok(())
        })?;
        Ok(if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }
}
