//! A benchmark as SVG that needs no caption: a row of panels for each series, under a title and a key.

use std::ops::Range;

use indicatif::HumanCount;
use plotters::coord::Shift;
use plotters::prelude::*;
use pursuit::memory::Bytes;
use pursuit::{Engine, Error};

use super::curves::Curve;
use super::data::Setting;
use super::measure::{Entrant, Results};
use super::race::Solver;
use super::timing::Dropout;
use crate::console::{brief, counted};
use crate::shared::{Failure, Result};

const PANEL: (u32, u32) = (480, 340);
const FONT: &str = "sans-serif";
const LINE: u32 = 21;
const MARGIN: i32 = 16;

/// The most characters of a program's command that are shown in the key, and under the panels.
const LONGEST_NAMES: [usize; 2] = [70, 24];

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn<T> = std::result::Result<T, DrawingAreaErrorKind<std::io::Error>>;
type Corners = &'static [(i32, i32)];

/// Okabe and Ito's colours, each with a shape that tells it apart in grey. Programs take the later ones in turn.
const STYLES: [(RGBColor, Corners); 8] = [
    (RGBColor(0, 0, 0), &[(-5, -2), (-2, -5), (2, -5), (5, -2), (5, 2), (2, 5), (-2, 5), (-5, 2)]),
    (RGBColor(0x00, 0x72, 0xb2), &[(-6, 0), (0, -6), (6, 0), (0, 6)]),
    (RGBColor(0x00, 0x9e, 0x73), &[(-4, -4), (4, -4), (4, 4), (-4, 4)]),
    (RGBColor(0xd5, 0x5e, 0x00), &[(-6, 4), (0, -6), (6, 4)]),
    (
        RGBColor(0xcc, 0x79, 0xa7),
        &[(0, -8), (2, -2), (8, 0), (2, 2), (0, 8), (-2, 2), (-8, 0), (-2, -2)],
    ),
    (RGBColor(0xe6, 0x9f, 0x00), &[(-6, -4), (6, -4), (0, 6)]),
    (RGBColor(0x56, 0xb4, 0xe9), &[(-4, -6), (6, 0), (-4, 6)]),
    (RGBColor(0x77, 0x77, 0x77), &[(4, -6), (-6, 0), (4, 6)]),
];

#[derive(Clone, Copy, PartialEq)]
enum Quantity {
    Time,
    Memory,
}

pub(super) fn draw(results: &Results) -> Result<String> {
    let series: Vec<_> = (0..results.plan.len())
        .map(|place| (&results.plan[place], results.curves(place)))
        .filter(|own| !own.1.is_empty())
        .collect();
    let (bench, mut svg) = (results.bench, String::new());
    let shown: Vec<_> =
        (0..bench.entrants.len()).filter(|&place| has_most_threads(results, place)).collect();
    let (columns, head) =
        (2 + usize::from(bench.varies_threads()), LINE * (shown.len() as u32 + 5));
    let foot = LINE * (shown.len() as u32 + 1);
    let size = (PANEL.0 * columns as u32, head + (PANEL.1 + foot) * series.len() as u32);
    let draw_all = |root: Area| {
        root.fill(&WHITE)?;
        let (top, rest) = root.split_vertically(head);
        draw_key(&top, results, &shown)?;
        for (row, (series, all)) in rest.split_evenly((series.len(), 1)).iter().zip(&series) {
            let (panels, under) = row.split_vertically(PANEL.1);
            let areas = panels.split_evenly((1, columns));
            let curves: Vec<_> = all.iter().filter(|curve| shown.contains(&curve.place)).collect();
            for (area, quantity) in areas.iter().zip([Quantity::Time, Quantity::Memory]) {
                panel(area, results, &series.name, &curves, quantity)?;
            }
            areas.get(2).map(|area| threads_panel(area, results, &series.name, all)).transpose()?;
            draw_findings(&under, results, &curves)?;
        }
        root.present()
    };
    draw_all(SVGBackend::with_string(&mut svg, size).into_drawing_area())
        .map_err(|error| Failure::Input(format!("cannot draw the chart: {error}")))?;
    Ok(svg)
}

/// An engine's entrants stand together, by rising threads.
fn has_most_threads(results: &Results, place: usize) -> bool {
    let (own, next) = (&results.bench.entrants[place], results.bench.entrants.get(place + 1));
    own.solver.is_none() || next.is_none_or(|next| next.solver != own.solver)
}

