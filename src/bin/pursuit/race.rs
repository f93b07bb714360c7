//! Times the engines on some graphs, and checks that they agree, for `compare` and `bench`.

use std::time::{Duration, Instant};

use pursuit::{
    Control, Engine, Error, Game, Graph, Options, Player, Position, Rules, Verdicts, trial,
};
use rayon::ThreadPool;

use crate::console;
use crate::runner::Fault;
use crate::shared::{Failure, Result};
use crate::timing::timed;

/// Without a number of runs: the fewest runs and the most, and the seconds after which no more start.
const FEWEST_RUNS: usize = 3;
const MOST_RUNS: usize = 101;
const QUICK_SECONDS: f64 = 0.05;

/// One of our own ways to an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solver {
    /// What plain `pursuit` does: it answers the start, or without one counts all starts.
    Auto,
    /// The table of all positions.
    Table(Engine),
}

impl Solver {
    pub const ALL: &[Self] = &[
        Self::Auto,
        Self::Table(Engine::Sweep),
        Self::Table(Engine::Queue),
        Self::Table(Engine::Matrix),
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Table(engine) => engine.name(),
        }
    }

    pub fn is_parallel(self) -> bool {
        matches!(self, Self::Auto | Self::Table(Engine::Sweep))
    }
}

/// A graph with its start, if it has one.
pub type Case = (Graph, Option<Position>);

/// A solver, with its time for one run and its threads. Without a pool it has all.
pub struct Entrant<'a> {
    pub solver: Solver,
    pub timeout: Option<Duration>,
    pub pool: Option<&'a ThreadPool>,
}

/// Why an engine or a program has no time.
#[derive(Clone)]
pub enum Dropout {
    /// Time or memory.
    Limit(Error),
    Fault(Fault),
}

pub type Finish = std::result::Result<Timing, Dropout>;

#[derive(Clone)]
pub struct Timing {
    /// Of each run, in ascending order. There is at least one.
    pub seconds: Vec<f64>,
    pub peak_memory: u64,
}

impl Timing {
    /// Calls `run`, which gives its seconds and its bytes, `runs` times or for as long as is usual.
    pub fn of_runs(
        runs: Option<u32>,
        mut run: impl FnMut() -> Result<std::result::Result<(f64, u64), Dropout>>,
    ) -> Result<Finish> {
        let mut timing = Self { seconds: Vec::new(), peak_memory: 0 };
        loop {
            let (seconds, bytes) = match run()? {
                Ok(usage) => usage,
                Err(dropout) => return Ok(Err(dropout)),
            };
            // A coarse clock can give 0, which has no logarithm.
            timing.seconds.push(seconds.max(1e-9));
            timing.peak_memory = timing.peak_memory.max(bytes);
            let is_quick = runs.is_none() && timing.seconds.iter().sum::<f64>() < QUICK_SECONDS;
            let usual = if is_quick { MOST_RUNS } else { FEWEST_RUNS };
            if timing.seconds.len() >= runs.map_or(usual, |runs| runs as usize) {
                timing.seconds.sort_by(f64::total_cmp);
                return Ok(Ok(timing));
            }
        }
    }

    pub fn quantile(&self, share: f64) -> f64 {
        let place = share * (self.seconds.len() - 1) as f64;
        let [below, above] = [place.floor(), place.ceil()].map(|run| self.seconds[run as usize]);
        below + (above - below) * place.fract()
    }

    pub fn median(&self) -> f64 {
        self.quantile(0.5)
    }

    /// Half the range between the quartiles, as a share of the median.
    pub fn spread(&self) -> f64 {
        (self.quantile(0.75) - self.quantile(0.25)) / 2.0 / self.median()
    }
}

/// The word for a finish in JSON and CSV.
pub fn status(finish: &Finish) -> &'static str {
    match finish {
        Ok(_) => "ok",
        Err(Dropout::Limit(Error::TimedOut)) => "timeout",
        Err(Dropout::Limit(_)) => "out_of_memory",
        Err(Dropout::Fault(fault)) => fault.verdict.labels()[1],
    }
}

/// What a solver has found out about one case.
struct Answer {
    winner: Option<Player>,
    counts: Option<[u64; 2]>,
    table: Option<Verdicts>,
    peak_memory: u64,
}

