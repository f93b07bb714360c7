//! The user's own names for vertices.
//!
//! Most files use small numbers, which need no text: while reading, such a number stands for
//! itself, and at the end its vertex is its rank among those that occurred. Other names are interned.

use std::borrow::Cow;
use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use rayon::prelude::*;

use super::decode::normalize;
use super::error::{ReadError, Result, quote};
use super::words::number;
use crate::bits::{low_bits, ones};
use crate::graph::Edge;
use crate::memory::{Budget, Charge, List};
use crate::{Error, Graph, Vertex};

/// The longest name, in bytes.
const MAX_NAME: usize = 4096;

/// Ids from here on are interned names. It leaves room for as many as a graph can have.
pub(super) const FIRST_TEXT: u32 = 1 << 31;

/// The names of a graph's vertices.
#[derive(Debug)]
pub struct Names(Kind);

#[derive(Debug)]
enum Kind {
    Numbered {
        first: u32,
        count: u32,
    },
    /// The numbers come first, in ascending order, then the other names as they first appear.
    Listed {
        numbers: List<u32>,
        texts: Box<Interner>,
    },
}

impl Names {
    pub(crate) fn numbered(first: u32, count: u32) -> Self {
        Self(Kind::Numbered { first, count })
    }

    /// How many vertices there are.
    pub fn len(&self) -> usize {
        match &self.0 {
            Kind::Numbered { count, .. } => *count as usize,
            Kind::Listed { numbers, texts } => numbers.len() + texts.len(),
        }
    }

    /// Whether there is no vertex.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The name of `vertex`.
    ///
    /// # Panics
    ///
    /// When there is no such vertex.
    pub fn name(&self, vertex: Vertex) -> Cow<'_, str> {
        assert!(vertex.index() < self.len(), "no vertex {vertex} among {}", self.len());
        match &self.0 {
            Kind::Numbered { first, .. } => (first + vertex.0).to_string().into(),
            Kind::Listed { numbers, texts } => match numbers.get(vertex.index()) {
                Some(number) => number.to_string().into(),
                None => String::from_utf8_lossy(texts.text(vertex.0 - numbers.len() as u32)),
            },
        }
    }

    /// The vertex called `name`, if there is one.
    pub fn vertex(&self, name: &str) -> Option<Vertex> {
        let mut name = name.as_bytes().to_vec();
        let length = normalize(&mut name);
        self.find(name[..length].trim_ascii())
    }

    /// The bytes that the names take, which count against a memory limit beside the graph.
    pub fn memory(&self) -> u64 {
        match &self.0 {
            Kind::Numbered { .. } => 0,
            Kind::Listed { numbers, texts } => {
                let lists = size_of_val(&**numbers) + size_of_val(&*texts.ends) + texts.arena.len();
                (lists + texts.table.allocation_size()) as u64
            }
        }
    }

    /// A note if two names are the same number, as when a spreadsheet made `7.0` of one column.
    pub(super) fn lookalike_note(&self) -> Option<String> {
        /// If there are such names, they come early.
        const SAMPLE: usize = 1000;
        let Kind::Listed { numbers, texts } = &self.0 else { return None };
        (0..texts.len().min(SAMPLE) as u32).map(|index| texts.text(index)).find_map(|text| {
            let value = str::from_utf8(text).ok()?.parse::<f64>().ok()?;
            let twin = Some(value as u32)
                .filter(|&id| f64::from(id) == value && numbers.binary_search(&id).is_ok())?;
            Some(format!(
                "names are text, so {} and \"{twin}\" are different vertices",
                quote(text)
            ))
        })
    }

    pub(super) fn find(&self, name: &[u8]) -> Option<Vertex> {
        let place = match (&self.0, small_number(name)) {
            (Kind::Numbered { first, count }, _) => {
                number(name)?.checked_sub(*first).filter(|place| place < count)?
            }
            (Kind::Listed { numbers, .. }, Some(id)) => numbers.binary_search(&id).ok()? as u32,
            (Kind::Listed { numbers, texts }, None) => {
                numbers.len() as u32 + texts.find(&utf8(name))?
            }
        };
        Some(Vertex(place))
    }
}

/// The value of a name that can stand for itself. `007` cannot: it is another name than `7`.
#[inline]
pub(super) fn small_number(name: &[u8]) -> Option<u32> {
    number(name).filter(|&value| value < FIRST_TEXT && (name[0] != b'0' || name.len() == 1))
}

/// A name that is not UTF-8 is taken as Windows-1252, in which spreadsheets save by default.
fn utf8(name: &[u8]) -> Cow<'_, [u8]> {
    match str::from_utf8(name) {
        Ok(_) => name.into(),
        Err(_) => {
            let text = encoding_rs::WINDOWS_1252.decode_without_bom_handling(name).0;
            // A byte that was part of a UTF-8 character may only now turn out to be a no-break space.
            text.replace('\u{a0}', " ").trim_ascii().as_bytes().to_vec().into()
        }
    }
}

/// Gives ids to names while a file is read.
#[derive(Debug)]
pub(super) struct Interner {
    arena: List<u8>,
    ends: List<usize>,
    /// Pairs of an index and half its hash, so that growing and most misses touch no text.
    table: HashTable<[u32; 2]>,
    hasher: RandomState,
    table_charge: Charge,
}

