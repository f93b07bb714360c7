//! Who takes part, and their times on each input.

use std::ffi::OsString;

use pursuit::generate::{Family, Generator, Recipe, Starts};
use pursuit::{Engine, Error};
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::Args;
use super::race::{Race, Solver};
use super::timing::{Dropout, Finish, Timing};
use super::workloads::{Series, Source, Workload};
use crate::console::{self, printable};
use crate::runner::{Limits, Program, Verdict};
use crate::shared::{Failure, Memory, Result};
use crate::solve::verdict;

/// A program first gets this many cases of up to this many vertices. One start of a large graph says little
/// about whether it is right.
const TRIAL_CASES: u64 = 30;
const TRIAL_VERTICES: u32 = 12;

/// An engine on some threads, or a program.
pub(super) struct Entrant {
    pub(super) name: String,
    /// Both are `None` for a user's program.
    pub(super) solver: Option<Solver>,
    pub(super) threads: Option<usize>,
    /// Its threads, unless it has all.
    pool: Option<ThreadPool>,
    /// What runs it, if whole processes are timed.
    process: Option<Program>,
}

pub(super) struct Bench {
    pub(super) entrants: Vec<Entrant>,
    pub(super) limits: Limits,
    /// Of the graphs, unless they are files.
    pub(super) seed: Option<u64>,
    pub(super) allow_pass: bool,
    memory: Memory,
    repeats: Option<u32>,
}

/// One entrant on one input.
pub(super) struct Row<'a> {
    /// Places in the plan, and in the bench.
    pub(super) series: usize,
    pub(super) entrant: usize,
    pub(super) source: &'a Source,
    /// Of all cases together.
    pub(super) vertices: usize,
    pub(super) edges: usize,
    /// What the time is of: `table`, `start`, `counts` or `process`.
    pub(super) timed: &'static str,
    pub(super) timing: Finish<Timing>,
    /// Over `matrix`, over `queue`, and over itself on its fewest threads.
    pub(super) speed_ups: [Option<f64>; 3],
    /// The last of those, as a share of what its threads could give.
    pub(super) efficiency: Option<f64>,
}

pub(super) struct Results<'a> {
    pub(super) bench: &'a Bench,
    pub(super) plan: &'a [Series],
    pub(super) rows: Vec<Row<'a>>,
}

impl Bench {
    pub(super) fn new(args: &Args, programs: Vec<Program>, limits: Limits) -> Result<Self> {
        let (memory, all) = (args.resources.start()?, rayon::current_num_threads());
        let mut counts: Vec<_> = args
            .resources
            .threads
            .iter()
            .map(|&count| all.min(count.into()))
            .chain([all])
            .collect();
        counts.sort_unstable();
        counts.dedup();
        let mut entrants = Vec::new();
        for solver in args.solvers.solvers() {
            for &threads in if solver.is_parallel() { &counts[..] } else { &[1] } {
                let pool = || {
                    ThreadPoolBuilder::new()
                        .num_threads(threads)
                        .build()
                        .map_err(|_| Error::Threads(threads))
                };
                entrants.push(Entrant {
                    name: solver.name().to_owned(),
                    solver: Some(solver),
                    threads: Some(threads),
                    pool: (solver.is_parallel() && threads < all && programs.is_empty())
                        .then(pool)
                        .transpose()?,
                    process: (!programs.is_empty())
                        .then(|| own_process(solver, threads, &memory, limits))
                        .transpose()?,
                });
            }
        }
        entrants.extend(programs.into_iter().map(|mut program| {
            // Sizes grow until a program drops out, which must come before the machine does.
            program.limits.memory = limits.memory.or(Some(memory.bytes));
            Entrant {
                name: printable(&program.line()),
                solver: None,
                threads: None,
                pool: None,
                process: Some(program),
            }
        }));
        let (seed, allow_pass) = (
            args.workloads.files.is_empty().then_some(args.workloads.seed),
            args.workloads.allow_pass,
        );
        Ok(Self { entrants, limits, seed, allow_pass, memory, repeats: args.repeats })
    }

    /// A program can only be timed whole, so then the engines are too.
    pub(super) fn times_processes(&self) -> bool {
        self.entrants.iter().any(|entrant| entrant.process.is_some())
    }

    /// Whether some engine runs on several numbers of threads.
    pub(super) fn varies_threads(&self) -> bool {
        self.entrants
            .array_windows()
            .any(|[one, next]| one.solver.is_some() && one.solver == next.solver)
    }

