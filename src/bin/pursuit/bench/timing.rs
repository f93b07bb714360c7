//! The times of repeated runs, or why there are none.

use pursuit::Error;

use crate::runner::{Fault, Usage};
use crate::shared::Result;

/// Unless `--repeats` is given, an entrant runs `FEWEST_RUNS` times, and then on up to `MOST_RUNS`
/// times while all its runs together have taken under `QUICK_SECONDS`.
const FEWEST_RUNS: usize = 3;
const MOST_RUNS: usize = 101;
const QUICK_SECONDS: f64 = 0.05;

/// Why an engine or a program has no time.
#[derive(Clone)]
pub(super) enum Dropout {
    /// It ran out of time or memory.
    Limit(Error),
    /// A program crashed, or printed something other than the answers.
    Fault(Fault),
}

/// What was measured, unless the entrant dropped out.
pub(super) type Finish<T> = std::result::Result<T, Dropout>;

/// The word for a finish in JSON and CSV.
pub(super) fn status<T>(finish: &Finish<T>) -> &'static str {
    match finish {
        Ok(_) => "ok",
        Err(Dropout::Limit(Error::TimedOut)) => "timeout",
        Err(Dropout::Limit(_)) => "out_of_memory",
        Err(Dropout::Fault(fault)) => fault.verdict.labels()[1],
    }
}

/// A coarse clock can give 0, which has no logarithm and divides nothing, so this is at least a nanosecond.
pub(super) fn seconds_of(usage: &Usage) -> f64 {
    usage.time.as_secs_f64().max(1e-9)
}

#[derive(Clone)]
pub(super) struct Timing {
    /// The time of each run, in ascending order. There is at least one.
    pub(super) seconds: Vec<f64>,
    pub(super) peak_memory: u64,
}

impl Timing {
    /// Calls `run` the given number of times, or else as often as is usual.
    pub(super) fn of_runs(
        runs: Option<u32>,
        mut run: impl FnMut() -> Result<Finish<Usage>>,
    ) -> Result<Finish<Self>> {
        let mut timing = Self { seconds: Vec::new(), peak_memory: 0 };
        loop {
            let usage = match run()? {
                Ok(usage) => usage,
                Err(dropout) => return Ok(Err(dropout)),
            };
            timing.seconds.push(seconds_of(&usage));
            timing.peak_memory = timing.peak_memory.max(usage.peak_memory);
            let is_quick = runs.is_none() && timing.seconds.iter().sum::<f64>() < QUICK_SECONDS;
            let usual = if is_quick { MOST_RUNS } else { FEWEST_RUNS };
            if timing.seconds.len() >= runs.map_or(usual, |runs| runs as usize) {
                timing.seconds.sort_by(f64::total_cmp);
                return Ok(Ok(timing));
            }
        }
    }

    pub(super) fn quantile(&self, share: f64) -> f64 {
        let place = share * (self.seconds.len() - 1) as f64;
        let [below, above] = [place.floor(), place.ceil()].map(|run| self.seconds[run as usize]);
        below + (above - below) * place.fract()
    }

    pub(super) fn median(&self) -> f64 {
        self.quantile(0.5)
    }

    /// Half the range between the quartiles, as a share of the median.
    pub(super) fn spread(&self) -> f64 {
        (self.quantile(0.75) - self.quantile(0.25)) / 2.0 / self.median()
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
