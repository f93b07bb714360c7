//! Confirms the answers of a game, with code that shares only the graph and the rules with what gave them.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::arena::Arena;
use super::basis::{Basis, SolvedPart, SolvedSlice};
use super::decomposition::Decomposition;
use super::other_rules::Shortcut;
use super::part::Part;
use super::rows::{Goal, RowSearch};
use super::solver::Solver;
use super::tuning::{SAMPLED_ROWS, STEPS_A_SAMPLE};
use super::verdicts::Store;
use super::{Counts, Ending, Game, Outcome, Shared, Strategy, Value, Verdicts};
use crate::engine::Job;
use crate::position::View;
use crate::verify::{self, VerifyError, same_row};
use crate::{Graph, Method, Player, Position, Vertex};

type Checked<T = ()> = Result<T, VerifyError>;

impl Game {
    /// Confirms that `position` has this `outcome`.
    ///
    /// An argument's proof takes about linear time to check, and what several share is checked once.
    /// So is a table: that costs a few solves on a sparse game, and O(n·m) where nearly all is lost.
    /// A table under other rules than the contest's is checked as by [`check_value`](Self::check_value).
    pub fn check_outcome(
        &self,
        position: &Position<impl AsRef<[Vertex]>>,
        outcome: Outcome,
    ) -> Checked {
        let position = self.shared.arena.check(position)?;
        let proven = match self.is_contest() {
            true => self.run(|solver, game| solver.proven_winner(game, position.single()))?.into(),
            false => match self.run(|solver, game| solver.proven_shortcut(game, position))? {
                Some(outcome) => outcome,
                None => self.proven_strategy()?.0.value(position).outcome,
            },
        };
        require(proven == outcome, position)
    }

    /// Confirms the [`outcomes`](Self::outcomes) against one start. On a large graph, a column from the pieces is confirmed
    /// only on a sample of its rows, and then this returns how many.
    pub fn check_outcomes(
        &self,
        player: Player,
        tokens: &[Vertex],
        outcomes: &[Outcome],
    ) -> Checked<Option<usize>> {
        let starts = || self.shared.arena.starts_against(player, tokens, self.rules().first);
        let mut claims = starts()?.enumerate().map(|(other, start)| (start, outcomes.get(other)));
        if self.is_contest()
            && let (_, Basis::Column(column)) =
                self.run(|own, game| own.slice(game, player, tokens[0]))?
            && let Some(rows) =
                self.run(|own, _| own.check_sample(&column.pieces, Some(&column)))?
        {
            let lost = &column.lost[self.rules().first as usize];
            for (start, claim) in claims {
                let outcome =
                    if lost.contains(start.bob.0) { Outcome::Alice } else { Outcome::Bob };
                require(claim == Some(&outcome), start.view())?;
            }
            return Ok(Some(rows));
        }
        claims.try_for_each(|(start, claim)| match claim {
            Some(&claim) => self.check_outcome(&start, claim),
            None => require(false, start.view()),
        })?;
        Ok(None)
    }

    /// Confirms `counts`, and with them the table or the folds that they rest on. On a large graph, counts from the pieces
    /// are confirmed only on a sample of their rows, and then this returns how many.
    pub fn check_counts(&self, counts: &Counts) -> Checked<Option<usize>> {
        let (proven, sampled) = match self.is_contest() {
            true => self.run(Solver::proven_counts)?,
            false => (self.proven_strategy()?.1, None),
        };
        let all = |own: &Counts| {
            [own.lost_bob_to_move, own.lost_alice_to_move, own.draws[0], own.draws[1]]
        };
        let mut pairs = all(counts)
            .into_iter()
            .zip(all(&proven))
            .zip([Player::Bob, Player::Alice].into_iter().cycle());
        let wrong = pairs.find(|((claimed, proven), _)| claimed != proven);
        wrong.map_or(Ok(sampled), |((claimed, proven), turn)| {
            Err(VerifyError::Count { turn, claimed, proven })
        })
    }

    /// Confirms that `position` has this `value`, and so can confirm a best move, a line or a slice.
    /// The first call tries every move of every position against the [`strategy`](Self::strategy).
    pub fn check_value(&self, position: &Position<impl AsRef<[Vertex]>>, value: Value) -> Checked {
        let position = self.shared.arena.check(position)?;
        require(self.proven_strategy()?.0.value(position) == value, position)
    }

    fn proven_strategy(&self) -> Checked<(Strategy, Counts)> {
        let (strategy, proven) = (self.strategy()?, &self.shared.proven);
        let check = || self.run(|solver, game| check_lengths(&game.arena, &strategy, &solver.job));
        let counts = proven.get().copied().map_or_else(check, Ok)?;
        Ok((strategy, *proven.get_or_init(|| counts)))
    }
}

fn require(holds: bool, position: View) -> Checked {
    if holds { Ok(()) } else { Err(VerifyError::Value(position.to_owned())) }
}

