//! The moves of one game, each of which depends on its position alone.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::Verdicts;
use super::basis::SolvedPart;
use super::chase::Chase;
use super::lengths::Lengths;
use super::part::{Part, Reachable};
use super::tuning::SETUPS_A_PART;
use crate::argument::{Escape, HeightMap};
use crate::engine::sweep::{self, Board, Focus, Frontier, Observer};
use crate::engine::{Job, Recorder, Sides};
use crate::error::Result;
use crate::{Player, Position, Vertex};

/// Moves for both players. Positions are in the numbers of a part, if the moves come from one.
pub(super) struct Plan {
    pub(super) sides: Sides,
    pub(super) moves_by: Moves,
}

/// What the moves are taken from. Where Bob escapes, Alice gives chase without hope.
pub(super) enum Moves {
    /// Bob does as a proof says.
    Proof { escape: Escape, heights: Arc<HeightMap>, chase: Chase },
    /// Bob keeps to positions that the table says he wins.
    Escape { table: Verdicts, chase: Chase },
    /// The same by the table of what the tokens can reach.
    EscapeInPart { solved: Arc<SolvedPart>, chase: Chase },
    /// Each move brings the capture one ply nearer. If the part `is_whole`, no token can leave it.
    Capture { part: Part, is_whole: bool, lengths: Lengths },
    /// The whole of a short game.
    Line(Vec<(Position, Vertex)>),
}

impl Plan {
    /// For a `start` that Bob does not lose in fewer than `least` plies. If he wins it, the plan has no plies.
    ///
    /// Lengths cost far more than winners. Most games are short, so this tries near the starts first.
    pub(super) fn capture(
        sides: &Sides,
        reachable: &Reachable,
        start: Position,
        least: u64,
        job: &Job,
    ) -> Result<Self> {
        let mut vertices = 0;
        loop {
            let radius = reachable.radius_for(2 * vertices, least);
            job.ensure(SETUPS_A_PART * sweep::setup_steps(reachable.size_within(radius)))?;
            let (part, sides) = reachable.cut_sides(sides, radius)?;
            let start = part.inner(start);
            let last_level = radius.map_or(u64::MAX, |radius| 2 * radius as u64 - 1);
            let recorder = Recorder::new(&job.budget);
            let mut observer =
                UntilStart { recorder, deciding: Focus::default(), start, last_level };
            let numbering = sweep::lengths(&sides, job, &mut observer)?;
            let lengths = Lengths::new(&sides, observer.recorder.finish(numbering));
            if radius.is_none()
                || lengths.plies(start).is_some_and(|plies| u64::from(plies) <= last_level)
            {
                let moves_by = Moves::Capture { part, is_whole: radius.is_none(), lengths };
                return Ok(Self { sides, moves_by });
            }
            vertices = part.graph.vertex_count();
        }
    }

    pub(super) fn winner(&self) -> Player {
        match self.moves_by {
            Moves::Capture { .. } | Moves::Line(_) => Player::Alice,
            _ => Player::Bob,
        }
    }

    /// Whether it has the winner's answer to every move of the loser.
    pub(super) fn covers_all_defences(&self) -> bool {
        !matches!(self.moves_by, Moves::Line(_))
    }

    /// Whether it has the exact length of a `position` in the user's numbers, whatever game that is from.
    pub(super) fn has_length_of(&self, position: Position) -> bool {
        let Moves::Capture { part, is_whole: true, lengths } = &self.moves_by else { return false };
        part.locate(position).and_then(|inner| lengths.plies(inner)).is_some()
    }

    fn part(&self) -> Option<&Part> {
        match &self.moves_by {
            Moves::EscapeInPart { solved, .. } => Some(&solved.part),
            Moves::Capture { part, .. } => Some(part),
            _ => None,
        }
    }

    /// The position in the numbers of the user's graph.
    #[inline]
    pub(super) fn outer(&self, position: Position) -> Position {
        self.part().map_or(position, |part| part.outer(position))
    }

    /// A position that these moves have led to, in the plan's own numbers.
    pub(super) fn inner(&self, position: Position) -> Position {
        self.part().map_or(position, |part| part.inner(position))
    }

    /// The plies until Bob has lost, if he does.
    pub(super) fn plies(&self, position: Position) -> Option<u64> {
        match &self.moves_by {
            Moves::Capture { lengths, .. } => lengths.plies(position).map(u64::from),
            Moves::Line(line) => {
                Some(line.iter().skip_while(|step| step.0 != position).count() as u64)
            }
            _ => None,
        }
    }

    #[inline]
    pub(super) fn step(&self, position: Position) -> Option<Position> {
        self.best_move(position).map(|to| position.after(to))
    }

    /// The best move, or `None` when the game is over. Of equal moves it takes the first.
    fn best_move(&self, position: Position) -> Option<Vertex> {
        use Moves::*;
        let graph = self.sides.of(position.turn);
        let mut moves = graph.successors(position.mover()).iter().copied();
        match (&self.moves_by, position.turn) {
            _ if position.bob == position.alice || self.sides.is_exit(position.bob) => None,
            _ if moves.len() == 1 => moves.next(),
            (Line(line), _) => line.iter().find(|step| step.0 == position).map(|step| step.1),
            (Capture { lengths, .. }, _) => Some(lengths.best_move(position)?.0),
            (
                Proof { chase, .. } | Escape { chase, .. } | EscapeInPart { chase, .. },
                Player::Alice,
            ) => chase.step(graph, position),
            (Proof { escape, heights, .. }, _) => escape.step(graph, heights, position),
            (Escape { table, .. }, _) => {
                moves.find(|&to| table.verdict(position.after(to).view()).winner == Player::Bob)
            }
            (EscapeInPart { solved, .. }, _) => {
                moves.find(|&to| !solved.table.is_lost(position.after(to)))
            }
        }
    }
}

/// Records levels until the start has fallen, or `last_level` is done.
struct UntilStart {
    recorder: Recorder,
    /// The states that decide the start. The recorder needs all states, so this is not the sweep's focus.
    deciding: Focus,
    start: Position,
    last_level: u64,
}

impl Observer for UntilStart {
    fn begin(&mut self, board: &Board) -> Result<()> {
        let Position { bob, alice, turn } = self.start;
        let columns = Some(board.columns_for(alice, turn)?);
        self.deciding = Focus { row: Some(board.numbering.inner(bob)), columns };
        self.recorder.begin(board)
    }

    #[inline]
    fn level(
        &mut self,
        level: u64,
        found: &Frontier,
        focus: &Focus,
        board: &Board,
    ) -> Result<ControlFlow<()>> {
        let _ = self.recorder.level(level, found, focus, board)?;
        let mut is_done = level >= self.last_level || self.start.bob == self.start.alice;
        found.for_each_word(board, &self.deciding, |_, _, _| {
            is_done = true;
            Ok(())
        })?;
        Ok(if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    }
}