impl Answer {
    fn find(
        solver: Solver,
        (graph, start): &Case,
        options: &Options,
    ) -> std::result::Result<Self, Error> {
        let engine = if let Solver::Table(engine) = solver { Some(engine) } else { None };
        let game =
            Game::new(graph, &Rules::new(), &options.clone().engine(engine.unwrap_or_default()))?;
        let table = engine.map(|_| game.verdicts()).transpose()?;
        let counts = (table.is_some() || start.is_none()).then(|| game.counts()).transpose()?;
        Ok(Self {
            winner: start
                .map(|start| game.outcome(&start))
                .transpose()?
                .map(|verdict| verdict.winner),
            counts: counts.map(|counts| [counts.lost_bob_to_move, counts.lost_alice_to_move]),
            table,
            peak_memory: game.peak_memory(),
        })
    }

    /// Where two answers differ. Probing all positions is only affordable once a baseline has filled them.
    fn difference(&self, other: &Self, probes_all: bool) -> Option<String> {
        let tables = self.table.as_ref().zip(other.table.as_ref()).filter(|_| probes_all);
        let counts = self.counts.zip(other.counts).filter(|(own, other)| own != other);
        tables
            .and_then(|(own, other)| trial::difference(own, other))
            .or(counts.map(|counts| format!("the counts {counts:?}")))
            .or((self.winner != other.winner).then(|| "the start".to_owned()))
    }
}

/// Has each entrant answer all `cases` in each run. All that finish must agree on all that they answer.
pub fn race(
    cases: &[Case],
    entrants: &[Entrant],
    runs: Option<u32>,
    options: &Options,
) -> Result<Vec<Finish>> {
    let vertices: usize = cases.iter().map(|case| case.0.vertex_count()).sum();
    // The first answers, until there are tables.
    let mut known = None::<(Solver, Vec<Answer>)>;
    let run = |&Entrant { solver, timeout, pool }: &Entrant| {
        console::set_task(format_args!("running {} on {vertices} vertices", solver.name()));
        let require_same =
            |(other, expected): (Solver, &[Answer]), found: &[Answer], probes_all| {
                let difference = expected
                    .iter()
                    .zip(found)
                    .find_map(|(one, other)| one.difference(other, probes_all));
                let disagree = |difference| {
                    format!("{} and {} disagree: {difference}", other.name(), solver.name())
                };
                difference.map_or(Ok(()), |difference| Err(Failure::Check(disagree(difference))))
            };
        let mut latest = Vec::<Answer>::new();
        let finish = Timing::of_runs(runs, || {
            latest.iter_mut().for_each(|answer| answer.table = None);
            let control = Control::new().deadline(timeout.map(|timeout| Instant::now() + timeout));
            let options = options.clone().control(&control.progress(console::show_progress));
            let answer = || {
                timed(|| cases.iter().map(|case| Answer::find(solver, case, &options)).collect())
            };
            let (answers, seconds): (Vec<_>, _) = match pool
                .map_or_else(answer, |pool| pool.install(answer))
            {
                (Err(error @ (Error::TimedOut | Error::OutOfMemory { .. })), _) => {
                    return Ok(Err(Dropout::Limit(error)));
                }
                // An engine looks at its deadline only now and then, so it can finish late.
                (Ok(_), seconds) if timeout.is_some_and(|limit| seconds > limit.as_secs_f64()) => {
                    return Ok(Err(Dropout::Limit(Error::TimedOut)));
                }
                (answers, seconds) => (answers?, seconds),
            };
            require_same((solver, &latest), &answers, false)?;
            latest = answers;
            Ok(Ok((seconds, latest.iter().map(|answer| answer.peak_memory).max().unwrap_or(0))))
        })?;
        if finish.is_ok() {
            known.iter().try_for_each(|(other, expected)| {
                require_same((*other, expected), &latest, !solver.is_parallel())
            })?;
            known.take_if(|(other, _)| *other == Solver::Auto);
            known.get_or_insert((solver, latest));
        }
        Ok(finish)
    };
    entrants.iter().map(run).collect()
}

/// The closing line, after `count` of these `things` were finished by several engines.
pub fn agreement(count: usize, [one, many]: [&str; 2]) -> String {
    match count {
        0 => format!("No two engines finished a {one}, so no answers were compared."),
        _ => format!(
            "Those that finished agree on every answer for {}.",
            console::counted(count as u64, one, many)
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_slow_run_moves_neither_median_nor_spread() {
        let timing = Timing { seconds: vec![3.0, 3.0, 4.0, 5.0, 90.0], peak_memory: 0 };
        assert_eq!((timing.median(), timing.spread()), (4.0, 0.25));
    }
}
