//! One panel's share of a frontier, and the collector that makes it.

use std::ops::{AddAssign, SubAssign};

use super::{State, Strip};
use crate::bits::ones;
use crate::engine::line::Line;
use crate::engine::sweep::Board;
use crate::engine::tuning::PANEL_BANDS;
use crate::error::{Error, Result};
use crate::machine::prefetch;
use crate::memory::{Budget, List};

/// The size of a frontier, and of the level that will read it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Load {
    pub(crate) states: u64,
    /// Each state arrives at every predecessor of its Alice vertex. So they are fewer than n·m.
    pub(crate) arrivals: u64,
    /// The edges into the Alice vertices that have states. Only segments count them.
    pub(crate) edges: u64,
}

impl Load {
    #[inline(always)]
    pub(super) fn add_states(&mut self, count: u64, alice: u32, board: &Board) {
        self.states += count;
        self.arrivals += count * board.sides.alice.backward.degree(alice) as u64;
    }

    /// It counts the arrivals as if the states of the strip were adjacent columns.
    #[inline(always)]
    pub(super) fn add_strip(&mut self, strip: Strip, board: &Board) {
        let first = board.layout.bands.first(strip.band as usize) + strip.columns.trailing_zeros();
        let count = strip.columns.count_ones();
        self.states += u64::from(count);
        self.arrivals +=
            board.sides.alice.backward.of_range(first as usize, count as usize).len() as u64;
    }
}

impl AddAssign for Load {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        self.states += other.states;
        self.arrivals += other.arrivals;
        self.edges += other.edges;
    }
}

impl SubAssign for Load {
    fn sub_assign(&mut self, other: Self) {
        self.states -= other.states;
        self.arrivals -= other.arrivals;
        self.edges -= other.edges;
    }
}

/// Finds the columns of one band in their segment, which leaves out those without a state.
#[derive(Clone, Copy, Default, bytemuck::Zeroable)]
pub(crate) struct Index {
    /// The columns that have states.
    pub(crate) columns: u64,
    /// The place of the first of them in the segment.
    first: u32,
}

impl Index {
    /// The place in the segment of a column that has states.
    #[inline(always)]
    pub(crate) fn place(self, column: usize) -> u32 {
        self.first + (self.columns & ((1 << column) - 1)).count_ones()
    }
}

/// One line of a column.
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub(crate) struct Entry {
    pub(crate) block: u32,
    /// Where it is in `Segment::lines`. All full lines share the first.
    pub(crate) line: u32,
}

/// For each column with states, a list of single Bob vertices and a list of lines.
pub(crate) struct Segment {
    /// Where each column starts in `bobs` and in `entries`, and where the last one ends.
    starts: List<[u32; 2]>,
    bobs: List<u32>,
    entries: List<Entry>,
    pub(crate) lines: List<Line>,
    pub(super) load: Load,
}

impl Segment {
    pub(super) fn empty(budget: &Budget) -> Self {
        Self {
            starts: budget.list(),
            bobs: budget.list(),
            entries: budget.list(),
            lines: budget.list(),
            load: Load::default(),
        }
    }

    #[inline(always)]
    pub(crate) fn column(&self, place: u32) -> (&[u32], &[Entry]) {
        let (end, start) = (self.starts[place as usize + 1], self.starts[place as usize]);
        (
            &self.bobs[start[0] as usize..end[0] as usize],
            &self.entries[start[1] as usize..end[1] as usize],
        )
    }

    /// The first of two stages that prefetch a column.
    #[inline(always)]
    pub(crate) fn prefetch_start(&self, place: u32) {
        prefetch(&self.starts, place as usize);
    }

    #[inline(always)]
    pub(crate) fn prefetch_column(&self, place: u32) {
        prefetch(&self.bobs, self.starts[place as usize][0] as usize);
    }
}

/// What a collector makes of the states of one panel.
pub(crate) struct Collected {
    pub(super) panel: usize,
    pub(super) segment: Segment,
    pub(super) strips: List<Strip>,
}

/// Takes the states of one panel in any order, and sorts them into a segment.
pub(crate) struct Collector {
    states: List<State>,
    /// Each with its Alice vertex.
    entries: List<(u32, Entry)>,
    lines: List<Line>,
    /// For each column of the panel, its states and its entries. All zero between two segments.
    counts: List<[u32; 2]>,
    load: Load,
}

impl Collector {
    pub(crate) fn new(board: &Board) -> Result<Self> {
        let budget = &board.budget;
        Ok(Self {
            states: budget.list(),
            entries: budget.list(),
            lines: budget.filled(1, Line::prefix(board.layout.blocks.size()))?,
            counts: budget.zeroed(board.panels.size())?,
            load: Load::default(),
        })
    }

    #[inline(always)]
    pub(crate) fn push_state(&mut self, state: State) -> Result<()> {
        self.states.push(state)
    }

