//! `pursuit play`: a person against best play.

mod bout;
mod command;

use std::io::{self, BufRead, IsTerminal, Read, Write};

use bout::Bout;
use command::Command;
use pursuit::{Control, Player};

use crate::console;
use crate::input::{self, GraphArgs, Input};
use crate::picture::terminal::ColourArgs;
use crate::shared::{Failure, Resources, Result, one_of};
use crate::start::{PLAYERS, RulesArgs, StartArgs};
use crate::table;

pub const EXAMPLES: &str = "\
Examples:
  pursuit play maze.txt --allow-pass
  pursuit play roads.csv --undirected --as alice --bob Mill --alice Inn
  echo 'n n e' | pursuit play maze.txt     what if Bob goes there?

Moves come from standard input; type help in the game. On a pipe, each move is followed by its value,
and an illegal one ends the run with exit 2.";

/// A longer line is no list of moves.
const LONGEST_LINE: u64 = 1 << 24;

#[derive(clap::Args, Debug)]
pub struct Args {
    /// Whom you play
    #[arg(long = "as", value_name = "PLAYER", default_value = "bob", value_parser = one_of(PLAYERS, console::player_key))]
    side: Player,

    /// Insist on the best moves and exact lengths, whatever the table for those takes
    #[arg(long)]
    exact: bool,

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
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    if input::is_stdin(args.graph.input.file.as_deref()) {
        return Err(Failure::Input(
            "play needs a file, since standard input is for the moves".to_owned(),
        ));
    }
    let mut input = Input::open(&args.graph, args.resources.start()?, Control::new())?;
    let case = input.only_case("play")?;
    let setup = args.start.setup(&args.rules, &case)?;
    let (start, scenario) = (setup.require_start()?, input.game(case, &setup.rules)?);
    let guide = table::guide(&scenario.game, &start, args.exact)?;
    console::end_task();
    let is_typed = io::stdin().is_terminal();
    let mut bout = Bout {
        names: &scenario.names,
        game: &scenario.game,
        side: args.side,
        history: vec![guide],
        begun: Vec::new(),
        is_open: !is_typed,
        painter: args.colour.painter(),
    };
    bout.begin(out)?;
    if is_typed {
        writeln!(out, "Type a move, or help.")?;
        bout.show(out)?;
    }
    for number in 1u64.. {
        write!(out, "{}", if is_typed { "> " } else { "" })?;
        out.flush()?;
        let at_line = |why| Failure::Input(why).at(format_args!("standard input: line {number}"));
        let Some(line) = read_line().map_err(at_line)? else { break };
        let before = (bout.position().clone(), bout.history.len(), bout.begun.len());
        let reply = match obey(&mut bout, line.trim_start_matches('\u{feff}').trim(), out) {
            // A person can still make another move.
            Err(Failure::Cost(why)) if is_typed => Reply::Refused(why),
            reply => reply?,
        };
        match reply {
            Reply::Quit => break,
            Reply::Refused(why) if is_typed => writeln!(out, "No: {why}.")?,
            Reply::Refused(why) => return bout.show(out).and(Err(at_line(why))),
            Reply::Done => {}
        }
        if is_typed && (bout.position().clone(), bout.history.len(), bout.begun.len()) != before {
            bout.show(out)?;
        }
    }
    if is_typed { Ok(writeln!(out)?) } else { bout.show(out) }
}

fn read_line() -> std::result::Result<Option<String>, String> {
    let mut line = Vec::new();
    match io::stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut line) {
        Ok(0) => Ok(None),
        Ok(length) if length as u64 == LONGEST_LINE => Err("the line is too long".to_owned()),
        Ok(_) => Ok(Some(String::from_utf8_lossy(&line).into_owned())),
        Err(error) => Err(format!("cannot read: {error}")),
    }
}

enum Reply {
    Done,
    Refused(String),
    Quit,
}

/// A line is one name, or else several commands.
fn obey(bout: &mut Bout, line: &str, out: &mut dyn Write) -> Result<Reply> {
    let words = match bout.names.vertex(line) {
        Some(_) => vec![line],
        None => line.split([' ', '\t', ',']).filter(|word| !word.is_empty()).collect(),
    };
    for word in words {
        let refusal = match command::parse(word, bout.names, bout.own_vertex()) {
            Err(why) => Some(why),
            Ok(Command::Quit) => return Ok(Reply::Quit),
            Ok(Command::Help) => writeln!(out, "{}", command::HELP).map(|()| None)?,
            Ok(Command::Values) => bout.list_moves(true, out).map(|()| None)?,
            Ok(Command::Undo) => bout.undo(out)?,
            Ok(Command::Best) => bout.make(None, out)?,
            Ok(Command::Move(to)) => bout.make(Some(to), out)?,
        };
        if let Some(why) = refusal {
            return Ok(Reply::Refused(why));
        }
    }
    Ok(Reply::Done)
}
