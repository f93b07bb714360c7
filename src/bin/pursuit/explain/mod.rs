//! `pursuit explain`: best play, move by move.

mod dot;
mod json;
mod map;
mod story;
mod text;

use std::io::Write;
use std::path::PathBuf;

use pursuit::format::Scenario;
use pursuit::{Game, Options, Play, Player, Position, Vertex};
use story::Story;

use crate::batch::{self, Command};
use crate::console;
use crate::input::{GraphArgs, Input, Timed};
use crate::picture::grid_for;
use crate::picture::terminal::ColourArgs;
use crate::shared::{Failure, Resources, Result, write_whole};
use crate::solve::known_verdict;
use crate::start::{RulesArgs, StartArgs, out_of_reach};
use crate::timing::Timeout;

pub const EXAMPLES: &str = "\
Examples:
  pursuit explain cases.in --case 3
  pursuit explain roads.csv --undirected --bob Mill --alice Inn
  pursuit explain cases.in --case 3 --dot | dot -Tsvg > play.svg
  pursuit explain roads.csv --undirected --deepest
  pursuit explain maze.txt --draw";

#[derive(clap::Args, Debug)]
pub struct Args {
    /// Show every move, even of a very long play
    #[arg(long)]
    all: bool,

    /// Insist on the best moves and the exact length, whatever the table for those takes
    #[arg(long)]
    exact: bool,

    /// Show the longest game that Alice wins on this graph, whatever start the file gives
    #[arg(long, conflicts_with_all = ["bob", "alice"])]
    deepest: bool,

    /// Print one JSON object a line
    #[arg(long)]
    json: bool,

    /// Draw the play for Graphviz; of a large graph, only the part around it
    #[arg(long, conflicts_with = "json")]
    dot: bool,

    /// Also draw both paths on a map
    #[arg(long, conflicts_with_all = ["json", "dot"])]
    draw: bool,

    /// Also write a map with both paths to FILE, as SVG
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,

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

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let control = args.timeout.start()?;
    args.svg.iter().try_for_each(|path| args.graph.input.check_output(path))?;
    batch::run(args, &mut Input::open(&args.graph, args.resources.start()?, control)?, out, drop)
}

impl Command for Args {
    type Finding = ();

    fn runs_alone(&self) -> bool {
        self.all || self.draw
    }

    fn answer(
        &self,
        Timed { case, .. }: Timed,
        options: &Options,
        out: &mut dyn Write,
    ) -> Result<()> {
        let (number, setup) = (case.number(), self.start.setup(&self.rules, &case)?);
        let maps = [(self.draw, "--draw"), (self.svg.is_some(), "--svg")];
        maps.iter()
            .filter(|map| map.0)
            .try_for_each(|map| grid_for(map.1, case.names()).map(drop))?;
        setup.refuse_if(self.deepest && setup.starts.team.len() > 1, "--deepest")?;
        let given = (!self.deepest).then(|| setup.require_start()).transpose()?;
        let scenario = case.game(&setup.rules, options)?;
        let Some(start) =
            given.map_or_else(|| deepest_start(&scenario.game), |own| Ok(Some(own)))?
        else {
            let text = format_args!("case {number} has no start from which Alice can force an end");
            console::note(text);
            return Ok(());
        };
        let play = play(&scenario, &start, self.exact || self.deepest)?;
        let story = Story {
            number,
            scenario,
            start,
            play,
            has_other_rules: setup.stated.is_some(),
            all: self.all,
        };
        let (svg_grid, text_grid) =
            (story.names().grid(), story.names().grid().filter(|_| self.draw));
        if let Some((path, grid)) = self.svg.as_ref().zip(svg_grid) {
            write_whole(path, |out| Ok(map::write_svg(&story, grid, out)?))?;
        }
        match (self.json, self.dot) {
            (true, _) => json::write(&story, out)?,
            (_, true) => dot::write(&story, out)?,
            _ => text::write(&story, out)?,
        }
        Ok(text_grid
            .map_or(Ok(()), |grid| map::write_text(&story, grid, self.colour.painter(), out))?)
    }
}

fn play(scenario: &Scenario, start: &Position<Vec<Vertex>>, is_exact: bool) -> Result<Play> {
    let known = known_verdict(scenario, start).filter(|found| found.winner == Player::Alice);
    let known = known.map(|found| format!("Alice wins (method {})", found.method));
    known.iter().for_each(|known| console::set_task(format_args!("{known}; finding how soon")));
    let game = &scenario.game;
    let play = if is_exact { game.line(start) } else { game.winning_line(start) };
    play.map_err(|error| {
        let advice = match is_exact {
            true => "without --exact, explain gives moves that win wherever an argument decides",
            false => "pursuit solve needs less to name the winner",
        };
        let failure = out_of_reach(error, game, advice);
        match known {
            Some(known) => failure
                .at(format_args!("{known}, but the exact length of the game is out of reach")),
            None => failure,
        }
    })
}

fn deepest_start(game: &Game) -> Result<Option<Position<Vec<Vertex>>>> {
    let failure = |error| Failure::of_table(error, game.graph().vertex_count()).at("--deepest");
    let found = game.deepest_start().map_err(failure)?;
    Ok(found.map(|start| game.rules().start(start.bob, [start.alice])))
}
