//! `pursuit solve`: who wins.

mod asker;
mod checked;
mod log;
mod queries;
mod report;
mod sample;
mod shard;
mod slice;

use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

pub use asker::known_verdict;
use asker::{Asker, QUICK_VERTICES};
use checked::Checked;
use log::Log;
use pursuit::format::{Format, Scenario};
use pursuit::{Engine, Options, Player};
use queries::Queries;
pub use report::verdict;
use report::{Report, write_size};
use slice::Listing;

use crate::batch::{self, Command};
use crate::input::{GraphArgs, Input, Timed};
use crate::shards::Shard;
use crate::shared::{Failure, Resources, Result, count, one_of};
use crate::start::{RulesArgs, Setup, StartArgs};
use crate::timing::{Timeout, last_words};

pub const EXAMPLES: &str = "\
Examples:
  pursuit solve cases.in                           one Yes or No for each case
  pursuit solve cases.in --counts                  all pairs of starts, in place of the given one
  pursuit solve roads.csv --undirected             who wins from how many starts
  pursuit solve roads.csv --bob Mill --alice Inn   one start
  pursuit solve maze.txt --alice 5:3               Bob's safe starts against her
  pursuit solve web.txt.gz --queries starts.txt    many starts on one graph
  pursuit solve web.txt.gz --sample 1000           an estimate, where exact counts take too long
  pursuit solve web.txt.gz --shard 3/8 > 3.json    one of 8 parts of the counts; --merge adds them";

#[derive(clap::Args, Debug)]
pub struct Args {
    /// Solve every position: sweep is our parallel search, queue the plain O(n·m) one, and matrix the usual O(n³) one [default: solve only what is asked]
    #[arg(long, value_parser = one_of(Engine::ALL, Engine::name))]
    engine: Option<Engine>,

    /// Print one JSON object a line
    #[arg(long)]
    json: bool,

    /// Solve all pairs of starts, even if the file gives one: print who wins from how many, and the time
    #[arg(long, conflicts_with_all = ["no_counts", "bob", "alice", "queries", "sample", "shard", "merge"])]
    counts: bool,

    /// Leave out the counts of who wins from how many starts, which can cost far more than one start
    #[arg(long)]
    no_counts: bool,

    /// Check the result with independent code, and exit 1 if it is wrong
    #[arg(long)]
    verify: bool,

    /// Print each method that was tried, with its time and what it answered, on standard error
    #[arg(short, long)]
    verbose: bool,

    #[command(flatten)]
    start: StartArgs,

    /// With --bob or --alice alone, list the starts from which the other player loses
    #[arg(long, conflicts_with_all = ["queries", "sample", "shard"])]
    losing: bool,

    /// Answer the starts in FILE: on each line Bob's vertex, then Alice's; with -, each line as it comes
    #[arg(long, value_name = "FILE", conflicts_with_all = ["bob", "alice"])]
    queries: Option<PathBuf>,

    /// Estimate Bob's share of the starts from N random ones, with a 95% interval
    #[arg(long, value_name = "N", value_parser = count::<u64>(1..=1 << 40))]
    #[arg(conflicts_with_all = ["bob", "alice", "queries", "engine", "verify", "no_counts"])]
    sample: Option<u64>,

    /// The seed for --sample [default: 1]
    #[arg(long, value_name = "S", requires = "sample")]
    seed: Option<u64>,

    /// Cut the counting into N jobs, run only job I (from 0), and print its result for --merge
    #[arg(long, value_name = "I/N")]
    #[arg(conflicts_with_all = ["bob", "alice", "queries", "engine", "verify", "no_counts", "sample"])]
    shard: Option<Shard>,

    /// Add up the outputs of --shard in these files [default: standard input]
    #[arg(long, value_name = "FILE", num_args = 0..)]
    #[arg(conflicts_with_all = ["engine", "no_counts", "verify", "verbose", "losing", "queries", "sample", "shard"])]
    #[arg(conflicts_with_all = ["StartArgs", "RulesArgs", "InputArgs", "allow_pass", "Resources", "Timeout"])]
    merge: Option<Vec<PathBuf>>,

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
    if let Some(paths) = &args.merge {
        return shard::merge(paths, args.json, out);
    }
    let (control, log) = (args.timeout.start()?, Log::default());
    let control = if args.verbose { log.listen_to(control) } else { control };
    let memory = args.resources.start()?;
    let open = |path| Queries::open(path, &args.graph.input, &memory);
    let queries = args.queries.as_deref().map(open).transpose()?;
    let mut input = Input::open(&args.graph, memory, control)?;
    input.options = input.options.engine(args.engine.unwrap_or_default());
    if queries.is_some() || args.shard.is_some() {
        input.require_one_case(if queries.is_some() { "--queries" } else { "--shard" })?;
    }
    let numbered = matches!(input.format(), Format::Contest | Format::Graph6);
    let mut checked = Checked::default();
    batch::run(&Solve { args, queries, numbered }, &mut input, out, |own| checked.add(own))?;
    out.flush()?;
    checked.say();
    Ok(())
}

struct Solve<'a> {
    args: &'a Args,
    queries: Option<Queries>,
    /// Whether the format can hold several graphs.
    numbered: bool,
}