    /// Adds the states of a line, which may be empty. It drops the one on the diagonal, which was
    /// lost from the start.
    #[inline(always)]
    pub(crate) fn push_line(
        &mut self,
        alice: u32,
        block: usize,
        line: &mut Line,
        board: &Board,
    ) -> Result<()> {
        if board.layout.blocks.of(alice) == block {
            line.unset(board.layout.blocks.offset(alice));
        }
        let count = line.count();
        if count <= board.tuning.sparse_line {
            let first = board.layout.blocks.first(block);
            return line.for_each(|row| self.push_state(State { alice, bob: first + row }));
        }
        self.load.add_states(count, alice, board);
        let mut entry = Entry { block: block as u32, line: 0 };
        if count < board.layout.blocks.size() as u64 {
            entry.line = self.lines.len() as u32;
            self.lines.push(*line)?;
        }
        self.entries.push((alice, entry))
    }

    /// Takes the single states as strips, if they lie in a few long rows.
    fn take_strips(&mut self, panel: usize, board: &Board) -> Result<List<Strip>> {
        let (bands, mut strips) = (board.layout.bands, board.budget.list::<Strip>());
        if !board.tuning.are_rows(self.states.len() as u64, 2) {
            return Ok(strips);
        }
        // For each Bob vertex, a word for each band.
        let (mut rows, first) =
            (Vec::<(u32, [u64; PANEL_BANDS])>::new(), board.bands_of(panel).start);
        for &State { alice, bob } in self.states.iter() {
            let row = rows.iter().position(|row| row.0 == bob).unwrap_or(rows.len());
            if row == board.tuning.strips_a_band {
                return Ok(strips);
            } else if row == rows.len() {
                rows.push((bob, [0; PANEL_BANDS]));
            }
            rows[row].1[bands.of(alice) - first] |= 1 << bands.offset(alice);
        }
        for &(bob, words) in &rows {
            for (band, columns) in (first as u32..).zip(words).filter(|word| word.1 != 0) {
                strips.push(Strip { bob, band, columns })?;
            }
        }
        // Twice what keeps them strips, so that they do not change form in every level.
        if board.tuning.are_rows(self.states.len() as u64, 2 * strips.len()) {
            self.states.clear();
        } else {
            strips.clear();
        }
        Ok(strips)
    }

    /// Makes the segment, fills in `indexes` for the bands of `panel`, and leaves the collector empty.
    #[inline(always)]
    pub(crate) fn finish(
        &mut self,
        panel: usize,
        indexes: &mut [Index],
        board: &Board,
    ) -> Result<Collected> {
        debug_assert!(indexes.iter().all(|index| index.columns == 0));
        let (budget, bands, first) = (&board.budget, board.layout.bands, board.panels.first(panel));
        if self.states.len().max(self.entries.len()) >= u32::MAX as usize {
            return Err(Error::TooLarge { what: "states in one task", limit: u32::MAX.into() });
        }
        let strips = self.take_strips(panel, board)?;
        let counts = &mut *self.counts;
        let mut count = |alice: u32, list: usize| {
            counts[(alice - first) as usize][list] += 1;
            indexes[bands.of(alice - first)].columns |= 1 << bands.offset(alice);
        };
        self.states.iter().for_each(|state| count(state.alice, 0));
        self.entries.iter().for_each(|&(alice, _)| count(alice, 1));
        let columns: u32 = indexes.iter().map(|index| index.columns.count_ones()).sum();
        let mut segment = Segment {
            starts: budget.with_capacity(columns as usize + 1)?,
            bobs: budget.zeroed(self.states.len())?,
            entries: budget.zeroed(self.entries.len())?,
            lines: if self.entries.is_empty() { budget.list() } else { self.lines.try_clone()? },
            load: Load::default(),
        };

        // A counting sort: each count becomes the place for its column's next item.
        let mut next = [0; 2];
        for (band, index) in indexes.iter_mut().enumerate() {
            index.first = segment.starts.len() as u32;
            for column in ones(index.columns).map(|column| bands.first(band) + column as u32) {
                let [states, entries] = std::mem::replace(&mut counts[column as usize], next);
                segment.starts.push(next)?;
                next = [next[0] + states, next[1] + entries];
                self.load.add_states(states.into(), first + column, board);
                self.load.edges += board.sides.alice.backward.degree(first + column) as u64;
            }
        }
        segment.starts.push(next)?;
        let mut place = |alice: u32, list: usize| {
            let next = &mut counts[(alice - first) as usize][list];
            std::mem::replace(next, *next + 1) as usize
        };
        self.states.iter().for_each(|state| segment.bobs[place(state.alice, 0)] = state.bob);
        self.entries.iter().for_each(|&(alice, entry)| segment.entries[place(alice, 1)] = entry);

        for (counts, index) in counts.chunks_mut(bands.size()).zip(indexes) {
            if index.columns != 0 {
                counts.fill([0; 2]);
            }
        }
        self.states.clear();
        self.entries.clear();
        self.lines.truncate(1);
        segment.load = std::mem::take(&mut self.load);
        Ok(Collected { panel, segment, strips })
    }
}
