//! Measures the figures of `docs/performance.md`, prints its tables, and draws `docs/scaling.svg`.

mod chart;
#[path = "../support/mod.rs"]
mod support;

use std::time::Instant;

use chart::Panel;
use pursuit::generate::Family;
use pursuit::memory::Bytes;
use pursuit::{Engine, Graph, Options, Player, solve};

/// An engine leaves a panel of the chart once a size has taken it this many seconds.
const PATIENCE: f64 = 0.7;

struct Measured {
    seconds: f64,
    memory: u64,
    counts: [u64; 2],
}

/// The median of up to nine runs, or of as many as start within a second.
fn measure(graph: &Graph, options: &Options) -> Measured {
    let mut runs: Vec<Measured> = Vec::new();
    while runs.len() < 9 && runs.iter().map(|run| run.seconds).sum::<f64>() < 1.0 {
        let began = Instant::now();
        let solution = solve(graph, options).unwrap();
        let counts = [Player::Bob, Player::Alice].map(|turn| solution.lost_count(turn));
        runs.push(Measured {
            seconds: began.elapsed().as_secs_f64(),
            memory: solution.peak_memory(),
            counts,
        });
    }
    runs.sort_by(|one, other| one.seconds.total_cmp(&other.seconds));
    runs.swap_remove(runs.len() / 2)
}

fn graph(family: Family, vertices: u32) -> Graph {
    support::case(family, vertices).graph().unwrap()
}

fn time(seconds: f64) -> String {
    match seconds {
        ..0.0001 => "under 0.1 ms".to_owned(),
        ..1.0 => format!("{:.1} ms", seconds * 1e3),
        _ => format!("{seconds:.2} s"),
    }
}

fn against(baseline: Engine, rows: &[(Family, u32)]) {
    println!(
        "\n| family | vertices | edges | sweep | {baseline} | times faster |\n|---|--:|--:|--:|--:|--:|"
    );
    for &(family, vertices) in rows {
        let graph = graph(family, vertices);
        let [sweep, other] =
            [Engine::Sweep, baseline].map(|engine| measure(&graph, &Options::new().engine(engine)));
        assert_eq!(sweep.counts, other.counts);
        let (edges, ratio) = (graph.edge_count(), other.seconds / sweep.seconds);
        println!(
            "| {family} | {vertices} | {edges} | {} | {} | {ratio:.0} |",
            time(sweep.seconds),
            time(other.seconds)
        );
    }
}

fn at_scale(rows: &[(Family, u32)]) {
    println!(
        "\n| family | vertices | edges | memory | one thread | all threads | ratio |\n|---|--:|--:|--:|--:|--:|--:|"
    );
    for &(family, vertices) in rows {
        let graph = graph(family, vertices);
        let [one, all] = [1, 0].map(|threads| measure(&graph, &Options::new().threads(threads)));
        assert_eq!(one.counts, all.counts);
        let (edges, memory, ratio) =
            (graph.edge_count(), Bytes(all.memory), one.seconds / all.seconds);
        println!(
            "| {family} | {vertices} | {edges} | {memory} | {} | {} | {ratio:.2} |",
            time(one.seconds),
            time(all.seconds)
        );
    }
}

fn panel(title: &'static str, family: Family) -> Panel {
    let mut lines: Vec<_> =
        Engine::ALL.iter().map(|&engine| (engine, Vec::<(f64, f64)>::new())).collect();
    let is_in =
        |points: &[(f64, f64)]| points.last().is_none_or(|&(_, seconds)| seconds < PATIENCE);
    let mut vertices = 32;
    while lines.iter().any(|(_, points)| is_in(points)) {
        let (graph, mut expected) = (graph(family, vertices), None);
        for (engine, points) in lines.iter_mut().filter(|(_, points)| is_in(points)) {
            let measured = measure(&graph, &Options::new().engine(*engine));
            assert_eq!(*expected.get_or_insert(measured.counts), measured.counts);
            points.push((vertices.into(), measured.seconds));
        }
        vertices *= 2;
    }
    Panel { title, lines }
}

fn main() -> std::io::Result<()> {
    use Family::*;
    // `cargo test --all-targets` runs this too, without the flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    println!("{} threads", rayon::current_num_threads());
    against(
        Engine::Matrix,
        &[(Random, 100), (Dense, 100), (Random, 1024), (King, 1024), (Clock, 1024)],
    );
    against(
        Engine::Queue,
        &[
            (Dag, 8000),
            (Random, 8000),
            (Dense, 1500),
            (Rmat, 8000),
            (King, 8100),
            (Tree, 8000),
            (CopWin, 8000),
            (Path, 8000),
            (Clock, 8001),
        ],
    );
    at_scale(&[
        (Random, 1_000_000),
        (Random, 10_000_000),
        (Dag, 1_000_000),
        (Rmat, 65_536),
        (King, 32_400),
        (Tree, 100_000),
    ]);
    let panels =
        [panel("random, mean degree 3", Random), panel("king's board, every pair lost", King)];
    std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/scaling.svg"), chart::draw(&panels))
}
