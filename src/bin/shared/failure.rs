//! Why a program ends early, and with which exit code.

use std::fmt::Display;
use std::io;

use pursuit::Error;

pub type Result<T> = std::result::Result<T, Failure>;

/// More memory than this is nothing to advise.
const LARGEST_MACHINE: u64 = 1 << 39;

#[derive(Debug)]
pub enum Failure {
    /// A check found a fault.
    #[allow(dead_code, reason = "only `pursuit` has checks")]
    Check(String),
    /// Bad input or usage.
    Input(String),
    /// Memory or time ran out, and a cheaper question may work.
    Cost(String),
    /// Threads, processes or disk space ran out.
    Resources(String),
    /// The reader of our output has all it wants.
    ClosedPipe,
}

impl Failure {
    /// The exit code for bad input or usage.
    pub const USAGE_CODE: u8 = 2;

    /// For the `error` of a search that may need all pairs of so many `vertices`. More time is not advised
    /// where no machine could hold those.
    #[allow(dead_code, reason = "only `pursuit` asks for lengths")]
    pub fn of_table(error: Error, vertices: usize) -> Self {
        let is_hopeless = (vertices as u64).pow(2) > LARGEST_MACHINE;
        match error {
            Error::TimedOut | Error::OutOfMemory { .. } if is_hopeless => {
                Self::Cost(error.to_string())
            }
            _ => error.into(),
        }
    }

    pub fn code(&self) -> u8 {
        match self {
            Self::ClosedPipe => 0,
            Self::Check(_) => 1,
            Self::Input(_) => Self::USAGE_CODE,
            Self::Cost(_) | Self::Resources(_) => 3,
        }
    }

    pub fn message(&self) -> Option<&str> {
        match self {
            Self::Check(text) | Self::Input(text) | Self::Cost(text) | Self::Resources(text) => {
                Some(text)
            }
            Self::ClosedPipe => None,
        }
    }

    /// Puts the place of the failure in front of its message.
    pub fn at(mut self, place: impl Display) -> Self {
        if let Self::Check(text) | Self::Input(text) | Self::Cost(text) | Self::Resources(text) =
            &mut self
        {
            *text = format!("{place}: {text}");
        }
        self
    }

    /// Adds what to try, if memory or time ran out and `find` has advice.
    pub fn advise<T: Display>(mut self, find: impl FnOnce() -> Option<T>) -> Self {
        if let Self::Cost(text) = &mut self
            && let Some(advice) = find()
        {
            *text = format!("{text}; {advice}");
        }
        self
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::OutOfMemory { needed: LARGEST_MACHINE.., .. } => Self::Cost(error.to_string()),
            Error::OutOfMemory { limit: None, .. } => {
                Self::Cost(format!("{error}; raise ulimit -v or use a machine with more memory"))
            }
            Error::OutOfMemory { .. } => Self::Cost(format!(
                "{error}; raise --memory-limit or ulimit -v, or use a machine with more memory"
            )),
            Error::Threads(_) => Self::Resources(format!("{error}; try a lower --threads")),
            Error::TimedOut => Self::Cost(format!("{error}; raise --timeout")),
            _ => Self::Input(error.to_string()),
        }
    }
}

/// For errors in writing. Those in reading come as `ReadError`.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        use io::ErrorKind::*;
        let message = format!("cannot write: {error}");
        match error.kind() {
            BrokenPipe => Self::ClosedPipe,
            StorageFull | QuotaExceeded | FileTooLarge | OutOfMemory => Self::Resources(message),
            _ => Self::Input(message),
        }
    }
}
