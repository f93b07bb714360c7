//! The tables of Cops and Robber, indexed with the help of the graph's symmetry.
//!
//! An automorphism does not change who wins a state, or how soon. So the first few cops are *pinned*:
//! only the states in which they stand on the representative of an orbit are kept. Each orbit has a table
//! over the team of the other cops and the robber, and those tokens move within it as they always do.
//! Only the move of a pinned cop leads from one table to another. With no cop pinned there is one table.
//!
//! The pinned cops keep their identities, so no team needs a canonical form. They move one at a time,
//! in *stages*, each with tables of its own. Lazy cops have one stage for all their moves.

use std::ops::Range;

use rayon::prelude::*;

use super::pinned_move::PinnedMove;
use super::team_move::Sources;
use super::{Setup, TeamBits, TeamEngine};
use crate::Vertex;
use crate::engine::Job;
use crate::error::Result;
use crate::graph::Csr;
use crate::memory::List;
use crate::symmetry::Symmetry;

/// A game of Cops and Robber, and how its tables are indexed.
#[derive(Clone, Copy)]
pub(crate) struct CopSetup<'a> {
    /// The moves of both sides, with a loop on every vertex.
    pub(crate) moves: &'a Csr,
    pub(crate) cops: usize,
    pub(crate) is_lazy: bool,
    /// How many of the cops are pinned. At least one is not.
    pub(crate) pinned: usize,
}

/// The states that the cops win within some number of turns. Each list of tables has one for each orbit.
pub(crate) struct CopTables<'a> {
    engine: TeamEngine<'a>,
    symmetry: &'a Symmetry<'a>,
    pinned: usize,
    robbers_turn: List<TeamBits>,
    stages: Vec<Stage>,
    cops_turn: List<TeamBits>,
}

/// The states that the cops win if those of this stage and of the earlier ones have yet to move.
struct Stage {
    /// For each orbit, the moves of this stage's cops from its representative.
    moves: List<List<PinnedMove>>,
    tables: List<TeamBits>,
}

/// What one more turn of the cops has brought.
pub(crate) enum Turn {
    /// From this start, which is in ascending order, they catch the robber wherever he begins.
    Won(Vec<Vertex>),
    /// They win more states than before.
    Grown,
    /// They win no more states, and never will.
    Unchanged,
}

impl CopSetup<'_> {
    /// The cops who are not pinned.
    pub(crate) fn team(&self) -> usize {
        self.cops - self.pinned
    }

    /// The words of the table of one orbit. It saturates.
    pub(crate) fn table_words(&self) -> u64 {
        TeamEngine::table_words(self.moves.vertices(), self.team())
    }

    /// All that a search over so many `orbits` takes. It saturates.
    pub(crate) fn bytes(&self, orbits: usize) -> u64 {
        let vertices = self.moves.vertices();
        let tables = (2 + self.stages().count() as u64) * orbits as u64;
        let moves = (orbits * self.pinned) as u64 * self.mean_degree();
        TeamEngine::bytes(vertices, self.team(), tables)
            .saturating_add(moves.saturating_mul(PinnedMove::bytes(vertices)))
    }

    /// The edges from a vertex, without its loop, and rounded up.
    pub(crate) fn mean_degree(&self) -> u64 {
        self.moves.targets.len().div_ceil(self.moves.vertices()) as u64 - 1
    }

    /// For each stage, the pinned cops of whom one moves in it.
    fn stages(&self) -> impl Iterator<Item = Range<usize>> {
        let width = if self.is_lazy { self.pinned.max(1) } else { 1 };
        (0..self.pinned).step_by(width).map(move |first| first..first + width)
    }
}

impl<'a> CopTables<'a> {
    /// The tables for no turns. It fails at once unless all of them fit.
    pub(crate) fn new(setup: CopSetup<'a>, symmetry: &'a Symmetry, job: &Job) -> Result<Self> {
        let CopSetup { moves, is_lazy, pinned, .. } = setup;
        let orbits = symmetry.orbits(pinned);
        job.budget.ensure(setup.bytes(orbits))?;
        let tokens = setup.team();
        let team = Setup { his_moves: moves, her_moves: moves, tokens, exits: &[], is_lazy };
        let engine = TeamEngine::new(team, 0, job)?;
        let mut stages = Vec::new();
        for movers in setup.stages() {
            let mut moves = job.budget.with_capacity(orbits)?;
            for orbit in 0..orbits {
                moves.push(pinned_moves(setup, symmetry, orbit, movers.clone(), job)?)?;
            }
            stages.push(Stage { moves, tables: engine.empty_tables(orbits)? });
        }
        let (robbers_turn, cops_turn) =
            (engine.empty_tables(orbits)?, engine.empty_tables(orbits)?);
        Ok(Self { engine, symmetry, pinned, robbers_turn, stages, cops_turn })
    }

