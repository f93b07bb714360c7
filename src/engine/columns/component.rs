//! The columns of one component of Alice's, from the finished ones below it.
//!
//! A *pass* takes both half-moves for a whole column, a word at a time. Passes go round the component
//! while they find much. The rest is followed state by state.

use std::ops::Range;

use super::{Column, Columns, OrderedGraph};
use crate::Graph;
use crate::bits::{filter, low_bits, ones};
use crate::engine::Job;
use crate::engine::moves::all_lost;
use crate::engine::state::State;
use crate::engine::tuning::{FEW_STATES, REPORT_EVERY, STEPS_A_STATE};
use crate::error::Result;
use crate::graph::Csr;
use crate::memory::List;

/// 64 of Bob's vertices against one of Alice's: where he loses on each turn.
#[derive(Clone, Copy, Default)]
struct Word {
    his: u64,
    hers: u64,
}

/// The bits of the members' columns.
struct Window {
    members: Range<u32>,
    /// The word that their floor ends in.
    first: usize,
    /// Word by word, and in each member by member: both tokens mostly step to the next number. One
    /// full word stands for all below `first`. Those beyond the end are empty.
    words: List<Word>,
}

impl Window {
    #[inline(always)]
    fn place(&self, word: usize, alice: u32) -> usize {
        (word + 1).saturating_sub(self.first) * (self.members.end - self.members.start) as usize
            + (alice - self.members.start) as usize
    }

    #[inline(always)]
    fn get(&self, word: usize, alice: u32) -> Word {
        self.words.get(self.place(word, alice)).copied().unwrap_or_default()
    }

    #[inline(always)]
    fn get_mut(&mut self, word: usize, alice: u32) -> Result<&mut Word> {
        let place = self.place(word, alice);
        if place >= self.words.len() {
            self.grow(word)?;
        }
        Ok(&mut self.words[place])
    }

    #[cold]
    fn grow(&mut self, word: usize) -> Result<()> {
        self.words.resize(self.place(word + 1, self.members.start), Word::default())
    }

    /// The words that may have states, and are not wholly in the floor.
    #[inline(always)]
    fn span(&self) -> Range<usize> {
        self.first..self.first + self.words.len() / self.members.len() - 1
    }

    /// Whether each of `moves` is lost with Alice on `alice` to move.
    #[inline(always)]
    fn traps(&self, moves: &[u32], alice: u32) -> bool {
        all_lost(moves, alice, |to| self.get(to as usize / 64, alice).hers >> (to % 64) & 1 != 0)
    }
}

pub(super) struct Component<'a> {
    ordered: &'a OrderedGraph<'a>,
    job: &'a Job,
    window: Window,
    floor: u32,
    /// Whether the columns hold all that the floor alone traps.
    has_base: bool,
    /// States with Bob to move that have not arrived yet.
    stack: List<State>,
    /// The steps of all passes so far, and how many they may be before the states count.
    steps: u64,
    allowed: u64,
    /// The states that have been found one by one or in a pass, and those that came with a floor.
    /// Outlasted ones are left out.
    found: u64,
    floored: u64,
    next_report: u64,
}

impl<'a> Component<'a> {
    pub(super) fn new(ordered: &'a OrderedGraph, job: &'a Job) -> Self {
        Self {
            ordered,
            job,
            window: Window { members: 0..0, first: 0, words: job.budget.list() },
            floor: 0,
            has_base: false,
            stack: job.budget.list(),
            steps: 0,
            allowed: job.tuning.column_steps.saturating_mul(ordered.graph.size()),
            found: 0,
            floored: 0,
            next_report: REPORT_EVERY,
        }
    }

