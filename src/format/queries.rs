//! Files of starts to ask about.

use std::io::Read;

use super::ReadOptions;
use super::error::{END_OF_INPUT, Result, ambiguous, malformed, quote};
use super::guess::declared;
use super::guess::titles::{self, TITLE_LINES, column};
use super::names::Names;
use super::source::{Source, numbered_lines};
use super::table::cells::{Cell, Cells, DELIMITERS, Separator, is_remark};
use super::words::{is_number, number, words};
use crate::memory::List;
use crate::{Position, Vertex};

/// The longest line of a query, in bytes.
const MAX_QUERY: usize = 1 << 20;

/// Starts by name: on each line Bob's vertex, then Alice's.
///
/// Spaces, a tab, a comma or a semicolon separate them, and a name may be in double quotes. Under a
/// header with the titles `bob` and `alice` they may be in any columns. Other columns, blank rows
/// and comments are skipped.
///
/// ```
/// use pursuit::format::{Queries, ReadOptions, Reader};
///
/// let case = Reader::new("from,to\nfarm,mill\n".as_bytes(), ReadOptions::new())?.next().unwrap()?;
/// let queries = Queries::read("alice,bob\nfarm,mill\n".as_bytes(), None)?;
/// assert_eq!(queries.starts(case.names()).next().unwrap()?, pursuit::Position::start(1, 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Queries {
    text: List<u8>,
    /// In a stream: the line of the first query, and where that ends in `text`. What follows there is
    /// the latest chunk, with `dropped` lines before it.
    first: Option<(u64, usize)>,
    dropped: u64,
}

impl Queries {
    /// Reads all of `input`, within `memory_limit` or the memory available.
    ///
    /// # Errors
    ///
    /// When the input cannot be read, does not fit, or has no query.
    pub fn read(input: impl Read + Send, memory_limit: Option<u64>) -> Result<Self> {
        Self::read_with(input, &ReadOptions { memory_limit, ..ReadOptions::new() })
    }

    /// As `read`, with the encoding and the limits of `options`.
    pub fn read_with(input: impl Read + Send, options: &ReadOptions) -> Result<Self> {
        let mut source = Source::new(Box::new(input), options)?;
        let queries = Self::of(source.rest()?);
        queries.check_size(source.last_line()).map(|()| queries)
    }

    pub(super) fn of(text: List<u8>) -> Self {
        Self { text, first: None, dropped: 0 }
    }

    /// Fails if there is no line, or too long a one.
    pub(super) fn check_size(&self, last_line: u64) -> Result<()> {
        match self.lines().find(|(_, text)| text.len() > MAX_QUERY) {
            Some((line, text)) => Err(malformed(line, TWO_NAMES, quote(text))),
            None => {
                self.lines().next().map(drop).ok_or(malformed(last_line, TWO_NAMES, END_OF_INPUT))
            }
        }
    }

    /// The starts on the graph with these names. An unknown name is an error that quotes it.
    pub fn starts<'a>(&'a self, names: &'a Names) -> impl Iterator<Item = Result<Position>> + 'a {
        self.numbered_starts(names, 2).map(|(_, start)| start)
    }

    /// The starts in the next `chunk` of a stream, which begins on `line`. If its writer `is_waiting`, no
    /// second row will come to show whether the first column numbers the rows.
    pub(super) fn follow(
        &mut self,
        chunk: &[u8],
        line: u64,
        is_waiting: bool,
        names: &Names,
    ) -> Result<Vec<Position>> {
        if let Some((first, end)) = self.first {
            self.text.truncate(end);
            self.dropped = line - first - 1;
        }
        self.text.extend_from_slice(chunk)?;
        if self.lines().next().is_some() {
            self.check_size(line)?;
        }
        let indexed_rows =
            if self.first.is_some() { usize::MAX } else { 2 - usize::from(is_waiting) };
        let (mut starts, mut first) = (Vec::new(), None);
        for (line, start) in
            self.numbered_starts(names, indexed_rows).skip(self.first.iter().count())
        {
            starts.push(start?);
            first = first.or(Some(line));
        }
        let end =
            |line: u64| Some(memchr::memchr_iter(b'\n', &self.text).nth(line as usize - 1)? + 1);
        self.first = self.first.or_else(|| first.zip(end(first?)));
        Ok(starts)
    }