    /// How many states are kept with one side to move.
    pub(crate) fn states(&self) -> u64 {
        (self.cops_turn.len() * self.engine.teams.len() * self.engine.vertices()) as u64
    }

    /// Gives the cops one more turn. A start that wins is the first in the order of orbits and teams.
    pub(crate) fn add_turn(&mut self) -> Result<Turn> {
        let Self { engine, symmetry, pinned, robbers_turn, stages, cops_turn } = self;
        let mut from = &**robbers_turn;
        for Stage { moves, tables } in stages.iter_mut() {
            for_each_orbit(tables, engine, &|orbit, to| {
                engine.pinned_move(orbit, &moves[orbit], from, to)
            })?;
            from = tables;
        }
        for_each_orbit(cops_turn, engine, &|orbit, to| {
            // The team of lazy cops may move only if no pinned cop does.
            let free = if engine.setup.is_lazy { &robbers_turn[orbit] } else { &from[orbit] };
            let pinned = symmetry.representative(*pinned, orbit);
            engine.team_move_beside(Sources { pinned, free, spent: &from[orbit] }, to, true)
        })?;
        let mut turn = Turn::Unchanged;
        for (orbit, table) in cops_turn.iter().enumerate().filter(|(_, table)| table.has_changed())
        {
            if let Some(team) = engine.first_complete(table) {
                let mut start = engine.teams.team(team);
                start.extend(symmetry.representative(*pinned, orbit).iter().copied().map(Vertex));
                start.sort_unstable();
                return Ok(Turn::Won(start));
            }
            turn = Turn::Grown;
        }
        if matches!(turn, Turn::Grown) {
            for_each_orbit(robbers_turn, engine, &|orbit, to| {
                engine.bobs_move(&cops_turn[orbit], to)
            })?;
        }
        Ok(turn)
    }

    /// The states that the cops win so far, with them to move.
    pub(super) fn cops_turn(&self) -> &[TeamBits] {
        &self.cops_turn
    }

    /// An empty table for each orbit.
    pub(super) fn empty_tables(&self) -> Result<List<TeamBits>> {
        self.engine.empty_tables(self.cops_turn.len())
    }

    /// Where a state is kept: its orbit, the rank of its team, and the robber's vertex.
    pub(super) fn locate(&self, cops: &[Vertex], robber: Vertex) -> (usize, usize, Vertex) {
        let mut tokens: Vec<_> = cops.iter().chain([&robber]).map(|token| token.0).collect();
        let orbit = self.symmetry.normalize(&mut tokens, self.pinned);
        let team: Vec<_> = tokens[self.pinned..cops.len()].iter().copied().map(Vertex).collect();
        (orbit, self.engine.teams.rank(&team), Vertex(tokens[cops.len()]))
    }
}

/// The moves from the representative of `orbit`, for each of the pinned cops who are `movers`.
fn pinned_moves(
    setup: CopSetup,
    symmetry: &Symmetry,
    orbit: usize,
    movers: Range<usize>,
    job: &Job,
) -> Result<List<PinnedMove>> {
    let starts = symmetry.representative(setup.pinned, orbit);
    let mut moves = job.budget.list();
    for cop in movers {
        let mut ends = starts.to_vec();
        moves.reserve_exact(setup.moves.degree(starts[cop]) - 1)?;
        for &to in setup.moves.of(starts[cop]).iter().filter(|&&to| to != starts[cop]) {
            ends[cop] = to;
            moves.push(PinnedMove::new(&ends, setup.moves.vertices(), symmetry, &job.budget)?)?;
        }
    }
    Ok(moves)
}

/// Calls `make` with each orbit and its table, in parallel if there are several.
fn for_each_orbit(
    tables: &mut [TeamBits],
    engine: &TeamEngine,
    make: &(dyn Fn(usize, &mut TeamBits) -> Result<()> + Sync),
) -> Result<()> {
    if let [only] = tables {
        return make(0, only);
    }
    let orbits_a_task = engine.task_words.div_ceil(tables[0].words().len());
    let tasks = tables.par_iter_mut().enumerate().with_min_len(orbits_a_task);
    tasks.try_for_each(|(orbit, table)| make(orbit, table))
}
