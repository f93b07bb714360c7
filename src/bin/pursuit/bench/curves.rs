//! What the times of one entrant on one series say together.

use indicatif::HumanCount;
use pursuit::Engine;

use super::measure::{Entrant, Results, Row};
use super::race::Solver;
use super::timing::Timing;
use crate::console::counted;

/// An exponent is fitted to this many of the largest sizes, since fixed costs bend the small end. With fewer,
/// or with sizes closer together than the ratio, a step in the cache or a change of method would pass for it.
const FITTED_SIZES: usize = 4;
const LEAST_RATIO: f64 = 4.0;

/// A time that is off the fitted line by a greater factor shows that there is no such line.
const MOST_ERROR: f64 = 2.0;

/// Work that takes a smaller share of the time to start a process is lost in the noise of that.
const LEAST_SHARE_OF_STARTUP: f64 = 0.1;

pub(super) struct Curve<'a> {
    pub(super) entrant: &'a Entrant,
    /// The entrant's place in the bench.
    pub(super) place: usize,
    /// The letter of what grows: `n` for vertices, or `m` for edges.
    pub(super) letter: char,
    /// The entrant's rows, each with that size of its largest case, in ascending order.
    pub(super) rows: Vec<(f64, &'a Row<'a>)>,
    /// Whether an exponent means anything. Between files it does not.
    is_one_family: bool,
}

impl Results<'_> {
    /// A curve for each entrant that has a row in the series.
    pub(super) fn curves(&self, series: usize) -> Vec<Curve<'_>> {
        let (is_by_edges, is_one_family) =
            (self.plan[series].is_by_edges, self.plan[series].is_generated());
        let curve = |(place, entrant)| {
            let own = self.rows.iter().filter(|row| (row.series, row.entrant) == (series, place));
            let mut rows: Vec<_> = own
                .map(|row| {
                    (
                        if is_by_edges { row.size.max_edges } else { row.size.max_vertices }.max(1)
                            as f64,
                        row,
                    )
                })
                .collect();
            rows.sort_by(|one, other| one.0.total_cmp(&other.0));
            Curve {
                entrant,
                place,
                letter: if is_by_edges { 'm' } else { 'n' },
                rows,
                is_one_family,
            }
        };
        self.bench
            .entrants
            .iter()
            .enumerate()
            .map(curve)
            .filter(|curve| !curve.rows.is_empty())
            .collect()
    }
}

impl Curve<'_> {
    pub(super) fn finished(&self) -> impl DoubleEndedIterator<Item = (f64, &Timing)> {
        self.rows.iter().filter_map(|&(size, row)| Some((size, row.timing.as_ref().ok()?)))
    }

    /// The largest size that it has answered in time.
    pub(super) fn reach(&self) -> Option<u64> {
        self.finished().next_back().map(|(size, _)| size as u64)
    }

    /// The exponent of the time, less the time that it takes to start a process.
    pub(super) fn exponent(&self) -> Option<f64> {
        let startup = self.entrant.startup;
        let net_times = self.finished().map(|(size, timing)| (size, timing.median() - startup));
        let points: Vec<_> =
            net_times.filter(|point| point.1 > LEAST_SHARE_OF_STARTUP * startup).collect();
        exponent(&points).filter(|_| self.is_one_family)
    }

    /// The largest size that both this entrant and `matrix` have answered, and how many times faster
    /// this entrant was there. It is `None` for `matrix` itself.
    pub(super) fn lead_over_matrix(&self) -> Option<(u64, f64)> {
        let lead =
            self.rows.iter().rev().find_map(|&(size, row)| Some((size as u64, row.speed_ups[0]?)));
        lead.filter(|_| self.entrant.solver != Some(Solver::Table(Engine::Matrix)))
    }

    /// That lead in words.
    pub(super) fn lead(&self) -> Option<String> {
        let (size, ratio) = self.lead_over_matrix()?;
        Some(format!("{} as fast as matrix at {}", times(ratio), self.size_in_words(size)))
    }

    pub(super) fn size_in_words(&self, size: u64) -> String {
        match self.letter {
            'm' => counted(size, "edge", "edges"),
            _ => counted(size, "vertex", "vertices"),
        }
    }

    /// The exponent as in `n^3.0`.
    pub(super) fn growth(&self) -> Option<String> {
        // Adding zero turns a negative zero into a plain one.
        self.exponent().map(|exponent| {
            format!("{}^{:.1}", self.letter, (exponent * 10.0).round() / 10.0 + 0.0)
        })
    }
}

/// A ratio as in `0.25x`, `2.5x` or `2,500x`.
pub(super) fn times(ratio: f64) -> String {
    match ratio {
        ..0.995 => format!("{ratio:.2}x"),
        ..9.95 => format!("{ratio:.1}x"),
        _ => format!("{}x", HumanCount(ratio.round() as u64)),
    }
}

/// The `k` in `time = c · sizeᵏ`, by least squares on the logarithms.
fn exponent(points: &[(f64, f64)]) -> Option<f64> {
    let last = points.last()?.0;
    let wide_enough = points.iter().rposition(|point| point.0 * LEAST_RATIO <= last)?;
    let fitted = &points[points.len().checked_sub(FITTED_SIZES)?.min(wide_enough)..];
    // A time that falls as the graphs grow shows a change of method, and no rate of growth.
    fitted.is_sorted_by(|smaller, larger| smaller.1 < larger.1).then_some(())?;
    let logs = || fitted.iter().map(|&(size, seconds)| (size.ln(), seconds.ln()));
    let mean = logs().map(|(x, _)| x).sum::<f64>() / fitted.len() as f64;
    let variance: f64 = logs().map(|(x, _)| (x - mean).powi(2)).sum();
    let slope = logs().map(|(x, y)| (x - mean) * y).sum::<f64>() / variance;
    let level = logs().map(|(_, y)| y).sum::<f64>() / fitted.len() as f64;
    logs().all(|(x, y)| (y - level - slope * (x - mean)).abs() <= MOST_ERROR.ln()).then_some(slope)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_exponent_is_that_of_the_large_end_and_needs_enough_sizes() {
        let fit = |sizes: &[f64]| {
            let points: Vec<_> =
                sizes.iter().map(|&size| (size, (size.powi(3) * 1e-9).max(1e-4))).collect();
            exponent(&points).map(|exponent| (exponent * 100.0).round())
        };
        assert_eq!(fit(&[2., 10., 100., 300., 700., 5000.]), Some(300.0));
        assert_eq!(exponent(&[(1., 1.), (2., 90.), (4., 91.), (8., 92.)]), None);
        assert_eq!(exponent(&[(1., 2.), (2., 3.), (4., 2.), (8., 3.)]), None);
        assert_eq!(fit(&[100., 1000., 1100., 1200., 1300.]), Some(300.0));
        assert_eq!(
            [fit(&[100., 1000., 10_000.]), fit(&[100., 110., 120., 130.]), fit(&[])],
            [None; 3]
        );
    }
}