    /// Adds the columns of `members` to a table that has all below them. Returns false as soon as the
    /// steps or the words are too many for the states, and the levels would do better.
    pub(super) fn solve(&mut self, members: Range<u32>, table: &mut Columns) -> Result<bool> {
        self.job.tuning.back_end.run_scalar(
            #[inline(always)]
            || {
                if !self.begin(members.clone(), table)? {
                    return Ok(false);
                }
                let has_cycle = self.ordered.inward.degree(members.start) > 0;
                for round in 0.. {
                    let (steps, found) = (self.steps, self.found);
                    for alice in members.clone() {
                        if has_cycle && self.pull(alice)? || round == 0 {
                            self.pass(alice)?;
                        }
                        if !self.pays(self.window.words.len() as u64) {
                            return Ok(false);
                        }
                    }
                    // The way out may be at the last member, so the second round has the most to find.
                    let is_rich = (self.found - found) * STEPS_A_STATE > self.steps - steps;
                    if !has_cycle || round > 0 && !is_rich {
                        break;
                    }
                }
                members.clone().try_for_each(|alice| self.follow_from(alice))?;
                members.clone().try_for_each(|alice| self.finish(alice, table))?;
                Ok(self.pays(0)
                    && table.words.len() as u64
                        <= self.allowed / 4 + (self.found + self.floored) / 2)
            },
        )
    }

    /// Whether the steps are few enough for the states, even with `more`.
    #[inline(always)]
    fn pays(&self, more: u64) -> bool {
        self.steps + more
            <= self.allowed.saturating_add(STEPS_A_STATE * (self.found + self.floored))
    }

    /// Fills in the floor, the diagonal and the moves out of the component, unless that alone does not pay.
    #[inline(always)]
    fn begin(&mut self, members: Range<u32>, table: &Columns) -> Result<bool> {
        let OrderedGraph { graph, finite, .. } = self.ordered;
        let is_below = |to: &&u32| **to < members.start;
        let below = graph.forward.of_range(members.start as usize, members.len()).iter();
        let outlasted = if members.start < *finite { 0 } else { *finite };
        let floor = below.filter(is_below).map(|&to| table.column(to).0).fold(outlasted, u32::max);
        let count = members.len() as u64;
        self.floored += count * u64::from(floor.saturating_sub(*finite));
        // A few passes over a component's own bits are needed however few of them are set.
        self.allowed = self.allowed.saturating_add(count * count / 4);
        if !self.pays(count * u64::from(members.end.saturating_sub(floor)) / 64) {
            return Ok(false);
        }
        let window = &mut self.window;
        self.floor = floor;
        (window.members, window.first) = (members.clone(), floor as usize / 64);
        window.words.clear();
        for bits in [!0, low_bits(floor as usize % 64)] {
            window
                .words
                .resize(window.words.len() + members.len(), Word { his: bits, hers: bits })?;
        }
        // What the floor alone traps is the same in all columns, and nothing if it is only the finite heights.
        self.has_base = members.len() > 1 || floor == outlasted && members.start >= *finite;
        if self.has_base && floor > outlasted {
            self.try_all(members.start)?;
            for words in self.window.words.chunks_mut(members.len()) {
                words.fill(words[0]);
            }
        }
        let window = &mut self.window;
        for alice in members.clone() {
            let word = window.get_mut(alice as usize / 64, alice)?;
            (word.his, word.hers) = (word.his | 1 << (alice % 64), word.hers | 1 << (alice % 64));
            for &to in graph.forward.of(alice).iter().filter(is_below) {
                let (floor, words) = table.column(to);
                let words = words.get(window.first - floor as usize / 64..).unwrap_or(&[]);
                for (word, &bits) in (window.first..).zip(words) {
                    window.get_mut(word, alice)?.hers |= bits;
                }
                self.steps += 1 + words.len() as u64 / 4;
            }
        }
        Ok(true)
    }

    /// Alice's half-move within the component. Returns whether a state is new.
    #[inline(always)]
    fn pull(&mut self, alice: u32) -> Result<bool> {
        let (window, mut new) = (&mut self.window, 0);
        let (members, span) = (window.members.clone(), window.span());
        for &to in self.ordered.graph.forward.of(alice).iter().filter(|to| members.contains(to)) {
            for word in span.clone() {
                let (bits, own) = (window.get(word, to).his, window.get_mut(word, alice)?);
                new |= bits & !own.hers;
                own.hers |= bits;
            }
            self.steps += span.len() as u64;
        }
        Ok(new != 0)
    }