fn style(results: &Results, place: usize) -> (RGBColor, Corners) {
    let entrants = &results.bench.entrants;
    let own = Solver::ALL.iter().position(|&solver| Some(solver) == entrants[place].solver);
    let earlier = entrants[..place].iter().filter(|entrant| entrant.solver.is_none()).count();
    STYLES[own.unwrap_or(Solver::ALL.len() + earlier % (STYLES.len() - Solver::ALL.len()))]
}

/// A long command keeps its end, where two of them differ.
fn name(entrant: &Entrant, longest: usize) -> String {
    let extra = entrant.name.chars().count().saturating_sub(longest);
    (extra > 0).then_some('…').into_iter().chain(entrant.name.chars().skip(extra)).collect()
}

fn draw_key(area: &Area, results: &Results, shown: &[usize]) -> Drawn<()> {
    let bench = results.bench;
    let write = |line: usize, indent: i32, size: u32, text: &str| {
        area.draw(&Text::new(
            text.to_owned(),
            (MARGIN + indent, 12 + line as i32 * LINE as i32),
            (FONT, size),
        ))
    };
    write(0, 0, 26, "Time and memory to solve a two-token chase")?;
    for (line, &place) in (2..).zip(shown) {
        let (entrant, (colour, corners)) = (&bench.entrants[place], style(results, place));
        let counts = results.rows.iter().any(|row| row.entrant == place && row.timed == "counts");
        let what = match entrant.solver {
            Some(Solver::Auto) if counts => {
                "what plain pursuit does: the start, or without one the counts"
            }
            Some(Solver::Auto) => {
                "what plain pursuit does: one start, mostly without solving every position"
            }
            Some(Solver::Table(Engine::Sweep)) => "every position, by our parallel search",
            Some(Solver::Table(Engine::Queue)) => "every position, by the plain O(n·m) search",
            Some(Solver::Table(_)) => "every position, by the usual O(n³) solution",
            None => "a program",
        };
        let threads = entrant
            .threads
            .map(|threads| format!("; {}", counted(threads as u64, "thread", "threads")));
        write(
            line,
            24,
            17,
            &format!("{}: {what}{}", name(entrant, LONGEST_NAMES[0]), threads.unwrap_or_default()),
        )?;
        let middle = (MARGIN + 8, 18 + line as i32 * LINE as i32);
        area.draw(&(EmptyElement::at(middle) + Polygon::new(corners, colour.filled())))?;
    }
    let mut timed =
        if bench.times_processes() { "whole processes" } else { "solving alone" }.to_owned();
    if let Some(cases @ 2..) =
        results.rows.first().filter(|_| bench.seed.is_some()).map(|row| row.size.cases)
    {
        timed += &format!(", on inputs of {cases} cases");
    }
    let timeout = bench.limits.timeout.as_secs_f64();
    write(
        shown.len() + 2,
        0,
        16,
        &format!(
            "Medians of {timed}; bars span the runs. × marks a run that was stopped after {timeout} s."
        ),
    )?;
    write(shown.len() + 3, 0, 16, &format!("{}.", Setting::of(bench)))
}

/// A line for each curve, with its exponent, its lead over `matrix`, and where a program has failed.
/// These stand under the panels, since no corner of a panel is sure to be free of curves.
fn draw_findings(area: &Area, results: &Results, curves: &[&Curve]) -> Drawn<()> {
    let findings = |curve: &Curve| {
        let growth = curve.growth().map(|growth| format!("time grows as {growth}"));
        let failure = curve.rows.iter().find_map(|&(size, row)| match &row.timing {
            Err(Dropout::Fault(fault)) => {
                Some(format!("{} at {}", fault.verdict, curve.size_in_words(size as u64)))
            }
            _ => None,
        });
        [curve.lead(), growth, failure].into_iter().flatten().collect::<Vec<_>>().join("; ")
    };
    let lines =
        curves.iter().map(|curve| (curve, findings(curve))).filter(|line| !line.1.is_empty());
    for (line, (curve, findings)) in (0..).zip(lines) {
        let (y, (colour, corners)) = (line * LINE as i32, style(results, curve.place));
        area.draw(
            &(EmptyElement::at((MARGIN + 6, y + 6)) + Polygon::new(corners, colour.filled())),
        )?;
        let text = format!("{}: {findings}", name(curve.entrant, LONGEST_NAMES[1]));
        area.draw(&Text::new(text, (MARGIN + 20, y), (FONT, 17)))?;
    }
    Ok(())
}

