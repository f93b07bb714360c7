//! What `cops` prints for one graph, as text or JSON.

use std::borrow::Cow;
use std::io::Write;

use serde::Serialize;

use super::evidence::{self, Evidence};
use super::finding::{Bounds, Finding, Subject};
use super::summary::Settings;
use crate::console::{counted, printable};
use crate::json::json_line;
use crate::shared::Result;

#[derive(Serialize)]
struct Report<'a> {
    case: u64,
    vertices: usize,
    cop_number: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cop_win: Option<bool>,
    capture_time: Option<u64>,
    start: Option<Vec<Cow<'a, str>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    graph6: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    undecided: Option<Bounds>,
    #[serde(skip_serializing_if = "Option::is_none")]
    evidence: Option<Evidence<'a>>,
}

pub(super) fn write_json(
    subject: &Subject,
    finding: &Finding,
    settings: &Settings,
    out: &mut dyn Write,
) -> Result<()> {
    let start = finding.capture.as_ref().map(|capture| &capture.start);
    let report = Report {
        case: subject.number,
        vertices: subject.vertices,
        cop_number: finding.cop_number,
        cop_win: (settings.cops.is_some() && finding.undecided.is_none())
            .then_some(finding.cop_win),
        capture_time: finding.capture_time(),
        start: start.map(|cops| cops.iter().map(|&cop| subject.name(cop)).collect()),
        graph6: subject.line(),
        undecided: finding.undecided,
        evidence: finding.evidence.as_ref().map(|evidence| Evidence::new(evidence, subject)),
    };
    json_line(out, &report)
}

pub(super) fn write_text(
    subject: &Subject,
    finding: &Finding,
    settings: &Settings,
    out: &mut dyn Write,
) -> Result<()> {
    write!(out, "Graph #{}: ", subject.number)?;
    match (finding.undecided, finding.cop_number, settings.cops) {
        (Some(bounds), ..) => write!(out, "undecided, {bounds}"),
        (_, Some(number), _) => write!(out, "cop number {number}"),
        (.., Some(cops)) => {
            let winner = if finding.cop_win { "cop" } else { "robber" };
            write!(out, "{winner}-win with {}", counted(cops.into(), "cop", "cops"))
        }
        _ => write!(out, "cop number over {}", settings.max_cops.unwrap_or_default()),
    }?;
    if let Some(capture) = &finding.capture {
        let start: Vec<_> =
            capture.start.iter().map(|&cop| printable(&subject.name(cop))).collect();
        write!(out, ", capture time {}, best start {}", capture.time, start.join(", "))?;
    }
    if let Some(title) = subject.title() {
        [" (", &title, ")"].iter().try_for_each(|part| out.write_all(part.as_bytes()))?;
    }
    writeln!(out)?;
    if let Some(evidence) = &finding.evidence {
        evidence::write(evidence, subject, out)?;
    }
    Ok(())
}
