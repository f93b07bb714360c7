//! A play as one JSON object.

use std::borrow::Cow;
use std::io::Write;

use pursuit::{Ending, Outcome};
use serde::{Serialize, Serializer};

use super::story::Story;
use crate::console::{outcome_key, player_key};
use crate::json::json_line;
use crate::shared::Result;

#[derive(Serialize)]
struct Report<'a> {
    case: u64,
    bob: Cow<'a, str>,
    alice: Cow<'a, str>,
    /// All her starts, if there are several.
    #[serde(skip_serializing_if = "Option::is_none")]
    team: Option<Vec<Cow<'a, str>>>,
    winner: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    outcome: Option<&'static str>,
    plies: Option<u64>,
    /// Only in a game with an exit.
    #[serde(skip_serializing_if = "Option::is_none")]
    escape_plies: Option<Option<u64>>,
    /// Only if the moves are not proved the best.
    #[serde(flatten)]
    unproved: Option<Unproved>,
    ending: &'static str,
    repeats_after: Option<u64>,
    omitted_moves: u64,
    #[serde(serialize_with = "moves")]
    moves: &'a Story,
}

#[derive(Serialize)]
struct Unproved {
    best: bool,
    least_plies: Option<u64>,
    most_plies: Option<u64>,
}

#[derive(Serialize)]
struct Step<'a> {
    ply: u64,
    player: &'static str,
    from: Cow<'a, str>,
    to: Cow<'a, str>,
}

pub(super) fn write(story: &Story, out: &mut dyn Write) -> Result<()> {
    let ending = story.play.ending;
    let team = &story.start.alice;
    let has_exit = !story.scenario.game.rules().exits().is_empty();
    let has_escaped = story.play.is_best && matches!(ending, Ending::Exit | Ending::AliceStuck);
    let [least_plies, most_plies] = story.play.bounds.map_or([None; 2], |own| own.map(Some));
    let report = Report {
        case: story.number,
        bob: story.names().name(story.start.bob),
        alice: story.names().name(team[0]),
        team: (team.len() > 1)
            .then(|| team.iter().map(|&token| story.names().name(token)).collect()),
        winner: (story.play.outcome != Outcome::Draw).then(|| outcome_key(story.play.outcome)),
        outcome: story.has_other_rules.then(|| outcome_key(story.play.outcome)),
        plies: story.play.plies(),
        escape_plies: has_exit.then_some(has_escaped.then_some(story.play.length)),
        unproved: (!story.play.is_best).then_some(Unproved {
            best: false,
            least_plies,
            most_plies,
        }),
        ending: ending.name(),
        repeats_after: if let Ending::Repeats { after } = ending { Some(after) } else { None },
        omitted_moves: story.omitted(),
        moves: story,
    };
    json_line(out, &report)
}

/// Streams the moves, which may be too many to hold.
fn moves<S: Serializer>(story: &&Story, serializer: S) -> std::result::Result<S::Ok, S::Error> {
    let name = |vertex| story.names().name(vertex);
    let step = |made: pursuit::Move| Step {
        ply: made.ply,
        player: player_key(made.player),
        from: name(made.from),
        to: name(made.to),
    };
    serializer.collect_seq(story.moves().map(step))
}
