//! `pursuit cops`: the cop number of each graph.

mod evidence;
mod filter;
mod merge;
mod origin;
mod summary;
mod undecided;

use std::borrow::Cow;
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use evidence::Evidence;
use filter::Filter;
use pursuit::{Capture, CopAnswer, CopError, CopEvidence, CopQuery};
use serde::Serialize;
use summary::{Settings, Summary, Totals};
use undecided::{Bounds, Undecided};

use crate::census::{self, CensusArgs, Question, Subject};
use crate::console::{self, counted, printable};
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

    /// Show what settles each bound, and a line of best play; implies --capture-time
    #[arg(long, conflicts_with_all = ["summary", "filter", "merge"])]
    explain: bool,

    /// Give up on a graph after this many seconds; implies --keep-going
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, conflicts_with = "merge")]
    graph_timeout: Option<Duration>,

    /// Report a graph that runs out of memory with its bounds, go on, and exit 3 at the end
    #[arg(long, conflicts_with = "merge")]
    keep_going: bool,

    /// Print the lines of the graphs that meet a condition, such as 'cop_number=2,capture_time>=5'
    /// (graph6 family only); with --cops K and no condition, of those where K suffice
    #[arg(long, value_name = "CONDITION", num_args = 0..=1, default_missing_value = "", value_parser = Filter::parse)]
    #[arg(conflicts_with_all = ["summary", "json"])]
    filter: Option<Filter>,

    /// Label the summary as that of shard I of N, with I from 0 as for geng
    #[arg(long, value_name = "I/N", requires = "summary")]
    shard: Option<Shard>,

    /// Add up the outputs of --summary --json in these files [default: standard input]
    #[arg(long, value_name = "FILE", num_args = 0..)]
    #[arg(conflicts_with_all = ["filter", "cops", "max_cops", "capture_time", "lazy", "shard"])]
    #[arg(conflicts_with_all = ["InputArgs", "Resources", "Timeout"])]
    merge: Option<Vec<PathBuf>>,

    /// Merge exactly K summaries, which then need not be all the shards of one census
    #[arg(long, value_name = "K", requires = "merge")]
    expect: Option<u64>,

    #[command(flatten)]
    census: CensusArgs,
}

#[derive(Serialize)]
struct Report<'a> {
    case: u64,
    vertices: usize,
    cop_number: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cop_win: Option<bool>,
    capture_time: Option<u64>,
    start: Option<Vec<Cow<'a, str>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    graph6: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    undecided: Option<Bounds>,
    #[serde(skip_serializing_if = "Option::is_none")]
    evidence: Option<Evidence<'a>>,
}

/// What is reported of one graph. It does not depend on which bounds happened to meet.
#[derive(Default)]
struct Finding {
    /// Unless it is over `--max-cops`, or only `--cops` was asked.
    cop_number: Option<u32>,
    /// Whether the cops that were allowed suffice.
    cop_win: bool,
    capture: Option<Capture>,
    /// Then the fields above say nothing.
    undecided: Option<Bounds>,
    evidence: Option<Box<CopEvidence>>,
}

impl Finding {
    fn capture_time(&self) -> Option<u64> {
        self.capture.as_ref().map(|capture| capture.time)
    }
}

