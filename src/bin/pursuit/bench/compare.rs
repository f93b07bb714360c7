//! `pursuit compare`: one run of the engines on one input, read a case at a time.

use std::io::Write;
use std::time::Duration;

use pursuit::format::Instance;
use pursuit::memory::Bytes;
use pursuit::{Control, Engine, Error};
use serde::Serialize;

use super::race::{Case, Race, Racer, Solver, SolverArgs, agreement};
use super::timing::{Dropout, seconds_of, status};
use crate::console::brief;
use crate::input::{GraphArgs, Input};
use crate::json::json_line;
use crate::shared::{Failure, Resources, Result};
use crate::timing::parse_seconds;

pub const EXAMPLES: &str = "\
Examples:
  pursuit-gen king -n 1024 --allow-pass --seed 1 | pursuit compare
  pursuit compare big.in --timeout 10 --json

Times are for solving alone, summed over the cases. Memory is the most that one solve held.
sweep, queue and matrix solve every position: by our parallel search, the plain O(n·m) one and the
usual O(n³) one. auto does what plain pursuit does: mostly it answers only the start.";

#[derive(clap::Args, Debug)]
pub struct Args {
    /// Give up on an engine after this many seconds in all
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,

    #[command(flatten)]
    solvers: SolverArgs,

    /// Print one JSON object a line, for each engine
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    graph: GraphArgs,

    #[command(flatten)]
    resources: Resources,
}

/// The size of all cases together.
#[derive(Serialize, Clone, Copy, Default)]
struct Size {
    cases: u64,
    vertices: usize,
    edges: usize,
}

#[derive(Serialize)]
struct Report {
    engine: &'static str,
    status: &'static str,
    #[serde(flatten)]
    size: Size,
    seconds: Option<f64>,
    peak_memory_bytes: Option<u64>,
    speedup_over_matrix: Option<f64>,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    let mut input = Input::open(&args.graph, args.resources.start()?, Control::new())?;
    let mut race = Race::new(args.solvers.solvers().map(|solver| (solver, None)), args.timeout);
    let mut size = Size::default();
    input.show_reading();
    while let Some(timed) = input.next() {
        let case = timed?.case;
        let place = format!("{}: case {}", input.name, case.number());
        let Instance { graph, start, .. } =
            case.build().map_err(|error| Failure::from(error).at(&place))?;
        size.cases += 1;
        size.vertices += graph.vertex_count();
        size.edges += graph.edge_count();
        race.run(&Case { graph, starts: Vec::from_iter(start) }, &input.options)
            .map_err(|failure| failure.at(&place))?;
    }
    if args.json {
        race.racers.iter().try_for_each(|racer| json_line(out, &report(racer, &race, size)))?;
    } else {
        write_table(&race, size, args.timeout.unwrap_or_default().as_secs_f64(), out)?;
    }
    // A run in which every engine ran out of memory has failed.
    let shortages = race.racers.into_iter().map(|racer| match racer.total {
        Err(Dropout::Limit(error @ Error::OutOfMemory { .. })) => Some(error),
        _ => None,
    });
    let first = shortages.collect::<Option<Vec<_>>>().and_then(|errors| errors.into_iter().next());
    first.map_or(Ok(()), |error| Err(error.into()))
}

fn matrix<'a>(race: &'a Race) -> Option<&'a Racer<'a>> {
    race.racers.iter().find(|racer| racer.solver == Solver::Table(Engine::Matrix))
}

fn report(racer: &Racer, race: &Race, size: Size) -> Report {
    let seconds = |racer: &Racer| racer.total.as_ref().ok().map(seconds_of);
    let both = matrix(race).and_then(seconds).zip(seconds(racer)).filter(|_| size.cases > 0);
    Report {
        engine: racer.solver.name(),
        status: status(&racer.total),
        size,
        seconds: racer.total.as_ref().ok().map(|total| total.time.as_secs_f64()),
        peak_memory_bytes: racer.total.as_ref().ok().map(|total| total.peak_memory),
        speedup_over_matrix: both.map(|(matrix, own)| matrix / own),
    }
}

fn write_table(race: &Race, size: Size, timeout: f64, out: &mut dyn Write) -> Result<()> {
    writeln!(out, "{:<8}{:>12}{:>13}{:>23}", "engine", "time", "memory", "speed-up over matrix")?;
    let is_matrix_late = matrix(race)
        .is_some_and(|matrix| matches!(matrix.total, Err(Dropout::Limit(Error::TimedOut))));
    for racer in &race.racers {
        let Report { engine, speedup_over_matrix, .. } = report(racer, race, size);
        match &racer.total {
            Ok(total) => {
                let speed_up = match speedup_over_matrix {
                    Some(ratio) => format!("{ratio:.1}x"),
                    None if is_matrix_late => format!("over {:.1}x", timeout / seconds_of(total)),
                    None => "-".to_owned(),
                };
                let (time, memory) =
                    (brief(total.time.as_secs_f64()), Bytes(total.peak_memory).to_string());
                writeln!(out, "{engine:<8}{time:>12}{memory:>13}{speed_up:>23}")
            }
            Err(Dropout::Limit(Error::TimedOut)) => {
                writeln!(out, "{engine:<8}  timed out after {}", brief(timeout))
            }
            Err(Dropout::Limit(error)) => writeln!(out, "{engine:<8}  {error}"),
            Err(Dropout::Fault(fault)) => writeln!(out, "{engine:<8}  {}", fault.verdict),
        }?;
    }
    Ok(writeln!(out, "{}", agreement(race.compared, ["case", "cases"]))?)
}
