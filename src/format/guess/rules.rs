//! The ten rules for rows of text, in the order of the table in `docs/formats.md`.
//!
//! A rule either settles something or refuses. None weighs one reading against another, so a file
//! that is misread is mended by refusing more.

use super::advice::{Rule, readings};
use super::delimiters::{self, DELIMITERS};
use super::sample::{Page, Row};
use super::table::{Header, Kind, Table, are_within, kind, numbering};
use super::titles::{self, TITLE_LINES, is_property, is_same_series};
use super::{Guess, Sample, square};
use crate::format::case::Direction;
use crate::format::error::{Flag, Result, quote};
use crate::format::interner::FIRST_TEXT;
use crate::format::named::NamedGraph;
use crate::format::names::Names;
use crate::format::table::cells::{Separator, is_missing};
use crate::format::table::{Comments, Layout, Rows};
use crate::format::words::{is_decimal, number};
use crate::format::{Columns, Format};
use crate::graph::Edge;

const SEPARATOR: Rule = Rule(1, "one separator must stand out");
const KNOWN_HEADER: Rule = Rule(2, "a known header names the ends, with only titles above it");
const MATRIX: Rule = Rule(3, "a square of numbers is a matrix, if it can be nothing else");
const SIZE_LINE: Rule = Rule(4, "a first line n m gives the size only above m wider rows");
const OTHER_HEADER: Rule = Rule(5, "any other header must stand above a column of numbers");
const SAME_WIDTH: Rule = Rule(6, "each row is one edge, with as many cells as the others");
const ENDS: Rule = Rule(7, "the first two columns must both be whole numbers, or both be names");
const FURTHER_COLUMNS: Rule = Rule(8, "a further column must be unlike the two ends");
const COMMENTS: Rule = Rule(9, "a comment must not be able to change the graph");
const ANYTHING_ELSE: Rule = Rule(10, "what no rule reads is refused");

/// An edge with a weight and a time has so many cells.
const USUAL_WIDTH: usize = 4;

/// Rule 1. The separator is that of a line `sep=` or of a known header, or else the first of tab,
/// `;`, `,` and `|` that most rows have. Otherwise it is spaces.
pub(super) fn separator(sample: &Sample, format: Option<Format>) -> Result<Separator> {
    let lines: Vec<_> = sample.rows().collect();
    let stated = (lines.first().and_then(|first| delimiters::declared(first.trim_ascii())))
        .or_else(|| lines.iter().take(TITLE_LINES).find_map(|line| delimiters::of_header(line)));
    let common = DELIMITERS.into_iter().find(|&delimiter| delimiters::is_common(&lines, delimiter));
    let delimiter = match (format, stated, common) {
        (Some(Format::Edges), ..) => return Ok(Separator::Spaces),
        (_, Some(stated), _) => return Ok(Separator::Byte(stated)),
        (Some(Format::Csv), ..) => return Ok(Separator::Byte(common.unwrap_or(b','))),
        (_, _, Some(common)) if !delimiters::are_spaced_numbers(&lines, common) => common,
        _ => return Ok(Separator::Spaces),
    };
    // Names hold any of the others far more often than a tab.
    let rivals: &[u8] = match delimiter {
        b';' => b",|",
        b',' => b"|",
        b'|' => b" ",
        _ => b"",
    };
    if format.is_none() && lines.iter().all(|line| delimiters::ends_hold(line, delimiter, rivals)) {
        let why = format!(
            "every row has {} and another separator; a first line such as sep=; says which counts",
            quote([delimiter])
        );
        let spaces = (delimiter == b'|').then_some(Format::Edges);
        return Err(SEPARATOR.refuse(sample.first_line(), why).or_try(spaces));
    }
    Ok(Separator::Byte(delimiter))
}

