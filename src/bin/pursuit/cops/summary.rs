//! The totals of a census. Their JSON is also what `--merge` reads, so its keys are a stored format.

use std::collections::BTreeMap;
use std::io::{self, Write};

use indicatif::HumanCount;
use pursuit::{CopCount, CopQuery};
use serde::{Deserialize, Serialize};

use super::finding::{Bounds, Finding, Subject, short_line};
use super::origin::{Digest, Origin};
use crate::console::counted;

/// The version of the JSON. A later program must still read this one and the first, which lacks `inputs`
/// and the undecided graphs.
pub(super) const VERSION: u32 = 2;

// The flags that change the totals.
#[derive(clap::Args, Serialize, Deserialize, Clone, Debug, Default, PartialEq, Eq)]
#[serde(deny_unknown_fields)]
pub(super) struct Settings {
    /// Ask only whether K cops suffice
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u32).range(1..=65_535))]
    pub(super) cops: Option<u32>,

    /// Try no more than K cops
    #[arg(long, value_name = "K", conflicts_with = "cops", value_parser = clap::value_parser!(u32).range(1..))]
    pub(super) max_cops: Option<u32>,

    /// Also find the exact capture time and a best start
    #[arg(long)]
    pub(super) capture_time: bool,

    /// Move only one cop in a turn
    #[arg(long)]
    pub(super) lazy: bool,

    /// Whether `--directed` was given. That flag is declared with those of the input.
    #[arg(skip)]
    pub(super) directed: bool,
}

impl Settings {
    pub(super) fn query(&self) -> CopQuery {
        let mut query = CopQuery::default();
        (query.lazy, query.directed, query.capture_time) =
            (self.lazy, self.directed, self.capture_time);
        query.cops = self
            .cops
            .map(CopCount::Exactly)
            .or(self.max_cops.map(CopCount::AtMost))
            .unwrap_or_default();
        query
    }

    /// The flags as they would be typed.
    pub(super) fn flags(&self) -> String {
        let counts = [("--cops", self.cops), ("--max-cops", self.max_cops)];
        let switches = [
            ("--capture-time", self.capture_time),
            ("--lazy", self.lazy),
            ("--directed", self.directed),
        ];
        let counts = counts.iter().filter_map(|&(flag, count)| Some(format!("{flag} {}", count?)));
        let flags: Vec<_> = counts
            .chain(switches.iter().filter(|switch| switch.1).map(|switch| switch.0.to_owned()))
            .collect();
        if flags.is_empty() { "no options".to_owned() } else { flags.join(" ") }
    }
}

/// One graph of an input, such as the first with some value.
#[derive(Serialize, Deserialize, Clone)]
#[serde(deny_unknown_fields)]
pub(super) struct Example {
    /// Its number in its own input.
    case: u64,
    pub(super) graph6: Option<String>,
}

impl Example {
    pub(super) fn of(subject: &Subject) -> Self {
        Self { case: subject.number, graph6: subject.line().map(str::to_owned) }
    }

    /// Its line, or else its number.
    pub(super) fn label(&self) -> String {
        let line = self.graph6.as_deref().and_then(short_line);
        line.map_or_else(|| format!("#{}", self.case), String::from)
    }
}

/// A graph on which time or memory ran out.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Undecided {
    pub(super) graph: Example,
    pub(super) bounds: Bounds,
}

/// For each value: how many graphs have it, and the first of them.
#[derive(Default)]
pub(super) struct Histogram(pub(super) BTreeMap<u64, (u64, Example)>);

#[derive(Default)]
pub(super) struct Totals {
    pub(super) graphs: u64,
    /// The graphs on which the cops that were allowed suffice.
    pub(super) cop_win: u64,
    pub(super) cop_numbers: Histogram,
    pub(super) capture_times: Histogram,
    /// These count among the `graphs`, and nowhere else.
    pub(super) undecided: Vec<Undecided>,
    pub(super) digest: Digest,
}

