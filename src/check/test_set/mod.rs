//! A whole set of contest tests, from tiny corner cases to the largest legal input.

mod bulk;
mod contents;
mod crossed;
mod traps;

use std::collections::VecDeque;
use std::io::{self, Write};

use super::Bounds;
use crate::error::Result;
use crate::generate::{Rng, TestCase};
use crate::memory::Charge;
use crate::{Options, Player};

/// Without a bound on edges, an input has at most this many, or four for each vertex. That is a
/// complete graph on 2,000 vertices, or 35 MB of text.
const USUAL_INPUT_EDGES: u64 = 4_000_000;

/// The cases of a group that repeats one shape. More would show nothing new.
const MANY: u32 = 30;

/// One input of a [`TestSet`], with its answers. The set has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Test {
    /// A few words joined by hyphens. Tests that share a purpose share it.
    pub name: &'static str,
    /// What the test is for.
    pub purpose: &'static str,
    /// Its cases.
    pub cases: Vec<TestCase>,
    /// Who wins each of them.
    pub winners: Vec<Player>,
}

impl Test {
    /// Writes the input.
    ///
    /// # Errors
    ///
    /// Those of `out`.
    pub fn write_input(&self, out: &mut (impl Write + ?Sized)) -> io::Result<()> {
        writeln!(out, "{}", self.cases.len())?;
        self.cases.iter().try_for_each(|case| case.write(out))
    }

    /// The right output.
    pub fn answers(&self) -> String {
        let line = |(number, &winner): (u64, _)| {
            format!("Case #{number}: {}\n", if winner == Player::Bob { "Yes" } else { "No" })
        };
        (1..).zip(&self.winners).map(line).collect()
    }
}

/// An iterator over a seeded set of legal tests, in which each player wins about half of the cases.
///
/// ```
/// use pursuit::Options;
/// use pursuit::check::{Bounds, TestSet};
///
/// let set = TestSet::new(1, &Bounds::default(), &Options::new());
/// let tests = set.collect::<Result<Vec<_>, _>>()?;
/// let largest = tests.iter().find(|test| test.name == "largest").unwrap();
/// assert_eq!((largest.cases.len(), largest.cases[0].edge_count()), (30, 9900));
/// # Ok::<(), pursuit::Error>(())
/// ```
#[derive(Debug)]
pub struct TestSet {
    seed: u64,
    bounds: Bounds,
    options: Options,
    /// How many corner cases and groups have been made.
    made: usize,
    rng: Rng,
    /// Bob's wins less Alice's. Those of the test `largest`, which she wins, count from the start.
    lead: i64,
    /// The cases of the current group, each with its winner.
    group: Vec<(TestCase, Player)>,
    ready: VecDeque<Test>,
    /// For the edges of the latest group.
    held: Charge,
}

impl TestSet {
    /// Prepares a set within `bounds`, which are taken as at least two vertices, one edge and one
    /// case. If they leave the edges open, an input has at most [`input_edges`](Self::input_edges).
    pub fn new(seed: u64, bounds: &Bounds, options: &Options) -> Self {
        let bounds = Bounds {
            max_vertices: bounds.case_vertices().clamp(2, crate::Graph::MAX_VERTICES as u32),
            max_edges: bounds.max_edges.map(|edges| edges.max(1)),
            max_cases: u64::from(bounds.max_cases)
                .min(bounds.max_total_vertices.map_or(u64::MAX, |most| most / 2))
                .min(bounds.max_total_edges.unwrap_or(u64::MAX))
                .max(1) as u32,
            max_total_vertices: bounds.max_total_vertices.map(|most| most.max(2)),
            max_total_edges: bounds.max_total_edges.map(|most| most.max(1)),
            needs_an_edge: true,
        };
        let mut set = Self {
            seed,
            bounds,
            options: options.clone(),
            made: 0,
            rng: Rng::new(seed),
            lead: 0,
            group: Vec::new(),
            ready: VecDeque::new(),
            held: options.job().budget.account(),
        };
        set.lead = -i64::from(set.cases_of(set.case_edges()));
        set
    }

    /// Whether a set under some bounds has a test of this name and purpose.
    pub fn may_have(name: &str, purpose: &str) -> bool {
        let corners = traps::CORNERS.iter().map(|test| (test.0, test.1));
        corners
            .chain(contents::GROUPS.iter().map(|test| (test.0, test.1)))
            .any(|test| test == (name, purpose))
    }

