//! The rows of a piece of one vertex. On his turn they lie in all rows of his other moves, and on hers
//! they are the predecessors of those.

use super::Pieces;
use super::below::Below;
use super::row::Row;
use crate::bits::{VertexSet, has_bit, ones, set_bit};
use crate::engine::Job;
use crate::error::Result;
use crate::machine::BackEnd;
use crate::memory::List;

/// One thread's working memory for this.
pub(super) struct SingleVertex {
    his: List<u32>,
    /// Both are empty between two pieces.
    open: VertexSet,
    reached: VertexSet,
    queue: List<u32>,
    hers: Sources,
}

/// The row with Alice to move, in either form.
struct Sources {
    list: List<u32>,
    bits: VertexSet,
    back_end: BackEnd,
}

impl SingleVertex {
    pub(super) fn new(vertices: usize, job: &Job) -> Result<Self> {
        let (budget, set) = (&job.budget, || VertexSet::new(vertices, &job.budget));
        let hers = Sources { list: budget.list(), bits: set()?, back_end: job.tuning.back_end };
        Ok(Self { his: budget.list(), open: set()?, reached: set()?, queue: budget.list(), hers })
    }

    /// Returns both rows and the steps that they took. `shortest` is the row of the move `first`, and
    /// holds the trunk only if those of all moves do.
    pub(super) fn solve<'a>(
        &'a mut self,
        bob: u32,
        has_loop: bool,
        (first, shortest): (u32, Row<'a>),
        below: &Below<'a>,
    ) -> Result<([Row<'a>; 2], u64)> {
        let (pieces, mut steps) = (below.pieces, shortest.count);
        let mut others = pieces.moves(bob).filter(|&to| to != bob && to != first).peekable();
        let mut his = shortest;
        if has_loop || others.peek().is_some() {
            shortest.list_into(&mut self.his)?;
            // Many moves may share one row, which needs to be applied only once.
            self.open.insert(pieces.key(first));
            for to in others.clone().filter(|&to| self.open.insert(pieces.key(to))) {
                self.his.budget().check_time()?;
                steps += 4 * self.his.len() as u64;
                let row = below.row(to);
                self.his.retain(|&alice| row.contains(alice));
            }
            others.chain([first]).for_each(|to| _ = self.open.remove(pieces.key(to)));
            if has_loop {
                steps += self.keep_those_that_reach(bob, pieces)?;
            }
            let count = self.his.len() as u64;
            his = Row { trunk: shortest.trunk, list: &self.his, count, ..Row::default() };
        }
        debug_assert!(his.contains(bob), "he is a predecessor of each of his moves");
        let (hers, used) = self.hers.of(his, bob, &mut self.reached, pieces)?;
        Ok(([his, hers], steps + used))
    }

    /// A Bob who may stay loses only where she can come up to him without leaving him a way out.
    fn keep_those_that_reach(&mut self, bob: u32, pieces: &Pieces) -> Result<u64> {
        let Self { his: candidates, open, reached, queue, .. } = self;
        let (graph, mut steps, mut done) = (&pieces.graph, 0, 0);
        candidates.iter().for_each(|&alice| _ = open.insert(alice));
        open.remove(bob);
        reached.insert(bob);
        queue.clear();
        queue.push(bob)?;
        while done < queue.len() {
            let layer = std::mem::replace(&mut done, queue.len())..done;
            let edges: u64 =
                queue[layer.clone()].iter().map(|&to| graph.backward.degree(to) as u64).sum();
            let limit = pieces.tuning.edges_a_candidate.saturating_mul(candidates.len() as u64);
            steps += edges.min(limit);
            if edges <= limit {
                for place in layer {
                    for &alice in graph.backward.of(queue[place]) {
                        if open.contains(alice) && open.remove(alice) && reached.insert(alice) {
                            queue.push(alice)?;
                        }
                    }
                }
                continue;
            }
            for (place, &alice) in candidates.iter().enumerate() {
                graph.forward.prefetch_ahead(&candidates[place..]);
                if open.contains(alice)
                    && graph.forward.of(alice).iter().any(|&to| reached.contains(to))
                {
                    open.remove(alice);
                    reached.insert(alice);
                    queue.push(alice)?;
                }
            }
        }
        candidates.retain(|&alice| !open.remove(alice) && reached.remove(alice));
        Ok(steps)
    }
}

impl Sources {
    /// `bob` and all vertices with a move into `his`, with the steps that this took. `marks` is empty.
    fn of<'a>(
        &'a mut self,
        his: Row<'a>,
        bob: u32,
        marks: &mut VertexSet,
        pieces: &'a Pieces,
    ) -> Result<(Row<'a>, u64)> {
        let (graph, tuning, mut edges) = (&pieces.graph, &pieces.tuning, 0);
        his.for_each(|to| edges += graph.backward.degree(to) as u64);
        let words = self.bits.words().len() as u64;
        if edges.saturating_mul(tuning.words_an_edge) <= words {
            let list = &mut self.list;
            list.resize(edges as usize + 1, bob)?;
            let mut end = 1;
            list[0] = bob;
            his.for_each(|to| {
                let sources = graph.backward.of(to);
                list[end..][..sources.len()].copy_from_slice(sources);
                end += sources.len();
            });
            his.trunk.iter().for_each(|trunk| list.retain(|&alice| !trunk.all.contains(alice)));
            list.sort_unstable();
            list.dedup();
            let row = Row { trunk: his.trunk, count: list.len() as u64, list, ..Row::default() };
            return Ok((row, 8 * edges));
        }
        let (bits, most) = (&mut self.bits, graph.size() / tuning.pull_share);
        let (count, trunk) = self.back_end.run_scalar(
            #[inline(always)]
            || {
                if edges > most {
                    pull(his, marks, bits, pieces)
                } else {
                    push(his, bits, pieces)
                }
                bits.insert(bob);
                let (mut count, mut trunk) = (count_ones(bits.words()), his.trunk);
                let whole = pieces.trunk.as_ref().filter(|own| trunk.is_none() && count >= own.len);
                let lacks = |(row, all): (&u64, &u64)| all & !row != 0;
                trunk = trunk
                    .or(whole.filter(|own| !bits.words().iter().zip(own.all.words()).any(lacks)));
                if let Some(trunk) = trunk {
                    for (word, all) in bits.words_mut().iter_mut().zip(trunk.all.words()) {
                        *word &= !all;
                    }
                    count = count_ones(bits.words());
                }
                (count, trunk)
            },
        );
        Ok((
            Row { trunk, bits: self.bits.words(), count, ..Row::default() },
            edges.min(most) + words,
        ))
    }
}

