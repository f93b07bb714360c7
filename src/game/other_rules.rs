//! The steps to the winner of one start under other rules than the contest's.
//!
//! Two of them rest on the contest's game on Bob's moves, which the solver's arguments play.

use std::sync::Arc;

use super::arena::Arena;
use super::basis::Basis;
use super::course::BestPlay;
use super::solver::Solver;
use super::start::Start;
use super::step::{Question, Reply};
use super::tuning::STEPS_A_VISIT;
use super::{Ending, Shared, Verdict};
use crate::argument::{Proof, race_to_exit};
use crate::error::Result;
use crate::memory::List;
use crate::position::View;
use crate::{Method, Player, Position, Subject, Vertex};

pub(super) struct OtherStart {
    position: Position<Vec<Vertex>>,
}

impl Question for OtherStart {
    type Answer = (Verdict, Option<Shortcut>);
    const SUBJECT: Subject = Subject::Start;
}

/// Why a start is won, without the table of the team engine.
pub(super) enum Shortcut {
    /// The game has ended.
    Over,
    /// Bob's way to an exit.
    Exit(List<u32>),
    /// The contest's game from this start, whose winner is no worse off under the rules as they are.
    Contest(Position, Arc<Proof>),
}

type Found = Result<Reply<(Verdict, Option<Shortcut>)>>;

impl Arena {
    /// Whether `player` has every move that the other has.
    fn has_all_moves(&self, player: Player) -> bool {
        let may_pass = |player: Player| self.rules.may_pass[player as usize];
        may_pass(player) >= may_pass(player.other())
            && (player == Player::Bob || self.rules.holes.is_empty())
    }
}

impl Shared {
    pub(super) fn has_small_team_table(&self) -> bool {
        self.arena.states() <= (self.limits.small_graph as u64).saturating_pow(2)
    }
}

impl Solver {
    pub(super) fn outcome_under_other_rules(
        &mut self,
        game: &Shared,
        position: View,
    ) -> Result<Verdict> {
        let found = self.first_answer(game, &mut OtherStart { position: position.to_owned() })?;
        Ok(found.expect("the team engine settles every start").0)
    }

    /// Why `position` is won, if a shortcut says.
    pub(super) fn shortcut(&mut self, game: &Shared, position: View) -> Result<Option<Shortcut>> {
        let found = self.by_shortcuts(game, &mut OtherStart { position: position.to_owned() })?;
        Ok(found.and_then(|(_, shortcut)| shortcut))
    }

    /// Answers from the table if that is there or small, or if the shortcuts have cost as much as a
    /// pass over its words.
    pub(super) fn cheap_team_table(&mut self, game: &Shared, start: &mut OtherStart) -> Found {
        let is_cheap = game.verdicts.get().is_some()
            || game.has_small_team_table()
            || self.effort.work > game.arena.states() / u64::from(u64::BITS);
        if is_cheap { self.any_team_table(game, start) } else { Ok(Reply::Skipped) }
    }

    pub(super) fn game_over(&mut self, game: &Shared, start: &mut OtherStart) -> Found {
        let winner = game.arena.ending(start.position.view()).and_then(Ending::winner);
        Ok(Reply::of(
            winner.map(|winner| (Verdict::new(winner, Method::Cut), Some(Shortcut::Over))),
        ))
    }

    /// Under any rules, a token of Alice's that can step onto Bob ends the game.
    pub(super) fn capture_at_once(&mut self, game: &Shared, start: &mut OtherStart) -> Found {
        let (Position { bob, alice: team, turn }, moves) =
            (start.position.view(), game.arena.moves(Player::Alice));
        let captor =
            team.iter().find(|token| turn == Player::Alice && moves.forward.has(token.0, bob.0));
        let shortcut = captor
            .map(|&alice| Shortcut::Contest(Position { bob, alice, turn }, Proof::Cornered.into()));
        Ok(Reply::of(shortcut.map(|own| (Verdict::new(Player::Alice, Method::Cut), Some(own)))))
    }