    /// Calls `found` with each row as it comes.
    pub(super) fn measure<'a>(
        &self,
        plan: &'a [Series],
        found: &mut dyn FnMut(Row<'a>) -> Result<()>,
    ) -> Result<()> {
        let (mut failed, mut sound) = (self.trial()?, Vec::from_iter(0..self.entrants.len()));
        for (place, series) in plan.iter().enumerate() {
            let mut running = sound.clone();
            for source in &series.inputs {
                if running.is_empty() {
                    break;
                }
                let workload = source.load(self.times_processes(), &self.memory)?;
                let rows = self.rows(place, source, &workload, &running, &mut failed)?;
                sound.retain(|&entrant| {
                    !rows.iter().any(|row| row.entrant == entrant && row.is_faulty())
                });
                running = rows
                    .iter()
                    .filter(|row| row.timing.is_ok() || !series.is_generated())
                    .map(|row| row.entrant)
                    .collect();
                running.retain(|entrant| sound.contains(entrant));
                rows.into_iter().try_for_each(&mut *found)?;
            }
        }
        Ok(())
    }

    /// For each entrant, how it has failed on small cases, if it has. This also warms a program up.
    fn trial(&self) -> Result<Vec<Option<Dropout>>> {
        let mut recipe = Recipe::new(Family::Mixed, TRIAL_VERTICES);
        (recipe.starts, recipe.allow_pass) = (Starts::Balanced, self.allow_pass);
        let count = if self.times_processes() { TRIAL_CASES } else { 0 };
        let cases = Generator::new(recipe, 1, count).expect("any family has so few vertices");
        let workload = Workload::of(
            &cases.collect::<std::result::Result<Vec<_>, _>>()?,
            self.times_processes(),
        )?;
        let answers = self.answers(&workload)?;
        let attempt = |entrant: &Entrant| {
            let Some((program, text)) = entrant.process.as_ref().zip(workload.text.as_ref()) else {
                return Ok(None);
            };
            let fault = program
                .attempt(text, &answers)?
                .fault
                .filter(|fault| entrant.solver.is_none() && is_a_mistake(fault.verdict));
            Ok(fault.map(|mut fault| {
                fault.detail =
                    format!("in a first trial on {TRIAL_CASES} small cases: {}", fault.detail);
                Dropout::Fault(fault)
            }))
        };
        self.entrants.iter().map(attempt).collect()
    }

