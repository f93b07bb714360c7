//! Criterion benchmarks: the engines side by side, thread counts, and parsing. Each asserts its answer.

mod support;

use std::cell::LazyCell;

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use pursuit::format::{ReadOptions, Reader};
use pursuit::generate::Family;
use pursuit::{Engine, Game, Graph, Options, Rules, solve};
use support::{generated, lost_counts, oracle, settings, shapes};

fn counts(graph: &Graph, options: &Options) -> [u64; 2] {
    lost_counts(&solve(graph, options).unwrap())
}

/// `path` and `clock` are the sweep's worst cases: their games last thousands and millions of plies.
fn engines(criterion: &mut Criterion) {
    use Family::*;
    for family in [Random, Dense, Dag, Rmat, King, Tree, CopWin, Path, Clock] {
        let mut group = criterion.benchmark_group(format!("engines/{family}"));
        for vertices in [100, 400, 1600] {
            let graph = generated(family, vertices);
            let expected = lost_counts(&oracle(&graph));
            // At the largest size, one run of the matrix engine takes many seconds.
            for &engine in
                Engine::ALL.iter().filter(|&&engine| engine != Engine::Matrix || vertices <= 400)
            {
                let options = Options::new().engine(engine);
                group.bench_function(BenchmarkId::new(engine.name(), vertices), |bencher| {
                    bencher.iter(|| assert_eq!(counts(&graph, &options), expected));
                });
            }
        }
    }
}

/// The table of all positions on shapes that the generator does not make.
fn tables(criterion: &mut Criterion) {
    let (mut group, options) = (criterion.benchmark_group("table"), Options::new());
    for (name, graph) in shapes::all(4096) {
        let expected = LazyCell::new(|| lost_counts(&oracle(&graph)));
        group.bench_function(name, |bencher| {
            let expected = *expected;
            bencher.iter(|| assert_eq!(counts(&graph, &options), expected));
        });
    }
}

fn threads(criterion: &mut Criterion) {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    for (family, vertices) in
        [(Family::Random, 200_000), (Family::King, 8100), (Family::Tree, 8000)]
    {
        let (graph, options) = (generated(family, vertices), Options::new());
        let game = Game::new(&graph, &Rules::new(), &options).unwrap();
        game.check_counts(&game.counts().unwrap()).unwrap();
        let expected = counts(&graph, &options);
        let mut group = criterion.benchmark_group(format!("threads/{family}"));
        for threads in (1..=cores).filter(|&threads| threads.is_power_of_two() || threads == cores)
        {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            group.bench_function(BenchmarkId::from_parameter(threads), |bencher| {
                bencher.iter(|| assert_eq!(pool.install(|| counts(&graph, &options)), expected));
            });
        }
    }
}

fn parsing(criterion: &mut Criterion) {
    let graph = generated(Family::Random, 200_000);
    let (n, m) = (graph.vertex_count(), graph.edge_count());
    let lines = |line: fn(u32, u32) -> String| {
        graph.edges().map(|(from, to)| line(from.0 + 1, to.0 + 1)).collect::<String>()
    };
    let pairs = lines(|from, to| format!("{from} {to}\n"));
    let files = [
        ("contest", format!("1\n{n} {m}\n{pairs}1 2\n")),
        ("contest-crlf", format!("1\n{n} {m}\n{pairs}1 2\n").replace('\n', "\r\n")),
        ("edges", format!("# numbers\n{pairs}")),
        ("edges-named", lines(|from, to| format!("v{from} v{to}\n"))),
        ("csv", format!("source,target\n{}", pairs.replace(' ', ","))),
        ("mtx", format!("%%MatrixMarket matrix coordinate pattern general\n{n} {n} {m}\n{pairs}")),
        ("dimacs", format!("p sp {n} {m}\n{}", lines(|from, to| format!("a {from} {to} 1\n")))),
    ];
    let mut group = criterion.benchmark_group("parsing");
    for (name, text) in files {
        group.throughput(Throughput::Bytes(text.len() as u64)).bench_function(name, |bencher| {
            bencher.iter(|| {
                let case =
                    Reader::new(text.as_bytes(), ReadOptions::new()).unwrap().next().unwrap();
                assert_eq!(case.unwrap().build().unwrap().graph.edge_count(), m);
            });
        });
    }
}

criterion_group!(name = benches; config = settings(); targets = engines, tables, threads, parsing);
criterion_main!(benches);
