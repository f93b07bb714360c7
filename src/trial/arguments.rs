//! The arguments against the table, with their limits set at random so that small graphs reach
//! every one of their paths.

use crate::argument::{Argument, Arguments, Limits};
use crate::engine::pieces;
use crate::error::Result;
use crate::generate::Rng;
use crate::verify::Checker;
use crate::{Game, Options, Player, Position, Rules, Verdicts, VerifyError};

/// Limits that are each off, low or as shipped, on a graph that never counts as small.
pub(crate) fn random_limits(rng: &mut Rng) -> Limits {
    let usual = Limits::default();
    Limits {
        small_graph: 0,
        cheap_pairs: rng.pick(&[0, 0, 0, usual.cheap_pairs]),
        steps_an_edge: rng.pick(&[1, 4, usual.steps_an_edge, usual.steps_an_edge]),
        hub_degree: rng.pick(&[0, 4, usual.hub_degree]),
        fold_batch: rng.pick(&[1, 5, usual.fold_batch]),
        sampled_moves: rng.pick(&[0, 2, usual.sampled_moves]),
        hub_tests: rng.pick(&[0, 0, usual.hub_tests]),
        windows: rng.pick(&[[1, 2, 4], [3, 8, 20], [5, 70, 130], usual.windows]),
        window_share: 1,
        window_steps: rng.pick(&[0, usual.window_steps, u64::MAX]),
        timing_steps: rng.pick(&[1, usual.timing_steps, 1000]),
        thin_degree: rng.pick(&[0, usual.thin_degree, 100]),
        first_allowance: rng.pick(&[0, 1, usual.first_allowance, 1 << 20]),
        least_allowance: rng.pick(&[0, 0, usual.least_allowance]),
        column_allowance: rng.pick(&[0, 0, usual.column_allowance]),
        quick_strategy: 0,
        exact_steps: rng.pick(&[0, 0, 0, 3000, usual.exact_steps]),
        pieces: pieces::Tuning {
            large_piece: rng.pick(&[3, usual.pieces.large_piece, usual.pieces.large_piece]),
            piece_share: rng.pick(&[0, 0, 0, usual.pieces.piece_share]),
            checked_table: rng.pick(&[0, 0, 0, usual.pieces.checked_table]),
            batch: rng.pick(&[1, 5, usual.pieces.batch]),
            words_an_edge: rng.pick(&[0, 0, usual.pieces.words_an_edge]),
            pull_share: rng.pick(&[1, usual.pieces.pull_share, u64::MAX]),
            edges_a_candidate: rng.pick(&[0, 1, usual.pieces.edges_a_candidate]),
        },
    }
}

/// Tries each argument alone on each of `positions`. A verdict must be the oracle's, and its proof
/// must pass the verifier. `decided` is called for each.
pub(super) fn each_alone(
    oracle: &Verdicts,
    positions: impl Iterator<Item = Position>,
    limits: Limits,
    options: &Options,
    mut decided: impl FnMut(Argument, Player),
) -> Result<Option<String>> {
    let (graph, budget) = (oracle.graph(), options.job().budget);
    let (mut arguments, mut checker) =
        (Arguments::new(graph, limits, &budget), Checker::new(graph, &budget));
    for position in positions.filter(|position| position.bob != position.alice) {
        for argument in Argument::ALL {
            let Some(proof) = arguments.apply(argument, position)? else { continue };
            let fault = match refusal(checker.check(position, &proof))? {
                _ if oracle.winner(position)? != proof.winner() => {
                    "gives the wrong winner".to_owned()
                }
                Err(fault) => format!("is refused: {fault}"),
                Ok(()) => {
                    decided(argument, proof.winner());
                    continue;
                }
            };
            return Ok(Some(format!(
                "the argument {argument:?} {fault}: {position} (vertices from 0)"
            )));
        }
    }
    let table = oracle.lost_count(Player::Alice) / 8;
    if arguments.least_table()? > table {
        return Ok(Some(format!("the table is foreseen to take over {table} bytes")));
    }
    Ok(None)
}

