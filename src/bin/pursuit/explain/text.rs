//! A play in words.

use std::io::{self, Write};

use indicatif::HumanCount;
use pursuit::{Ending, Move};

use super::{HEAD, Story};
use crate::console::counted;

pub(super) fn write(story: &Story, out: &mut dyn Write) -> io::Result<()> {
    let name = |vertex| story.names().name(vertex);
    writeln!(out, "{}", headline(story))?;
    writeln!(
        out,
        "Bob starts on {} and Alice on {}.",
        name(story.start.bob),
        name(story.start.alice)
    )?;
    let width = story.play.move_count().max(1).ilog10() as usize + 3;
    for (ply, Move { player, from, to }) in story.moves() {
        if from == to {
            writeln!(out, "{ply:>width$}. {player:<5}  stays on {}", name(to))?;
        } else {
            writeln!(out, "{ply:>width$}. {player:<5}  {} -> {}", name(from), name(to))?;
        }
        if ply == HEAD && story.omitted() > 0 {
            writeln!(
                out,
                "  ... abridged: {} moves are left out; --all shows them ...",
                HumanCount(story.omitted())
            )?;
        }
    }
    writeln!(out, "{}", ending(story))
}

pub(super) fn headline(story: &Story) -> String {
    match story.play.plies() {
        Some(plies) => {
            format!("Case #{}: Alice wins in {}.", story.number, counted(plies, "ply", "plies"))
        }
        None => format!("Case #{}: Bob wins.", story.number),
    }
}

pub(super) fn ending(story: &Story) -> String {
    let last = story.play.last_position();
    let (bob, alice) = (story.names().name(last.bob), story.names().name(last.alice));
    match story.play.ending() {
        Ending::Caught => format!("The tokens meet on {bob}, so Bob is caught."),
        Ending::BobStuck => format!("Bob is stuck on {bob} with no move, so he loses."),
        Ending::AliceStuck => format!("Alice is stuck on {alice} with no move, so Bob escapes."),
        Ending::Repeats { after: 0 } => {
            "The position is the start again, so the play repeats and Bob escapes.".to_owned()
        }
        Ending::Repeats { after } => format!(
            "The position is the one after move {after}, so the play repeats and Bob escapes."
        ),
        _ => format!(
            "Bob escapes for ever, though the play does not repeat within {} moves.",
            HumanCount(story.play.move_count())
        ),
    }
}