#[inline(always)]
fn count_ones(words: &[u64]) -> u64 {
    let mut count = 0;
    for word in words {
        count += u64::from(word.count_ones());
    }
    count
}

/// Makes `bits` the predecessors of `his`, by following the edges into it.
#[inline(always)]
fn push(his: Row, bits: &mut VertexSet, pieces: &Pieces) {
    let words = bits.words_mut();
    words.fill(0);
    his.for_each(
        #[inline(always)]
        |to| {
            for &from in pieces.graph.backward.of(to) {
                set_bit(words, from);
            }
        },
    );
}

/// The same, by having each vertex look for a move into `his`. Most find one by their guess.
#[inline(always)]
fn pull(his: Row, marks: &mut VertexSet, bits: &mut VertexSet, pieces: &Pieces) {
    let marks = marks.words_mut();
    his.for_each(|to| set_bit(marks, to));
    let (mut guesses, words) = (pieces.guesses.iter(), bits.words_mut().iter_mut());
    for (index, (word, &endless)) in words.zip(pieces.endless.words()).enumerate() {
        *word = 0;
        for (bit, &guess) in ones(endless).zip(&mut guesses) {
            *word |= u64::from(has_bit(marks, guess)) << bit;
        }
        for bit in ones(endless & !*word) {
            let mut is_found = false;
            for &to in pieces.graph.forward.of((64 * index + bit) as u32) {
                is_found |= has_bit(marks, to);
            }
            *word |= u64::from(is_found) << bit;
        }
    }
    marks.fill(0);
}