    pub(super) fn exit_by_race(&mut self, game: &Shared, start: &mut OtherStart) -> Found {
        let (arena, position) = (&game.arena, start.position.view());
        let exits = arena.rules.exits();
        if exits.is_empty() {
            return Ok(Reply::Skipped);
        }
        let moves = [Player::Bob, Player::Alice].map(|player| &*arena.moves(player).forward);
        let is_exit = |vertex| exits.binary_search(&Vertex(vertex)).is_ok();
        // Clearing its sets takes a step for each of their words.
        let (budget, mut work) = (&self.job.budget, arena.vertices as u64 / u64::from(u64::BITS));
        let way = race_to_exit(moves, is_exit, position, &mut work, budget)?;
        self.effort.add(STEPS_A_VISIT * work);
        let verdict = Verdict::new(Player::Bob, Method::Race);
        Ok(Reply::of(way.map(|way| (verdict, Some(Shortcut::Exit(way))))))
    }

    /// Where endless play is Bob's, exits and holes only help him.
    pub(super) fn escape_without_help(&mut self, game: &Shared, start: &mut OtherStart) -> Found {
        let (arena, position) = (&game.arena, start.position.view());
        if !arena.rules.suit_the_sweep() || !arena.has_all_moves(Player::Bob) {
            return Ok(Reply::Skipped);
        }
        self.contest_won_by(Player::Bob, game, position.single())
    }

    /// Alice's other tokens only help her, as long as none gets stuck.
    pub(super) fn capture_by_one_token(&mut self, game: &Shared, start: &mut OtherStart) -> Found {
        let (arena, Position { bob, alice: team, turn }) = (&game.arena, start.position.view());
        if !arena.rules.exits.is_empty() || !arena.has_all_moves(Player::Alice) {
            return Ok(Reply::Skipped);
        }
        let heights = self.arguments.guarded(|arguments| arguments.height_map())?;
        let ending = team.iter().filter(|token| !heights.is_endless(token.0)).count();
        // A token that must get stuck has to be the one that wins.
        for &alice in
            team.iter().filter(|token| ending == usize::from(!heights.is_endless(token.0)))
        {
            let reply = self.contest_won_by(Player::Alice, game, Position { bob, alice, turn })?;
            if let Reply::Answered(_) = reply {
                return Ok(reply);
            }
        }
        Ok(Reply::Skipped)
    }

    fn contest_won_by(&mut self, player: Player, game: &Shared, start: Position) -> Found {
        Ok(match self.by_arguments(game, &mut Start::new(start))? {
            Some((winner, Basis::Proof(proof))) if winner == player => {
                let verdict = Verdict::new(winner, proof.method());
                Reply::Answered((verdict, Some(Shortcut::Contest(start, proof))))
            }
            _ => Reply::Skipped,
        })
    }

    /// Only the first start gets this step, since many share the table.
    pub(super) fn capture_nearby(&mut self, game: &Shared, start: &mut OtherStart) -> Found {
        if std::mem::replace(&mut self.tried.has_looked_nearby, true) {
            return Ok(Reply::Skipped);
        }
        let reply = self.play_nearby(game, &mut BestPlay::exact(start.position.clone()))?;
        reply.and_then(|_| Ok((Verdict::new(Player::Alice, Method::Cut), None)))
    }

    pub(super) fn any_team_table(&mut self, game: &Shared, start: &mut OtherStart) -> Found {
        let position = start.position.view();
        let table = match game.verdicts.get() {
            Some(table) => table.clone(),
            None => {
                // One start is often decided long before the table is done.
                let is_first = !std::mem::replace(&mut self.tried.has_had_a_start, true);
                self.arguments.release();
                self.team_table(game, is_first.then(|| position.to_owned()))?
            }
        };
        Ok(Reply::Answered((table.verdict(position), None)))
    }
}
