//! Reading graphs as they were published. `docs/formats.md` describes each format.
//!
//! ```
//! use pursuit::format::{ReadOptions, Reader};
//!
//! let text = "source,target\nhall,attic\nattic,cellar\n";
//! for case in Reader::new(text.as_bytes(), ReadOptions::new().undirected(true))? {
//!     let instance = case?.build()?;
//!     let attic = instance.names.vertex("attic").unwrap();
//!     assert_eq!(instance.graph.successors(attic).len(), 2);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod case;
mod contest;
mod counted;
mod csv;
mod decode;
mod delimiter;
mod detect;
mod dimacs;
mod edges;
mod error;
mod graph6;
mod header;
mod mtx;
mod names;
#[cfg(test)]
mod properties;
mod queries;
mod scanner;
mod source;
mod words;

use std::fmt;
use std::io::Read;

pub use case::{Case, Instance};
use contest::Contest;
pub(crate) use contest::write_case;
use error::Result;
pub use error::{Cause, ReadError, quote};
pub use names::Names;
pub use queries::Queries;
use source::Source;

use crate::memory::Budget;

/// A file format. Each may be gzipped, and in UTF-8 or UTF-16.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// The number of cases, then for each `n m`, m edges, and the starts.
    Contest,
    /// One contest case without the count. The starts may be left out.
    Case,
    /// Two names on a line, as in SNAP, KONECT and networkx.
    Edges,
    /// A table with commas, semicolons or tabs.
    Csv,
    /// Matrix Market, in coordinate form.
    Mtx,
    /// DIMACS `p sp` and `p edge`, and PACE `p tw`.
    Dimacs,
    /// graph6, sparse6 and digraph6.
    Graph6,
}

impl Format {
    /// Every format.
    pub const ALL: &'static [Self] =
        &[Self::Contest, Self::Case, Self::Edges, Self::Csv, Self::Mtx, Self::Dimacs, Self::Graph6];

    /// The name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Contest => "contest",
            Self::Case => "case",
            Self::Edges => "edges",
            Self::Csv => "csv",
            Self::Mtx => "mtx",
            Self::Dimacs => "dimacs",
            Self::Graph6 => "graph6",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Settings for a [`Reader`]. The default finds the format from the content and changes no edge.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ReadOptions {
    format: Option<Format>,
    header: Option<bool>,
    undirected: bool,
    reverse: bool,
    allow_pass: bool,
    memory_limit: Option<u64>,
    /// Tests lower the size of a piece, so that small inputs have many pieces and chunks.
    piece: Option<usize>,
}

impl ReadOptions {
    /// The default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads this format, whatever the content looks like; `None` finds it.
    pub fn format(self, format: impl Into<Option<Format>>) -> Self {
        Self { format: format.into(), ..self }
    }

    /// Says whether a CSV file or edge list has a header; `None` finds out.
    pub fn header(self, header: impl Into<Option<bool>>) -> Self {
        Self { header: header.into(), ..self }
    }

    /// Adds the reverse of every edge.
    pub fn undirected(self, undirected: bool) -> Self {
        Self { undirected, ..self }
    }

    /// Turns every edge round.
    pub fn reverse(self, reverse: bool) -> Self {
        Self { reverse, ..self }
    }

    /// Puts a loop on every vertex, so that a player may stay.
    pub fn allow_pass(self, allow_pass: bool) -> Self {
        Self { allow_pass, ..self }
    }

    /// Limits the bytes held by the reader and its cases, while they are read and built.
    pub fn memory_limit(self, bytes: u64) -> Self {
        Self { memory_limit: Some(bytes), ..self }
    }
}

/// An iterator over the graphs of an input, which holds one chunk of it at a time. It parses on
/// the current rayon pool, and ends after its first error.
pub struct Reader<'a> {
    format: Format,
    options: ReadOptions,
    parser: Parser<'a>,
    cases: u64,
}

enum Parser<'a> {
    Contest(Contest<'a>),
    Lines(Source<'a>),
    Done,
}

impl<'a> Reader<'a> {
    /// Looks at the start of `input`, which needs no buffering.
    ///
    /// # Errors
    ///
    /// When the input cannot be read, is empty, or is of no format or of several.
    pub fn new(input: impl Read + Send + 'a, options: ReadOptions) -> Result<Self> {
        let mut source =
            Source::new(Box::new(input), options.piece, &Budget::new(options.memory_limit))?;
        source.split_lines = matches!(options.format, Some(Format::Contest | Format::Case));
        let Some((line, _)) = source.peek_line()? else {
            return Err(ReadError::expected(1, "a graph", "an empty input"));
        };
        let format = match options.format {
            Some(format) => format,
            None => detect::detect(source.unread()?, line)?,
        };
        let parser = match format {
            Format::Contest | Format::Case => {
                Parser::Contest(Contest::new(source, format == Format::Contest)?)
            }
            _ => Parser::Lines(source),
        };
        Ok(Self { format, options, parser, cases: 0 })
    }

    /// The format that is being read.
    pub fn format(&self) -> Format {
        self.format
    }

    fn read(&mut self, number: u64) -> Result<Option<Case>> {
        let source = match &mut self.parser {
            Parser::Contest(contest) => return contest.case(number),
            Parser::Lines(source) => source,
            Parser::Done => return Ok(None),
        };
        let case = match self.format {
            Format::Graph6 => return graph6::read(source).map_err(|error| error.in_case(number)),
            Format::Csv => csv::read(source, &self.options),
            Format::Mtx => mtx::read(source),
            Format::Dimacs => dimacs::read(source),
            Format::Edges | Format::Contest | Format::Case => edges::read(source, &self.options),
        };
        self.parser = Parser::Done;
        case.map(Some)
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Case>;

    fn next(&mut self) -> Option<Self::Item> {
        self.cases += 1;
        let mut item = self.read(self.cases).transpose();
        match &mut item {
            Some(Ok(case)) => {
                case.number = self.cases;
                case.notes.extend(case.names.lookalike_note());
                case.apply(&self.options);
            }
            _ => self.parser = Parser::Done,
        }
        item
    }
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("format", &self.format).finish_non_exhaustive()
    }
}