/// A range around `values` with a margin, whose ends are at least `ratio` apart.
fn span(values: impl Iterator<Item = f64> + Clone, ratio: f64) -> Range<f64> {
    let [least, most] = [f64::min, f64::max].map(|pick| values.clone().reduce(pick).unwrap_or(1.0));
    let margin = (most / least).powf(0.06).max((ratio * least / most).sqrt());
    least / margin..most * margin
}

/// The sizes that were run, without those whose labels would overlap. The ends are kept.
fn labelled_sizes(curves: &[&Curve]) -> Vec<f64> {
    let mut sizes: Vec<_> = curves.iter().flat_map(|curve| &curve.rows).map(|row| row.0).collect();
    sizes.sort_by(f64::total_cmp);
    let (least, most) =
        (sizes.first().map_or(1.0, |&size| size), sizes.last().map_or(1.0, |&size| size));
    // The axis has room for about fifty digits.
    let gap = (most / least).powf((most.log10() + 3.0) / 45.0);
    sizes.dedup_by(|next, kept| {
        *next < most && (*next < *kept * gap || *next * gap > most) || next == kept
    });
    sizes
}

/// A size with its least, usual and greatest value.
fn points(curve: &Curve, quantity: Quantity) -> Vec<(f64, [f64; 3])> {
    let values = curve.finished().map(|(size, timing)| match quantity {
        Quantity::Time => (size, [0.0, 0.5, 1.0].map(|share| timing.quantile(share))),
        Quantity::Memory => (size, [timing.peak_memory as f64; 3]),
    });
    values.filter(|point| point.1[0] > 0.0).collect()
}

fn panel(
    area: &Area,
    results: &Results,
    series: &str,
    curves: &[&Curve],
    quantity: Quantity,
) -> Drawn<()> {
    let (sizes, timeout) = (labelled_sizes(curves), results.bench.limits.timeout.as_secs_f64());
    let stops = |curve: &Curve| -> Vec<_> {
        let stopped = curve
            .rows
            .iter()
            .filter(|row| matches!(row.1.timing, Err(Dropout::Limit(Error::TimedOut))));
        stopped.filter(|_| quantity == Quantity::Time).map(|row| (row.0, timeout)).collect()
    };
    let values = |curve: &&Curve| {
        points(curve, quantity)
            .into_iter()
            .flat_map(|point| point.1)
            .chain(stops(curve).into_iter().map(|stop| stop.1))
    };
    let range = span(curves.iter().flat_map(values).collect::<Vec<_>>().into_iter(), 40.0);
    let (word, base, label): (_, f64, fn(&f64) -> String) = match quantity {
        Quantity::Time => ("time", 10.0, |&seconds| round(&brief(seconds))),
        Quantity::Memory if range.end > 1e3 * range.start => {
            ("peak memory", 32.0, |&bytes| round(&Bytes(bytes as u64).to_string()))
        }
        Quantity::Memory => ("peak memory", 4.0, |&bytes| round(&Bytes(bytes as u64).to_string())),
    };
    let ticks =
        (-12..40).map(|power| base.powi(power)).filter(|tick| range.contains(tick)).collect();
    let mut chart = ChartBuilder::on(area)
        .caption(format!("{series}: {word}"), (FONT, 20))
        .margin(12)
        .x_label_area_size(42)
        .y_label_area_size(76)
        .build_cartesian_2d(
            span(sizes.iter().copied(), 1.5).log_scale().with_key_points(sizes),
            range.log_scale().with_key_points(ticks),
        )?;
    chart
        .configure_mesh()
        .x_desc(if curves.iter().any(|curve| curve.letter == 'm') {
            "edges, m"
        } else {
            "vertices, n"
        })
        .y_desc(word)
        .x_label_formatter(&|&size| HumanCount(size.round() as u64).to_string())
        .y_label_formatter(&label)
        .label_style((FONT, 15))
        .bold_line_style(BLACK.mix(0.12))
        .light_line_style(TRANSPARENT)
        .draw()?;
    for curve in curves {
        let ((colour, corners), points, stops) =
            (style(results, curve.place), points(curve, quantity), stops(curve));
        let (marker, middles) = (
            move || Polygon::new(corners, colour.filled()),
            points.iter().map(|point| (point.0, point.1[1])),
        );
        if let Some((last, &stop)) =
            middles.clone().next_back().zip(stops.first()).filter(|(last, stop)| last.0 < stop.0)
        {
            chart.draw_series(DashedLineSeries::new([last, stop], 3, 4, colour.stroke_width(1)))?;
        }
        chart.draw_series(stops.iter().map(|&stop| Cross::new(stop, 5, colour.stroke_width(2))))?;
        chart.draw_series(LineSeries::new(middles.clone(), colour.stroke_width(2)))?;
        let bars = points.iter().filter(|point| point.1[0] < point.1[2]);
        chart.draw_series(bars.map(|&(size, [least, _, most])| {
            PathElement::new([(size, least), (size, most)], colour)
        }))?;
        chart.draw_series(middles.map(|point| EmptyElement::at(point) + marker()))?;
    }
    Ok(())
}

