//! A page as a table with an edge in each row: its layout, and the facts that the rules ask for.

use std::collections::HashSet;
use std::fmt;

use super::Guess;
use super::sample::{Page, Row};
use super::titles::{self, TITLE_LINES};
use crate::format::Columns;
use crate::format::error::{Result, malformed, quote};
use crate::format::interner::FIRST_TEXT;
use crate::format::table::cells::{Separator, is_missing};
use crate::format::table::{Layout, Ways};
use crate::format::words::{is_decimal, number, value};
use crate::graph::Edge;

/// What a cell holds. A column has the last kind that any of its cells has.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Whole,
    Fraction,
    Text,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["whole numbers", "fractions", "text"][*self as usize])
    }
}

pub(super) fn kind(cell: &[u8]) -> Kind {
    match value(cell) {
        Some(value) if value.fract() == 0.0 => Kind::Whole,
        Some(_) => Kind::Fraction,
        None => Kind::Text,
    }
}

/// Whether all `pairs` are numbers from `least` to `most`.
pub(super) fn are_within(pairs: &[Edge], least: u32, most: u32) -> bool {
    most < FIRST_TEXT && pairs.as_flattened().iter().all(|id| (least..=most).contains(id))
}

/// The first vertex and the count, if `pairs` are among so many `vertices`, numbered from 0 or 1.
/// The first is `usual` where both fit.
pub(super) fn numbering(pairs: &[Edge], vertices: u32, usual: u32) -> Option<(u32, u32)> {
    let last = vertices.checked_sub(1)?;
    let first =
        [usual, 1 - usual].into_iter().find(|&first| are_within(pairs, first, last + first));
    first.zip(Some(vertices))
}

/// A header, by its place among the rows that are not empty.
#[derive(Clone, Copy)]
pub(super) struct Header {
    pub(super) place: usize,
    /// The columns of the ends, if its titles name them.
    pub(super) ends: Option<[usize; 2]>,
}

impl Header {
    /// The header that has the `wanted` titles, in any letter case if there is no other.
    pub(super) fn with_titles(page: &Page, wanted: &[String; 2]) -> Result<Self> {
        let find = |row: &Row, title: &[u8], taken: Option<usize>| {
            let free = (0..row.width())
                .filter(|&at| Some(at) != taken && row.cell(at).eq_ignore_ascii_case(title));
            free.min_by_key(|&at| row.cell(at) != title)
        };
        let rows = page.filled_rows();
        let found = rows.iter().take(TITLE_LINES).enumerate().find_map(|(place, row)| {
            let from = find(row, wanted[0].as_bytes(), None)?;
            Some(Self { place, ends: Some([from, find(row, wanted[1].as_bytes(), Some(from))?]) })
        });
        found.filter(|_| page.options.header != Some(false)).ok_or_else(|| {
            let [from, to] = wanted.each_ref().map(quote);
            let first = quote(rows.first().map_or(&[][..], |row| row.text));
            malformed(page.first_line(), format!("a header with the titles {from} and {to}"), first)
        })
    }
}

/// Where the edges stand, under this `header` or this `size` line.
pub(super) fn lay_out(page: &Page, header: Option<Header>, size: Option<[u32; 2]>) -> Guess {
    let (options, rows) = (page.options, page.filled_rows());
    let (titles, titled) =
        (header.map(|header| rows[header.place]), header.and_then(|own| own.ends));
    let mut above = header.map_or(usize::from(size.is_some()), |header| header.place + 1);
    // Databases draw a line under the header.
    let is_drawn =
        |row: &&Row| row.text.len() > 4 && row.text.iter().all(|byte| b"-+=:| \t".contains(byte));
    above += usize::from(titles.is_some() && rows.get(above).is_some_and(is_drawn));
    let body = &rows[above..];

    let below = titles.map(|titles| (titles, Table::below(page, titles, body)));
    let is_short = below.as_ref().is_some_and(|(titles, below)| below.is_wider_than(titles));
    let index_columns = (options.index.map(usize::from))
        .or_else(|| below.as_ref().map(|(titles, below)| below.index_columns(titles)))
        .unwrap_or(0);
    // A header that is one short has no title for the index.
    let shift = usize::from(is_short) * index_columns;
    let ends = match (&options.columns, titled) {
        (Some(Columns::Places(ends)), _) => *ends,
        (_, Some(ends)) => ends.map(|end| end + shift),
        _ => [index_columns, index_columns + 1],
    };
    let width = titles.or(body.first().copied()).map_or(0, |row| row.len) + shift;
    let column = |title| Some(titles::column(&titles?.cells, title)? + shift);
    let title = |end: usize| Some(titles?.cell(end.saturating_sub(shift)).to_vec());
    // Between spaces, only a count shows that no cell before an end is missing or split.
    let is_spaced = page.separator == Separator::Spaces;
    let is_counted = is_spaced && ends[0].max(ends[1]) > index_columns + 1;
    let most_cells = match titles {
        _ if is_spaced && !is_counted => usize::MAX,
        None => body.iter().map(|row| row.len).fold(2, usize::max),
        Some(_) => width.max(2),
    };
    let last_above = rows[..above].last().map_or(page.remarks.last_line, |row| row.last_line());
    let layout = Layout {
        titles: title(ends[0]).zip(title(ends[1])).map(Into::into),
        index_columns,
        ends,
        ways: column("directed").map(Ways::Directed).or(column("type").map(Ways::Type)),
        most_cells,
        least_cells: if is_counted { width } else { 0 },
        ..page.layout(last_above + 1)
    };
    let note = match (header, titles) {
        (Some(Header { place: 1.., ends: Some(_) }), Some(titles)) => {
            Some(format!("the lines above the header on line {} were skipped", titles.line))
        }
        (_, Some(titles)) if titled.is_none() && index_columns == 0 && options.header.is_none() => {
            Some(format!("line {}, {}, was skipped as the header", titles.line, quote(titles.text)))
        }
        _ => None,
    };
    // Titles say what the columns are, unless the rows have more words than they have.
    let has_spilled = is_spaced && !is_counted && body.iter().any(|row| row.len > width);
    let is_presumed =
        page.is_unflagged() && !page.remarks.is_published && (titled.is_none() || has_spilled);
    Guess { format: page.format(), layout, note, size, is_presumed }
}

