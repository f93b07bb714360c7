//! A play as a Graphviz drawing.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};

use pursuit::{Graph, Player, Vertex};

use super::story::Story;
use super::text;
use crate::console::printable;
use crate::picture::{Mark, dot_string};

/// A graph within both of these is drawn whole. A larger one gets this many vertices beside the
/// play's own, and this many edges.
const VERTICES: usize = 50;
const EDGES: usize = 300;

/// Moves not taken that are drawn for each vertex of a play on a large graph.
const SIDE_STEPS: usize = 3;

/// Move numbers on one arrow.
const LABELS: usize = 4;

pub(super) fn write(story: &Story, out: &mut dyn Write) -> io::Result<()> {
    let graph = story.scenario.game.graph();
    let mut arrows = BTreeMap::<_, Vec<u64>>::new();
    for made in story.moves() {
        let plies = arrows.entry((made.from, made.to, made.player)).or_default();
        if plies.len() <= LABELS && plies.last() != Some(&made.ply) {
            plies.push(made.ply);
        }
    }
    let ends = arrows.keys().flat_map(|&(from, to, _)| [from, to]);
    let visited: BTreeSet<_> =
        ends.chain([story.start.bob]).chain(story.start.alice.clone()).collect();
    let is_whole = graph.vertex_count() <= VERTICES && graph.edge_count() <= EDGES;
    let shown = if is_whole { graph.vertices().collect() } else { surroundings(graph, &visited) };

    let mut caption = vec![
        text::headline(story),
        text::ending(story),
        "Bob's moves are blue and Alice's are red.".to_owned(),
    ];
    caption.extend(text::caveat(story));
    if !is_whole {
        caption.push(format!(
            "Only the part around the play is drawn: {} of {} vertices.",
            shown.len(),
            graph.vertex_count()
        ));
    }
    if story.omitted() > 0 {
        caption.push(format!("Abridged: {} moves are left out.", story.omitted()));
    }
    writeln!(out, "digraph case{} {{", story.number)?;
    writeln!(
        out,
        "  label={};\n  node [shape=ellipse];\n  edge [color=gray70];",
        dot_string(&caption.join("\n"))
    )?;
    let marks: Vec<_> = Mark::of_rules(story.scenario.game.rules()).collect();
    for &vertex in &shown {
        let remarks = marks
            .iter()
            .filter(|mark| mark.has(vertex))
            .map(|mark| format!("\n({})", mark.meaning));
        let name = printable(&story.names().name(vertex)) + &remarks.collect::<String>();
        let (label, style) = match (vertex == story.start.bob, story.start.alice.contains(&vertex))
        {
            (true, true) => (format!("{name}\n(both start)"), ", style=filled, fillcolor=plum"),
            (true, _) => (format!("{name}\n(Bob starts)"), ", style=filled, fillcolor=lightblue"),
            (_, true) => (format!("{name}\n(Alice starts)"), ", style=filled, fillcolor=mistyrose"),
            _ if visited.contains(&vertex) => (name, ""),
            _ => (name, ", color=gray70, fontcolor=gray40"),
        };
        writeln!(out, "  v{vertex} [label={}{style}];", dot_string(&label))?;
    }
    let is_played = |from, to| {
        [Player::Bob, Player::Alice].iter().any(|&player| arrows.contains_key(&(from, to, player)))
    };
    let edges =
        shown.iter().flat_map(|&from| graph.successors(from).iter().map(move |&to| (from, to)));
    for (from, to) in
        edges.filter(|&(from, to)| shown.contains(&to) && !is_played(from, to)).take(EDGES)
    {
        writeln!(out, "  v{from} -> v{to};")?;
    }
    for ((from, to, player), plies) in &arrows {
        let colour = if *player == Player::Bob { "blue" } else { "red" };
        let numbers: Vec<_> = plies.iter().take(LABELS).map(u64::to_string).collect();
        let label = numbers.join(", ") + if plies.len() > LABELS { ", ..." } else { "" };
        writeln!(
            out,
            "  v{from} -> v{to} [color={colour}, fontcolor={colour}, penwidth=2, label=\"{label}\"];"
        )?;
    }
    writeln!(out, "}}")
}

fn surroundings(graph: &Graph, visited: &BTreeSet<Vertex>) -> BTreeSet<Vertex> {
    let side_steps = |&vertex: &Vertex| {
        graph.successors(vertex).iter().filter(|to| !visited.contains(to)).take(SIDE_STEPS)
    };
    visited.iter().chain(visited.iter().flat_map(side_steps).take(VERTICES)).copied().collect()
}
