//! The thresholds by which the engines choose a step, an order or a form of storage.
//!
//! No choice changes a result. Tests lower the thresholds, so that small graphs reach each path.
//! `docs/performance.md` has what each rule gains.

use super::line::{COLUMNS, ROWS};
use crate::Graph;
use crate::engine::small;
use crate::graph::Csr;
use crate::machine::BackEnd;
use crate::memory::Budget;

/// Enough for threads to even out their work.
const PANELS_A_THREAD: usize = 32;

/// The most bands in a panel.
pub(super) const PANEL_BANDS: usize = 64;

/// The largest table, in bytes, that may be filled for the sake of speed alone.
const ROOMY_TABLE: u64 = 4 << 30;

/// How much more a block's arrivals must weigh for a tile when memory is tight.
const TIGHT_WEIGHT: u64 = 64;

/// When memory is tight, a line is kept as single states if they take under half its bytes.
const TIGHT_SPARSE_LINE: u64 = 8;

/// A list of more moves than this is long. A scan of a shorter one is about one step.
pub(super) const LONG_LIST: usize = 32;

/// A long list is sampled once for this many of its moves, before it is scanned.
pub(super) const MOVES_A_SAMPLE: usize = 4;

/// Rows whose lists are fetched together: enough for the misses to overlap, few enough to stay cached.
pub(super) const ROWS_FETCHED: usize = 48;

/// The most rows that are derived before the table takes them. They are held twice until then.
pub(super) const ROWS_A_WAVE: usize = 1 << 16;

/// Enough for threads to even out rows of very different lengths.
pub(super) const TASKS_A_THREAD: usize = 8;

/// Vertices in one task of the search for ties: enough to outweigh handing it to a thread.
pub(super) const TIE_TASK: usize = 1 << 12;

/// The residues that show a row to have no repeat: as many as fit a first-level cache.
pub(super) const FILTER_BITS: usize = 1 << 17;

/// A row with one in this many vertices is sorted sooner as bits.
pub(super) const DENSE_ROW_SHARE: usize = 256;

/// The lists give up once their log is this many times what they hold. That is a row that grows lap by lap.
pub(super) const MOST_GARBAGE: u64 = 32;

/// Levels take at least a step's time for this many pairs, unless the game is sparse.
const PAIRS_A_LIST_STEP: u64 = 512;

/// For the steps of the lists a graph counts as one vertex or edge for this many pairs, up to the size that follows.
/// On some thousand vertices, levels with scattered states take ten times as long as those steps.
const PAIRS_A_SMALL_LIST: u64 = 200;
const SMALL_LISTS: u64 = 1 << 19;

/// The most steps of the lists, as a multiple of their least. Giving up later would waste too much memory.
const MOST_LIST_STEPS: u64 = 16;

/// How many times as large a thin component may be if it is a cycle. Its working memory is then 256 MiB.
const CYCLE_FACTOR: u32 = 128;

/// A column with this many states, and one more for each word, is quicker to follow than to try whole.
pub(super) const FEW_STATES: usize = 16;

/// The steps of a pass over a column that cost as much as following one state alone.
pub(super) const STEPS_A_STATE: u64 = 4;

/// Edges or states that are handled at a time: enough to prefetch across, few enough for a cache.
pub(super) const BATCH: usize = 2048;

/// States that are weighed at a time. The sooner a block proves dense, the fewer go by the queue.
pub(super) const WEIGHED: usize = 256;

/// How many edges ahead a column of the frontier is prefetched: far enough to hide a miss.
pub(super) const EDGES_AHEAD: usize = 12;

/// How many states apart the stages of prefetching are: far enough to hide a miss.
pub(super) const STATES_AHEAD: usize = 8;

/// Successors between two tests for an early exit. A test costs as much as several ANDs.
pub(super) const EXIT_EVERY: usize = 8;

/// What a state costs without its predecessors.
pub(super) const LEAST_WEIGHT: u64 = 2;

/// A block counts as filled when this many sampled states fall in it.
pub(super) const FILL_HITS: usize = 8;

