//! Both half-moves for some rows. It only reads the table, so tasks can do it side by side.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Lists;
use crate::Graph;
use crate::bits::VertexSet;
use crate::engine::tuning::{DENSE_ROW_SHARE, FILTER_BITS, ROWS_FETCHED};
use crate::error::Result;
use crate::machine::prefetch;
use crate::memory::{Budget, List};

/// A row that has grown on Bob's turn.
#[derive(Clone, Copy)]
pub(super) struct Growth {
    pub(super) bob: u32,
    /// Its states on each turn, and how many of them are new.
    pub(super) sizes: [u32; 2],
    pub(super) added: [u32; 2],
}

/// What all tasks of a wave share.
pub(super) struct Wave<'a> {
    pub(super) table: &'a Lists,
    /// The moves that matter on these heights: for finite ones, only those that lead to a tie.
    pub(super) graph: &'a Graph,
    pub(super) forced: &'a VertexSet,
    /// The steps of all waves so far. Past `most`, the tasks stop and their rows are of no use.
    pub(super) steps: &'a AtomicU64,
    pub(super) most: u64,
}

/// One task's results and working memory.
pub(super) struct Task {
    /// The rows in the form of the table's log.
    pub(super) log: List<u32>,
    pub(super) grown: List<Growth>,
    /// Endless vertices with a move to a row that has grown.
    pub(super) woken: List<u32>,
    /// Forced vertices whose move has had its turn.
    pub(super) ready: List<u32>,
    /// The moves that matter for each vertex of a few, and where each one's end.
    moves: List<u32>,
    ends: List<usize>,
    /// Against whom Bob is lost on his turn, for those of the few that have grown.
    trapped: List<u32>,
    /// A bit for each residue of a vertex. Vertices with different residues differ. Zero between two rows.
    residues: List<u64>,
}

impl Task {
    pub(super) fn new(vertices: usize, budget: &Budget) -> Result<Self> {
        Ok(Self {
            log: budget.list(),
            grown: budget.list(),
            woken: budget.list(),
            ready: budget.list(),
            moves: budget.list(),
            ends: budget.list(),
            trapped: budget.list(),
            residues: budget.zeroed(vertices.next_power_of_two().min(FILTER_BITS).div_ceil(64))?,
        })
    }

    #[inline(always)]
    pub(super) fn run(&mut self, bobs: &[u32], wave: &Wave) -> Result<()> {
        let forward = &wave.graph.forward;
        for (index, few) in bobs.chunks(ROWS_FETCHED).enumerate() {
            self.log.budget().check_time()?;
            let later = bobs.iter().skip((index + 1) * ROWS_FETCHED).take(ROWS_FETCHED);
            later.for_each(|&bob| prefetch(&forward.offsets, bob as usize));
            let left = wave.most.saturating_sub(wave.steps.load(Relaxed));
            let first = self.grown.len();
            let mut steps = self.list_moves(few, wave)?;
            steps += self.bobs_turn(few, wave, left)?;
            steps += self.alices_turn(first, wave, left)?;
            if wave.steps.fetch_add(steps, Relaxed) + steps > wave.most {
                break;
            }
        }
        Ok(())
    }

    /// Lists the highest moves of `bobs`: whoever does not outlast Bob there outlasts him on any other.
    /// Each pass reads what the one before has asked for.
    #[inline(always)]
    fn list_moves(&mut self, bobs: &[u32], wave: &Wave) -> Result<u64> {
        let (Wave { table, graph, .. }, outlast, mut steps) = (wave, &wave.table.outlast, 0);
        self.moves.clear();
        self.ends.clear();
        bobs.iter().for_each(|&bob| graph.forward.prefetch_list(bob));
        for &bob in bobs {
            let (moves, start) = (graph.forward.of(bob), self.moves.len());
            let is_finite = !outlast.is_endless(bob);
            self.moves.extend_where(moves, |to| is_finite | outlast.is_endless(to))?;
            self.moves[start..].iter().take(2).for_each(|&to| table.prefetch_place(to));
            self.ends.push(self.moves.len())?;
            steps += 1 + moves.len() as u64;
        }
        let mut start = 0;
        for &end in self.ends.iter() {
            let moves = &self.moves[std::mem::replace(&mut start, end)..end];
            moves.iter().take(2).for_each(|&to| prefetch(table.row(to), 0));
        }
        Ok(steps)
    }

