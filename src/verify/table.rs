//! Checks a solution against a proof.
//!
//! A fresh sweep supplies a level for each state that it finds lost with Bob to move. Nothing that
//! it says is trusted. For each Alice vertex, the code here derives the lost states from the rules
//! and those levels, and requires that
//!
//! - every state with a level follows from states of lower levels, so that no loss rests on itself;
//! - every state that follows has a level, so that none is missing;
//! - the solution says exactly the same.
//!
//! Outlasted states are too many to list. They come from heights that `walks` computes anew.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::VerifyError;
use super::claim::{Claim, Evidence};
use super::listing::{count_losses, probe, require_counts, samples};
use super::walks::{Ahead, Walks};
use crate::engine::Sides;
use crate::engine::{Job, Levels, Recorder, Winners, sweep};
use crate::error::Result;
use crate::graph::Heights;
use crate::memory::{Budget, List};
use crate::{Graph, Player, Position, Vertex};

/// Alice vertices that a thread takes at a time.
const BATCH: u64 = 256;

/// A column is dense if Bob is proven lost on one vertex in this many. Then every position of it is probed.
const DENSE_SHARE: usize = 4;

/// Confirms that `table` is right in every position and count.
///
/// Where Bob loses on few vertices, most of the n² positions are not probed. There it reads all that
/// the table stores, and probes each loss, each position of Bob's with a move to one, and a sample.
pub(crate) fn table(graph: &Graph, table: &Winners, job: &Job) -> Result<(), VerifyError> {
    job.enter(graph.vertex_count(), || match table {
        Winners::Lists(lists) => super::rows::check(graph, &**lists, job),
        _ => check(graph, table, &evidence(graph, job)?, job),
    })
}

pub(super) fn evidence(graph: &Graph, job: &Job) -> Result<Levels> {
    let mut recorder = Recorder::new(&job.budget);
    let heights = Heights::of(graph, &job.budget)?;
    let numbering =
        sweep::winners(&Sides::equal(graph), Some(&heights), None, job, Some(&mut recorder))?
            .numbering;
    Ok(recorder.finish(numbering))
}

pub(super) fn check(
    graph: &Graph,
    claim: &impl Claim,
    evidence: &impl Evidence,
    job: &Job,
) -> Result<(), VerifyError> {
    let (budget, vertices) = (&job.budget, graph.vertex_count() as u64);
    let walks = Walks::new(graph, budget)?;
    let listed = claim.listing().map(|listing| count_losses(graph, listing, &walks, budget));
    let (listed, ahead) = (listed.transpose()?.flatten(), Ahead::new(graph, &walks, budget)?);
    let checker = Checker { graph, claim, evidence, listed, walks, ahead };

    // Each thread needs a note for every vertex, so use fewer threads if memory is short.
    let mut columns = vec![Column::new(graph, budget)?];
    let threads = rayon::current_num_threads().min(vertices.div_ceil(BATCH) as usize);
    while columns.len() < threads && budget.ensure(3 * vertices * size_of::<Note>() as u64).is_ok()
    {
        columns.push(Column::new(graph, budget)?);
    }
    let mut order = budget.collect(graph.vertices())?;
    order.par_sort_unstable_by_key(|&vertex| evidence.rank(vertex));
    let next = AtomicU64::new(0);
    let work = |column: &mut Column| {
        let mut counts = [0; 2];
        while let first = next.fetch_add(BATCH, Relaxed)
            && first < vertices
        {
            job.report(0, first * vertices)?;
            for alice in first..vertices.min(first + BATCH) {
                budget.check_time()?;
                let lost = checker
                    .column(order[alice as usize], column)
                    .inspect_err(|_| next.store(vertices, Relaxed))?;
                counts = [counts[0] + lost[0], counts[1] + lost[1]];
            }
        }
        Ok::<_, VerifyError>(counts)
    };
    require_counts(claim, &columns.par_iter_mut().map(work).collect::<Result<Vec<_>, _>>()?)
}

