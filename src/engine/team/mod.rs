//! The engine for a team of pursuers and for other rules: dense bits, and whole passes over them.
//!
//! A state is Bob's vertex and the *team*: the multiset of the vertices that Alice's tokens are on.
//! A table has a bit for each state with one side to move, which is set where the state is good for
//! Alice. Each half-move makes one table from the other. Starting from empty tables, they grow to the
//! states in which she forces a win. Starting from full ones, they shrink to those in which Bob cannot.
//!
//! A table is cut into *planes*, of 64 Bob vertices each. A plane has one word for each team.
//!
//! `attractors` plays a game under other rules with these half-moves, and `cop_tables` plays Cops and Robber.

mod attractors;
mod bobs_move;
mod capture_times;
mod cop_tables;
mod diagonals;
mod pinned_move;
mod table;
mod team_move;
mod teams;

use std::ops::Range;

pub(crate) use attractors::Attractors;
pub(crate) use capture_times::CaptureTimes;
pub(crate) use cop_tables::{CopSetup, CopTables, Turn};
use diagonals::Diagonals;
use table::TILE_WORDS;
pub(crate) use table::TeamBits;
pub(crate) use teams::Teams;

use super::Job;
use crate::Vertex;
use crate::bits::low_bits;
use crate::error::Result;
use crate::graph::Csr;
use crate::machine::BackEnd;
use crate::memory::{Budget, List};

/// What is played.
#[derive(Clone, Copy)]
pub(crate) struct Setup<'a> {
    pub(crate) his_moves: &'a Csr,
    pub(crate) her_moves: &'a Csr,
    pub(crate) tokens: usize,
    pub(crate) exits: &'a [Vertex],
    /// Whether only one token moves in a turn. Then each vertex must have a loop of hers.
    pub(crate) is_lazy: bool,
}

pub(crate) struct TeamEngine<'a> {
    setup: Setup<'a>,
    pub(crate) teams: Teams,
    /// For each plane, the vertices that are not exits.
    open: List<u64>,
    /// For each plane and each vertex of Alice's, where she can go within the plane.
    reach: List<u64>,
    /// For each vertex, all ones if a token of hers can move from there.
    mobile: List<u64>,
    diagonals: Diagonals,
    /// For each vertex, a bound above itself and above all moves from it and from earlier vertices.
    limits: List<u32>,
    /// The tasks of the team's move in one plane: a range of the team's highest vertex, and the ranks
    /// of all teams that those can move to.
    tasks: Vec<(Range<u32>, Range<usize>)>,
    /// For each plane, the planes that Bob's moves from it lead to, and all between.
    spans: List<Range<usize>>,
    /// About how many words one task of either move writes.
    task_words: usize,
    back_end: BackEnd,
    budget: Budget,
}

