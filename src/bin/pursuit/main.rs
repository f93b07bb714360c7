//! The `pursuit` command.

mod batch;
mod console;
mod input;
#[path = "../shared/mod.rs"]
mod shared;
mod solve;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

const AFTER_HELP: &str = "\
Examples:
  pursuit-gen random -n 1000000 --seed 1 | pursuit
  pursuit roads.csv --undirected --bob Mill --alice Inn

Exit codes: 0 done, 1 a check failed, 2 bad input or usage, 3 out of resources.";

/// Solves a chase on a directed graph: Bob runs, Alice follows.
///
/// They move in turn along one edge, Bob first. Bob loses if the tokens ever share a vertex. A
/// player who cannot move loses. Endless play is a win for Bob. Without a command, `solve` runs.
#[derive(Parser, Debug)]
#[command(name = "pursuit", version, args_conflicts_with_subcommands = true, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    solve: solve::Args,
}

#[derive(Subcommand, Debug)]
enum Command {
    /// Say who wins: Yes for Bob, No for Alice
    #[command(after_help = solve::EXAMPLES)]
    Solve(solve::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(pursuit completions bash)")]
    Completions { shell: clap_complete::Shell },
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let result =
        console::with_stdout(|out| match cli.command.unwrap_or(Command::Solve(cli.solve)) {
            Command::Solve(args) => solve::run(&args, out),
            Command::Completions { shell } => shared::print_completions::<Cli>(shell),
        });
    shared::exit("pursuit", result)
}