/// Runs `check` unless it has passed before.
fn once(is_checked: &AtomicBool, check: impl FnOnce() -> Checked) -> Checked {
    if !is_checked.load(Relaxed) {
        check()?;
        is_checked.store(true, Relaxed);
    }
    Ok(())
}

impl Solver {
    fn proven_winner(&mut self, game: &Shared, start: Position) -> Checked<Player> {
        let (winner, basis) = self.winner(game, start)?;
        match &basis {
            Basis::Proof(proof) => self.checker.check(start, proof)?,
            Basis::Part(solved) => {
                let part = &solved.part;
                let is_in_place = part.locate(start).map(|inner| part.outer(inner)) == Some(start);
                require(is_in_place, start.view())?;
                self.check_part_table(solved)?
            }
            Basis::Row(row) => once(&row.is_checked, || {
                let proven = self.checker.row(&row.pieces.haven, row.vertex, &mut { u64::MAX })?;
                same_row(row.vertex, &row.lost, &proven.expect("there is no limit"))
            })?,
            Basis::Table(table) => self.check_table(game, table)?,
            _ => unreachable!("no other basis answers one start"),
        }
        Ok(winner)
    }

    /// Under other rules, the outcome of `start` if it rests on no table.
    fn proven_shortcut(&mut self, game: &Shared, start: View) -> Checked<Option<Outcome>> {
        if game.strategy.get().is_some() || game.has_small_team_table() {
            return Ok(None);
        }
        let (her_moves, rules) = (game.arena.moves(Player::Alice), &game.arena.rules);
        // The answer that is checked has been paid for and reported already.
        let work = self.effort.work;
        self.job.control.attempts = None;
        let shortcut = self.shortcut(game, start);
        self.effort.work = work;
        Ok(match shortcut? {
            Some(Shortcut::Over) => {
                game.arena.ending(start).and_then(Ending::winner).map(Outcome::from)
            }
            Some(Shortcut::Exit(way)) => {
                self.checker.check_exit(her_moves, rules, start, &way)?;
                Some(Outcome::Bob)
            }
            Some(Shortcut::Contest(single, proof)) => {
                self.checker.check_carried_over(her_moves, rules, start, (single, &proof))?;
                Some(proof.winner().into())
            }
            None => None,
        })
    }

    /// With the rows that were sampled, if the check rests on those.
    fn proven_counts(&mut self, game: &Shared) -> Checked<(Counts, Option<usize>)> {
        let (counts, basis) = self.counts(game)?;
        match &basis {
            Basis::Folds(totals) => {
                return Ok((counts, self.checker.check_totals(totals).map(|()| None)?));
            }
            Basis::Pieces(pieces, finite) => {
                finite.iter().try_for_each(|solved| self.check_part_table(solved))?;
                if let sampled @ Some(_) = self.check_sample(pieces, None)? {
                    return Ok((counts, sampled));
                }
            }
            _ => {}
        }
        drop(basis);
        let table = self.table(game)?;
        self.check_table(game, &table).map(|()| (table.counts(), None))
    }

    fn check_table(&self, game: &Shared, table: &Verdicts) -> Checked {
        let Store::Contest(table) = &*table.store else {
            unreachable!("a strategy checks other rules")
        };
        once(&game.is_checked, || verify::table(game.arena.board(), table, &self.job))
    }

    fn check_part_table(&self, SolvedPart { part, table, is_checked }: &SolvedPart) -> Checked {
        once(is_checked, || {
            check_part(&self.arguments.graph, part)?;
            verify::table(&part.graph, table, &self.job).map_err(|error| match error {
                VerifyError::Missing(position) => VerifyError::Missing(part.outer(position)),
                VerifyError::Unfounded(position) => VerifyError::Unfounded(part.outer(position)),
                error => error,
            })
        })
    }

    /// Derives anew some rows that are spread evenly over the pieces, and one of the haven. A `column`
    /// must agree with them too. It returns how many it had the steps for, or nothing if a sample will
    /// not do: where the whole table is small, or all sampled rows need too much.
    fn check_sample(
        &mut self,
        all: &Arc<Decomposition>,
        column: Option<&SolvedSlice>,
    ) -> Checked<Option<usize>> {
        if all.graph.vertex_count() <= self.arguments.limits.pieces.checked_table {
            return Ok(None);
        }
        let (endless, haven) = (all.endless(), &all.haven.members);
        let (open, count) =
            (endless.iter().filter(|&bob| !haven.contains(bob)), endless.len() - haven.len());
        let spread = open.step_by(count.div_ceil(SAMPLED_ROWS).max(1));
        let (mut checked, mut steps_left) =
            (0, STEPS_A_SAMPLE.saturating_mul(all.graph.size()).max(1 << 20));
        let most = steps_left / 4;
        for bob in haven.iter().take(1).chain(spread).map(Vertex) {
            // Long rows may use up the steps. Short ones are still checked then.
            let given = steps_left.clamp(most / SAMPLED_ROWS as u64, most);
            let mut steps = given;
            let proven = self.checker.row(&all.haven, bob, &mut steps)?;
            steps_left = steps_left.saturating_sub(given - steps);
            let Some(proven) = proven else { continue };
            let Some(mut search) = RowSearch::new(all, Goal::Row(bob), &self.job)? else {
                continue;
            };
            search.advance(u64::MAX, &self.job)?;
            same_row(bob, &search.into_slice().lost, &proven)?;
            checked += 1;
            for (column, turn) in
                column.iter().flat_map(|own| [(own, Player::Bob), (own, Player::Alice)])
            {
                let is_lost = proven[turn as usize].contains(column.vertex.0);
                let position = Position { bob, alice: column.vertex, turn };
                require(column.lost[turn as usize].contains(bob.0) == is_lost, position.view())?;
            }
        }
        Ok((checked > 1 || count == 0).then_some(checked))
    }
}