    /// Bob's half-move for a whole column.
    #[inline(always)]
    fn pass(&mut self, alice: u32) -> Result<()> {
        self.report()?;
        let (Graph { forward, backward }, window) = (self.ordered.graph, &mut self.window);
        let (span, floor) = (window.span(), self.floor as usize);
        let above = |word: usize, window: &Window| {
            window.get(word, alice).hers & !low_bits(floor.saturating_sub(64 * word))
        };
        let lost =
            span.clone().map(|word| above(word, window).count_ones() as usize).sum::<usize>();
        if !self.has_base || lost > span.len() + FEW_STATES {
            return self.try_all(alice);
        }
        self.steps += span.len() as u64;
        for word in span {
            for to in ones(above(word, window)) {
                for &bob in backward.of((64 * word + to) as u32) {
                    let is_trapped = window.traps(forward.of(bob), alice);
                    self.found += u64::from(
                        is_trapped
                            && is_new(&mut window.get_mut(bob as usize / 64, alice)?.his, bob),
                    );
                    self.steps += 2;
                }
            }
        }
        Ok(())
    }

    /// The same for a column with many states: it tries every vertex, and not only their predecessors.
    #[inline(always)]
    fn try_all(&mut self, alice: u32) -> Result<()> {
        let (OrderedGraph { graph, groups, reach, descending, .. }, window) =
            (self.ordered, &mut self.window);
        let end = window
            .span()
            .rfind(|&word| window.get(word, alice).hers != 0)
            .map_or(window.first, |last| last + 1);
        let mut found = 0;
        for word in window.first..reach[end] as usize {
            let open = !window.get(word, alice).his & low_bits(graph.vertex_count() - 64 * word);
            // The moves of a whole word are mostly all lost, or all safe.
            let around = groups.successors(word, open)?;
            let (mut some, mut all) = (around.is_empty(), !around.is_empty());
            for &(group, moves) in around {
                let lost = window.get(group as usize, alice).hers & moves;
                (some, all) = (some | (lost != 0), all & (lost == moves));
                self.steps += 1;
                if some && !all {
                    break;
                }
            }
            let trapped = if all {
                open
            } else if some {
                // A shift tests all moves to the number before, and for many vertices that settles it.
                let before = word.checked_sub(1).map_or(0, |word| window.get(word, alice).hers);
                let lost = window.get(word, alice).hers << 1 | before >> 63;
                let [descends, only_descends] = descending.each_ref().map(|set| set.words()[word]);
                let open = open & (lost | !descends);
                let doubtful = open & !only_descends;
                self.steps += 2 * u64::from(doubtful.count_ones());
                let moves = |bob| graph.forward.of((64 * word + bob) as u32);
                open & only_descends | filter(doubtful, |bob| window.traps(moves(bob), alice))
            } else {
                open & !groups.movers()[word]
            };
            if trapped != 0 {
                window.get_mut(word, alice)?.his |= trapped;
                found += u64::from(trapped.count_ones());
            }
            self.steps += 1;
        }
        self.found += if alice < self.ordered.finite { 0 } else { found };
        Ok(())
    }

    /// Follows each state of a column that has yet to arrive at one of its predecessors.
    #[inline(always)]
    fn follow_from(&mut self, alice: u32) -> Result<()> {
        let sources = self.ordered.inward.of(alice);
        for word in if sources.is_empty() { 0..0 } else { self.window.span() } {
            let known =
                sources.iter().fold(!0, |all, &from| all & self.window.get(word, from).hers);
            for bit in ones(self.window.get(word, alice).his & !known) {
                self.stack.push(State { alice, bob: (64 * word + bit) as u32 })?;
            }
            while !self.stack.is_empty() {
                let OrderedGraph { graph: Graph { forward, backward }, inward, straight, .. } =
                    self.ordered;
                self.found += follow(
                    &mut self.window,
                    &mut self.stack,
                    [forward, backward, inward],
                    straight.words(),
                )?;
                self.report()?;
            }
        }
        Ok(())
    }