impl<'a> TeamEngine<'a> {
    /// Fails at once unless this many `tables` will fit too. There is at least one token and one vertex.
    pub(crate) fn new(setup: Setup<'a>, tables: u64, job: &Job) -> Result<Self> {
        let (budget, vertices) = (job.budget.clone(), setup.her_moves.vertices());
        debug_assert!(setup.tokens > 0 && vertices > 0);
        budget.ensure(Self::bytes(vertices, setup.tokens, tables))?;
        let planes = vertices.div_ceil(64);
        let mut open = budget.collect((0..planes).map(|plane| low_bits(vertices - 64 * plane)))?;
        setup.exits.iter().for_each(|exit| open[exit.index() / 64] &= !(1 << (exit.0 % 64)));
        let (mut reach, mut limits) = (budget.zeroed::<u64>(planes * vertices)?, budget.list());
        for from in 0..vertices as u32 {
            let moves = setup.her_moves.of(from);
            moves.iter().for_each(|&to| {
                reach[to as usize / 64 * vertices + from as usize] |= 1 << (to % 64)
            });
            let highest = moves.iter().fold(from, |highest, &to| highest.max(to));
            limits.push(limits.last().map_or(0, |&limit: &u32| limit).max(highest + 1))?;
        }
        let teams = Teams::new(vertices, setup.tokens, &budget)?;
        let (task_words, back_end) = (job.tuning.team_task, job.tuning.back_end);
        let task = |highest: Range<u32>| {
            let lowest = hull(setup.her_moves, highest.clone()).start.min(highest.start);
            let ends = [lowest, limits[highest.end as usize - 1]]
                .map(|end| teams.count(setup.tokens, end));
            (highest, ends[0]..ends[1])
        };
        let tasks = teams.cut(task_words).into_iter().map(task).collect();
        let spans = budget.collect((0..planes as u32).map(|plane| {
            let ends = hull(setup.his_moves, 64 * plane..(vertices as u32).min(64 * plane + 64));
            ends.start as usize / 64..ends.end.div_ceil(64) as usize
        }))?;
        let has_move = |from| if setup.her_moves.degree(from) > 0 { !0 } else { 0 };
        let mobile = budget.collect((0..vertices as u32).map(has_move))?;
        let diagonals = Diagonals::new(setup.her_moves, job.tuning.team_run, &budget)?;
        Ok(Self {
            setup,
            teams,
            open,
            reach,
            mobile,
            diagonals,
            limits,
            tasks,
            spans,
            task_words,
            back_end,
            budget,
        })
    }

    /// All that a search takes, threads included. It saturates.
    fn bytes(vertices: usize, tokens: usize, tables: u64) -> u64 {
        let planes = vertices.div_ceil(64) as u64;
        let table = Self::table_words(vertices, tokens).saturating_add(TeamBits::SPARE_WORDS);
        // A thread holds a table of one plane for each smaller team, or two if she is lazy.
        let scratch = Teams::total(vertices + 1, tokens - 1)
            .saturating_mul(2 * rayon::current_num_threads() as u64);
        table
            .saturating_mul(tables)
            .saturating_add(scratch)
            .saturating_add(planes * vertices as u64)
            .saturating_mul(8)
    }

    /// The words of one table. It saturates.
    fn table_words(vertices: usize, tokens: usize) -> u64 {
        let tiles = Teams::total(vertices, tokens).div_ceil(TILE_WORDS as u64);
        tiles.saturating_mul((TILE_WORDS * vertices.div_ceil(64)) as u64)
    }

    /// The tiles of each plane in one task of a half-move that works on all planes at once.
    fn tiles_a_task(&self) -> usize {
        self.task_words.div_ceil(TILE_WORDS * self.open.len())
    }

    fn vertices(&self) -> usize {
        self.limits.len()
    }

    /// An empty table, or a full one.
    pub(crate) fn table(&self, is_full: bool) -> Result<TeamBits> {
        TeamBits::new(self.open.len(), self.teams.len(), is_full, &self.budget)
    }

    fn empty_tables(&self, count: usize) -> Result<List<TeamBits>> {
        let mut tables = self.budget.with_capacity(count)?;
        for _ in 0..count {
            self.budget.check_time()?;
            tables.push(self.table(false)?)?;
        }
        Ok(tables)
    }

    /// The first team against which `table` has every vertex of Bob's.
    fn first_complete(&self, table: &TeamBits) -> Option<usize> {
        debug_assert!(self.setup.exits.is_empty());
        let is_complete =
            |&team: &usize| table.planes().zip(&*self.open).all(|(plane, &all)| plane[team] == all);
        let first_plane = table.words()[..self.teams.len()].iter().enumerate();
        first_plane
            .filter(|&(_, &word)| word == self.open[0])
            .map(|(team, _)| team)
            .find(is_complete)
    }
}

/// The least range that holds the ends of all moves from `sources`.
fn hull(moves: &Csr, sources: Range<u32>) -> Range<u32> {
    let ends = moves.of_range(sources.start as usize, sources.len()).iter();
    ends.clone().min().zip(ends.max()).map_or(0..0, |(&least, &most)| least..most + 1)
}
