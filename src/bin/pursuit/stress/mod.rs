//! `pursuit stress`: look for an input on which a program, or one of our engines, is wrong.

mod coverage;
mod engines;
mod failure;
mod program;
pub mod save;
mod tester;

use std::ffi::OsString;
use std::io::Write;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use pursuit::Options;
use pursuit::generate::TestCase;

use crate::console;
use crate::runner::{LimitArgs, for_shell};
use crate::shared::{self, BoundsArgs, Failure, Memory, Resources, Result};
use crate::timing::parse_seconds;

pub const EXAMPLES: &str = "\
Examples:
  pursuit stress -- ./solution               test a program on contest input
  pursuit stress --timeout 1 -- python3 a.py
  pursuit stress --cases 100000              test the engines against each other

The command runs as given, with no shell. It reads the contest format on standard input and prints
`Case #k: Yes` or `Case #k: No` for each case.";

/// A run without `--cases` starts nothing new after this long.
const DEFAULT_TIME: Duration = Duration::from_secs(10);

/// Shrinking stops after this long, with the smallest failure so far.
const SHRINK_TIME: Duration = Duration::from_secs(30);

const MEMORY_HELP: &str = "Memory for pursuit itself, such as 200M or 8G; --program-memory is for the \
    tested program [default: what is available]";

#[derive(clap::Args, Debug)]
#[command(mut_arg("memory_limit", |limit| limit.help(MEMORY_HELP)))]
pub struct Args {
    /// The seed [default: a fresh one, reported on standard error]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// How many random cases to try; a program then gets the traps and the largest inputs too
    /// [default: 20000, or as many as 10 seconds allow]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    cases: Option<u64>,

    /// The most vertices in a case [default: 100 for a program, 1200 for the engines]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..=20_000))]
    max_n: Option<u32>,

    #[command(flatten)]
    bounds: BoundsArgs,

    /// Seconds that the program may take for one input
    #[arg(long, value_name = "SECONDS", default_value = "3", value_parser = parse_seconds)]
    timeout: Duration,

    #[command(flatten)]
    limits: LimitArgs,

    /// Where failure.in and failure.ans go; an earlier pair there is renamed
    #[arg(long, value_name = "DIR", default_value = "stress-out")]
    out: PathBuf,

    /// The program to test, with its arguments
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<OsString>,

    #[command(flatten)]
    resources: Resources,
}

impl Args {
    /// The flags that were given and bear only on a program, with their values.
    fn program_flags(&self) -> impl Iterator<Item = (&'static str, u64)> {
        let Self { bounds, limits, .. } = self;
        let flags = [
            ("max-m", bounds.max_m),
            ("max-cases", bounds.max_cases.map(u64::from)),
            ("max-sum-n", bounds.max_sum_n),
            ("max-sum-m", bounds.max_sum_m),
            ("min-m", bounds.min_m),
            ("program-memory", limits.program_memory),
            ("stack", limits.stack),
        ];
        flags.into_iter().filter_map(|(flag, value)| Some((flag, value?)))
    }
}

/// One run of the loop.
struct Run<'a> {
    args: &'a Args,
    seed: u64,
    memory: Memory,
    began: Instant,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    if let Some((flag, _)) = args.program_flags().next().filter(|_| args.command.is_empty()) {
        return Err(Failure::Input(format!(
            "--{flag} is for testing a program; give one after --"
        )));
    }
    let memory = args.resources.start()?;
    save::check_folder(&args.out)?;
    let run = Run {
        args,
        seed: shared::seed_or_fresh(args.seed, "pursuit"),
        memory,
        began: Instant::now(),
    };
    if args.command.is_empty() { engines::run(&run, out) } else { program::run(&run, out) }
}

impl Run<'_> {
    fn options(&self) -> Options {
        self.memory.options()
    }

    /// How many more cases to try, after `done`.
    fn left(&self, done: u64) -> u64 {
        console::set_task(format_args!("{} passed", console::counted(done, "case", "cases")));
        match self.args.cases {
            Some(cases) => cases.saturating_sub(done),
            None if self.began.elapsed() < DEFAULT_TIME => 20_000u64.saturating_sub(done),
            None => 0,
        }
    }

    /// Shrinks `cases` while `fails` holds. Returns a remark if it had to stop early.
    fn shrink(
        &self,
        cases: &mut Vec<TestCase>,
        mut fails: impl FnMut(&[TestCase]) -> Result<bool>,
    ) -> Option<String> {
        let began = Instant::now();
        let flow = pursuit::check::shrink(cases, |smaller| {
            if began.elapsed() > SHRINK_TIME {
                return ControlFlow::Break(format!("it stopped after {} s", SHRINK_TIME.as_secs()));
            }
            console::set_task(format_args!("shrinking: trying {}", save::size(smaller)));
            // The failure in hand is worth more than an error on the way to a smaller one.
            let stop = |failure: Failure| {
                ControlFlow::Break(failure.message().unwrap_or_default().to_owned())
            };
            fails(smaller).map_or_else(stop, ControlFlow::Continue)
        });
        flow.break_value().map(|why| format!("Shrinking is incomplete: {why}."))
    }

    /// The command line that tries the same first `cases` cases again.
    fn repeat_command(&self, cases: u64) -> String {
        let mut line = format!("pursuit stress --seed {} --cases {cases}", self.seed);
        line.extend(self.args.max_n.map(|most| format!(" --max-n {most}")));
        line.extend(self.args.program_flags().map(|(flag, value)| format!(" --{flag} {value}")));
        let is_like_a_flag = self.args.out.as_os_str().as_encoded_bytes().starts_with(b"-");
        line += if is_like_a_flag { " --out=" } else { " --out " };
        line += &for_shell([&self.args.out]);
        if !self.args.command.is_empty() {
            line += &format!(
                " --timeout {} -- {}",
                self.args.timeout.as_secs_f64(),
                for_shell(&self.args.command)
            );
        }
        line
    }
}
