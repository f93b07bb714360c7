//! Standard output, and the progress line that a terminal shows while a job is slow.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use pursuit::{Outcome, Player, Progress};

pub use crate::shared::text::printable;
use crate::shared::text::{escaped, is_hidden};
use crate::shared::{Result, say};

/// A job that is done sooner shows no progress.
const DELAY: Duration = Duration::from_millis(600);
const TICK: Duration = Duration::from_millis(100);

struct Status {
    /// What is being done. Nothing is shown while this is empty.
    task: String,
    progress: Option<Progress>,
    quiet_since: Instant,
    bar: Option<ProgressBar>,
}

impl Status {
    fn draw(&mut self, began: Instant) {
        if self.task.is_empty() || self.quiet_since.elapsed() < DELAY {
            return;
        }
        let bar = self.bar.get_or_insert_with(|| {
            let style = ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}");
            let bar = ProgressBar::new_spinner().with_elapsed(began.elapsed());
            bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()))
        });
        let mut message = self.task.clone();
        if let Some(Progress { method, level, found, total, .. }) = self.progress {
            let (level, found) = (HumanCount(level), HumanCount(found));
            message.extend(method.map(|method| format!(", {method}")));
            message.extend(match total {
                Some(total) => Some(format!(": {found} of {}", HumanCount(total))),
                None => (found.0 > 0).then(|| format!(": {found} positions")),
            });
            message.extend((level.0 > 0).then(|| format!(", level {level}")));
        }
        bar.set_message(message);
        bar.tick();
    }

    fn hide(&mut self) {
        self.quiet_since = Instant::now();
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }
}

/// The status, if standard error is a terminal.
fn status() -> Option<MutexGuard<'static, Status>> {
    static STATUS: OnceLock<Option<Mutex<Status>>> = OnceLock::new();
    let start = || {
        let began = Instant::now();
        let ticker = move || loop {
            std::thread::sleep(TICK);
            status().into_iter().for_each(|mut status| status.draw(began));
        };
        io::stderr().is_terminal().then_some(())?;
        std::thread::Builder::new().spawn(ticker).ok()?;
        Some(Mutex::new(Status {
            task: String::new(),
            progress: None,
            quiet_since: began,
            bar: None,
        }))
    };
    STATUS
        .get_or_init(start)
        .as_ref()
        .map(|status| status.lock().unwrap_or_else(PoisonError::into_inner))
}

pub fn set_task(task: impl std::fmt::Display) {
    if let Some(mut status) = status() {
        (status.task, status.progress) = (printable(&task.to_string()), None);
    }
}

/// Takes the progress line away until the next task.
pub fn end_task() {
    if let Some(mut status) = status() {
        status.task.clear();
        status.hide();
    }
}

/// The progress callback for the library.
pub fn show_progress(progress: Progress) -> ControlFlow<()> {
    if let Some(mut status) = status() {
        status.progress = Some(progress);
    }
    ControlFlow::Continue(())
}

/// Tells the user something that is not an error.
pub fn note(text: impl std::fmt::Display) {
    let mut status = status();
    status.iter_mut().for_each(|status| status.hide());
    say(format_args!("pursuit: {text}"));
}

/// Standard output. On a terminal it clears the progress line first, and escapes hidden characters.
/// So CSV and lists of names are safe to look at, and stay exact in a file or a pipe.
pub struct Stdout {
    is_terminal: bool,
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut out = io::stdout();
        if !self.is_terminal {
            return out.write(bytes);
        }
        let mut status = status();
        status.iter_mut().for_each(|status| status.hide());
        // Commands write whole characters at a time. The ASCII controls among those are our own
        // colours, tabs and line ends, since the readers allow none but a tab in a name.
        for chunk in bytes.utf8_chunks() {
            out.write_all(escaped(chunk.valid(), |c| !c.is_ascii() && is_hidden(c)).as_bytes())?;
            out.write_all(chunk.invalid())?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

/// Output whose loss is no reason to stop, since a file or the exit code matters more.
pub struct BestEffort<'a>(pub &'a mut dyn Write);

impl Write for BestEffort<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Ok(self.0.write(bytes).unwrap_or(bytes.len()))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().or(Ok(()))
    }
}

/// Runs `command` with buffered standard output. What it wrote is printed even if it fails.
pub fn with_stdout(command: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut out =
        BufWriter::with_capacity(1 << 16, Stdout { is_terminal: io::stdout().is_terminal() });
    let result = command(&mut out);
    end_task();
    let flushed = out.flush();
    result.and(flushed.map_err(Into::into))
}

/// `text` in double quotes, as a cell of CSV or of tab-separated text has them.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

/// A name that a spreadsheet would run as a formula gets an apostrophe in front. So does one that
/// begins with an apostrophe, so that dropping one always gives the name back.
pub fn csv_cell(name: &str) -> String {
    let is_negative_number = name.strip_prefix('-').is_some_and(|digits| {
        !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
    });
    let is_formula = name.trim_start().starts_with(['=', '+', '-', '@']) && !is_negative_number;
    let guard = if is_formula || name.starts_with(['\'', '\t', '\r']) { "'" } else { "" };
    let cell = format!("{guard}{name}");
    let needs_quotes = cell.contains([',', ';', '"', '\t', '\n', '\r']) || cell.trim() != cell;
    if needs_quotes || cell.is_empty() { quoted(&cell) } else { cell }
}

/// A player as flags, JSON and CSV name them.
pub fn player_key(player: Player) -> &'static str {
    outcome_key(player.into())
}

/// Who wins, and how soon as far as that is known.
pub fn won_in(outcome: Outcome, plies: Option<u64>, bounds: Option<[u64; 2]>) -> String {
    match (plies, bounds.map(|bounds| bounds.map(HumanCount))) {
        (Some(plies), _) => format!("{outcome} in {}", counted(plies, "ply", "plies")),
        (_, Some([least, most])) => format!("{outcome} in between {least} and {most} plies"),
        _ => outcome.to_string(),
    }
}

pub fn outcome_key(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Bob => "bob",
        Outcome::Alice => "alice",
        Outcome::Draw => "draw",
    }
}

/// A time in three digits, such as `12.3 ms`.
pub fn brief(seconds: f64) -> String {
    let (number, unit) = match seconds {
        ..0.000_999_5 => (seconds * 1e6, "µs"),
        ..0.9995 => (seconds * 1e3, "ms"),
        _ => (seconds, "s"),
    };
    let decimals = usize::from(number < 99.95) + usize::from(number < 9.995);
    format!("{number:.decimals$} {unit}")
}

/// `3 edges`, `1 edge`, `12,000 edges`.
pub fn counted(count: u64, one: &str, many: &str) -> String {
    format!("{} {}", HumanCount(count), if count == 1 { one } else { many })
}
