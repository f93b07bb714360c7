//! Seconds, as flags give them and as reports show them.

use std::time::{Duration, Instant};

/// Runs `work`, and gives its seconds too.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let began = Instant::now();
    (work(), seconds(began.elapsed()))
}

/// Whole nanoseconds, so that JSON shows no rounding noise.
pub fn seconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e9
}

pub fn parse_seconds(text: &str) -> Result<Duration, String> {
    let (number, unit) =
        text.strip_suffix("ms").map_or((text.trim_end_matches('s'), 1.0), |number| (number, 1e-3));
    let seconds = number
        .parse::<f64>()
        .ok()
        .map(|number| number * unit)
        .filter(|seconds| (1e-9..1e9).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("expected a positive number of seconds, such as 2 or 0.5".to_owned())
}
