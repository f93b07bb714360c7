//! The arguments and the sweep under other rules than the contest's, against the team engine.

use super::arguments::refusal;
use super::captures::guided_game;
use super::engines::positions;
use crate::error::Result;
use crate::generate::Rng;
use crate::{Fate, Game, Graph, Method, Options, Outcome, Player, Rules, Vertex};

/// The starts that are tried under each set of rules.
const STARTS: usize = 8;

/// A larger graph is tried with one token only.
const TWO_TOKENS_UP_TO: u32 = 20;

/// The starts under each set of rules that are also played.
const PLAYED: usize = 2;

/// Draws rules and starts. Each verdict must be the table's, and pass its check. `decided` is called for each.
pub(super) fn other_rules(
    graph: &Graph,
    options: &Options,
    rng: &mut Rng,
    mut decided: impl FnMut(Method, Outcome),
) -> Result<Option<String>> {
    let (vertices, tokens) = (graph.vertex_count() as u32, rng.pick(&[1, 1, 2]));
    let tokens = if vertices > TWO_TOKENS_UP_TO { 1 } else { tokens };
    let endless = rng.pick(&[Outcome::Bob, Outcome::Bob, Outcome::Alice, Outcome::Draw]);
    let mut rules = Rules::new().tokens(tokens).endless(endless);
    for _ in 0..rng.pick(&[0, 0, 1, 3]) {
        rules = rules.exit(rng.below(vertices));
    }
    for _ in 0..rng.pick(&[0, 0, 0, 2]) {
        rules = rules.hole(rng.below(vertices));
    }
    for player in [Player::Bob, Player::Alice] {
        if rng.chance(0.3) {
            rules = rules.may_pass(player);
        }
    }
    let rules = rules.first(rng.pick(&[Player::Bob, Player::Alice]));
    let new_game = || Game::new(graph, &rules, options);
    let oracle = new_game()?;
    oracle.strategy()?;
    if tokens == 1
        && let fault @ Some(_) = one_token(&oracle, &new_game()?, Vertex(rng.below(vertices)))?
    {
        return Ok(fault.map(|fault| format!("{fault} under {rules:?} (vertices from 0)")));
    }
    for index in 0..STARTS {
        let team: Vec<_> = (0..tokens).map(|_| rng.below(vertices)).collect();
        let (start, game) = (rules.start(rng.below(vertices), team), new_game()?);
        let verdict = game.outcome(&start)?;
        let is_shortcut =
            !game.is_contest() && ![Method::Team, Method::Sweep].contains(&verdict.method);
        let checked = match is_shortcut {
            true => refusal(game.check_outcome(&start, verdict.outcome))?,
            false => Ok(()),
        };
        if checked.is_err() || verdict.outcome != oracle.value(&start)?.outcome {
            return Ok(Some(format!(
                "the game gives {verdict:?}, {checked:?}: {start:?} under {rules:?} (vertices from 0)"
            )));
        }
        if is_shortcut {
            decided(verdict.method, verdict.outcome);
        }
        if index < PLAYED
            && let Some(fault) = guided_game(&oracle, &new_game()?, &start, rng)?
        {
            return Ok(Some(format!("{fault} under {rules:?}")));
        }
    }
    Ok(None)
}

/// Compares every position and the counts, and then the fates with either player on `own`.
fn one_token(oracle: &Game, game: &Game, own: Vertex) -> Result<Option<String>> {
    let (table, mut lost) = (game.verdicts()?, [0; 2]);
    for position in positions(game.graph()) {
        let outcome = oracle.value(&position)?.outcome;
        lost[position.turn as usize] += u64::from(outcome == Outcome::Alice);
        if table.outcome(&position)? != outcome {
            return Ok(Some(format!("the table is wrong at {position}")));
        }
    }
    if lost != [Player::Bob, Player::Alice].map(|turn| table.lost_count(turn)) {
        return Ok(Some(format!("the table's counts are not {lost:?}")));
    }
    for player in [Player::Bob, Player::Alice] {
        let (truths, fates) = (oracle.fates(player, &[own])?, game.fates(player, &[own])?);
        // The race may miss a forced way out, but not that of a Bob who is on an exit.
        let agrees = |(other, (&truth, &fate)): (Vertex, (&Fate, &Fate))| {
            let is_out = player == Player::Alice && game.rules().exits().contains(&other);
            fate == truth
                || fate == Fate::Safe && matches!(truth, Fate::Exits | Fate::Dodges) && !is_out
        };
        if !game.graph().vertices().zip(truths.iter().zip(&fates)).all(agrees) {
            return Ok(Some(format!(
                "with {player} on {own} the fates are {fates:?}, not {truths:?}"
            )));
        }
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::trial::arguments::random_limits;
    use crate::trial::{Trial, random_tuning};

    #[test]
    fn each_shortcut_agrees_with_the_team_engine() {
        let (mut races, mut escapes, mut captures) = (0, 0, 0);
        for index in 0..1500 {
            let (rng, mut options) = (&mut Rng::stream(9, index), Options::new());
            (options.limits, options.tuning) = (random_limits(rng), random_tuning(rng));
            let graph = Trial::new(8, index, if index % 20 == 0 { 100 } else { 20 })
                .unwrap()
                .case()
                .graph()
                .unwrap();
            let count = |method, outcome| match (method, outcome) {
                (Method::Race, _) => races += 1,
                (_, Outcome::Bob) => escapes += 1,
                _ => captures += 1,
            };
            assert_eq!(other_rules(&graph, &options, rng, count), Ok(None), "{graph:?}");
        }
        assert!(races > 500 && escapes > 100 && captures > 500, "{races} {escapes} {captures}");
    }
}
