//! The start of an input, as lines and as rows of cells.

use super::marks;
use super::remarks::Remarks;
use crate::format::decode;
use crate::format::error::Result;
use crate::format::source::{Source, numbered_lines};
use crate::format::table::Layout;
use crate::format::table::cells::{
    Cell, Cells, Flaw, Separator, is_comment, is_remark, is_skipped,
};
use crate::format::words::is_decimal;
use crate::format::{Format, ReadOptions};
use crate::memory::List;

/// The size of a sample. It grows towards the second until it holds a few rows.
const BYTES: usize = 1 << 17;
const MOST_BYTES: usize = 1 << 22;

/// The lines that are searched for a mark or a separator.
const LINES: usize = 200;

/// A page ends at either of these, which keeps its memory and its checks small.
const MOST_ROWS: usize = 2000;
const MOST_CELLS: usize = 1 << 15;

/// The cells that are kept of one row.
pub(super) const WIDEST: usize = 1 << 10;

/// The first lines of an input. They depend neither on the threads nor on how fast the input
/// comes, unless its writer waits for the answer to a case.
pub(crate) struct Sample {
    pub(super) text: List<u8>,
    /// Whether the input ends with it.
    pub(super) is_whole: bool,
}

impl Sample {
    /// Looks ahead in a source of which nothing has been read.
    pub(crate) fn take(source: &mut Source) -> Result<Self> {
        let mut size = BYTES;
        loop {
            let mut text = source.budget().list();
            let (head, is_whole) = source.head(size)?;
            let (is_full, lines) = (head.len() == size, memchr::memrchr2(b'\n', b'\r', head));
            let is_cut = is_full && size == MOST_BYTES;
            let end = if is_cut { size } else { lines.map_or(0, |end| end + 1) };
            text.extend_from_slice(&head[..end])?;
            let length = decode::normalize(&mut text);
            text.truncate(length);
            if !is_cut {
                decode::check(&text, 1, source.encoding)?;
            }
            is_cut.then(|| text.push(b'\n')).transpose()?;
            let sample = Self { text, is_whole };
            if source.has_paused() && !is_full {
                match marks::is_stream(&sample) {
                    Some(true) => return Ok(sample),
                    Some(false) => source.stop_at_pauses(false),
                    None => {}
                }
                source.resume();
            } else if !is_full || is_cut || sample.data().nth(3).is_some() {
                return Ok(sample);
            } else {
                size *= 2;
            }
        }
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.lines().next().is_none()
    }

    /// Every line as it is, with its number.
    pub(super) fn whole_lines(&self) -> impl Iterator<Item = (u64, &[u8])> + Clone {
        numbered_lines(&self.text)
    }

    /// The lines that are not blank, without spaces around them.
    pub(super) fn lines(&self) -> impl Iterator<Item = &[u8]> + Clone {
        self.whole_lines().map(|(_, line)| line.trim_ascii()).filter(|line| !line.is_empty())
    }

    /// The first lines that are neither blank nor comments.
    pub(super) fn data(&self) -> impl Iterator<Item = &[u8]> + Clone {
        self.lines().filter(|line| !is_remark(line)).take(LINES)
    }

    /// The first lines that could be rows of CSV. A tab at either end stands beside an empty cell.
    pub(super) fn rows(&self) -> impl Iterator<Item = &[u8]> {
        let lines = self.whole_lines().map(|(_, line)| line);
        lines.filter(|line| !is_skipped(line, Separator::Byte(b','))).take(LINES)
    }

    /// Whether the comments on top are those that networkx writes above an adjacency list.
    pub(super) fn is_by_networkx(&self) -> bool {
        self.lines().take_while(|line| is_comment(line)).any(|line| line.starts_with(b"# GMT "))
    }

    /// The number of the first line that is not blank.
    pub(super) fn first_line(&self) -> u64 {
        self.whole_lines().find(|(_, line)| !line.trim_ascii().is_empty()).map_or(1, |line| line.0)
    }
}

pub(super) struct Row<'a> {
    pub(super) line: u64,
    pub(super) text: &'a [u8],
    /// Up to the last one that is not empty.
    pub(super) cells: Vec<Cell<'a>>,
    /// How many there are with the empty ones at the end.
    pub(super) len: usize,
    pub(super) has_attributes: bool,
}

