//! Who takes part, and their times on each input.

use std::ffi::OsString;
use std::fs::File;

use pursuit::generate::{Family, Generator, Recipe, Starts};
use pursuit::{Engine, Error};
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::Args;
use super::plan::{Series, Source};
use super::race::{Race, Solver};
use super::timing::{Dropout, Finish, Timing};
use super::workload::{Size, Workload};
use crate::console::{self, printable};
use crate::runner::{Attempt, Fault, Limits, Program, Usage, Verdict, input_file};
use crate::shared::{Failure, Memory, Result};

/// A program first gets this many cases of up to this many vertices. One start of a large graph says little
/// about whether it is right.
const TRIAL_CASES: u64 = 30;
const TRIAL_VERTICES: u32 = 12;

/// The runs that measure how long a process takes to start.
const STARTUP_RUNS: u32 = 7;

/// An engine on some threads, or a program.
pub(super) struct Entrant {
    pub(super) name: String,
    /// The solver and its number of threads are `None` for a user's program.
    pub(super) solver: Option<Solver>,
    pub(super) threads: Option<usize>,
    /// The threads that it runs on, unless it has all.
    pool: Option<ThreadPool>,
    /// The command that runs it, if whole processes are timed.
    process: Option<Program>,
    /// The seconds that its process takes for next to no work, or 0 if that is not known.
    pub(super) startup: f64,
}

pub(super) struct Bench {
    pub(super) entrants: Vec<Entrant>,
    pub(super) limits: Limits,
    /// The seed of the graphs, or `None` if they are files.
    pub(super) seed: Option<u64>,
    pub(super) allow_pass: bool,
    /// The most vertices that a program may be given in a case.
    max_vertices: u32,
    memory: Memory,
    repeats: Option<u32>,
}

/// One entrant on one input.
pub(super) struct Row<'a> {
    /// The place of the input's series in the plan.
    pub(super) series: usize,
    /// The place of the entrant in the bench.
    pub(super) entrant: usize,
    pub(super) source: &'a Source,
    pub(super) size: Size,
    /// What the time is of: `table`, `start`, `counts` or `process`.
    pub(super) timed: &'static str,
    pub(super) timing: Finish<Timing>,
    /// How many times faster the entrant is than `matrix`, than `queue`, and than itself on its
    /// fewest threads.
    pub(super) speed_ups: [Option<f64>; 3],
    /// The last of those speed-ups, as a share of what its further threads could give at best.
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
                    startup: 0.0,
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
                startup: 0.0,
            }
        }));
        for entrant in entrants.iter_mut().filter(|entrant| entrant.process.is_some()) {
            entrant.startup = entrant.time_startup()?;
        }
        let (seed, allow_pass) =
            (args.graphs.files.is_empty().then_some(args.graphs.seed), args.graphs.allow_pass);
        Ok(Self {
            entrants,
            limits,
            seed,
            allow_pass,
            max_vertices: args.graphs.max_vertices(),
            memory,
            repeats: args.repeats,
        })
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
        // A program that has failed the trial gets one row, which says so.
        let mut failed_trial = self.trial()?;
        let mut sound = Vec::from_iter(0..self.entrants.len());
        for (place, series) in plan.iter().enumerate() {
            let mut running = sound.clone();
            for source in &series.inputs {
                if running.is_empty() {
                    break;
                }
                sound.retain(|&entrant| failed_trial[entrant].is_none());
                let workload = source.load(self.times_processes(), &self.memory)?;
                let rows = self.rows(place, source, &workload, &running, &mut failed_trial)?;
                let goes_on = |row: &&Row| {
                    sound.contains(&row.entrant) && (row.timing.is_ok() || !series.is_generated())
                };
                running = rows.iter().filter(goes_on).map(|row| row.entrant).collect();
                rows.into_iter().try_for_each(&mut *found)?;
            }
        }
        Ok(())
    }

    /// For each entrant, how it has failed on small cases, if it has. This also warms a program up.
    fn trial(&self) -> Result<Vec<Option<Dropout>>> {
        if !self.times_processes() {
            return Ok(vec![None; self.entrants.len()]);
        }
        let mut recipe = Recipe::new(Family::Mixed, TRIAL_VERTICES.min(self.max_vertices));
        (recipe.starts, recipe.allow_pass) = (Starts::Balanced, self.allow_pass);
        let cases = Generator::new(recipe, 1, TRIAL_CASES).expect("two vertices are enough");
        let cases = cases.collect::<std::result::Result<_, _>>()?;
        let workload = Workload::generated(cases, None, true, &self.memory)?;
        let answers = workload.answers(&self.memory.options())?;
        let attempt = |entrant: &Entrant| match entrant.attempt(&workload.texts[0], &answers[0])? {
            Err(Dropout::Fault(mut fault)) => {
                fault.detail =
                    format!("in a first trial on {TRIAL_CASES} small cases: {}", fault.detail);
                Ok(Some(Dropout::Fault(fault)))
            }
            // Running out of time or memory is what a benchmark is there to find.
            _ => Ok(None),
        };
        self.entrants.iter().map(attempt).collect()
    }

    fn rows<'a>(
        &self,
        series: usize,
        source: &'a Source,
        workload: &Workload,
        running: &[usize],
        failed_trial: &mut [Option<Dropout>],
    ) -> Result<Vec<Row<'a>>> {
        let size = workload.size();
        let finishes = match self.times_processes() {
            true => self.time_processes(workload, running, failed_trial),
            false => self.time_solvers(workload, running),
        };
        let finishes = finishes.map_err(|failure| {
            failure.at(format_args!("{} with {} vertices", source.label(), size.max_vertices))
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
                size,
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
        failed_trial: &mut [Option<Dropout>],
    ) -> Result<Vec<Finish<Timing>>> {
        let (texts, answers) = (&workload.texts, workload.answers(&self.memory.options())?);
        let time = |&place: &usize| {
            if let Some(dropout) = failed_trial[place].take() {
                return Ok(Err(dropout));
            }
            let entrant = &self.entrants[place];
            console::set_task(format_args!("running {}", entrant.name));
            // The time of `auto` depends on the start, so each of its runs is the mean over all the
            // texts. The others get one text in each run, in turn.
            let texts_a_run = if entrant.solver == Some(Solver::Auto) { texts.len() } else { 1 };
            let mut turns = texts.iter().zip(&answers).cycle();
            Timing::of_runs(self.repeats, || {
                let mut mean = Usage::default();
                for (text, answers) in turns.by_ref().take(texts_a_run) {
                    let usage = match entrant.attempt(text, answers)? {
                        Ok(usage) => usage,
                        dropout => return Ok(dropout),
                    };
                    mean.time += usage.time / texts_a_run as u32;
                    mean.peak_memory = mean.peak_memory.max(usage.peak_memory);
                }
                Ok(Ok(mean))
            })
        };
        running.iter().map(time).collect()
    }
}