    /// Counts a column, raises its floor, and stores the rest.
    #[inline(always)]
    fn finish(&mut self, alice: u32, table: &mut Columns) -> Result<()> {
        let (window, span) = (&self.window, self.window.span());
        let words = || span.clone().map(|word| window.get(word, alice));
        let below = 64 * span.start as u64;
        table.counts[0] +=
            below + words().map(|word| u64::from(word.his.count_ones())).sum::<u64>();
        table.counts[1] +=
            below + words().map(|word| u64::from(word.hers.count_ones())).sum::<u64>();
        let full = span.start + words().take_while(|word| word.his == !0).count();
        let floor =
            self.ordered.starts[64 * full + window.get(full, alice).his.trailing_ones() as usize];
        let end =
            span.clone().rfind(|&word| window.get(word, alice).his != 0).map_or(0, |last| last + 1);
        let (start, kept) = (table.words.len(), floor as usize / 64..end);
        self.steps += span.len() as u64;
        kept.clone().try_for_each(|word| table.words.push(window.get(word, alice).his))?;
        table.columns.push(Column { floor, len: kept.len() as u32, start })
    }

    #[inline(always)]
    fn report(&mut self) -> Result<()> {
        let work = self.steps + self.found;
        if work < self.next_report {
            return Ok(());
        }
        self.job.spend(work + REPORT_EVERY - self.next_report)?;
        self.next_report = work + REPORT_EVERY;
        self.job.report(self.window.members.start.into(), self.found)
    }
}

/// Both half-moves for the states of `stack` and for all that they lead to, until it is time to report.
/// Returns how many it has taken.
#[inline(never)]
fn follow(
    window: &mut Window,
    stack: &mut List<State>,
    [forward, backward, inward]: [&Csr; 3],
    straight: &[u64],
) -> Result<u64> {
    let mut next = None;
    let mut taken = 0;
    'states: while taken < REPORT_EVERY {
        let Some(State { mut alice, mut bob }) = next.take().or_else(|| stack.pop()) else {
            return Ok(taken);
        };
        taken += 1;
        // While both came from the next number and from nowhere else, the states lie side by side.
        let run = |vertex: u32| (straight[vertex as usize / 64] >> (vertex % 64)).trailing_ones();
        while let steps @ 1.. =
            run(alice).min(run(bob)).min(63 - bob % 64).min(window.members.end - 1 - alice)
        {
            let place = window.place(bob as usize / 64, alice + 1);
            for word in &mut window.words[place..][..steps as usize] {
                if !(is_new(&mut word.hers, bob) && is_new(&mut word.his, bob + 1)) {
                    continue 'states;
                }
                (alice, bob, taken) = (alice + 1, bob + 1, taken + 1);
            }
        }
        for &alice in inward.of(alice) {
            if !is_new(&mut window.get_mut(bob as usize / 64, alice)?.hers, bob) {
                continue;
            }
            for &bob in backward.of(bob) {
                if (forward.degree(bob) == 1 || window.traps(forward.of(bob), alice))
                    && is_new(&mut window.get_mut(bob as usize / 64, alice)?.his, bob)
                    && let Some(earlier) = next.replace(State { alice, bob })
                {
                    stack.push(earlier)?;
                }
            }
        }
    }
    next.into_iter().try_for_each(|state| stack.push(state)).map(|()| taken)
}

/// Sets the bit of `bob` in his word, and returns whether it was not set before.
#[inline(always)]
fn is_new(word: &mut u64, bob: u32) -> bool {
    let bit = 1 << (bob % 64);
    std::mem::replace(word, *word | bit) & bit == 0
}
