//! `pursuit copwin`: the classical Cops and Robber question.

use std::io::Write;

use pursuit::{CopAnswer, CopCount, CopQuery};
use serde::Serialize;

use crate::census::{self, CensusArgs, Question, Subject};
use crate::console::{counted, printable};
use crate::json::json_line;
use crate::shared::Result;

pub const EXAMPLES: &str = "\
Each graph is taken as undirected; one whose file declares one-way edges needs --directed or
--undirected. Both players may pass. The cop chooses a start, then the robber, and the cop moves
first. The capture time counts the cop's moves.

Examples:
  pursuit copwin roads.csv
  set -o pipefail    # or the totals of a geng that was killed look whole
  geng -cq 9 | pursuit copwin --summary
  geng -cq 7 | pursuit copwin --filter > copwin7.g6";

#[derive(clap::Args, Debug)]
pub struct Args {
    /// Print the lines of the cop-win graphs unchanged, and nothing else (graph6 family only)
    #[arg(long, conflicts_with_all = ["summary", "json"])]
    filter: bool,

    #[command(flatten)]
    census: CensusArgs,
}

#[derive(Serialize)]
struct Report<'a> {
    case: u64,
    vertices: usize,
    cop_win: bool,
    start: Option<&'a str>,
    capture_time: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    graph6: Option<&'a str>,
}

#[derive(Serialize, Default)]
pub struct Summary {
    graphs: u64,
    cop_win: u64,
    max_capture_time: Option<u64>,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let mut query = CopQuery::default();
    (query.cops, query.directed) = (CopCount::Exactly(1), args.census.input.directed);
    query.capture_time = !args.filter;
    let summary = census::run(&OneCop(args, query), &args.census, false, out)?;
    if args.census.summary && args.census.json {
        json_line(out, &summary)?;
    } else if args.census.summary {
        let graphs = counted(summary.graphs, "graph", "graphs");
        let longest = summary.max_capture_time.map(|time| format!(", longest capture time {time}"));
        writeln!(
            out,
            "{graphs}, {}{}",
            counted(summary.cop_win, "cop-win", "cop-win"),
            longest.unwrap_or_default()
        )?;
    }
    Ok(())
}

/// One cop, with the capture time unless the lines are only passed on.
struct OneCop<'a>(&'a Args, CopQuery);

impl Question for OneCop<'_> {
    type Summary = Summary;

    fn is_filter(&self) -> bool {
        self.0.filter
    }

    fn query(&self) -> &CopQuery {
        &self.1
    }

    fn report(
        &self,
        subject: &Subject,
        answer: CopAnswer,
        summary: &mut Summary,
        out: &mut dyn Write,
    ) -> Result<()> {
        let win = answer.capture.and_then(|capture| Some((*capture.start.first()?, capture.time)));
        let (case, cop_win, capture_time) =
            (subject.number, answer.upper_bound == 1, win.map(|(_, time)| time));
        Self::add(
            summary,
            Summary { graphs: 1, cop_win: cop_win.into(), max_capture_time: capture_time },
        );
        if self.0.filter || self.0.census.summary {
            return if self.0.filter && cop_win { subject.pass_on(out) } else { Ok(()) };
        }
        let start = win.map(|(start, _)| subject.name(start));
        let (vertices, start, graph6) = (subject.vertices, start.as_deref(), subject.line());
        match start.zip(capture_time) {
            _ if self.0.census.json => {
                json_line(out, &Report { case, vertices, cop_win, start, capture_time, graph6 })
            }
            Some((start, time)) => Ok(writeln!(
                out,
                "Graph #{case}: cop-win, best start {}, capture time {time}",
                printable(start)
            )?),
            None => Ok(writeln!(out, "Graph #{case}: robber-win")?),
        }
    }

    fn add(earlier: &mut Summary, later: Summary) {
        earlier.graphs += later.graphs;
        earlier.cop_win += later.cop_win;
        earlier.max_capture_time = earlier.max_capture_time.max(later.max_capture_time);
    }
}