/// Each engine's speed-up on the largest input that it has answered on all its numbers of threads.
fn threads_panel(area: &Area, results: &Results, series: &str, curves: &[Curve]) -> Drawn<()> {
    let engines = curves.chunk_by(|one, next| {
        one.entrant.solver.is_some() && one.entrant.solver == next.entrant.solver
    });
    let line = |own: &[Curve]| {
        let size = own.iter().map(Curve::reach).min().flatten().filter(|_| own.len() > 1)?;
        let point = |curve: &Curve| {
            let row = curve.rows.iter().find(|row| row.0 as u64 == size)?.1;
            Some((curve.entrant.threads? as f64, row.speed_ups[2]?))
        };
        let label = format!("{}, {} = {}", own[0].entrant.name, own[0].letter, HumanCount(size));
        Some((own[0].place, label, own.iter().filter_map(point).collect::<Vec<_>>()))
    };
    let lines: Vec<_> = engines.filter_map(line).collect();
    let parallel = results
        .bench
        .entrants
        .iter()
        .filter(|entrant| entrant.solver.is_some_and(Solver::is_parallel));
    let mut counts: Vec<_> = parallel.filter_map(|entrant| Some(entrant.threads? as f64)).collect();
    counts.sort_by(f64::total_cmp);
    counts.dedup();
    let ideal: Vec<_> = counts.iter().map(|&threads| (threads, threads / counts[0])).collect();
    let highest = lines
        .iter()
        .flat_map(|line| &line.2)
        .chain(&ideal)
        .fold(1.0, |most, point| point.1.max(most));
    let mut chart = ChartBuilder::on(area)
        .caption(format!("{series}: threads"), (FONT, 20))
        .margin(12)
        .x_label_area_size(42)
        .y_label_area_size(56)
        .build_cartesian_2d(
            span(counts.iter().copied(), 1.5).log_scale().with_key_points(counts),
            0.0..1.1 * highest,
        )?;
    chart
        .configure_mesh()
        .x_desc("threads")
        .y_desc("speed-up over the fewest")
        .x_label_formatter(&|threads| format!("{threads:.0}"))
        .y_labels(6)
        .label_style((FONT, 15))
        .bold_line_style(BLACK.mix(0.12))
        .light_line_style(TRANSPARENT)
        .draw()?;
    let grey = BLACK.mix(0.5);
    chart
        .draw_series(DashedLineSeries::new(ideal, 3, 4, grey.stroke_width(1)))?
        .label("ideal")
        .legend(move |(x, y)| PathElement::new([(x, y), (x + 12, y)], grey));
    for (place, label, points) in lines {
        let (colour, corners) = style(results, place);
        let marker = move || Polygon::new(corners, colour.filled());
        chart.draw_series(LineSeries::new(points.clone(), colour.stroke_width(2)))?;
        let drawn = chart
            .draw_series(points.into_iter().map(|point| EmptyElement::at(point) + marker()))?;
        drawn.label(label).legend(move |(x, y)| EmptyElement::at((x + 6, y)) + marker());
    }
    chart
        .configure_series_labels()
        .position(SeriesLabelPosition::LowerRight)
        .legend_area_size(18)
        .label_font((FONT, 15))
        .draw()
}

/// A number and its unit, without the zeros after the point.
fn round(text: &str) -> String {
    let (number, unit) = text.split_once(' ').unwrap_or((text, ""));
    format!("{} {unit}", number.parse::<f64>().unwrap_or_default())
}
