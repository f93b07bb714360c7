//! `pursuit table`: the winner, the length and the best move of every position.

mod rows;

use std::io::Write;
use std::ops::Range;
use std::path::PathBuf;

use pursuit::format::Scenario;
use pursuit::{Control, Game, Guide, Player, Position, Strategy, Vertex};
use rayon::prelude::*;
use rows::{Layout, Row, Style};

use crate::console;
use crate::input::{self, GraphArgs, Input};
use crate::shared::{Failure, Resources, Result, write_whole};
use crate::start::{RulesArgs, StartArgs, out_of_reach};

pub const EXAMPLES: &str = "\
Examples:
  pursuit table maze.txt -o strategy.csv
  pursuit table roads.csv --undirected --alice Inn --json
  pursuit table maze.txt --bob 1:1 --spreadsheet -o open-me.csv

The columns are bob,alice,turn,winner,plies,move. plies counts the single moves until Bob is caught
or stuck, and is empty if he never is. move is empty when the player to move is stuck. --bob or
--alice keeps only the rows with that player there. With both, a large graph needs no table.";

/// About the text of one task: enough to outweigh handing it to a thread, little enough for a cache.
const PIECE_BYTES: usize = 1 << 17;

/// The tasks for each thread between two writes.
const PIECES_A_THREAD: usize = 4;

#[derive(clap::Args, Debug)]
pub struct Args {
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,

    /// Write each name as ="name", so that a spreadsheet does not take 3:4 for a time or 007 for 7
    #[arg(long, conflicts_with = "json")]
    spreadsheet: bool,

    /// With both --bob and --alice: insist on the best move and the exact length, whatever the table for those takes
    #[arg(long)]
    exact: bool,

    /// Write to FILE, which appears whole or not at all [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    start: StartArgs,

    #[command(flatten)]
    rules: RulesArgs,

    #[command(flatten)]
    graph: GraphArgs,

    #[command(flatten)]
    resources: Resources,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let path = args.output.as_deref().filter(|&path| !input::is_stdin(Some(path)));
    path.map_or(Ok(()), |path| args.graph.input.check_output(path))?;
    let mut input = Input::open(&args.graph, args.resources.start()?, Control::new())?;
    let case = input.only_case("table")?;
    let (setup, all) = (args.start.setup(&args.rules, &case)?, 0..case.names().len() as u32);
    setup.refuse_if(setup.starts.team.len() > 1, "table")?;
    let kept = [setup.given.bob, setup.given.team.first().copied()];
    let Scenario { game, names, .. } = &input.game(case, &setup.rules)?;
    let style = match (args.json, args.spreadsheet) {
        (true, _) => Style::Json,
        (_, true) => Style::Spreadsheet,
        _ => Style::Csv,
    };
    let has_exit = !game.rules().exits().is_empty();
    let mut deliver = |write: &dyn Fn(&mut dyn Write) -> Result<()>| match path {
        Some(path) => write_whole(path, write),
        None => write(out),
    };
    if let [Some(bob), Some(alice)] = kept {
        let turns = [Player::Bob, Player::Alice].into_iter().filter(|_| bob != alice);
        let guides = turns.map(|turn| guide(game, &Position { bob, alice, turn }, args.exact));
        let guides = guides.collect::<Result<Vec<_>>>()?;
        let has_bounds = guides.iter().any(|guide| !guide.is_best);
        if has_bounds {
            console::note(
                "where best is false, the winner's move wins but is not proved the fastest; --exact takes the table of all positions",
            );
        }
        let layout = Layout::for_few(style, names, has_exit, has_bounds);
        let mut text = layout.head().into_bytes();
        guides.iter().for_each(|guide| layout.push_row(&guide.into(), &mut text));
        return deliver(&|out| Ok(out.write_all(&text)?));
    }
    let kept = kept.map(|vertex| vertex.map_or(all.clone(), |Vertex(vertex)| vertex..vertex + 1));
    let advice =
        "one position, given by --bob and --alice, needs far less, and solve lists who wins";
    let (strategy, layout) = (strategy(game, advice)?, Layout::new(style, names, has_exit));
    deliver(&|out| write_rows(&strategy, &layout, kept.clone(), out))
}

/// The moves from `position` on. If they have to be exact, they come from the strategy.
pub fn guide(
    game: &Game,
    position: &Position<impl AsRef<[Vertex]>>,
    is_exact: bool,
) -> Result<Guide> {
    if is_exact {
        strategy(game, "without --exact, moves that win need far less")?;
    }
    game.guide(position)
        .map_err(|error| out_of_reach(error, game, "pursuit solve needs less to name the winner"))
}

fn strategy(game: &Game, advice: &str) -> Result<Strategy> {
    game.strategy().map_err(|error| {
        let advice = format!("a strategy takes 2 to 4 bytes for each pair of vertices; {advice}");
        Failure::from(error).advise(|| Some(advice))
    })
}

/// By Bob's vertex, then Alice's, then the turn. One batch is written while the next is made.
fn write_rows(
    strategy: &Strategy,
    layout: &Layout,
    [bobs, alices]: [Range<u32>; 2],
    out: &mut dyn Write,
) -> Result<()> {
    let (pairs, step) = (bobs.len() * alices.len(), PIECE_BYTES.div_ceil(2 * layout.longest_row()));
    let piece = |first: usize| {
        let mut text = Vec::with_capacity(PIECE_BYTES);
        for pair in first..pairs.min(first + step) {
            let (bob, alice) = (
                bobs.start + (pair / alices.len()) as u32,
                alices.start + (pair % alices.len()) as u32,
            );
            for turn in [Player::Bob, Player::Alice].into_iter().filter(|_| bob != alice) {
                let position = Position::new(bob, alice, turn);
                layout.push_row(&Row::new(position, strategy.probe(position)?), &mut text);
            }
        }
        Ok::<_, pursuit::Error>(text)
    };
    let batch = step * PIECES_A_THREAD * rayon::current_num_threads();
    let mut ready = vec![layout.head().into()];
    for first in (0..pairs).step_by(batch).chain([pairs]) {
        console::set_task(format_args!("writing the table: {}%", first * 100 / pairs.max(1)));
        let mut next = Ok(Vec::new());
        rayon::in_place_scope(|scope| {
            let firsts = (first..pairs.min(first + batch)).into_par_iter().step_by(step);
            scope.spawn(|_| next = firsts.with_max_len(1).map(piece).collect());
            ready.iter().try_for_each(|text: &Vec<u8>| out.write_all(text))
        })?;
        ready = next?;
    }
    Ok(())
}
