//! The contest format, with or without its leading count. Line breaks carry no meaning in it.

use std::io::{self, Write};

use super::case::Case;
use super::error::{END_OF_INPUT, Result};
use super::names::Names;
use super::scanner::Scanner;
use super::source::Source;
use super::words::Wanted;
use crate::Position;
use crate::graph::Edge;
use crate::memory::List;

/// Edges that a header is trusted for. Beyond this, room follows what has really been read.
const TRUSTED_EDGES: usize = 1 << 21;

const CASES: Wanted = Wanted { what: "the number of cases", range: 0..=4_000_000_000 };

pub(super) struct Contest<'a> {
    scanner: Scanner<'a>,
    /// `None` for a single case without a count, whose starts may be left out.
    cases: Option<u64>,
}

impl<'a> Contest<'a> {
    pub(super) fn new(source: Source<'a>, counted: bool) -> Result<Self> {
        let mut contest = Self { scanner: Scanner::new(source), cases: None };
        if counted {
            contest.cases = Some(contest.number(&CASES)?.into());
        }
        Ok(contest)
    }

    /// Reads the case with this number, or makes sure that the input ends if there is none.
    pub(super) fn case(&mut self, number: u64) -> Result<Option<Case>> {
        let cases = self.cases.unwrap_or(1);
        if number > cases {
            if self.scanner.peek()?.is_empty() {
                return Ok(None);
            }
            let plural = if cases == 1 { "" } else { "s" };
            return Err(self
                .scanner
                .unexpected(format!("{END_OF_INPUT} after {cases} case{plural}")));
        }
        self.body(number == cases).map(Some).map_err(|error| error.in_case(number))
    }

    fn body(&mut self, is_last: bool) -> Result<Case> {
        let vertices =
            self.number(&Wanted { range: 1..=*Wanted::VERTICES.range.end(), ..Wanted::VERTICES })?;
        let count = self.number(&Wanted::EDGES)? as usize;
        let edges = self.edges(vertices, count)?;
        let mut case = Case::new(Names::numbered(1, vertices), edges);
        if self.cases.is_none() && self.scanner.peek()?.is_empty() {
            return Ok(case);
        }
        let bob = self.number(&Wanted::vertex("Bob's start", vertices))?;
        let alice = self.number(&Wanted::vertex("Alice's start", vertices))?;
        case.start = Some(Position::start(bob - 1, alice - 1));
        // If more pairs follow, the count was too low and these were no starts: give no answer.
        if is_last
            && let rest @ [_, _, ..] = self.scanner.peek()?
            && rest.iter().all(|vertex| (1..=vertices).contains(vertex))
        {
            let plural = if count == 1 { "" } else { "s" };
            return Err(self
                .scanner
                .unexpected(format!("{END_OF_INPUT} after {count} edge{plural} and the starts")));
        }
        Ok(case)
    }

    fn number(&mut self, wanted: &Wanted) -> Result<u32> {
        self.take(wanted)?.ok_or_else(|| self.scanner.unexpected(wanted.describe()))
    }

    fn take(&mut self, wanted: &Wanted) -> Result<Option<u32>> {
        let value =
            self.scanner.peek()?.first().copied().filter(|value| wanted.range.contains(value));
        self.scanner.skip(usize::from(value.is_some()));
        Ok(value)
    }

    fn edges(&mut self, vertices: u32, count: usize) -> Result<List<Edge>> {
        let mut edges = self.scanner.source.budget().list::<Edge>();
        while edges.len() < count {
            let (done, left) = (edges.len(), count - edges.len());
            let (pairs, _) = self.scanner.peek()?.as_chunks();
            let pairs = &pairs[..pairs.len().min(left)];
            if edges.spare() <= pairs.len() {
                edges.reserve_exact(left.min(done.max(pairs.len()).max(TRUSTED_EDGES)))?;
            }
            edges.extend_from_slice(pairs)?;
            // Zero wraps round, so one comparison finds every bad vertex.
            let mut highest = 0;
            for vertex in edges[done..].as_flattened_mut() {
                *vertex = vertex.wrapping_sub(1);
                highest = highest.max(*vertex);
            }
            if highest >= vertices {
                let good =
                    edges[done..].iter().take_while(|edge| edge.iter().all(|&end| end < vertices));
                edges.truncate(done + good.count());
            }
            self.scanner.skip(2 * (edges.len() - done));
            if edges.len() == done {
                // A bad edge, or one that two pieces share.
                let edge = [self.end(vertices, done, count)?, self.end(vertices, done, count)?];
                edges.push(edge)?;
            }
        }
        Ok(edges)
    }

    fn end(&mut self, vertices: u32, index: usize, count: usize) -> Result<u32> {
        let wanted = Wanted::vertex("a vertex", vertices);
        let expected = || format!("{} in edge {} of {count}", wanted.describe(), index + 1);
        Ok(self.take(&wanted)?.ok_or_else(|| self.scanner.unexpected(expected()))? - 1)
    }
}

/// Writes one case, with its vertices numbered from 1.
pub(crate) fn write_case(
    out: &mut (impl Write + ?Sized),
    vertices: u32,
    edges: &[Edge],
    start: Position,
) -> io::Result<()> {
    /// Edges for one call of the writer.
    const BATCH: usize = 1 << 12;
    writeln!(out, "{vertices} {}", edges.len())?;
    let (mut text, mut digits) = (Vec::new(), itoa::Buffer::new());
    for batch in edges.chunks(BATCH) {
        text.clear();
        for &[from, to] in batch {
            text.extend_from_slice(digits.format(from + 1).as_bytes());
            text.push(b' ');
            text.extend_from_slice(digits.format(to + 1).as_bytes());
            text.push(b'\n');
        }
        out.write_all(&text)?;
    }
    writeln!(out, "{} {}", start.bob.0 + 1, start.alice.0 + 1)
}
