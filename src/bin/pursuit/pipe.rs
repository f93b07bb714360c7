//! Reading from a pipe or a terminal, whose writer may be waiting for an answer.

use std::fs::File;
use std::io::{self, Read};
use std::time::Duration;

/// How long the writer of graphs may be silent before it counts as waiting. One that is only busy
/// seldom takes longer, and one that waits for an answer hardly notices the delay.
pub const GRAPH_PAUSE: Duration = Duration::from_millis(5);

/// A query is answered in far less time than that, so its writer counts as waiting at once.
pub const QUERY_PAUSE: Duration = Duration::ZERO;

/// Standard input as for `reader`, without the buffer that would hide waiting text from a poll.
#[cfg(unix)]
pub fn stdin(pause: Option<Duration>) -> io::Result<Box<dyn Read + Send>> {
    use std::os::fd::AsFd;
    Ok(reader(io::stdin().as_fd().try_clone_to_owned()?.into(), pause))
}

#[cfg(not(unix))]
pub fn stdin(_: Option<Duration>) -> io::Result<Box<dyn Read + Send>> {
    Ok(Box::new(io::stdin()))
}

/// `file` as an input. With a `pause`, it fails with `Paused` once before each read that would block
/// for longer than that.
#[cfg_attr(not(unix), expect(unused_variables, reason = "only Unix can poll"))]
pub fn reader(file: File, pause: Option<Duration>) -> Box<dyn Read + Send> {
    #[cfg(unix)]
    if file.metadata().is_ok_and(|found| !found.is_file()) {
        // A larger pipe lets the writer go on while we solve. If it is no pipe, nothing happens.
        #[cfg(target_os = "linux")]
        let _ = rustix::pipe::fcntl_setpipe_size(&file, 1 << 20);
        if let Some(pause) = pause {
            return Box::new(Pipe { file, pause, has_told: false });
        }
    }
    Box::new(file)
}

#[cfg(unix)]
struct Pipe {
    file: File,
    pause: Duration,
    /// Whether the previous read has reported a pause, so that this one may block.
    has_told: bool,
}

#[cfg(unix)]
impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        use rustix::event::{PollFd, PollFlags, Timespec, poll};
        let pause = Timespec { tv_sec: 0, tv_nsec: self.pause.subsec_nanos().into() };
        if !std::mem::take(&mut self.has_told)
            && poll(&mut [PollFd::new(&self.file, PollFlags::IN)], Some(&pause)) == Ok(0)
        {
            self.has_told = true;
            return Err(pursuit::format::Paused.into());
        }
        self.file.read(buffer)
    }
}