    /// The most edges in all cases of one input.
    pub fn input_edges(&self) -> u64 {
        let Bounds { max_vertices, max_total_edges, .. } = self.bounds;
        let legal = self.bounds.edges_among(max_vertices).saturating_mul(self.full_cases().into());
        let usual = USUAL_INPUT_EDGES.max(4 * u64::from(max_vertices));
        legal.min(if self.bounds.limits_edges() { max_total_edges.unwrap_or(legal) } else { usual })
    }

    /// The most edges in one case.
    fn case_edges(&self) -> u64 {
        self.bounds.edges_among(self.bounds.max_vertices).min(self.input_edges())
    }

    /// How many cases with the most vertices an input may have.
    pub fn full_cases(&self) -> u32 {
        let Bounds { max_vertices, max_cases, max_total_vertices, .. } = self.bounds;
        u64::from(max_cases)
            .min(max_total_vertices.map_or(u64::MAX, |most| most / u64::from(max_vertices)))
            as u32
    }

    /// How many cases with the most vertices and this many edges an input holds.
    fn cases_of(&self, edges: u64) -> u32 {
        (self.input_edges() / edges.max(1)).clamp(1, self.full_cases().into()) as u32
    }

    /// The player who has won fewer cases.
    fn behind(&mut self) -> Player {
        let is_bob = if self.lead == 0 { self.rng.chance(0.5) } else { self.lead < 0 };
        if is_bob { Player::Bob } else { Player::Alice }
    }

    /// Every case has an edge, since some statements of the problem ask for one.
    fn fits(&self, case: &TestCase) -> bool {
        case.vertices <= self.bounds.max_vertices
            && (1..=self.case_edges()).contains(&(case.edge_count() as u64))
    }

    fn winner(&self, case: &TestCase) -> Result<Player> {
        Ok(crate::winner(&case.graph()?, case.start, &self.options)?.winner)
    }

    /// Adds a case to the group as it is, if it fits the bounds. The solver gives its answer.
    fn add_as_it_is(&mut self, case: TestCase) -> Result<()> {
        if self.fits(&case) {
            let winner = self.winner(&case)?;
            self.add_with_winner(case, winner)?;
        }
        Ok(())
    }

    /// Adds a case that fits the bounds, and whose winner is known, to the end of the group.
    fn add_with_winner(&mut self, case: TestCase, winner: Player) -> Result<()> {
        debug_assert!(self.fits(&case));
        self.held.resize(self.held.bytes() + size_of_val(&*case.edges) as u64)?;
        self.lead += if winner == Player::Bob { 1 } else { -1 };
        self.group.push((case, winner));
        Ok(())
    }

    /// Adds a case with shuffled labels and edges, at a random place in the group.
    fn add(&mut self, case: TestCase) -> Result<()> {
        let case = case.shuffled(&mut self.rng);
        self.add_as_it_is(case)?;
        if let Some(last) = self.group.len().checked_sub(1) {
            self.group.swap(last, self.rng.below_u64(last as u64 + 1) as usize);
        }
        Ok(())
    }

    /// Makes the group into as few tests as the bounds allow.
    fn finish_group(&mut self, name: &'static str, purpose: &'static str) {
        let (mut room, most) = (None::<[u64; 2]>, self.bounds.max_cases as usize);
        let whole = [self.input_edges(), self.bounds.max_total_vertices.unwrap_or(u64::MAX)];
        for (case, winner) in std::mem::take(&mut self.group) {
            let (edges, vertices) = (case.edge_count() as u64, u64::from(case.vertices));
            let less = |room: [u64; 2]| {
                Some([room[0].checked_sub(edges)?, room[1].checked_sub(vertices)?])
            };
            room = room.and_then(less);
            if room.is_none() || self.ready.back().is_some_and(|test| test.cases.len() == most) {
                self.ready.push_back(Test { name, purpose, cases: vec![], winners: vec![] });
                room = less(whole);
            }
            let test = self.ready.back_mut().expect("the group's first case began a test");
            test.cases.push(case);
            test.winners.push(winner);
        }
    }
}

impl Iterator for TestSet {
    type Item = Result<Test>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            self.held = self.options.job().budget.account();
            self.rng = Rng::stream(self.seed, self.made as u64);
            let (name, purpose, filled) = match traps::CORNERS.get(self.made) {
                Some(&(name, purpose, edges)) => {
                    (name, purpose, self.add_as_it_is(traps::case(edges.to_vec(), 0, 1)))
                }
                None => {
                    let &(name, purpose, fill) =
                        contents::GROUPS.get(self.made - traps::CORNERS.len())?;
                    (name, purpose, fill(self))
                }
            };
            self.made += 1;
            if let Err(error) = filled {
                self.group.clear();
                return Some(Err(error));
            }
            self.finish_group(name, purpose);
        }
        self.ready.pop_front().map(Ok)
    }
}
