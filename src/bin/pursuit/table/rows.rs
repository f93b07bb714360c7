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
    /// Each name as it is written. There are millions of rows, so this is done once.
    names: Vec<String>,
}

impl Layout {
    pub(super) fn new(style: Style, names: &Names) -> Self {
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
        Self { style, names: (0..names.len() as u32).map(name).collect() }
    }

    pub(super) fn head(&self) -> &'static str {
        match self.style {
            Style::Csv => "bob,alice,turn,winner,plies,move\n",
            // Without the byte order mark, Excel would not take the text as UTF-8.
            Style::Spreadsheet => "\u{feff}bob,alice,turn,winner,plies,move\n",
            Style::Json => "",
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
            [r#","move":"#, to.unwrap_or("null"), "}\n"].into_iter().for_each(push);
        } else {
            for cell in [bob, alice, turn, winner, plies.unwrap_or_default()] {
                push(cell);
                push(",");
            }
            push(to.unwrap_or_default());
            push("\n");
        }
    }
}