/// Rule 2. A row with a known pair of titles is the header, and names the ends. Only titles of one
/// cell may stand above it.
pub(super) fn known_header(page: &Page) -> Result<Option<Header>> {
    let (options, rows) = (page.options, page.filled_rows());
    if let Some(Columns::Titles(wanted)) = &options.columns {
        return Header::with_titles(page, wanted).map(Some);
    }
    let top = rows.iter().position(|row| !row.is_title()).filter(|_| options.header != Some(false));
    let Some(top) = top else { return Ok(None) };
    let found = rows.iter().enumerate().take(TITLE_LINES).skip(top).find_map(|(place, row)| {
        let pair = titles::find(&row.cells)?;
        let is_header = match place == top {
            true if pair.is_usual || options.header == Some(true) => true,
            true => !titles::could_be_names(row, pair.ends, &rows[place + 1..]),
            false => pair.is_usual && !row.has_number(),
        };
        is_header.then_some(Header { place, ends: Some(pair.ends) })
    });
    let Some(header) = found else { return Ok(None) };
    let row = rows[header.place];
    if header.place > top && options.header.is_none() {
        let why = format!("{} is a header, or an edge like the rows above it", quote(row.text));
        let flags = [Flag::HeaderOn(row.line), Flag::Header(false)];
        return Err(KNOWN_HEADER.refuse(row.line, why).or_try(flags));
    }
    let ends = header.ends.expect("a known header names the ends");
    let [from, to] = ends.map(|end| titles::id_space(row.cell(end)));
    if from != to && page.is_unflagged() {
        let why = "the ends have different ID spaces, so equal ids are different vertices";
        return Err(KNOWN_HEADER.refuse(row.line, why).or_try([Flag::Columns(ends)]));
    }
    Ok(Some(header))
}

/// Rule 3. n rows of n numbers, from n = 3, are a matrix, with or without names above and beside them.
pub(super) fn matrix(page: &Page) -> Result<Option<Guess>> {
    let is_open = page.options.format.is_none() && page.options.columns.is_none();
    let Some(frame) = square::find(page).filter(|_| is_open) else { return Ok(None) };
    let why = if frame.entries().any(|entry| entry < 0.0) {
        "a negative entry of the matrix may stand for no edge, and any entry but 0 is read as one"
    } else if frame.has_totals() {
        "the last column of the matrix looks like totals; remove them"
    } else if frame.side() <= USUAL_WIDTH && frame.has_loop_and_weights() && frame.could_be_edges()
    {
        "so small a square is a matrix with loops, or edges with weights"
    } else {
        return frame.guess(page).map(Some);
    };
    let flags = [Format::Matrix.into(), Flag::Columns([0, 1]), Flag::Columns([1, 2])];
    Err(MATRIX.refuse(frame.first_line(), why).or_try(flags))
}

/// Rule 4. A first line `n m` above wider rows gives the size. `check_size` holds it to that.
pub(super) fn size_line(page: &Page) -> Option<[u32; 2]> {
    let rows = page.filled_rows();
    let (first, body) = rows.split_first()?;
    let (n, m, width) = (number(first.cell(0))?, number(first.cell(1))?, body.first()?.width());
    let is_vertex = |cell: &[u8]| number(cell).is_some_and(|id| id <= n);
    let fits =
        |row: &&Row| row.width() == width && is_vertex(row.cell(0)) && is_vertex(row.cell(1));
    let is_open = page.options.header.is_none() && page.options.format.is_none();
    (is_open && first.width() == 2 && width > 2 && body.iter().all(fits)).then_some([n, m])
}

/// Rule 4, on all `edges`. The `size` must hold, and no other first line may count the rows below it.
/// It returns the first vertex and the number of vertices that the size gives.
pub(super) fn check_size(
    table: &Table,
    size: Option<[u32; 2]>,
    edges: &[Edge],
) -> Result<Option<(u32, u32)>> {
    let page = table.page;
    let (why, flags) = if let Some([n, m]) = size {
        let mismatch = match numbering(edges, n, 1) {
            _ if edges.len() != m as usize => format!("{} rows follow", edges.len()),
            None => "the rows have other vertices".to_owned(),
            found => return Ok(found),
        };
        let why = format!("this looks like a header of {n} vertices and {m} edges, but {mismatch}");
        (why, vec![Flag::Header(true), page.format().into()])
    } else if table.begins_with_an_edge() && page.options.format.is_none() && counts(table, edges) {
        let why = "this line is either an edge, or counts the vertices and edges below it";
        let case = (page.rows[0].len == 2).then_some(Format::Case.into());
        (
            why.to_owned(),
            case.into_iter().chain([Flag::Header(true), page.format().into()]).collect(),
        )
    } else {
        return Ok(None);
    };
    Err(SIZE_LINE.refuse(page.first_line(), why).or_try(flags))
}

