//! The set that `suite --replace` replaces, and what of it must stay.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use flate2::CrcWriter;

use crate::shared::suite_index::{Index, Row};
use crate::shared::{Failure, Result};

/// How the name of the folder begins that keeps the tests of an index without checksums.
const BACKUP: &str = ".earlier-";

/// The checksum of what `write` writes, as the index has it.
pub fn checksum(
    out: impl Write,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<String> {
    // The checksum is slow on the few bytes of one line at a time.
    let mut out = io::BufWriter::with_capacity(1 << 16, CrcWriter::new(out));
    write(&mut out)?;
    out.flush()?;
    Ok(format!("{:08x}", out.get_ref().crc().sum()))
}

/// Whether a file of the test differs from these checksums. One that is missing has nothing to lose.
fn differs(folder: &Path, row: &Row, checksums: [&str; 2]) -> Result<bool> {
    for (name, expected) in row.files().iter().zip(checksums) {
        let path = folder.join(name);
        if !path.is_file() {
            continue;
        }
        let found = checksum(io::sink(), |out| io::copy(&mut File::open(&path)?, out).map(drop))
            .map_err(|error| Failure::Input(format!("cannot read: {error}")).at(path.display()))?;
        if found != expected {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The rows of the generated tests whose input or answers have changed since they were written.
pub fn edited(folder: &Path, index: &Index) -> Result<Vec<Row>> {
    let mut edited = Vec::new();
    for row in index.generated() {
        if let Some(checksums) = row.checksums()
            && differs(folder, row, checksums)?
        {
            edited.push(row.clone());
        }
    }
    Ok(edited)
}

/// Without checksums, an edited test looks like one of another seed. So this copies each such test
/// that the `new` set does not repeat to a hidden folder, and returns that folder.
pub fn back_up_unknown(folder: &Path, earlier: &Index, new: &Index) -> Result<Option<PathBuf>> {
    let mut names = Vec::new();
    for row in earlier.generated().filter(|row| row.checksums().is_none()) {
        let successor = new.generated().find(|new| new.stem() == row.stem());
        match successor.and_then(Row::checksums) {
            Some(checksums) if !differs(folder, row, checksums)? => {}
            _ => names.extend(row.files()),
        }
    }
    names.retain(|name| folder.join(name).is_file());
    if names.is_empty() {
        return Ok(None);
    }
    let copy = || {
        let backup = tempfile::Builder::new().prefix(BACKUP).tempdir_in(folder)?;
        for name in &names {
            fs::copy(folder.join(name), backup.path().join(name))?;
        }
        io::Result::Ok(backup.keep())
    };
    copy().map(Some).map_err(|error| Failure::from(error).at(folder.display()))
}
