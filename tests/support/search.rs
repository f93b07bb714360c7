//! The plain O(n·m) search backwards from the lost positions, and the mistakes that it can make.

use std::collections::VecDeque;
use std::mem::replace;

use crate::case::{Case, Moves, predecessors};

#[derive(Clone, Copy, PartialEq)]
pub enum Mistake {
    StuckBobSurvives,
    BothStuckIsAWin,
    SteppingOnAliceIsSafe,
    AliceMovesFirst,
    AliceMayPass,
    /// Each vertex keeps only this many of its moves.
    ShortLists(usize),
    /// Bob is taken to win if he lasts over `per_vertex` × n + `plus` plies.
    DepthLimit {
        per_vertex: usize,
        plus: usize,
    },
    /// Bob's lost moves and all his moves are both counted in this many bits.
    WrapsEarly(u32),
    /// Only his lost moves are counted in this many bits.
    NeverArrives(u32),
}

/// Each mistake with its name on the command line.
pub const MISTAKES: [(&str, Mistake); 13] = [
    ("stuck-bob-survives", Mistake::StuckBobSurvives),
    ("both-stuck-is-a-win", Mistake::BothStuckIsAWin),
    ("stepping-on-alice-is-safe", Mistake::SteppingOnAliceIsSafe),
    ("alice-moves-first", Mistake::AliceMovesFirst),
    ("alice-may-pass", Mistake::AliceMayPass),
    ("first-64-moves", Mistake::ShortLists(64)),
    ("depth-limit", Mistake::DepthLimit { per_vertex: 4, plus: 0 }),
    ("depth-2n+10", Mistake::DepthLimit { per_vertex: 2, plus: 10 }),
    ("depth-1000", Mistake::DepthLimit { per_vertex: 0, plus: 1000 }),
    ("8-bit-wraps-early", Mistake::WrapsEarly(8)),
    ("8-bit-never-arrives", Mistake::NeverArrives(8)),
    ("16-bit-wraps-early", Mistake::WrapsEarly(16)),
    ("16-bit-never-arrives", Mistake::NeverArrives(16)),
];

/// How far a search goes. The answer is the same either way.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    /// It finds every lost position, as most solutions do.
    WholeTable,
    /// It keeps each token to the vertices that it can reach, and stops once the start is lost.
    StartOnly,
}

const BOBS_TURN: usize = 0;
const ALICES_TURN: usize = 1;

/// Whose turn it is, Bob's vertex and Alice's vertex.
type Position = (usize, usize, usize);

/// The tables of a search. They are kept for the next one, since fresh memory can take longer to
/// touch than a search takes.
#[derive(Default)]
pub struct Search {
    vertices: usize,
    /// Which vertices count for Bob's token. Positions with him on another are left out.
    bobs_vertices: Vec<bool>,
    /// Which vertices count for Alice's token.
    alices_vertices: Vec<bool>,
    /// For each position, whether it is known to be lost for Bob.
    is_lost: Vec<bool>,
    /// For each vertex of Alice's and each of Bob's, how many of his moves are known to lose.
    lost_moves: Vec<u32>,
    /// The lost positions that have not been followed backwards yet, each with its plies.
    queue: VecDeque<[u32; 4]>,
}

impl Search {
    /// Whether a search with this mistake, or with none, says that Bob loses the case.
    pub fn bob_loses(&mut self, case: &Case, mistake: Option<Mistake>, extent: Extent) -> bool {
        let shortened;
        let case = if let Some(Mistake::ShortLists(most)) = mistake {
            let shorten = |list: &Vec<usize>| list.iter().copied().take(most).collect();
            shortened = Case { moves: case.moves.iter().map(shorten).collect(), ..*case };
            &shortened
        } else {
            case
        };
        let turn = if mistake == Some(Mistake::AliceMovesFirst) { ALICES_TURN } else { BOBS_TURN };
        let start = (turn, case.bob, case.alice);
        self.reset(case, extent);
        self.add_endings(&case.moves, mistake);
        self.follow_backwards(&case.moves, mistake, (extent == Extent::StartOnly).then_some(start));
        self.is_lost[self.index(start)]
    }

