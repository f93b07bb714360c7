//! A failing input as text, on the disk and on the screen.

use std::ffi::OsStr;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use pursuit::generate::TestCase;
use pursuit::{Options, Player};

use super::Run;
use crate::console::counted;
use crate::shared::{Failure, Result, write_whole};
use crate::solve::verdict;

/// A longer input is saved but not printed.
const SHOWN_LINES: usize = 40;

pub(super) fn input(cases: &[TestCase]) -> Result<Vec<u8>> {
    let mut text = format!("{}\n", cases.len()).into_bytes();
    cases.iter().try_for_each(|case| case.write(&mut text))?;
    Ok(text)
}

pub(super) fn answers(cases: &[TestCase], options: &Options) -> Result<String> {
    let answer = |(number, case): (u64, &TestCase)| {
        let winner = pursuit::solve(&case.graph()?, options)?.winner(case.start())?;
        Ok(format!("Case #{number}: {}\n", verdict(winner == Player::Bob)))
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

/// Words as a POSIX shell must be given them.
pub(super) fn for_shell(words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> String {
    let words: Vec<_> =
        words.into_iter().map(|word| word.as_ref().to_string_lossy().into_owned()).collect();
    // Only a zero byte cannot be quoted, and an argument cannot hold one.
    shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default()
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

/// Prints and saves a failure that came within `tried` cases. Returns the path of its input.
pub(super) fn save_and_show(
    run: &Run,
    cases: &[TestCase],
    remark: Option<String>,
    tried: u64,
    out: &mut dyn Write,
) -> Result<PathBuf> {
    // If the sweep is what is wrong, its answers are not the right ones.
    let engine =
        if run.args.command.is_empty() { pursuit::Engine::Queue } else { pursuit::Engine::Sweep };
    let (input, answers) = (input(cases)?, answers(cases, &run.options().engine(engine))?);
    // Saved before anything is printed, so that a closed pipe cannot lose it.
    let saved = save(&run.args.out, &input, &answers);

    writeln!(out, "Shrunk to {}.", size(cases))?;
    remark.iter().try_for_each(|remark| writeln!(out, "{remark}"))?;
    let text = String::from_utf8_lossy(&input);
    if text.lines().count() <= SHOWN_LINES {
        text.lines().try_for_each(|line| writeln!(out, "  {line}"))?;
    }
    writeln!(out, "Repeat:  {}", run.repeat_command(tried))?;
    let (path, earlier) = saved?;
    writeln!(
        out,
        "Saved:   {}, with the right answers in {}",
        path.display(),
        path.with_extension("ans").display()
    )?;
    earlier.iter().try_for_each(|earlier| {
        writeln!(out, "Kept:    the earlier failure, as {}", earlier.display())
    })?;
    Ok(path)
}

/// Returns the path of the input, and where an earlier one was moved.
fn save(folder: &Path, input: &[u8], answers: &str) -> Result<(PathBuf, Option<PathBuf>)> {
    const KINDS: [&str; 2] = ["ans", "in"];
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
        for kind in KINDS.iter().filter(|kind| file("failure", kind).symlink_metadata().is_ok()) {
            fs::rename(file("failure", kind), file(stem, kind)).map_err(at_folder)?;
        }
    }
    write_whole(&file("failure", "in"), |out| Ok(out.write_all(input)?))?;
    write_whole(&file("failure", "ans"), |out| Ok(out.write_all(answers.as_bytes())?))?;
    Ok((file("failure", "in"), earlier.map(|stem| file(&stem, "in"))))
}
