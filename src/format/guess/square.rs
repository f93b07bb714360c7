//! A page as an adjacency matrix: where its entries stand, and what stands around them.

use std::collections::HashSet;

use super::sample::{Page, Row, WIDEST};
use super::table::{Kind, kind};
use super::{Guess, titles};
use crate::format::Format;
use crate::format::error::{END_OF_INPUT, Result, malformed};
use crate::format::matrix::{entry, is_dash};
use crate::format::table::cells::is_missing;
use crate::format::words::{number, value};

/// One way to see the rows as a matrix: with or without names above it, and beside it.
pub(super) struct Frame<'a> {
    header: Option<&'a Row<'a>>,
    column_names: Vec<&'a [u8]>,
    row_names: Vec<&'a [u8]>,
    body: &'a [Row<'a>],
    /// 1 if the first column names the rows.
    left: usize,
    /// The cells of a row.
    width: usize,
}

/// Whether a cell belongs in a matrix, even if the reader must then refuse it.
fn is_entry(cell: &[u8]) -> bool {
    entry(cell).is_some() || is_dash(cell) || is_missing(cell) || cell.eq_ignore_ascii_case(b"inf")
}

fn has_text(cells: &[&[u8]]) -> bool {
    !cells.iter().all(|cell| is_entry(cell))
}

fn count_up(cells: &[&[u8]], prefix: &str, first: u32) -> bool {
    (first..).zip(cells).all(|(place, cell)| *cell == format!("{prefix}{place}").as_bytes())
}

/// Whether a row is digits with nothing between them.
pub(super) fn is_packed(row: &Row) -> bool {
    row.len == 1 && row.cell(0).len() > 1 && row.cell(0).iter().all(|digit| b"01".contains(digit))
}

/// The rows below any titles, and below a line `n` or `n n` where they have n cells.
fn rows<'a>(page: &'a Page) -> &'a [Row<'a>] {
    let is_title = |row: &Row| row.width() == 1 && !is_entry(row.cell(0));
    let has_title = page.rows.first().is_some_and(is_title);
    let titles =
        page.rows.iter().take_while(|row| has_title && (is_title(row) || row.width() == 0));
    let rows = &page.rows[titles.count()..];
    let [top, .., last] = rows else { return rows };
    let side = if is_packed(last) { last.cell(0).len() } else { last.len };
    let is_size = top.len < side.min(3)
        && top.cells.iter().all(|cell| number(cell) == Some(side as u32))
        && (page.options.header != Some(true) || top.len == 1);
    &rows[usize::from(is_size)..]
}

/// Every frame that the options allow, those with more names first.
fn frames<'a>(page: &'a Page) -> Vec<Frame<'a>> {
    let (rows, mut frames) = (rows(page), Vec::new());
    let Some(len) = rows.iter().take(2).map(|row| row.len).max() else { return frames };
    // A delimiter at the end of every line makes an empty column too many.
    let spare = usize::from(len <= WIDEST && rows.iter().all(|row| row.width() < len));
    for (has_header, left) in [(true, 1), (true, 0), (false, 1), (false, 0)] {
        let is_allowed = page.options.header.is_none_or(|told| told == has_header)
            && page.options.index.is_none_or(|told| told == (left == 1));
        for width in (len - spare..=len).rev().filter(|&width| is_allowed && width > left) {
            let (header, mut body) =
                (has_header.then(|| &rows[0]), &rows[usize::from(has_header)..]);
            // Below the matrix, a spreadsheet may write empty rows.
            while body.len() + left > width && body.last().is_some_and(|row| row.width() == 0) {
                body = &body[..body.len() - 1];
            }
            // R gives the column of names no title, so its first row is one short.
            let names = |row: &'a Row| {
                let first = left.saturating_sub(usize::from(row.len < width));
                (first..WIDEST).take(width - left).map(|column| row.cell(column))
            };
            let column_names = header.into_iter().flat_map(names).collect();
            let row_names = body.iter().filter(|_| left == 1).map(|row| row.cell(0)).collect();
            frames.push(Frame { header, column_names, row_names, body, left, width });
        }
    }
    frames
}

/// The frame in which the rows are a matrix, if there is one. Margins that name each other are
/// enough, and the reader will then say what is wrong between them.
pub(super) fn find<'a>(page: &'a Page) -> Option<Frame<'a>> {
    let mut frames = frames(page);
    frames.retain(Frame::has_names_on_its_margins);
    let is_whole = |frame: &Frame| {
        let is_large = frame.side() > 2 || frame.shared_names() > 1;
        is_large && frame.is_square(page) && frame.has_entries(usize::MAX)
    };
    let is_named = |frame: &Frame| {
        frame.shared_names() > 1 && has_text(&frame.row_names) && frame.has_entries(1)
    };
    let place = frames.iter().position(is_whole).or_else(|| frames.iter().position(is_named))?;
    Some(frames.swap_remove(place))
}

/// How to read the page under `--format matrix`.
pub(super) fn as_told(page: &Page) -> Result<Guess> {
    if let [top, _, ..] = rows(page)
        && is_packed(top)
    {
        let mut layout = page.layout(top.line);
        (layout.is_packed, layout.most_cells) = (true, top.cell(0).len());
        return Ok(Guess { layout, ..Format::Matrix.into() });
    }
    let is_sound = |frame: &Frame| frame.is_square(page) && frame.has_entries(usize::MAX);
    let frame = find(page)
        .or_else(|| frames(page).into_iter().rfind(is_sound))
        .or_else(|| frames(page).into_iter().rfind(|frame| frame.has_entries(1)))
        .or_else(|| frames(page).pop());
    frame.ok_or_else(|| malformed(page.first_line(), "a matrix", END_OF_INPUT))?.guess(page)
}

