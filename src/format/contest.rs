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
    pub(super) scanner: Scanner<'a>,
    /// The number of cases, or `None` for a single case without a count, whose starts may be left out.
    cases: Option<u64>,
    /// The part of the current case that comes next. The fields below hold the parts before it.
    next: Part,
    vertices: u32,
    edge_count: usize,
    edges: List<Edge>,
    /// The source of an edge, or Bob's start, while the second vertex of its pair is yet to come.
    first_of_pair: Option<u32>,
    start: Option<Position>,
}

#[derive(Clone, Copy, PartialEq)]
enum Part {
    VertexCount,
    EdgeCount,
    Edges,
    Starts,
    /// The case is complete.
    Nothing,
}

impl<'a> Contest<'a> {
    pub(super) fn new(source: Source<'a>, counted: bool) -> Result<Self> {
        let mut contest = Self {
            edges: source.budget().list(),
            scanner: Scanner::new(source),
            cases: None,
            next: Part::VertexCount,
            vertices: 0,
            edge_count: 0,
            first_of_pair: None,
            start: None,
        };
        if counted {
            contest.cases = Some(contest.number(&CASES)?.into());
        }
        Ok(contest)
    }

    /// Whether `case` would have to wait for the input. This reads as much of that case as has come.
    pub(super) fn would_wait(&mut self, number: u64) -> Result<bool> {
        if number > self.cases.unwrap_or(1) {
            return self.scanner.would_wait();
        }
        let mut read_ahead = || -> Result<bool> {
            while self.next != Part::Nothing && !self.scanner.would_wait()? {
                self.step()?;
            }
            Ok(self.next != Part::Nothing)
        };
        read_ahead().map_err(|error| error.in_case(number))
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
        self.finish(number == cases).map(Some).map_err(|error| error.in_case(number))
    }

    /// Reads the rest of the current case, and hands it over.
    fn finish(&mut self, is_last: bool) -> Result<Case> {
        while self.next != Part::Nothing {
            self.step()?;
        }
        // If more pairs follow, the count was too low and these were no starts: give no answer.
        if is_last
            && !self.scanner.would_wait()?
            && let rest @ [_, _, ..] = self.scanner.peek()?
            && rest.iter().all(|vertex| (1..=self.vertices).contains(vertex))
        {
            let (count, plural) = (self.edge_count, if self.edge_count == 1 { "" } else { "s" });
            return Err(self
                .scanner
                .unexpected(format!("{END_OF_INPUT} after {count} edge{plural} and the starts")));
        }
        let no_edges = self.edges.budget().list();
        let edges = std::mem::replace(&mut self.edges, no_edges);
        let mut case = Case::new(Names::numbered(1, self.vertices), edges);
        (case.start, self.next) = (self.start.take(), Part::VertexCount);
        Ok(case)
    }

    /// Reads a little more of the current case. One step needs only the next number to have come.
    fn step(&mut self) -> Result<()> {
        let vertices = self.vertices;
        match self.next {
            Part::VertexCount => {
                let wanted =
                    Wanted { range: 1..=*Wanted::VERTICES.range.end(), ..Wanted::VERTICES };
                (self.vertices, self.next) = (self.number(&wanted)?, Part::EdgeCount);
            }
            Part::EdgeCount => {
                (self.edge_count, self.next) = (self.number(&Wanted::EDGES)? as usize, Part::Edges);
            }
            Part::Edges if self.edges.len() < self.edge_count => self.read_some_edges()?,
            Part::Edges if self.cases.is_none() && self.scanner.peek()?.is_empty() => {
                self.next = Part::Nothing;
            }
            Part::Edges | Part::Starts => {
                let whose =
                    if self.first_of_pair.is_none() { "Bob's start" } else { "Alice's start" };
                let pair = self.half_of_pair(|| Wanted::vertex(whose, vertices).describe())?;
                self.start = pair.map(|[bob, alice]| Position::start(bob, alice));
                self.next = if pair.is_some() { Part::Nothing } else { Part::Starts };
            }
            Part::Nothing => {}
        }
        Ok(())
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

    /// Takes the edges that the scanner has at hand, or else a single vertex.
    fn read_some_edges(&mut self) -> Result<()> {
        let (edges, vertices, count) = (&mut self.edges, self.vertices, self.edge_count);
        let (done, left) = (edges.len(), count - edges.len());
        let (pairs, _) = self.scanner.peek()?.as_chunks();
        let pairs = &pairs[..if self.first_of_pair.is_some() { 0 } else { pairs.len().min(left) }];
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
            // The next edge is bad, or its two ends are in different pieces of the text.
            let wanted = Wanted::vertex("a vertex", vertices);
            let expected = || format!("{} in edge {} of {count}", wanted.describe(), done + 1);
            if let Some(edge) = self.half_of_pair(expected)? {
                self.edges.push(edge)?;
            }
        }
        Ok(())
    }

    /// Reads one vertex, which `expected` describes for a message. If it is the second of its pair,
    /// this returns both, numbered from 0.
    fn half_of_pair(&mut self, expected: impl Fn() -> String) -> Result<Option<[u32; 2]>> {
        let found = self.take(&Wanted::vertex("", self.vertices))?;
        let vertex = found.ok_or_else(|| self.scanner.unexpected(expected()))? - 1;
        let pair = self.first_of_pair.map(|first| [first, vertex]);
        self.first_of_pair = pair.is_none().then_some(vertex);
        Ok(pair)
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
