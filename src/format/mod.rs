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

mod adjlist;
mod case;
mod contest;
mod counted;
mod decode;
mod dimacs;
mod error;
mod feed;
mod graph6;
mod guess;
mod interner;
mod map;
#[cfg(feature = "markup")]
mod markup;
mod matrix;
mod metis;
mod mtx;
mod named;
mod names;
mod pause;
#[cfg(test)]
mod properties;
mod queries;
mod query_stream;
mod reader;
mod scanner;
mod small_graphs;
mod source;
mod spelling;
mod table;
mod words;

use std::fmt;

pub use case::{Case, Instance, Scenario};
pub(crate) use contest::write_case;
pub use decode::Encoding;
#[doc(hidden)]
pub use error::quote;
pub use error::{Cause, ReadError};
pub use map::{Grid, Moves};
pub use names::Names;
pub use pause::Paused;
pub use queries::Queries;
pub use query_stream::QueryStream;
pub use reader::Reader;
#[doc(hidden)]
pub use small_graphs::SmallGraphs;

use crate::Control;
use crate::memory::SharedLimit;

/// A file format. Each may be gzipped, and in any [`Encoding`]. [`ReadOptions`] has an example.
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
    /// DIMACS `p sp` and `p edge`, and PACE's graphs.
    Dimacs,
    /// graph6, sparse6 and digraph6.
    Graph6,
    /// An adjacency matrix, with or without names.
    Matrix,
    /// On each line a vertex, then its successors.
    Adjlist,
    /// A METIS graph.
    Metis,
    /// GraphML. It needs the feature `markup`, which is on by default.
    GraphMl,
    /// Graphviz DOT. It needs the feature `markup`.
    Dot,
    /// An ASCII maze, a Moving AI map, or an occupancy grid of 0 and 1.
    Map,
}

impl Format {
    /// Every format.
    pub const ALL: &'static [Self] = &[
        Self::Contest,
        Self::Case,
        Self::Edges,
        Self::Csv,
        Self::Mtx,
        Self::Dimacs,
        Self::Graph6,
        Self::Matrix,
        Self::Adjlist,
        Self::Metis,
        Self::GraphMl,
        Self::Dot,
        Self::Map,
    ];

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
            Self::Matrix => "matrix",
            Self::Adjlist => "adjlist",
            Self::Metis => "metis",
            Self::GraphMl => "graphml",
            Self::Dot => "dot",
            Self::Map => "map",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The two columns of a table that hold the source and the target of each edge.
/// [`ReadOptions`] has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Columns {
    /// Counted from 0.
    Places([usize; 2]),
    /// As its header has them.
    Titles([String; 2]),
}

/// What to make of names that may be one, such as `2` and `2.0` or `Farm` and `farm`.
/// [`ReadOptions`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spelling {
    /// Each is a vertex of its own.
    Exact,
    /// They are one vertex.
    Merged,
}

impl Spelling {
    /// The name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::Merged => "merged",
        }
    }
}

/// Settings for a [`Reader`]. The default finds the format from the content and changes no edge.
///
/// ```
/// use pursuit::format::{Columns, Format, ReadOptions, Reader, Spelling};
///
/// let ends = Columns::Titles(["cause", "effect"].map(String::from));
/// let options = ReadOptions::new().format(Format::Csv).columns(ends).names(Spelling::Merged);
/// let text = "year,cause,effect\n1990,Rain,mud\n1991,cloud,rain\n";
/// assert_eq!(Reader::new(text.as_bytes(), options)?.next().unwrap()?.names().len(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ReadOptions {
    format: Option<Format>,
    encoding: Option<Encoding>,
    header: Option<bool>,
    index: Option<bool>,
    columns: Option<Columns>,
    names: Option<Spelling>,
    moves: Option<Moves>,
    allow_empty: bool,
    directed: bool,
    undirected: bool,
    expect_undirected: bool,
    reverse: bool,
    allow_pass: bool,
    memory_limit: Option<u64>,
    shared_limit: Option<SharedLimit>,
    control: Control,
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

    /// Names the encoding of an input without a byte order mark; `None` means UTF-8.
    pub fn encoding(self, encoding: impl Into<Option<Encoding>>) -> Self {
        Self { encoding: encoding.into(), ..self }
    }

    /// Says whether a table has a header; `None` finds out.
    pub fn header(self, header: impl Into<Option<bool>>) -> Self {
        Self { header: header.into(), ..self }
    }

    /// Says whether the first column of a table only numbers or names the rows; `None` finds out.
    pub fn index(self, index: impl Into<Option<bool>>) -> Self {
        Self { index: index.into(), ..self }
    }

    /// Says which columns of a table are the ends of an edge; `None` finds out.
    pub fn columns(self, columns: impl Into<Option<Columns>>) -> Self {
        Self { columns: columns.into(), ..self }
    }

    /// Says whether names that differ only in spelling are one; `None` refuses a table that has such.
    pub fn names(self, names: impl Into<Option<Spelling>>) -> Self {
        Self { names: names.into(), ..self }
    }

    /// Chooses the neighbours on a map; `None` means four, or what its header says. Any other
    /// format is refused then.
    pub fn moves(self, moves: impl Into<Option<Moves>>) -> Self {
        Self { moves: moves.into(), ..self }
    }

    /// Takes an empty input as a graph6 stream without a graph, as the format graph6 does.
    pub fn allow_empty(self, allow_empty: bool) -> Self {
        Self { allow_empty, ..self }
    }

    /// Takes edges as they are listed, where a file leaves open whether it means both directions.
    pub fn directed(self, directed: bool) -> Self {
        Self { directed, ..self }
    }

    /// Takes every edge both ways unless `directed` is set, and refuses a file that declares one-way
    /// edges unless that or `undirected` is.
    pub fn expect_undirected(self, expect_undirected: bool) -> Self {
        Self { expect_undirected, ..self }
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

    /// Lets `control` stop the reading, and the building of the cases.
    pub fn control(self, control: &Control) -> Self {
        Self { control: control.clone(), ..self }
    }

    /// Counts those bytes against a limit that other jobs share.
    pub fn shared_limit(self, limit: &SharedLimit) -> Self {
        Self { shared_limit: Some(limit.clone()), ..self }
    }
}
