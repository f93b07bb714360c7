//! Files that appear whole or not at all: each is written as a temporary file, and then renamed.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use super::destination::{Destination, check_writable, folder_of};
use super::signals::temporary_paths;
use super::{Failure, Result};

/// Replaces the file at `path` by what `write` writes, once all of that is on the disk.
pub fn write_whole(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    check_writable(path)?;
    let write_to_destination = || match Destination::of(path)? {
        Destination::Stream(stream) => write_buffered(&stream, write),
        Destination::File(target) => rename(write_beside(&target, write)?, &target),
    };
    write_to_destination().map_err(|failure| failure.at(path.display()))
}

/// Writes two regular files so that the first is never there without the second that belongs to it.
#[allow(dead_code, reason = "only `pursuit` saves a test with its answers")]
pub fn write_pair(files: [(&Path, &[u8]); 2]) -> Result<()> {
    let [first, second] = files.map(|(path, text)| {
        let written = write_beside(path, |out| Ok(out.write_all(text)?));
        written.map(|temporary| (temporary, path)).map_err(|failure| failure.at(path.display()))
    });
    let (first, second) = (first?, second?);
    let _no_interrupt = temporary_paths();
    let _ = fs::remove_file(first.1);
    [second, first].into_iter().try_for_each(|(temporary, path)| {
        rename(temporary, path).map_err(|failure| failure.at(path.display()))
    })
}

/// Writes a temporary file in the folder of `target`.
fn write_beside(
    target: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<NamedTempFile> {
    let mut paths = temporary_paths();
    // `File::create_new` gives the usual permissions, where `tempfile_in` would give private ones.
    let temporary = tempfile::Builder::new()
        .prefix(".pursuit-")
        .make_in(folder_of(target), |path| File::create_new(path))?;
    paths.push(temporary.path().to_owned());
    drop(paths);
    inherit(temporary.as_file(), target)?;
    write_buffered(temporary.as_file(), write)?;
    temporary.as_file().sync_all()?;
    Ok(temporary)
}

fn write_buffered(file: &File, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, file);
    write(&mut out)?;
    Ok(out.flush()?)
}

fn rename(temporary: NamedTempFile, target: &Path) -> Result<()> {
    temporary.persist(target).map(drop).map_err(|refusal| Failure::from(refusal.error))
}

/// Gives `new` the owner, group and permissions of the file at `old`, if there is one. Only root
/// can give a file away, so for others it may keep no more than the group.
pub fn inherit(new: &File, old: &Path) -> io::Result<()> {
    let Ok(old) = fs::metadata(old) else { return Ok(()) };
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(new, Some(old.uid()), Some(old.gid()))
            .or_else(|_| fchown(new, None, Some(old.gid())));
    }
    new.set_permissions(old.permissions())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neither_of_a_pair_is_written_without_the_other() {
        let folder = tempfile::tempdir().unwrap();
        let [input, answers, lost] =
            ["a.in", "a.ans", "no/a.ans"].map(|name| folder.path().join(name));
        write_pair([(&input, b"old"), (&answers, b"Yes")]).unwrap();
        write_pair([(&input, b"new"), (&lost, b"No")]).unwrap_err();
        assert_eq!([fs::read(input).unwrap(), fs::read(answers).unwrap()], [b"old", b"Yes"]);
        assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    }
}
