//! Moves from proofs, and the bounds that come with them, against the table of lengths.

use crate::argument::{Argument, Arguments, Defence, Hunt};
use crate::error::Result;
use crate::generate::Rng;
use crate::{Game, Guide, Outcome, Player, Position, Value, Vertex};

/// The positions that a search of all Bob's defences visits, and the plies of one guided game.
const MOST_POSITIONS: usize = 200;

/// The plies of a guided game in which the exact value and best move are asked for too.
const ASKED_PLIES: u64 = 5;

/// Has each argument that gives Alice `start` play it. Each move must keep her win by the `oracle`, and the true length
/// and every game must be within the bounds. `played` is called for each, with whether those meet.
pub(super) fn each_hunt(
    oracle: &Game,
    arguments: &mut Arguments,
    start: Position,
    rng: &mut Rng,
    mut played: impl FnMut(Argument, bool),
) -> Result<Option<String>> {
    let Some(plies) = oracle.value(&start)?.plies.filter(|&plies| plies > 0) else {
        return Ok(None);
    };
    let (moves, budget) = (&*oracle.graph().forward, crate::memory::Budget::new(None));
    let defence = Defence::new([moves; 2], &*arguments.height_map()?, start.view(), &budget)?;
    for argument in Argument::ALL {
        let Some(proof) = arguments.apply(argument, start)? else { continue };
        let Some((hunt, most)) = arguments.hunt(start, &proof, &defence)? else { continue };
        let fault = match (defence.least..=most).contains(&plies) {
            true => against_defences(oracle, start, hunt, most, rng)?,
            false => Some(format!("has {} to {most} plies for {plies}", defence.least)),
        };
        if let Some(fault) = fault {
            return Ok(Some(format!(
                "the capture by {argument:?} {fault}: {start} (vertices from 0)"
            )));
        }
        played(argument, defence.least == most);
    }
    Ok(None)
}

/// Tries Bob's moves depth first, in a random order.
fn against_defences(
    oracle: &Game,
    start: Position,
    hunt: Hunt,
    most: u64,
    rng: &mut Rng,
) -> Result<Option<String>> {
    let mut open = vec![(start, hunt, 0)];
    for _ in 0..MOST_POSITIONS {
        let Some((position, mut hunt, plies)) = open.pop() else { break };
        let mut moves = oracle.moves(position.turn, position.mover()).to_vec();
        if oracle.value(&position)?.outcome != Outcome::Alice || plies > most {
            return Ok(Some(format!("comes to {position} after {plies} plies of {most}")));
        }
        if oracle.ending(&position)?.is_some() {
            continue;
        }
        if position.turn == Player::Alice {
            let to = hunt.step(position.bob, position.alice);
            if !moves.contains(&to) {
                return Ok(Some(format!("goes to {to} in {position}")));
            }
            moves = vec![to];
        }
        rng.shuffle(&mut moves);
        open.extend(moves.iter().map(|&to| (position.after(to), hunt.clone(), plies + 1)));
    }
    Ok(None)
}

/// Plays from `start` as a user would, with the winner doing as advised and the other now and then not.
/// The `oracle` is the same game, and has its strategy.
pub(super) fn guided_game(
    oracle: &Game,
    game: &Game,
    start: &Position<Vec<Vertex>>,
    rng: &mut Rng,
) -> Result<Option<String>> {
    let fault = |what: &str| Ok(Some(format!("{what}: {start} (vertices from 0)")));
    let (play, truth) = (game.winning_line(start)?, oracle.value(start)?);
    let is_within = |[least, most]: [u64; 2]| {
        play.length <= most && truth.plies.is_some_and(|plies| (least..=most).contains(&plies))
    };
    let is_as_long = !play.is_best || truth.plies.is_none_or(|plies| plies == play.length);
    if play.outcome != truth.outcome || !is_as_long || !play.bounds.is_none_or(is_within) {
        return fault(&format!(
            "the winning line has {:?} for {truth:?}",
            (play.length, play.bounds)
        ));
    }
    let mut guide = game.guide(start)?;
    let most = guide.bounds.map(|bounds| bounds[1]).or(guide.value.plies);
    for plies in 0..MOST_POSITIONS as u64 {
        let (position, value) = (guide.position.clone(), oracle.value(&guide.position)?);
        let is_late = truth.outcome == Outcome::Alice && most.is_some_and(|most| plies > most);
        if value.outcome != truth.outcome || !agrees(&guide, value) || is_late {
            return fault(&format!("after {plies} plies there is {guide:?} for {value:?}"));
        }
        // The exact questions go on from the game that they have last played.
        if game.is_contest() && plies < ASKED_PLIES && !is_best_move(oracle, game, &position)? {
            return fault(&format!("after {plies} plies the value or the best move is wrong"));
        }
        let Some(mut ends) = guide.next_move(&[]) else { break };
        let after = oracle.value(&position.after(&ends))?;
        let tokens = position.tokens(position.turn);
        let is_legal =
            |(&from, to): (&Vertex, &Vertex)| game.moves(position.turn, from).contains(to);
        if !tokens.iter().zip(&ends).all(is_legal)
            || guide.is_best && after.plies.map(|left| left + 1) != value.plies
        {
            return fault(&format!("{guide:?} advises {ends:?}"));
        }
        // Where play is endless, a slip could lose even for the player who does not win.
        let has_lost = truth.outcome == position.turn.other().into()
            && (truth.plies.is_some() || oracle.rules().endless == truth.outcome);
        if has_lost && rng.chance(0.3) {
            ends[0] = rng.pick(game.moves(position.turn, tokens[0]));
        }
        guide = guide.after(&ends)?;
    }
    Ok(None)
}

