//! What the titles of columns say.

use super::sample::Row;
use crate::format::table::cells::Cell;
use crate::format::words::is_decimal;

/// A header is looked for this far down.
pub(crate) const TITLE_LINES: usize = 20;

/// The words for the two ends. The first pair that a row holds counts, so `Source` and `Target`
/// win over `From` and `To` beside them.
const SIDES: &str = "source/target source/destination source/dest src/dst src/dest src/tgt \
    from/to origin/destination 1/2 u/v v/w start/end";

/// What may stand before or after such a word, as in `from_node_id` or `node1`.
const STEMS: [&str; 6] = ["", "id", "node", "nodeid", "vertex", "vertexid"];

/// The titles of what an edge has, and no vertex is.
const PROPERTIES: &str = "weight w cost length distance dist capacity count score rating time \
    timestamp date year relation rel predicate type label key edge edgeid eid linkid";

/// Two titles that name the ends of an edge.
#[derive(Clone, Copy)]
pub(crate) struct Pair {
    pub(crate) ends: [usize; 2],
    /// Whether they are seldom the names of vertices, as `u` and `node1` may well be.
    pub(crate) is_usual: bool,
}

/// A title in lower case and without punctuation. Of Neo4j's `name:START_ID(Space)`, it is `startid`.
pub(super) fn plain(title: &[u8]) -> String {
    let title = String::from_utf8_lossy(&title[..title.len().min(200)]).to_lowercase();
    let role = [":start_id", ":end_id"].into_iter().find(|role| title.contains(role));
    role.unwrap_or(&title).chars().filter(|letter| letter.is_alphanumeric()).collect()
}

/// The place of the cell with this title, which is plain.
pub(crate) fn column(row: &[Cell], title: &str) -> Option<usize> {
    row.iter().position(|cell| plain(cell) == title)
}

pub(super) fn is_property(title: &[u8]) -> bool {
    let title = plain(title);
    PROPERTIES.split(' ').any(|property| property == title)
}

fn is_index(title: &str) -> bool {
    matches!(title, "" | "id" | "index") || title.starts_with("unnamed")
}

/// Whether a word may stand for a weight that an edge lacks.
pub(super) fn is_no_value(word: &[u8]) -> bool {
    ["", "inf", "infinity", "unknown", "none", "missing", "nil"].contains(&&*plain(word))
}

/// The `Space` of Neo4j's `:START_ID(Space)`.
pub(super) fn id_space(title: &[u8]) -> Option<&[u8]> {
    memchr::memmem::find(title, b"_ID(").map(|at| &title[at..])
}

/// Whether two titles are like `gene1` and `gene2`.
pub(super) fn are_numbered([one, other]: [&[u8]; 2]) -> bool {
    one.strip_suffix(b"1").is_some_and(|stem| other.strip_suffix(b"2") == Some(stem))
}

/// Whether two names are both single letters, or differ only in their digits, as `n1` and `n27` do.
pub(super) fn is_same_series(one: &[u8], other: &[u8]) -> bool {
    let stem = |name: &[u8]| {
        let stem: Vec<_> = name.iter().copied().filter(|byte| !byte.is_ascii_digit()).collect();
        (stem.len() < name.len() && !is_decimal(name)).then_some(stem)
    };
    match (one, other) {
        ([b'a'..=b'z'], [b'a'..=b'z']) | ([b'A'..=b'Z'], [b'A'..=b'Z']) => true,
        _ => stem(one).is_some_and(|own| Some(own) == stem(other)),
    }
}

/// Whether titles such as `u` and `v` could be two vertices, like the names beside or below them.
pub(super) fn could_be_names(row: &Row, ends: [usize; 2], below: &[&Row]) -> bool {
    let titles = ends.map(|end| row.cell(end));
    let others = || below.iter().filter(|other| other.cells != row.cells);
    let beside = (0..row.width()).filter(|column| !ends.contains(column)).map(|at| row.cell(at));
    let mut names =
        others().flat_map(|other| ends.map(|end| other.cell(end))).chain(beside.clone());
    let is_like =
        |name: &[u8]| titles.iter().any(|&title| title == name || is_same_series(title, name));
    // An index, or the title of a weight, shows that the row is a header.
    let is_headed = beside.clone().any(|cell| is_property(cell) || is_index(&plain(cell)))
        || others().next().is_some_and(|first| first.len > row.len);
    let is_matrix = titles.iter().all(|&title| others().any(|other| other.cell(0) == title));
    row.has_number()
        || is_matrix && row.len > 2
        || !is_headed && (below.is_empty() || names.any(is_like))
}

/// The columns of source and target, if `row` names them.
pub(crate) fn find(row: &[Cell]) -> Option<Pair> {
    row.iter().find(|cell| cell.iter().take(200).any(u8::is_ascii_alphabetic))?;
    let titles: Vec<_> = row.iter().map(|cell| plain(cell)).collect();
    // An index or a weight may come before the ends.
    let first =
        titles.iter().position(|title| !is_index(title) && !is_property(title.as_bytes()))?;
    let stem = |column: usize, side| {
        titles[column].strip_prefix(side).or(titles[column].strip_suffix(side))
    };
    let pair = |is_known: bool, (source, target), from: usize| {
        let own = stem(from, source).filter(|stem| STEMS.contains(stem) == is_known)?;
        let to = (0..row.len()).find(|&to| stem(to, target) == Some(own))?;
        // `start` and `end` are often times, and so is a `from_date`.
        let is_usual = !matches!((source, own), ("1" | "u" | "v", _) | ("start", ""));
        let is_first = from.min(to) == first;
        let is_pair = match source {
            "1" => is_known && !own.is_empty(),
            _ if is_known => is_usual || is_first,
            _ => is_usual && is_first && from.abs_diff(to) == 1 && !is_property(own.as_bytes()),
        };
        is_pair.then_some(Pair { ends: [from, to], is_usual })
    };
    let sides = || SIDES.split(' ').filter_map(|sides| sides.split_once('/'));
    let mut tries =
        [true, false].into_iter().flat_map(|is_known| sides().map(move |sides| (is_known, sides)));
    tries.find_map(|(is_known, sides)| (0..row.len()).find_map(|from| pair(is_known, sides, from)))
}