    /// Intersects the rows of the moves, and keeps the results that have grown.
    #[inline(always)]
    fn bobs_turn(&mut self, bobs: &[u32], wave: &Wave, most: u64) -> Result<u64> {
        let (table, mut start, mut steps) = (wave.table, 0, 0);
        self.trapped.clear();
        for (&bob, &end) in bobs.iter().zip(self.ends.iter()) {
            let moves = &mut self.moves[std::mem::replace(&mut start, end)..end];
            if let [one, other, ..] = moves
                && table.row(*one).len() > table.row(*other).len()
            {
                std::mem::swap(one, other);
            }
            let Some((&first, others)) = moves.split_first().filter(|_| steps <= most) else {
                continue;
            };
            let (begin, row) = (self.trapped.len(), table.row(first));
            self.trapped.extend_where(row, |alice| (alice != bob) & (alice != first))?;
            self.trapped.extend_where(&[first], |alice| alice != bob)?;
            for &to in others {
                let (row, mut kept) = (table.row(to), begin);
                let trapped = &mut *self.trapped;
                steps += (trapped.len() - begin) as u64;
                for index in begin..trapped.len() {
                    trapped[kept] = trapped[index];
                    kept += usize::from(table.holds(to, row, trapped[index]));
                }
                self.trapped.truncate(kept);
                if kept == begin {
                    break;
                }
            }
            let size = (self.trapped.len() - begin) as u32;
            let is_derived = table.is_derived.contains(bob);
            let before = if is_derived { table.places[bob as usize].trapped } else { 0 };
            debug_assert!(size >= before, "rows only grow");
            if size > before {
                table.prefetch_place(bob);
                self.grown.push(Growth { bob, sizes: [size, 0], added: [size - before, 0] })?;
                // The diagonal is outlasted on a finite height, and leads to no tie.
                self.trapped.extend_where(&[bob], |bob| table.outlast.is_endless(bob))?;
                steps += u64::from(size);
            } else {
                self.trapped.truncate(begin);
                if wave.forced.contains(bob) {
                    let sources = table.graph.backward.of(bob);
                    self.ready.extend_where(sources, |from| wave.forced.contains(from))?;
                }
            }
        }
        Ok(steps)
    }

    /// Lists the predecessors of the rows that have grown, from number `first` on.
    #[inline(always)]
    fn alices_turn(&mut self, first: usize, wave: &Wave, most: u64) -> Result<u64> {
        let (table, mut next, mut steps) = (wave.table, 0, 0);
        let backward = &wave.graph.backward;
        for index in first..self.grown.len() {
            let Growth { bob, sizes: [size, _], .. } = self.grown[index];
            let is_endless = table.outlast.is_endless(bob);
            self.log.extend_from_slice(&[bob, 0])?;
            let (begin, end) = (self.log.len(), next + size as usize + usize::from(is_endless));
            for place in std::mem::replace(&mut next, end)..end {
                backward.prefetch_ahead(&self.trapped[place..]);
                let sources = backward.span(self.trapped[place]);
                self.log.extend_from_prefix(&backward.targets[sources.start..], sources.len())?;
            }
            steps += (self.log.len() - begin) as u64;
            if steps > most {
                break;
            }
            let len = self.drop_repeats(begin, bob, table)? as u32;
            self.log[begin - 1] = len;
            let old = table.row(bob);
            let has_loop = !table.is_derived.contains(bob) && old.contains(&bob);
            let added = len + u32::from(has_loop) - old.len() as u32;
            (self.grown[index].sizes[1], self.grown[index].added[1]) = (len, added);
            if is_endless {
                self.woken.extend_from_slice(if added > 0 { backward.of(bob) } else { &[] })?;
                self.ready.extend_where(backward.of(bob), |from| wave.forced.contains(from))?;
            }
        }
        Ok(steps)
    }

    /// Leaves each vertex but `bob` once in the row that starts at `begin`, and returns how many there are.
    /// Most rows have no repeat, and need no sort to show it.
    #[inline(always)]
    fn drop_repeats(&mut self, begin: usize, bob: u32, table: &Lists) -> Result<usize> {
        let vertices = table.places.len();
        if self.log.len() - begin >= table.sorted_from.max(vertices / DENSE_ROW_SHARE) {
            let mut set = VertexSet::new(vertices, self.log.budget())?;
            self.log[begin..].iter().for_each(|&alice| _ = set.insert(alice));
            set.remove(bob);
            let mut end = begin;
            set.iter().for_each(|alice| (self.log[end], end) = (alice, end + 1));
            self.log.truncate(end);
            return Ok(end - begin);
        }
        let (row, mut kept) = (&mut self.log[begin..], 0);
        for index in 0..row.len() {
            (row[kept], kept) = (row[index], kept + usize::from(row[index] != bob));
        }
        self.log.truncate(begin + kept);
        let (row, residues) = (&mut self.log[begin..], &mut *self.residues);
        if row.len() < table.sorted_from {
            let (mask, mut clashes) = (residues.len() - 1, 0);
            for &alice in row.iter() {
                let (word, bit) = (&mut residues[(alice as usize / 64) & mask], 1 << (alice % 64));
                clashes |= std::mem::replace(word, *word | bit) & bit;
            }
            row.iter().for_each(|&alice| residues[(alice as usize / 64) & mask] = 0);
            if clashes == 0 {
                return Ok(row.len());
            }
        }
        row.sort_unstable();
        let mut kept = 0;
        for index in 0..row.len() {
            let is_new = index + 1 == row.len() || row[index] != row[index + 1];
            (row[kept], kept) = (row[index], kept + usize::from(is_new));
        }
        self.log.truncate(begin + kept);
        Ok(kept)
    }
}
