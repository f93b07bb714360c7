//! The states with Bob to move that one level found lost.
//!
//! They come in two forms, and a level has a step for each. A list of strips suits few states, and
//! states that lie in a few rows. A segment for each panel, sorted by column, suits all the rest.

use super::segment::{Collected, Collector, Entry, Index, Load, Segment};
use super::{Layout, State, Strip};
use crate::bits::{VertexSet, ones};
use crate::engine::sweep::Board;
use crate::error::Result;
use crate::memory::List;

/// Whether a level also starts from the states in which Bob is caught. They are not listed.
#[derive(Clone, Copy, Default)]
pub(crate) struct Diagonal {
    /// With Bob to move. Those on a vertex of finite height are outlasted, and do not count.
    pub(crate) bobs_turn: bool,
    pub(crate) alices_turn: bool,
}

impl Diagonal {
    #[inline(always)]
    pub(crate) fn any(self) -> bool {
        self.bobs_turn | self.alices_turn
    }
}

pub(crate) struct Frontier {
    pub(crate) diagonal: Diagonal,
    strips: List<Strip>,
    strips_load: Load,
    /// One for each band.
    indexes: List<Index>,
    /// One for each panel, and the panels whose segment has states.
    segments: List<Segment>,
    filled: List<u32>,
    segments_load: Load,
}

impl Frontier {
    pub(in crate::engine::sweep) fn new(board: &Board) -> Result<Self> {
        let budget = &board.budget;
        Ok(Self {
            diagonal: Diagonal::default(),
            strips: budget.list(),
            strips_load: Load::default(),
            indexes: budget.zeroed(board.layout.bands.count())?,
            segments: budget.collect((0..board.panels.count()).map(|_| Segment::empty(budget)))?,
            filled: budget.list(),
            segments_load: Load::default(),
        })
    }

    #[inline(always)]
    pub(crate) fn load(&self, board: &Board) -> Load {
        let mut load = self.segments_load;
        load += self.strips_load;
        if self.diagonal.bobs_turn {
            load.states += u64::from(board.layout.outlast.endless_count());
            load.arrivals += board.sides.alice.edge_count() as u64;
        }
        load
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.strips.is_empty() && !self.needs_tasks()
    }

    #[inline(always)]
    pub(crate) fn needs_tasks(&self) -> bool {
        self.diagonal.any() || !self.filled.is_empty()
    }

    #[inline(always)]
    pub(crate) fn clear(&mut self, board: &Board) {
        (self.diagonal, self.strips_load) = Default::default();
        self.strips.clear();
        if !self.filled.is_empty() {
            self.drop_segments(board);
        }
    }

    #[inline(never)]
    fn drop_segments(&mut self, board: &Board) {
        while let Some(panel) = self.filled.pop() {
            self.indexes[board.bands_of(panel as usize)].fill(Index::default());
            self.segments[panel as usize] = Segment::empty(&board.budget);
        }
        self.segments_load = Load::default();
    }

    /// Moves the states into the form that suits them. It may drop those that arrive nowhere.
    #[inline(always)]
    pub(crate) fn choose_form(&mut self, board: &Board) -> Result<()> {
        let (strips, tuning) = (self.strips.len(), &board.tuning);
        let is_large = self.strips_load.arrivals > board.serial_arrivals;
        let is_in_columns =
            strips as u64 > tuning.column_fill.saturating_mul(2) && self.has_few_columns(board);
        let Load { arrivals, edges, .. } = self.segments_load;
        let are_columns =
            || arrivals > board.long_weight.max(edges.saturating_mul(tuning.column_fill));
        if (is_large || is_in_columns)
            && (!tuning.are_rows(self.strips_load.states, strips)
                || strips > 2 * tuning.strips_a_band * self.indexes.len())
        {
            self.strips_to_segments(board)
        } else if !self.filled.is_empty() && arrivals <= board.serial_arrivals && !are_columns() {
            self.segments_to_strips(board)
        } else {
            Ok(())
        }
    }

    /// Whether the strips seem to lie in a few long columns. It tells columns apart by a hash of six bits.
    fn has_few_columns(&self, board: &Board) -> bool {
        let hashes =
            self.strips.iter().fold(0, |all, strip| all | strip.columns.rotate_left(strip.band));
        let columns = u64::from(hashes.count_ones());
        columns <= 16
            && self.strips_load.states > columns * board.tuning.column_fill
            && self.strips_load.arrivals > board.long_weight
    }

