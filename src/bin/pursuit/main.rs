//! The `pursuit` command.

mod batch;
mod bench;
mod console;
mod cops;
mod draw;
mod explain;
mod input;
mod json;
mod judge;
mod picture;
mod pipe;
mod play;
mod runner;
mod shards;
#[path = "../shared/mod.rs"]
mod shared;
mod solve;
mod start;
mod stress;
mod table;
mod test_folder;
mod timing;
mod usage;
mod validate;

use std::process::ExitCode;

use bench::compare;
use clap::{Parser, Subcommand};
use cops::copwin;

const ABOUT: &str = "\
Solves a chase on a directed graph: Bob runs, Alice follows.

They move in turn along one edge, Bob first. Bob loses if the tokens ever share a vertex. A player
who cannot move loses. Endless play is a win for Bob. Without a command, `solve` runs.";

const AFTER_HELP: &str = "\
`pursuit solve --help` lists the other flags, for input formats, other rules and large graphs.
All of them work without the word `solve` too.

Examples:
  pursuit cases.in                                        Yes or No for each case
  pursuit-gen random -n 1e6 --seed 1 | pursuit --counts   solve all pairs of a million vertices
  pursuit bench --svg scaling.svg                         time it against the O(n³) solution
  pursuit stress -- ./solution                            find an input that breaks your solution
  pursuit roads.csv --undirected --bob Mill --alice Inn   ask about a graph of your own

Exit codes: 0 done, 1 a check failed, 2 bad input or usage, 3 out of resources.";

#[derive(Parser, Debug)]
#[command(name = "pursuit", version, args_conflicts_with_subcommands = true)]
#[command(about = ABOUT, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    solve: solve::Args,
}

// Only the command that is run has its flags set up, which saves a fifth of a small run. A doc comment on a
// struct of flags would then replace the command's summary.
#[derive(Subcommand, Debug)]
#[command(defer = true)]
enum Command {
    /// Say who wins: Yes for Bob, No for Alice
    #[command(after_help = solve::EXAMPLES)]
    Solve(solve::Args),
    /// Time the engines, and your own programs, on graphs of growing size
    #[command(after_help = bench::EXAMPLES)]
    Bench(bench::Args),
    /// Time the engines on the same input, and check that they agree
    #[command(after_help = compare::EXAMPLES)]
    Compare(compare::Args),
    /// Find and shrink an input on which a program is wrong
    #[command(after_help = stress::EXAMPLES)]
    Stress(stress::Args),
    /// Run programs on a folder of tests, and say which test kills which
    #[command(after_help = judge::EXAMPLES)]
    Judge(judge::Args),
    /// Check that a file is legal contest input, byte for byte
    #[command(after_help = validate::EXAMPLES)]
    Validate(validate::Args),
    /// Show best play, move by move
    #[command(after_help = explain::EXAMPLES)]
    Explain(explain::Args),
    /// List the winner, the length and the best move of every position
    #[command(after_help = table::EXAMPLES)]
    Table(table::Args),
    /// Colour every start by how long Bob lasts
    #[command(after_help = draw::EXAMPLES)]
    Draw(draw::Args),
    /// Play against best play, or ask what if
    #[command(after_help = play::EXAMPLES)]
    Play(play::Args),
    /// Say whether one cop catches the robber in the classical game
    #[command(after_help = copwin::EXAMPLES)]
    Copwin(copwin::Args),
    /// Find how many cops catch the robber, and how soon
    #[command(after_help = cops::EXAMPLES)]
    Cops(cops::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(pursuit completions bash)")]
    Completions { shell: clap_complete::Shell },
}

fn main() -> ExitCode {
    #[cfg(unix)]
    if let Some(code) = runner::stopwatch::run_if_asked() {
        return code;
    }
    shared::signals::survive_file_size_limit();
    let cli = match usage::parse() {
        Ok(cli) => cli,
        Err(stop) => return shared::exit_from_parsing("pursuit", &stop),
    };
    let result =
        console::with_stdout(|out| match cli.command.unwrap_or(Command::Solve(cli.solve)) {
            Command::Solve(args) => solve::run(&args, out),
            Command::Explain(args) => explain::run(&args, out),
            Command::Table(args) => table::run(&args, out),
            Command::Draw(args) => draw::run(&args, out),
            Command::Play(args) => play::run(&args, out),
            Command::Copwin(args) => copwin::run(&args, out),
            Command::Cops(args) => cops::run(&args, out),
            Command::Compare(args) => compare::run(&args, out),
            Command::Bench(args) => bench::run(&args, out),
            Command::Validate(args) => validate::run(&args, out),
            Command::Judge(args) => judge::run(&args, out),
            Command::Stress(args) => stress::run(&args, out),
            Command::Completions { shell } => shared::print_completions::<Cli>(shell),
        });
    shared::exit("pursuit", result)
}
