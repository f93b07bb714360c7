//! The sweep for graphs so small that a set of vertices is a few words, as in contests and stress
//! tests. Adjacency lists, frontiers and heights would cost more to set up than the whole game.
//!
//! Each of Bob's vertices has a row of Alice's for each turn. A row is derived again whenever that of
//! one of his moves has grown.

use crate::bits::{low_bits, ones};
use crate::graph::{Changes, Edge};
use crate::machine::BackEnd;
use crate::{Graph, Player, Position};

/// The most vertices that two cache lines hold.
pub(crate) const MAX_VERTICES: usize = 1024;

/// Up to this many vertices it is the fastest on every game.
pub(crate) const ALWAYS: usize = 128;

/// On more, it gives up after this many rounds of at most so many rows. Following single states is faster there.
const THIN_ROUNDS: usize = 48;
const THIN_ROUND: u32 = 2;

/// With rows of two cache lines it also gives up after this many steps for each vertex, since the levels are faster on a large game.
/// A step is one state on Alice's turn, and a row counts as this many.
const STEPS: u32 = 160;
const STEPS_A_ROW: u32 = 16;

/// A row's first moves are listed, since finding so few bits in many words would take longer than their ANDs.
const LISTED: usize = 4;

/// Who wins each position of a small graph.
#[derive(Clone, Debug)]
pub(crate) struct SmallTable {
    /// For each Bob vertex, against whom he loses with him to move and with her to move.
    lost: Vec<u64>,
    /// The words of one set.
    words: usize,
    counts: [u64; 2],
    edges: usize,
}

impl SmallTable {
    /// Gives nothing for a long game on many vertices. Repeated edges do no harm.
    pub(crate) fn solve(
        vertices: usize,
        edges: impl Iterator<Item = Edge>,
        changes: Changes,
    ) -> Option<Self> {
        debug_assert!(vertices <= MAX_VERTICES);
        let words = vertices.div_ceil(64).next_power_of_two();
        let mut sets = vec![0; 4 * vertices * words];
        let graph = &mut sets[2 * vertices * words..];
        edges.for_each(|[from, to]| {
            graph[2 * from as usize * words + to as usize / 64] |= 1 << (to % 64);
            graph[(2 * to as usize + 1) * words + from as usize / 64] |= 1 << (from % 64);
        });
        let [his, hers, edges] = solve_in(&mut sets, words, changes)?;
        sets.truncate(2 * vertices * words);
        Some(Self { lost: sets, words, counts: [his, hers], edges: edges as usize })
    }

    pub(crate) fn of(graph: &Graph) -> Option<Self> {
        let edges = graph.edges().map(|(from, to)| [from.0, to.0]);
        Self::solve(graph.vertex_count(), edges, Changes::default())
    }

    /// What solving takes.
    pub(crate) fn bytes(vertices: usize) -> u64 {
        (32 * vertices * vertices.div_ceil(64).next_power_of_two()) as u64
    }

    #[inline]
    pub(super) fn is_lost(&self, Position { bob, alice, turn }: Position) -> bool {
        let set = 2 * bob.index() + turn as usize;
        self.lost[set * self.words + alice.index() / 64] >> (alice.0 % 64) & 1 != 0
    }

    pub(super) fn lost_count(&self, turn: Player) -> u64 {
        self.counts[turn as usize]
    }

    pub(crate) fn edge_count(&self) -> usize {
        self.edges
    }
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
struct Set<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Set<WORDS> {
    const EMPTY: Self = Self([0; WORDS]);

    #[inline(always)]
    fn insert_if(&mut self, vertex: usize, condition: bool) {
        self.0[vertex / 64 % WORDS] |= u64::from(condition) << (vertex % 64);
    }

    #[inline(always)]
    fn combine(mut self, other: Self, word: impl Fn(u64, u64) -> u64) -> Self {
        for index in 0..WORDS {
            self.0[index] = word(self.0[index], other.0[index]);
        }
        self
    }

    #[inline(always)]
    fn with(self, other: Self) -> Self {
        self.combine(other, |own, other| own | other)
    }

