//! The tests in a folder and its subfolders, as the usual tools lay them out.
//!
//! | tool | input | answers | in a whole package |
//! |---|---|---|---|
//! | ours, Kattis, BAPCtools | `NAME.in` | `NAME.ans` | `data/sample`, `data/secret` |
//! | online-judge-tools | `NAME.in` | `NAME.out` | `test` |
//! | Polygon | `01` | `01.a` | `tests`, beside `problem.xml` |
//!
//! A test that goes unnoticed lets a wrong program pass. So whatever is named like half of a test
//! is an error, and is never skipped.

mod layout;
mod polygon;
mod test;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use layout::Layout;
pub use test::Test;
use walkdir::{DirEntry, WalkDir};

use crate::console::printable;
use crate::shared::suite_index::{INDEX, Index, STAGING};
use crate::shared::{Failure, Result};

fn bad(path: &Path, why: impl Into<String>) -> Failure {
    Failure::Input(why.into()).at(printable(&path.to_string_lossy()))
}

/// All tests, folder by folder in the order of the numbers in their names. It fails if one has lost its input.
pub fn list(folder: &Path) -> Result<Vec<Test>> {
    let real = folder
        .canonicalize()
        .map_err(|error| bad(folder, format!("cannot list the tests: {error}")))?;
    if !real.is_dir() {
        return Err(bad(folder, "cannot list the tests: this is not a directory"));
    }
    let layout = Layout::of(&real);
    if layout == Layout::Plain
        && let Some((package, testset)) = real.parent().zip(real.file_name())
    {
        polygon::check_count(package, testset)?;
    }
    let files = walk(folder, layout)?;
    let top = layout.test_folder().map_or(folder.to_owned(), |name| folder.join(name));
    let tests = pair(&files, &top)?;
    if tests.is_empty() {
        let why = "there are no .in files, nor tests named as 01; pursuit-gen suite writes a set";
        return Err(bad(&top, why));
    }
    Ok(tests)
}

/// A file that may belong to a test, with the layout of its folder.
struct Found {
    path: PathBuf,
    layout: Layout,
}

/// The files below `folder` that may belong to tests. It fails if a set is known to be incomplete.
fn walk(folder: &Path, layout: Layout) -> Result<Vec<Found>> {
    check_whole(folder, layout)?;
    let mut entries =
        WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_key(order).into_iter();
    // The layouts of the folders from the top down to the current entry.
    let mut layouts = vec![layout];
    let mut files = Vec::new();
    while let Some(entry) = entries.next() {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                let parent = error.depth().checked_sub(1).map(|depth| layouts[depth]);
                match parent.zip(error.path()) {
                    Some((parent, path)) if is_harmless(path, parent) => continue,
                    _ => return Err(cannot_list(&error, folder)),
                }
            }
        };
        layouts.truncate(entry.depth());
        let (path, parent) = (entry.path(), layouts[entry.depth() - 1]);
        if !entry.file_type().is_dir() {
            if parent.admits(path) {
                files.push(Found { path: entry.into_path(), layout: parent });
            }
        } else if parent.admits(path) {
            let layout = parent.of_subfolder(path);
            check_whole(path, layout)?;
            layouts.push(layout);
        } else if is_staged_set(path) {
            let why = "pursuit-gen suite has not finished writing this set; run it again";
            return Err(bad(path.parent().unwrap_or(folder), why));
        } else {
            entries.skip_current_dir();
        }
    }
    Ok(files)
}

/// Whether an entry that cannot be read is surely neither part of a test nor a group of tests.
fn is_harmless(path: &Path, parent: Layout) -> bool {
    let is_test_file = is_input(path) || has_extension(path, "ans");
    // Only a link that leads nowhere can be listed and not exist.
    let is_stray_link = !path.exists() && !is_test_file && parent != Layout::KattisData;
    is_stray_link || !parent.admits(path)
}

fn cannot_list(error: &walkdir::Error, folder: &Path) -> Failure {
    let why = error.io_error().map_or("a link leads in a circle".into(), ToString::to_string);
    bad(error.path().unwrap_or(folder), format!("cannot list the tests: {why}"))
}

fn is_staged_set(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default().as_encoded_bytes();
    name.starts_with(STAGING.as_bytes()) && Index::of(folder).is_some()
}

/// Fails if `folder` lacks a test that its index or its `problem.xml` promises.
fn check_whole(folder: &Path, layout: Layout) -> Result<()> {
    if layout == Layout::PolygonPackage {
        polygon::check_count(folder, OsStr::new(polygon::TESTS))?;
    }
    let files = Index::of(folder).unwrap_or_default().files();
    files.iter().map(|name| folder.join(name)).find(|path| !path.exists()).map_or(Ok(()), |path| {
        Err(bad(&path, format!("this file is missing; restore it, or remove its row from {INDEX}")))
    })
}

/// Gives each input its answers, and a name below `top`. It fails on answers without an input.
fn pair(files: &[Found], top: &Path) -> Result<Vec<Test>> {
    // Where `.ans` is in use, a file `.out` is some program's output, and may well be wrong.
    let has_ans = files.iter().any(|file| has_extension(&file.path, "ans"));
    let test = |file: &Found| {
        let extension = match file.path.extension() {
            None => "a",
            Some(_) if has_ans || file.layout == Layout::KattisGroup => "ans",
            Some(_) if file.path.with_extension("out").exists() => "out",
            Some(_) => "ans",
        };
        let name = file.path.strip_prefix(top).unwrap_or(&file.path).with_extension("");
        Test {
            name: name.to_string_lossy().into_owned(),
            input: file.path.clone(),
            answer_file: file.path.with_extension(extension),
        }
    };
    let tests: Vec<_> = files.iter().filter(|file| is_input(&file.path)).map(test).collect();
    files.iter().try_for_each(|file| check_has_input(&file.path, &tests))?;
    Ok(tests)
}

/// Fails if `path` holds the answers of a test whose input is gone.
fn check_has_input(path: &Path, tests: &[Test]) -> Result<()> {
    let is_out_beside = |test: &Test| {
        has_extension(&test.answer_file, "out") && test.answer_file.parent() == path.parent()
    };
    let lacks = |extension| !path.with_extension(extension).exists();
    let why = match path.extension().and_then(OsStr::to_str) {
        Some("ans") if lacks("in") => "these answers have no .in file",
        Some("a") if is_numbered(path) && lacks("") => "these answers have no input",
        // A compiler's a.out is no test's answer.
        Some("out")
            if lacks("in") && !path.ends_with("a.out") && tests.iter().any(is_out_beside) =>
        {
            "these answers have no .in file"
        }
        _ => return Ok(()),
    };
    Err(bad(path, why))
}

fn is_input(path: &Path) -> bool {
    path.extension().map_or_else(|| is_numbered(path), |extension| extension == "in")
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own == extension)
}

fn is_numbered(path: &Path) -> bool {
    path.file_stem().is_some_and(|stem| stem.as_encoded_bytes().iter().all(u8::is_ascii_digit))
}

/// The paths in `folder`, or none if it cannot be listed.
fn paths_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path())
}

/// Files before folders, and each by the first number in its name.
fn order(entry: &DirEntry) -> impl Ord + use<> {
    let name = entry.path().file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let (before, rest) = name.split_at(name.find(|c: char| c.is_ascii_digit()).unwrap_or(0));
    let digits = rest.split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
    let number = (digits.is_empty(), before.to_owned(), digits.parse::<u128>().ok());
    (entry.file_type().is_dir(), number, name)
}
