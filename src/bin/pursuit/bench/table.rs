//! The rows of a benchmark for people: in columns, or as Markdown.

use std::io::{self, Write};

use indicatif::HumanCount;
use pursuit::Error;
use pursuit::memory::Bytes;

use super::curves::{Curve, times};
use super::data::Setting;
use super::measure::{Bench, Results, Row};
use super::plan::Series;
use super::race::agreement;
use super::timing::Dropout;
use crate::console::{brief, counted};
use crate::runner::Fault;

/// A title, a width, and whether its cells are text, which stands on the left.
type Column = (&'static str, usize, bool);

pub(super) struct Table<'a> {
    bench: &'a Bench,
    columns: Vec<Column>,
    /// Whether there is a column for the number of cases in an input.
    shows_cases: bool,
    is_markdown: bool,
}

/// What a time is of, by the word in its row.
pub(super) fn meaning(timed: &str) -> &'static str {
    match timed {
        "table" => "solving every position, with the graph in memory",
        "start" => {
            "answering one start as plain pursuit does, with the graph in memory; of several starts, the mean"
        }
        "counts" => "counting all starts as plain pursuit does, with the graph in memory",
        _ => "the whole process, with reading; memory is its peak resident size",
    }
}

impl<'a> Table<'a> {
    pub(super) fn new(bench: &'a Bench, plan: &[Series], is_markdown: bool) -> Self {
        let graphs = plan
            .iter()
            .flat_map(|series| &series.inputs)
            .map(|source| source.label().chars().count());
        let names = bench.entrants.iter().map(|entrant| entrant.name.chars().count());
        let mut columns = vec![
            (
                if bench.seed.is_some() { "family" } else { "file" },
                graphs.fold(6, usize::max),
                true,
            ),
            ("vertices", 10, false),
            ("edges", 10, false),
            ("engine", names.fold(6, usize::max), true),
            ("threads", 7, false),
            ("timed", 7, true),
            ("median", 7, false),
            ("spread", 6, false),
            ("memory", 10, false),
            ("over matrix", 11, false),
            ("over queue", 10, false),
        ];
        if bench.varies_threads() {
            columns.extend([("speed-up", 8, false), ("efficiency", 10, false)]);
        }
        let shows_cases = plan.iter().any(Series::may_have_several_cases);
        if shows_cases {
            columns.insert(1, ("cases", 5, false));
        }
        Self { bench, columns, shows_cases, is_markdown }
    }

    /// Users' text must not be taken for markup.
    fn text(&self, text: &str) -> String {
        let is_markup = |c: char| self.is_markdown && "\\|*_`<>[]&~$#".contains(c);
        text.chars().flat_map(|c| is_markup(c).then_some('\\').into_iter().chain([c])).collect()
    }

    fn write_cells(&self, cells: &[String], out: &mut dyn Write) -> io::Result<()> {
        let cell = |(place, &(_, width, is_text)): (usize, &Column)| match cells
            .get(place)
            .map_or("", String::as_str)
        {
            cell if self.is_markdown => self.text(cell),
            cell if is_text => format!("{cell:<width$}"),
            cell => format!("{cell:>width$}"),
        };
        let cells: Vec<_> = self.columns.iter().enumerate().map(cell).collect();
        match self.is_markdown {
            true => writeln!(out, "| {} |", cells.join(" | ")),
            false => writeln!(out, "{}", cells.join("  ").trim_end()),
        }
    }

    pub(super) fn write_head(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_cells(
            &self.columns.iter().map(|column| column.0.to_owned()).collect::<Vec<_>>(),
            out,
        )?;
        let rules: String =
            self.columns.iter().map(|column| if column.2 { "---|" } else { "--:|" }).collect();
        if self.is_markdown { writeln!(out, "|{rules}") } else { Ok(()) }
    }

