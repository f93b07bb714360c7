//! Parses the command line, with a short first page of help and better messages for slips. Any word
//! can be a file, so clap cannot tell a mistyped command by itself.

use std::path::Path;

use clap::error::ErrorKind;
use clap::{CommandFactory, FromArgMatches};

use crate::console::printable;
use crate::{Cli, Command};

/// How alike two words must be, by Jaro's measure, for one to be a slip for the other.
const LIKENESS: f64 = 0.8;

/// The arguments of `solve` that `pursuit --help` shows. The others work without a command too.
const COMMON_ARGUMENTS: [&str; 10] = [
    "file",
    "json",
    "counts",
    "bob",
    "alice",
    "undirected",
    "allow_pass",
    "threads",
    "memory_limit",
    "timeout",
];

/// Completion scripts are made from `Cli` itself, so they still offer every flag.
fn with_short_help(command: clap::Command) -> clap::Command {
    command.mut_args(|argument| {
        let is_common = COMMON_ARGUMENTS.contains(&argument.get_id().as_str());
        argument.hide(!is_common).help_heading(None)
    })
}

pub fn parse() -> Result<Cli, clap::Error> {
    let words: Vec<_> =
        std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    let parsed = with_short_help(Cli::command())
        .try_get_matches()
        .and_then(|mut matches| Cli::from_arg_matches_mut(&mut matches));
    let message = match &parsed {
        Err(error) if !error.use_stderr() => None,
        _ if let Some(slip) = words.first().and_then(|word| mistyped_command(word)) => Some(slip),
        Err(error)
            if matches!(error.kind(), ErrorKind::ArgumentConflict | ErrorKind::UnknownArgument) =>
        {
            misplaced(&words, error)
        }
        _ => None,
    };
    match message {
        Some(message) => Err(Cli::command().error(ErrorKind::InvalidSubcommand, message)),
        None => parsed,
    }
}

fn is_command(word: &str) -> bool {
    <Command as clap::Subcommand>::has_subcommand(word)
}

fn mistyped_command(word: &str) -> Option<String> {
    if is_command(word)
        || word == "help"
        || word.starts_with('-')
        || word.contains(['.', '/'])
        || Path::new(word).exists()
    {
        return None;
    }
    let cli = Cli::command();
    let likeness = |name: &&str| strsim::jaro(&word.to_lowercase(), name);
    let names = cli
        .get_subcommands()
        .map(clap::Command::get_name)
        .filter(|name| likeness(name) >= LIKENESS);
    let nearest = names.max_by(|one, other| likeness(one).total_cmp(&likeness(other)))?;
    Some(format!(
        "there is no command or file '{}'; did you mean 'pursuit {nearest}'?",
        printable(word)
    ))
}

/// The message for a command after a flag or a file, and for a second file.
fn misplaced(words: &[String], error: &clap::Error) -> Option<String> {
    use clap::error::ContextKind::{InvalidArg, InvalidSubcommand};
    let word = error.get(InvalidSubcommand).or(error.get(InvalidArg))?.to_string();
    let takes_no_file =
        matches!(words.first()?.as_str(), "stress" | "bench" | "judge" | "completions");
    match &*word {
        _ if word.starts_with('-') && word != "-" || takes_no_file => None,
        name if is_command(name) && words[0].starts_with('-') => {
            Some(format!("flags go after the command: pursuit {name} --..."))
        }
        name if is_command(name) => Some(format!("the command goes first: pursuit {name} FILE")),
        _ if let Some(name) = words[1..].iter().find(|word| is_command(word)) => {
            Some(format!("flags go after the command: pursuit {name} --..."))
        }
        _ => Some(format!(
            "one file is taken, and '{}' would be a second; run pursuit once for each",
            printable(&word)
        )),
    }
}