/// Whether the first of `pairs` is also a line that counts the others, as several formats have.
fn counts(table: &Table, pairs: &[Edge]) -> bool {
    let ([n, m], rest, top) = (pairs[0], &pairs[1..], &table.page.rows[0]);
    let (rows, is_within) = (rest.len() as u32, !rest.is_empty() && are_within(rest, 0, n));
    if top.len > 2 || table.page.separator != Separator::Spaces {
        // The size line of Matrix Market, without its banner.
        return is_within && n == m && number(top.cell(2)) == Some(rows);
    }
    // Only a count would lie beyond all vertices, while the first number is the last of them.
    let is_beyond = || {
        rows > 2 && (n + 2..FIRST_TEXT).contains(&m) && !are_within(rest, 0, n.saturating_sub(2))
    };
    // Contest cases without their leading count: each is `n m`, m edges and the starts.
    let mut cases = pairs;
    while let [[n, m], below @ ..] = cases
        && let Some((case, after)) = below.split_at_checked(*m as usize + 1)
        && are_within(case, 0, *n)
    {
        cases = after;
    }
    is_within && (m == rows || m == rows - 1 || is_beyond()) || cases.is_empty()
}

/// Rule 5. A first row without a number, above a column of numbers, is a header. So is one with no
/// title above an index.
pub(super) fn other_header(page: &Page) -> Result<Option<Header>> {
    let (rows, told) = (page.filled_rows(), page.options.header);
    let is_spaced = page.separator == Separator::Spaces;
    let place = rows.iter().position(|row| is_spaced || !row.is_title());
    let Some(place) = place.filter(|_| told != Some(false)) else { return Ok(None) };
    let (top, below) = (rows[place], Table::below(page, rows[place], &rows[place + 1..]));
    let is_above_numbers = |column| {
        let title = top.cell(column);
        // The weight of a first edge may be a word too.
        let is_word = !title.is_empty() && !is_missing(title) && !titles::is_no_value(title);
        is_word && below.kind(column).is_some_and(|kind| kind != Kind::Text)
    };
    let is_header = !top.has_number()
        && !top.has_attributes
        && top.width() > 1
        && !below.ends.iter().any(|&end| below.has_end(top.cell(end)))
        && (0..top.width()).any(is_above_numbers);
    if is_header || told.is_some() || below.has_index_under(top) {
        return Ok(Some(Header { place, ends: None }));
    }
    // pandas gives columns without names the titles 0, 1, 2.
    let is_numbered = (0..).zip(&top.cells).all(|(place, cell)| number(cell) == Some(place));
    let has_no_whole = |column| {
        below.body.iter().all(|row| row.len == top.len && kind(row.cell(column)) != Kind::Whole)
    };
    if is_numbered && top.width() > 1 && below.body.len() > 1 && (0..top.width()).any(has_no_whole)
    {
        let why = "the first row either numbers the columns, or is an edge";
        return Err(OTHER_HEADER.refuse(top.line, why).or_try([true, false].map(Flag::Header)));
    }
    Ok(None)
}

/// Rule 5, on the whole `graph`. A row of words that no other row has may be a header that we do not
/// know, if it is the first row, or if all other names are numbers.
pub(super) fn no_header_among_edges(table: &Table, graph: &NamedGraph) -> Result<()> {
    let NamedGraph { edges, interner, .. } = graph;
    let Some(top) = table.body.first().filter(|_| table.page.options.header.is_none()) else {
        return Ok(());
    };
    let (below, titles) =
        (Table::below(table.page, top, &table.body), table.ends.map(|end| top.cell(end)));
    let is_like_the_rest =
        |title: &&[u8]| below.end_names().any(|name| is_same_series(title, name));
    let is_apart =
        |edge: &Edge| *edge == edges[0] || !edge.iter().any(|end| edges[0].contains(end));
    if table.begins_with_an_edge()
        && !(below.body.is_empty() || top.has_number() || top.has_attributes)
        && titles[0] != titles[1]
        && (titles::are_numbered(titles) || !titles.iter().any(is_like_the_rest))
        && edges.iter().all(is_apart)
    {
        let why = "no other row has the names of the first, so it is either a header or an edge";
        return Err(OTHER_HEADER.refuse(top.line, why).or_try([true, false].map(Flag::Header)));
    }
    // Names get their ids as they first come, so those of one header are an even id and the next.
    let is_header = |&[from, to]: &Edge| from >= FIRST_TEXT && from % 2 == 0 && to == from + 1;
    let mut with_words = edges.iter().filter(|[from, to]| *from.max(to) >= FIRST_TEXT);
    if (1..=4).contains(&interner.len())
        && (0..interner.len() as u32).all(|name| kind(interner.text(name)) == Kind::Text)
        && 2 * with_words.clone().count() < edges.len()
        && with_words.all(is_header)
    {
        let word = quote(interner.text(0));
        let why = format!("the row with {word} among numbers is a header (remove it) or an edge");
        return Err(OTHER_HEADER.refuse(None, why).or_try([Flag::Header(false)]));
    }
    Ok(())
}

