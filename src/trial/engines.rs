//! The engines and the arguments against each other, with the sweep's thresholds set at random so that small graphs
//! reach every one of its paths.

use super::arguments::{each_alone, in_turn, random_limits, refusal};
use super::captures::{each_hunt, guided_game};
use super::directed::{DIRECTED_SHAPES, directed_shape};
use super::pieces::{shares, slices};
use super::rules::other_rules;
use super::shapes::{SHAPES, shape};
use crate::argument::{Arguments, Limits};
use crate::engine::Tuning;
use crate::error::Result;
use crate::generate::{Family, MIXED, Rng, TestCase, vary};
use crate::machine::BackEnd;
use crate::memory::Budget;
use crate::{Engine, Game, Graph, Options, Player, Position, Rules, Verdicts, solve};

/// The matrix engine and the check of lengths take part up to this many vertices.
const SLOW_CHECKS_UP_TO: usize = 80;

/// Other rules than the contest's are tried up to this many vertices.
const OTHER_RULES_UP_TO: usize = 16;

/// The positions of each trial that the arguments are tried on.
const ARGUED: usize = 12;

/// How many of those are also played from their proofs.
const HUNTED: usize = 3;

/// A graph and settings for the sweep and the arguments, all fixed by a seed and an index.
#[derive(Clone, Debug)]
pub struct Trial {
    family: Family,
    case: TestCase,
    tuning: Tuning,
    limits: Limits,
    /// Chooses the positions that the arguments are tried on.
    rng: Rng,
}

impl Trial {
    /// Trial number `index`, on at most `max_vertices` vertices. Most are far smaller.
    ///
    /// # Errors
    ///
    /// When the graph does not fit in the memory available.
    pub fn new(seed: u64, index: u64, max_vertices: u32) -> Result<Self> {
        let rng = &mut Rng::stream(seed, index);
        // A block has 64 vertices and a full band 512, so some graphs must pass both.
        let usual = match rng.below(500) {
            0 => max_vertices,
            1..80 => 200,
            _ => 32,
        };
        let (mut family, vertices) =
            (rng.pick(&MIXED), 2 + rng.below(usual.min(max_vertices).max(2) - 1));
        let mut recipe = vary(family, vertices, rng);
        recipe.allow_pass = rng.chance(0.3);
        let mut case = TestCase::draw(&recipe, rng, &Budget::new(None))?;
        // A few edges more or fewer give the regular families sinks, tails and shortcuts.
        if rng.chance(0.5) {
            let (n, changes) = (case.vertices, rng.log_uniform(case.vertices));
            case.edges.truncate(case.edges.len().saturating_sub(rng.below(changes + 1) as usize));
            let added = rng.below(changes);
            case.edges.extend((0..added).map(|_| [rng.below(n), rng.below(n)]));
        }
        let (tuning, limits) = (random_tuning(rng), random_limits(rng));
        if rng.chance(0.25) {
            (family, case) =
                (Family::Mixed, shape(rng.below(SHAPES as u32) as usize, vertices, rng));
        }
        if rng.chance(0.25) {
            let kind = rng.below(DIRECTED_SHAPES as u32) as usize;
            (family, case) = (Family::Mixed, directed_shape(kind, vertices, rng));
        }
        Ok(Self { family, case, tuning, limits, rng: rng.fork() })
    }

    /// The family that the graph was drawn from; `Mixed` for a maze or a network outside them.
    pub fn family(&self) -> Family {
        self.family
    }

    /// The graph.
    pub fn case(&self) -> &TestCase {
        &self.case
    }