impl<'a> Row<'a> {
    pub(super) fn new(text: &'a [u8], line: u64, separator: Separator) -> (Self, Option<Flaw>) {
        let mut parser = Cells::new(text, separator);
        let mut cells: Vec<_> = parser.by_ref().take(WIDEST).collect();
        let len = cells.len() + parser.by_ref().count();
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
        (Self { line, text, cells, len, has_attributes: parser.has_attributes }, parser.flaw)
    }

    pub(super) fn cell(&self, column: usize) -> &[u8] {
        self.cells.get(column).map_or(&[], |cell| cell)
    }

    pub(super) fn width(&self) -> usize {
        self.cells.len()
    }

    /// Whether it has too few cells for an edge, as a title in a spreadsheet has.
    pub(super) fn is_title(&self) -> bool {
        self.cells.iter().filter(|cell| !cell.is_empty()).count() < 2
    }

    pub(super) fn has_number(&self) -> bool {
        self.cells.iter().any(|cell| is_decimal(cell))
    }

    pub(super) fn last_line(&self) -> u64 {
        self.line + memchr::memchr_iter(b'\n', self.text).count() as u64
    }
}

/// A sample that is split into rows of cells.
pub(super) struct Page<'a> {
    pub(super) sample: &'a Sample,
    pub(super) options: &'a ReadOptions,
    pub(super) separator: Separator,
    pub(super) remarks: Remarks<'a>,
    /// Those below the remarks. A row of nothing but delimiters is among them.
    pub(super) rows: Vec<Row<'a>>,
    /// Whether the input has no other rows.
    pub(super) is_whole: bool,
}

impl<'a> Page<'a> {
    pub(super) fn new(sample: &'a Sample, options: &'a ReadOptions, separator: Separator) -> Self {
        let remarks = Remarks::read(sample, separator);
        let (mut rows, mut cells, mut is_whole) = (Vec::new(), 0, sample.is_whole);
        let (mut start, mut first_line) = (0, 1);
        for (end, line) in memchr::memchr_iter(b'\n', &sample.text).zip(1..) {
            let text = &sample.text[start..end];
            if line > remarks.last_line && !is_skipped(text, separator) {
                if rows.len() == MOST_ROWS || cells > MOST_CELLS {
                    is_whole = false;
                    break;
                }
                let (row, flaw) = Row::new(text, first_line, separator);
                // A quoted cell may go on in the next line.
                if flaw == Some(Flaw::OpenQuote) && separator != Separator::Spaces {
                    cells += 1 + text.len() / 1024;
                    continue;
                }
                cells += row.len.min(WIDEST);
                rows.push(row);
            }
            (start, first_line) = (end + 1, line + 1);
        }
        Self { sample, options, separator, remarks, rows, is_whole }
    }

    pub(super) fn first_line(&self) -> u64 {
        self.rows.first().map_or(self.remarks.last_line + 1, |row| row.line)
    }

    /// Whether no flag has said where the ends are.
    pub(super) fn is_unflagged(&self) -> bool {
        let ReadOptions { format, columns, index, .. } = self.options;
        format.is_none() && columns.is_none() && index.is_none()
    }

    /// The format under which the rows are edges.
    pub(super) fn format(&self) -> Format {
        if self.separator == Separator::Spaces { Format::Edges } else { Format::Csv }
    }

    /// About what the rows take, together with the columns that are made of them.
    pub(super) fn bytes(&self) -> u64 {
        self.rows.iter().map(|row| 200 + 100 * row.width() as u64).sum()
    }

    pub(super) fn filled_rows(&self) -> Vec<&Row<'a>> {
        self.rows.iter().filter(|row| row.width() > 0).collect()
    }

    /// What all formats of rows have in common.
    pub(super) fn layout(&self, first_line: u64) -> Layout {
        let (is_strict, has_missing_values) =
            (self.options.format.is_none(), self.options.names.is_none());
        Layout {
            separator: self.separator,
            first_line,
            is_strict,
            has_missing_values,
            ..Layout::default()
        }
    }
}
