//! `--explain`: the reasons for a cop number and a line of play, as text and as JSON.

use std::borrow::Cow;
use std::io::{self, Write};

use pursuit::{CopBounds, CopEvidence, CopReason, Vertex};
use serde::Serialize;

use super::finding::{Subject, refuted};
use crate::console::{counted, printable};

#[derive(Serialize)]
pub(super) struct Evidence<'a> {
    components: Vec<Component<'a>>,
    line: Vec<Turn<'a>>,
}

#[derive(Serialize)]
struct Component<'a> {
    first: Cow<'a, str>,
    vertices: usize,
    core: usize,
    lower_bound: u32,
    lower_reason: &'static str,
    upper_bound: u32,
    upper_reason: &'static str,
}

#[derive(Serialize)]
struct Turn<'a> {
    cops: Vec<Cow<'a, str>>,
    robber: Cow<'a, str>,
}

impl<'a> Evidence<'a> {
    pub(super) fn new(evidence: &CopEvidence, subject: &'a Subject) -> Self {
        let components = evidence.components.iter().map(|bounds| Component {
            first: subject.name(bounds.first),
            vertices: bounds.vertices,
            core: bounds.core,
            lower_bound: bounds.lower.0,
            lower_reason: bounds.lower.1.name(),
            upper_bound: bounds.upper.0,
            upper_reason: bounds.upper.1.name(),
        });
        let line = evidence.line.iter().map(|position| Turn {
            cops: position.alice.iter().map(|&cop| subject.name(cop)).collect(),
            robber: subject.name(position.bob),
        });
        Self { components: components.collect(), line: line.collect() }
    }
}

pub(super) fn write(
    evidence: &CopEvidence,
    subject: &Subject,
    out: &mut dyn Write,
) -> io::Result<()> {
    let name = |&vertex: &Vertex| printable(&subject.name(vertex));
    if let [whole] = &evidence.components[..] {
        write_reasons(whole, "  ", out)?;
    } else {
        // A sparse graph can have thousands of these.
        let (folded, others): (Vec<&CopBounds>, Vec<_>) =
            evidence.components.iter().partition(|bounds| bounds.core == 1);
        if !folded.is_empty() {
            let count = counted(folded.len() as u64, "component needs", "components each need");
            writeln!(out, "  {count} 1 cop: removing corners leaves one vertex.")?;
        }
        for bounds in others {
            writeln!(out, "  In the component of {}:", name(&bounds.first))?;
            write_reasons(bounds, "    ", out)?;
        }
    }
    for (turn, position) in evidence.line.iter().enumerate() {
        let team: Vec<_> = position.alice.iter().map(name).collect();
        let (cops, robber) = (if team.len() == 1 { "cop" } else { "cops" }, name(&position.bob));
        let label = if turn == 0 { "Start".to_owned() } else { format!("Turn {turn}") };
        let caught = if position.alice.contains(&position.bob) { " caught" } else { "" };
        writeln!(out, "  {label}: {cops} on {}; robber{caught} on {robber}", team.join(", "))?;
    }
    Ok(())
}

fn write_reasons(bounds: &CopBounds, indent: &str, out: &mut dyn Write) -> io::Result<()> {
    let CopBounds { vertices, core, lower: (lower, below), upper: (upper, above), .. } = *bounds;
    if 1 < core && core < vertices {
        writeln!(
            out,
            "{indent}Removing corners leaves {core} of {vertices} vertices, with the same cop number. On those:"
        )?;
    }
    if let Some(refuted) = refuted(lower) {
        let why = match below {
            CopReason::Corners => "no vertex is a corner".to_owned(),
            CopReason::Girth => {
                format!("every degree is at least {lower}, and no cycle is shorter than 5")
            }
            _ => "in a search of all positions, the robber has an escape against every start"
                .to_owned(),
        };
        writeln!(out, "{indent}{refuted}: {why}.")?;
    }
    let why = match above {
        CopReason::Corners => "removing corners leaves one vertex",
        CopReason::Domination => "some start is within one move of every vertex",
        _ => "in a search of all positions, some start catches the robber wherever he begins",
    };
    writeln!(out, "{indent}{}: {why}.", counted(upper.into(), "cop wins", "cops win"))
}
