//! Runs a command on every case of an input, in bounded memory, and prints in order.
//!
//! Small cases are answered side by side, a batch at a time, while the next batch is read. A large
//! case has all the threads and all the memory to itself.

use std::io::Write;
use std::sync::{Mutex, PoisonError};
use std::task::Poll;

use pursuit::Options;
use pursuit::format::{Case, SmallGraphs};
use rayon::prelude::*;

use crate::console;
use crate::input::{Input, Timed};
use crate::shared::Result;

/// Above either of these, a case has enough parallel work of its own.
const SMALL_VERTICES: usize = 4096;
const SMALL_EDGES: usize = 1 << 16;

/// The size of a batch for each thread: enough to outweigh a parallel call, few enough to stay cached.
const BATCH_BYTES: u64 = 1 << 20;

/// Roughly what a case and its answer take besides their edges.
const CASE_BYTES: u64 = 1 << 10;

/// Enough for a line of JSON, so that the text of a group seldom has to grow.
const ANSWER_BYTES: usize = 256;

/// A command that answers one case at a time.
pub trait Command: Sync {
    /// What the command wants to remember of a case, for a summary.
    type Finding: Send;

    /// Whether runs of small graph6 lines go to `answer_small`, which spares making a case of each.
    const TAKES_SMALL_GRAPHS: bool = false;

    fn answer_small(
        &self,
        _: &SmallGraphs,
        _: &Options,
        _: &mut dyn Write,
    ) -> Result<Option<Self::Finding>> {
        Ok(None)
    }

    fn answer(&self, case: Timed, options: &Options, out: &mut dyn Write) -> Result<Self::Finding>;

    /// Whether a case must run alone, because it is timed or its output has no bound.
    fn runs_alone(&self) -> bool {
        false
    }
}

/// What follows a batch of small cases.
enum Next {
    MoreSmall,
    /// The writer may be waiting for the answers, so nothing is read until they are out.
    Pause,
    Large(Timed),
    SmallGraphs(Vec<SmallGraphs>),
    End(Result<()>),
}

struct Limits {
    /// The memory of one of the cases that run side by side.
    share: u64,
    batch: u64,
    takes_small_graphs: bool,
}

impl Limits {
    /// Whether the case is small, and fits its share even on the hungriest engine.
    fn admit(&self, case: &Case) -> bool {
        let (vertices, edges) = (case.names().len(), case.listed_edges());
        vertices <= SMALL_VERTICES
            && edges <= SMALL_EDGES
            && (64 * (vertices * vertices + 2 * edges) + (1 << 20)) as u64 <= self.share
    }
}

pub fn run<C: Command>(
    command: &C,
    input: &mut Input,
    out: &mut dyn Write,
    mut found: impl FnMut(C::Finding),
) -> Result<()> {
    let (threads, memory) = (rayon::current_num_threads() as u64, input.memory.bytes);
    // Half of the memory is for solving. The rest holds two batches and the reader.
    let share = if command.runs_alone() { 0 } else { memory / 2 / threads };
    let batch = (BATCH_BYTES * threads).min(memory / 16);
    let limits = Limits { share, batch, takes_small_graphs: C::TAKES_SMALL_GRAPHS };
    let (name, options) = (input.name.clone(), input.options.clone());
    let watched = input.options_with_progress();
    let answer = |timed: Timed, options: &Options, out: &mut dyn Write| {
        let number = timed.case.number();
        let result = command.answer(timed, options, out);
        result.map_err(|failure| failure.at(format_args!("{name}: case {number}")))
    };
    let (mut batch, mut next) = read_batch(input, &limits);
    let mut answered = Vec::new();
    loop {
        // Three batches are under way: one is written, one answered, and one read.
        let small = |timed, out: &mut dyn Write| answer(timed, &options, out);
        let (earlier, mut ahead) = (std::mem::take(&mut answered), None);
        rayon::in_place_scope(|scope| {
            if matches!(next, Next::MoreSmall) {
                scope.spawn(|_| ahead = Some(read_batch(input, &limits)));
            }
            scope.spawn(|_| answered = side_by_side(&mut batch, small));
            write(earlier, out, &mut found)
        })?;
        if !matches!(next, Next::MoreSmall) {
            write(std::mem::take(&mut answered), out, &mut found)?;
        }
        match next {
            Next::MoreSmall | Next::Pause => {}
            Next::Large(timed) => {
                console::set_task(format_args!("solving case {}", timed.case.number()));
                found(answer(timed, &watched, out)?);
                out.flush()?;
            }
            Next::SmallGraphs(pieces) => {
                let answer = |piece| {
                    let mut text = Vec::new();
                    let finding = command.answer_small(piece, &options, &mut text);
                    (text, finding)
                };
                for (text, finding) in
                    pieces.par_iter().with_max_len(1).map(answer).collect::<Vec<_>>()
                {
                    out.write_all(&text)?;
                    finding.map_err(|failure| failure.at(&name))?.into_iter().for_each(&mut found);
                }
                out.flush()?;
            }
            Next::End(result) => return result,
        }
        (batch, next) = ahead.unwrap_or_else(|| read_batch(input, &limits));
    }
}