    pub(super) fn write_row(&self, row: &Row, out: &mut dyn Write) -> io::Result<()> {
        let (entrant, dash) = (&self.bench.entrants[row.entrant], || "-".to_owned());
        let [vertices, edges] = [row.size.max_vertices, row.size.max_edges]
            .map(|count| HumanCount(count as u64).to_string());
        let threads = entrant.threads.map_or_else(dash, |threads| threads.to_string());
        let mut cells = vec![row.source.label()];
        cells.extend(self.shows_cases.then(|| HumanCount(row.size.cases as u64).to_string()));
        cells.extend([vertices, edges, entrant.name.clone(), threads, row.timed.to_owned()]);
        match &row.timing {
            Ok(timing) => {
                let spread =
                    (timing.seconds.len() > 1).then(|| format!("±{:.0}%", 100.0 * timing.spread()));
                let memory =
                    (timing.peak_memory > 0).then(|| Bytes(timing.peak_memory).to_string());
                let efficiency = row.efficiency.map(|share| format!("{:.0}%", 100.0 * share));
                let rest = [spread, memory]
                    .into_iter()
                    .chain(row.speed_ups.map(|ratio| ratio.map(times)))
                    .chain([efficiency]);
                cells.extend(
                    [brief(timing.median())]
                        .into_iter()
                        .chain(rest.map(|cell| cell.unwrap_or_else(dash))),
                );
            }
            Err(dropout) => {
                let why = match dropout {
                    Dropout::Limit(Error::TimedOut) => {
                        format!("timed out after {} s", self.bench.limits.timeout.as_secs_f64())
                    }
                    Dropout::Limit(_) => "out of memory".to_owned(),
                    Dropout::Fault(fault) => fault.verdict.to_string(),
                };
                let is_generated = self.bench.seed.is_some();
                cells.push(why + if is_generated { "; dropped" } else { "" });
            }
        }
        self.write_cells(&cells, out)
    }

    pub(super) fn write_summary(&self, results: &Results, out: &mut dyn Write) -> io::Result<()> {
        let item = if self.is_markdown { "- " } else { "  " };
        let mut list = |title: &str, items: Vec<String>| {
            (!items.is_empty()).then(|| writeln!(out, "\n{title}")).transpose()?;
            items.iter().try_for_each(|line| writeln!(out, "{item}{}", self.text(line)))
        };
        let series = results.plan.iter().enumerate().filter(|(_, series)| series.is_generated());
        let curves = series.flat_map(|(place, series)| {
            results.curves(place).into_iter().map(move |curve| (series, curve))
        });
        let timeout = self.bench.limits.timeout.as_secs_f64();
        list(
            &format!(
                "The largest size answered within {timeout} s, the growth of the time where enough sizes show it, and the speed at the largest size that matrix answered too:"
            ),
            curves.map(|(series, curve)| self.describe(series, &curve)).collect(),
        )?;
        let describe_fault = |(row, fault): (&Row, &Fault)| {
            let (program, graph) = (&self.bench.entrants[row.entrant].name, row.source.label());
            let vertices = counted(row.size.max_vertices as u64, "vertex", "vertices");
            format!("{program} on {graph}, {vertices}: {}: {}", fault.verdict, fault.detail)
        };
        list("Failures:", results.faults().map(describe_fault).collect())?;
        let is_used = |timed: &&str| results.rows.iter().any(|row| row.timed == *timed);
        let kinds = ["start", "counts", "table", "process"].into_iter().filter(is_used);
        list(
            "What is timed:",
            kinds.map(|timed| format!("{timed}: {}", meaning(timed))).collect(),
        )?;
        let graphs = results.rows.chunk_by(|one, next| std::ptr::eq(one.source, next.source));
        let compared =
            graphs.filter(|rows| rows.iter().filter(|row| row.timing.is_ok()).count() > 1);
        writeln!(out, "\n{}.", self.text(&Setting::of(self.bench).to_string()))?;
        writeln!(out, "{}", agreement(compared.count(), ["graph", "graphs"]))
    }

    fn describe(&self, series: &Series, curve: &Curve) -> String {
        let threads = curve.entrant.threads.filter(|_| self.bench.varies_threads());
        let threads =
            threads.map(|threads| format!(" on {}", counted(threads as u64, "thread", "threads")));
        let reach = curve.reach().map_or("none".to_owned(), |size| curve.size_in_words(size));
        let is_last = curve.finished().count() == series.inputs.len();
        let growth = curve.growth().map(|growth| format!(", {growth}"));
        let (name, last) =
            (&curve.entrant.name, if is_last { " (all that were tried)" } else { "" });
        let lead = curve.lead().map(|lead| format!(", {lead}"));
        format!(
            "{}: {name}{}: {reach}{last}{}{}",
            series.name,
            threads.unwrap_or_default(),
            growth.unwrap_or_default(),
            lead.unwrap_or_default()
        )
    }
}