/// What is known of one Bob vertex against the current Alice vertex. All zero means nothing.
#[derive(Clone, Copy, Default, bytemuck::Zeroable)]
struct Note {
    /// How many of his moves lose, outlasted ones left out, and the highest `alices_turn` of them.
    losing_moves: u32,
    highest: u32,
    is_proven: bool,
}

impl Note {
    /// With one more move, whose end has this `alices_turn`.
    #[inline]
    fn with(self, alices_turn: u32) -> Self {
        let losing_moves = self.losing_moves + u32::from(alices_turn != 0);
        Self { losing_moves, highest: self.highest.max(alices_turn), ..self }
    }
}

struct Column {
    /// For each vertex on which Bob loses with Alice to move: one more than the least level that she can move to.
    alices_turn: List<u32>,
    notes: List<Note>,
    /// The vertices whose `alices_turn` is set, and those whose `losing_moves` is.
    lost: List<Vertex>,
    threatened: List<Vertex>,
}

impl Column {
    fn new(graph: &Graph, budget: &Budget) -> Result<Self> {
        Ok(Self {
            alices_turn: budget.zeroed(graph.vertex_count())?,
            notes: budget.zeroed(graph.vertex_count())?,
            lost: budget.with_capacity(graph.vertex_count())?,
            threatened: budget.list(),
        })
    }
}

struct Checker<'a, C, E> {
    graph: &'a Graph,
    claim: &'a C,
    evidence: &'a E,
    walks: Walks,
    ahead: Ahead<'a>,
    /// For each Alice vertex, how many losses the claim lists beyond the outlasted ones.
    listed: Option<List<AtomicU32>>,
}

