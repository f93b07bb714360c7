//! A failing input as text, on the disk and on the screen.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use pursuit::generate::TestCase;
use pursuit::{Engine, Options};

use super::Run;
use crate::console::{counted, printable};
use crate::shared::whole_file::write_pair;
use crate::shared::{Failure, Result};
use crate::solve::verdict;

/// A longer input is saved but not printed.
const SHOWN_LINES: usize = 40;

pub fn write_input(cases: &[TestCase], out: &mut dyn Write) -> std::io::Result<()> {
    writeln!(out, "{}", cases.len())?;
    cases.iter().try_for_each(|case| case.write(out))
}

fn input(cases: &[TestCase]) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    Ok(write_input(cases, &mut text).map(|()| text)?)
}

pub fn answers(cases: &[TestCase], options: &Options) -> Result<String> {
    let answer = |(number, case): (u64, &TestCase)| {
        let winner = pursuit::solve(&case.graph()?, options)?.winner(case.start())?;
        Ok(format!("Case #{number}: {}\n", verdict(winner.into())))
    };
    (1..).zip(cases).map(answer).collect()
}

pub(super) fn size(cases: &[TestCase]) -> String {
    let sum = |count: fn(&TestCase) -> usize| cases.iter().map(count).sum::<usize>() as u64;
    let (vertices, edges) = (
        counted(sum(TestCase::vertex_count), "vertex", "vertices"),
        counted(sum(TestCase::edge_count), "edge", "edges"),
    );
    format!("{}, {vertices} and {edges}", counted(cases.len() as u64, "case", "cases"))
}

/// Fails now, and not after the search, if `folder` cannot be one.
pub(super) fn check_folder(folder: &Path) -> Result<()> {
    match folder.ancestors().find(|path| path.exists()) {
        Some(file) if !file.is_dir() => {
            Err(Failure::Input(format!("--out: {} is not a directory", file.display())))
        }
        _ => Ok(()),
    }
}

/// A failure on the disk. It is saved when it is found, so that neither a closed pipe nor Ctrl-C
/// can lose it, and again once it is shrunk.
pub(super) struct Saved {
    /// Where an earlier failure was moved.
    earlier: Result<Option<PathBuf>>,
    /// Of the failure as it was found.
    size: String,
}

impl Saved {
    pub(super) fn new(run: &Run, cases: &[TestCase]) -> Self {
        let earlier =
            make_room(&run.args.out).and_then(|earlier| write(run, cases).map(|()| earlier));
        Self { earlier, size: size(cases) }
    }

    /// Saves and prints the shrunk failure, which came within `tried` cases. Returns the path of its input.
    pub(super) fn finish(
        self,
        run: &Run,
        cases: &[TestCase],
        remark: Option<String>,
        tried: u64,
        out: &mut dyn Write,
    ) -> Result<PathBuf> {
        let earlier = self.earlier.and_then(|earlier| write(run, cases).map(|()| earlier));
        if size(cases) != self.size {
            writeln!(out, "Shrunk to {}.", size(cases))?;
        }
        remark.iter().try_for_each(|remark| writeln!(out, "{remark}"))?;
        let input = input(cases)?;
        let text = String::from_utf8_lossy(&input);
        if text.lines().count() <= SHOWN_LINES {
            text.lines().try_for_each(|line| writeln!(out, "  {line}"))?;
        }
        writeln!(out, "Repeat:  {}", run.repeat_command(tried))?;
        let (earlier, path) = (earlier?, run.args.out.join("failure.in"));
        let shown = |path: &Path| printable(&path.to_string_lossy());
        writeln!(
            out,
            "Saved:   {}, with the right answers in {}",
            shown(&path),
            shown(&path.with_extension("ans"))
        )?;
        earlier.iter().try_for_each(|earlier| {
            writeln!(out, "Kept:    the earlier failure, as {}", shown(earlier))
        })?;
        Ok(path)
    }
}

fn write(run: &Run, cases: &[TestCase]) -> Result<()> {
    // If the sweep is what is wrong, its answers are not the right ones.
    let engine = if run.args.command.is_empty() { Engine::Queue } else { Engine::Sweep };
    let (input, answers) = (input(cases)?, answers(cases, &run.options().engine(engine))?);
    let path = run.args.out.join("failure.in");
    write_pair([(&path, &input), (&path.with_extension("ans"), answers.as_bytes())])
}

/// Makes the folder, and renames an earlier failure in it. Returns the new path of its input.
fn make_room(folder: &Path) -> Result<Option<PathBuf>> {
    const KINDS: [&str; 2] = ["in", "ans"];
    let at_folder = |error| Failure::from(error).at(folder.display());
    fs::create_dir_all(folder).map_err(at_folder)?;
    let file = |stem: &str, kind: &str| folder.join(format!("{stem}.{kind}"));
    let is_taken =
        |stem: &str| KINDS.iter().any(|kind| file(stem, kind).symlink_metadata().is_ok());
    let earlier = (1u64..)
        .map(|number| format!("failure-{number}"))
        .find(|stem| !is_taken(stem))
        .filter(|_| is_taken("failure"));
    if let Some(stem) = &earlier {
        // The answers are in both places while the input moves, so no kill can part the two.
        let _ = fs::hard_link(file("failure", "ans"), file(stem, "ans"));
        for kind in KINDS.iter().filter(|kind| file("failure", kind).symlink_metadata().is_ok()) {
            fs::rename(file("failure", kind), file(stem, kind)).map_err(at_folder)?;
        }
        // A rename onto another link to the same file leaves both.
        let _ = fs::remove_file(file("failure", "ans"));
    }
    Ok(earlier.map(|stem| file(&stem, "in")))
}
