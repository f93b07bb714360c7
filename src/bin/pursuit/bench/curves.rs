//! What the times of one entrant on one series say together.

use super::measure::{Entrant, Results, Row};
use super::timing::Timing;

/// An exponent is fitted to this many of the largest sizes, since fixed costs bend the small end. With fewer,
/// or with sizes closer together than the ratio, a step in the cache or a change of method would pass for it.
const FITTED_SIZES: usize = 4;
const LEAST_RATIO: f64 = 4.0;

/// A time that is off the fitted line by a greater factor shows that there is no such line.
const MOST_ERROR: f64 = 2.0;

pub(super) struct Curve<'a> {
    pub(super) entrant: &'a Entrant,
    /// Its place in the bench.
    pub(super) place: usize,
    /// The letter of what grows: `n` for vertices, or `m` for edges.
    pub(super) letter: char,
    /// Its rows with that size, in ascending order.
    pub(super) rows: Vec<(f64, &'a Row<'a>)>,
    /// Whether an exponent means anything. Between files it does not.
    is_one_family: bool,
}

impl Results<'_> {
    /// For each entrant that has a row in the series.
    pub(super) fn curves(&self, series: usize) -> Vec<Curve<'_>> {
        let (is_by_edges, is_one_family) =
            (self.plan[series].is_by_edges, self.plan[series].is_generated());
        let curve = |(place, entrant)| {
            let own = self.rows.iter().filter(|row| (row.series, row.entrant) == (series, place));
            let mut rows: Vec<_> = own
                .map(|row| (if is_by_edges { row.edges } else { row.vertices }.max(1) as f64, row))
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

    pub(super) fn exponent(&self) -> Option<f64> {
        let points: Vec<_> =
            self.finished().map(|(size, timing)| (size, timing.median())).collect();
        exponent(&points).filter(|_| self.is_one_family)
    }

    /// The exponent as in `n^3.0`.
    pub(super) fn growth(&self) -> Option<String> {
        // Adding zero turns a negative zero into a plain one.
        self.exponent().map(|exponent| {
            format!("{}^{:.1}", self.letter, (exponent * 10.0).round() / 10.0 + 0.0)
        })
    }
}

/// The `k` in `time = c · sizeᵏ`, by least squares on the logarithms.
fn exponent(points: &[(f64, f64)]) -> Option<f64> {
    let last = points.last()?.0;
    let wide_enough = points.iter().rposition(|point| point.0 * LEAST_RATIO <= last)?;
    let fitted = &points[points.len().checked_sub(FITTED_SIZES)?.min(wide_enough)..];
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
        assert_eq!(exponent(&[(1., 1.), (2., 90.), (4., 3.), (8., 8.)]), None);
        assert_eq!(fit(&[100., 1000., 1100., 1200., 1300.]), Some(300.0));
        assert_eq!(
            [fit(&[100., 1000., 10_000.]), fit(&[100., 110., 120., 130.]), fit(&[])],
            [None; 3]
        );
    }
}