/// Rule 6. All rows have the same number of cells, which this returns. Rows of numbers that are wider
/// than an edge must not look like a matrix.
pub(super) fn same_width(table: &Table) -> Result<usize> {
    let Some(widest) = table.body.iter().rev().max_by_key(|row| row.width()) else { return Ok(2) };
    let (width, columns) = (widest.width(), table.ends[0]..widest.width());
    let are_whole =
        columns.len() > 2 && columns.clone().all(|at| table.kind(at) == Some(Kind::Whole));
    let are_many_numbers = columns.len() > USUAL_WIDTH
        && columns.clone().all(|column| table.kind(column) != Some(Kind::Text));
    let (line, why) = if let Some(short) = table.body.iter().find(|row| row.len < width) {
        let (first, later) =
            if short.line < widest.line { (short, widest) } else { (widest, short) };
        let cells =
            |row: &Row| if row.len == 1 { "1 cell".into() } else { format!("{} cells", row.len) };
        (
            later.line,
            format!("this row has {}, and line {} has {}", cells(later), first.line, cells(first)),
        )
    } else if width < 2 {
        (widest.line, "the rows have one cell each, and an edge has two ends".to_owned())
    } else if (are_whole || are_many_numbers) && columns.len() > table.body.len() {
        (widest.line, "there are more columns than rows, as if each column were an edge".to_owned())
    } else if are_whole && columns.clone().all(|column| table.greatest(column) <= 1.0) {
        (
            widest.line,
            "the rows are 0 and 1, as in a grid or a matrix that is not square".to_owned(),
        )
    } else {
        return Ok(width);
    };
    Err(SAME_WIDTH.refuse(line, why).or_try(readings(table)))
}

/// Rule 7. The first two columns are the ends, if both are whole numbers or both are names, and no
/// title says otherwise.
pub(super) fn ends(table: &Table) -> Result<()> {
    let ([from, to], Some(top)) = (table.ends, table.body.first()) else { return Ok(()) };
    let is_property = |end| table.title(end).is_some_and(is_property) && top.width() > 2;
    let list =
        [[from, to], [to, from]].into_iter().find_map(|[own, other]| table.list_in(own, other));
    let why = match [from, to].map(|end| table.kind(end)) {
        _ if table.titles_in_comment().is_some_and(|ends| ends != table.ends) => {
            "the comment above the rows names other columns than the first two".to_owned()
        }
        _ if is_property(from) || is_property(to) => {
            "one of the first two titles is not that of a vertex".to_owned()
        }
        [Some(one), Some(other)] if one != other || one == Kind::Fraction => {
            format!("column {} holds {one}, and column {} holds {other}", from + 1, to + 1)
        }
        _ => match list {
            Some(cell) => format!("{} is more than one name, as in a list", quote(cell)),
            None => return Ok(()),
        },
    };
    Err(ENDS.refuse(top.line, why).or_try(readings(table)))
}

/// Rule 8. A further column of the ends' kind must be unlike them. It passes if it is constant and
/// the second is not, or if it has a title such as `weight`.
pub(super) fn further_columns(table: &Table, edges: &[Edge]) -> Result<()> {
    let ([from, to], Some(top)) = (table.ends, table.body.first()) else { return Ok(()) };
    let is_constant = |column| table.distinct(column).len() == 1;
    for column in (to + 1..top.len).filter(|&column| table.kind(column) == table.kind(to)) {
        let is_unlike = match table.kind(column) {
            _ if is_constant(column) && !is_constant(to) => true,
            _ if table.title(column).is_some_and(is_property) => true,
            Some(Kind::Whole) => are_unlike_numbers(table, column, edges)?,
            _ => table.share(from, to) && !table.share(from, column) && !table.share(to, column),
        };
        if !is_unlike {
            let why = format!("column {} could hold vertices as well as the first two", column + 1);
            return Err(FURTHER_COLUMNS.refuse(top.line, why).or_try(readings(table)));
        }
    }
    Ok(())
}

