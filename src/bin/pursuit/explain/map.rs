//! Both players' paths on a map, for the terminal and as SVG.

use std::collections::HashSet;
use std::io::{self, Write};

use pursuit::format::Grid;
use pursuit::{Ending, Player, Vertex};

use super::story::Story;
use super::text;
use crate::picture::svg::{Canvas, Fill};
use crate::picture::terminal::Painter;
use crate::picture::{ALICE, BOB, Colour, Mark, WHITE};

const FLOOR: Colour = Colour(0xf4, 0xf4, 0xf0);
const BOTH: Colour = Colour(0xcc, 0x79, 0xa7);

/// For each player, the edges of all moves in order, each one once and in one direction.
fn trails(story: &Story) -> [Vec<[Vertex; 2]>; 2] {
    let (mut trails, mut seen) = ([Vec::new(), Vec::new()], HashSet::new());
    for made in story.play.moves().filter(|made| made.from != made.to) {
        if seen.insert((made.player, made.from.min(made.to), made.from.max(made.to))) {
            trails[made.player as usize].push([made.from, made.to]);
        }
    }
    trails
}

fn marks(story: &Story) -> Vec<Mark> {
    let starts =
        [Player::Bob, Player::Alice].map(|player| Mark::start(player, story.start.tokens(player)));
    let has_lost = matches!(story.play.ending, Ending::Caught | Ending::BobStuck);
    let end = has_lost.then(|| Mark::loss(story.play.last.bob));
    Mark::of_rules(story.scenario.game.rules()).chain(starts).chain(end).collect()
}

pub(super) fn write_text(
    story: &Story,
    grid: &Grid,
    painter: Painter,
    out: &mut dyn Write,
) -> io::Result<()> {
    let visited = trails(story).map(|trail| trail.into_iter().flatten().collect::<HashSet<_>>());
    let marks = marks(story);
    let paths = [(('b', BOB), "his path"), (('a', ALICE), "hers"), (('*', BOTH), "both")];
    let glyph = |vertex| match (
        Mark::on(vertex, &marks),
        visited.each_ref().map(|set| set.contains(&vertex)),
    ) {
        (Some(mark), _) => mark.glyph(),
        (_, [true, false]) => paths[0].0,
        (_, [false, true]) => paths[1].0,
        (_, [true, true]) => paths[2].0,
        _ => ('.', WHITE),
    };
    painter.write_map(grid, glyph, out)?;
    let keys = marks.iter().map(|mark| (mark.glyph(), mark.meaning)).chain(paths);
    let keys: Vec<_> =
        keys.map(|(glyph, meaning)| format!("{} {meaning}", painter.paint(glyph, 1))).collect();
    writeln!(out, "{}", keys.join(", "))
}

pub(super) fn write_svg(story: &Story, grid: &Grid, out: &mut dyn Write) -> io::Result<()> {
    let floor = story.scenario.game.graph().vertices().map(|vertex| (vertex, Fill::Plain(FLOOR)));
    let mut canvas = Canvas::new(grid, floor);
    for (player, trail) in [Player::Bob, Player::Alice].into_iter().zip(trails(story)) {
        canvas.trail(player, &trail);
    }
    marks(story).iter().for_each(|mark| canvas.mark(mark));
    canvas.write(&text::headline(story), out)
}