    #[cold]
    fn segments_to_strips(&mut self, board: &Board) -> Result<()> {
        let mut states = board.budget.list();
        self.for_each_word_of_segments(board, &Focus::default(), |alice, word, bits| {
            let bits = if board.sides.alice.backward.degree(alice) == 0 { 0 } else { bits };
            ones(bits).try_for_each(|bit| states.push(State { alice, bob: 64 * word + bit as u32 }))
        })?;
        self.drop_segments(board);
        states.iter().try_for_each(|&state| self.add_state(state, board))
    }

    #[cold]
    fn strips_to_segments(&mut self, board: &Board) -> Result<()> {
        let (bands, mut collector) = (board.layout.bands, Collector::new(board)?);
        let mut strips = std::mem::replace(&mut self.strips, board.budget.list());
        let panel_of = |strip: &Strip| board.panels.of(bands.first(strip.band as usize));
        strips.sort_unstable_by_key(panel_of);
        self.strips_load = Load::default();
        for strips in strips.chunk_by(|one, next| panel_of(one) == panel_of(next)) {
            for strip in strips {
                strip
                    .alices(bands)
                    .try_for_each(|alice| collector.push_state(State { alice, bob: strip.bob }))?;
            }
            self.add_panel(panel_of(&strips[0]), &mut collector, board)?;
        }
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn add_state(&mut self, state: State, board: &Board) -> Result<()> {
        self.strips_load.add_states(1, state.alice, board);
        self.strips.push(Strip::of(state, board.layout.bands))
    }

    #[inline(always)]
    pub(crate) fn add_strip(&mut self, strip: Strip, board: &Board) -> Result<()> {
        self.strips_load.add_strip(strip, board);
        self.strips.push(strip)
    }

    /// Adds what `collector` holds to the segment of a panel.
    pub(crate) fn add_panel(
        &mut self,
        panel: usize,
        collector: &mut Collector,
        board: &Board,
    ) -> Result<()> {
        let segment = std::mem::replace(&mut self.segments[panel], Segment::empty(&board.budget));
        for (place, alice) in (0..).zip(self.alices(panel as u32, board)) {
            let (bobs, entries) = segment.column(place);
            bobs.iter().try_for_each(|&bob| collector.push_state(State { alice, bob }))?;
            for entry in entries {
                let mut line = segment.lines[entry.line as usize];
                collector.push_line(alice, entry.block as usize, &mut line, board)?;
            }
        }
        if segment.load.states > 0 {
            self.filled.retain(|&filled| filled as usize != panel);
            self.segments_load -= segment.load;
        }
        let indexes = &mut self.indexes[board.bands_of(panel)];
        indexes.fill(Index::default());
        let collected = collector.finish(panel, indexes, board)?;
        self.add_collected(collected, board)
    }

    /// For tasks to fill in side by side, before what they collected is added.
    pub(crate) fn indexes_mut(&mut self) -> &mut [Index] {
        &mut self.indexes
    }

    pub(crate) fn add_collected(&mut self, collected: Collected, board: &Board) -> Result<()> {
        let Collected { panel, segment, strips } = collected;
        debug_assert!(self.segments[panel].load.states == 0);
        if segment.load.states > 0 {
            self.segments_load += segment.load;
            self.segments[panel] = segment;
            self.filled.push(panel as u32)?;
        }
        strips.iter().try_for_each(|&strip| self.add_strip(strip, board))
    }

    /// The strips, with those of one row together.
    #[inline(always)]
    pub(crate) fn strips(&mut self, board: &Board) -> &[Strip] {
        if self.strips_load.arrivals > board.serial_arrivals {
            self.strips.sort_unstable_by_key(|strip| strip.bob);
        }
        &self.strips
    }

    #[inline(always)]
    pub(crate) fn indexes(&self) -> &[Index] {
        &self.indexes
    }

    #[inline(always)]
    pub(crate) fn segments(&self) -> &[Segment] {
        &self.segments
    }

    /// The panels whose segment has states.
    pub(crate) fn filled(&self) -> &[u32] {
        &self.filled
    }

    /// The Alice vertices that have states in the segment of `panel`, in the order of their places.
    pub(crate) fn alices(&self, panel: u32, board: &Board) -> impl Iterator<Item = u32> {
        let bands = board.layout.bands;
        board.bands_of(panel as usize).flat_map(move |band| {
            ones(self.indexes[band].columns).map(move |column| bands.first(band) + column as u32)
        })
    }

    /// False only if it has no state in `focus`. That spares a level of one state the call of an observer.
    #[inline(always)]
    pub(crate) fn may_show(&self, focus: &Focus, board: &Board) -> bool {
        self.needs_tasks() || self.strips.iter().any(|&strip| focus.columns_in(strip, board) != 0)
    }

    /// Calls `visit` for the states in `focus` with an Alice vertex, a number `w`, and a word whose bit `i`
    /// stands for Bob on `64 * w + i`.
    #[inline(always)]
    pub(crate) fn for_each_word(
        &self,
        board: &Board,
        focus: &Focus,
        mut visit: impl FnMut(u32, u32, u64) -> Result<()>,
    ) -> Result<()> {
        let bands = board.layout.bands;
        let caught = 0..if self.diagonal.bobs_turn { board.vertices() as u32 } else { 0 };
        let caught = caught.filter(|&vertex| board.layout.outlast.is_endless(vertex));
        let diagonal = caught.map(|vertex| Strip::of(State { alice: vertex, bob: vertex }, bands));
        for strip in diagonal.chain(self.strips.iter().copied()) {
            for alice in (Strip { columns: focus.columns_in(strip, board), ..strip }).alices(bands)
            {
                visit(alice, strip.bob / 64, 1 << (strip.bob % 64))?;
            }
        }
        if self.filled.is_empty() {
            Ok(())
        } else {
            self.for_each_word_of_segments(board, focus, visit)
        }
    }

    fn for_each_word_of_segments(
        &self,
        board: &Board,
        focus: &Focus,
        mut visit: impl FnMut(u32, u32, u64) -> Result<()>,
    ) -> Result<()> {
        let Layout { bands, blocks, .. } = board.layout;
        let words = blocks.size() as u32 / 64;
        for (panel, band) in self.filled.iter().flat_map(|&panel| {
            board.bands_of(panel as usize).map(move |band| (panel as usize, band))
        }) {
            let (segment, index, first) =
                (&self.segments[panel], self.indexes[band], bands.first(band));
            for column in ones(index.columns & focus.columns_from(first)) {
                let (alice, (bobs, entries)) =
                    (first + column as u32, segment.column(index.place(column)));
                let line = |entry: &Entry| &segment.lines[entry.line as usize];
                if let Some(bob) = focus.row {
                    let holds = |entry: &Entry| {
                        entry.block as usize == blocks.of(bob)
                            && line(entry).has(blocks.offset(bob))
                    };
                    if bobs.contains(&bob) || entries.iter().any(holds) {
                        visit(alice, bob / 64, 1 << (bob % 64))?;
                    }
                    continue;
                }
                bobs.iter().try_for_each(|bob| visit(alice, bob / 64, 1 << (bob % 64)))?;
                for (entry, word) in
                    entries.iter().flat_map(|entry| (0..words).map(move |word| (entry, word)))
                {
                    match line(entry).word(word as usize) {
                        0 => {}
                        bits => visit(alice, entry.block * words + word, bits)?,
                    }
                }
            }
        }
        Ok(())
    }
}

/// The states that an observer wants to see, in the sweep's numbers. The default is all.
#[derive(Default)]
pub(crate) struct Focus {
    /// The only vertex of Bob's.
    pub(crate) row: Option<u32>,
    /// The only vertices of Alice's.
    pub(crate) columns: Option<VertexSet>,
}

impl Focus {
    #[inline(always)]
    fn columns_in(&self, strip: Strip, board: &Board) -> u64 {
        let columns =
            strip.columns & self.columns_from(board.layout.bands.first(strip.band as usize));
        if self.row.is_none_or(|row| row == strip.bob) { columns } else { 0 }
    }

    /// A bit for each column of the band that begins with `first`.
    #[inline(always)]
    fn columns_from(&self, first: u32) -> u64 {
        self.columns.as_ref().map_or(!0, |set| set.words()[first as usize / 64] >> (first % 64))
    }
}
