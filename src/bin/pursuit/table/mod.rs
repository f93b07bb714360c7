//! `pursuit table`: the winner, the length and the best move of every position.

mod rows;

use std::io::Write;
use std::ops::Range;
use std::path::PathBuf;

use pursuit::{Control, Player, Position, Strategy, Vertex};
use rayon::prelude::*;
use rows::{Layout, Style};

use crate::console;
use crate::input::{self, GraphArgs, Input};
use crate::shared::{Failure, Resources, Result, write_whole};
use crate::start::{RulesArgs, StartArgs};

pub const EXAMPLES: &str = "\
Examples:
  pursuit table maze.txt -o strategy.csv
  pursuit table roads.csv --undirected --alice Inn --json
  pursuit table maze.txt --bob 1:1 --spreadsheet -o open-me.csv

The columns are bob,alice,turn,winner,plies,move. plies counts the single moves until Bob is caught
or stuck, and is empty if he never is. move is empty when the player to move is stuck. --bob or
--alice keeps only the rows with that player there.";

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
    let kept = kept.map(|vertex| vertex.map_or(all.clone(), |Vertex(vertex)| vertex..vertex + 1));
    let scenario = input.game(case, &setup.rules)?;
    let strategy = strategy(&scenario.game)?;
    let style = match (args.json, args.spreadsheet) {
        (true, _) => Style::Json,
        (_, true) => Style::Spreadsheet,
        _ => Style::Csv,
    };
    let layout = Layout::new(style, &scenario.names, !scenario.game.rules().exits().is_empty());
    let write = |out: &mut dyn Write| write_rows(&strategy, &layout, kept, out);
    match path {
        Some(path) => write_whole(path, write),
        None => write(out),
    }
}

pub fn strategy(game: &pursuit::Game) -> Result<Strategy> {
    game.strategy().map_err(|error| {
        let advice =
            "a strategy takes 2 to 4 bytes for each pair of vertices; solve and explain need less";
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
                layout.push_row(position, strategy.probe(position)?, &mut text);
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
