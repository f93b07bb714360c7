//! The time and memory that a run of a program may take, and what it has taken.

use std::time::Duration;

use pursuit::memory::Bytes;

use crate::shared::{Failure, Result, parse_size};

/// With a smaller stack, the process that measures the program might not run.
const LEAST_STACK: u64 = 64 << 10;

#[derive(clap::Args, Debug)]
pub struct LimitArgs {
    /// The memory that a program may have resident, such as 256M [default: no limit]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    pub program_memory: Option<u64>,

    /// A program's stack; judges mostly give it as much as the memory [default: that of ulimit -s]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    pub stack: Option<u64>,
}

impl LimitArgs {
    pub fn with_timeout(&self, timeout: Duration) -> Result<Limits> {
        #[cfg(unix)]
        let most = stack_limits()[1].unwrap_or(u64::MAX);
        #[cfg(not(unix))]
        let most = 0;
        let why = match self.stack {
            Some(_) if most == 0 => {
                "on this system a program's stack is set when it is linked".to_owned()
            }
            Some(bytes) if bytes > most => format!("ulimit -Hs allows at most {}", Bytes(most)),
            Some(..LEAST_STACK) => format!("expected at least {}", Bytes(LEAST_STACK)),
            stack => return Ok(Limits { timeout, memory: self.program_memory, stack }),
        };
        Err(Failure::Input(why).at("--stack"))
    }
}

/// What one run may take.
#[derive(Clone, Copy)]
pub struct Limits {
    pub timeout: Duration,
    pub memory: Option<u64>,
    pub stack: Option<u64>,
}

impl Limits {
    pub(super) fn is_over(&self, bytes: u64) -> bool {
        self.memory.is_some_and(|limit| bytes > limit)
    }
}

/// What one run has taken.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    /// Wall-clock time, from before the process is started.
    pub time: Duration,
    /// In bytes, or 0 if the system does not say.
    pub peak_memory: u64,
}

/// The stack that a program gets unless it is given one, and the most that it can be given.
#[cfg(unix)]
pub(super) fn stack_limits() -> [Option<u64>; 2] {
    use rustix::process::{Resource, Rlimit, getrlimit};
    let Rlimit { current, maximum } = getrlimit(Resource::Stack);
    [current, maximum]
}
