//! The picture of any graph, for Graphviz. Each vertex says its value in words too.

use std::io::{self, Write};

use pursuit::Fate;

use super::Drawing;
use super::shades::Shade;
use crate::console::counted;
use crate::console::printable;
use crate::picture::{WHITE, dot_string};

pub(super) fn write(drawing: &Drawing, out: &mut dyn Write) -> io::Result<()> {
    let (graph, names) = (drawing.graph, drawing.names);
    let has_edge = |from, to| graph.successors(from).binary_search(&to).is_ok();
    let may_pass = graph.has_all_loops();
    let remark = if may_pass { "\nEvery vertex has a loop, which is not drawn." } else { "" };
    writeln!(out, "digraph starts {{")?;
    writeln!(out, "  label={};\n  labelloc=t;", dot_string(&(drawing.title() + remark)))?;
    writeln!(out, "  node [style=filled];\n  edge [color=gray50];")?;
    for vertex in graph.vertices() {
        let shade = drawing.shade(vertex);
        let (worth, shape) = match drawing.fates[vertex.index()] {
            _ if shade.is_none() => (None, "shape=box"),
            Fate::Lasts(plies) => (Some(counted(plies, "ply", "plies")), "shape=ellipse"),
            Fate::Exits => (Some("gets out".to_owned()), "peripheries=2"),
            Fate::Dodges | Fate::Safe => (Some("safe".to_owned()), "peripheries=2"),
            _ => (Some("endless".to_owned()), "shape=hexagon"),
        };
        let marks = drawing
            .marks
            .iter()
            .filter(|mark| mark.has(vertex))
            .map(|mark| mark.meaning.to_owned());
        let lines: Vec<_> =
            [printable(&names.name(vertex))].into_iter().chain(worth).chain(marks).collect();
        let fill = shade.map_or(WHITE, Shade::colour);
        let (label, ink) = (dot_string(&lines.join("\n")), fill.ink());
        writeln!(
            out,
            "  v{vertex} [label={label}, {shape}, fillcolor=\"{fill}\", fontcolor=\"{ink}\"];"
        )?;
    }
    for (from, to) in graph.edges() {
        match has_edge(to, from) {
            true if from > to || from == to && may_pass => {}
            true if from < to => writeln!(out, "  v{from} -> v{to} [dir=none];")?,
            _ => writeln!(out, "  v{from} -> v{to};")?,
        }
    }
    // The legend has only words of our own, so it needs no escapes.
    let row = |shade: &Shade| {
        let (colour, meaning) = (shade.colour(), &shade.meaning);
        format!(
            "<tr><td bgcolor=\"{colour}\" width=\"18\"></td><td align=\"left\">{meaning}</td></tr>"
        )
    };
    let rows: String = drawing.shades.0.iter().map(row).collect();
    if !rows.is_empty() {
        let table = format!("<<table border=\"0\">{rows}</table>>");
        writeln!(out, "  {{ rank=sink; legend [shape=plain, style=solid, label={table}]; }}")?;
    }
    writeln!(out, "}}")
}
