//! Adding up the summaries of a census that was run in shards.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::PathBuf;

use pursuit::format::quote;

use super::origin::Origin;
use super::summary::{Example, Histogram, Summary, Totals, VERSION};
use crate::console::{self, counted};
use crate::shards::{self, DAMAGED, Mergeable, Shard, Stored};
use crate::shared::{Failure, Result};

impl Mergeable for Summary {
    const COMMAND: &str = "cops --summary --json";
    const VERSION: u32 = VERSION;

    fn version(&self) -> u32 {
        self.version
    }

    fn is_sound(&self) -> bool {
        let Self { graphs, cop_win, ref options, ref examples, .. } = *self;
        let Some(decided) = graphs.checked_sub(self.undecided) else { return false };
        let fits = |counts: &BTreeMap<u64, u64>, examples: &BTreeMap<u64, Example>, is_used| {
            checked_sum(counts.values().copied()) == Some(if is_used { cop_win } else { 0 })
                && counts.keys().eq(examples.keys())
        };
        let most_cops = options.cops.or(options.max_cops).map(u64::from);
        let graphs_of_inputs = checked_sum(self.inputs.iter().map(|input| input.graphs));
        (self.version == 1 || !self.inputs.is_empty() && graphs_of_inputs == Some(graphs))
            && (cop_win == decided || cop_win < decided && most_cops.is_some())
            && self.undecided == self.undecided_graphs.len() as u64
            && self.by_cop_number.keys().all(|&number| most_cops.is_none_or(|most| number <= most))
            && self.max_capture_time.as_ref() == self.by_capture_time.keys().next_back()
            && fits(&self.by_cop_number, &examples.cop_number, options.cops.is_none())
            && fits(&self.by_capture_time, &examples.capture_time, options.capture_time)
    }

    fn mismatch(&self, Stored { summary: first, file, .. }: &Stored<Self>) -> Option<String> {
        (self.options != first.options).then(|| {
            format!(
                "it was made with {}, and {file} with {}",
                self.options.flags(),
                first.options.flags()
            )
        })
    }

    fn shards(&self) -> impl Iterator<Item = Shard> {
        self.inputs.iter().filter_map(|input| input.shard)
    }
}

fn checked_sum(mut counts: impl Iterator<Item = u64>) -> Option<u64> {
    counts.try_fold(0, u64::checked_add)
}

/// Each file has one summary or more. Unless `expected` says how many there are, they must be all
/// the shards of one census.
pub(super) fn read(paths: &[PathBuf], expected: Option<u64>) -> Result<Summary> {
    let mut all = shards::read_all::<Summary>(paths)?;
    for Stored { summary, .. } in all.iter_mut().filter(|stored| stored.summary.version == 1) {
        summary.inputs = vec![Origin { graphs: summary.graphs, ..Origin::default() }];
    }
    check_distinct(&all)?;
    match expected {
        None => check_census(&all).map_err(Failure::Input)?,
        Some(expected) if expected == all.len() as u64 => {}
        Some(expected) => {
            let expected = counted(expected, "summary", "summaries");
            return Err(Failure::Input(format!("expected {expected}, found {}", all.len())));
        }
    }
    let (options, mut totals, mut inputs) =
        (all[0].summary.options.clone(), Totals::default(), Vec::new());
    for mut stored in all {
        if totals.graphs.checked_add(stored.summary.graphs).is_none() {
            return Err(stored.refusal(DAMAGED));
        }
        inputs.append(&mut stored.summary.inputs);
        totals.add(totals_of(stored.summary));
    }
    if totals.graphs == 0 {
        console::note("no summary has counted a graph; did the generator run?");
    }
    Ok(Summary::new(totals, options, inputs))
}

/// Fails if two summaries have counted the same graphs, whatever their labels say.
fn check_distinct(all: &[Stored<Summary>]) -> Result<()> {
    let (mut file_of_digest, mut file_of_example) = (HashMap::new(), HashMap::new());
    for stored in all {
        let Summary { inputs, examples, .. } = &stored.summary;
        // Version 1 has no digest, so only an example shows that the same graphs come again.
        let lacks_digest = inputs.iter().any(|input| input.graphs > 0 && input.digest.is_none());
        let examples = examples.cop_number.values().chain(examples.capture_time.values());
        for line in examples.filter_map(|example| example.graph6.as_ref()).collect::<BTreeSet<_>>()
        {
            if let Some((other, other_lacks_digest)) =
                file_of_example.insert(line, (&stored.file, lacks_digest))
                && (lacks_digest || other_lacks_digest)
            {
                return Err(
                    stored.refusal(format!("{other} has counted its graph {} too", quote(line)))
                );
            }
        }
        for digest in inputs.iter().filter_map(|input| input.digest.as_ref()) {
            if let Some(other) = file_of_digest.insert(digest, &stored.file) {
                return Err(stored.refusal(format!("{other} has counted the same graphs too")));
            }
        }
    }
    Ok(())
}

/// Fails unless the summaries are all the shards of one census, or one summary without labels.
fn check_census(all: &[Stored<Summary>]) -> std::result::Result<(), String> {
    let inputs = || {
        all.iter()
            .flat_map(|stored| stored.summary.inputs.iter().map(|input| (input, &stored.file)))
    };
    let anyway = format!("--expect {} adds up these summaries as they are", all.len());
    let Some((count, first)) = inputs().find_map(|(input, name)| Some((input.shard?.count, name)))
    else {
        let why = "these summaries have no labels from --shard I/N, so none would be missed; say how many there must be with --expect K";
        return if all.len() == 1 { Ok(()) } else { Err(why.to_owned()) };
    };
    if let Some((_, name)) = inputs().find(|(input, _)| input.shard.is_none()) {
        return Err(format!("{name} has no label, and {first} is one of {count} shards; {anyway}"));
    }
    // A generator gives all its graphs the same number of vertices.
    let mut orders = inputs().filter_map(|(input, name)| Some((input.vertices?, name)));
    if orders.clone().all(|([fewest, most], _)| fewest == most)
        && let Some(([order, _], first)) = orders.next()
        && let Some(([other, _], name)) = orders.find(|([other, _], _)| *other != order)
    {
        return Err(format!(
            "{name} has graphs of {other} vertices, and {first} of {order}; {anyway}"
        ));
    }
    shards::check_complete(all).map_err(|why| format!("{why}; {anyway}"))
}

/// The totals of a sound summary, in which each count has its example.
fn totals_of(summary: Summary) -> Totals {
    let histogram = |counts: BTreeMap<u64, u64>, examples: BTreeMap<u64, Example>| {
        let entries = counts.into_iter().zip(examples.into_values());
        Histogram(entries.map(|((value, count), example)| (value, (count, example))).collect())
    };
    Totals {
        graphs: summary.graphs,
        cop_win: summary.cop_win,
        cop_numbers: histogram(summary.by_cop_number, summary.examples.cop_number),
        capture_times: histogram(summary.by_capture_time, summary.examples.capture_time),
        undecided: summary.undecided_graphs,
        ..Totals::default()
    }
}