fn widen(half: u32) -> u64 {
    u64::from(half) << 32 | u64::from(half)
}

impl Interner {
    pub(super) fn new(budget: &Budget) -> Self {
        let (table, hasher) = (HashTable::new(), RandomState::default());
        Self {
            arena: budget.list(),
            ends: budget.list(),
            table,
            hasher,
            table_charge: budget.account(),
        }
    }

    fn len(&self) -> usize {
        self.ends.len()
    }

    fn text(&self, index: u32) -> &[u8] {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.arena[start..self.ends[index as usize]]
    }

    fn find(&self, name: &[u8]) -> Option<u32> {
        let half = self.hasher.hash_one(name) as u32;
        let same = |&[index, other]: &[u32; 2]| other == half && self.text(index) == name;
        self.table.find(widen(half), same).map(|entry| entry[0])
    }

    /// The id of `name`. `line` is only called for a message.
    #[inline]
    pub(super) fn id(&mut self, name: &[u8], line: impl FnOnce() -> u64) -> Result<u32> {
        if let Some(id) = small_number(name) {
            return Ok(id);
        }
        if name.len() > MAX_NAME {
            return Err(ReadError::expected(
                line(),
                format!("a name of at most {MAX_NAME} bytes"),
                quote(name),
            ));
        }
        let text = utf8(name);
        if let Some(index) = self.find(&text) {
            return Ok(FIRST_TEXT + index);
        }
        if name.iter().any(|&byte| byte.is_ascii_control() && byte != b'\t') {
            return Err(ReadError::expected(
                line(),
                "a name without control characters",
                quote(name),
            ));
        }
        Ok(FIRST_TEXT + self.add(&text)?)
    }

    fn add(&mut self, name: &[u8]) -> Result<u32, Error> {
        if self.len() >= Graph::MAX_VERTICES {
            return Err(Error::TooLarge { what: "vertices", limit: Graph::MAX_VERTICES as u64 });
        }
        let rehash = |entry: &[u32; 2]| widen(entry[1]);
        if self.table.len() == self.table.capacity() {
            self.table_charge.resize(3 * self.table.allocation_size() as u64)?;
            self.table.try_reserve(1, rehash).map_err(|_| self.table_charge.refused())?;
            self.table_charge.resize(self.table.allocation_size() as u64)?;
        }
        let entry = [self.len() as u32, self.hasher.hash_one(name) as u32];
        self.arena.extend_from_slice(name)?;
        self.ends.push(self.arena.len())?;
        self.table.insert_unique(rehash(&entry), entry, rehash);
        Ok(entry[0])
    }

    /// Replaces the ids in `edges` by vertices.
    pub(super) fn finish(self, edges: &mut [Edge]) -> Result<Names> {
        let (ids, budget) = (edges.as_flattened_mut(), self.arena.budget());
        let end = ids.iter().filter(|&&id| id < FIRST_TEXT).max().map_or(0, |&id| id as usize + 1);
        let numbers = if end / 64 <= ids.len() {
            rank_by_bits(ids, end, budget)
        } else {
            rank_by_sorting(ids, budget)
        }?;
        Ok(Names(Kind::Listed { numbers, texts: Box::new(self) }))
    }
}

/// Replaces each number by its `rank` among the `count` that occur, and puts the names after them.
fn renumber(ids: &mut [u32], count: usize, rank: impl Fn(u32) -> usize + Sync) {
    /// Ids in one task.
    const PIECE: usize = 1 << 15;
    ids.par_iter_mut().with_min_len(PIECE).for_each(|id| {
        *id = id.checked_sub(FIRST_TEXT).map_or_else(|| rank(*id), |text| count + text as usize)
            as u32;
    });
}

/// For numbers below `end` that lie close enough for a set of bits. Returns them in ascending order.
fn rank_by_bits(ids: &mut [u32], end: usize, budget: &Budget) -> Result<List<u32>, Error> {
    // For every 64 numbers: those that occur, and how many occur before them.
    let mut seen = budget.zeroed::<[u64; 2]>(end.div_ceil(64))?;
    ids.iter()
        .filter(|&&id| id < FIRST_TEXT)
        .for_each(|&id| seen[id as usize / 64][0] |= 1 << (id % 64));
    let mut numbers = budget.list();
    for (index, [word, before]) in seen.iter_mut().enumerate() {
        *before = numbers.len() as u64;
        ones(*word).try_for_each(|bit| numbers.push((index * 64 + bit) as u32))?;
    }
    renumber(ids, numbers.len(), |id| {
        let [word, before] = seen[id as usize / 64];
        before as usize + (word & low_bits(id as usize % 64)).count_ones() as usize
    });
    Ok(numbers)
}

/// For a few numbers that lie far apart.
fn rank_by_sorting(ids: &mut [u32], budget: &Budget) -> Result<List<u32>, Error> {
    let mut numbers = budget.collect(ids.iter().copied().filter(|&id| id < FIRST_TEXT))?;
    numbers.sort_unstable();
    numbers.dedup();
    renumber(ids, numbers.len(), |id| numbers.partition_point(|&number| number < id));
    Ok(numbers)
}
