//! A small process between `pursuit` and the user's program, which sets its stack and measures it.
//!
//! Linux counts a parent's memory into the peak of its child, and `pursuit` may hold gigabytes. So it
//! starts itself once more, as GNU time would be, and that process writes what it saw to a file that it inherits.
//!
//! On Linux it is also a subreaper: it adopts the processes whose parents have ended, so that they are
//! measured and killed with the rest.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::os::fd::AsRawFd;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitCode, ExitStatus};
use std::time::{Duration, Instant};

use nix::sys::resource::{UsageWho, getrusage};
use rustix::io::retry_on_intr;
use rustix::process::{Pid, Resource, Rlimit, WaitOptions, getrlimit, setrlimit, wait};
use serde::{Deserialize, Serialize};

use super::descendants;
use super::limits::Usage;

/// The first argument of that process. No command begins with a space.
const MARK: &str = " stopwatch";

/// The unit of a peak size, in bytes.
const PEAK_UNIT: u64 = if cfg!(target_vendor = "apple") { 1 } else { 1024 };

#[derive(Serialize, Deserialize)]
enum Report {
    Ended { status: i32, time: Duration, peak_memory: u64 },
    CannotStart { code: Option<i32> },
}

pub(super) struct Stopwatch(File);

impl Stopwatch {
    /// The command that runs `command` with a stack of that many bytes, and what will have measured it.
    pub(super) fn around(command: &[OsString], stack: Option<u64>) -> io::Result<(Command, Self)> {
        let report = tempfile::tempfile()?;
        rustix::io::fcntl_setfd(&report, rustix::io::FdFlags::empty())?;
        let mut outer = Command::new(std::env::current_exe()?);
        outer.arg(MARK).arg(format!("/dev/fd/{}", report.as_raw_fd()));
        outer.arg(stack.map(|bytes| bytes.to_string()).unwrap_or_default()).args(command);
        Ok((outer, Self(report)))
    }

    /// How the program ended, unless it has ended the stopwatch too.
    pub(super) fn read(mut self) -> io::Result<Option<(ExitStatus, Usage)>> {
        let mut text = Vec::new();
        self.0.rewind().and_then(|()| self.0.read_to_end(&mut text))?;
        match serde_json::from_slice(&text) {
            Ok(Report::Ended { status, time, peak_memory }) => {
                Ok(Some((ExitStatus::from_raw(status), Usage { time, peak_memory })))
            }
            Ok(Report::CannotStart { code }) => {
                Err(code.map_or(io::ErrorKind::InvalidInput.into(), io::Error::from_raw_os_error))
            }
            Err(_) => Ok(None),
        }
    }
}

/// Does the stopwatch's job, if this process was started as one.
pub fn run_if_asked() -> Option<ExitCode> {
    let words: Vec<_> = std::env::args_os().skip(1).collect();
    let [mark, path, stack, program, arguments @ ..] = &words[..] else { return None };
    (mark == MARK).then(|| {
        let stack = stack.to_str().and_then(|bytes| bytes.parse().ok());
        let report = measure(Command::new(program).args(arguments), stack)
            .unwrap_or_else(|error| Report::CannotStart { code: error.raw_os_error() });
        let text = serde_json::to_vec(&report).unwrap_or_default();
        let written =
            File::options().write(true).open(path).and_then(|mut file| file.write_all(&text));
        if written.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    })
}

fn measure(command: &mut Command, stack: Option<u64>) -> io::Result<Report> {
    if stack.is_some() {
        setrlimit(Resource::Stack, Rlimit { current: stack, ..getrlimit(Resource::Stack) })?;
    }
    // A system that refuses this loses sight of orphans, as other Unixes do, and can still run the program.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
    let began = Instant::now();
    let status = wait_for(Pid::from_child(&command.spawn()?))?;
    let time = began.elapsed();
    end_orphans();
    let peak_memory = getrusage(UsageWho::RUSAGE_CHILDREN)?.max_rss() as u64 * PEAK_UNIT;
    Ok(Report::Ended { status, time, peak_memory })
}

/// The raw status with which `program` ends. Orphans that end before it are reaped on the way.
fn wait_for(program: Pid) -> io::Result<i32> {
    loop {
        if let Some((id, status)) = retry_on_intr(|| wait(WaitOptions::empty()))?
            && id == program
        {
            return Ok(status.as_raw());
        }
    }
}

/// Kills and reaps what the program has left running. A process counts towards the peak memory
/// only once it is reaped.
fn end_orphans() {
    // The wait fails once there is no child.
    while let Ok(reaped) = wait(WaitOptions::NOHANG) {
        if reaped.is_none() {
            if !descendants::kill(std::process::id()) {
                return;
            }
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}