/// Asks as a user would: for each of `positions`, then for the counts, and for a play from the first.
pub(super) fn in_turn(
    oracle: &Verdicts,
    positions: &[Position],
    options: &Options,
) -> Result<Option<String>> {
    let graph = oracle.graph();
    let game = Game::new(graph, &Rules::new(), options)?;
    for position in positions {
        let verdict = game.outcome(position)?;
        let checked = refusal(game.check_outcome(position, verdict.outcome))?;
        if checked.is_err() || verdict.outcome != oracle.outcome(position)? {
            return Ok(Some(format!(
                "the game gives {verdict:?}, {checked:?}: {position} (vertices from 0)"
            )));
        }
    }
    let (counts, expected) =
        (game.counts()?, [Player::Bob, Player::Alice].map(|turn| oracle.lost_count(turn)));
    let checked = refusal(game.check_counts(&counts))?;
    if checked.is_err() || [counts.lost_bob_to_move, counts.lost_alice_to_move] != expected {
        return Ok(Some(format!("the game counts {counts:?}, {checked:?}, and not {expected:?}")));
    }
    let Some(&start) = positions.first() else { return Ok(None) };
    let (play, winner) = (game.line(&start)?, oracle.winner(start)?);
    let mut line = play.moves().scan(start, |position, made| {
        let is_legal = graph.successors(position.mover()).contains(&made.to);
        *position = position.after(made.to);
        Some(is_legal && oracle.winner(*position) == Ok(winner))
    });
    let is_right = play.outcome == winner.into() && line.all(|is_sound| is_sound);
    Ok((!is_right).then(|| format!("the play throws the game away: {start} (vertices from 0)")))
}

