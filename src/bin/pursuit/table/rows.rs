//! The rows of a strategy table as CSV or JSON.

use pursuit::format::Names;
use pursuit::{Position, Probe, Vertex};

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

pub(super) struct Layout {
    style: Style,
    /// Whether there is a last column, `escape_plies`.
    has_exit: bool,
    /// Each name as it is written. There are millions of rows, so this is done once.
    names: Vec<String>,
}

impl Layout {
    pub(super) fn new(style: Style, names: &Names, has_exit: bool) -> Self {
        let name = |vertex| {
            let name = names.name(Vertex(vertex));
            match style {
                Style::Json => json_string(&name),
                Style::Spreadsheet if name.encode_utf16().count() <= LONGEST_LITERAL => {
                    quoted(&format!("={}", quoted(&name)))
                }
                _ => csv_cell(&name),
            }
        };
        Self { style, has_exit, names: (0..names.len() as u32).map(name).collect() }
    }

    pub(super) fn head(&self) -> String {
        let last = if self.has_exit { ",escape_plies" } else { "" };
        let titles = format!("bob,alice,turn,winner,plies,move{last}\n");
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
        fixed + 3 * self.names.iter().map(String::len).max().unwrap_or(0)
    }

    #[inline]
    pub(super) fn push_row(&self, position: Position, probe: Probe, text: &mut Vec<u8>) {
        let name = |vertex: Vertex| &*self.names[vertex.index()];
        let mut digits = itoa::Buffer::new();
        let (bob, alice) = (name(position.bob), name(position.alice));
        let (turn, winner) = (player_key(position.turn), outcome_key(probe.outcome));
        let (plies, to) =
            (probe.plies.map(|plies| digits.format(plies)), probe.best_move.map(name));
        let mut push = |part: &str| text.extend_from_slice(part.as_bytes());
        if self.style == Style::Json {
            [r#"{"bob":"#, bob, r#","alice":"#, alice, r#","turn":""#, turn]
                .into_iter()
                .for_each(&mut push);
            [r#"","winner":""#, winner, r#"","plies":"#, plies.unwrap_or("null")]
                .into_iter()
                .for_each(&mut push);
            [r#","move":"#, to.unwrap_or("null")].into_iter().for_each(&mut push);
            if self.has_exit {
                push(r#","escape_plies":"#);
                push(probe.escape_plies.map_or("null", |plies| digits.format(plies)));
            }
            push("}\n");
        } else {
            for cell in [bob, alice, turn, winner, plies.unwrap_or_default()] {
                push(cell);
                push(",");
            }
            push(to.unwrap_or_default());
            if self.has_exit {
                push(",");
                push(probe.escape_plies.map_or("", |plies| digits.format(plies)));
            }
            push("\n");
        }
    }
}