/// Each vertex of a part must be one of its own, and have exactly the moves that it has in the graph.
fn check_part(graph: &Graph, part: &Part) -> Checked {
    let origin = |vertex: Vertex| Vertex(part.origin[vertex.index()]);
    let is_faithful = |&vertex: &Vertex| {
        let (own, moves) = (part.graph.successors(vertex), graph.successors(origin(vertex)));
        let both = Position::start(vertex, vertex);
        part.locate(part.outer(both)) == Some(both)
            && own.len() == moves.len()
            && own.iter().all(|&to| moves.binary_search(&origin(to)).is_ok())
    };
    let Some(vertex) = part.graph.vertices().find(|vertex| !is_faithful(vertex)) else {
        return Ok(());
    };
    let fault = "the part has other moves than the graph";
    Err(VerifyError::Proof { method: Method::Cut, fault, vertex: origin(vertex) })
}

/// Requires that every length follows from those of the moves, and counts the outcomes. No win can
/// rest on itself, since its length falls with each move, so only the true lengths pass.
fn check_lengths(arena: &Arena, strategy: &Strategy, job: &Job) -> Checked<Counts> {
    let (mut team, mut counts) = (vec![Vertex(0); arena.rules.token_count()], [[0; 2]; 3]);
    loop {
        job.report(0, counts.as_flattened().iter().sum())?;
        for (bob, turn) in
            arena.graph().vertices().flat_map(|bob| [(bob, Player::Bob), (bob, Player::Alice)])
        {
            let position = View { bob, alice: &team, turn };
            let next: Vec<_> = arena
                .choices(position, &[])
                .iter()
                .map(|ends| strategy.forced(position.moved(ends)))
                .collect();
            let plies = |player| {
                next.iter()
                    .flatten()
                    .filter(move |end| end.0 == player)
                    .map(|end| (end.0, end.1 + 1))
            };
            let is_lost = plies(turn.other()).count() == next.len();
            let expected = match arena.ending(position) {
                Some(ending) => ending
                    .winner()
                    .filter(|&winner| winner == Player::Alice || !arena.is_contest)
                    .zip(Some(0)),
                None => plies(turn).min().or(plies(turn.other()).max().filter(|_| is_lost)),
            };
            require(strategy.forced(position) == expected, position)?;
            counts[arena.outcome(expected.map(|end| end.0)) as usize][turn as usize] += 1;
        }
        // The next multiset in ascending order.
        let Some(last) = team.iter().rposition(|token| token.index() + 1 < arena.vertices) else {
            break;
        };
        let vertex = Vertex(team[last].0 + 1);
        team[last..].fill(vertex);
    }
    Ok(Counts::new(counts[Outcome::Alice as usize], counts[Outcome::Draw as usize], Method::Team))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::memory::Budget;

    #[test]
    fn a_part_must_keep_every_move() {
        let graph = Graph::from_edges(9, [(0, 1), (1, 0), (2, 0), (1, 2)]).unwrap();
        let part = |inner| Part::new(&graph, &[0, 1, 2], inner, &Budget::new(None)).unwrap();
        assert_eq!(check_part(&graph, &part(3)), Ok(()));
        assert!(matches!(
            check_part(&graph, &part(1)),
            Err(VerifyError::Proof { vertex: Vertex(1), .. })
        ));
    }

    #[test]
    fn the_strategy_of_another_graph_is_refused() {
        let (rules, options) = (crate::Rules::new().tokens(2), crate::Options::new());
        let ring =
            |n| Graph::from_edges(6, (0..n).flat_map(|v| [(v, (v + 1) % 6), (v, v)])).unwrap();
        let [own, other] = [5, 6].map(|n| Game::new(&ring(n), &rules, &options).unwrap());
        let check = |game: &Game| {
            let strategy = game.strategy().unwrap();
            own.run(|solver, game| check_lengths(&game.arena, &strategy, &solver.job))
        };
        assert_eq!(check(&own).ok(), own.counts().ok());
        assert!(matches!(check(&other), Err(VerifyError::Value(_))));
    }
}
