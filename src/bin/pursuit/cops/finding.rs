//! One graph of the input, and what has been found out about it.

use std::borrow::Cow;
use std::fmt;

use pursuit::format::Instance;
use pursuit::{Capture, CopError, CopEvidence, Error, Vertex};
use serde::{Deserialize, Serialize};

use crate::console::{counted, printable};

/// One graph of the input.
pub(super) struct Subject<'a> {
    pub(super) number: u64,
    pub(super) vertices: usize,
    /// Its line, if the input is of the graph6 family. Vertices are then numbered from 0.
    pub(super) line: Option<&'a [u8]>,
    /// The name of its file, unless it came from standard input.
    pub(super) file: Option<&'a str>,
    /// The graph with its names. A small graph from a graph6 line is never built, and has none.
    pub(super) instance: Option<&'a Instance>,
}

impl Subject<'_> {
    pub(super) fn name(&self, vertex: Vertex) -> Cow<'_, str> {
        self.instance
            .map_or_else(|| vertex.to_string().into(), |instance| instance.names.name(vertex))
    }

    pub(super) fn line(&self) -> Option<&str> {
        str::from_utf8(self.line?).ok()
    }

    /// What a reader knows the graph by, besides its number: its line, or else its file.
    pub(super) fn title(&self) -> Option<Cow<'_, str>> {
        self.line().and_then(short_line).or(self.file.map(Cow::from))
    }
}

/// A graph's `line` as it is printed, unless it would fill the screen.
pub(super) fn short_line(line: &str) -> Option<Cow<'_, str>> {
    const LONGEST: usize = 200;
    // A census prints millions of lines, and those of the graph6 family need no escapes.
    let is_plain = || line.bytes().all(|byte| byte.is_ascii_graphic());
    (line.len() <= LONGEST).then(|| if is_plain() { line.into() } else { printable(line).into() })
}

/// The most cops that are known to lose, in words, if the `lower_bound` refutes any.
pub(super) fn refuted(lower_bound: u32) -> Option<String> {
    (lower_bound > 1).then(|| counted((lower_bound - 1).into(), "cop loses", "cops lose"))
}

/// What is reported of one graph. It does not depend on which bounds happened to meet.
#[derive(Default)]
pub(super) struct Finding {
    /// It is `None` if it is over `--max-cops`, or if only `--cops` was asked.
    pub(super) cop_number: Option<u32>,
    /// Whether the cops that were allowed suffice.
    pub(super) cop_win: bool,
    pub(super) capture: Option<Capture>,
    /// The bounds, if time or memory ran out. The fields above then say nothing.
    pub(super) undecided: Option<Bounds>,
    pub(super) evidence: Option<Box<CopEvidence>>,
}

impl Finding {
    pub(super) fn capture_time(&self) -> Option<u64> {
        self.capture.as_ref().map(|capture| capture.time)
    }
}

/// What was known of the cop number when time or memory ran out. A summary stores these.
#[derive(Serialize, Deserialize, Clone, Copy)]
#[serde(deny_unknown_fields)]
pub(super) struct Bounds {
    lower_bound: u32,
    upper_bound: u32,
    out_of: Resource,
}

#[derive(Serialize, Deserialize, Clone, Copy)]
#[serde(rename_all = "lowercase")]
enum Resource {
    Time,
    Memory,
}

impl Bounds {
    /// The bounds in `error`, if its cause is a lack of time or memory.
    pub(super) fn of(error: &CopError) -> Option<Self> {
        let out_of = match error.cause {
            Error::TimedOut => Resource::Time,
            Error::OutOfMemory { .. } => Resource::Memory,
            _ => return None,
        };
        Some(Self { lower_bound: error.lower_bound, upper_bound: error.upper_bound, out_of })
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { lower_bound, upper_bound, out_of } = *self;
        let resource = match out_of {
            Resource::Time => "time",
            Resource::Memory => "memory",
        };
        if lower_bound == upper_bound {
            return write!(f, "cop number {lower_bound}, out of {resource} for the capture");
        }
        write!(f, "cop number from {lower_bound} to {upper_bound}, out of {resource}")?;
        refuted(lower_bound).map_or(Ok(()), |refuted| write!(f, "; {refuted}"))
    }
}
