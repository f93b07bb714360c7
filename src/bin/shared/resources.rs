//! The flags for threads and memory.

use std::num::NonZeroUsize;
use std::sync::LazyLock;

use pursuit::memory::{self, Reservation, SharedLimit};
use pursuit::{Error, Options};

use super::Result;

/// What a thread may use outside the budget: its stack, and small allocations.
const BYTES_A_THREAD: u64 = 256 << 10;

/// Idle threads look for work at all the others, so thousands on a few cores take seconds to do
/// nothing. No more than this are started, or four for each core.
const MOST_THREADS: usize = 64;

/// Under a lower limit the program itself would leave little, so only its data is counted.
const LEAST_PROCESS_LIMIT: u64 = 32 << 20;

#[derive(clap::Args, Debug)]
#[command(next_help_heading = "Resources")]
pub struct Resources {
    /// Worker threads [default: all cores]
    #[arg(long, value_name = "N", action = clap::ArgAction::Set, value_parser = clap::value_parser!(u16).range(1..=4096))]
    // Only `bench` takes more than one number.
    pub threads: Vec<u16>,

    /// Stop with exit 3 rather than use more, such as 200M or 8G [default: what is available]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    memory_limit: Option<u64>,
}

/// The one memory limit of a run.
pub struct Memory {
    #[allow(dead_code, reason = "only `pursuit` plans by it")]
    pub bytes: u64,
    pub limit: SharedLimit,
    _threads: Reservation,
}

impl Memory {
    pub fn options(&self) -> Options {
        Options::new().shared_limit(&self.limit)
    }
}

impl Resources {
    /// Starts the global pool, with this thread in it, and sets up the memory limit.
    pub fn start(&self) -> Result<Memory> {
        let wanted = self.threads.iter().max().map_or_else(default_threads, |&most| most.into());
        let affordable = self.memory_limit.map_or(u64::MAX, |bytes| 1 + bytes / 8 / BYTES_A_THREAD);
        let threads = wanted
            .min(MOST_THREADS.max(4 * cores()))
            .min(affordable.try_into().unwrap_or(usize::MAX));
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).use_current_thread();
        pool.build_global().map_err(|_| Error::Threads(threads))?;
        if memory::address_space().is_some() {
            // The allocator reserves address space for each thread on its first use.
            rayon::broadcast(|_| std::hint::black_box(Box::new(0)));
        }
        let bytes = match self.memory_limit {
            Some(bytes) => bytes.min(memory::address_space().unwrap_or(u64::MAX)),
            None => memory::available(),
        };
        let limit = if bytes >= LEAST_PROCESS_LIMIT {
            SharedLimit::for_process(bytes)
        } else {
            SharedLimit::new(bytes)
        };
        Ok(Memory { bytes, _threads: limit.reserve((threads as u64 - 1) * BYTES_A_THREAD)?, limit })
    }
}

fn cores() -> usize {
    // Asking reads several files.
    static CORES: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get));
    *CORES
}

/// All cores, unless their reservations would take over a quarter of a limited address space.
fn default_threads() -> usize {
    /// A stack, and the arena that the GNU allocator reserves.
    const RESERVED_A_THREAD: u64 = 66 << 20;
    let affordable =
        memory::address_space().map_or(u64::MAX, |bytes| 1 + bytes / 4 / RESERVED_A_THREAD);
    affordable.min(cores() as u64) as usize
}

/// A number with an optional K, M, G or T, in powers of 1024.
pub fn parse_size(text: &str) -> std::result::Result<u64, String> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = unit.to_ascii_uppercase();
    let unit = unit
        .strip_suffix("IB")
        .filter(|prefix| !prefix.is_empty())
        .or(unit.strip_suffix('B'))
        .unwrap_or(&unit);
    let power = ["", "K", "M", "G", "T"].iter().position(|&prefix| prefix == unit);
    let bytes = power
        .zip(number.trim().parse::<f64>().ok())
        .map(|(power, number)| number * (1u64 << (10 * power)) as f64);
    bytes
        .filter(|&bytes| bytes >= 1.0)
        .map(|bytes| bytes as u64)
        .ok_or("expected a size such as 200M or 8G".to_owned())
}

#[cfg(test)]
mod tests {
    use super::parse_size;

    #[test]
    fn sizes_are_read_as_people_write_them() {
        let good = [
            ("200M", 200 << 20),
            ("8g", 8 << 30),
            ("1.5 GiB", 3 << 29),
            ("64kB", 65536),
            ("900", 900),
        ];
        for (text, bytes) in good {
            assert_eq!(parse_size(text), Ok(bytes));
        }
        for text in ["", "M", "0", "-1G", "1X", "1e9", "inf", "1iB"] {
            assert!(parse_size(text).is_err(), "{text}");
        }
    }
}
