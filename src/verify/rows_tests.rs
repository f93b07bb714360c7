//! The verifier must refuse lists that are corrupted in either direction, or whose log is.

use super::VerifyError;
use super::claim::{Claim, Rows};
use super::rows::check;
use crate::engine::lists::{self, Lists};
use crate::generate::{Family, Generator, Recipe, Rng};
use crate::graph::Heights;
use crate::{Graph, Options, Player, Position, Vertex};

/// A table whose rows are those of `log`, and whose answers and counts follow from them.
struct Forged<'a> {
    graph: &'a Graph,
    honest: &'a Lists,
    log: Vec<u32>,
    rows: Vec<Vec<u32>>,
    /// One position that it answers wrongly all the same.
    slip: Option<Position>,
}

type History = Vec<(u32, Vec<u32>)>;

impl<'a> Forged<'a> {
    fn new(graph: &'a Graph, honest: &'a Lists, history: &History) -> Self {
        let is_endless =
            |bob| graph.vertices().all(|other| honest.horizon(bob) <= honest.horizon(other));
        let has_cycle = Heights::of(graph, &Options::new().job().budget).unwrap().finite_count()
            < graph.vertex_count();
        let captures = |bob: Vertex| {
            if has_cycle && is_endless(bob) { graph.backward.of(bob.0).to_vec() } else { vec![] }
        };
        let (mut rows, mut log): (Vec<_>, _) = (graph.vertices().map(captures).collect(), vec![]);
        for (bob, row) in history {
            log.extend([*bob, row.len() as u32].iter().chain(row));
            rows[*bob as usize] = row.clone();
        }
        Self { graph, honest, log, rows, slip: None }
    }

    fn check(&self) -> Result<(), VerifyError> {
        check(self.graph, self, &Options::new().job())
    }

    fn follows(&self, Position { bob, alice, turn }: Position) -> bool {
        let hers = |&bob: &Vertex| {
            bob == alice
                || self.horizon(bob) > self.horizon(alice)
                || self.rows[bob.index()].contains(&alice.0)
        };
        match turn {
            Player::Alice => hers(&bob),
            Player::Bob => bob == alice || self.graph.successors(bob).iter().all(hers),
        }
    }
}

impl Claim for Forged<'_> {
    fn is_lost(&self, position: Position) -> bool {
        self.follows(position) != (self.slip == Some(position))
    }

    fn count(&self, turn: Player) -> u64 {
        let positions = crate::trial::positions(self.graph);
        positions.filter(|&position| position.turn == turn && self.follows(position)).count() as u64
    }
}

impl Rows for Forged<'_> {
    fn horizon(&self, vertex: Vertex) -> u32 {
        self.honest.horizon(vertex)
    }

    fn row(&self, bob: u32) -> &[u32] {
        &self.rows[bob as usize]
    }

    fn log(&self) -> &[u32] {
        &self.log
    }
}

fn solved(graph: &Graph) -> Option<(Lists, History)> {
    let mut job = Options::new().job();
    (job.tuning.small_graph, job.tuning.list_steps, job.tuning.pairs_an_edge) = (0, u64::MAX, 0);
    let table = lists::solve(graph, &Heights::of(graph, &job.budget).unwrap(), &job).unwrap()?;
    let (mut log, mut history) = (table.log(), vec![]);
    while let [bob, len, rest @ ..] = log {
        history.push((*bob, rest[..*len as usize].to_vec()));
        log = &rest[*len as usize..];
    }
    Some((table, history))
}

#[test]
fn a_state_that_is_dropped_added_or_misreported_is_refused() {
    let (mut rng, mut refusals) = (Rng::new(2), [0; 3]);
    for case in Generator::new(Recipe::new(Family::Mixed, 30), 4, 300).unwrap() {
        let graph = &case.unwrap().graph().unwrap();
        let (table, history) = &solved(graph).unwrap();
        assert_eq!(Forged::new(graph, table, history).check(), Ok(()));
        let (bob, alice) = [(); 2].map(|()| rng.below(graph.vertex_count() as u32)).into();
        let with_row =
            |row: Vec<u32>| Forged::new(graph, table, &[&history[..], &[(bob, row)]].concat());
        let (row, position) = (table.row(bob), Position::new(bob, alice, Player::Alice));
        if !table.is_lost(position) {
            assert!(with_row([row, &[alice]].concat()).check().is_err());
            refusals[0] += 1;
        }
        if let Some(&lost) = row.iter().find(|&&alice| alice != bob) {
            assert!(
                with_row(row.iter().copied().filter(|&alice| alice != lost).collect())
                    .check()
                    .is_err()
            );
            refusals[1] += 1;
        }
        // Bob's turn is not stored, so only a probe shows a wrong answer there.
        for &from in graph.backward.of(bob) {
            let slip = Position::start(from, *row.first().unwrap_or(&bob));
            let expected =
                if table.is_lost(slip) { VerifyError::Missing } else { VerifyError::Unfounded };
            let forged = Forged { slip: Some(slip), ..Forged::new(graph, table, history) };
            assert_eq!(forged.check(), Err(expected(slip)));
            refusals[2] += 1;
        }
    }
    assert!(refusals.iter().all(|&count| count > 40), "{refusals:?}");
}

/// Calling everything lost on a cycle satisfies the rules, but no such loss is well-founded.
#[test]
fn a_larger_fixpoint_is_refused() {
    let graph = &Graph::from_edges(4, [(0, 1), (1, 2), (2, 3), (3, 0)]).unwrap();
    let all_lost: History =
        (0..4).map(|bob| (bob, (0..4).filter(|&alice| alice != bob).collect())).collect();
    for history in [all_lost.clone(), [&all_lost[..], &all_lost].concat()] {
        let refusal = Forged::new(graph, &solved(graph).unwrap().0, &history).check();
        assert!(matches!(refusal, Err(VerifyError::Unfounded(_))), "{refusal:?}");
    }
}
