//! Edge tables from spreadsheets and Gephi.

use std::io;

use csv::{ByteRecord, ReaderBuilder};

use super::ReadOptions;
use super::case::Case;
use super::delimiter::{self, is_remark};
use super::edges::declares_undirected;
use super::error::{Cause, END_OF_INPUT, ReadError, Result, quote};
use super::header;
use super::names::{FIRST_TEXT, Interner};
use super::source::Source;
use crate::graph::Edge;
use crate::memory::List;

/// Rows that are looked at to find the header.
const SAMPLE_ROWS: usize = 200;

/// The longest row, in bytes. The parser's memory for a row is outside the budget.
const MAX_ROW: usize = 1 << 20;

pub(super) fn read(source: &mut Source, options: &ReadOptions) -> Result<Case> {
    let mut undirected = false;
    let mut declared = None;
    while let Some((_, text)) = source.peek_line()? {
        match delimiter::declared(text) {
            Some(delimiter) => declared = Some(delimiter),
            None if is_remark(text) => undirected |= declares_undirected(text),
            None => break,
        }
        source.next_line()?;
    }
    let line = source.lines_read() + 1;
    let delimiter = match declared {
        Some(delimiter) => delimiter,
        None => delimiter::find(source.unread()?, line)?.unwrap_or(b','),
    };
    let budget = source.budget().clone();
    let mut rows = Rows::new(source, delimiter);
    let mut sample = Vec::new();
    while sample.len() < SAMPLE_ROWS && sample.iter().map(Row::bytes).sum::<usize>() < MAX_ROW {
        let mut row = Row::default();
        if !rows.next(&mut row)? {
            break;
        }
        sample.push(row);
    }

    let mut notes = Vec::new();
    let layout = Layout::find(&sample, options.header, &mut notes);
    let mut table = Table { layout, edges: budget.list(), interner: Interner::new(&budget) };
    let data = &sample[table.layout.header.map_or(0, |(index, _)| index + 1)..];
    data.iter().try_for_each(|row| table.add(row))?;
    let mut row = Row::default();
    while rows.next(&mut row)? {
        table.add(&row)?;
    }
    let Table { layout, mut edges, interner } = table;
    if edges.is_empty() {
        return Err(ReadError::expected(source.last_line(), "an edge", END_OF_INPUT));
    }
    if options.header.is_none()
        && layout.header.is_none()
        && header::first_edge_is_lonely(&edges, FIRST_TEXT)
    {
        notes.push(header::kept_note(sample[0].line));
    }
    let mut case = Case::new(interner.finish(&mut edges)?, edges);
    (case.undirected, case.notes) = (undirected, notes);
    Ok(case)
}

#[derive(Default)]
struct Row {
    record: ByteRecord,
    line: u64,
}

impl Row {
    fn cell(&self, column: usize) -> &[u8] {
        delimiter::clean(self.record.get(column).unwrap_or_default())
    }

    fn cells(&self) -> Vec<&[u8]> {
        (0..self.width()).map(|column| self.cell(column)).collect()
    }

    /// The cells up to the last one that is not empty.
    fn width(&self) -> usize {
        (0..self.record.len())
            .rfind(|&column| !self.cell(column).is_empty())
            .map_or(0, |last| last + 1)
    }

    fn bytes(&self) -> usize {
        self.record.as_slice().len() + self.record.len() * size_of::<usize>()
    }
}

/// Feeds the parser, and keeps the errors that its interface cannot carry.
struct Feed<'s, 'a> {
    source: &'s mut Source<'a>,
    error: Option<ReadError>,
    bytes_in_row: usize,
    has_ended: bool,
}

impl io::Read for Feed<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.bytes_in_row > MAX_ROW {
            return Err(io::Error::other("a row is longer than 1 MiB; is a quote left open?"));
        }
        let count = self.source.read_into(buffer).map_err(|error| {
            self.error = Some(error);
            io::ErrorKind::Other
        })?;
        (self.bytes_in_row, self.has_ended) = (self.bytes_in_row + count, count == 0);
        Ok(count)
    }
}

struct Rows<'s, 'a> {
    parser: csv::Reader<Feed<'s, 'a>>,
    lines_before: u64,
}

impl<'s, 'a> Rows<'s, 'a> {
    fn new(source: &'s mut Source<'a>, delimiter: u8) -> Self {
        let lines_before = source.lines_read();
        let feed = Feed { source, error: None, bytes_in_row: 0, has_ended: false };
        let parser = ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(feed);
        Self { parser, lines_before }
    }