/// States for each bucket at which the set is full. More would overflow too many buckets.
pub(super) const BUCKET_LOAD: usize = 13;

/// The steps that a probe of the table counts as, one transposition of a tile, and ordering the graph
/// for each vertex and edge.
pub(super) const PROBE_STEPS: u64 = 4;
pub(super) const TILE_STEPS: u64 = 128;
pub(super) const SETUP_STEPS: u64 = 16;

/// Arrivals between two reports of progress.
pub(super) const REPORT_EVERY: u64 = 1 << 16;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    /// Up to this many vertices, the table is plain words unless the game is long.
    pub(crate) small_graph: usize,
    /// Alice's vertices in a band: a power of two, up to the lines of a tile.
    pub(crate) band: usize,
    /// Bob's vertices in a block: a power of two, from 64 up to the bits of a line.
    pub(crate) block: usize,
    /// Up to this many vertices, all bands are one panel. Waking a thread would cost more.
    pub(crate) one_panel: usize,
    /// A level with at most this many probes is serial. Waking threads costs about as much.
    pub(crate) serial_level: u64,
    /// From this weight of new states, transposing a tile is cheaper than the state step.
    pub(crate) tile_step: u64,
    /// From this weight of arrivals, a block is worth 4 KiB for a tile.
    pub(crate) new_tile: u64,
    /// A block with this many states in the hash set gets a tile: faster, but larger below 700.
    pub(crate) tile_fill: usize,
    /// A frontier keeps a line of up to this many states as single ones: smaller, but slower.
    pub(crate) sparse_line: u64,
    /// From this many rows of a group, its neighbours are taken as words and not edge by edge.
    pub(crate) whole_group: u32,
    /// Trying every vertex beats marking predecessors once one edge in this many leads to a change.
    pub(crate) mark_share: u64,
    /// A large frontier stays in strips while they have this many states on average.
    pub(crate) strip_fill: u64,
    /// A small frontier stays in columns while they have this many states on average.
    pub(crate) column_fill: u64,
    /// More strips than this in a band are better off as tiles.
    pub(crate) strips_a_band: usize,
    /// Up to this many vertices, each thread can afford 16 bytes for each of them in the tile step.
    pub(crate) direct_rows: usize,
    /// Whether to stop once a lost column shows that every state is lost.
    pub(crate) stops_early: bool,
    /// The steps that the lists may always take, for each edge, and five times for each vertex. Ordering a graph for the
    /// levels costs about as much.
    pub(crate) list_steps: u64,
    /// With fewer pairs than this for each edge, the captures alone are smaller as bits than as lists.
    pub(crate) pairs_an_edge: u64,
    /// From this length a list is sorted, so that a probe need not read it all.
    pub(crate) sorted_row: usize,
    /// The columns are tried if no component has more vertices.
    pub(crate) thin_component: u32,
    /// The steps that the columns may take for each vertex and edge, beyond those for the states that they find.
    pub(crate) column_steps: u64,
    /// A step on tiles may scan this many edges of long lists for each step of the plain search.
    /// This gains nothing on the graphs tried: it is what bounds the work on all others.
    pub(crate) long_scans: u64,
    /// The words that a task of the team engine writes: enough to outweigh handing it to a thread.
    pub(crate) team_task: usize,
    /// From this many edges along a diagonal, the team engine takes them as vectors.
    pub(crate) team_run: u32,
    /// So many cops are pinned even where that does not pay, as long as one is left. Only tests raise it.
    pub(crate) least_pinned: usize,
    pub(crate) back_end: BackEnd,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            small_graph: small::MAX_VERTICES,
            band: COLUMNS,
            block: ROWS,
            one_panel: 512,
            serial_level: 8192,
            tile_step: 256,
            new_tile: 512,
            tile_fill: 128,
            sparse_line: 0,
            whole_group: 24,
            mark_share: 3,
            strip_fill: 4,
            column_fill: 16,
            strips_a_band: 4,
            direct_rows: 1 << 17,
            stops_early: true,
            list_steps: 3,
            pairs_an_edge: 32,
            sorted_row: 256,
            thin_component: 256,
            column_steps: 16,
            long_scans: 16,
            team_task: 4096,
            team_run: 8,
            least_pinned: 0,
            back_end: BackEnd::best(),
        }
    }
}

