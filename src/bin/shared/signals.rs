//! Ending in good order on a signal.

use std::fs;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, Once, OnceLock, PoisonError};

static CLEAN_UPS: Mutex<Vec<fn()>> = Mutex::new(Vec::new());

/// On Ctrl-C, Ctrl-\, a hangup or a request to terminate, runs `clean_up` and ends by that signal.
/// A signal that the process was told to ignore, as by `nohup`, stays ignored.
pub fn on_interrupt(clean_up: fn()) {
    static WATCHING: OnceLock<()> = OnceLock::new();
    CLEAN_UPS.lock().unwrap_or_else(PoisonError::into_inner).push(clean_up);
    // Without a handler the signal still ends the program, which is all that can be done.
    WATCHING.get_or_init(|| _ = watch());
}

/// The temporary files and folders that an interrupt removes, if they are still there. Whoever
/// holds the lock is not interrupted.
pub fn temporary_paths() -> MutexGuard<'static, Vec<PathBuf>> {
    static PATHS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    static WATCHING: Once = Once::new();
    fn lock() -> MutexGuard<'static, Vec<PathBuf>> {
        PATHS.lock().unwrap_or_else(PoisonError::into_inner)
    }
    WATCHING.call_once(|| {
        on_interrupt(|| {
            let paths = lock();
            for path in paths.iter() {
                let _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
            }
            // The lock stays taken, so that no new file is begun before the exit.
            std::mem::forget(paths);
        })
    });
    lock()
}

/// Undoes what is half done. The process must end after this.
pub fn clean_up() {
    CLEAN_UPS.lock().unwrap_or_else(PoisonError::into_inner).iter().for_each(|clean_up| clean_up());
}

#[cfg(unix)]
fn watch() -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU};
    let wanted = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU]
        .into_iter()
        .filter(|&signal| !may_be_ignored(signal));
    let mut signals = signal_hook::iterator::Signals::new(wanted)?;
    let end = |signal| {
        clean_up();
        // A shell goes on with its loop after a child that exits, whatever the code.
        let _ = signal_hook::low_level::emulate_default_handler(signal);
        std::process::exit(128 + signal)
    };
    std::thread::Builder::new().spawn(move || signals.forever().for_each(end)).map(drop)
}

#[cfg(not(unix))]
fn watch() -> Result<(), ctrlc::Error> {
    ctrlc::set_handler(|| {
        clean_up();
        std::process::exit(130)
    })
}

/// Only Linux tells this without `unsafe`. Elsewhere a hangup is left alone, so that `nohup` works.
#[cfg(unix)]
fn may_be_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status
        .lines()
        .find_map(|line| u128::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    mask.map_or(signal == signal_hook::consts::SIGHUP, |mask| mask >> (signal - 1) & 1 != 0)
}

/// Makes a write beyond `ulimit -f` fail with an error, where it would end the process on the spot.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
}
