//! `pursuit compare`: the engines side by side.

use std::io::Write;
use std::time::Duration;

use pursuit::format::Instance;
use pursuit::memory::Bytes;
use pursuit::{Control, Engine, Error};
use serde::Serialize;

use crate::console::brief;
use crate::input::{GraphArgs, Input};
use crate::json::json_line;
use crate::race::{Dropout, Entrant, Finish, Solver, Timing, agreement, race, status};
use crate::shared::{Failure, Resources, Result, one_of};
use crate::timing::parse_seconds;

pub const EXAMPLES: &str = "\
Examples:
  pursuit-gen king -n 1024 --allow-pass --seed 1 | pursuit compare
  pursuit compare big.in --timeout 10 --json

Times are for solving alone, summed over the cases. Memory is the most that one solve held.
The engines solve every position. auto does what plain pursuit does: mostly it answers only the start.";

#[derive(clap::Args, Debug)]
pub struct Args {
    /// Give up on an engine after this many seconds in all
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,

    /// The engines to run
    #[arg(long, value_delimiter = ',', default_value = "auto,sweep,queue,matrix", value_parser = one_of(Solver::ALL, Solver::name))]
    engines: Vec<Solver>,

    /// Print one JSON object a line, for each engine
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    graph: GraphArgs,

    #[command(flatten)]
    resources: Resources,
}

/// Of all cases together.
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
    // For each engine, its cases so far as one run.
    let engines = Solver::ALL.iter().filter(|engine| args.engines.contains(engine));
    let mut totals: Vec<(Solver, Finish)> = engines
        .map(|&engine| (engine, Ok(Timing { seconds: vec![0.0], peak_memory: 0 })))
        .collect();
    let (name, options, mut size, mut compared) =
        (input.name.clone(), input.options.clone(), Size::default(), 0);
    input.show_reading();
    for timed in &mut input {
        let case = timed?.case;
        let place = format!("{name}: case {}", case.number());
        let Instance { graph, start, .. } =
            case.build().map_err(|error| Failure::from(error).at(&place))?;
        let left = |total: &Timing| {
            Some(args.timeout?.saturating_sub(Duration::from_secs_f64(total.median())))
        };
        let entrants: Vec<_> = totals
            .iter()
            .filter_map(|(engine, total)| {
                Some(Entrant { solver: *engine, timeout: left(total.as_ref().ok()?), pool: None })
            })
            .collect();
        let finishes = race(&[(graph.clone(), start)], &entrants, Some(1), &options)
            .map_err(|failure| failure.at(&place))?;
        compared += usize::from(finishes.iter().flatten().count() > 1);
        for ((_, total), finish) in totals.iter_mut().filter(|total| total.1.is_ok()).zip(finishes)
        {
            let (seconds, peak) =
                total.as_ref().map_or((0.0, 0), |sum| (sum.median(), sum.peak_memory));
            *total = finish.map(|own| Timing {
                seconds: vec![seconds + own.median()],
                peak_memory: peak.max(own.peak_memory),
            });
        }
        size = Size {
            cases: size.cases + 1,
            vertices: size.vertices + graph.vertex_count(),
            edges: size.edges + graph.edge_count(),
        };
    }
    let matrix =
        totals.iter().find(|total| total.0 == Solver::Table(Engine::Matrix)).map(|total| &total.1);
    if !args.json {
        writeln!(
            out,
            "{:<8}{:>12}{:>13}{:>23}",
            "engine", "time", "memory", "speed-up over matrix"
        )?;
    }
    totals
        .iter()
        .try_for_each(|(engine, total)| write_row(args, *engine, total, matrix, size, out))?;
    if !args.json {
        writeln!(out, "{}", agreement(compared, ["case", "cases"]))?;
    }
    let shortages = totals.into_iter().map(|total| match total.1 {
        Err(Dropout::Limit(error @ Error::OutOfMemory { .. })) => Some(error),
        _ => None,
    });
    let first = shortages.collect::<Option<Vec<_>>>().and_then(|errors| errors.into_iter().next());
    first.map_or(Ok(()), |error| Err(error.into()))
}

fn write_row(
    args: &Args,
    engine: Solver,
    total: &Finish,
    matrix: Option<&Finish>,
    size: Size,
    out: &mut dyn Write,
) -> Result<()> {
    let (timing, timeout) = (total.as_ref().ok(), args.timeout.unwrap_or_default().as_secs_f64());
    let (seconds, peak_memory_bytes) = timing.map(|own| (own.median(), own.peak_memory)).unzip();
    let speedup_over_matrix =
        matrix.and_then(|matrix| Some(matrix.as_ref().ok()?.median() / seconds?));
    let speed_up = match (speedup_over_matrix.filter(|ratio| ratio.is_finite()), matrix, seconds) {
        (Some(ratio), ..) => format!("{ratio:.1}x"),
        (_, Some(Err(Dropout::Limit(Error::TimedOut))), Some(seconds)) => {
            format!("over {:.1}x", timeout / seconds)
        }
        _ => "-".to_owned(),
    };
    let engine = engine.name();
    match total {
        _ if args.json => {
            let status = status(total);
            json_line(
                out,
                &Report { engine, status, size, seconds, peak_memory_bytes, speedup_over_matrix },
            )?
        }
        Ok(own) => {
            let (time, memory) = (brief(own.median()), Bytes(own.peak_memory).to_string());
            writeln!(out, "{engine:<8}{time:>12}{memory:>13}{speed_up:>23}")?
        }
        Err(Dropout::Limit(Error::TimedOut)) => {
            writeln!(out, "{engine:<8}  timed out after {}", brief(timeout))?
        }
        Err(Dropout::Limit(error)) => writeln!(out, "{engine:<8}  {error}")?,
        Err(Dropout::Fault(fault)) => writeln!(out, "{engine:<8}  {}", fault.verdict)?,
    }
    Ok(())
}
