//! `pursuit draw`: how long Bob lasts from each start, as a picture.

mod dot;
mod shades;

use std::io::{self, Write};
use std::path::PathBuf;

use pursuit::format::{Grid, Names, Scenario};
use pursuit::{Fate, Graph, Player, Vertex};
use shades::{Shade, Shades, lasts};

use crate::input::{GraphArgs, Input};
use crate::picture::check_svg;
use crate::picture::svg::{Canvas, Fill};
use crate::picture::terminal::{ColourArgs, Painter};
use crate::picture::{self, Mark, WHITE};
use crate::shared::{Failure, Resources, Result, write_whole};
use crate::start::{RulesArgs, Setup, Slice, StartArgs, listed, out_of_reach};
use crate::timing::Timeout;

pub const EXAMPLES: &str = "\
Examples:
  pursuit draw maze.txt                           Bob's starts, against the A in the map
  pursuit draw maze.txt --bob 1:1 --svg maze.svg  Alice's starts, against Bob on 1:1
  pursuit draw roads.csv --alice Inn | dot -Tsvg > roads.svg

A map is drawn in its own geometry, and any other graph for Graphviz.";

#[derive(clap::Args, Debug)]
pub struct Args {
    /// Write a map to FILE as SVG, in place of the terminal
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,

    /// Draw a map for Graphviz too
    #[arg(long, conflicts_with = "svg")]
    dot: bool,

    #[command(flatten)]
    colour: ColourArgs,

    #[command(flatten)]
    start: StartArgs,

    #[command(flatten)]
    rules: RulesArgs,

    #[command(flatten)]
    graph: GraphArgs,

    #[command(flatten)]
    resources: Resources,

    #[command(flatten)]
    timeout: Timeout,
}

/// One player's start, and the game from each start of the other.
struct Drawing<'a> {
    graph: &'a Graph,
    names: &'a Names,
    slice: Slice,
    fates: Vec<Fate>,
    shades: Shades,
    marks: Vec<Mark>,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let control = args.timeout.start()?;
    args.svg
        .iter()
        .try_for_each(|path| args.graph.input.check_output(path).and_then(|()| check_svg(path)))?;
    let mut input = Input::open(&args.graph, args.resources.start()?, control)?;
    let case = input.only_case("draw")?;
    let setup = args.start.setup(&args.rules, &case)?;
    let slice = choose_slice(&setup).map_err(|why| Failure::Input(why.to_owned()))?;
    args.svg.as_ref().map(|_| picture::grid_for("--svg", case.names())).transpose()?;
    let Scenario { game, names, .. } = &input.game(case, &setup.rules)?;
    let fates = game.fates(slice.player, &slice.fixed).map_err(|error| {
        out_of_reach(error, game, "pursuit solve with this start lists who wins, and needs less")
    })?;
    let others = game.graph().vertices().filter(|vertex| !slice.fixed.contains(vertex));
    let hers = game.moves_of(Player::Alice);
    let may_come_to = |own: &Vertex| {
        slice.player == Player::Bob
            || slice.fixed.contains(own)
            || !hers.predecessors(*own).is_empty()
    };
    let can_be_stuck =
        hers.vertices().filter(may_come_to).any(|own| hers.successors(own).is_empty());
    let shades = Shades::new(others.map(|vertex| fates[vertex.index()]), can_be_stuck);
    let marks =
        Mark::of_rules(game.rules()).chain([Mark::start(slice.player, &slice.fixed)]).collect();
    let drawing = Drawing { graph: game.graph(), names, slice, fates, shades, marks };
    match (&args.svg, names.grid()) {
        (Some(path), Some(grid)) => write_whole(path, |out| Ok(drawing.write_svg(grid, out)?)),
        (None, Some(grid)) if !args.dot => {
            Ok(drawing.write_text(grid, args.colour.painter(), out)?)
        }
        _ => Ok(dot::write(&drawing, out)?),
    }
}

fn choose_slice(setup: &Setup) -> std::result::Result<Slice, &'static str> {
    match (setup.given.bob, setup.given.team.len(), setup.starts.team.len()) {
        (Some(_), 1.., _) => {
            Err("draw shows every start of one player, so give either --alice or --bob")
        }
        (Some(_), _, 2..) => Err("draw --bob cannot be combined with several tokens"),
        _ => (setup.given.slice().or_else(|| setup.starts.slice()))
            .ok_or("the file gives no start; choose one with --alice or --bob"),
    }
}

impl Drawing<'_> {
    fn title(&self) -> String {
        let fixed = listed(self.names, &self.slice.fixed);
        match self.slice.player {
            Player::Alice => {
                format!("How long Bob lasts from each start, against Alice on {fixed}")
            }
            Player::Bob => format!("How long Bob lasts from {fixed}, against each start of Alice"),
        }
    }

    /// The fixed start has none.
    fn shade(&self, vertex: Vertex) -> Option<&Shade> {
        (!self.slice.fixed.contains(&vertex)).then(|| self.shades.of(self.fates[vertex.index()]))
    }

    fn write_text(&self, grid: &Grid, painter: Painter, out: &mut dyn Write) -> io::Result<()> {
        // A player's own colour would be lost among the shades.
        let of_mark = |mark: &Mark| (mark.letter, WHITE);
        let of_shade = |shade: &Shade| (shade.symbol, shade.colour());
        let glyph = |vertex| match Mark::on(vertex, &self.marks) {
            Some(mark) => of_mark(mark),
            None => of_shade(self.shades.of(self.fates[vertex.index()])),
        };
        writeln!(out, "{}:", self.title())?;
        painter.write_map(grid, glyph, out)?;
        let marks = self.marks.iter().map(|mark| (of_mark(mark), mark.meaning));
        let mut keys =
            marks.chain(self.shades.0.iter().map(|shade| (of_shade(shade), &*shade.meaning)));
        keys.try_for_each(|(glyph, meaning)| {
            writeln!(out, "{}  {meaning}", painter.paint(glyph, 1))
        })
    }

    fn write_svg(&self, grid: &Grid, out: &mut dyn Write) -> io::Result<()> {
        let vertices = self.graph.vertices();
        let fill =
            |vertex| (vertex, self.shade(vertex).map_or(Fill::Plain(WHITE), |shade| shade.fill));
        let mut canvas = Canvas::new(grid, vertices.clone().map(fill));
        for vertex in vertices {
            if let Some((shade, plies)) = self.shade(vertex).zip(lasts(self.fates[vertex.index()]))
            {
                canvas.write_in(vertex, &plies.to_string(), shade.colour().ink());
            }
        }
        self.marks.iter().for_each(|mark| canvas.mark(mark));
        self.shades
            .0
            .iter()
            .for_each(|shade| canvas.explain_fill(shade.fill, shade.meaning.clone()));
        canvas.write(&self.title(), out)
    }
}