/// Whether a column gives each edge its direction.
pub(super) fn has_directions(page: &Page, layout: &Layout) -> bool {
    match layout.ways {
        Some(Ways::Type(column)) => {
            page.rows.iter().any(|row| row.cell(column).eq_ignore_ascii_case(b"directed"))
        }
        ways => ways.is_some(),
    }
}

/// The rows of a page that are taken as edges.
pub(super) struct Table<'a> {
    pub(super) page: &'a Page<'a>,
    pub(super) body: Vec<&'a Row<'a>>,
    pub(super) ends: [usize; 2],
    header: Option<&'a Row<'a>>,
}

impl<'a> Table<'a> {
    pub(super) fn new(page: &'a Page, layout: &'a Layout) -> Self {
        let is_edge = |row: &&Row| {
            row.line >= layout.first_line
                && !layout.has_titles(layout.ends.map(|end| row.cell(end)))
        };
        let body = page.filled_rows().into_iter().filter(is_edge).collect();
        let is_header = |row: &&Row| row.line < layout.first_line && !row.is_title();
        let header = page.rows.iter().find(is_header).filter(|_| layout.titles.is_some());
        Self { page, body, ends: layout.ends, header }
    }

    /// The `rows` below `top`, which may be a header, without its repeats.
    pub(super) fn below(page: &'a Page, top: &Row, rows: &[&'a Row]) -> Self {
        let body = rows.iter().copied().filter(|row| row.cells != top.cells).collect();
        let ends = match page.options.columns {
            Some(Columns::Places(ends)) => ends,
            _ if page.options.index == Some(true) => [1, 2],
            _ => [0, 1],
        };
        Self { page, body, ends, header: None }
    }

    /// Whether the first row of the page is taken as an edge, with nothing to vouch for that.
    pub(super) fn begins_with_an_edge(&self) -> bool {
        let is_first = self.body.first().is_some_and(|row| row.line == self.page.first_line());
        is_first && self.page.options.header.is_none() && !self.page.remarks.is_published
    }

    /// The most cells of a row, with any empty ones at its end.
    pub(super) fn longest(&self) -> usize {
        self.body.iter().map(|row| row.len).max().unwrap_or(0)
    }

    /// The title of a column, if there is a header. That may lack a title for the index.
    pub(super) fn title(&self, column: usize) -> Option<&[u8]> {
        let header = self.header?;
        let shift = usize::from(self.ends[0] > 0 && self.is_wider_than(header));
        Some(header.cell(column - shift))
    }

    /// The ends that the last comment above the rows names, if it has a title for each cell.
    pub(super) fn titles_in_comment(&self) -> Option<[usize; 2]> {
        let &(line, text) = self.page.remarks.comments.last().filter(|_| self.header.is_none())?;
        let comment = Row::new(&text[1..], line, self.page.separator).0;
        Some(titles::find(&comment.cells).filter(|_| comment.len == self.body[0].len)?.ends)
    }

    /// Whether `row` has as many cells as the rows, and does not stand above their header.
    pub(super) fn could_hold(&self, row: &Row) -> bool {
        let is_above_header = self.header.is_some() && row.line < self.page.first_line();
        !is_above_header && self.body.first().is_some_and(|first| first.len == row.len)
    }

    /// The cells of a column that are not empty, missing values or networkx's attributes.
    pub(super) fn names(&self, column: usize) -> impl Iterator<Item = &'a [u8]> + Clone {
        let is_attributes = move |cell: &[u8]| column > self.ends[1] && cell.starts_with(b"{");
        let cells = self.body.iter().map(move |row| row.cell(column));
        cells.filter(move |cell| !cell.is_empty() && !is_missing(cell) && !is_attributes(cell))
    }

    pub(super) fn end_names(&self) -> impl Iterator<Item = &'a [u8]> {
        self.names(self.ends[0]).chain(self.names(self.ends[1]))
    }

    pub(super) fn has_end(&self, name: &[u8]) -> bool {
        self.end_names().any(|own| own == name)
    }

    pub(super) fn distinct(&self, column: usize) -> HashSet<&'a [u8]> {
        self.names(column).collect()
    }

    pub(super) fn kind(&self, column: usize) -> Option<Kind> {
        self.names(column).map(kind).max()
    }

    /// The greatest number of a column, without its sign. It is at least 1.
    pub(super) fn greatest(&self, column: usize) -> f64 {
        self.names(column).filter_map(value).map(f64::abs).fold(1.0, f64::max)
    }

    /// Whether some name stands in both columns.
    pub(super) fn share(&self, one: usize, other: usize) -> bool {
        !self.distinct(one).is_disjoint(&self.distinct(other))
    }

    /// Whether two rows are equal in both columns.
    pub(super) fn repeats_a_pair(&self, one: usize, other: usize) -> bool {
        let mut seen = HashSet::new();
        !self.body.iter().all(|row| seen.insert([row.cell(one), row.cell(other)]))
    }

    /// Whether `edges` have every number from 1 up to their greatest.
    pub(super) fn leave_no_gap(&self, edges: &[Edge]) -> Result<bool> {
        let ids = edges.as_flattened();
        let greatest = ids.iter().max().map_or(0, |&id| id as usize);
        if greatest > ids.len() {
            return Ok(false);
        }
        let mut is_seen = self.page.sample.text.budget().filled(greatest + 1, false)?;
        ids.iter().for_each(|&id| is_seen[id as usize] = true);
        Ok(!is_seen[1..].contains(&false))
    }

    /// A cell of column `own` such as `a:`, `b,c` or `b 0.5`, which is made of names from column
    /// `other` and of numbers. If that column has such punctuation too, it is just part of the names.
    pub(super) fn list_in(&self, own: usize, other: usize) -> Option<&'a [u8]> {
        let is_mark = |byte: &u8| b",;:|()[]{} ".contains(byte);
        let names = self.distinct(other);
        let is_list = |cell: &&[u8]| {
            let mut parts = cell.split(is_mark).filter(|part| !part.is_empty());
            cell.iter().any(is_mark)
                && parts.clone().any(|part| names.contains(part))
                && parts.all(|part| names.contains(part) || is_decimal(part))
        };
        self.names(own).find(is_list).filter(|_| !names.iter().any(|name| name.iter().any(is_mark)))
    }

    /// Whether each row has one cell more than the header.
    fn is_wider_than(&self, titles: &Row) -> bool {
        !self.body.is_empty() && self.body.iter().all(|row| row.len == titles.len + 1)
    }

    /// Whether `top` can only be a header: no edge has an empty source, or lacks its row number.
    pub(super) fn has_index_under(&self, top: &Row) -> bool {
        self.index_columns(top) > 0 && !(self.is_wider_than(top) && top.has_number())
    }

    /// The columns at the left that number the rows, as pandas and R write them.
    fn index_columns(&self, titles: &Row) -> usize {
        let Some(first) = self.body.first() else { return 0 };
        if self.is_wider_than(titles) {
            // pandas indents a header that lacks the index's title, and R quotes the row numbers.
            let indent = |row: &Row| row.text.len() - row.text.trim_ascii_start().len();
            let is_quoted =
                |row: &&Row| row.text.starts_with(b"\"") && number(row.cell(0)).is_some();
            let is_by_r =
                self.body.iter().all(is_quoted) && self.distinct(0).len() == self.body.len();
            return usize::from(indent(titles) > indent(first) || is_by_r);
        }
        let is_untitled = |column| match titles.cell(column) {
            // `index,next,weight` has its sources there.
            title if title.eq_ignore_ascii_case(b"index") => {
                self.share(column + 1, column + 2) || !self.share(column, column + 1)
            }
            title => title.is_empty() || title.starts_with(b"Unnamed: "),
        };
        (0..titles.width().saturating_sub(2))
            .take_while(|&column| is_untitled(column) && !first.cell(column).is_empty())
            .count()
    }
}
