//! Adding up the summaries of a census that was run in shards.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::PathBuf;

use pursuit::format::quote;

use super::origin::Origin;
use super::summary::{Example, Histogram, Settings, Summary, Totals, VERSION};
use crate::console;
use crate::shards::{DAMAGED, Labels, read_each};
use crate::shared::{Failure, Result};

/// Each file has one summary or more. Unless `expected` says how many there are, they must be all
/// the shards of one census.
pub(super) fn read(paths: &[PathBuf], expected: Option<u64>) -> Result<Summary> {
    let mut merged = Merged::default();
    read_each(paths, "cops --summary --json", |summary, name| merged.add(summary, name))?;
    match expected {
        None => merged.check_census(),
        Some(expected) if expected == merged.summaries => Ok(()),
        Some(expected) => Err(format!(
            "expected {}, found {}",
            console::counted(expected, "summary", "summaries"),
            merged.summaries
        )),
    }
    .map_err(Failure::Input)?;
    if merged.totals.graphs == 0 {
        console::note("no summary has counted a graph; did the generator run?");
    }
    let (_, options) = merged.first.expect("a file without a summary is refused");
    Ok(Summary::new(
        merged.totals,
        options,
        merged.inputs.into_iter().map(|(input, _)| input).collect(),
    ))
}

#[derive(Default)]
struct Merged {
    totals: Totals,
    summaries: u64,
    /// The first file, and its options.
    first: Option<(String, Settings)>,
    /// Each with the file that has it.
    inputs: Vec<(Origin, String)>,
    labels: Labels,
    /// The file that has each digest.
    owners: HashMap<String, String>,
    /// The file that has each example, and whether that lacks a digest.
    examples: HashMap<String, (String, bool)>,
}

impl Merged {
    fn add(&mut self, mut summary: Summary, name: &str) -> std::result::Result<(), String> {
        let (first, options) =
            self.first.get_or_insert_with(|| (name.to_owned(), summary.options.clone()));
        if !(1..=VERSION).contains(&summary.version) {
            return Err(format!(
                "it has version {}, and this program reads 1 to {VERSION}",
                summary.version
            ));
        }
        if *options != summary.options {
            return Err(format!(
                "it was made with {}, and {first} with {}",
                summary.options.flags(),
                options.flags()
            ));
        }
        if summary.version == 1 {
            summary.inputs = vec![Origin { graphs: summary.graphs, ..Origin::default() }];
        }
        // Without a digest, only an example shows that the same graphs come again.
        let lacks_digest =
            summary.inputs.iter().any(|input| input.graphs > 0 && input.digest.is_none());
        let examples =
            summary.examples.cop_number.values().chain(summary.examples.capture_time.values());
        for line in examples.filter_map(|example| example.graph6.clone()).collect::<BTreeSet<_>>() {
            if let Some((other, lacked)) =
                self.examples.insert(line.clone(), (name.to_owned(), lacks_digest))
                && (lacked || lacks_digest)
            {
                return Err(format!("{other} has counted its graph {} too", quote(line)));
            }
        }
        if summary.inputs.iter().try_fold(0u64, |sum, input| sum.checked_add(input.graphs))
            != Some(summary.graphs)
            || summary.inputs.is_empty()
        {
            return Err(DAMAGED.to_owned());
        }
        for input in std::mem::take(&mut summary.inputs) {
            self.add_input(input, name)?;
        }
        self.summaries += 1;
        let totals = checked(summary)
            .filter(|totals| totals.graphs.checked_add(self.totals.graphs).is_some());
        self.totals.add(totals.ok_or(DAMAGED)?);
        Ok(())
    }

    fn add_input(&mut self, input: Origin, name: &str) -> std::result::Result<(), String> {
        input.shard.map_or(Ok(()), |shard| self.labels.add(shard, name))?;
        if let Some(digest) = input.digest.clone()
            && let Some(other) = self.owners.insert(digest, name.to_owned())
        {
            return Err(format!("{other} has counted the same graphs too"));
        }
        self.inputs.push((input, name.to_owned()));
        Ok(())
    }

    /// Fails unless the inputs are all the shards of one census, or one summary without labels.
    fn check_census(&self) -> std::result::Result<(), String> {
        let anyway = format!("--expect {} adds up these summaries as they are", self.summaries);
        let Some((count, first)) =
            self.inputs.iter().find_map(|(input, name)| Some((input.shard?.count, name)))
        else {
            let why = "these summaries have no labels from --shard I/N, so none would be missed; say how many there must be with --expect K";
            return if self.summaries == 1 { Ok(()) } else { Err(why.to_owned()) };
        };
        if let Some((_, name)) = self.inputs.iter().find(|(input, _)| input.shard.is_none()) {
            return Err(format!(
                "{name} has no label, and {first} is one of {count} shards; {anyway}"
            ));
        }
        // A generator gives all its graphs the same number of vertices.
        let mut orders =
            self.inputs.iter().filter_map(|(input, name)| Some((input.vertices?, name)));
        if orders.clone().all(|([fewest, most], _)| fewest == most)
            && let Some(([order, _], first)) = orders.next()
            && let Some(([other, _], name)) = orders.find(|([other, _], _)| *other != order)
        {
            return Err(format!(
                "{name} has graphs of {other} vertices, and {first} of {order}; {anyway}"
            ));
        }
        self.labels.check_all(count).map_err(|why| format!("{why}; {anyway}"))
    }
}

/// The totals, if all that the summary says agrees.
fn checked(summary: Summary) -> Option<Totals> {
    let Summary { graphs, cop_win, options, examples, undecided_graphs: undecided, .. } = summary;
    let decided = graphs.checked_sub(summary.undecided)?;
    let histogram = |counts: BTreeMap<u64, u64>,
                     examples: BTreeMap<u64, Example>,
                     is_used: bool| {
        let sum = counts.values().try_fold(0u64, |sum, &count| sum.checked_add(count))?;
        let is_sound =
            sum == if is_used { cop_win } else { 0 } && counts.keys().eq(examples.keys());
        let entries = counts.into_iter().zip(examples.into_values());
        is_sound.then(|| {
            Histogram(entries.map(|((value, count), example)| (value, (count, example))).collect())
        })
    };
    let most = options.cops.or(options.max_cops).map(u64::from);
    let is_sound = (cop_win == decided || cop_win < decided && most.is_some())
        && summary.undecided == undecided.len() as u64
        && summary.by_cop_number.keys().all(|&number| most.is_none_or(|most| number <= most))
        && summary.max_capture_time.as_ref() == summary.by_capture_time.keys().next_back();
    let cop_numbers =
        histogram(summary.by_cop_number, examples.cop_number, options.cops.is_none())?;
    let capture_times =
        histogram(summary.by_capture_time, examples.capture_time, options.capture_time)?;
    is_sound.then_some(Totals {
        graphs,
        cop_win,
        cop_numbers,
        capture_times,
        undecided,
        ..Totals::default()
    })
}
