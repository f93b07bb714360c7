//! The picture of any graph, for Graphviz. Each vertex says its value in words too.

use std::collections::BTreeMap;
use std::io::{self, Write};

use pursuit::{Fate, Graph};

use super::Drawing;
use super::shades::Shade;
use crate::console::counted;
use crate::console::printable;
use crate::picture::{WHITE, dot_string, dot_text};

pub(super) fn write(drawing: &Drawing, out: &mut dyn Write) -> io::Result<()> {
    let graph = drawing.graph;
    let may_pass = graph.has_all_loops();
    let remark = if may_pass { "\nEvery vertex has a loop, which is not drawn." } else { "" };
    writeln!(out, "digraph starts {{")?;
    writeln!(out, "  label={};\n  labelloc=t;", dot_string(&(drawing.title() + remark)))?;
    writeln!(out, "  node [style=filled];\n  edge [color=gray50];")?;
    write_vertices(drawing, out)?;
    write_edges(graph, may_pass, out)?;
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

/// Writes a line from its `parts`. There may be millions, and `writeln!` takes several times as long.
fn write_line(parts: &[&str], line: &mut String, out: &mut dyn Write) -> io::Result<()> {
    line.clear();
    parts.iter().for_each(|part| line.push_str(part));
    out.write_all(line.as_bytes())
}

fn write_vertices(drawing: &Drawing, out: &mut dyn Write) -> io::Result<()> {
    let (mut line, mut digits) = (String::new(), itoa::Buffer::new());
    // What follows the name and the marks is the same for all starts of one fate.
    let mut endings = BTreeMap::new();
    for vertex in drawing.graph.vertices() {
        let shade = drawing.shade(vertex);
        let fate = shade.map(|_| drawing.fates[vertex.index()]);
        let (worth, style) = &*endings.entry(fate).or_insert_with(|| ending(fate, shade));
        let name = printable(&drawing.names.name(vertex));
        let marks = drawing.marks.iter().filter(|mark| mark.has(vertex));
        let marks: String = marks.flat_map(|mark| ["\\n", mark.meaning]).collect();
        let number = digits.format(vertex.0);
        let parts = ["  v", number, " [label=\"", &dot_text(&name), worth, &marks, style];
        write_line(&parts, &mut line, out)?;
    }
    Ok(())
}

/// The line of a label that gives a vertex's `fate`, and the text after the label. The fixed start has no fate.
fn ending(fate: Option<Fate>, shade: Option<&Shade>) -> (String, String) {
    let (worth, shape) = match fate {
        None => (String::new(), "shape=box"),
        Some(Fate::Lasts(plies)) => {
            (format!("\\n{}", counted(plies, "ply", "plies")), "shape=ellipse")
        }
        Some(Fate::Exits) => ("\\ngets out".to_owned(), "peripheries=2"),
        Some(Fate::Dodges | Fate::Safe) => ("\\nsafe".to_owned(), "peripheries=2"),
        Some(_) => ("\\nendless".to_owned(), "shape=hexagon"),
    };
    let fill = shade.map_or(WHITE, Shade::colour);
    (worth, format!("\", {shape}, fillcolor=\"{fill}\", fontcolor=\"{}\"];\n", fill.ink()))
}

/// An edge that goes both ways is drawn once. So is a loop, unless every vertex has one.
fn write_edges(graph: &Graph, may_pass: bool, out: &mut dyn Write) -> io::Result<()> {
    let (mut line, mut digits) = (String::new(), [itoa::Buffer::new(); 2]);
    let [first, second] = &mut digits;
    for from in graph.vertices() {
        let (source, sources) = (first.format(from.0), graph.predecessors(from));
        for &to in graph.successors(from) {
            let end = match sources.binary_search(&to).is_ok() {
                true if from > to || from == to && may_pass => continue,
                true if from < to => " [dir=none];\n",
                _ => ";\n",
            };
            write_line(&["  v", source, " -> v", second.format(to.0), end], &mut line, out)?;
        }
    }
    Ok(())
}
