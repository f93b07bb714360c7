//! Which parts of a problem package hold tests.

use std::path::Path;

use super::{has_extension, paths_in, polygon};

/// The folder of a Kattis package that holds its test data.
const DATA: &str = "data";

/// The folders in that on which programs are judged. Any others test the package's validators.
const GROUPS: [&str; 2] = ["sample", "secret"];

/// What a folder is. BAPCtools writes Kattis packages.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    Plain,
    PolygonPackage,
    KattisPackage,
    /// The package's `data`.
    KattisData,
    /// `data/sample`, `data/secret`, or a folder below them.
    KattisGroup,
}

impl Layout {
    /// The layout of the folder that the user has named, which may lie inside a package. Its path
    /// must be absolute.
    pub(super) fn of(folder: &Path) -> Self {
        match folder.parent().map(Self::of) {
            Some(parent) if parent.admits(folder) => parent.of_subfolder(folder),
            _ => Self::Plain.of_subfolder(folder),
        }
    }

    /// The layout of `folder`, which a folder of this layout admits.
    pub(super) fn of_subfolder(self, folder: &Path) -> Self {
        match self {
            Self::KattisPackage => Self::KattisData,
            Self::KattisData | Self::KattisGroup => Self::KattisGroup,
            _ if polygon::is_package(folder) => Self::PolygonPackage,
            _ if is_kattis_package(folder) => Self::KattisPackage,
            _ => Self::Plain,
        }
    }

    /// For a package, the subfolder that holds all its tests.
    pub(super) fn test_folder(self) -> Option<&'static str> {
        match self {
            Self::PolygonPackage => Some(polygon::TESTS),
            Self::KattisPackage => Some(DATA),
            _ => None,
        }
    }

    /// Whether `entry`, in a folder of this layout, may be part of a test or hold tests.
    pub(super) fn admits(self, entry: &Path) -> bool {
        let name = entry.file_name().unwrap_or_default().to_string_lossy();
        // `NAME.files` holds what a program finds in its working folder during the test `NAME`.
        let is_attachment = has_extension(entry, "files");
        match self {
            Self::PolygonPackage | Self::KattisPackage => self.test_folder() == Some(&name),
            Self::KattisData => GROUPS.contains(&&*name),
            Self::KattisGroup => !name.starts_with(['.', '-']) && !is_attachment,
            Self::Plain if is_attachment && entry.with_extension("in").exists() => false,
            Self::Plain => !name.starts_with('.'),
        }
    }
}

/// Without a `problem.yaml`, inputs outside the groups show that this is only a folder of tests.
fn is_kattis_package(folder: &Path) -> bool {
    let data = folder.join(DATA);
    let has_inputs = |folder| paths_in(folder).any(|path| has_extension(&path, "in"));
    GROUPS.iter().any(|group| data.join(group).is_dir())
        && (folder.join("problem.yaml").is_file() || !has_inputs(folder) && !has_inputs(&data))
}