impl Totals {
    #[inline]
    pub(super) fn count(&mut self, subject: &Subject, finding: &Finding) {
        self.graphs += 1;
        self.digest.count(subject);
        self.cop_win += u64::from(finding.cop_win);
        let example = || (0, Example::of(subject));
        let values = [
            (&mut self.cop_numbers, finding.cop_number.map(u64::from)),
            (&mut self.capture_times, finding.capture_time()),
        ];
        for (histogram, value) in values {
            value
                .into_iter()
                .for_each(|value| histogram.0.entry(value).or_insert_with(example).0 += 1);
        }
    }

    /// No count is above `graphs`, so only that can overflow.
    pub(super) fn add(&mut self, later: Self) {
        self.graphs += later.graphs;
        self.digest.add(later.digest);
        self.cop_win += later.cop_win;
        self.undecided.extend(later.undecided);
        for (own, later) in [
            (&mut self.cop_numbers, later.cop_numbers),
            (&mut self.capture_times, later.capture_times),
        ] {
            for (value, (count, example)) in later.0 {
                own.0.entry(value).or_insert((0, example)).0 += count;
            }
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Summary {
    pub(super) graphs: u64,
    pub(super) by_cop_number: BTreeMap<u64, u64>,
    pub(super) max_capture_time: Option<u64>,
    pub(super) by_capture_time: BTreeMap<u64, u64>,
    pub(super) cop_win: u64,
    #[serde(default)]
    pub(super) undecided: u64,
    #[serde(default)]
    pub(super) undecided_graphs: Vec<Undecided>,
    pub(super) examples: Examples,
    pub(super) options: Settings,
    #[serde(default)]
    pub(super) inputs: Vec<Origin>,
    pub(super) version: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Examples {
    pub(super) cop_number: BTreeMap<u64, Example>,
    pub(super) capture_time: BTreeMap<u64, Example>,
}

impl Summary {
    pub(super) fn new(totals: Totals, options: Settings, inputs: Vec<Origin>) -> Self {
        let split = |histogram: Histogram| -> (BTreeMap<_, _>, BTreeMap<_, _>) {
            histogram
                .0
                .into_iter()
                .map(|(value, (count, example))| ((value, count), (value, example)))
                .unzip()
        };
        let ((by_cop_number, cop_number), (by_capture_time, capture_time)) =
            (split(totals.cop_numbers), split(totals.capture_times));
        Self {
            graphs: totals.graphs,
            by_cop_number,
            max_capture_time: by_capture_time.keys().next_back().copied(),
            by_capture_time,
            cop_win: totals.cop_win,
            undecided: totals.undecided.len() as u64,
            undecided_graphs: totals.undecided,
            examples: Examples { cop_number, capture_time },
            options,
            inputs,
            version: VERSION,
        }
    }

    pub(super) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        write!(out, "{}", counted(self.graphs, "graph", "graphs"))?;
        if self.undecided > 0 {
            write!(out, ", {} undecided", HumanCount(self.undecided))?;
        }
        match (self.options.cops, self.options.max_cops) {
            (Some(cops), _) => {
                writeln!(
                    out,
                    ", {} cop-win with {}",
                    HumanCount(self.cop_win),
                    counted(cops.into(), "cop", "cops")
                )
            }
            (_, Some(most)) => writeln!(
                out,
                ", {} with a cop number over {most}",
                HumanCount(self.graphs - self.cop_win - self.undecided)
            ),
            _ => writeln!(out),
        }?;
        let histograms = [
            ("cop number", &self.by_cop_number, &self.examples.cop_number),
            ("capture time", &self.by_capture_time, &self.examples.capture_time),
        ];
        for (title, counts, examples) in
            histograms.into_iter().filter(|histogram| !histogram.1.is_empty())
        {
            writeln!(out, "{title:>12}{:>18}  first", "graphs")?;
            for ((value, &count), example) in counts.iter().zip(examples.values()) {
                let count = HumanCount(count).to_string();
                writeln!(out, "{value:>12}{count:>18}  {}", example.label())?;
            }
        }
        for Undecided { graph, bounds } in &self.undecided_graphs {
            writeln!(out, "undecided: {}, {bounds}", graph.label())?;
        }
        Ok(())
    }
}