    fn reset(&mut self, case: &Case, extent: Extent) {
        let n = case.moves.len();
        let vertices_from = |start| match extent {
            Extent::WholeTable => vec![true; n],
            Extent::StartOnly => reachable(&case.moves, start),
        };
        self.vertices = n;
        self.bobs_vertices = vertices_from(case.bob);
        self.alices_vertices = vertices_from(case.alice);
        self.is_lost.clear();
        self.is_lost.resize(2 * n * n, false);
        self.lost_moves.clear();
        self.lost_moves.resize(n * n, 0);
        self.queue.clear();
    }

    /// Adds the positions in which Bob is caught or stuck.
    fn add_endings(&mut self, moves: &Moves, mistake: Option<Mistake>) {
        for bob in 0..moves.len() {
            self.add((BOBS_TURN, bob, bob), 0);
            if mistake != Some(Mistake::SteppingOnAliceIsSafe) {
                self.add((ALICES_TURN, bob, bob), 0);
            }
            if moves[bob].is_empty() && mistake != Some(Mistake::StuckBobSurvives) {
                for (alice, her_moves) in moves.iter().enumerate() {
                    if mistake != Some(Mistake::BothStuckIsAWin) || !her_moves.is_empty() {
                        self.add((BOBS_TURN, bob, alice), 0);
                    }
                }
            }
        }
    }

    /// Adds all that follows from the queue, or stops once the position `goal` is lost.
    fn follow_backwards(
        &mut self,
        moves: &Moves,
        mistake: Option<Mistake>,
        goal: Option<Position>,
    ) {
        let most_plies = match mistake {
            Some(Mistake::DepthLimit { per_vertex, plus }) => per_vertex * self.vertices + plus,
            _ => usize::MAX,
        };
        let (lost_mask, degree_mask) = match mistake {
            Some(Mistake::WrapsEarly(bits)) => ((1 << bits) - 1, (1 << bits) - 1),
            Some(Mistake::NeverArrives(bits)) => ((1 << bits) - 1, u32::MAX),
            _ => (u32::MAX, u32::MAX),
        };
        let before = predecessors(moves);
        while let Some(entry) = self.queue.pop_front() {
            let [turn, bob, alice, plies] = entry.map(|number| number as usize);
            if plies == most_plies || goal.is_some_and(|goal| self.is_lost[self.index(goal)]) {
                return;
            }
            if turn == BOBS_TURN {
                let pass = (mistake == Some(Mistake::AliceMayPass)).then_some(&alice);
                for &from in before[alice].iter().chain(pass) {
                    self.add((ALICES_TURN, bob, from), plies + 1);
                }
                continue;
            }
            for &from in &before[bob] {
                let count = &mut self.lost_moves[alice * self.vertices + from];
                *count += 1;
                if *count & lost_mask == moves[from].len() as u32 & degree_mask {
                    self.add((BOBS_TURN, from, alice), plies + 1);
                }
            }
        }
    }

    fn index(&self, (turn, bob, alice): Position) -> usize {
        (turn * self.vertices + bob) * self.vertices + alice
    }

    /// Notes that Bob loses the position in this many plies, unless that is known already.
    fn add(&mut self, position: Position, plies: usize) {
        let ((turn, bob, alice), index) = (position, self.index(position));
        let counts = self.bobs_vertices[bob] && self.alices_vertices[alice];
        if counts && !replace(&mut self.is_lost[index], true) {
            self.queue.push_back([turn, bob, alice, plies].map(|number| number as u32));
        }
    }
}

/// For each vertex, whether a token can get there from `start`.
fn reachable(moves: &Moves, start: usize) -> Vec<bool> {
    let (mut is_reached, mut to_visit) = (vec![false; moves.len()], vec![start]);
    while let Some(vertex) = to_visit.pop() {
        if !replace(&mut is_reached[vertex], true) {
            to_visit.extend(&moves[vertex]);
        }
    }
    is_reached
}
