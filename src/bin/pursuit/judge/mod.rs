//! `pursuit judge`: programs on a folder of tests.

mod expect;
mod report;
mod select;

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use expect::Expected;
use report::Report;
use select::Selector;

use crate::console::{self, BestEffort, counted};
use crate::runner::{LimitArgs, ProgramArgs};
use crate::shared::{Failure, Result};
use crate::test_folder::{self, Test};
use crate::timing::parse_seconds;

pub const EXAMPLES: &str = "\
Examples:
  pursuit judge tests -- ./solution                     verdict and time for each test
  pursuit judge tests -- ./right -- python3 slow.py     which test kills which program
  pursuit judge tests --program 'cargo run -q -- fast'  a command with a -- of its own
  pursuit judge tests --expect ok,tl -- ./right -- ./slow
  pursuit judge tests --only 1-8,long --fail-fast -- ./solution

No shell is used. Each NAME.in is the standard input of one run, and NAME.ans its right output, or
NAME.out in a set without .ans files; so are 01 and 01.a. The exit code is 1 if any program fails any
test, or with --expect, if any does not do as expected.";

#[derive(clap::Args, Debug)]
pub struct Args {
    /// The folder of tests, or a package of Kattis, BAPCtools or Polygon; subfolders count too
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// Seconds that a program may take for one test
    #[arg(long, value_name = "SECONDS", default_value = "3", value_parser = parse_seconds)]
    timeout: Duration,

    /// Run only these tests: each a number, a range such as 9-12, or a part of a name
    #[arg(long, value_name = "A,B,...", value_delimiter = ',')]
    only: Vec<Selector>,

    /// Run a program on no further test once it has failed one
    #[arg(long)]
    fail_fast: bool,

    /// Print one JSON object a line, for each program
    #[arg(long)]
    json: bool,

    /// For each program in turn: ok, fail, or what must kill it and nothing else, such as wa or tl/ml
    #[arg(long, value_name = "A,B,...", value_delimiter = ',')]
    expect: Vec<Expected>,

    #[command(flatten)]
    limits: LimitArgs,

    #[command(flatten)]
    programs: ProgramArgs,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    // A fault in any test is found before one runs.
    let tests = select::keep(test_folder::list(&args.folder)?, &args.only)
        .map_err(|failure| failure.at(console::printable(&args.folder.to_string_lossy())))?;
    let answers = |test: &Test| test.check_input().and_then(|()| test.answers());
    let answers = tests.iter().map(answers).collect::<Result<Vec<_>>>()?;
    let programs = args.programs.programs(args.limits.with_timeout(args.timeout)?)?;
    if programs.is_empty() {
        return Err(Failure::Input("give a program after --".to_owned()));
    }
    if !args.expect.is_empty() && args.expect.len() != programs.len() {
        let verdicts = counted(args.expect.len() as u64, "verdict", "verdicts");
        let programs = counted(programs.len() as u64, "program", "programs");
        return Err(Failure::Input(format!("--expect has {verdicts} for {programs}")));
    }
    // The exit code is the answer, so it must not be lost with a closed pipe.
    let out = &mut BestEffort(out);
    let mut report = Report::new(&tests, &programs, &args.expect);
    if !args.json {
        report.write_head(out)?;
    }
    let mut is_running = vec![true; programs.len()];
    for (test, answers) in tests.iter().zip(&answers) {
        console::set_task(format_args!("running {}", console::printable(&test.name)));
        let mut row = Vec::new();
        for (program, is_running) in programs.iter().zip(&mut is_running) {
            let attempt =
                is_running.then(|| program.attempt(&test.open()?, answers)).transpose()?;
            if args.fail_fast && attempt.as_ref().is_some_and(|attempt| attempt.fault.is_some()) {
                *is_running = false;
            }
            row.push(attempt);
        }
        report.rows.push(row);
        if !args.json {
            report.write_latest_row(out)?;
            out.flush()?;
        }
        if !is_running.contains(&true) {
            break;
        }
    }
    if args.json { report.write_json(out) } else { Ok(report.write_summary(out)?) }?;
    let fate = if args.expect.is_empty() { "failed" } else { "did not do as expected" };
    match (report.surprises(), programs.len()) {
        (0, _) => Ok(()),
        (_, 1) => Err(Failure::Check(format!("the program {fate}"))),
        (failed, all) => Err(Failure::Check(format!("{failed} of {all} programs {fate}"))),
    }
}