/// The three ways of rule 8 in which a `column` of whole numbers can be unlike the ends. It takes
/// the `edges` of all rows, since the start of a sorted list says little about its greatest number.
fn are_unlike_numbers(table: &Table, column: usize, edges: &[Edge]) -> Result<bool> {
    let [from, to] = table.ends;
    let [most_from, most_to] = [0, 1].map(|side| {
        let numbers = edges.iter().map(|edge| edge[side]).filter(|&id| id < FIRST_TEXT);
        table.greatest(table.ends[side]).max(numbers.max().unwrap_or(0).into())
    });
    let most = table.greatest(column);
    let are_close = |one: f64, other: f64| one.max(other) <= 2.0 * one.min(other);
    if are_close(most_from, most_to) && !are_close(most, most_from) && !are_close(most, most_to) {
        return Ok(true);
    }
    if table.repeats_a_pair(from, to) {
        return Ok(false);
    }
    Ok(table.repeats_a_pair(from, column) && table.repeats_a_pair(to, column)
        || most_to > most_from && !are_close(most, most_to) && table.leave_no_gap(edges)?)
}

/// Rule 9. A line that begins with `#` or `%` is a row if it has all its cells, and its first is a
/// name in another row. This adds those to `rows`, and returns the true comments.
pub(super) fn rows_among_comments(
    page: &Page,
    layout: &Layout,
    rows: &mut Rows,
) -> Result<Comments> {
    let budget = page.sample.text.budget();
    let (lines, mut comments) =
        (std::mem::replace(&mut rows.comments, Comments::new(budget)), Comments::new(budget));
    let table = Table::new(page, layout);
    for (line, text) in lines.iter() {
        let row = Row::new(text, line, page.separator).0;
        if table.could_hold(&row) && rows.graph.has(row.cell(0)) {
            rows.add_row(text, line, layout)?;
        } else {
            comments.push(line, text)?;
        }
    }
    Ok(comments)
}

/// Rule 9. Any other comment among the rows needs a flag if it has all their cells, and a vertex as an
/// end. An edge that was commented out does not: it has a vertex straight after its mark.
pub(super) fn comments_are_no_rows(
    page: &Page,
    guess: &Guess,
    comments: &Comments,
    names: &Names,
) -> Result<()> {
    let (table, is_vertex) =
        (Table::new(page, &guess.layout), |name: &[u8]| names.find(name).is_some());
    let among_rows = || comments.iter().filter(|&(line, _)| line > page.first_line());
    let is_row = |&(line, text): &(u64, &[u8])| {
        let row = Row::new(text, line, page.separator).0;
        let unmarked = row.cell(0)[1..].trim_ascii();
        let is_like_an_edge = |end: &usize| {
            is_vertex(row.cell(*end)) || *end > 0 && row.cell(*end).starts_with(&text[..1])
        };
        is_vertex(row.cell(0))
            || table.could_hold(&row)
                && !(is_vertex(unmarked)
                    || is_decimal(unmarked)
                    || unmarked.starts_with(&text[..1]))
                && table.ends.iter().any(is_like_an_edge)
    };
    let (line, why) =
        match (among_rows().find(is_row), &among_rows().take(2).collect::<Vec<_>>()[..]) {
            (Some((line, text)), _) => (
                line,
                format!("{} is a comment, or a row (then put its name in quotes)", quote(text)),
            ),
            (None, &[(line, b"#")])
                if line < page.rows.last().map_or(0, |row| row.line) || !page.is_whole =>
            {
                (line, "a lone # may part a list of vertices from a list of edges".to_owned())
            }
            _ => return Ok(()),
        };
    Err(COMMENTS.refuse(line, why).or_try([guess.format]))
}

/// Rule 9. A comment with the word "undirected" that is no known declaration needs a flag.
pub(super) fn undirected_comment(comments: &Comments) -> Option<Direction> {
    const WORD: &[u8] = b"undirected";
    const WHY: &str = "this comment may say that the graph is undirected\n  \
        rule 9: a comment must not be able to change the graph";
    let has_word =
        |text: &[u8]| text.windows(WORD.len()).any(|part| part.eq_ignore_ascii_case(WORD));
    comments.iter().find(|(_, text)| has_word(text)).map(|(line, _)| Direction::Unclear(line, WHY))
}

/// Rule 10. All else is refused, which includes rows that their own header says are no plain edges.
pub(super) fn anything_else(page: &Page) -> Result<()> {
    match page.remarks.objection.filter(|_| page.options.format.is_none()) {
        Some((line, why)) => Err(ANYTHING_ELSE.refuse(line, why).or_try([page.format()])),
        None => Ok(()),
    }
}
