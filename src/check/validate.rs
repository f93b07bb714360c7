//! The strict reader of contest input. Unlike those in `format`, it accepts one spelling only.

use std::io::{self, BufRead};
use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::Bounds;
use crate::graph::Edge;
use crate::memory::List;
use crate::{Error, Options};

/// The size of a legal input. [`validate`] has an example.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct InputSize {
    /// How many cases it has.
    pub cases: u64,
    /// The most vertices in one of them.
    pub max_vertices: u64,
    /// The most edges in one of them.
    pub max_edges: u64,
}

/// Why [`validate`] did not accept an input. That has an example.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ValidateError {
    /// The input breaks a rule. This is the first place where it does.
    #[error("line {line}: {cause}")]
    Illegal {
        /// The line, from 1.
        line: u64,
        /// The rule, and what was found.
        cause: String,
    },
    /// The input could not be read.
    #[error("cannot read: {0}")]
    Io(#[from] io::Error),
    /// The edges of a case do not fit in memory. They take 12 bytes each.
    #[error(transparent)]
    Unfinished(#[from] Error),
}

type Result<T> = std::result::Result<T, ValidateError>;

/// Checks that `input` is legal for the contest, byte for byte.
///
/// Numbers have no sign and no leading zero, one space parts the two on a line, and every line ends
/// in a line feed. A case has at least two vertices, no loop, no repeated edge and different starts.
///
/// ```
/// use pursuit::Options;
/// use pursuit::check::{Bounds, validate};
///
/// let check = |text: &str| validate(text.as_bytes(), &Bounds::default(), &Options::new());
/// assert_eq!(check("1\n2 1\n1 2\n2 1\n")?.cases, 1);
/// let error = check("1\n2 2\n1 2\n1 2\n2 1\n").unwrap_err();
/// assert_eq!(error.to_string(), "line 4: the edge 1 2 repeats line 3");
/// # Ok::<(), pursuit::check::ValidateError>(())
/// ```
///
/// # Errors
///
/// At the first rule that is broken, and when reading fails or memory runs out.
pub fn validate(input: impl BufRead, bounds: &Bounds, options: &Options) -> Result<InputSize> {
    let mut text = Text { input, line: 1 };
    let cases = text.number("the number of cases", 1..=bounds.max_cases.into())?;
    text.end_line()?;
    let (mut size, mut edges) =
        (InputSize { cases, ..Default::default() }, options.job().budget.list());
    let (mut total_vertices, mut total_edges) = (0, 0);
    for _ in 0..cases {
        let vertices = text.number("the number of vertices", 2..=bounds.max_vertices.into())?;
        total_vertices += vertices;
        text.check_total(total_vertices, "vertices", bounds.max_total_vertices)?;
        text.space()?;
        let most = bounds.edges_among(vertices as u32).min(crate::Graph::MAX_EDGES as u64);
        let count = text.number("the number of edges", bounds.needs_an_edge.into()..=most)?;
        total_edges += count;
        text.check_total(total_edges, "edges", bounds.max_total_edges)?;
        text.end_line()?;
        text.edges(vertices, count, &mut edges)?;
        let [bob, alice] = text.pair(["Bob's start", "Alice's start"], vertices)?;
        if bob == alice {
            return Err(text.illegal(format!("both players start on {bob}")));
        }
        text.end_line()?;
        size.max_vertices = size.max_vertices.max(vertices);
        size.max_edges = size.max_edges.max(count);
    }
    match text.peek()? {
        None => Ok(size),
        found => Err(text.unexpected("the end of the input after the last case", found)),
    }
}

struct Text<R> {
    input: R,
    line: u64,
}

impl<R: BufRead> Text<R> {
    /// Reads the edges of a case. `edges` is working memory, for each edge with its place.
    fn edges(&mut self, vertices: u64, count: u64, edges: &mut List<(Edge, u32)>) -> Result<()> {
        let first_line = self.line;
        edges.clear();
        let read = (0..count as u32).try_for_each(|place| {
            let [from, to] =
                self.pair(["the source of an edge", "the target of an edge"], vertices)?;
            if from == to {
                return Err(self.illegal(format!("the edge {from} {to} is a loop")));
            }
            edges.push(([from, to], place))?;
            self.end_line()
        });
        // A repeat among the edges that were read comes before whatever stopped the reading.
        edges.par_sort_unstable();
        let repeats = edges.array_windows().filter(|[one, next]| one.0 == next.0);
        let Some(&[([from, to], first), (_, second)]) = repeats.min_by_key(|[_, next]| next.1)
        else {
            return read;
        };
        let [first, line] = [first, second].map(|place| first_line + u64::from(place));
        let cause = format!("the edge {from} {to} repeats line {first}");
        Err(ValidateError::Illegal { line, cause })
    }

    /// Fails if the cases so far have more vertices, or more edges, than all of them may have.
    fn check_total(&self, total: u64, things: &str, most: Option<u64>) -> Result<()> {
        match most {
            Some(most) if total > most => Err(self.illegal(format!(
                "the cases so far have {total} {things} in all, and may have {most}"
            ))),
            _ => Ok(()),
        }
    }

    fn pair(&mut self, names: [&str; 2], vertices: u64) -> Result<[u32; 2]> {
        let first = self.number(names[0], 1..=vertices)?;
        self.space()?;
        Ok([first as u32, self.number(names[1], 1..=vertices)? as u32])
    }

    fn number(&mut self, name: &str, range: RangeInclusive<u64>) -> Result<u64> {
        let mut value = None::<u64>;
        while let Some(digit @ b'0'..=b'9') = self.peek()? {
            if value == Some(0) {
                return Err(self.illegal(format!("{name} has a leading zero")));
            }
            let tens = value.unwrap_or(0).checked_mul(10);
            let Some(next) = tens.and_then(|tens| tens.checked_add((digit - b'0').into())) else {
                return Err(self.illegal(format!("{name} must be at most {}", range.end())));
            };
            value = Some(next);
            self.input.consume(1);
        }
        let Some(value) = value else {
            let found = self.peek()?;
            return Err(self.unexpected(name, found));
        };
        if !range.contains(&value) {
            let (least, most) = range.into_inner();
            return Err(self.illegal(format!("{name} is {value}, and must be {least} to {most}")));
        }
        Ok(value)
    }

    fn space(&mut self) -> Result<()> {
        self.expect(b' ', "a space")
    }

    fn end_line(&mut self) -> Result<()> {
        self.expect(b'\n', "a line feed")?;
        self.line += 1;
        Ok(())
    }

    fn expect(&mut self, byte: u8, name: &str) -> Result<()> {
        let found = self.peek()?;
        if found != Some(byte) {
            return Err(self.unexpected(name, found));
        }
        self.input.consume(1);
        Ok(())
    }

    fn peek(&mut self) -> Result<Option<u8>> {
        loop {
            match self.input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                bytes => return Ok(bytes?.first().copied()),
            }
        }
    }

    fn unexpected(&self, expected: &str, found: Option<u8>) -> ValidateError {
        let found = match found {
            None => "the end of the input".to_owned(),
            Some(b' ') => "a space".to_owned(),
            Some(b'\t') => "a tab".to_owned(),
            Some(b'\n') => "the end of the line".to_owned(),
            Some(b'\r') => "a carriage return, as in a Windows line ending".to_owned(),
            Some(0xef | 0xfe | 0xff) if self.line == 1 => "a byte order mark".to_owned(),
            Some(0x1f) if self.line == 1 => "the first byte of a gzip file".to_owned(),
            Some(byte) if byte.is_ascii_graphic() => format!("{:?}", char::from(byte)),
            Some(byte) => format!("the byte {byte:#04x}"),
        };
        self.illegal(format!("expected {expected}, found {found}"))
    }

    fn illegal(&self, cause: String) -> ValidateError {
        ValidateError::Illegal { line: self.line, cause }
    }
}
