//! With one player's start alone: the starts from which the other wins, or those from which they lose.

use std::borrow::Cow;
use std::io::Write;

use indicatif::HumanCount;
use pursuit::format::Names;
use pursuit::{Outcome, Player, Vertex};
use serde::Serialize;

use crate::console::counted;
use crate::json::json_line;
use crate::shared::Result;
use crate::start::{Slice, listed};

type NameList<'a> = Vec<Cow<'a, str>>;

#[derive(Serialize)]
struct Report<'a> {
    case: u64,
    #[serde(flatten)]
    starts: Starts<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    drawn_starts: Option<NameList<'a>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Starts<'a> {
    Safe {
        alice: Cow<'a, str>,
        #[serde(skip_serializing_if = "Option::is_none")]
        team: Option<NameList<'a>>,
        safe_starts: NameList<'a>,
    },
    Winning {
        bob: Cow<'a, str>,
        winning_starts: NameList<'a>,
    },
    Losing {
        #[serde(skip_serializing_if = "Option::is_none")]
        bob: Option<Cow<'a, str>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        alice: Option<Cow<'a, str>>,
        #[serde(skip_serializing_if = "Option::is_none")]
        team: Option<NameList<'a>>,
        losing_starts: NameList<'a>,
    },
}

pub(super) struct Listing<'a> {
    slice: &'a Slice,
    names: &'a Names,
    /// How many starts the other player has, and those that are listed or a draw.
    tried: u64,
    is_losing: bool,
    chosen: Vec<Vertex>,
    drawn: Vec<Vertex>,
}

impl<'a> Listing<'a> {
    /// `outcomes` go by the other player's start.
    pub(super) fn new(
        slice: &'a Slice,
        names: &'a Names,
        outcomes: &[Outcome],
        is_losing: bool,
    ) -> Self {
        let mut listing =
            Self { slice, names, tried: 0, is_losing, chosen: Vec::new(), drawn: Vec::new() };
        for other in
            (0..names.len() as u32).map(Vertex).filter(|other| !slice.fixed.contains(other))
        {
            listing.tried += 1;
            match outcomes[other.index()] {
                Outcome::Draw => listing.drawn.push(other),
                outcome if (outcome == slice.player.into()) == is_losing => {
                    listing.chosen.push(other)
                }
                _ => {}
            }
        }
        listing
    }

    pub(super) fn write_json(&self, case: u64, out: &mut dyn Write) -> Result<()> {
        let names =
            |vertices: &[Vertex]| vertices.iter().map(|&vertex| self.names.name(vertex)).collect();
        let (fixed, chosen) = (&self.slice.fixed, names(&self.chosen));
        let (name, team) = (self.names.name(fixed[0]), (fixed.len() > 1).then(|| names(fixed)));
        let starts = match self.slice.player {
            player if self.is_losing => {
                let [bob, alice] =
                    [Player::Bob, Player::Alice].map(|own| (own == player).then(|| name.clone()));
                Starts::Losing { bob, alice, team, losing_starts: chosen }
            }
            Player::Alice => Starts::Safe { alice: name, team, safe_starts: chosen },
            Player::Bob => Starts::Winning { bob: name, winning_starts: chosen },
        };
        let drawn_starts = (!self.drawn.is_empty()).then(|| names(&self.drawn));
        json_line(out, &Report { case, starts, drawn_starts })
    }

    /// A headline, and then one name on each line. Draws follow in the same way.
    pub(super) fn write_text(&self, out: &mut dyn Write) -> Result<()> {
        let (player, fixed) = (self.slice.player, listed(self.names, &self.slice.fixed));
        let fate = match (player, self.is_losing) {
            (Player::Alice, false) => "Bob is safe on",
            (Player::Alice, true) => "Bob loses on",
            (Player::Bob, false) => "Alice wins from",
            (Player::Bob, true) => "Alice loses from",
        };
        let draws = (!self.drawn.is_empty()).then(|| ("It is a draw from".to_owned(), &self.drawn));
        for (head, starts) in
            [(format!("With {player} on {fixed}, {fate}"), &self.chosen)].into_iter().chain(draws)
        {
            let (count, all) =
                (HumanCount(starts.len() as u64), counted(self.tried, "start", "starts"));
            writeln!(out, "{head} {count} of {all}{}", if starts.is_empty() { '.' } else { ':' })?;
            starts.iter().try_for_each(|&vertex| writeln!(out, "{}", self.names.name(vertex)))?;
        }
        Ok(())
    }
}
