//! A play in words.

use std::io::{self, Write};

use indicatif::HumanCount;
use pursuit::{Ending, Move, Outcome, Play};

use super::story::{HEAD, Story};
use crate::console::{printable, won_in};
use crate::start::listed;

pub(super) fn write(story: &Story, out: &mut dyn Write) -> io::Result<()> {
    let name = |vertex| printable(&story.names().name(vertex));
    writeln!(out, "{}", headline(story))?;
    caveat(story).iter().try_for_each(|text| writeln!(out, "{text}"))?;
    let team = listed(story.names(), &story.start.alice);
    writeln!(out, "Bob starts on {} and Alice on {team}.", name(story.start.bob))?;
    let (width, mut moves) =
        (story.play.length.max(1).ilog10() as usize + 3, story.moves().peekable());
    while let Some(Move { ply, player, from, to, .. }) = moves.next() {
        if from == to {
            writeln!(out, "{ply:>width$}. {player:<5}  stays on {}", name(to))?;
        } else {
            writeln!(out, "{ply:>width$}. {player:<5}  {} -> {}", name(from), name(to))?;
        }
        if ply == HEAD && story.omitted() > 0 && moves.peek().is_none_or(|next| next.ply > HEAD) {
            let omitted = HumanCount(story.omitted());
            writeln!(out, "  ... abridged: {omitted} moves are left out; --all shows them ...")?;
        }
    }
    writeln!(out, "{}", ending(story))
}

pub(super) fn headline(story: &Story) -> String {
    let Play { outcome, ending, length, is_best, bounds, .. } = story.play;
    let plies = story.play.plies().or((is_best && ending == Ending::Exit).then_some(length));
    format!("Case #{}: {}.", story.number, won_in(outcome, plies, bounds))
}

/// What to know of moves that are not proved the best.
pub(super) fn caveat(story: &Story) -> Option<String> {
    let doubt = match (story.play.bounds, story.play.outcome) {
        (None, _) => "Bob's moves keep him safe, but he may be able to force an end",
        (_, Outcome::Alice) => "Alice's moves win, but are not proved the fastest",
        _ => "Bob's moves win, but are not proved the fastest",
    };
    (!story.play.is_best).then(|| format!("{doubt}; --exact takes the table of all positions."))
}

pub(super) fn ending(story: &Story) -> String {
    let bob = printable(&story.names().name(story.play.last.bob));
    let team = listed(story.names(), &story.play.last.alice);
    let for_ever = match story.play.outcome {
        Outcome::Bob => "Bob escapes",
        Outcome::Alice => "Alice holds him off",
        Outcome::Draw => "both hold out",
    };
    match story.play.ending {
        Ending::Caught => format!("The tokens meet on {bob}, so Bob is caught."),
        Ending::Exit => format!("Bob is on the exit {bob}, so he escapes."),
        Ending::BobStuck => format!("Bob is stuck on {bob} with no move, so he loses."),
        Ending::AliceStuck if story.play.last.alice.len() > 1 => {
            format!("One of Alice's tokens on {team} is stuck with no move, so Bob escapes.")
        }
        Ending::AliceStuck => format!("Alice is stuck on {team} with no move, so Bob escapes."),
        Ending::Repeats { after: 0 } => {
            format!("The position is the start again, so the play repeats and {for_ever}.")
        }
        Ending::Repeats { after } => {
            format!(
                "The position is the one after move {after}, so the play repeats and {for_ever}."
            )
        }
        _ if story.play.bounds.is_some() => {
            format!(
                "Alice has not caught him within {} moves, and there this play is cut off.",
                HumanCount(story.play.length)
            )
        }
        _ => {
            let (start, rest) = for_ever.split_at(1);
            let (start, length) = (start.to_uppercase(), HumanCount(story.play.length));
            format!(
                "{start}{rest} for ever, though the play does not repeat within {length} moves."
            )
        }
    }
}