    /// Solves `case` with this trial's settings and compares whole solutions. `case` is the trial's
    /// own, or a smaller one when a failure is being shrunk.
    ///
    /// # Errors
    ///
    /// As for [`solve`].
    pub fn run(&self, case: &TestCase, options: &Options) -> Result<Option<String>> {
        let graph = case.graph()?;
        let mut tuned = options.clone().engine(Engine::Sweep);
        tuned.tuning = self.tuning;
        let oracle = solve(&graph, &options.clone().engine(Engine::Queue))?;
        let game = Game::new(&graph, &Rules::new(), &tuned)?;
        if let Some(difference) = difference(&oracle, &game.verdicts()?) {
            return Ok(Some(format!("queue and sweep differ: {difference}")));
        }
        if let Err(fault) = refusal(game.check_counts(&game.counts()?))? {
            return Ok(Some(format!("the verifier refuses a right solution: {fault}")));
        }
        tuned.limits = self.limits;
        let (mut rng, n) = (self.rng.clone(), case.vertices);
        let argued: [_; ARGUED] = std::array::from_fn(|_| {
            Position::new(rng.below(n), rng.below(n), rng.pick(&[Player::Bob, Player::Alice]))
        });
        let alone = each_alone(&oracle, argued.into_iter(), self.limits, options, |_, _| ())?;
        if let difference @ Some(_) = alone.or(in_turn(&oracle, &argued, &tuned)?) {
            return Ok(difference);
        }
        let fresh = Game::new(&graph, &Rules::new().first(argued[0].turn), &tuned)?;
        let sliced = slices(&oracle, &fresh, [argued[0].bob].into_iter())?;
        if let difference @ Some(_) = sliced.or(shares(&oracle, &fresh, 1 + rng.below(3))?) {
            return Ok(difference);
        }
        if graph.vertex_count() <= OTHER_RULES_UP_TO
            && let difference @ Some(_) = other_rules(&graph, &tuned, &mut rng, |_, _| ())?
        {
            return Ok(difference);
        }
        if graph.vertex_count() > SLOW_CHECKS_UP_TO {
            return Ok(None);
        }
        if let difference @ Some(_) = self.captures(&game, &argued, &tuned, &mut rng)? {
            return Ok(difference);
        }
        if let Some(difference) =
            difference(&oracle, &solve(&graph, &options.clone().engine(Engine::Matrix))?)
        {
            return Ok(Some(format!("queue and matrix differ: {difference}")));
        }
        let checked = refusal(game.check_value(&argued[0], game.value(&argued[0])?))?;
        Ok(checked.err().map(|fault| fault.to_string()))
    }

    /// Plays some of `starts` from their proofs. The `oracle` is given its strategy.
    fn captures(
        &self,
        oracle: &Game,
        starts: &[Position],
        tuned: &Options,
        rng: &mut Rng,
    ) -> Result<Option<String>> {
        oracle.strategy()?;
        let graph = oracle.graph();
        let game = Game::new(graph, &Rules::new(), tuned)?;
        let mut arguments = Arguments::new(graph, self.limits, &tuned.job().budget);
        for &start in &starts[..HUNTED] {
            if let fault @ Some(_) = each_hunt(oracle, &mut arguments, start, rng, |_, _| ())? {
                return Ok(fault);
            }
        }
        guided_game(oracle, &game, &starts[0].view().to_owned(), rng)
    }
}

pub(crate) fn positions(graph: &Graph) -> impl Iterator<Item = Position> {
    let pairs = graph.vertices().flat_map(|bob| graph.vertices().map(move |alice| (bob, alice)));
    pairs.flat_map(|(bob, alice)| {
        [Player::Bob, Player::Alice].map(|turn| Position { bob, alice, turn })
    })
}

/// Where two tables of one graph differ, if anywhere. It probes all 2n² positions.
pub fn difference(one: &Verdicts, other: &Verdicts) -> Option<String> {
    let place =
        positions(one.graph()).find(|position| one.outcome(position) != other.outcome(position));
    let counts =
        [one, other].map(|table| [Player::Bob, Player::Alice].map(|turn| table.lost_count(turn)));
    let place = place.map(|position| format!("{position} (vertices from 0)"));
    place.or((counts[0] != counts[1]).then(|| format!("the counts {counts:?}")))
}

