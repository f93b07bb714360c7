//! The rows of a strategy table as CSV or JSON.

use std::borrow::Cow;

use pursuit::format::Names;
use pursuit::{Guide, Outcome, Position, Probe, Value, Vertex};

use crate::console::{csv_cell, outcome_key, player_key, quoted};
use crate::json::json_string;

/// A formula's text in a spreadsheet has at most this many UTF-16 units.
const LONGEST_LITERAL: usize = 255;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    Csv,
    Spreadsheet,
    Json,
}

/// What is known of one position.
pub(super) struct Row {
    position: Position,
    outcome: Outcome,
    /// The exact plies until Alice has forced the end, and until Bob has.
    plies: Option<u64>,
    escape_plies: Option<u64>,
    to: Option<Vertex>,
    is_best: bool,
    bounds: Option<[u64; 2]>,
}

impl Row {
    #[inline]
    pub(super) fn new(position: Position, probe: Probe) -> Self {
        let Probe { outcome, plies, escape_plies, best_move: to, .. } = probe;
        Self { position, outcome, plies, escape_plies, to, is_best: true, bounds: None }
    }
}

impl From<&Guide> for Row {
    fn from(guide: &Guide) -> Self {
        let (Position { bob, alice, turn }, Value { outcome, plies }) =
            (&guide.position, guide.value);
        Self {
            position: Position::new(*bob, alice[0], *turn),
            outcome,
            plies: plies.filter(|_| outcome == Outcome::Alice),
            escape_plies: plies.filter(|_| outcome == Outcome::Bob),
            to: guide.next_move(&[]).map(|ends| ends[0]),
            is_best: guide.is_best,
            bounds: guide.bounds,
        }
    }
}

pub(super) struct Layout<'a> {
    style: Style,
    /// Whether there is the column `escape_plies`.
    has_exit: bool,
    /// Whether there are the columns `best`, `least_plies` and `most_plies`.
    has_bounds: bool,
    names: &'a Names,
    /// Each name as it is written, if there are so many rows that this is worth doing once.
    written: Vec<String>,
}

impl<'a> Layout<'a> {
    pub(super) fn new(style: Style, names: &'a Names, has_exit: bool) -> Self {
        let few = Self::for_few(style, names, has_exit, false);
        let written = (0..names.len() as u32).map(|vertex| few.name(Vertex(vertex)).into_owned());
        Self { written: written.collect(), ..few }
    }

    pub(super) fn for_few(
        style: Style,
        names: &'a Names,
        has_exit: bool,
        has_bounds: bool,
    ) -> Self {
        Self { style, has_exit, has_bounds, names, written: Vec::new() }
    }

    #[inline]
    fn name(&self, vertex: Vertex) -> Cow<'_, str> {
        let write = || {
            let name = self.names.name(vertex);
            match self.style {
                Style::Json => json_string(&name),
                Style::Spreadsheet if name.encode_utf16().count() <= LONGEST_LITERAL => {
                    quoted(&format!("={}", quoted(&name)))
                }
                _ => csv_cell(&name),
            }
        };
        self.written.get(vertex.index()).map_or_else(|| write().into(), Cow::from)
    }

    pub(super) fn head(&self) -> String {
        let exit = if self.has_exit { ",escape_plies" } else { "" };
        let bounds = if self.has_bounds { ",best,least_plies,most_plies" } else { "" };
        let titles = format!("bob,alice,turn,winner,plies,move{exit}{bounds}\n");
        match self.style {
            Style::Csv => titles,
            // Without the byte order mark, Excel would not take the text as UTF-8.
            Style::Spreadsheet => format!("\u{feff}{titles}"),
            Style::Json => String::new(),
        }
    }

    /// About how many bytes a row can have.
    pub(super) fn longest_row(&self) -> usize {
        let fixed = if self.style == Style::Json { 80 } else { 24 };
        fixed + 3 * self.written.iter().map(String::len).max().unwrap_or(0)
    }

    #[inline]
    pub(super) fn push_row(&self, row: &Row, text: &mut Vec<u8>) {
        let Row { position, .. } = row;
        let (bob, alice) = (self.name(position.bob), self.name(position.alice));
        let (turn, winner) = (player_key(position.turn), outcome_key(row.outcome));
        let is_json = self.style == Style::Json;
        let mut push = |part: &str| text.extend_from_slice(part.as_bytes());
        if is_json {
            [r#"{"bob":"#, &bob, r#","alice":"#, &alice, r#","turn":""#, turn]
                .into_iter()
                .for_each(&mut push);
            [r#"","winner":""#, winner, "\""].into_iter().for_each(&mut push);
        } else {
            [&bob, ",", &alice, ",", turn, ",", winner].into_iter().for_each(&mut push);
        }
        // The other cells may be empty. Each comes with what stands before it in JSON.
        let mut cell = |key: &str, value: Option<&str>| {
            let parts =
                if is_json { [key, value.unwrap_or("null")] } else { [",", value.unwrap_or("")] };
            parts.into_iter().for_each(&mut push);
        };
        let mut digits = itoa::Buffer::new();
        cell(r#","plies":"#, row.plies.map(|plies| digits.format(plies)));
        cell(r#","move":"#, row.to.map(|to| self.name(to)).as_deref());
        if self.has_exit {
            cell(r#","escape_plies":"#, row.escape_plies.map(|plies| digits.format(plies)));
        }
        if self.has_bounds {
            cell(r#","best":"#, Some(if row.is_best { "true" } else { "false" }));
            cell(r#","least_plies":"#, row.bounds.map(|[least, _]| digits.format(least)));
            cell(r#","most_plies":"#, row.bounds.map(|[_, most]| digits.format(most)));
        }
        push(if is_json { "}\n" } else { "\n" });
    }
}
