//! `pursuit copwin`: the question of `cops --cops 1 --capture-time`, in the words of the classical game.

use std::borrow::Cow;
use std::io::Write;

use serde::Serialize;

use super::census::{Census, CensusArgs, Output};
use super::filter::Filter;
use super::finding::{Finding, Subject};
use super::summary::Settings;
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
    start: Option<Cow<'a, str>>,
    capture_time: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    graph6: Option<&'a str>,
}

#[derive(Serialize)]
struct Summary {
    graphs: u64,
    cop_win: u64,
    max_capture_time: Option<u64>,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let CensusArgs { summary, json, .. } = args.census;
    let settings = &Settings {
        cops: Some(1),
        capture_time: !args.filter,
        directed: args.census.input.directed,
        ..Settings::default()
    };
    let output = match (args.filter, summary, json) {
        (true, ..) => Output::Filter(&Filter::default()),
        (_, true, _) => Output::Totals,
        (.., true) => Output::Each(write_json),
        _ => Output::Each(write_text),
    };
    let census = Census {
        settings,
        query: settings.query(),
        output,
        keeps_going: false,
        allows_empty_input: false,
        cops_win_without_vertices: false,
    };
    let totals = census.run(&args.census, out)?;
    let (graphs, cop_win) = (totals.graphs, totals.cop_win);
    let max_capture_time = totals.capture_times.0.into_keys().next_back();
    if summary && json {
        json_line(out, &Summary { graphs, cop_win, max_capture_time })?;
    } else if summary {
        let (graphs, cop_win) =
            (counted(graphs, "graph", "graphs"), counted(cop_win, "cop-win", "cop-win"));
        let longest = max_capture_time.map(|time| format!(", longest capture time {time}"));
        writeln!(out, "{graphs}, {cop_win}{}", longest.unwrap_or_default())?;
    }
    Ok(())
}

fn best_start<'a>(subject: &'a Subject, finding: &Finding) -> Option<Cow<'a, str>> {
    Some(subject.name(*finding.capture.as_ref()?.start.first()?))
}

fn write_json(
    subject: &Subject,
    finding: &Finding,
    _: &Settings,
    out: &mut dyn Write,
) -> Result<()> {
    let report = Report {
        case: subject.number,
        vertices: subject.vertices,
        cop_win: finding.cop_win,
        start: best_start(subject, finding),
        capture_time: finding.capture_time(),
        graph6: subject.line(),
    };
    json_line(out, &report)
}

fn write_text(
    subject: &Subject,
    finding: &Finding,
    _: &Settings,
    out: &mut dyn Write,
) -> Result<()> {
    let case = subject.number;
    Ok(match best_start(subject, finding).zip(finding.capture_time()) {
        Some((start, time)) => {
            let start = printable(&start);
            writeln!(out, "Graph #{case}: cop-win, best start {start}, capture time {time}")
        }
        None => writeln!(out, "Graph #{case}: robber-win"),
    }?)
}
