//! Runs the user's program once, whatever it does, and leaves none of its processes behind.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::process::{ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError, mpsc};
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::descendants;
use super::limits::{Limits, Usage};
#[cfg(unix)]
use super::stopwatch::Stopwatch;
use crate::shared::signals::on_interrupt;

/// The end of standard error that is kept, to show why a program crashed.
const ERROR_LIMIT: usize = 1 << 12;

/// How long the pipes may stay open after the program is dead, held by a process that we cannot kill.
const PIPE_GRACE: Duration = Duration::from_millis(500);

/// How long the stopwatch gets to report on a program that has been killed.
#[cfg(unix)]
const REPORT_GRACE: Duration = Duration::from_secs(2);

/// How often the memory of a running program is looked up, to stop one that is over its limit.
const MEMORY_POLL: Duration = Duration::from_millis(100);

/// The running program, where the handler for Ctrl-C can reach it.
static CHILD: Mutex<Option<Box<dyn ChildWrapper>>> = Mutex::new(None);

pub(super) enum End {
    Exited(ExitStatus),
    TimedOut,
    OutOfMemory,
    Flooded,
}

pub(super) struct Outcome {
    pub(super) end: End,
    pub(super) output: Vec<u8>,
    pub(super) errors: Vec<u8>,
    pub(super) usage: Usage,
    pub(super) has_read: bool,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn kill_all(child: &mut Option<Box<dyn ChildWrapper>>) {
    if let Some(mut child) = child.take() {
        #[cfg(unix)]
        kill_below_stopwatch(&mut *child);
        // A group that is gone already gives an error, which is fine.
        let _ = child.start_kill();
        let _ = child.inner_mut().start_kill();
        let _ = child.inner_mut().wait();
    }
}

/// Kills the program's processes, also those that have left its group. The stopwatch must outlive
/// them, since they can be found only as its descendants. It then ends by itself.
#[cfg(unix)]
fn kill_below_stopwatch(stopwatch: &mut dyn ChildWrapper) {
    let began = Instant::now();
    while matches!(stopwatch.inner_mut().try_wait(), Ok(None)) && began.elapsed() < REPORT_GRACE {
        descendants::kill(stopwatch.id());
        std::thread::sleep(Duration::from_millis(1));
    }
}

/// A program that prints more than `output_limit` bytes is stopped.
pub(super) fn run(
    command: &[OsString],
    input: &File,
    limits: &Limits,
    output_limit: usize,
) -> io::Result<Outcome> {
    static WATCHING: Once = Once::new();
    WATCHING.call_once(|| {
        on_interrupt(|| {
            let mut child = lock(&CHILD);
            kill_all(&mut child);
            // The lock stays taken, so that no new program starts before the exit.
            std::mem::forget(child);
        })
    });
    let outcome = watch(command, input, limits, output_limit);
    kill_all(&mut lock(&CHILD));
    outcome
}

fn watch(
    command: &[OsString],
    mut input: &File,
    limits: &Limits,
    output_limit: usize,
) -> io::Result<Outcome> {
    #[cfg(unix)]
    let (mut process, stopwatch) = Stopwatch::around(command, limits.stack)?;
    #[cfg(not(unix))]
    let mut process = std::process::Command::new(&command[0]);
    #[cfg(not(unix))]
    process.args(&command[1..]);
    // The copy shares its position, which shows afterwards whether anything was read.
    input.rewind()?;
    process.stdin(input.try_clone()?).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut wrap = CommandWrap::from(process);
    #[cfg(unix)]
    wrap.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    wrap.wrap(process_wrap::std::JobObject);
    let began = Instant::now();
    let (id, stdout, stderr) = {
        let mut slot = lock(&CHILD);
        let child = slot.insert(wrap.spawn()?);
        (child.id(), child.stdout().take(), child.stderr().take())
    };
    // Each pipe has a thread, so that none can block us.
    let (output, errors) =
        (Drain::start(stdout, output_limit)?, Drain::start(stderr, ERROR_LIMIT)?);

    let (mut usage, mut next_poll) = (Usage::default(), MEMORY_POLL);
    let end = loop {
        let status =
            lock(&CHILD).as_mut().map(|child| child.inner_mut().try_wait()).transpose()?.flatten();
        usage.time = began.elapsed();
        match status {
            _ if output.overflowed.load(Relaxed) => break End::Flooded,
            Some(status) => break End::Exited(status),
            None if limits.is_over(usage.peak_memory) => break End::OutOfMemory,
            None if usage.time >= limits.timeout => break End::TimedOut,
            None if limits.memory.is_some() && usage.time >= next_poll => {
                usage.peak_memory = usage.peak_memory.max(descendants::largest_resident(id));
                next_poll = began.elapsed() + MEMORY_POLL;
            }
            None => std::thread::sleep(
                (usage.time / 16).clamp(Duration::from_micros(100), Duration::from_millis(10)),
            ),
        }
    };
    kill_all(&mut lock(&CHILD));
    #[cfg(unix)]
    let (end, usage) = match (end, stopwatch.read()?) {
        (End::Exited(_), Some((status, exact))) => (End::Exited(status), exact),
        (end, Some((_, exact))) => {
            (end, Usage { peak_memory: exact.peak_memory.max(usage.peak_memory), ..usage })
        }
        (end, None) => (end, usage),
    };
    // A program can pass its limit and end between two looks at the clock.
    let end = match end {
        End::Exited(_) if usage.time > limits.timeout => End::TimedOut,
        end => end,
    };
    let ((output, flooded), (errors, _)) = (output.finish(), errors.finish());
    let (end, has_read) = (if flooded { End::Flooded } else { end }, input.stream_position()? > 0);
    Ok(Outcome { end, output, errors, usage, has_read })
}

/// Reads a pipe to its end on another thread, and keeps the last bytes.
struct Drain {
    kept: Arc<Mutex<Vec<u8>>>,
    overflowed: Arc<AtomicBool>,
    /// Closes when the pipe does.
    open: mpsc::Receiver<()>,
}

impl Drain {
    fn start(pipe: Option<impl Read + Send + 'static>, limit: usize) -> io::Result<Self> {
        let (sender, open) = mpsc::channel();
        let drain = Self { kept: Arc::default(), overflowed: Arc::default(), open };
        let (kept, overflowed) = (drain.kept.clone(), drain.overflowed.clone());
        let mut pipe = pipe.ok_or(io::ErrorKind::BrokenPipe)?;
        std::thread::Builder::new().spawn(move || {
            let (_sender, mut buffer) = (sender, [0; 1 << 14]);
            // Once nobody waits for the text, stop reading it.
            while let Ok(count @ 1..) = pipe.read(&mut buffer)
                && Arc::strong_count(&kept) > 1
            {
                let mut kept = lock(&kept);
                kept.extend_from_slice(&buffer[..count]);
                let excess = kept.len().saturating_sub(limit);
                kept.drain(..excess);
                overflowed.fetch_or(excess > 0, Relaxed);
            }
        })?;
        Ok(drain)
    }

    fn finish(self) -> (Vec<u8>, bool) {
        let _ = self.open.recv_timeout(PIPE_GRACE);
        (std::mem::take(&mut lock(&self.kept)), self.overflowed.load(Relaxed))
    }
}