impl<C: Claim, E: Evidence> Checker<'_, C, E> {
    /// Checks all positions with Alice on `alice`, and returns how many are lost on each turn.
    fn column(&self, alice: Vertex, column: &mut Column) -> Result<[u64; 2], VerifyError> {
        self.alices_turn(alice, column);
        let trapped = self.bobs_turn(alice, column)?;
        let [bobs_turn, alices_turn] = self.walks.outlasted_by(alice);
        // On a vertex of finite height, the diagonal with Bob to move is among the outlasted.
        let caught = u64::from(!self.walks.outlasts(Position::start(alice, alice)));
        let counts = [bobs_turn + caught + trapped, alices_turn + column.lost.len() as u64];
        self.compare(alice, column)?;
        column.lost.iter().for_each(|bob| column.alices_turn[bob.index()] = 0);
        column.threatened.iter().for_each(|bob| column.notes[bob.index()] = Note::default());
        column.lost.clear();
        column.threatened.clear();
        Ok(counts)
    }

    /// Bob loses if he is caught, or if Alice has a move to a state with a level.
    fn alices_turn(&self, alice: Vertex, column: &mut Column) {
        let (height, Column { alices_turn, lost, .. }) = (self.walks.height(alice), column);
        let least = &mut **alices_turn;
        let mut lose = |bob: Vertex, level: u32| {
            let known = &mut least[bob.index()];
            if *known != 0 {
                *known = level.saturating_add(1).min(*known);
            } else if self.walks.height(bob) >= height {
                *known = level.saturating_add(1);
                lost.push(bob).expect("it has room for all vertices");
            }
        };
        lose(alice, 0);
        for &to in self.graph.successors(alice) {
            lose(to, 0);
            self.evidence.against(to, &mut lose);
        }
    }

    /// Notes the losing moves of each vertex that has one. Where those are many, it is quicker to go through all.
    fn count_losing_moves(&self, column: &mut Column) -> Result<()> {
        let Column { alices_turn, notes, lost, threatened } = column;
        if lost.len() >= notes.len() / DENSE_SHARE {
            for (bob, note) in self.graph.vertices().zip(notes.iter_mut()) {
                let moves = self.graph.successors(bob).iter();
                *note = moves.fold(Note::default(), |own, to| own.with(alices_turn[to.index()]));
                if note.losing_moves > 0 {
                    threatened.push(bob)?;
                }
            }
            return Ok(());
        }
        for &to in lost.iter() {
            for &bob in self.graph.predecessors(to) {
                if notes[bob.index()].losing_moves == 0 {
                    threatened.push(bob)?;
                }
                notes[bob.index()] = notes[bob.index()].with(alices_turn[to.index()]);
            }
        }
        Ok(())
    }

    /// Bob loses if all his moves do. Requires that exactly those states have a level, and a high
    /// enough one. Returns how many there are.
    fn bobs_turn(&self, alice: Vertex, column: &mut Column) -> Result<u64, VerifyError> {
        self.count_losing_moves(column)?;
        let Column { notes, threatened, .. } = column;
        let follows = |bob: Vertex, note: &Note| {
            note.losing_moves > 0
                && note.losing_moves
                    == self.ahead.moves_not_outlasted(bob, self.walks.height(alice))
        };
        let (mut trapped, mut unfounded) = (0, None);
        self.evidence.against(alice, |bob, level| {
            let note = &mut notes[bob.index()];
            if bob != alice && follows(bob, note) && note.highest <= level && level < u32::MAX {
                trapped += u64::from(!std::mem::replace(&mut note.is_proven, true));
            } else if bob != alice {
                unfounded = Some(bob);
            }
        });
        if let Some(bob) = unfounded {
            return Err(VerifyError::Unfounded(Position::start(bob, alice)));
        }
        let is_missing = |bob: Vertex| {
            bob != alice && !notes[bob.index()].is_proven && follows(bob, &notes[bob.index()])
        };
        match threatened.iter().find(|&&bob| is_missing(bob)) {
            Some(&bob) => Err(VerifyError::Missing(Position::start(bob, alice))),
            None => Ok(trapped),
        }
    }

    /// Compares the claim with what is proven.
    ///
    /// If it lists as many losses as are proven, and answers that each of those is lost, it lists no
    /// other. Bob's turn is probed wherever one of his moves has such a loss, whoever wins. Without a
    /// listing, or to name a wrong position, or if it costs little more, every position is probed.
    fn compare(&self, alice: Vertex, column: &Column) -> Result<(), VerifyError> {
        let check = |bob: Vertex, turn| {
            let (position, note) = (Position { bob, alice, turn }, &column.notes[bob.index()]);
            let is_proven = match turn {
                Player::Alice => column.alices_turn[bob.index()] != 0,
                Player::Bob => note.is_proven || bob == alice,
            };
            probe(self.claim, position, is_proven || self.walks.outlasts(position))
        };
        let both = |bob| check(bob, Player::Alice).and_then(|()| check(bob, Player::Bob));
        let (vertices, proven) = (self.graph.vertex_count(), column.lost.len());
        let listed =
            self.listed.as_ref().map(|counts| counts[alice.index()].load(Relaxed) as usize);
        if listed == Some(proven) && proven < vertices / DENSE_SHARE {
            column.lost.iter().try_for_each(|&bob| check(bob, Player::Alice))?;
            column.threatened.iter().try_for_each(|&bob| check(bob, Player::Bob))?;
            return samples(alice, vertices).chain([alice]).try_for_each(both);
        }
        for turn in [Player::Alice, Player::Bob] {
            self.graph.vertices().try_for_each(|bob| check(bob, turn))?;
        }
        match listed {
            Some(listed) if listed != proven => {
                let outlasted = self.walks.outlasted_by(alice)[1];
                let [claimed, proven] = [listed, proven].map(|count| outlasted + count as u64);
                Err(VerifyError::Count { turn: Player::Alice, claimed, proven })
            }
            _ => Ok(()),
        }
    }
}
