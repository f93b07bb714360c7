//! The arguments under other rules than the contest's, against the team engine.

use super::arguments::refusal;
use crate::error::Result;
use crate::generate::Rng;
use crate::{Game, Graph, Method, Options, Outcome, Player, Rules, Verdicts};

/// The starts that are tried under each set of rules.
const STARTS: usize = 8;

/// Draws rules and starts. Each verdict must be the table's, and pass its check. `decided` is called for each.
pub(super) fn other_rules(
    graph: &Graph,
    options: &Options,
    rng: &mut Rng,
    mut decided: impl FnMut(Method, Outcome),
) -> Result<Option<String>> {
    let (vertices, tokens) = (graph.vertex_count() as u32, rng.pick(&[1, 1, 2]));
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
    let oracle = Verdicts::new(graph, &rules, options)?;
    for _ in 0..STARTS {
        let team: Vec<_> = (0..tokens).map(|_| rng.below(vertices)).collect();
        let (start, game) =
            (rules.start(rng.below(vertices), team), Game::new(graph, &rules, options)?);
        let verdict = game.outcome(&start)?;
        let is_shortcut = !game.is_contest() && verdict.method != Method::Team;
        let checked = match is_shortcut {
            true => refusal(game.check_outcome(&start, verdict.outcome))?,
            false => Ok(()),
        };
        if checked.is_err() || verdict.outcome != oracle.outcome(&start)? {
            return Ok(Some(format!(
                "the game gives {verdict:?}, {checked:?}: {start:?} under {rules:?} (vertices from 0)"
            )));
        }
        if is_shortcut {
            decided(verdict.method, verdict.outcome);
        }
    }
    Ok(None)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::trial::Trial;
    use crate::trial::arguments::random_limits;

    #[test]
    fn each_shortcut_agrees_with_the_team_engine() {
        let (mut races, mut escapes, mut captures) = (0, 0, 0);
        for index in 0..1500 {
            let (rng, mut options) = (&mut Rng::stream(9, index), Options::new());
            options.limits = random_limits(rng);
            let graph = Trial::new(8, index, 20).unwrap().case().graph().unwrap();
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
