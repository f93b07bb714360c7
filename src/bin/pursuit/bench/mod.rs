//! `pursuit bench`: the engines and the user's programs on graphs of growing size.

mod chart;
pub mod compare;
mod curves;
mod data;
mod measure;
mod plan;
mod race;
mod starts;
mod table;
mod timing;
mod workload;

use std::collections::HashSet;
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use measure::{Bench, Results};
use plan::PlanArgs;
use race::SolverArgs;
use table::Table;

use crate::console::{self, BestEffort, counted};
use crate::input::would_replace;
use crate::picture::check_svg;
use crate::runner::{LimitArgs, ProgramArgs};
use crate::shared::{Failure, Resources, Result, check_writable, write_whole};
use crate::timing::parse_seconds;

pub const EXAMPLES: &str = "\
Examples:
  pursuit bench                                   four families, in about half a minute
  pursuit bench --svg scaling.svg --csv times.csv
  pursuit bench --family king --allow-pass --sizes 1024,4096 --timeout 60
  pursuit bench --svg mine.svg -- ./mine          your program beside the engines
  pursuit bench --max-n 100 --markdown -- ./mine  one that holds only 100 vertices
  pursuit bench --family random --sizes 2000 --degree 1,2,4,8,16
  pursuit bench --file roads.csv --engines auto,sweep --threads 1,2,4

The graphs are those of `pursuit-gen FAMILY -n SIZE --seed S`. sweep, queue and matrix solve every
position: by our parallel search, the plain O(n·m) one and the usual O(n³) one. auto answers one
start, as plain pursuit does, and its time is the mean over four. Times are medians, of solving
alone; beside a program, all are of whole processes. The spread is half the range between the
quartiles.";

const THREADS_HELP: &str =
    "Worker threads; several numbers give auto and sweep a row for each [default: all cores]";

const PROGRAM_MEMORY_HELP: &str =
    "The memory that a program may have resident, such as 256M [default: that of --memory-limit]";

#[derive(clap::Args, Debug)]
#[command(mut_arg("program_memory", |memory| memory.help(PROGRAM_MEMORY_HELP)))]
#[command(mut_arg("threads", |threads| threads.value_delimiter(',').value_name("A,B,...").help(THREADS_HELP)))]
pub struct Args {
    #[command(flatten)]
    solvers: SolverArgs,

    /// Stop a run after this long, and drop its engine from larger sizes [default: 1, or 10 with --sizes or --file]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,

    /// Runs of each engine on each graph [default: 3, and more while they are quick]
    #[arg(long, value_name = "R", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    repeats: Option<u32>,

    /// Print one JSON object, with the machine, the rows and the exponents
    #[arg(long)]
    json: bool,

    /// Print the table in Markdown
    #[arg(long, conflicts_with = "json")]
    markdown: bool,

    /// Also write the table as CSV
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,

    /// Also draw time, memory and threads, on logarithmic axes
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,

    #[command(flatten)]
    limits: LimitArgs,

    #[command(flatten)]
    programs: ProgramArgs,

    #[command(flatten)]
    graphs: PlanArgs,

    #[command(flatten)]
    resources: Resources,
}

impl Args {
    fn check_outputs(&self) -> Result<()> {
        self.csv.iter().try_for_each(|path| check_writable(path))?;
        self.svg.iter().try_for_each(|path| check_svg(path))?;
        if self.csv.is_some() && self.csv == self.svg {
            return Err(Failure::Input("--csv and --svg name the same file".to_owned()));
        }
        let is_input =
            |path: &&PathBuf| self.graphs.files.iter().any(|file| would_replace(path, Some(file)));
        let replaced = self.csv.iter().chain(&self.svg).find(is_input);
        replaced.map_or(Ok(()), |path| {
            Err(Failure::Input("the output would replace an input".to_owned()).at(path.display()))
        })
    }
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
    args.check_outputs()?;
    let usual_timeout = Duration::from_secs(if args.graphs.has_own_sizes() { 10 } else { 1 });
    let limits = args.limits.with_timeout(args.timeout.unwrap_or(usual_timeout))?;
    let programs = args.programs.programs(limits)?;
    if programs.is_empty() && limits.memory.or(limits.stack).is_some() {
        return Err(Failure::Input(
            "--program-memory and --stack are for a program; give one after --".to_owned(),
        ));
    }
    let plan = args.graphs.plan(!programs.is_empty())?;
    let bench = Bench::new(args, programs, limits)?;
    // Files that were asked for, and the exit code of a wrong program, outlast a closed pipe.
    let is_kept = args.csv.is_some() || args.svg.is_some() || bench.times_processes();
    let out: &mut dyn Write = if is_kept { &mut BestEffort(out) } else { out };
    let (mut results, table) =
        (Results::new(&bench, &plan), Table::new(&bench, &plan, args.markdown));
    (!args.json).then(|| table.write_head(out)).transpose()?;
    let measured = bench.measure(&plan, &mut |row| {
        (!args.json).then(|| table.write_row(&row, out).and_then(|()| out.flush())).transpose()?;
        results.rows.push(row);
        Ok(())
    });
    console::end_task();
    // What was measured before memory ran out is still right. After the engines disagree, nothing is.
    if !results.rows.is_empty() && !matches!(measured, Err(Failure::Check(_))) {
        if args.json {
            data::write_json(&results, out)
        } else {
            Ok(table.write_summary(&results, out)?)
        }?;
        out.flush()?;
        if let Some(path) = &args.csv {
            write_whole(path, |out| Ok(data::write_csv(&results, out)?))?;
        }
        if let Some(path) = &args.svg {
            let svg = chart::draw(&results)?;
            write_whole(path, |out| Ok(out.write_all(svg.as_bytes())?))?;
        }
    }
    measured?;
    report_faults(&results)
}

/// Fails if a program was wrong or crashed, and says what to do about it.
fn report_faults(results: &Results) -> Result<()> {
    const CONTEST_VERTICES: usize = 100;
    let programs: HashSet<_> = results.faults().map(|(row, _)| row.entrant).collect();
    if programs.is_empty() {
        return Ok(());
    }
    let has_answered =
        |entrant| results.rows.iter().any(|row| row.entrant == entrant && row.timing.is_ok());
    let is_too_large = results
        .faults()
        .all(|(row, _)| row.size.max_vertices > CONTEST_VERTICES && has_answered(row.entrant));
    let advice = match is_too_large {
        true => format!(
            ", but only on over {CONTEST_VERTICES} vertices; --max-n gives the most that a program holds"
        ),
        false => "; pursuit stress finds a small case".to_owned(),
    };
    let programs = counted(programs.len() as u64, "program", "programs");
    Err(Failure::Check(format!("{programs} gave a wrong answer or crashed{advice}")))
}
