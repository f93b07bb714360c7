//! What `solve` and `cops` share for a job that is cut into shards: labels, checksums, and reading the
//! summaries so that each counts once. Labels and checksums are stored, so they must not change.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::io::BufReader;
use std::path::PathBuf;
use std::str::FromStr;

use pursuit::Graph;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::shared::{Failure, Result};
use crate::{console, input};

pub const DAMAGED: &str = "it is damaged: its counts do not add up";

/// One of the parts that a job is cut into.
#[derive(Serialize, Deserialize, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    /// From 0.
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

/// Gives `add` each summary in these files or on standard input, with the name of its file. They are
/// the output of `command`, and a file has one or more.
pub fn read_each<T: DeserializeOwned>(
    paths: &[PathBuf],
    command: &str,
    mut add: impl FnMut(T, &str) -> std::result::Result<(), String>,
) -> Result<()> {
    let mut seen = HashSet::new();
    for path in paths.iter().map(|path| Some(&**path)).chain(paths.is_empty().then_some(None)) {
        let (name, file) = input::open(path, "summaries")?;
        let refuse = |why: String| Failure::Input(why).at(&name);
        if path.and_then(|path| path.canonicalize().ok()).is_some_and(|path| !seen.insert(path)) {
            return Err(refuse("this file is given twice".to_owned()));
        }
        let file = BufReader::new(input::decoded(file));
        let mut summaries = serde_json::Deserializer::from_reader(file).into_iter().peekable();
        if summaries.peek().is_none() {
            return Err(refuse("there is no summary in it; did its job finish?".to_owned()));
        }
        for (number, summary) in (1u64..).zip(summaries) {
            let summary = summary.map_err(|error| {
                let error = console::printable(&error.to_string());
                refuse(format!("expected the output of {command}: {error}"))
            })?;
            add(summary, &name).map_err(|why| refuse(format!("summary {number}: {why}")))?;
        }
    }
    Ok(())
}

/// The file that has each label.
#[derive(Default)]
pub struct Labels(HashMap<Shard, String>);

impl Labels {
    pub fn add(&mut self, shard: Shard, name: &str) -> std::result::Result<(), String> {
        let other = self.0.insert(shard, name.to_owned());
        other.map_or(Ok(()), |other| Err(format!("{other} has counted shard {shard} too")))
    }

    /// Fails unless these are all the labels of `count` shards.
    pub fn check_all(&self, count: u32) -> std::result::Result<(), String> {
        let strangers = self.0.iter().filter(|(shard, _)| shard.count != count);
        let own = self.0.iter().filter(|(shard, _)| shard.count == count).min();
        if let Some(((shard, name), (_, first))) = strangers.min().zip(own) {
            return Err(format!("{name} is shard {shard}, and {first} is one of {count} shards"));
        }
        let missing = (0..count)
            .map(|index| Shard { index, count })
            .find(|shard| !self.0.contains_key(shard));
        missing.map_or(Ok(()), |shard| {
            Err(format!("shard {shard} is missing, and only {} of {count} are here", self.0.len()))
        })
    }
}

/// Of the vertices by number, and the edges between them.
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
