//! The index of a generated test set, which `pursuit-gen suite` writes and `judge` checks.
#![allow(dead_code, reason = "only `pursuit-gen` writes an index")]

use std::path::Path;
use std::{fmt, fs};

use pursuit::check::TestSet;

/// The file, and its first line. A stored index may lack the last two columns.
pub const INDEX: &str = "index.tsv";
pub const HEADER: &str = "test\tcases\tyes\tno\tvertices\tedges\tpurpose\tin_crc32\tans_crc32";

/// The place of the column `purpose`, from 0. The checksums follow it.
const PURPOSE: usize = 6;

/// How the name of the folder begins in which a new set is written. Once that holds an index, the
/// set is whole and is being moved in.
pub const STAGING: &str = ".pursuit-";

#[derive(Default)]
pub struct Index {
    pub rows: Vec<Row>,
}

impl Index {
    /// The index in `folder`, if it holds one of ours.
    pub fn of(folder: &Path) -> Option<Self> {
        let text = fs::read_to_string(folder.join(INDEX)).ok()?;
        let mut rows = text.lines().map(Row::new);
        let is_ours = rows.next()?.described() == Row::new(HEADER).described();
        is_ours.then(|| Self { rows: rows.collect() })
    }

    /// The rows of the generated tests. The other rows are the user's.
    pub fn generated(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(|row| row.is_generated())
    }

    /// The `.in` and `.ans` files that were generated.
    pub fn files(&self) -> Vec<String> {
        self.generated().flat_map(Row::files).collect()
    }
}

impl fmt::Display for Index {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADER}")?;
        self.rows.iter().try_for_each(|row| writeln!(f, "{}", row.cells.join("\t")))
    }
}

/// One line of the index. A row of the user's may have any number of cells from one up.
#[derive(Clone, PartialEq, Eq)]
pub struct Row {
    cells: Vec<String>,
}

impl Row {
    pub fn new(line: &str) -> Self {
        Self { cells: line.split('\t').map(str::to_owned).collect() }
    }

    /// The name of the test's files, without their endings.
    pub fn stem(&self) -> &str {
        &self.cells[0]
    }

    pub fn files(&self) -> [String; 2] {
        ["in", "ans"].map(|ending| format!("{}.{ending}", self.stem()))
    }

    /// The checksums that those files had when they were generated.
    pub fn checksums(&self) -> Option<[&str; 2]> {
        let [input, answers, ..] = self.cells.get(PURPOSE + 1..)? else { return None };
        Some([input, answers])
    }

    /// The cells before the checksums.
    pub fn described(&self) -> &[String] {
        &self.cells[..self.cells.len().min(PURPOSE + 1)]
    }

    /// Whether its name and purpose are those of a test that we write.
    pub fn is_generated(&self) -> bool {
        let Some(((number, name), purpose)) =
            self.stem().split_once('-').zip(self.cells.get(PURPOSE))
        else {
            return false;
        };
        number.bytes().all(|byte| byte.is_ascii_digit()) && TestSet::may_have(name, purpose)
    }

    /// The row of this generated test once the user has edited it, which makes it the user's. Its
    /// counts are no longer known.
    pub fn as_edited(&self) -> Self {
        let unknown = "\t".repeat(PURPOSE);
        Self::new(&format!("{}{unknown}edited; was: {}\t\t", self.stem(), self.cells[PURPOSE]))
    }
}
