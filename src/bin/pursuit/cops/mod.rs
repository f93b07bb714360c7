//! `pursuit cops`: the cop number of each graph.

mod census;
pub mod copwin;
mod evidence;
mod filter;
mod finding;
mod merge;
mod origin;
mod report;
mod summary;

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use census::{Census, CensusArgs, Output};
use filter::Filter;
use summary::{Settings, Summary};

use crate::console::counted;
use crate::json::json_line;
use crate::shards::Shard;
use crate::shared::{Failure, Result};
use crate::timing::parse_seconds;

pub const EXAMPLES: &str = "\
Each graph is taken as undirected; one whose file declares one-way edges needs --directed or
--undirected. Everyone may pass. The cops choose their starts, then the robber, and the cops move
first. The capture time counts the cops' turns.

Examples:
  pursuit cops roads.csv --capture-time
  pursuit cops roads.csv --explain
  pursuit cops hard.g6 --graph-timeout 10
  set -o pipefail    # or the totals of a geng that was killed look whole
  geng -cq 10 | pursuit cops --summary
  geng -cq 10 | pursuit cops --filter 'cop_number>=3'
  geng -cq 10 3/8 | pursuit cops --summary --json --shard 3/8 > 3.part && mv 3.part 3.json
  pursuit cops --merge [0-7].json

Debian and Ubuntu call geng nauty-geng.";

#[derive(clap::Args, Debug)]
pub struct Args {
    #[command(flatten)]
    settings: Settings,

    /// Show why fewer cops lose and why so many win, and one game of best play; implies --capture-time
    #[arg(long, conflicts_with_all = ["summary", "filter", "merge"])]
    explain: bool,

    /// Give up on a graph after this many seconds; implies --keep-going
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, conflicts_with = "merge")]
    graph_timeout: Option<Duration>,

    /// Report a graph that runs out of memory with the range of its cop number, go on, and exit 3 at the end
    #[arg(long, conflicts_with = "merge")]
    keep_going: bool,

    /// Print the lines of the graphs that meet a condition, such as 'cop_number=2,capture_time>=5'
    /// (graph6 family only); with --cops K and no condition, of those where K suffice
    #[arg(long, value_name = "CONDITION", num_args = 0..=1, default_missing_value = "", value_parser = Filter::parse)]
    #[arg(conflicts_with_all = ["summary", "json"])]
    filter: Option<Filter>,

    /// Label the summary as part I of N for --merge, with I from 0 as for geng
    #[arg(long, value_name = "I/N", requires = "summary")]
    shard: Option<Shard>,

    /// Add up the outputs of --summary --json in these files [default: standard input]
    #[arg(long, value_name = "FILE", num_args = 0..)]
    #[arg(conflicts_with_all = ["filter", "cops", "max_cops", "capture_time", "lazy", "shard"])]
    #[arg(conflicts_with_all = ["InputArgs", "Resources", "Timeout"])]
    merge: Option<Vec<PathBuf>>,

    /// Merge exactly K summaries, which then need not be all the parts of one job
    #[arg(long, value_name = "K", requires = "merge")]
    expect: Option<u64>,

    #[command(flatten)]
    census: CensusArgs,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let summary = match &args.merge {
        Some(paths) => merge::read(paths, args.expect)?,
        None => {
            let settings =
                Settings { directed: args.census.input.directed, ..args.settings.clone() };
            let totals = args.census(&settings)?.run(&args.census, out)?;
            if !args.census.summary {
                return all_decided(totals.undecided.len() as u64);
            }
            let inputs = vec![totals.digest.origin(args.shard, totals.graphs)];
            Summary::new(totals, settings, inputs)
        }
    };
    if args.census.json { json_line(out, &summary) } else { Ok(summary.write(out)?) }?;
    all_decided(summary.undecided)
}

impl Args {
    fn census<'a>(&'a self, settings: &'a Settings) -> Result<Census<'a>> {
        let mut query = settings.query();
        query.capture_time |= self.explain;
        (query.evidence, query.time_limit) = (self.explain, self.graph_timeout);
        let output = match &self.filter {
            Some(filter) => {
                filter.check(settings)?;
                query.capture_time = filter.needs_capture_time();
                Output::Filter(filter)
            }
            None if self.census.summary => Output::Totals,
            None if self.census.json => Output::Each(report::write_json),
            None => Output::Each(report::write_text),
        };
        Ok(Census {
            settings,
            query,
            output,
            keeps_going: self.keep_going || self.graph_timeout.is_some(),
            allows_empty_input: self.shard.is_some(),
            cops_win_without_vertices: true,
        })
    }
}

fn all_decided(undecided: u64) -> Result<()> {
    match undecided {
        0 => Ok(()),
        count => {
            Err(Failure::Cost(format!("{} undecided", counted(count, "graph is", "graphs are"))))
        }
    }
}
