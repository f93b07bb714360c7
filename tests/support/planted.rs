//! A small contest solution with mistakes to choose from, for trying `stress`, `judge` and test sets.
//!
//! - `planted` is right.
//! - `planted MISTAKE` makes one of the [`MISTAKES`] of the search, or has one of the [`FAULTS`].
//! - `planted MISTAKE CONDITION...` makes a mistake of the search only in the cases that meet all
//!   conditions, as in `planted depth-2n+10 'm>=2n'`.
//! - `planted mutants FOLDER N M` tries all mistakes behind many conditions on a folder of tests
//!   whose cases may have N vertices and M edges.

mod case;
mod condition;
mod mutation;
mod search;

use std::io::{Read, Write};
use std::process::ExitCode;

use case::{Case, Moves, cases, predecessors};
use condition::Condition;
use search::{Extent, MISTAKES, Search};

/// What can be wrong with the program apart from its search.
const FAULTS: [&str; 8] = [
    "opens-a-file",
    "200-megabytes",
    "stale-edges",
    "small-array",
    "counts-from-zero",
    "recursion",
    "recursion-in-main",
    "slow-fixpoint",
];

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let arguments: Vec<_> = arguments.iter().map(String::as_str).collect();
    let code = match arguments[..] {
        [] => solve("", &[]),
        ["mutants", folder, vertices, edges] => score(folder, vertices, edges),
        [name, ref conditions @ ..] => solve(name, conditions),
    };
    code.unwrap_or_else(|message| {
        eprintln!("planted: {message}");
        ExitCode::from(2)
    })
}

fn score(folder: &str, vertices: &str, edges: &str) -> Result<ExitCode, String> {
    let number = |text: &str, least: usize| {
        let number = text.parse().ok().filter(|&number| number >= least);
        number.ok_or(format!("expected a number from {least} up, found {text:?}"))
    };
    let bounds = mutation::Bounds { vertices: number(vertices, 2)?, edges: number(edges, 1)? };
    let score = mutation::score(folder.as_ref(), bounds)?;
    // The exit code is the answer, so a closed pipe must not change it.
    let _ = write!(std::io::stdout(), "{score}");
    Ok(if score.survivors.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Answers the input with the mistake or the fault of this name, or rightly if the name is empty.
fn solve(name: &str, conditions: &[&str]) -> Result<ExitCode, String> {
    let mistake = MISTAKES.iter().find(|known| known.0 == name).map(|known| known.1);
    if mistake.is_none() && !(name.is_empty() || FAULTS.contains(&name) && conditions.is_empty()) {
        return Err(format!("{name:?} is no mistake, or takes no conditions"));
    }
    let parse = |text: &&str| Condition::parse(text).ok_or(format!("{text:?} is no condition"));
    let conditions = conditions.iter().map(parse).collect::<Result<Vec<_>, _>>()?;

    let mut text = String::new();
    if name == "opens-a-file" {
        text = std::fs::read_to_string("input.txt").unwrap();
    }
    let _ballast =
        std::hint::black_box(vec![1u8; if name == "200-megabytes" { 200 << 20 } else { 0 }]);
    std::io::stdin().read_to_string(&mut text).unwrap();
    let (mut search, mut earlier_moves) = (Search::default(), Moves::new());
    for (index, mut case) in cases(&text).enumerate() {
        let size = case.size();
        assert!(name != "small-array" || size.vertices < 100, "index out of bounds");
        if name == "stale-edges" {
            keep_earlier_moves(&mut case, &mut earlier_moves);
        }
        let mistake = mistake.filter(|_| conditions.iter().all(|condition| condition.holds(size)));
        let is_lost = match name {
            "recursion" => on_a_small_stack(|| by_recursion(&case.moves))[case.bob][case.alice],
            "recursion-in-main" => by_recursion(&case.moves)[case.bob][case.alice],
            "slow-fixpoint" => by_fixpoint(&case.moves)[case.bob][case.alice],
            _ => search.bob_loses(&case, mistake, Extent::WholeTable),
        };
        let number = if name == "counts-from-zero" { index } else { index + 1 };
        println!("Case #{number}: {}", if is_lost { "No" } else { "Yes" });
    }
    Ok(ExitCode::SUCCESS)
}

/// Gives the case the edges of all earlier ones too, as when the lists are not cleared in between.
fn keep_earlier_moves(case: &mut Case, earlier: &mut Moves) {
    earlier.resize(earlier.len().max(case.moves.len()), Vec::new());
    earlier.iter_mut().zip(&case.moves).for_each(|(all, new)| all.extend(new));
    case.moves.clone_from(earlier);
}

/// 128 KiB holds about a thousand calls, which is also Python's usual limit.
fn on_a_small_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let thread = std::thread::Builder::new().stack_size(128 << 10);
    std::thread::scope(|scope| thread.spawn_scoped(scope, work).unwrap().join().unwrap())
}

/// Right, but with one call on the stack for each ply of the longest game.
fn by_recursion(moves: &[Vec<usize>]) -> Vec<Vec<bool>> {
    struct Search {
        before: Vec<Vec<usize>>,
        escapes: Vec<Vec<usize>>,
        lost: [Vec<Vec<bool>>; 2],
    }

    fn lose(search: &mut Search, turn: usize, bob: usize, alice: usize) {
        if std::mem::replace(&mut search.lost[turn][bob][alice], true) {
            return;
        }
        for from in search.before[[alice, bob][turn]].clone() {
            if turn == 0 {
                lose(search, 1, bob, from);
                continue;
            }
            search.escapes[from][alice] -= 1;
            if search.escapes[from][alice] == 0 {
                lose(search, 0, from, alice);
            }
        }
    }

    let n = moves.len();
    let mut search = Search {
        before: predecessors(moves),
        escapes: moves.iter().map(|list| vec![list.len(); n]).collect(),
        lost: [vec![vec![false; n]; n], vec![vec![false; n]; n]],
    };
    for (bob, list) in moves.iter().enumerate() {
        lose(&mut search, 1, bob, bob);
        for alice in (0..n).filter(|&alice| alice == bob || list.is_empty()) {
            lose(&mut search, 0, bob, alice);
        }
    }
    std::mem::take(&mut search.lost[0])
}

/// Right, but it applies the rules to every pair until nothing changes.
fn by_fixpoint(moves: &[Vec<usize>]) -> Vec<Vec<bool>> {
    let n = moves.len();
    let table = |is_lost: &dyn Fn(usize, usize) -> bool| -> Vec<Vec<bool>> {
        (0..n)
            .map(|bob| (0..n).map(|alice| bob == alice || is_lost(bob, alice)).collect())
            .collect()
    };
    let mut lost = table(&|_, _| false);
    loop {
        let hers = table(&|bob, alice| moves[alice].iter().any(|&to| lost[bob][to]));
        let his = table(&|bob, alice| moves[bob].iter().all(|&to| hers[to][alice]));
        if his == lost {
            return lost;
        }
        lost = his;
    }
}
