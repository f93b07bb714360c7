//! What `solve` and `cops` share for a job that is cut into shards: labels, checksums, and reading the
//! summaries so that each counts once. Labels and checksums are stored, so they must not change.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::io::{BufReader, Read};
use std::path::PathBuf;
use std::str::FromStr;

use pursuit::Graph;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::shared::{Failure, Result};
use crate::{console, input};

pub const DAMAGED: &str = "it is damaged: its counts do not add up";

/// One of the parts that a job is cut into.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    /// It counts from 0.
    pub index: u32,
    pub count: u32,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
        let numbers = text
            .split_once('/')
            .and_then(|(index, count)| index.parse().ok().zip(count.parse().ok()));
        let shard = numbers.map(|(index, count)| Self { index, count });
        shard
            .filter(|shard| shard.index < shard.count)
            .ok_or("expected I/N with I from 0 to N - 1, such as 0/8")
    }
}

impl TryFrom<String> for Shard {
    type Error = &'static str;

    fn try_from(text: String) -> std::result::Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

/// The stored output of one shard of a job, or of several that were merged before.
pub trait Mergeable: DeserializeOwned {
    /// The command that prints such a summary.
    const COMMAND: &str;

    /// The latest version of the format. All versions from 1 on are read.
    const VERSION: u32;

    fn version(&self) -> u32;

    /// Whether its counts agree with each other.
    fn is_sound(&self) -> bool;

    /// Why it cannot belong to the same job as `first`, if it cannot.
    fn mismatch(&self, first: &Stored<Self>) -> Option<String>;

    /// The labels of the shards that it has counted.
    fn shards(&self) -> impl Iterator<Item = Shard>;
}

/// A summary, and where it was read.
pub struct Stored<T> {
    pub summary: T,
    pub file: String,
    /// Its place in the file, from 1.
    number: u64,
}

impl<T> Stored<T> {
    pub fn refusal(&self, why: impl fmt::Display) -> Failure {
        Failure::Input(format!("summary {}: {why}", self.number)).at(&self.file)
    }
}

/// Reads the summaries in these files or on standard input, of which there is at least one. It fails
/// unless all are sound and of one job, and no shard is among them twice.
pub fn read_all<T: Mergeable>(paths: &[PathBuf]) -> Result<Vec<Stored<T>>> {
    let (mut all, mut files) = (Vec::new(), HashSet::new());
    for path in paths.iter().map(|path| Some(&**path)).chain(paths.is_empty().then_some(None)) {
        let (name, file) = input::open(path, "summaries")?;
        if path.and_then(|path| path.canonicalize().ok()).is_some_and(|path| !files.insert(path)) {
            return Err(Failure::Input("this file is given twice".to_owned()).at(name));
        }
        all.extend(read_file::<T>(&name, file)?);
    }
    let mut file_of_shard = HashMap::new();
    for stored in &all {
        let (summary, version) = (&stored.summary, stored.summary.version());
        if !(1..=T::VERSION).contains(&version) {
            let latest = T::VERSION;
            let why =
                format!("it has version {version}, and this program reads those up to {latest}");
            return Err(stored.refusal(why));
        }
        if let Some(why) = summary.mismatch(&all[0]) {
            return Err(stored.refusal(why));
        }
        if !summary.is_sound() {
            return Err(stored.refusal(DAMAGED));
        }
        for shard in summary.shards() {
            if let Some(other) = file_of_shard.insert(shard, &stored.file) {
                return Err(stored.refusal(format_args!("{other} has counted shard {shard} too")));
            }
        }
    }
    Ok(all)
}

fn read_file<T: Mergeable>(name: &str, file: impl Read) -> Result<Vec<Stored<T>>> {
    let refuse = |why: String| Failure::Input(why).at(name);
    let text = BufReader::new(input::decoded(file));
    let summaries = serde_json::Deserializer::from_reader(text).into_iter();
    let summaries: Vec<T> = summaries.collect::<serde_json::Result<_>>().map_err(|error| {
        let error = console::printable(&error.to_string());
        refuse(format!("expected the output of {}: {error}", T::COMMAND))
    })?;
    if summaries.is_empty() {
        return Err(refuse("there is no summary in it; did its job finish?".to_owned()));
    }
    let stored = |(number, summary)| Stored { summary, file: name.to_owned(), number };
    Ok((1..).zip(summaries).map(stored).collect())
}

/// Fails unless the labels of these summaries are those of all the shards of one job.
pub fn check_complete<T: Mergeable>(all: &[Stored<T>]) -> std::result::Result<(), String> {
    let labels: Vec<_> = all
        .iter()
        .flat_map(|stored| stored.summary.shards().map(|shard| (shard, &stored.file)))
        .collect();
    let Some(&(Shard { count, .. }, first)) = labels.first() else { return Ok(()) };
    if let Some((shard, name)) = labels.iter().find(|(shard, _)| shard.count != count) {
        return Err(format!("{name} is shard {shard}, and {first} is one of {count} shards"));
    }
    let present: HashSet<_> = labels.iter().map(|(shard, _)| shard.index).collect();
    match (0..count).find(|index| !present.contains(index)) {
        Some(index) => Err(format!(
            "shard {index}/{count} is missing, and only {} of {count} are here",
            present.len()
        )),
        None => Ok(()),
    }
}

/// A checksum of the number of vertices, and of the edges by the numbers of their ends.
pub fn checksum(graph: &Graph) -> u64 {
    graph.edges().fold(mix(graph.vertex_count() as u64), |sum, (from, to)| {
        sum.wrapping_add(mix(u64::from(from.0) << 32 | u64::from(to.0)))
    })
}

/// A step of SplitMix64. The hashers of the standard library and of our crates may change with a
/// release, and a stored digest must not.
#[inline]
pub fn mix(word: u64) -> u64 {
    let word = word.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}
