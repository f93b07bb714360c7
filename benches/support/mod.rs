//! The graphs and the settings that the benchmarks share.

#![allow(dead_code, reason = "each benchmark uses a part of this module")]

pub mod shapes;

use std::time::Duration;

use criterion::Criterion;
use pursuit::generate::{Family, Generator, Recipe};
use pursuit::{Engine, Graph, Options, Player, Verdicts};

/// A graph of one of the generator's families. Boards, trees and paths get a loop on every vertex:
/// Alice then wins everywhere, which is the most work.
pub fn generated(family: Family, vertices: u32) -> Graph {
    let mut recipe = Recipe::new(family, vertices);
    recipe.allow_pass =
        matches!(family, Family::King | Family::Tree | Family::Path | Family::CopWin);
    let mut cases = Generator::new(recipe, 1, 1).expect("a possible recipe");
    cases.next().expect("one case").and_then(|case| case.graph()).expect("enough memory")
}

/// Who wins every position, by the plain search that the faster methods are checked against.
pub fn oracle(graph: &Graph) -> Verdicts {
    pursuit::solve(graph, &Options::new().engine(Engine::Queue)).unwrap()
}

/// How many positions Bob loses with himself to move, and with Alice to move.
pub fn lost_counts(table: &Verdicts) -> [u64; 2] {
    [Player::Bob, Player::Alice].map(|turn| table.lost_count(turn))
}

/// There are hundreds of benchmarks, so each gets about a second.
pub fn settings() -> Criterion {
    let second = Duration::from_secs(1);
    Criterion::default().sample_size(10).warm_up_time(second / 4).measurement_time(second)
}
