//! What the path of an output stands for, and whether it can be written.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::{Failure, Result};

/// The most links that are followed in a row, as on Linux.
const MAX_LINKS: usize = 40;

pub(super) enum Destination {
    /// A device, a pipe or an open descriptor. It must be written to, and never replaced.
    Stream(File),
    /// A regular file, or a name that is not taken yet. It is no link.
    File(PathBuf),
}

impl Destination {
    /// Follows links one at a time. `canonicalize` would fail on a link whose target is yet to be
    /// written, and would follow `/dev/stdout` to the file that the shell has opened.
    pub(super) fn of(path: &Path) -> io::Result<Self> {
        let mut path = path.to_owned();
        for _ in 0..MAX_LINKS {
            #[cfg(unix)]
            if let Some(descriptor) = open_descriptor(&path)? {
                return Ok(Self::Stream(descriptor));
            }
            match fs::symlink_metadata(&path) {
                Ok(found) if found.is_symlink() => {
                    path = folder_of(&path).join(fs::read_link(&path)?);
                }
                Ok(found) => {
                    // A rename needs no right to the old file, so opening it is what tests for one.
                    let file = File::options().write(true).open(&path)?;
                    return Ok(if found.is_file() { Self::File(path) } else { Self::Stream(file) });
                }
                Err(error) if error.kind() == io::ErrorKind::NotFound => {
                    return Ok(Self::File(path));
                }
                Err(error) => return Err(error),
            }
        }
        Err(io::Error::other("too many links in a row"))
    }
}

/// Fails if it is plain that `path` cannot be written. A long job calls this before it begins.
pub fn check_writable(path: &Path) -> Result<()> {
    let why = match fs::metadata(path) {
        Ok(found) if found.is_dir() => "this is a directory",
        Ok(found) if found.permissions().readonly() => "the file is read-only",
        Err(_) if !folder_of(path).is_dir() => "its directory does not exist",
        _ => return Ok(()),
    };
    Err(Failure::Input(format!("cannot write: {why}")).at(path.display()))
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The file that `path` stands for, if it names a descriptor, as `/dev/fd/1` does.
#[cfg(unix)]
fn open_descriptor(path: &Path) -> io::Result<Option<File>> {
    use std::os::fd::AsFd;
    let Ok(folder) = fs::canonicalize(folder_of(path)) else { return Ok(None) };
    let is_own = folder == Path::new("/dev/fd")
        || folder.starts_with(format!("/proc/{}", std::process::id()));
    if !(folder.ends_with("fd") && (is_own || folder.starts_with("/proc"))) {
        return Ok(None);
    }
    // A copy of standard output shares its place in the file with the shell. Safe Rust cannot copy
    // other descriptors, so their files are opened again for appending.
    Ok(Some(match path.file_name().and_then(|name| name.to_str()) {
        Some("1") if is_own => io::stdout().as_fd().try_clone_to_owned()?.into(),
        Some("2") if is_own => io::stderr().as_fd().try_clone_to_owned()?.into(),
        _ => File::options().append(true).open(path)?,
    }))
}
