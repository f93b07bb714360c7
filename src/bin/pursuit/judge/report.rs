//! The verdicts as text or JSON. One program gets a line for each test, and several a kill table.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::Path;

use pursuit::memory::Bytes;
use serde::Serialize;

use super::expect::Expected;
use crate::console::{brief, counted, printable};
use crate::json::json_line;
use crate::runner::{Attempt, Program};
use crate::shared::Result;
use crate::test_folder::Test;
use crate::timing::seconds;

pub(super) struct Report<'a> {
    tests: &'a [Test],
    programs: &'a [Program],
    /// One for each program, or none.
    expected: &'a [Expected],
    /// For each test so far, the attempt of each program. One that was left at an earlier failure has none.
    pub(super) rows: Vec<Vec<Option<Attempt>>>,
    /// Of the column of names.
    width: usize,
}

#[derive(Serialize)]
struct ProgramReport<'a> {
    program: String,
    survives: bool,
    expected: String,
    as_expected: bool,
    killed_by: Vec<&'a str>,
    not_run: usize,
    tests: Vec<TestReport<'a>>,
}

#[derive(Serialize)]
struct TestReport<'a> {
    test: &'a str,
    verdict: &'static str,
    seconds: f64,
    peak_memory_bytes: Option<u64>,
    detail: Option<&'a str>,
}

/// The verdict as judges abbreviate it, and for JSON.
fn labels(attempt: &Attempt) -> [&'static str; 2] {
    attempt.fault.as_ref().map_or([".", "ok"], |fault| fault.verdict.labels())
}

/// Its time and its memory, each with a mark if it is near its limit.
fn usage(attempt: &Attempt, program: &Program) -> String {
    let (usage, limits) = (attempt.usage, program.limits);
    let mark = |share: f64| if share >= NEAR { '!' } else { ' ' };
    let time = usage.time.as_secs_f64();
    let memory =
        if usage.peak_memory > 0 { Bytes(usage.peak_memory).to_string() } else { "-".to_owned() };
    let share = usage.peak_memory as f64 / limits.memory.unwrap_or(u64::MAX) as f64;
    format!(
        "{:>9}{}{memory:>11}{}",
        brief(time),
        mark(time / limits.timeout.as_secs_f64()),
        mark(share)
    )
}

const LEGEND: &str =
    "WA wrong answer, PE malformed output, RE crash, TL timeout, ML memory limit, . passed";

/// What stands in the tables for a test that a program was not run on.
const NOT_RUN: &str = "-";

/// A run is near a limit from this share of it on. Judges ask for a margin of two, since machines differ.
const NEAR: f64 = 0.5;

impl<'a> Report<'a> {
    pub(super) fn new(
        tests: &'a [Test],
        programs: &'a [Program],
        expected: &'a [Expected],
    ) -> Self {
        let widths = tests.iter().map(|test| printable(&test.name).chars().count());
        Self {
            tests,
            programs,
            expected,
            rows: Vec::new(),
            width: widths.fold("test".len(), usize::max),
        }
    }

    fn attempts(&self, program: usize) -> impl Iterator<Item = (&Test, &Attempt)> {
        let rows = self.tests.iter().zip(&self.rows);
        rows.filter_map(move |(test, row)| Some((test, row[program].as_ref()?)))
    }

    /// How many tests the program was not run on, since it had failed.
    fn not_run(&self, program: usize) -> usize {
        self.tests.len() - self.attempts(program).count()
    }

    fn killers(&self, program: usize) -> Vec<&str> {
        let failed = self.attempts(program).filter(|(_, attempt)| attempt.fault.is_some());
        failed.map(|(test, _)| &*test.name).collect()
    }

    fn expectation(&self, program: usize) -> (Expected, bool) {
        let expected = self.expected.get(program).cloned().unwrap_or_default();
        let faults = self.attempts(program).filter_map(|(_, attempt)| attempt.fault.as_ref());
        let is_met = expected.is_met_by(&faults.map(|fault| fault.verdict).collect::<Vec<_>>());
        (expected, is_met)
    }

    /// How many programs have not done as expected. Without an expectation, that is to pass.
    pub(super) fn surprises(&self) -> usize {
        (0..self.programs.len()).filter(|&program| !self.expectation(program).1).count()
    }

    /// The end of a program's line, if something was expected of it.
    fn remark(&self, program: usize) -> String {
        match self.expectation(program) {
            _ if self.expected.is_empty() => String::new(),
            (expected, true) => format!("; as expected ({expected})"),
            (expected, false) => format!("; NOT as expected ({expected})"),
        }
    }

    fn write_cells(
        &self,
        name: &str,
        cells: impl Iterator<Item = impl std::fmt::Display>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let cells: String = cells.map(|cell| format!("{cell:>4}")).collect();
        writeln!(out, "{name:<width$}{}", cells.trim_end(), width = self.width)
    }

