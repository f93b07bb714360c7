//! Files that join a folder together, once all of them are written.
//!
//! They are written to a hidden folder inside it, the index last. From then on nothing is undone:
//! if the run is killed while it moves them in, the next run does the rest.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::Path;

use crate::earlier::checksum;
use crate::shared::signals::temporary_paths;
use crate::shared::suite_index::{INDEX, Index, Row, STAGING};
use crate::shared::whole_file::inherit;
use crate::shared::{Failure, Result};

pub struct Staging<'a> {
    folder: &'a Path,
    temporary: tempfile::TempDir,
    names: Vec<String>,
    /// A lock on the folder. It keeps other runs out, so any other temporary folder is a leftover.
    _lock: Option<File>,
}

impl<'a> Staging<'a> {
    /// Makes `folder` if need be, clears up after a killed run, and makes a temporary folder.
    pub fn new(folder: &'a Path) -> Result<Self> {
        let at_folder = |error| Failure::from(error).at(folder.display());
        fs::create_dir_all(folder).map_err(at_folder)?;
        let lock = File::open(folder).ok();
        if let Some(Err(TryLockError::WouldBlock)) = lock.as_ref().map(File::try_lock) {
            let why = "another run is writing a set to this folder";
            return Err(Failure::Input(why.to_owned()).at(folder.display()));
        }
        let mut paths = temporary_paths();
        recover(folder).map_err(at_folder)?;
        let temporary =
            tempfile::Builder::new().prefix(STAGING).tempdir_in(folder).map_err(at_folder)?;
        paths.push(temporary.path().to_owned());
        Ok(Self { folder, temporary, names: Vec::new(), _lock: lock })
    }

    /// Writes a file of the set, and gives its checksum.
    pub fn write(
        &mut self,
        name: String,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<String> {
        let checksum = self.write_as(&name, &name, write)?;
        self.names.push(name);
        Ok(checksum)
    }

    /// Writes the file that will be called `name`, under the name `draft`.
    fn write_as(
        &self,
        name: &str,
        draft: &str,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<String> {
        let file = {
            let _no_interrupt = temporary_paths();
            File::create_new(self.temporary.path().join(draft))
        };
        let target = self.folder.join(name);
        let written = file.and_then(|file| {
            inherit(&file, &target)?;
            let checksum = checksum(&file, write)?;
            file.sync_all().map(|()| checksum)
        });
        written.map_err(|error| Failure::from(error).at(target.display()))
    }

    /// Replaces the folder's set by the new files and their `index`. If one of those would
    /// overwrite any other file, nothing is changed.
    pub fn finish(mut self, index: &Index) -> Result<()> {
        const DRAFT: &str = "index.draft";
        let earlier = Index::of(self.folder);
        self.names.extend(earlier.is_none().then(|| INDEX.to_owned()));
        let replaced = earlier.unwrap_or_default().files();
        let is_in_the_way = |name: &&String| {
            let found = self.folder.join(name).symlink_metadata();
            found.is_ok_and(|found| found.is_dir() || !replaced.contains(name))
        };
        if let Some(name) = self.names.iter().find(is_in_the_way) {
            let why = "this file is in the way; move it, or choose another --out";
            return Err(Failure::Input(why.to_owned()).at(self.folder.join(name).display()));
        }
        self.write_as(INDEX, DRAFT, |out| write!(out, "{index}"))?;
        let mut paths = temporary_paths();
        paths.retain(|path| path != self.temporary.path());
        let staged = self.temporary.keep();
        fs::rename(staged.join(DRAFT), staged.join(INDEX))
            .and_then(|()| recover(self.folder))
            .map_err(|error| Failure::from(error).at(self.folder.display()))
    }
}

/// Moves in any set that is whole, and removes the temporary folders. A kill at any step leaves a
/// state from which this can begin again, since the old index is the last to be replaced.
fn recover(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()? {
        let is_staging = entry.file_name().as_encoded_bytes().starts_with(STAGING.as_bytes());
        if !is_staging || !entry.file_type()?.is_dir() {
            continue;
        }
        let staged = entry.path();
        if let Some(new) = Index::of(&staged) {
            let old = Index::of(folder).unwrap_or_default();
            let done = |step: io::Result<()>| match step {
                Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
                step => step,
            };
            // A test that the user has edited has a row in the new index too.
            let listed: Vec<_> = new.rows.iter().flat_map(Row::files).collect();
            for name in old.files().iter().filter(|name| !listed.contains(name)) {
                done(fs::remove_file(folder.join(name)))?;
            }
            for name in new.files().iter().map(String::as_str).chain([INDEX]) {
                done(fs::rename(staged.join(name), folder.join(name)))?;
            }
        }
        fs::remove_dir_all(staged)?;
    }
    Ok(())
}