fn read_batch(input: &mut Input, limits: &Limits) -> (Vec<Option<Timed>>, Next) {
    input.show_reading();
    let (mut batch, mut bytes) = (Vec::new(), 0);
    match limits.takes_small_graphs.then(|| input.next_small_graphs()) {
        Some(Err(failure)) => return (batch, Next::End(Err(failure))),
        Some(Ok(pieces)) if !pieces.is_empty() => return (batch, Next::SmallGraphs(pieces)),
        _ => {}
    }
    while bytes <= limits.batch {
        let Poll::Ready(item) = input.next_ready() else { return (batch, Next::Pause) };
        match item {
            Some(Ok(timed)) if limits.admit(&timed.case) => {
                bytes += CASE_BYTES + 8 * timed.case.listed_edges() as u64;
                batch.push(Some(timed));
            }
            Some(Ok(timed)) => return (batch, Next::Large(timed)),
            Some(Err(failure)) => return (batch, Next::End(Err(failure))),
            None => return (batch, Next::End(Ok(()))),
        }
    }
    (batch, Next::MoreSmall)
}

/// The answers to some cases in a row, up to the first failure.
struct Group<T> {
    text: Vec<u8>,
    findings: Vec<T>,
    end: Result<()>,
}

fn write<T>(groups: Vec<Group<T>>, out: &mut dyn Write, mut found: impl FnMut(T)) -> Result<()> {
    for group in groups {
        out.write_all(&group.text)?;
        group.findings.into_iter().for_each(&mut found);
        group.end?;
    }
    Ok(out.flush()?)
}

fn side_by_side<T: Send>(
    batch: &mut [Option<Timed>],
    answer: impl Fn(Timed, &mut dyn Write) -> Result<T> + Sync,
) -> Vec<Group<T>> {
    /// More groups balance the load better, and cost a lock each.
    const GROUPS_A_THREAD: usize = 16;
    let threads = rayon::current_num_threads();
    let size = batch.len().div_ceil(threads * GROUPS_A_THREAD);
    let group = |_| Group { text: Vec::new(), findings: Vec::new(), end: Ok(()) };
    let mut groups: Vec<_> = batch.chunks(size.max(1)).map(group).collect();
    // One loop for each thread, not one task for each case: a thread that waits inside a solve
    // steals tasks, and would start more cases than the memory is shared among.
    let waiting = Mutex::new(batch.chunks_mut(size.max(1)).zip(&mut groups));
    let take = || waiting.lock().unwrap_or_else(PoisonError::into_inner).next();
    (0..threads).into_par_iter().for_each(|_| {
        while let Some((cases, Group { text, findings, end })) = take() {
            text.reserve(cases.len() * ANSWER_BYTES);
            *end = cases
                .iter_mut()
                .filter_map(Option::take)
                .try_for_each(|case| answer(case, text).map(|finding| findings.push(finding)));
        }
    });
    groups
}
