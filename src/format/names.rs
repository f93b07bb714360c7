//! The user's own names for vertices.

use std::borrow::Cow;

use rayon::prelude::*;

use super::decode::normalize;
use super::error::Result;
use super::interner::{FIRST_TEXT, Interner, small_number};
use super::map::Grid;
use super::spelling::Aliases;
use super::words::number;
use crate::bits::{low_bits, ones};
use crate::graph::Edge;
use crate::memory::{Budget, List};
use crate::{Error, Vertex};

/// The names of a graph's vertices. [The module](super) has an example.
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
        aliases: Option<Box<Aliases>>,
    },
    /// Each is called `x:y`.
    Cells(Box<Grid>),
}

impl Names {
    pub(crate) fn numbered(first: u32, count: u32) -> Self {
        Self(Kind::Numbered { first, count })
    }

    pub(super) fn cells(grid: Grid) -> Self {
        Self(Kind::Cells(Box::new(grid)))
    }

    /// Where the vertices lie, if they are the cells of a map.
    pub fn grid(&self) -> Option<&Grid> {
        match &self.0 {
            Kind::Cells(grid) => Some(grid),
            _ => None,
        }
    }

    /// The names that `interner` gave the ids in `edges` for. It replaces those ids by vertices.
    pub(super) fn listed(
        interner: Interner,
        aliases: Option<Aliases>,
        edges: &mut [Edge],
    ) -> Result<Self> {
        let (ids, budget) = (edges.as_flattened_mut(), interner.budget());
        let end = ids.iter().map(|&id| if id < FIRST_TEXT { id + 1 } else { 0 }).max().unwrap_or(0)
            as usize;
        let numbers = if end / 64 <= ids.len() {
            rank_by_bits(ids, end, budget)
        } else {
            rank_by_sorting(ids, budget)
        }?;
        Ok(Self(Kind::Listed {
            numbers,
            texts: Box::new(interner),
            aliases: aliases.map(Box::new),
        }))
    }

    /// How many vertices there are.
    pub fn len(&self) -> usize {
        match &self.0 {
            Kind::Numbered { count, .. } => *count as usize,
            Kind::Listed { numbers, texts, .. } => numbers.len() + texts.len(),
            Kind::Cells(grid) => grid.len(),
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
            Kind::Cells(grid) => {
                let (x, y) = grid.cell(vertex);
                format!("{x}:{y}").into()
            }
            Kind::Numbered { first, .. } => (first + vertex.0).to_string().into(),
            Kind::Listed { numbers, texts, .. } => match numbers.get(vertex.index()) {
                Some(number) => number.to_string().into(),
                None => String::from_utf8_lossy(texts.text(vertex.0 - numbers.len() as u32)),
            },
        }
    }

    /// The vertex called `name`, if there is one.
    pub fn vertex(&self, name: &str) -> Option<Vertex> {
        let mut name = name.as_bytes().to_vec();
        let length = normalize(&mut name);
        let (exact, trimmed) = (&name[..length], name[..length].trim_ascii());
        // A name may be given in the quotes that its file has around it.
        self.find(exact).or_else(|| self.find(trimmed)).or_else(|| match trimmed {
            [b'"', inner @ .., b'"'] | [b'\'', inner @ .., b'\''] => self.find(inner),
            _ => None,
        })
    }

    /// The bytes that the names take, which count against a memory limit beside the graph.
    pub fn memory(&self) -> u64 {
        match &self.0 {
            Kind::Numbered { .. } => 0,
            Kind::Cells(grid) => grid.bytes(),
            Kind::Listed { numbers, texts, aliases } => {
                size_of_val(&**numbers) as u64
                    + texts.bytes()
                    + aliases.as_ref().map_or(0, |aliases| aliases.bytes())
            }
        }
    }

    pub(super) fn find(&self, name: &[u8]) -> Option<Vertex> {
        let place = match &self.0 {
            Kind::Cells(grid) => {
                let colon = memchr::memchr(b':', name)?;
                grid.vertex_at(number(&name[..colon])?, number(&name[colon + 1..])?)?.0
            }
            Kind::Numbered { first, count } => {
                number(name)?.checked_sub(*first).filter(|place| place < count)?
            }
            Kind::Listed { numbers, texts, aliases } => {
                let text =
                    || aliases.as_ref().map_or_else(|| texts.find(name), |all| all.find(name));
                match small_number(name).or_else(text)? {
                    id @ FIRST_TEXT.. => id - FIRST_TEXT + numbers.len() as u32,
                    id => numbers.binary_search(&id).ok()? as u32,
                }
            }
        };
        Some(Vertex(place))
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
