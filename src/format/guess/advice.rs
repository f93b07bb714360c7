//! What a refusal says: the rule, the first rows, and what each flag would mean.

use std::fmt::Display;

use super::Sample;
use super::square::is_packed;
use super::table::{Kind, Table};
use crate::format::error::{Cause, Flag, ReadError, ambiguous, quote};
use crate::format::table::cells::Separator;
use crate::format::words::{number, words};
use crate::format::{Format, ReadOptions, Spelling};

/// The rows that a refusal shows.
const SHOWN_ROWS: usize = 3;

/// The number of a rule in `docs/formats.md`, and what it asks for.
#[derive(Clone, Copy)]
pub(super) struct Rule(pub(super) u8, pub(super) &'static str);

impl Rule {
    pub(super) fn refuse(self, line: impl Into<Option<u64>>, why: impl Display) -> ReadError {
        ambiguous(line, format_args!("{why}\n  rule {}: {}", self.0, self.1))
    }
}

/// The flags for the readings that rows of this shape can have.
pub(super) fn readings(table: &Table) -> Vec<Flag> {
    /// Two of so many columns are offered as the ends.
    const COLUMNS: usize = 4;
    let (page, body, first) = (table.page, &table.body, table.ends[0]);
    let (top, mut flags) = (body[0], Vec::new());
    let width = body.iter().map(|row| row.width()).min().unwrap_or(0);
    let is_numbered =
        |from| (from..).zip(body).all(|(place, row)| number(row.cell(0)) == Some(place));
    for from in first..width.min(first + COLUMNS) {
        for to in from + 1..width.min(first + COLUMNS) {
            let are_alike =
                table.kind(from) == table.kind(to) && table.kind(to) != Some(Kind::Fraction);
            match [from, to] {
                [1, 2]
                    if are_alike
                        && first == 0
                        && body.len() > 1
                        && (is_numbered(0) || is_numbered(1)) =>
                {
                    flags.push(Flag::Index(true))
                }
                ends if are_alike || ends == table.ends => flags.push(Flag::Columns(ends)),
                _ => {}
            }
        }
    }
    flags.extend(table.titles_in_comment().map(Flag::Columns).filter(|flag| !flags.contains(flag)));

    let widest = body.iter().map(|row| row.width()).max().unwrap_or(0);
    let are_all = |wanted| (first..widest).all(|column| table.kind(column) == Some(wanted));
    let are_numbers = (first + 1..widest).all(|column| table.kind(column) != Some(Kind::Text));
    let are_packed = body[1..].iter().all(|row| is_packed(row)) && body.len() > 1;
    let is_binary = are_all(Kind::Whole) && (0..widest).all(|column| table.greatest(column) <= 1.0);
    let is_nearly_square = widest > 2
        && widest.abs_diff(body.len()) <= 1
        && body[1..].iter().all(|row| row.len >= widest);
    let is_spaced = page.separator == Separator::Spaces;
    let begins_with_counts = is_spaced && are_all(Kind::Whole) && top.len <= 4 && width < widest;
    let is_list =
        table.distinct(0).len() == body.len() && (are_all(Kind::Whole) || are_all(Kind::Text));
    let are_words = body.iter().all(|row| words(row.text).nth(1).is_some());
    let formats = [
        (Format::Matrix, are_packed || are_numbers && is_nearly_square),
        (Format::Map, are_packed || is_binary),
        (Format::Contest, begins_with_counts && top.len != 2),
        (Format::Metis, begins_with_counts && top.len > 1),
        (Format::Adjlist, is_list && widest > 1 && table.title(first).is_none()),
        (Format::Edges, are_words && (!is_spaced || width < 2)),
    ];
    flags.extend(
        formats.into_iter().filter(|&(_, fits)| fits).map(|(format, _)| Flag::from(format)),
    );
    let is_odd_one = top.len != body[body.len() - 1].len
        && body[1..].is_sorted_by(|row, next| row.len == next.len);
    flags.extend((is_odd_one && table.begins_with_an_edge()).then_some(Flag::Header(true)));
    flags
}

impl Flag {
    /// Whether the user has yet to answer the flag's question.
    fn is_open(self, options: &ReadOptions) -> bool {
        match self {
            Self::Format(_) => options.format.is_none(),
            Self::Header(_) | Self::HeaderOn(_) => options.header.is_none(),
            Self::Index(_) => options.index.is_none(),
            Self::Columns(_) => options.columns.is_none() && options.format != Some(Format::Matrix),
            Self::Names(_) | Self::Directed(_) => true,
        }
    }

    /// The flag as it is typed, and when it is the right one.
    fn describe(self) -> String {
        let text = match self {
            Self::Format(format) => return format!("--format {format} if {}", meaning(format)),
            Self::Columns([from, to]) => {
                let (from, to) = (from + 1, to + 1);
                return format!(
                    "--columns {from},{to} if each row is one edge, from column {from} to column {to}"
                );
            }
            Self::HeaderOn(line) => {
                return format!(
                    "--header if line {line} is the header, and no row above it an edge"
                );
            }
            Self::Header(true) => "--header if the first row is a header",
            Self::Header(false) => "--no-header if no row is a header",
            Self::Index(true) => "--index if the first column only numbers or names the rows",
            Self::Index(false) => "--no-index if the first column is data like the others",
            Self::Names(Spelling::Exact) => "--names exact if each spelling is a vertex",
            Self::Names(Spelling::Merged) => "--names merged if such spellings are one vertex",
            Self::Directed(true) => "--directed if edges go only the way that they are listed",
            Self::Directed(false) => "--undirected if every edge goes both ways",
        };
        text.to_owned()
    }
}

fn meaning(format: Format) -> &'static str {
    match format {
        Format::Edges => "each row is one edge, between its first two words",
        Format::Csv => "each row is one edge, between its first two cells",
        Format::Contest => "it is a contest file, with the starts after the edges",
        Format::Case => "it is one contest case, under a line n m",
        Format::Matrix => "it is an adjacency matrix, in which any entry but 0 is an edge",
        Format::Adjlist => "each row is a vertex and then its successors, with no weight or label",
        Format::Metis => "line k below the first lists the neighbours of vertex k",
        Format::Map => "it is a map, cell for cell as it stands",
        _ => "it has that format",
    }
}

/// Adds to an error the first rows of the input, and its flags.
pub(crate) fn advise(mut error: ReadError, sample: &Sample, options: &ReadOptions) -> ReadError {
    let flags = std::mem::take(&mut error.flags);
    let text = match &mut error.cause {
        Cause::Ambiguous(text) => text,
        Cause::Malformed { found: text, .. } | Cause::Unsupported(text) if !flags.is_empty() => {
            text
        }
        _ => return error,
    };
    text.extend(sample.data().take(SHOWN_ROWS).map(|row| format!("\n  row: {}", quote(row))));
    let open = flags.into_iter().filter(|flag| flag.is_open(options));
    text.extend(open.map(|flag| format!("\n  pass {}", flag.describe())));
    if text.contains("\n  rule ") {
        text.push_str(
            "\n  or else save it as CSV under a header from,to, with one edge in each row",
        );
    }
    error
}