impl<'a> Frame<'a> {
    pub(super) fn side(&self) -> usize {
        self.width - self.left
    }

    pub(super) fn first_line(&self) -> u64 {
        self.header.or(self.body.first()).map_or(1, |row| row.line)
    }

    fn has_row_names(&self) -> bool {
        self.left == 1
    }

    fn cells_of(&self, row: &'a Row) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        (self.left..self.width.min(WIDEST)).map(|column| row.cell(column))
    }

    /// The entries that are numbers.
    pub(super) fn entries(&self) -> impl Iterator<Item = f64> {
        self.body.iter().flat_map(|row| self.cells_of(row)).filter_map(value)
    }

    /// Whether the first so many `rows` are whole, and hold nothing but entries.
    fn has_entries(&self, rows: usize) -> bool {
        let is_whole = |row: &Row| row.len >= self.width && !row.has_attributes;
        let is_sound = |row| is_whole(row) && self.cells_of(row).all(is_entry);
        !self.body.is_empty() && self.body.iter().take(rows).all(is_sound)
    }

    fn is_square(&self, page: &Page) -> bool {
        if page.is_whole { self.body.len() == self.side() } else { self.body.len() < self.side() }
    }

    fn is_binary(&self) -> bool {
        self.entries().all(|entry| entry == 0.0 || entry == 1.0)
    }

    /// Whether what the frame takes for names cannot be entries: it is text, or stands beside a
    /// corner that is no number, or counts up, or differs where all entries are 0 and 1.
    fn has_names_on_its_margins(&self) -> bool {
        let are_distinct = |names: &[&[u8]]| {
            names.iter().filter(|name| !name.is_empty()).collect::<HashSet<_>>().len()
                == names.len()
        };
        let are_names = |names: &[&[u8]]| {
            has_text(names)
                || count_up(names, "", 0)
                || count_up(names, "", 1)
                || are_distinct(names) && self.is_binary()
        };
        let (above, beside) = (&self.column_names[..], &self.row_names[..]);
        match self.header {
            Some(top) if self.has_row_names() => {
                let is_blank = top.len < self.width || top.cell(0).is_empty();
                let has_corner = is_blank || !is_entry(top.cell(0));
                has_text(above) && (is_blank || has_text(beside))
                    || has_corner && are_distinct(above) && are_distinct(beside)
            }
            // A title such as `weight` shows a table.
            Some(top) => {
                top.len >= self.width
                    && are_names(above)
                    && !above.iter().any(|name| titles::is_property(name))
            }
            None => are_names(beside),
        }
    }

    /// How many rows have the name of a column.
    fn shared_names(&self) -> usize {
        let columns: HashSet<_> = self.column_names.iter().collect();
        self.row_names.iter().filter(|name| columns.contains(name)).count()
    }

    pub(super) fn has_loop_and_weights(&self) -> bool {
        let mut diagonal = (self.left..).zip(self.body).map(|(column, row)| row.cell(column));
        diagonal.any(|cell| entry(cell) == Some(true)) && !self.is_binary()
    }

    /// Whether the rows could be edges for all that the names say. Text on both margins rules that
    /// out, and so do titles above fractions.
    pub(super) fn could_be_edges(&self) -> bool {
        let is_id = |cell| kind(cell) == Kind::Whole;
        let has_ids = self.body.iter().all(|row| self.cells_of(row).take(2).all(is_id));
        !has_text(&self.column_names) || !has_text(&self.row_names) && has_ids
    }

    /// Whether the last column adds up the others.
    pub(super) fn has_totals(&self) -> bool {
        let last = |row: &Row| value(row.cell(self.width - 1)).unwrap_or(f64::NAN);
        let sum = |row| self.cells_of(row).take(self.side() - 1).filter_map(value).sum::<f64>();
        let title =
            titles::plain(self.column_names.get(self.side() - 1).copied().unwrap_or_default());
        ["total", "totals", "sum", "all", "grandtotal"].contains(&&*title)
            || self.side() > 3
                && self.body.iter().all(|row| (last(row) - sum(row)).abs() < 1e-6)
                && self.body.iter().filter(|row| last(row) > 1.0).count() > 1
    }

    pub(super) fn guess(&self, page: &Page) -> Result<Guess> {
        // R's `V1` and pandas' `0` only number the columns. Numbers on both margins are names.
        let are_numbered = count_up(&self.column_names, "V", 1)
            || count_up(&self.column_names, "", 0) && has_text(&self.row_names);
        let is_unused = are_numbered && self.has_row_names() && self.shared_names() == 0;
        let header = self.header.filter(|_| !is_unused);
        let top = header.or(self.body.first());
        let top = top.ok_or_else(|| malformed(page.first_line(), "a matrix", END_OF_INPUT))?;
        let mut layout = page.layout(top.line);
        layout.titles = header.map(|_| Default::default());
        (layout.index_columns, layout.most_cells) = (self.left, self.width);
        let line = self.first_line();
        let note = (line > page.first_line() && !is_entry(page.rows[0].cell(0)))
            .then(|| format!("the lines above the header on line {line} were skipped"));
        Ok(Guess { layout, note, ..Format::Matrix.into() })
    }
}