impl Tuning {
    /// Alice's vertices in a panel: enough panels to keep all threads busy, and enough vertices in
    /// each to prefetch across.
    pub(super) fn panel(&self, vertices: usize) -> usize {
        let panels = if vertices <= self.one_panel {
            1
        } else {
            PANELS_A_THREAD * rayon::current_num_threads()
        };
        (vertices / panels).next_power_of_two().clamp(self.band, PANEL_BANDS * self.band)
    }

    /// The most arrivals in a serial level. With one panel, a parallel level wakes no thread.
    pub(super) fn serial_arrivals(&self, graph: &Graph) -> u64 {
        let probes_an_arrival = graph.size().checked_div(graph.vertex_count() as u64).unwrap_or(1);
        let share = if graph.vertex_count() <= self.one_panel { 8 } else { 1 };
        self.serial_level / probes_an_arrival / share
    }

    /// The thresholds for one graph. Tiles are given for the sake of speed alone only if all of them
    /// would fit with ease.
    pub(super) fn fitted(mut self, vertices: usize, budget: &Budget) -> Self {
        let table = (vertices as u64).pow(2) / 8;
        if table > ROOMY_TABLE || budget.ensure(4 * table).is_err() {
            self.new_tile = self.new_tile.saturating_mul(TIGHT_WEIGHT);
            self.sparse_line = self.sparse_line.max(TIGHT_SPARSE_LINE);
        }
        self
    }

    /// Whether this many strips are long enough to be kept as they are.
    #[inline(always)]
    pub(super) fn are_rows(&self, states: u64, strips: usize) -> bool {
        states >= self.strip_fill.saturating_mul(strips as u64)
    }

    /// Whether to mark the sources of this many edges, instead of trying every vertex.
    #[inline(always)]
    pub(super) fn should_mark(&self, edges: u64, graph: &Graph) -> bool {
        edges.saturating_mul(self.mark_share) <= graph.size()
    }

    /// The weight of new states, or the arrivals, that pay for a scan of all long lists.
    pub(super) fn long_weight(&self, forward: &Csr) -> u64 {
        let degrees = (0..forward.vertices() as u32).map(|vertex| forward.degree(vertex));
        degrees.filter(|&degree| degree > LONG_LIST).sum::<usize>() as u64 / self.long_scans
    }

    /// Where the vertices of each height fill only a few words, or each has edges into all, no order is better than another.
    pub(super) fn needs_local_order(&self, graph: &Graph, largest_class: usize) -> bool {
        largest_class > self.block / 2
            && (graph.vertex_count() as u64).pow(2) > 4 * graph.edge_count() as u64
    }

    /// The steps that the lists may always take, may take until each row has been derived, and may never pass.
    /// Nothing for a graph that is too small or too dense for them.
    pub(super) fn list_steps(&self, graph: &Graph) -> Option<[u64; 3]> {
        let (vertices, edges) = (graph.vertex_count() as u64, graph.edge_count() as u64);
        let pairs = vertices.pow(2);
        let size = (5 * vertices + edges).max(SMALL_LISTS.min(pairs / PAIRS_A_SMALL_LIST));
        let least = self.list_steps.saturating_mul(size);
        let (most, last) = (
            least.saturating_add(pairs / PAIRS_A_LIST_STEP),
            least.saturating_mul(MOST_LIST_STEPS),
        );
        (least > 0
            && vertices > self.small_graph as u64
            && pairs >= self.pairs_an_edge.saturating_mul(edges))
        .then_some([least, most.min(last), last])
    }

    /// The most vertices in a component that the columns take. A long cycle has little to follow for each state.
    pub(super) fn largest_thin_component(&self, graph: &Graph) -> u32 {
        let has_little_but_cycles = 8 * graph.edge_count() <= 9 * graph.vertex_count();
        self.thin_component * if has_little_but_cycles { CYCLE_FACTOR } else { 1 }
    }
}
