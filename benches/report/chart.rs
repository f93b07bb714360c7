//! Log-log panels of time against size, as SVG.

use pursuit::Engine;

const WIDTH: f64 = 340.0;
const HEIGHT: f64 = 280.0;
const LEFT: f64 = 64.0;
const TOP: f64 = 36.0;
const COLOURS: [&str; 3] = ["#0072b2", "#009e73", "#d55e00"];

/// The powers of ten on the axes.
const SIZES: [&str; 7] = ["10", "100", "1k", "10k", "100k", "1M", "10M"];
const TIMES: [&str; 9] =
    ["1 µs", "10 µs", "100 µs", "1 ms", "10 ms", "100 ms", "1 s", "10 s", "100 s"];

pub struct Panel {
    pub title: &'static str,
    /// For each engine, its points of vertices and seconds.
    pub lines: Vec<(Engine, Vec<(f64, f64)>)>,
}

pub fn draw(panels: &[Panel]) -> String {
    let step = LEFT + WIDTH + 24.0;
    let (width, height) = (step * panels.len() as f64, TOP + HEIGHT + 48.0);
    let mut svg = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" font-family="sans-serif" font-size="12">"#
        ),
        format!(r#"<rect width="{width}" height="{height}" fill="white"/>"#),
    ];
    for (index, panel) in panels.iter().enumerate() {
        svg.push(format!(r#"<g transform="translate({} {TOP})">"#, LEFT + step * index as f64));
        svg.extend(axes(panel.title));
        svg.extend(
            panel
                .lines
                .iter()
                .zip(COLOURS)
                .flat_map(|((engine, points), colour)| line(*engine, points, colour)),
        );
        svg.push("</g>".to_owned());
    }
    svg.join("\n") + "\n</svg>\n"
}

fn place(vertices: f64, seconds: f64) -> (f64, f64) {
    let across = (vertices.log10() - 1.0) / (SIZES.len() - 1) as f64;
    let up = (seconds.log10() + 6.0) / (TIMES.len() - 1) as f64;
    (WIDTH * across, HEIGHT * (1.0 - up))
}

fn text(x: f64, y: f64, anchor: &str, colour: &str, content: &str) -> String {
    format!(
        r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}" fill="{colour}">{content}</text>"#
    )
}

fn axes(title: &str) -> Vec<String> {
    let rule = |path: String| format!(r##"<path d="{path}" stroke="#e4e4e4"/>"##);
    let mut svg = vec![
        text(WIDTH / 2.0, -14.0, "middle", "black", title),
        text(WIDTH / 2.0, HEIGHT + 36.0, "middle", "black", "vertices"),
    ];
    for (power, label) in (1..).zip(SIZES) {
        let (x, _) = place(10f64.powi(power), 1.0);
        svg.extend([
            rule(format!("M{x:.1} 0V{HEIGHT}")),
            text(x, HEIGHT + 16.0, "middle", "dimgray", label),
        ]);
    }
    for (power, label) in (-6..).zip(TIMES) {
        let (_, y) = place(10.0, 10f64.powi(power));
        svg.extend([
            rule(format!("M0 {y:.1}H{WIDTH}")),
            text(-6.0, y + 4.0, "end", "dimgray", label),
        ]);
    }
    svg
}

fn line(engine: Engine, points: &[(f64, f64)], colour: &str) -> Vec<String> {
    let places: Vec<_> =
        points.iter().map(|&(vertices, seconds)| place(vertices, seconds)).collect();
    let list: Vec<_> = places.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
    let mut svg = vec![format!(
        r#"<polyline points="{}" fill="none" stroke="{colour}" stroke-width="2"/>"#,
        list.join(" ")
    )];
    svg.extend(
        places
            .iter()
            .map(|(x, y)| format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="2.5" fill="{colour}"/>"#)),
    );
    let anchor = if engine == Engine::Matrix { "end" } else { "middle" };
    svg.extend(places.last().map(|&(x, y)| text(x, y - 8.0, anchor, colour, engine.name())));
    svg
}