    /// Reads the next row that is neither empty nor a comment.
    fn next(&mut self, row: &mut Row) -> Result<bool> {
        loop {
            let start = self.lines_before + self.parser.position().line();
            self.parser.get_mut().bytes_in_row = 0;
            match self.parser.read_byte_record(&mut row.record) {
                Ok(false) => return Ok(false),
                // Every line has an end, so only an open quote can run into the end of the input.
                Ok(true) if self.parser.get_ref().has_ended => {
                    return Err(ReadError::expected(start, "a closing quote", END_OF_INPUT));
                }
                Ok(true) => row.line = self.lines_before + self.parser.position().line() - 1,
                Err(error) => {
                    let own = ReadError::at(start, Cause::Io(io::Error::other(error)));
                    return Err(self.parser.get_mut().error.take().unwrap_or(own));
                }
            }
            let is_comment = row.record.len() == 1 && is_remark(row.cell(0));
            if row.width() > 0 && !is_comment {
                return Ok(true);
            }
        }
    }
}

/// Which columns hold what.
struct Layout<'r> {
    /// The header, with its place among the rows.
    header: Option<(usize, &'r Row)>,
    ends: [usize; 2],
    /// Gephi's column that says whether an edge is directed.
    kind: Option<usize>,
    width: usize,
}

impl<'r> Layout<'r> {
    fn find(sample: &'r [Row], told: Option<bool>, notes: &mut Vec<String>) -> Self {
        let rows: Vec<_> = sample.iter().map(Row::cells).collect();
        let width = |index: usize| sample.get(index).map_or(2, |row| row.record.len().max(2));
        let plain = Self { header: None, ends: [0, 1], kind: None, width: width(0) };
        let with_header = |index: usize, ends| {
            let kind = header::column(&rows[index], "type");
            Self { header: Some((index, &sample[index])), ends, kind, width: width(index) }
        };
        if told == Some(false) {
            return plain;
        }
        // Rows of one cell are titles, if a header follows.
        let is_title = |row: &Vec<&[u8]>| row.iter().filter(|cell| !cell.is_empty()).count() < 2;
        let Some(first) = rows.iter().position(|row| !is_title(row)) else { return plain };
        let titled = |index: usize| {
            let below = rows.get(index + 1).map_or(&[][..], |row| row);
            Some((index, header::titled_columns(&rows[index], below)?))
        };
        let is_header = |&(index, _): &(usize, _)| {
            // Below rows that could be edges, only the plainest header counts, and no repeated one.
            let could_be_edge =
                rows[first].len() == rows[index].len() && !rows[first].contains(&&[][..]);
            index == first || first > 0 || !could_be_edge
        };
        if let Some((index, ends)) =
            (first..rows.len().min(delimiter::TITLE_LINES)).find_map(titled).filter(is_header)
        {
            if index > first {
                notes.push(format!(
                    "the lines above the header on line {} were skipped",
                    sample[index].line
                ));
            }
            return with_header(index, ends);
        }
        if told == Some(true) {
            return with_header(first, [0, 1]);
        }
        if header::stands_over_numbers(&rows[first], rows[first + 1..].iter()) {
            notes.push(header::skipped_note(sample[first].line, &rows[first]));
            return with_header(first, [0, 1]);
        }
        plain
    }
}

struct Table<'r> {
    layout: Layout<'r>,
    edges: List<Edge>,
    interner: Interner,
}

impl Table<'_> {
    fn add(&mut self, row: &Row) -> Result<()> {
        let Layout { header, ends, kind, width } = self.layout;
        // Files that were joined repeat their header.
        if header
            .is_some_and(|(_, header)| ends.iter().all(|&end| header.cell(end) == row.cell(end)))
        {
            return Ok(());
        }
        if row.record.len() > width && row.width() > width {
            let expected = format!(
                "at most {width} cells, as in the first row (quote a name that holds the delimiter)"
            );
            return Err(ReadError::expected(row.line, expected, row.width().to_string()));
        }
        let mut edge = [0; 2];
        for ((id, column), what) in edge.iter_mut().zip(ends).zip(["source", "target"]) {
            if row.cell(column).is_empty() {
                let found = format!("none in the row that begins {}", quote(row.cell(0)));
                return Err(ReadError::expected(
                    row.line,
                    format!("the {what} in column {}", column + 1),
                    found,
                ));
            }
            *id = self.interner.id(row.cell(column), || row.line)?;
        }
        self.edges.push(edge)?;
        let kind = kind.map_or(&[][..], |column| row.cell(column));
        if kind.eq_ignore_ascii_case(b"mixed") {
            return Err(ReadError::expected(
                row.line,
                "Directed or Undirected as the type of one edge",
                quote(kind),
            ));
        }
        if kind.eq_ignore_ascii_case(b"undirected") || kind.eq_ignore_ascii_case(b"mutual") {
            self.edges.push([edge[1], edge[0]])?;
        }
        Ok(())
    }
}
