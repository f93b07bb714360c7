//! The `pursuit-gen` command.

mod earlier;
mod family;
#[path = "../src/bin/shared/mod.rs"]
mod shared;
mod staging;
mod suite;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::Parser;
use family::{Command, Common};
use pursuit::generate::{Generator, Recipe, Starts};
use shared::{Failure, Result, say};

const PROGRAM: &str = "pursuit-gen";

/// Cases without the wanted start that are named in the message about them.
const NAMED_CASES: usize = 5;

const AFTER_HELP: &str = "\
Examples:
  pursuit-gen random -n 1000000 --seed 1 | pursuit
  pursuit-gen random -n 100 --cases 200 --starts balanced -o tests.in
  pursuit-gen clock -n 100 --starts deepest
  pursuit-gen king -n 10000 --allow-pass
  pursuit-gen suite --max-n 100 --seed 1 --out tests
  pursuit-gen tree --help

Exit codes: 0 done, 2 bad usage or an impossible request, 3 out of resources.";

/// Writes test cases for `pursuit` in the contest format.
///
/// Labels and edge order are shuffled. Unless --allow-pass is given, the output is legal for the
/// contest: no loops, no repeated edges, different starts. A seed always gives the same bytes.
#[derive(Parser, Debug)]
#[command(name = PROGRAM, version, after_help = AFTER_HELP)]
#[command(subcommand_value_name = "FAMILY", subcommand_help_heading = "Families")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
    shared::signals::survive_file_size_limit();
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(stop) => return shared::exit_from_parsing(PROGRAM, &stop),
    };
    let result = match cli.command {
        Command::Family(family) => {
            let (recipe, common) = family.into_recipe();
            generate(recipe, &common)
        }
        Command::Suite(args) => suite::run(&args),
        Command::Completions { shell } => shared::print_completions::<Cli>(shell),
    };
    shared::exit(PROGRAM, result)
}

fn generate(recipe: Recipe, common: &Common) -> Result<()> {
    let prepare = |seed| {
        Generator::new(recipe.clone(), seed, common.cases.into())
            .map_err(|why| Failure::Input(why.to_string()))
    };
    // An impossible request needs no seed reported.
    prepare(0)?;
    let memory = common.resources.start()?;
    let generator = prepare(shared::seed_or_fresh(common.seed, PROGRAM))?.options(memory.options());
    let write = |out: &mut dyn Write| write_cases(generator, common, out);
    match common.output.as_deref().filter(|path| path.as_os_str() != "-") {
        Some(path) => shared::write_whole(path, write),
        None => {
            let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
            write(&mut out)?;
            Ok(out.flush()?)
        }
    }
}

fn write_cases(generator: Generator, common: &Common, out: &mut dyn Write) -> Result<()> {
    let (mut fallbacks, mut named) = (0, Vec::new());
    for (number, case) in (1u64..).zip(generator) {
        let case = case.map_err(|error| match common.starts {
            Starts::Random => Failure::from(error),
            _ => Failure::from(error).advise(|| Some("--starts random needs no solve")),
        })?;
        // Not before, so that a request that cannot fit prints nothing.
        if number == 1 {
            writeln!(out, "{}", common.cases)?;
        }
        case.write(out)?;
        fallbacks += usize::from(case.is_fallback());
        if case.is_fallback() && named.len() < NAMED_CASES {
            named.push(number.to_string());
        }
    }
    if fallbacks > 0 {
        let lack = match common.starts {
            Starts::Deepest => {
                "have no start on two different vertices that Bob loses, and got a random one"
            }
            Starts::Yes => "have no start that Bob wins, and got a No",
            Starts::No => "have no start on two different vertices that Bob loses, and got a Yes",
            _ => "missed the verdict that was due, having the same winner from every start",
        };
        let (cases, named, more) =
            (common.cases, named.join(", "), if fallbacks > NAMED_CASES { ", ..." } else { "" });
        say(format_args!("{PROGRAM}: {fallbacks} of {cases} graphs {lack} (case {named}{more})"));
    }
    Ok(())
}