    /// Each with its line. From `indexed_rows` rows that may be numbered, that is an error.
    fn numbered_starts<'a>(
        &'a self,
        names: &'a Names,
        indexed_rows: usize,
    ) -> impl Iterator<Item = (u64, Result<Position>)> + 'a {
        let layout = Layout::find(self.lines(), names);
        let is_blank = |text: &[u8]| {
            text.iter().all(|byte| byte.is_ascii_whitespace() || b",;\"".contains(byte))
        };
        let doubt = layout.rule_out_index(self.lines(), names, indexed_rows).err();
        let is_clear = doubt.is_none();
        let starts = self
            .lines()
            .filter(move |&(line, _)| is_clear && line > layout.skipped)
            .filter_map(move |(line, text)| {
                let position = layout.resolve(text, line, names);
                // Files that were joined repeat their header.
                let is_skipped = || {
                    is_remark(text.trim_ascii())
                        || is_blank(text)
                        || layout.header.is_some_and(|header| header == text)
                };
                (position.is_ok() || !is_skipped()).then_some((line, position))
            });
        doubt.map(|doubt| (0, Err(doubt))).into_iter().chain(starts)
    }

    fn lines(&self) -> impl Iterator<Item = (u64, &[u8])> {
        let (first, dropped) = (self.first.map_or(0, |first| first.0), self.dropped);
        let lines = numbered_lines(&self.text).filter(|(_, text)| !text.trim_ascii().is_empty());
        lines.map(move |(line, text)| (if line > first { line + dropped } else { line }, text))
    }

    /// The bytes that the queries take, which count against a memory limit beside the graph.
    pub fn memory(&self) -> u64 {
        self.text.len() as u64
    }
}

const TWO_NAMES: &str = "Bob's vertex and Alice's";

#[derive(Clone, Copy, Default)]
struct Layout<'a> {
    /// The last line that is above the queries.
    skipped: u64,
    header: Option<&'a [u8]>,
    /// If a header or a line `sep=` has settled it. Otherwise each line may have its own.
    separator: Option<Separator>,
    /// Bob's column and Alice's, and how many titles there are.
    titled: Option<([usize; 2], usize)>,
}