struct Cops<'a> {
    args: &'a Args,
    query: CopQuery,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let summary = match &args.merge {
        Some(paths) => merge::read(paths, args.expect)?,
        None => {
            let settings =
                Settings { directed: args.census.input.directed, ..args.settings.clone() };
            let mut query = settings.query();
            query.capture_time |= args.explain;
            (query.evidence, query.time_limit) = (args.explain, args.graph_timeout);
            if let Some(filter) = &args.filter {
                filter.check(&args.settings)?;
                query.capture_time = filter.needs_capture_time();
            }
            let totals =
                census::run(&Cops { args, query }, &args.census, args.shard.is_some(), out)?;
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

fn all_decided(undecided: u64) -> Result<()> {
    match undecided {
        0 => Ok(()),
        count => {
            Err(Failure::Cost(format!("{} undecided", counted(count, "graph is", "graphs are"))))
        }
    }
}

impl Question for Cops<'_> {
    type Summary = Totals;

    fn is_filter(&self) -> bool {
        self.args.filter.is_some()
    }

    fn query(&self) -> &CopQuery {
        &self.query
    }

    #[inline]
    fn report(
        &self,
        subject: &Subject,
        answer: CopAnswer,
        totals: &mut Totals,
        out: &mut dyn Write,
    ) -> Result<()> {
        let CopAnswer { upper_bound, capture, evidence, .. } = answer;
        let Settings { cops, max_cops, .. } = self.args.settings;
        let cop_win = cops.or(max_cops).is_none_or(|most| upper_bound <= most);
        let finding = Finding {
            cop_number: (cop_win && cops.is_none()).then_some(upper_bound),
            cop_win,
            capture,
            undecided: None,
            evidence,
        };
        match &self.args.filter {
            Some(filter) if filter.admits(&finding) => subject.pass_on(out)?,
            Some(_) => {}
            None if self.args.census.summary => totals.count(subject, &finding),
            None => self.write(subject, &finding, out)?,
        }
        Ok(())
    }

    fn give_up(
        &self,
        subject: &Subject,
        mut error: CopError,
        totals: &mut Totals,
        out: &mut dyn Write,
    ) -> Result<()> {
        let Args { explain, graph_timeout, keep_going, .. } = *self.args;
        let goes_on = keep_going || graph_timeout.is_some();
        let Some(open) = Undecided::new(subject, &error).filter(|_| goes_on || explain) else {
            return Err(census::failure(error));
        };
        let finding = Finding {
            undecided: Some(open.bounds),
            evidence: error.evidence.take(),
            ..Finding::default()
        };
        match self.args.filter {
            Some(_) => {
                console::note(format_args!("undecided: {}, {}", open.graph.label(), open.bounds))
            }
            None if self.args.census.summary => totals.count(subject, &finding),
            None => self.write(subject, &finding, out)?,
        }
        totals.undecided.push(open);
        if goes_on { Ok(()) } else { Err(census::failure(error)) }
    }

    fn add(earlier: &mut Totals, later: Totals) {
        earlier.add(later);
    }
}

impl Cops<'_> {
    fn write(&self, subject: &Subject, finding: &Finding, out: &mut dyn Write) -> Result<()> {
        let (case, Settings { cops, max_cops, .. }) = (subject.number, &self.args.settings);
        let start = finding
            .capture
            .as_ref()
            .map(|capture| capture.start.iter().map(|&cop| subject.name(cop)));
        let (cop_number, capture_time) = (finding.cop_number, finding.capture_time());
        let (undecided, evidence) = (finding.undecided, finding.evidence.as_deref());
        if self.args.census.json {
            let (vertices, graph6) = (subject.vertices, subject.line());
            let cop_win = (cops.is_some() && undecided.is_none()).then_some(finding.cop_win);
            let start = start.map(Iterator::collect);
            let evidence = evidence.map(|evidence| Evidence::new(evidence, subject));
            return json_line(
                out,
                &Report {
                    case,
                    vertices,
                    cop_number,
                    cop_win,
                    capture_time,
                    start,
                    graph6,
                    undecided,
                    evidence,
                },
            );
        }
        match (cop_number, cops.or(*max_cops).unwrap_or_default()) {
            _ if let Some(bounds) = undecided => write!(out, "Graph #{case}: undecided, {bounds}"),
            (Some(number), _) => write!(out, "Graph #{case}: cop number {number}"),
            (None, most) if cops.is_none() => write!(out, "Graph #{case}: cop number over {most}"),
            (None, cops) => {
                let winner = if finding.cop_win { "cop" } else { "robber" };
                write!(
                    out,
                    "Graph #{case}: {winner}-win with {}",
                    counted(cops.into(), "cop", "cops")
                )
            }
        }?;
        if let Some((start, time)) = start.zip(capture_time) {
            let start: Vec<_> = start.map(|name| printable(&name)).collect();
            write!(out, ", capture time {time}, best start {}", start.join(", "))?;
        }
        writeln!(out)?;
        Ok(evidence.map_or(Ok(()), |evidence| evidence::write(evidence, subject, out))?)
    }
}