fn is_best_move(oracle: &Game, game: &Game, position: &Position<Vec<Vertex>>) -> Result<bool> {
    let truth = oracle.value(position)?;
    let after = game.best_move(position, &[])?.map(|ends| oracle.value(&position.after(&ends)));
    let is_best =
        |after: Value| Value { plies: after.plies.map(|left| left + 1), ..after } == truth;
    Ok(game.value(position)? == truth && after.transpose()?.is_none_or(is_best))
}

fn agrees(guide: &Guide, truth: Value) -> bool {
    match guide.bounds {
        _ if guide.is_best => guide.value == truth,
        _ if guide.value != (Value { plies: None, ..truth }) => false,
        Some([least, most]) => truth.plies.is_some_and(|plies| (least..=most).contains(&plies)),
        None => true,
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use rayon::prelude::*;

    use super::*;
    use crate::argument::Limits;
    use crate::generate::{Family, Generator, Recipe};
    use crate::trial::arguments::random_limits;
    use crate::trial::{Trial, positions};
    use crate::{Graph, Options, Rules};

    /// Each hunt from every `step`th position, with whether its bounds meet.
    fn hunts(graph: &Graph, limits: Limits, step: usize, rng: &mut Rng) -> Vec<(Argument, bool)> {
        let oracle = Game::new(graph, &Rules::new(), &Options::new()).unwrap();
        let mut arguments = Arguments::new(graph, limits, &Options::new().job().budget);
        let mut all = Vec::new();
        for start in positions(graph).step_by(step) {
            let played = |argument, is_exact| all.push((argument, is_exact));
            let found = each_hunt(&oracle, &mut arguments, start, rng, played);
            assert_eq!(found, Ok(None), "{graph:?} {limits:?}");
        }
        all
    }

    #[test]
    fn every_proof_for_alice_wins_within_its_bounds() {
        let each = (0..1200).into_par_iter().flat_map_iter(|index| {
            let rng = &mut Rng::stream(11, index);
            let graph = Trial::new(12, index, 40).unwrap().case().graph().unwrap();
            hunts(&graph, random_limits(rng), 29, rng)
        });
        let mut counts = BTreeMap::<_, u32>::new();
        each.collect::<Vec<_>>().into_iter().for_each(|own| *counts.entry(own).or_default() += 1);
        use Argument::*;
        for argument in [Heights, Collapse, Trap, Trail, Twins, Window] {
            for is_exact in [false, true] {
                assert!(counts.get(&(argument, is_exact)) > Some(&20), "{argument:?} {counts:?}");
            }
        }
    }

    #[test]
    fn the_bounds_meet_on_trees_and_boards() {
        let families = [Family::Tree, Family::Path, Family::King, Family::Grid];
        for (family, allow_pass) in families.into_iter().flat_map(|own| [(own, false), (own, true)])
        {
            let mut recipe = Recipe::new(family, 81);
            recipe.allow_pass = allow_pass;
            let case = Generator::new(recipe, 1, 1).unwrap().next().unwrap().unwrap();
            let all = hunts(&case.graph().unwrap(), Limits::default(), 7, &mut Rng::new(1));
            let mut folds = all.iter().filter(|hunt| hunt.0 == Argument::Collapse);
            assert!(folds.clone().count() > 500 || (family, allow_pass) == (Family::Grid, true));
            assert!(folds.all(|hunt| hunt.1), "{family:?} {allow_pass}");
        }
    }
}
