//! Contest inputs that are chosen to break a solution.

use crate::error::Result;
use crate::generate::{
    Family, MIXED, Recipe, Rng, TestCase, has_no_start, random_start, start_won_by, vary,
};
use crate::memory::Budget;
use crate::{Game, Options, Player, Position, Rules, Vertex};

/// The contest's own bound on the cases in an input.
const MOST_CASES: u32 = 30;

/// An endless, seeded series of inputs that are legal for the contest: no loops, no repeated edges,
/// different starts. The first are tiny; the longest game and the full size come early.
#[derive(Debug)]
pub struct Suite {
    rng: Rng,
    max_vertices: u32,
    options: Options,
    made: u64,
}

/// How a case gets its start, for which some change the graph.
#[derive(Clone, Copy)]
enum Twist {
    WonBy(Player),
    Deepest,
    /// Which of Bob and Alice have no move.
    Stuck(bool, bool),
    /// Bob's only move is onto Alice, who may be stuck.
    Forced {
        alice_stuck: bool,
    },
    /// Alice is one step from Bob, who moves first.
    AtHisHeels,
}

const TWISTS: [Twist; 16] = {
    use Twist::*;
    let (yes, no) = (WonBy(Player::Bob), WonBy(Player::Alice));
    [
        yes,
        yes,
        yes,
        yes,
        yes,
        no,
        no,
        Deepest,
        Deepest,
        Deepest,
        AtHisHeels,
        Stuck(true, false),
        Stuck(false, true),
        Stuck(true, true),
        Forced { alice_stuck: true },
        Forced { alice_stuck: false },
    ]
};

impl Suite {
    /// Inputs with at most `max_vertices` vertices in a case, which is taken as at least 2.
    pub fn new(seed: u64, max_vertices: u32, options: &Options) -> Self {
        Self {
            rng: Rng::new(seed),
            max_vertices: max_vertices.max(2),
            options: options.clone(),
            made: 0,
        }
    }

    /// The cases of the next input.
    ///
    /// # Errors
    ///
    /// As for [`solve`].
    pub fn next_input(&mut self) -> Result<Vec<TestCase>> {
        self.made += 1;
        let full = self.max_vertices;
        match self.made {
            1 => return Ok(vec![self.case(full.min(3))?]),
            4 => return Ok(vec![self.twisted(&Recipe::new(Family::Clock, full), Twist::Deepest)?]),
            5 => {
                // As many edges as the size allows, without letting a large size run away.
                let mut recipe = Recipe::new(Family::Random, full);
                recipe.edges =
                    Some((u64::from(full) * u64::from(full - 1)).min(u64::from(full) * 100));
                return Ok(vec![self.twisted(&recipe, Twist::WonBy(Player::Bob))?]);
            }
            _ => {}
        }
        let largest =
            full.min(if self.made < 4 { 5 } else { self.rng.pick(&[4, 7, 12, 30, full, full]) });
        // An O(n³) solution should need no longer than for two cases of the full size.
        let (mut cases, mut work) = (Vec::new(), 0.0);
        while cases.len() < MOST_CASES as usize && work < 1.0 {
            let vertices =
                if self.rng.chance(0.15) { largest } else { 2 + self.rng.below(largest - 1) };
            cases.push(self.case(vertices)?);
            work += if full > 30 { (f64::from(vertices) / f64::from(full)).powi(3) } else { 0.0 };
        }
        Ok(cases)
    }

    pub(super) fn case(&mut self, vertices: u32) -> Result<TestCase> {
        if vertices >= 4 && self.rng.chance(0.08) {
            return Ok(self.race(vertices));
        }
        // Sparse random graphs have the most varied games.
        let family = if self.rng.chance(0.4) { Family::Random } else { self.rng.pick(&MIXED) };
        let (recipe, twist) = (vary(family, vertices, &mut self.rng), self.rng.pick(&TWISTS));
        self.twisted(&recipe, twist)
    }

    fn twisted(&mut self, recipe: &Recipe, twist: Twist) -> Result<TestCase> {
        let mut case = TestCase::draw(recipe, &mut self.rng, &Budget::new(None))?;
        let Position { bob: Vertex(bob), alice: Vertex(alice), .. } = case.start;
        let mut strand = |bob_too: bool, alice_too: bool| {
            case.edges.retain(|&[from, _]| !(bob_too && from == bob || alice_too && from == alice));
        };
        let start = match twist {
            Twist::WonBy(winner) => {
                let graph = case.graph()?;
                let game = Game::new(&graph, &Rules::new(), &self.options)?;
                // Later cases draw from the same numbers, so a hopeless search must not take any.
                if has_no_start(winner, &game)? {
                    return Ok(case);
                }
                start_won_by(winner, &game, &mut self.rng)?
            }
            Twist::Deepest => {
                Game::new(&case.graph()?, &Rules::new(), &self.options)?.deepest_start()?
            }
            Twist::Stuck(bob, alice) => {
                strand(bob, alice);
                None
            }
            Twist::Forced { alice_stuck } => {
                strand(true, alice_stuck);
                case.edges.push([bob, alice]);
                None
            }
            Twist::AtHisHeels => {
                case.edges.first().map(|&[alice, bob]| Position::start(bob, alice))
            }
        };
        case.start = start.unwrap_or(case.start);
        Ok(case)
    }

    /// Two separate corridors of nearly equal length: the one who runs out first loses.
    fn race(&mut self, vertices: u32) -> TestCase {
        let bobs = (vertices - 1) / 2 + self.rng.below(2);
        let mut labels: Vec<u32> = (0..vertices).collect();
        self.rng.shuffle(&mut labels);
        let (bob, alice) = labels.split_at(bobs as usize);
        let mut edges: Vec<_> =
            bob.windows(2).chain(alice.windows(2)).map(|pair| [pair[0], pair[1]]).collect();
        self.rng.shuffle(&mut edges);
        let start = if self.rng.chance(0.8) {
            Position::start(bob[0], alice[0])
        } else {
            random_start(vertices, &mut self.rng)
        };
        TestCase { vertices, edges, start, is_fallback: false }
    }
}
