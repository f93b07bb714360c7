//! The README's headline: how many times faster than each baseline the sweep solves every position,
//! on each shape, on average and at worst. Criterion gives no ratios, so this keeps its own time.

mod support;

use std::time::Instant;

use pursuit::{Engine, Graph, Options};
use support::{lost_counts, shapes};

/// Each baseline, with a number of vertices at which its slowest shapes take seconds.
const BASELINES: [(Engine, u32); 2] = [(Engine::Queue, 8192), (Engine::Matrix, 1024)];

/// The sweep's time is the median of this many runs. A baseline is slow enough to be timed once.
const SWEEP_RUNS: usize = 5;

/// The seconds of one solve, and its counts of lost positions.
fn time(graph: &Graph, engine: Engine) -> (f64, [u64; 2]) {
    let began = Instant::now();
    let table = pursuit::solve(graph, &Options::new().engine(engine)).unwrap();
    (began.elapsed().as_secs_f64(), lost_counts(&table))
}

fn compare_with(baseline: Engine, vertices: u32) {
    println!(
        "{:<26}{baseline:>12}{:>12}{:>14}",
        format!("{vertices} vertices"),
        "sweep",
        "times faster"
    );
    let mut ratios = Vec::new();
    for (name, graph) in shapes::all(vertices) {
        let (slow, expected) = time(&graph, baseline);
        let mut runs = [(); SWEEP_RUNS].map(|()| {
            let (seconds, counts) = time(&graph, Engine::Sweep);
            assert_eq!(counts, expected, "the sweep and {baseline} disagree on {name}");
            seconds
        });
        runs.sort_by(f64::total_cmp);
        let fast = runs[SWEEP_RUNS / 2];
        println!("{name:<26}{:>9.1} ms{:>9.2} ms{:>14.1}", 1e3 * slow, 1e3 * fast, slow / fast);
        ratios.push((slow / fast, name));
    }
    let mean_logarithm =
        ratios.iter().map(|(ratio, _)| ratio.ln()).sum::<f64>() / ratios.len() as f64;
    let (worst, name) = ratios.iter().min_by(|one, other| one.0.total_cmp(&other.0)).unwrap();
    println!("Geometric mean {:.0}; worst {worst:.1}, on {name}.\n", mean_logarithm.exp());
}

/// As with criterion, an argument selects by name: `cargo bench --bench ratios -- queue`.
fn main() {
    let filter = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    for (baseline, vertices) in BASELINES {
        if format!("ratios/{baseline}").contains(&filter) {
            compare_with(baseline, vertices);
        }
    }
}
