//! All guessing: which format an input has, and where a table keeps its edges. Readers only read.
//!
//! A format with a mark of its own is known by that (`marks`). Other text is rows of cells, and the
//! ten `rules` decide between a table, a matrix and a refusal. `guess` applies those that need only
//! the `sample` at the start of the input, and `read` those that need all of it.

mod advice;
mod delimiters;
mod maps;
mod marks;
mod metis;
mod remarks;
mod rules;
mod sample;
mod square;
mod table;
pub(super) mod titles;

pub(super) use advice::advise;
pub(super) use delimiters::declared;
use sample::Page;
pub(super) use sample::Sample;
use table::Table;

use super::case::{Case, Direction};
use super::error::{END_OF_INPUT, Result, ambiguous, malformed};
use super::named::NamedGraph;
use super::source::Source;
use super::table::{Comments, Layout, Rows};
use super::{Format, ReadOptions, adjlist, matrix};

/// How an input is to be read.
pub(super) struct Guess {
    pub(super) format: Format,
    /// For the formats that are rows of cells.
    pub(super) layout: Layout,
    /// A plain fact, such as a title that was skipped.
    pub(super) note: Option<String>,
    /// The vertices and edges that a first line `n m` counts.
    size: Option<[u32; 2]>,
    /// Whether nothing names the ends, so that they are only presumed to be the first two columns.
    is_presumed: bool,
}

impl From<Format> for Guess {
    fn from(format: Format) -> Self {
        Self { format, layout: Layout::default(), note: None, size: None, is_presumed: false }
    }
}

/// Whether anything is left to guess under this format.
pub(super) fn is_needed(format: Option<Format>) -> bool {
    matches!(format, None | Some(Format::Edges | Format::Csv | Format::Matrix | Format::Adjlist))
}

/// How to read the input that begins with `sample`, as far as `options` leave that open.
pub(super) fn guess(sample: &Sample, options: &ReadOptions) -> Result<Guess> {
    let format =
        if options.format.is_some() { options.format } else { marks::find(sample, options)? };
    if let Some(format) = format.filter(|_| !is_needed(format)) {
        return Ok(format.into());
    }
    let page = &Page::new(sample, options, rules::separator(sample, format)?);
    match format {
        Some(Format::Matrix) => return square::as_told(page),
        Some(Format::Adjlist) => {
            let first_line = page.first_line() + u64::from(options.header == Some(true));
            return Ok(Guess { layout: page.layout(first_line), ..Format::Adjlist.into() });
        }
        _ => {}
    }
    let known_header = rules::known_header(page)?;
    if known_header.is_none()
        && let Some(matrix) = rules::matrix(page)?
    {
        return Ok(matrix);
    }
    let size = rules::size_line(page);
    let header = known_header.map_or_else(|| rules::other_header(page), |found| Ok(Some(found)))?;
    let mut guess = table::lay_out(page, header, size);
    if guess.is_presumed {
        let table = Table::new(page, &guess.layout);
        let width = rules::same_width(&table)?;
        rules::ends(&table)?;
        (guess.layout.least_cells, guess.layout.most_cells) = (width, width.max(table.longest()));
    }
    rules::anything_else(page)?;
    Ok(guess)
}

/// Reads rows of cells as `guess` says, and fails if they then break a rule.
pub(super) fn read(
    source: &mut Source,
    guess: &Guess,
    sample: &Sample,
    options: &ReadOptions,
) -> Result<Case> {
    let (page, layout) = (&Page::new(sample, options, guess.layout.separator), &guess.layout);
    let _page = source.budget().charge(page.bytes())?;
    let mut rows = Rows::new(source.budget());
    for &(line, comment) in &page.remarks.comments {
        rows.comments.push(line, comment)?;
    }
    let (mut case, comments) = match guess.format {
        Format::Matrix => (matrix::read(source, layout, options.names)?, rows.comments),
        Format::Adjlist => {
            adjlist::read(source, layout, &mut rows)?;
            (lists(page, rows.graph)?, rows.comments)
        }
        _ => edges(page, guess, source, rows)?,
    };
    if guess.format != Format::Matrix && options.format.is_none() {
        rules::comments_are_no_rows(page, guess, &comments, &case.names)?;
    }
    let declared = page.remarks.is_directed.or(table::has_directions(page, layout).then_some(true));
    let direction = declared.map(Direction::of).or_else(|| rules::undirected_comment(&comments));
    case.direction = direction.unwrap_or(case.direction);
    Ok(case)
}

/// Reads a table with an edge in each row. It returns the lines that stay comments too.
fn edges(
    page: &Page,
    guess: &Guess,
    source: &mut Source,
    mut rows: Rows,
) -> Result<(Case, Comments)> {
    let (options, layout) = (page.options, &guess.layout);
    rows.read(source, layout)?;
    let comments = rules::rows_among_comments(page, layout, &mut rows)?;
    let (mut graph, table) = (rows.graph, Table::new(page, layout));
    if graph.edges.is_empty() || page.rows.is_empty() {
        let found = if graph.edges.is_empty() { END_OF_INPUT } else { "4 MiB of comments" };
        return Err(malformed(source.last_line(), "an edge", found));
    }
    let mut numbering = rules::check_size(&table, guess.size, &graph.edges)?;
    rules::no_header_among_edges(&table, &graph)?;
    if guess.is_presumed {
        rules::further_columns(&table, &graph.edges)?;
    }
    // The counts of a SNAP or KONECT header include the vertices without an edge.
    let (promise, mut note) = (page.remarks.promise.filter(|_| options.format.is_none()), None);
    if let Some(promise) = promise {
        note = promise
            .check_edges(&page.remarks, graph.edges.len() as u64, source.last_line())
            .map_err(|error| error.or_try([page.format()]))?;
        numbering = table::numbering(&graph.edges, promise.vertices, promise.first);
    }
    graph.edges.extend_from_slice(&rows.two_way)?;
    let mut case = match numbering {
        Some((first, vertices)) => graph.numbered(first, vertices),
        None => graph.finish(options.names)?,
    };
    if let Some(promise) = promise.filter(|promise| promise.vertices as usize > case.names.len()) {
        let why =
            format!("this line counts more vertices than the {} with an edge", case.names.len());
        return Err(ambiguous(promise.line, why).or_try([page.format()]));
    }
    (case.direction, case.notes) = (Direction::Listed, note.into_iter().collect());
    Ok((case, comments))
}

/// The graph of adjacency lists that have been read.
fn lists(page: &Page, graph: NamedGraph) -> Result<Case> {
    let (rows, line) = (graph.declared(), page.first_line());
    let is_one_sided = page.sample.is_by_networkx() && graph.leads_only_to_later_vertices()?;
    let mut case = graph.finish(page.options.names)?;
    let vertices = case.names.len();
    let has_colon = |row: &sample::Row| {
        row.cell(0).ends_with(b":") || matches!(row.cell(1), b":" | b"->" | b"=>")
    };
    if rows > 1 && rows != vertices && page.rows.iter().all(has_colon) {
        return Err(malformed(line, "only names", "a colon or an arrow after each vertex"));
    }
    if page.options.format.is_none() && rows != vertices {
        let why = format!(
            "networkx writes a row for each vertex, and these are {rows} rows for {vertices} names: names hold spaces, or the file is cut"
        );
        return Err(ambiguous(line, why).or_try([Format::Adjlist]));
    }
    let why = "every edge leads to a later row, as when networkx lists an undirected graph";
    case.direction = if is_one_sided { Direction::Unclear(line, why) } else { Direction::Listed };
    Ok(case)
}