impl<'a> Layout<'a> {
    fn find(lines: impl Iterator<Item = (u64, &'a [u8])>, names: &Names) -> Self {
        let mut layout = Self::default();
        let lines: Vec<_> = lines.take(TITLE_LINES).collect();
        if let [(line, top), (_, next), ..] = lines[..]
            && let Some(separator) = index_separator(top, next)
        {
            let titles: Vec<_> = Cells::new(top, separator).collect();
            let titled = Some((columns(&titles).unwrap_or([1, 2]), titles.len()));
            return Self { skipped: line, header: Some(top), separator: Some(separator), titled };
        }
        for (line, text) in lines {
            // Vertices may well be called bob and alice.
            if layout.resolve(text, line, names).is_ok() {
                break;
            }
            if let Some(delimiter) = declared(text.trim_ascii()) {
                (layout.skipped, layout.separator) = (line, Some(Separator::Byte(delimiter)));
            }
            for separator in layout.separators().filter(|_| !is_remark(text.trim_ascii())) {
                let cells: Vec<_> = Cells::new(text, separator).collect();
                if let Some(ends) = columns(&cells) {
                    // Under a header of just the two, lines may be separated in another way.
                    let separator =
                        Some(separator).filter(|_| cells.len() > 2).or(layout.separator);
                    return Self {
                        skipped: line,
                        header: Some(text),
                        separator,
                        titled: Some((ends, cells.len())),
                    };
                }
            }
        }
        layout
    }

    /// Fails if, without a header, the first column counts the rows and two columns of vertices follow.
    fn rule_out_index(
        self,
        lines: impl Iterator<Item = (u64, &'a [u8])>,
        names: &Names,
        least_rows: usize,
    ) -> Result<()> {
        const SAMPLE: usize = 1000;
        if self.titled.is_some() {
            return Ok(());
        }
        let rows: Vec<_> = lines
            .filter(|&(line, text)| line > self.skipped && !is_remark(text.trim_ascii()))
            .take(SAMPLE)
            .collect();
        let is_numbered = |separator, first: u32| {
            (first..).zip(&rows).all(|(place, &(_, text))| {
                let cells: Vec<_> = Cells::new(text, separator).take(3).collect();
                cells.len() == 3
                    && number(&cells[0]) == Some(place)
                    && cells[1..].iter().all(|cell| names.find(cell).is_some())
            })
        };
        if rows.len() >= least_rows
            && self.separators().any(|separator| (0..2).any(|first| is_numbered(separator, first)))
        {
            let readings = "the first column either numbers the rows or holds Bob's vertices; add a header with the titles bob and alice";
            return Err(ambiguous(rows[0].0, readings));
        }
        Ok(())
    }

    fn separators(self) -> impl Iterator<Item = Separator> {
        let all = DELIMITERS.into_iter().map(Separator::Byte).chain([Separator::Spaces]);
        self.separator.into_iter().chain(all.filter(move |_| self.separator.is_none()))
    }

    /// The vertex in a cell. Our own tables, which have a header, guard names against spreadsheets.
    fn vertex(self, cell: &[u8], names: &Names) -> Option<Vertex> {
        let guarded = || match cell {
            [b'\'', name @ ..]
                if matches!(name, [b'\'' | b'\t', ..])
                    || matches!(name.trim_ascii_start(), [b'=' | b'+' | b'-' | b'@', ..]) =>
            {
                names.find(name)
            }
            [b'=', literal @ ..] if literal.starts_with(b"\"") => {
                names.find(&Cells::new(literal, Separator::Byte(b',')).next()?)
            }
            _ => None,
        };
        if self.header.is_some() {
            guarded().or_else(|| names.find(cell))
        } else {
            names.find(cell).or_else(guarded)
        }
    }

    /// The first reading of the line under which both names are vertices.
    fn resolve(self, text: &[u8], line: u64, names: &Names) -> Result<Position> {
        let mut plain = words(text).map(|word| self.vertex(word, names));
        if self.titled.is_none_or(|titled| titled == ([0, 1], 2))
            && let (Some(Some(bob)), Some(Some(alice)), None) =
                (plain.next(), plain.next(), plain.next())
        {
            return Ok(Position::start(bob, alice));
        }
        let mut unknown = None;
        for separator in self.separators() {
            let mut cells: Vec<_> = Cells::new(text, separator).collect();
            let ends = match self.titled {
                // Rows under a header that is one short begin with their number, as R writes them.
                Some((ends, titles)) => ends.map(|end| {
                    end + usize::from(
                        cells.len() == titles + 1
                            && is_number(&cells[0])
                            && !cells[titles].is_empty(),
                    )
                }),
                None => {
                    cells.retain(|cell| !cell.is_empty());
                    [0, 1]
                }
            };
            let [Some(bob), Some(alice)] = ends.map(|end| cells.get(end)) else { continue };
            match (self.vertex(bob, names), self.vertex(alice, names)) {
                (Some(bob), Some(alice)) => return Ok(Position::start(bob, alice)),
                (found, _) => {
                    unknown =
                        unknown.or_else(|| Some(quote(if found.is_none() { bob } else { alice })))
                }
            }
        }
        Err(match unknown {
            Some(name) => malformed(line, "a vertex of the graph", name),
            None => malformed(line, TWO_NAMES, quote(text)),
        })
    }
}

/// Bob's column and Alice's, if `titles` name them.
fn columns(titles: &[Cell]) -> Option<[usize; 2]> {
    let own = column(titles, "bob").zip(column(titles, "alice")).map(<[usize; 2]>::from);
    own.or_else(|| Some(titles::find(titles)?.ends))
}

/// The separator under which `top` is a header with no title for the row number that `next` begins with.
fn index_separator(top: &[u8], next: &[u8]) -> Option<Separator> {
    DELIMITERS.into_iter().map(Separator::Byte).find(|&separator| {
        let [top, next] = [top, next].map(|row| Cells::new(row, separator).collect::<Vec<_>>());
        top.len() > 2
            && top.len() == next.len()
            && top[0].is_empty()
            && !top[1].is_empty()
            && is_number(&next[0])
    })
}