impl Entrant {
    /// The median time of the entrant's process on the smallest legal input.
    fn time_startup(&self) -> Result<f64> {
        let text = input_file(|out| out.write_all(b"1\n2 1\n1 2\n1 2\n"))?;
        let timing = Timing::of_runs(Some(STARTUP_RUNS), || self.attempt(&text, "Case #1: No\n"))?;
        Ok(timing.map_or(0.0, |timing| timing.median()))
    }

    /// Runs the entrant's process once. A mistake of one of our own engines is a failure.
    fn attempt(&self, text: &File, answers: &str) -> Result<Finish<Usage>> {
        let process = self.process.as_ref().expect("all entrants are processes, or none is");
        let Attempt { fault, usage } = process.attempt(text, answers)?;
        let Some(fault) = fault else { return Ok(Ok(usage)) };
        let no_room = Dropout::Limit(Error::OutOfMemory { needed: usage.peak_memory, limit: None });
        Ok(Err(match (fault.verdict, self.solver) {
            (Verdict::Timeout, _) => Dropout::Limit(Error::TimedOut),
            (Verdict::MemoryLimit, _) => no_room,
            (Verdict::Crash(status), Some(_)) if status.code() == Some(3) => no_room,
            (verdict, Some(_)) => {
                return Err(Failure::Check(format!("{}: {verdict}: {}", self.name, fault.detail)));
            }
            (_, None) => Dropout::Fault(fault),
        }))
    }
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

impl<'a> Results<'a> {
    pub(super) fn new(bench: &'a Bench, plan: &'a [Series]) -> Self {
        Self { bench, plan, rows: Vec::new() }
    }

    /// The rows in which a program has crashed, or has printed something other than the answers.
    pub(super) fn faults(&self) -> impl Iterator<Item = (&Row<'a>, &Fault)> + Clone {
        self.rows.iter().filter_map(|row| match &row.timing {
            Err(Dropout::Fault(fault)) => Some((row, fault)),
            _ => None,
        })
    }
}