    pub(super) fn write_head(&self, out: &mut dyn Write) -> io::Result<()> {
        let folders: HashSet<_> =
            self.tests.iter().map(|test| Path::new(&test.name).parent()).collect();
        if folders.iter().any(|&folder| folder != Some(Path::new(""))) {
            let tests = counted(self.tests.len() as u64, "test", "tests");
            writeln!(
                out,
                "Found {tests} in {}.",
                counted(folders.len() as u64, "folder", "folders")
            )?;
        }
        match self.programs.len() {
            1 => Ok(()),
            count => self.write_cells("test", 1..=count, out),
        }
    }

    pub(super) fn write_latest_row(&self, out: &mut dyn Write) -> io::Result<()> {
        let Some((test, row)) = self.tests.iter().zip(&self.rows).next_back() else {
            return Ok(());
        };
        let name = printable(&test.name);
        let [Some(attempt)] = &row[..] else {
            let label =
                |cell: &Option<Attempt>| cell.as_ref().map_or(NOT_RUN, |run| labels(run)[0]);
            return self.write_cells(&name, row.iter().map(label), out);
        };
        let verdict = match &attempt.fault {
            Some(fault) => format!("{}: {}", fault.verdict, fault.detail),
            None => "ok".to_owned(),
        };
        let usage = usage(attempt, &self.programs[0]);
        writeln!(out, "{name:<width$}{usage} {verdict}", width = self.width)
    }

    fn slowest(&self, program: usize) -> String {
        let slowest = self.attempts(program).max_by_key(|(_, attempt)| attempt.usage.time);
        slowest.map_or_else(String::new, |(test, attempt)| {
            format!("{} on {}", brief(attempt.usage.time.as_secs_f64()), printable(&test.name))
        })
    }

    pub(super) fn write_summary(&self, out: &mut dyn Write) -> io::Result<()> {
        let tests = counted(self.tests.len() as u64, "test", "tests");
        if self.programs.len() == 1 {
            let passed = self.attempts(0).count() - self.killers(0).len();
            let rest = match self.not_run(0) {
                0 => String::new(),
                count => format!(", with {count} not run"),
            };
            return writeln!(
                out,
                "Passed {passed} of {tests}{rest}{}. Slowest: {}.",
                self.remark(0),
                self.slowest(0)
            );
        }
        write!(out, "{tests}: {LEGEND}")?;
        if self.rows.iter().flatten().any(Option::is_none) {
            write!(out, ", {NOT_RUN} not run")?;
        }
        writeln!(out, "\n")?;
        let numbers = (1..=self.programs.len()).map(|number| format!("{number:>21} "));
        self.write_cells("", numbers, out)?;
        for (test, row) in self.tests.iter().zip(&self.rows) {
            let cells = row.iter().zip(self.programs).map(|(attempt, program)| match attempt {
                Some(attempt) => usage(attempt, program),
                None => format!("{NOT_RUN:>9} {NOT_RUN:>11} "),
            });
            self.write_cells(&printable(&test.name), cells, out)?;
        }
        writeln!(out, "Time and peak memory: ! is at least half of its limit\n")?;
        for (index, program) in self.programs.iter().enumerate() {
            let fate = match &self.killers(index)[..] {
                [] => format!("survives all {tests}; slowest {}", self.slowest(index)),
                [first] if self.not_run(index) > 0 => {
                    format!("killed by {}, with {} not run", printable(first), self.not_run(index))
                }
                [only] => format!("killed by {} alone", printable(only)),
                [first, rest @ ..] => {
                    format!("killed by {} and {} more", printable(first), rest.len())
                }
            };
            writeln!(
                out,
                "{:>2}  {}: {fate}{}",
                index + 1,
                printable(&program.line()),
                self.remark(index)
            )?;
        }
        Ok(())
    }

    pub(super) fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        for (index, program) in self.programs.iter().enumerate() {
            let tests = self.attempts(index).map(|(test, attempt)| TestReport {
                test: &test.name,
                verdict: labels(attempt)[1],
                seconds: seconds(attempt.usage.time),
                peak_memory_bytes: Some(attempt.usage.peak_memory).filter(|&bytes| bytes > 0),
                detail: attempt.fault.as_ref().map(|fault| &*fault.detail),
            });
            let (killed_by, tests) = (self.killers(index), tests.collect());
            let (program, survives) = (program.line(), killed_by.is_empty());
            let (expected, as_expected) = self.expectation(index);
            let (expected, not_run) = (expected.to_string(), self.not_run(index));
            json_line(
                out,
                &ProgramReport {
                    program,
                    survives,
                    expected,
                    as_expected,
                    killed_by,
                    not_run,
                    tests,
                },
            )?;
        }
        Ok(())
    }
}
