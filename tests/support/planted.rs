//! A small contest solution with mistakes to choose from, for trying `pursuit stress`.
//!
//! The first argument names the mistake. Without one the solution is right.

use std::io::Read;

fn main() {
    let mistake = std::env::args().nth(1).unwrap_or_default();
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<usize>().unwrap());
    let mut next = || numbers.next().unwrap();
    let mut moves = Vec::new();
    for case in 1..=next() {
        let (n, m) = (next(), next());
        if mistake != "stale-edges" {
            moves.clear();
        }
        moves.resize(moves.len().max(n), Vec::new());
        for _ in 0..m {
            let (from, to) = (next() - 1, next() - 1);
            moves[from].push(to);
        }
        assert!(mistake != "small-array" || n < 100, "index out of bounds");
        let (bob, alice) = (next() - 1, next() - 1);
        let verdict = if bob_loses(&moves, &mistake)[bob][alice] { "No" } else { "Yes" };
        let number = if mistake == "counts-from-zero" { case - 1 } else { case };
        println!("Case #{number}: {verdict}");
    }
}

/// For each pair, whether Bob loses with the first move.
fn bob_loses(moves: &[Vec<usize>], mistake: &str) -> Vec<Vec<bool>> {
    let n = moves.len();
    let mut before = vec![Vec::new(); n];
    (0..n).for_each(|from| moves[from].iter().for_each(|&to| before[to].push(from)));
    let mut escapes: Vec<_> = moves.iter().map(|list| vec![list.len(); n]).collect();
    let mut lost = [vec![vec![false; n]; n], vec![vec![false; n]; n]];
    let mut queue = std::collections::VecDeque::new();
    let (bobs_turn, alices_turn) = (0, 1);
    for bob in 0..n {
        queue.push_back((bobs_turn, bob, bob, 0));
        if mistake != "stepping-on-alice-is-safe" {
            queue.push_back((alices_turn, bob, bob, 0));
        }
        if moves[bob].is_empty() && mistake != "stuck-bob-survives" {
            let counts =
                |&alice: &usize| mistake != "both-stuck-is-a-win" || !moves[alice].is_empty();
            queue.extend((0..n).filter(counts).map(|alice| (bobs_turn, bob, alice, 0)));
        }
    }
    while let Some((turn, bob, alice, plies)) = queue.pop_front() {
        let too_deep = mistake == "depth-limit" && plies > 4 * n;
        if too_deep || std::mem::replace(&mut lost[turn][bob][alice], true) {
            continue;
        }
        if turn == bobs_turn {
            queue.extend(before[alice].iter().map(|&from| (alices_turn, bob, from, plies + 1)));
            continue;
        }
        for &from in &before[bob] {
            escapes[from][alice] -= 1;
            if escapes[from][alice] == 0 {
                queue.push_back((bobs_turn, from, alice, plies + 1));
            }
        }
    }
    lost[if mistake == "alice-moves-first" { alices_turn } else { bobs_turn }].clone()
}