    fn rows<'a>(
        &self,
        series: usize,
        source: &'a Source,
        workload: &Workload,
        running: &[usize],
        failed: &mut [Option<Dropout>],
    ) -> Result<Vec<Row<'a>>> {
        let sum = |size: fn(&pursuit::Graph) -> usize| {
            workload.cases.iter().map(|case| size(&case.graph)).sum()
        };
        let (vertices, edges) =
            (sum(pursuit::Graph::vertex_count), sum(pursuit::Graph::edge_count));
        let finishes = match self.times_processes() {
            true => self.time_processes(workload, running, failed),
            false => self.time_solvers(workload, running),
        };
        let finishes = finishes.map_err(|failure| {
            failure.at(format_args!("{} with {vertices} vertices", source.label()))
        })?;
        let has_starts = workload.cases.iter().all(|case| !case.starts.is_empty());
        let median = |solver: Option<Solver>| {
            let place = running
                .iter()
                .position(|&entrant| solver.is_some() && self.entrants[entrant].solver == solver)?;
            Some((finishes[place].as_ref().ok()?.median(), self.entrants[running[place]].threads?))
        };
        let row = |(&place, timing): (&usize, &Finish<Timing>)| {
            let (entrant, own) = (&self.entrants[place], timing.as_ref().ok().map(Timing::median));
            let itself = median(
                entrant.solver.filter(|solver| solver.is_parallel() && self.varies_threads()),
            );
            let [matrix, queue] =
                [Engine::Matrix, Engine::Queue].map(|engine| median(Some(Solver::Table(engine))));
            let speed_ups = [matrix, queue, itself].map(|baseline| Some(baseline?.0 / own?));
            let efficiency = || Some(speed_ups[2]? * itself?.1 as f64 / entrant.threads? as f64);
            let timed = match entrant.solver {
                _ if self.times_processes() => "process",
                Some(Solver::Auto) if has_starts => "start",
                Some(Solver::Auto) => "counts",
                _ => "table",
            };
            Row {
                series,
                entrant: place,
                source,
                vertices,
                edges,
                timed,
                timing: timing.clone(),
                speed_ups,
                efficiency: efficiency(),
            }
        };
        Ok(running.iter().zip(&finishes).map(row).collect())
    }

    /// In the first run the solvers race each other, which checks their answers. Each then runs on alone.
    fn time_solvers(&self, workload: &Workload, running: &[usize]) -> Result<Vec<Finish<Timing>>> {
        let options = self.memory.options();
        let race = |places: &[usize]| -> Result<Vec<_>> {
            let entrants = places.iter().map(|&place| &self.entrants[place]);
            let solvers =
                entrants.filter_map(|entrant| Some((entrant.solver?, entrant.pool.as_ref())));
            let mut race = Race::new(solvers, Some(self.limits.timeout));
            workload.cases.iter().try_for_each(|case| race.run(case, &options))?;
            Ok(race.racers.into_iter().map(|racer| racer.total).collect())
        };
        let repeat = |(&place, first_run)| {
            let mut first_run = Some(first_run);
            Timing::of_runs(self.repeats, || match first_run.take() {
                Some(run) => Ok(run),
                None => Ok(race(&[place])?.remove(0)),
            })
        };
        running.iter().zip(race(running)?).map(repeat).collect()
    }

    fn time_processes(
        &self,
        workload: &Workload,
        running: &[usize],
        failed: &mut [Option<Dropout>],
    ) -> Result<Vec<Finish<Timing>>> {
        let (answers, text) =
            (self.answers(workload)?, workload.text.as_ref().expect("processes get a text"));
        let time = |&place: &usize| {
            let (Entrant { name, solver, process, .. }, mut failure) =
                (&self.entrants[place], failed[place].take());
            console::set_task(format_args!("running {name}"));
            Timing::of_runs(self.repeats, || {
                if let Some(dropout) = failure.take() {
                    return Ok(Err(dropout));
                }
                let attempt =
                    process.as_ref().expect("all or none are processes").attempt(text, &answers)?;
                let Some(fault) = attempt.fault else {
                    return Ok(Ok(attempt.usage));
                };
                let no_room = Error::OutOfMemory { needed: attempt.usage.peak_memory, limit: None };
                match (fault.verdict, solver) {
                    (Verdict::Timeout, _) => Ok(Err(Dropout::Limit(Error::TimedOut))),
                    (Verdict::MemoryLimit, _) => Ok(Err(Dropout::Limit(no_room))),
                    (Verdict::Crash(status), Some(_)) if status.code() == Some(3) => {
                        Ok(Err(Dropout::Limit(no_room)))
                    }
                    (_, Some(_)) => {
                        Err(Failure::Check(format!("{name}: {}: {}", fault.verdict, fault.detail)))
                    }
                    (_, None) => Ok(Err(Dropout::Fault(fault))),
                }
            })
        };
        running.iter().map(time).collect()
    }

    fn answers(&self, workload: &Workload) -> Result<String> {
        let starts =
            workload.cases.iter().filter_map(|case| Some((&case.graph, *case.starts.first()?)));
        let answer = |(number, (graph, start)): (u64, _)| {
            let outcome = pursuit::winner(graph, start, &self.memory.options())?.outcome;
            Ok(format!("Case #{number}: {}\n", verdict(outcome)))
        };
        (1..).zip(starts).map(answer).collect()
    }
}

/// Running out of time or memory is what a benchmark is there to find.
fn is_a_mistake(verdict: Verdict) -> bool {
    !matches!(verdict, Verdict::Timeout | Verdict::MemoryLimit)
}

/// This program, as a user would run it on standard input.
fn own_process(solver: Solver, threads: usize, memory: &Memory, limits: Limits) -> Result<Program> {
    let own = std::env::current_exe()
        .map_err(|error| Failure::Resources(format!("cannot find pursuit itself: {error}")))?;
    let mut flags =
        vec![format!("--threads={threads}"), format!("--memory-limit={}", memory.bytes)];
    flags.extend((solver != Solver::Auto).then(|| format!("--engine={}", solver.name())));
    let command: Vec<_> =
        [own.into()].into_iter().chain(flags.into_iter().map(OsString::from)).collect();
    Program::new(&command, Limits { memory: None, stack: None, ..limits })
}

impl Row<'_> {
    pub(super) fn is_faulty(&self) -> bool {
        matches!(self.timing, Err(Dropout::Fault(_)))
    }
}

impl<'a> Results<'a> {
    pub(super) fn new(bench: &'a Bench, plan: &'a [Series]) -> Self {
        Self { bench, plan, rows: Vec::new() }
    }

    /// A program has no row after its fault.
    pub(super) fn faulty_programs(&self) -> usize {
        self.rows.iter().filter(|row| row.is_faulty()).count()
    }
}