/// Parts a check that could not finish from one that refused.
pub(super) fn refusal<T>(result: Result<T, VerifyError>) -> Result<Result<T, VerifyError>> {
    match result {
        Err(VerifyError::Unfinished(error)) => Err(error),
        result => Ok(result),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use rayon::prelude::*;

    use super::*;
    use crate::trial::directed::{DIRECTED_SHAPES, directed_shape};
    use crate::trial::positions;
    use crate::trial::shapes::{SHAPES, shape};
    use crate::{Engine, Graph, solve};

    /// How many positions each argument decided for each player, and how many were tried.
    #[derive(Debug, Default)]
    struct Shares(BTreeMap<(Argument, Player), u64>, u64);

    impl Shares {
        fn of(graphs: impl ParallelIterator<Item = (Graph, Limits)>, step: usize) -> Self {
            let add = |mut all: Self, (graph, limits): (Graph, Limits)| {
                let oracle = solve(&graph, &Options::new().engine(Engine::Queue)).unwrap();
                let tried = positions(&graph).step_by(step).inspect(|_| all.1 += 1);
                let count = |argument, winner| *all.0.entry((argument, winner)).or_default() += 1;
                assert_eq!(
                    each_alone(&oracle, tried, limits, &Options::new(), count),
                    Ok(None),
                    "{graph:?} {limits:?}"
                );
                all
            };
            graphs.fold(Self::default, add).reduce(Self::default, |mut all, other| {
                other
                    .0
                    .into_iter()
                    .for_each(|(key, count)| *all.0.entry(key).or_default() += count);
                Self(all.0, all.1 + other.1)
            })
        }

        /// Each argument must have decided at least so many in 10,000 for this winner.
        #[track_caller]
        fn assert_at_least(&self, least: &[(Argument, Player, u64)]) {
            for &(argument, winner, share) in least {
                let count = self.0.get(&(argument, winner)).copied().unwrap_or(0);
                assert!(count * 10_000 >= share * self.1, "{argument:?} for {winner}: {self:?}");
            }
        }
    }

    use Argument::*;
    use Player::{Alice, Bob};

    /// Windows smaller than these graphs, or there would be nothing to leave.
    fn narrow() -> Limits {
        Limits { windows: [1, 2, 3], window_share: 1, window_steps: 1000, ..Limits::default() }
    }

    #[test]
    fn every_position_of_every_digraph_up_to_four_vertices() {
        let graphs = (1..=4u32).into_par_iter().flat_map(|n| {
            (0..1u32 << (n * n)).into_par_iter().map(move |mask| {
                let edges =
                    (0..n * n).filter(|bit| mask >> bit & 1 != 0).map(|bit| (bit / n, bit % n));
                (Graph::from_edges(n as usize, edges).unwrap(), narrow())
            })
        });
        let shares = Shares::of(graphs, 1);
        shares.assert_at_least(&[
            (Cornered, Alice, 3000),
            (Heights, Bob, 400),
            (Heights, Alice, 400),
            (Leaves, Alice, 40),
            (Trap, Alice, 500),
            (Haven, Bob, 30),
            (Window, Bob, 900),
            (Window, Alice, 4000),
            (Apart, Bob, 800),
        ]);
    }

    /// The lowest of the labellings of each graph, as masks over `pairs`.
    fn unlabelled(n: u32, pairs: &[(u32, u32)]) -> Vec<u32> {
        let mut orders = vec![Vec::new()];
        for vertex in 0..n {
            let insertions = |order: Vec<u32>| {
                (0..=order.len()).map(move |at| [&order[..at], &[vertex], &order[at..]].concat())
            };
            orders = orders.into_iter().flat_map(insertions).collect();
        }
        let mut is_seen = vec![false; 1 << pairs.len()];
        let is_new = |&mask: &u32| {
            let is_new = !is_seen[mask as usize];
            for order in orders.iter().filter(|_| is_new) {
                let edges = (0..).zip(pairs).filter(|(bit, _)| mask >> bit & 1 != 0);
                let place = |(one, other): (u32, u32)| {
                    pairs.iter().position(|&pair| pair == (one.min(other), one.max(other))).unwrap()
                };
                is_seen[edges
                    .map(|(_, &(one, other))| {
                        1 << place((order[one as usize], order[other as usize]))
                    })
                    .sum::<usize>()] = true;
            }
            is_new
        };
        (0..1 << pairs.len()).filter(is_new).collect()
    }

    fn undirected(n: u32, edges: impl Iterator<Item = (u32, u32)>, loops: u32) -> Graph {
        let loops = (0..n).filter(|vertex| loops >> vertex & 1 != 0).map(|vertex| (vertex, vertex));
        Graph::from_edges(
            n as usize,
            edges.flat_map(|(one, other)| [(one, other), (other, one)]).chain(loops),
        )
        .unwrap()
    }

    fn assert_all_undirected(n: u32, every_labelling: bool) -> Shares {
        let pairs: Vec<_> = (0..n).flat_map(|high| (0..high).map(move |low| (low, high))).collect();
        let masks =
            if every_labelling { (0..1 << pairs.len()).collect() } else { unlabelled(n, &pairs) };
        assert!(every_labelling || masks.len() == 156);
        let graphs = masks.into_par_iter().flat_map_iter(|mask| {
            let edges = (0..)
                .zip(&pairs)
                .filter(move |(bit, _)| mask >> bit & 1 != 0)
                .map(|(_, &pair)| pair);
            (0..1 << n).map(move |loops| (undirected(n, edges.clone(), loops), narrow()))
        });
        Shares::of(graphs, 1)
    }

    #[test]
    fn every_undirected_graph_up_to_six_vertices_with_every_set_of_loops() {
        // Those on four vertices or fewer are among the digraphs.
        let least = [
            (Leaves, Alice, 500),
            (Colours, Bob, 60),
            (Collapse, Alice, 4000),
            (Trap, Alice, 4500),
            (Haven, Bob, 100),
            (Window, Bob, 700),
        ];
        assert_all_undirected(5, true).assert_at_least(&least);
        assert_all_undirected(6, false).assert_at_least(&least);
    }

    /// The order of folds depends on the labels.
    #[test]
    #[ignore = "two million graphs take minutes"]
    fn every_labelling_of_those_on_six_vertices() {
        assert_all_undirected(6, true)
            .assert_at_least(&[(Collapse, Alice, 1000), (Haven, Bob, 100)]);
    }

    #[test]
    fn seeded_mazes_boards_and_networks() {
        let graphs = (0..40 * SHAPES as u64).into_par_iter().map(|index| {
            let rng = &mut Rng::stream(3, index);
            let vertices = 8 + rng.below(150);
            (shape(index as usize % SHAPES, vertices, rng).graph().unwrap(), random_limits(rng))
        });
        Shares::of(graphs, 97).assert_at_least(&[
            (Glance, Bob, 100),
            (Glance, Alice, 50),
            (Leaves, Bob, 700),
            (Leaves, Alice, 900),
            (Colours, Bob, 600),
            (Collapse, Alice, 1100),
            (Trap, Alice, 2000),
            (Haven, Bob, 3000),
            (Window, Bob, 2700),
            (Window, Alice, 800),
            (Apart, Bob, 1400),
        ]);
    }

    #[test]
    fn seeded_cycles_layers_and_shifts() {
        let graphs = (0..100 * DIRECTED_SHAPES as u64).into_par_iter().map(|index| {
            let rng = &mut Rng::stream(4, index);
            let (kind, vertices) = (index as usize % DIRECTED_SHAPES, 4 + rng.below(90));
            (directed_shape(kind, vertices, rng).graph().unwrap(), random_limits(rng))
        });
        Shares::of(graphs, 37).assert_at_least(&[
            (Trail, Alice, 400),
            (Phases, Bob, 1500),
            (Twins, Alice, 1000),
        ]);
    }

    /// The least common multiple of their lengths has hundreds of digits.
    #[test]
    fn alice_falls_into_step_with_a_chain_of_cycles_of_every_length() {
        let first = |length: u32| length * (length - 1) / 2;
        let edges = (1..300).flat_map(|length| {
            let ring = (0..length)
                .map(move |place| (first(length) + place, first(length) + (place + 1) % length));
            ring.chain((length > 1).then(|| (first(length), first(length - 1))))
        });
        let (graph, budget) =
            (Graph::from_edges(first(300) as usize, edges).unwrap(), Options::new().job().budget);
        let start = Position::start(first(290) + 7, first(292) + 100);
        let proof = Arguments::new(&graph, Limits::default(), &budget)
            .apply(Trail, start)
            .unwrap()
            .unwrap();
        assert_eq!(Checker::new(&graph, &budget).check(start, &proof), Ok(()));
    }

    /// Where the arguments are meant to leave nothing to the sweep.
    #[test]
    fn the_arguments_decide_nearly_every_start_of_each_shape() {
        for kind in 0..SHAPES {
            let (mut open, mut tried) = (0, 0);
            for seed in 0..8 {
                let rng = &mut Rng::new(seed);
                let graph = shape(kind, 2000, rng).graph().unwrap();
                let mut arguments = Arguments::new(
                    &graph,
                    Limits { window_share: 1, ..Limits::default() },
                    &Options::new().job().budget,
                );
                for _ in 0..50 {
                    let start = crate::generate::random_start(graph.vertex_count() as u32, rng);
                    (open, tried) = (
                        open + u32::from(
                            Argument::ALL
                                .iter()
                                .all(|&own| arguments.apply(own, start).unwrap().is_none()),
                        ),
                        tried + 1,
                    );
                }
            }
            assert!(open * 10 < tried, "shape {kind}: {open} of {tried} are open");
        }
    }
}