/// Thresholds that are each off, low, as shipped, or out of reach.
pub(crate) fn random_tuning(rng: &mut Rng) -> Tuning {
    let usual = Tuning::default();
    let back_ends: Vec<_> = BackEnd::all().collect();
    Tuning {
        band: rng.pick(&[1, 4, 16, usual.band, usual.band]),
        block: rng.pick(&[64, 64, 128, usual.block]),
        one_panel: rng.pick(&[0, usual.one_panel]),
        serial_level: rng.pick(&[0, 16, 256, usual.serial_level, u64::MAX]),
        tile_step: rng.pick(&[0, 20, usual.tile_step, u64::MAX]),
        new_tile: rng.pick(&[0, 40, usual.new_tile, u64::MAX]),
        sparse_line: rng.pick(&[usual.sparse_line, usual.sparse_line, 1, 8, 64]),
        team_task: rng.pick(&[1, 40, usual.team_task]),
        team_run: rng.pick(&[1, 2, usual.team_run]),
        tile_fill: rng.pick(&[1, 8, 40, usual.tile_fill, usize::MAX]),
        whole_group: rng.pick(&[0, 4, usual.whole_group]),
        mark_share: rng.pick(&[0, usual.mark_share, u64::MAX]),
        strip_fill: rng.pick(&[0, 1, 2, usual.strip_fill, u64::MAX]),
        column_fill: rng.pick(&[0, 2, usual.column_fill, u64::MAX]),
        strips_a_band: rng.pick(&[0, usual.strips_a_band, 40]),
        direct_rows: rng.pick(&[0, usual.direct_rows]),
        stops_early: rng.chance(0.5),
        list_steps: rng.pick(&[0, 0, 0, 1, usual.list_steps, u64::MAX]),
        pairs_an_edge: rng.pick(&[0, 0, usual.pairs_an_edge]),
        sorted_row: rng.pick(&[0, 4, usual.sorted_row]),
        thin_component: rng.pick(&[0, 0, 8, usual.thin_component]),
        column_steps: rng.pick(&[0, usual.column_steps, u64::MAX]),
        long_scans: rng.pick(&[1, usual.long_scans, u64::MAX]),
        back_end: rng.pick(&back_ends),
        small_graph: rng.pick(&[0, 0, 0, usual.small_graph]),
        least_pinned: usual.least_pinned,
    }
}

#[cfg(test)]
mod tests {
    use rayon::prelude::*;

    use super::*;
    use crate::engine::Winners;
    use crate::game::Store;

    #[test]
    fn the_small_table_and_the_sweep_solve_every_digraph_up_to_four_vertices() {
        let masks = (0..=4)
            .into_par_iter()
            .flat_map(|n| (0..1u32 << (n * n)).into_par_iter().map(move |mask| (n, mask)));
        masks.for_each(|(n, mask)| {
            let edges = (0..n * n).filter(|bit| mask >> bit & 1 != 0).map(|bit| (bit / n, bit % n));
            let graph = Graph::from_edges(n as usize, edges).unwrap();
            let (mut options, oracle) =
                (Options::new(), solve(&graph, &Options::new().engine(Engine::Queue)).unwrap());
            for small_graph in [4, 0] {
                options.tuning.small_graph = small_graph;
                let table = solve(&graph, &options).unwrap();
                let is_swept = !matches!(*table.store, Store::Contest(Winners::Small(_)));
                assert_eq!(
                    (is_swept, difference(&oracle, &table)),
                    (n as usize > small_graph, None)
                );
            }
        });
    }

    /// A form may give up, so this also counts how often each has given the table.
    #[test]
    fn each_form_of_the_table_agrees_with_the_queue() {
        let form = |index: u64| {
            let trial = Trial::new(3, index / 2, 300).unwrap();
            let (graph, mut options) = (trial.case.graph().unwrap(), Options::new());
            options.tuning = Tuning {
                small_graph: 0,
                pairs_an_edge: 0,
                thin_component: 600,
                column_steps: u64::MAX,
                list_steps: [u64::MAX, 0][index as usize % 2],
                ..trial.tuning
            };
            let [table, oracle] = [options, Options::new().engine(Engine::Queue)]
                .map(|options| solve(&graph, &options).unwrap());
            assert_eq!(difference(&oracle, &table), None, "trial {index}");
            match *table.store {
                Store::Contest(Winners::Lists(_)) => [1, 0],
                Store::Contest(Winners::Columns(_)) => [0, 1],
                _ => [0, 0],
            }
        };
        let counts = (0..1200)
            .into_par_iter()
            .map(form)
            .reduce(|| [0, 0], |one, other| [one[0] + other[0], one[1] + other[1]]);
        assert!(counts.iter().all(|&count| count > 450), "{counts:?}");
    }

    /// Most trials fit a block or two, so these are picked to have many.
    #[test]
    fn the_engines_agree_over_many_blocks() {
        let trials = (0..).map(|index| Trial::new(2, index, 900).unwrap());
        let large: Vec<_> = trials.filter(|trial| trial.case.vertices > 300).take(40).collect();
        large.par_iter().for_each(|trial| {
            assert_eq!(trial.run(&trial.case, &Options::new()), Ok(None), "{:?}", trial.tuning)
        });
    }

    #[test]
    fn the_engines_agree_under_every_tuning_and_back_end() {
        for back_end in BackEnd::all() {
            (0..1500).into_par_iter().for_each(|index| {
                let mut trial = Trial::new(1, index, 700).unwrap();
                trial.tuning.back_end = back_end;
                assert_eq!(trial.run(&trial.case, &Options::new()), Ok(None), "trial {index}");
            });
        }
    }
}
