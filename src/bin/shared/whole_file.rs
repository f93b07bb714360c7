//! Files that appear whole or not at all, also on Ctrl-C.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use super::Result;

/// The exit code that shells give to a process which Ctrl-C ended.
const INTERRUPTED: i32 = 130;

/// The temporary file that is being written.
static UNFINISHED: Mutex<Option<PathBuf>> = Mutex::new(None);

fn unfinished() -> MutexGuard<'static, Option<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// On Ctrl-C or a request to terminate: runs `clean_up`, removes any unfinished file, and exits.
/// Only the first call counts.
pub fn on_interrupt(clean_up: fn()) {
    static INSTALLED: OnceLock<()> = OnceLock::new();
    INSTALLED.get_or_init(|| {
        // Without a handler the signal still ends the program, which is all that can be done.
        let _ = ctrlc::set_handler(move || {
            clean_up();
            let path = unfinished();
            let _ = path.as_ref().map(fs::remove_file);
            std::process::exit(INTERRUPTED);
        });
    });
}

/// Writes to a temporary file beside `path`, and renames it once all is on the disk.
pub fn write_whole(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    write_and_rename(path, write).map_err(|failure| failure.at(path.display()))
}

fn write_and_rename(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let buffered = |file: &File| {
        let mut out = BufWriter::with_capacity(1 << 16, file);
        write(&mut out)?;
        Result::Ok(out.flush()?)
    };
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe must not be replaced.
        return buffered(&File::options().write(true).open(path)?);
    }
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    on_interrupt(|| ());
    let temporary = {
        let mut unfinished = unfinished();
        // Made by hand, to get the usual permissions instead of private ones.
        let temporary = tempfile::Builder::new()
            .prefix(".pursuit-")
            .make_in(folder, |path| File::create_new(path))?;
        *unfinished = Some(temporary.path().to_owned());
        temporary
    };
    if let Some(old) = old {
        temporary.as_file().set_permissions(old.permissions())?;
    }
    buffered(temporary.as_file())?;
    temporary.as_file().sync_all()?;
    temporary.persist(&path).map_err(|error| error.error)?;
    Ok(())
}
