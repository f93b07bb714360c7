//! Seconds, as flags give them and as reports show them.

use std::io::Write;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use pursuit::{Control, Error};

use crate::console;
use crate::shared::{Failure, signals};

/// Whole nanoseconds, so that JSON shows no rounding noise.
pub fn seconds(time: Duration) -> f64 {
    time.as_nanos() as u64 as f64 / 1e9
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

/// How long the work gets to notice its deadline, before the process is ended from outside.
const GRACE: Duration = Duration::from_millis(500);

/// What is known so far. It is printed if the process has to be ended from outside.
pub fn last_words() -> MutexGuard<'static, Vec<u8>> {
    static WORDS: Mutex<Vec<u8>> = Mutex::new(Vec::new());
    WORDS.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(clap::Args, Debug)]
#[command(next_help_heading = "Resources")]
pub struct Timeout {
    /// Stop with exit 3 after this many seconds in all, reading included
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
}

impl Timeout {
    /// When the time would be up, if the clock started now.
    pub fn deadline(&self) -> Option<Instant> {
        self.timeout.map(|timeout| Instant::now() + timeout)
    }

    /// Starts the clock, and returns what stops the library.
    ///
    /// A read or a write can block for ever, so a thread ends the process if the work does not.
    pub fn start(&self) -> Result<Control, Failure> {
        let Some(timeout) = self.timeout else { return Ok(Control::new()) };
        let watch = move || {
            std::thread::sleep(timeout + GRACE);
            let words = last_words();
            if !words.is_empty() {
                let _ = std::io::stdout().write_all(&words);
            }
            let failure = Failure::from(Error::TimedOut);
            console::note(failure.message().unwrap_or_default());
            signals::clean_up();
            std::process::exit(failure.code().into())
        };
        std::thread::Builder::new().spawn(watch).map_err(|_| Error::Threads(1))?;
        Ok(Control::new().deadline(self.deadline()))
    }
}