    #[inline(always)]
    fn within(self, other: Self) -> Self {
        self.combine(other, |own, other| own & other)
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.combine(other, |own, other| own & !other)
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// The first members, some of them twice if they are few, and whether there are more.
    #[inline(always)]
    fn firsts(&self) -> ([u16; LISTED], bool) {
        let (mut firsts, mut count) = ([0; LISTED], 0);
        self.for_each_while(|vertex| {
            firsts[count..].fill(vertex as u16);
            count += 1;
            count <= LISTED
        });
        (firsts, count > LISTED)
    }

    /// Calls `visit` with the members in turn, for as long as it returns true.
    #[inline(always)]
    fn for_each_while(&self, mut visit: impl FnMut(usize) -> bool) {
        // A test of each of many words in turn would mostly be mispredicted.
        let is_taken = |word: usize| WORDS <= 2 || self.0[word] != 0;
        for word in
            ones((0..WORDS).fold(0, |words, word| words | u64::from(is_taken(word)) << word))
        {
            for bit in ones(self.0[word % WORDS]) {
                if !visit(64 * word + bit) {
                    return;
                }
            }
        }
    }

    #[inline(always)]
    fn for_each(&self, mut visit: impl FnMut(usize)) {
        self.for_each_while(
            #[inline(always)]
            |vertex| {
                visit(vertex);
                true
            },
        );
    }
}

/// The first half of `sets` is for the rows, and the second holds the graph. Returns how many states
/// are lost on each turn, and how many edges there are.
fn solve_in(sets: &mut [u64], words: usize, changes: Changes) -> Option<[u64; 3]> {
    BackEnd::best().run_scalar(
        #[inline(always)]
        || match words {
            1 => solve::<1>(sets, changes),
            2 => solve::<2>(sets, changes),
            4 => solve::<4>(sets, changes),
            8 => solve::<8>(sets, changes),
            _ => solve::<16>(sets, changes),
        },
    )
}

#[inline(always)]
fn solve<const WORDS: usize>(sets: &mut [u64], changes: Changes) -> Option<[u64; 3]> {
    let vertices = sets.len() / (4 * WORDS);
    let all =
        Set::<WORDS>(std::array::from_fn(|word| low_bits(vertices.saturating_sub(64 * word))));
    // For each vertex: its rows on his turn and on hers; its successors and its predecessors.
    let (rows, graph) =
        bytemuck::cast_slice_mut::<u64, [Set<WORDS>; 2]>(sets).split_at_mut(vertices);
    let mut movers = Set::EMPTY;
    for (vertex, ([out, into], [his, hers])) in graph.iter_mut().zip(&mut *rows).enumerate() {
        (*out, *into) = match changes {
            Changes { undirected: true, .. } => (out.with(*into), out.with(*into)),
            Changes { reverse: true, .. } => (*into, *out),
            _ => (*out, *into),
        };
        out.insert_if(vertex, changes.allow_pass);
        into.insert_if(vertex, changes.allow_pass);
        movers.insert_if(vertex, !out.is_empty());
        his.insert_if(vertex, true);
        *hers = into.with(*his);
    }
    all.without(movers).for_each(|stuck| rows[stuck] = [all, rows[stuck][1].with(movers)]);

    let (mut waiting, mut thin_rounds_left) = (movers, THIN_ROUNDS);
    let (is_wide, mut steps) = (64 * WORDS > ALWAYS, 0);
    let firsts: Vec<_> =
        graph[..if is_wide { vertices } else { 0 }].iter().map(|sets| sets[0].firsts()).collect();
    while !waiting.is_empty() {
        if is_wide && waiting.len() <= THIN_ROUND {
            thin_rounds_left = thin_rounds_left.checked_sub(1)?;
        }
        steps += u64::from(STEPS_A_ROW * waiting.len());
        if 64 * WORDS == MAX_VERTICES && steps > u64::from(STEPS) * vertices as u64 {
            return None;
        }
        std::mem::replace(&mut waiting, Set::EMPTY).for_each(
            #[inline(always)]
            |bob| {
                let [his, hers] = rows[bob];
                let mut trapped = all.without(his);
                if is_wide {
                    for to in firsts[bob].0 {
                        trapped = trapped.within(rows[usize::from(to)][1]);
                    }
                }
                if !is_wide || firsts[bob].1 && !trapped.is_empty() {
                    graph[bob][0].for_each_while(
                        #[inline(always)]
                        |to| {
                            trapped = trapped.within(rows[to][1]);
                            !trapped.is_empty()
                        },
                    );
                }
                if trapped.is_empty() {
                    return;
                }
                // Alice's half-move looks at what has just been lost or at what is still safe, whichever is less.
                let (safe, mut arrived) = (all.without(hers), Set::EMPTY);
                steps += u64::from(trapped.len().min(safe.len()));
                if trapped.len() <= 2 * safe.len() {
                    trapped.for_each(|alice| arrived = arrived.with(graph[alice][1]));
                } else {
                    safe.for_each(|alice| {
                        arrived.insert_if(alice, !graph[alice][0].within(trapped).is_empty())
                    });
                }
                rows[bob] = [his.with(trapped), hers.with(arrived)];
                if !arrived.within(safe).is_empty() {
                    waiting = waiting.with(graph[bob][1]);
                }
            },
        );
    }
    let count = |sets: &[[Set<WORDS>; 2]], side: usize| {
        sets.iter().map(|sets| u64::from(sets[side].len())).sum::<u64>()
    };
    Some([count(rows, 0), count(rows, 1), count(graph, 0)])
}