impl Command for Solve<'_> {
    type Finding = Checked;

    fn runs_alone(&self) -> bool {
        self.queries.is_some() || self.args.start.is_half() || self.args.sample.is_some()
    }

    fn answer(&self, case: Timed, options: &Options, out: &mut dyn Write) -> Result<Checked> {
        let mut checked = Checked::default();
        self.write_answer(case, options, &mut checked, out)?;
        Ok(checked)
    }
}

impl Solve<'_> {
    fn write_answer(
        &self,
        Timed { case, read_time }: Timed,
        options: &Options,
        checked: &mut Checked,
        out: &mut dyn Write,
    ) -> Result<()> {
        // A mistyped name should not cost the user a long solve.
        let (args, number) = (self.args, case.number());
        let (setup, opened) = (&args.start.setup(&args.rules, &case)?, Instant::now());
        let (scenario, began) = (&case.game(&setup.rules, options)?, Instant::now());
        let verify_time = args.verify.then_some(Duration::ZERO);
        let asker = &mut Asker { scenario, known: None, verify_time, sampled_rows: None, checked };
        // Against a map's several tokens, Bob's start alone is a whole one.
        let has_team = setup.starts.team.len() > 1;
        let slice = args.start.is_half().then(|| setup.given.slice()).flatten();
        let slice = slice.filter(|slice| slice.player == Player::Alice || !has_team);
        if args.losing && slice.is_none() {
            return Err(Failure::Input("--losing needs either --bob or --alice".to_owned()));
        }
        if let Some(queries) = &self.queries {
            setup.refuse_if(has_team, "--queries")?;
            queries.check(&scenario.names)?;
        }
        if let Some(engine) = args.engine {
            setup.refuse_if(!scenario.game.is_contest(), "--engine")?;
            asker.solve_all(engine, setup.start())?;
        }
        if let Some(queries) = &self.queries {
            queries.answer(number, setup, args.json, asker, out)
        } else if let Some(shard) = args.shard {
            setup.refuse_if(!scenario.game.is_contest(), "--shard")?;
            shard::write(&scenario.game, shard, setup.first, out)
        } else if let Some(starts) = args.sample {
            self.write_size(number, scenario, out)?;
            sample::write(number, &scenario.game, [starts, args.seed.unwrap_or(1)], args.json, out)
        } else if let Some(slice) = slice {
            let listing =
                Listing::new(&slice, &scenario.names, &asker.outcomes(&slice)?, args.losing);
            if args.json {
                return listing.write_json(number, out);
            }
            self.numbered.then(|| write!(out, "Case #{number}: ")).transpose()?;
            listing.write_text(out)
        } else {
            self.report(number, setup, ([read_time, began - opened], began), asker, out)
        }
    }

    /// The verdict of the start, and the counts. The times are those of reading and building, and when solving began.
    fn report(
        &self,
        case: u64,
        setup: &Setup,
        ([read, build], began): ([Duration; 2], Instant),
        asker: &mut Asker,
        out: &mut dyn Write,
    ) -> Result<()> {
        let (args, scenario) = (self.args, asker.scenario);
        // JSON has room for both the verdict and the counts.
        let start = setup.start().filter(|_| args.json || !args.counts);
        let report = |asker: &Asker, counts, verdict| Report {
            case,
            scenario,
            counts,
            verdict,
            has_other_rules: setup.stated.is_some(),
            times: [
                read,
                build,
                began.elapsed().saturating_sub(asker.verify_time.unwrap_or_default()),
            ],
            verify_time: asker.verify_time,
            sampled_rows: asker.sampled_rows,
        };
        // The counts are of pairs, so a team has none.
        let has_team = setup.starts.team.len() > 1;
        setup.refuse_if(has_team && args.counts, "--counts")?;
        has_team.then(|| setup.require_start()).transpose()?;
        start.is_none().then(|| self.write_size(case, scenario, out)).transpose()?;
        let (mut counts, mut verdict) = (None, None);
        if !args.no_counts && !has_team && (args.json || start.is_none()) {
            // What is known must outlast counts that fail. Any other start is best looked up after them.
            let is_slow =
                args.json && args.engine.is_none() && scenario.names.len() > QUICK_VERTICES;
            if let Some(start) = start.filter(|_| is_slow) {
                verdict = known_verdict(scenario, &start)
                    .map(|found| asker.confirm(&start, found))
                    .transpose()?;
                asker.known = Some(verdict);
            }
            is_slow
                .then(|| report(asker, None, verdict).write_json(&mut *last_words()))
                .transpose()?;
            let found = asker.counts();
            is_slow.then(|| last_words().clear());
            if is_slow && matches!(found, Err(Failure::Cost(_))) {
                report(asker, None, verdict).write_json(out)?;
                out.flush()?;
            }
            counts = Some(found?);
        }
        if let Some(start) = start.filter(|_| verdict.is_none()) {
            verdict = Some(asker.outcome(&start)?);
        }
        let report = report(asker, counts, verdict);
        if args.json {
            return report.write_json(out);
        }
        report.write_text(setup.first, out)?;
        if args.counts { report.write_time(out) } else { Ok(()) }
    }

    /// The first line of a summary in text, which need not wait for the rest.
    fn write_size(&self, case: u64, scenario: &Scenario, out: &mut dyn Write) -> Result<()> {
        if !self.args.json {
            self.numbered.then(|| write!(out, "Case #{case}: ")).transpose()?;
            write_size(scenario.names.len() as u64, scenario.game.edge_count() as u64, out)?;
            out.flush()?;
        }
        Ok(())
    }
}
