//! Whether lines of numbers are a METIS graph.

use std::collections::BTreeSet;

use super::Sample;
use crate::format::Format;
use crate::format::error::{Result, ambiguous};
use crate::format::metis::{Header, is_comment};
use crate::format::words::words;

/// Of a longer file, so many lists are looked at.
const LISTS: usize = 2000;

/// Whether the lists fit the line `n m` above them. It fails if they do, and could be edges too.
pub(super) fn is_metis(sample: &Sample) -> Result<bool> {
    let mut lines = sample.whole_lines().map(|(_, line)| line).filter(|line| !is_comment(line));
    let header =
        lines.find(|line| !line.trim_ascii().is_empty()).map(|line| Header::parse(line, 0));
    let Some(Ok(header)) = header else { return Ok(false) };
    let (mut lists, mut widths) = (Vec::new(), BTreeSet::new());
    let budget = sample.text.budget();
    for line in lines.by_ref().take(LISTS.min(header.vertices() as usize)) {
        let mut list = budget.list();
        if header.neighbours(line, 0, |other| Ok(list.push(other)?)).is_err() {
            return Ok(false);
        }
        widths.insert(words(line).count());
        list.sort_unstable();
        lists.push(list);
    }
    let edges =
        (0..).zip(&lists).flat_map(|(vertex, list)| list.iter().map(move |&other| (vertex, other)));
    // An undirected edge is listed from both ends. Lists beyond the sample cannot say.
    let answers = edges.clone().filter_map(|(vertex, other): (u32, u32)| {
        Some(vertex != other && lists.get(other as usize)?.binary_search(&vertex).is_ok())
    });
    let is_mutual = answers.clone().all(|is_answered| is_answered);
    let is_whole = sample.is_whole && lines.all(|line| line.trim_ascii().is_empty());
    let (ends, promised) = (edges.count() as u64, u64::from(header.edges));
    // Rows of one width may as well be edges with weights.
    let is_directed = lists.iter().all(|list| list.is_sorted_by(|one, next| one < next))
        && (widths.len() > 1 || lists.len() == header.vertices() as usize);
    let fits = match is_whole {
        true => is_mutual && ends == 2 * promised || is_directed && ends == promised,
        false => {
            widths.range(1..).count() > 1 && lists.len() < header.vertices() as usize
                || is_mutual && answers.count() > 8
        }
    };
    let are_pairs = widths.iter().all(|&width| width == 2 || width == 0);
    if fits && are_pairs && promised > 0 {
        let why = "the rows are either edges, or the lists of a METIS graph with two numbers each";
        return Err(ambiguous(sample.first_line(), why).or_try([Format::Metis, Format::Edges]));
    }
    Ok(fits && !are_pairs)
}
