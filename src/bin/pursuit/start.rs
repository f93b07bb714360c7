//! The game that is played: its starts and its rules, as the flags say or else as the file does.

use pursuit::format::{Case, Names, quote};
use pursuit::{Game, Outcome, Player, Position, Rules, Vertex};

use crate::console::printable;
use crate::console::{outcome_key, player_key};
use crate::shared::{Failure, Result, one_of};

pub const PLAYERS: &[Player] = &[Player::Bob, Player::Alice];

#[derive(clap::Args, Debug)]
pub struct StartArgs {
    /// Bob's start, by its name in the file; replaces a start that the file gives
    #[arg(long, value_name = "V", allow_negative_numbers = true)]
    bob: Option<String>,

    /// Alice's start; given more than once, she has several tokens
    #[arg(long, value_name = "V", allow_negative_numbers = true)]
    alice: Vec<String>,
}

#[derive(clap::Args, Debug)]
#[command(next_help_heading = "Other rules")]
pub struct RulesArgs {
    /// Bob wins on reaching V, unless he is caught there; may be repeated
    #[arg(long, value_name = "V", allow_negative_numbers = true)]
    exit: Vec<String>,

    /// Alice may not enter V; may be repeated
    #[arg(long, value_name = "V", allow_negative_numbers = true)]
    hole: Vec<String>,

    /// Who moves first [default: bob]
    #[arg(long, value_name = "PLAYER", value_parser = one_of(PLAYERS, player_key))]
    first: Option<Player>,

    /// Let this player stay; --allow-pass lets both
    #[arg(long, value_name = "PLAYER", value_parser = one_of(PLAYERS, player_key))]
    pass: Vec<Player>,

    /// What endless play counts as [default: bob]
    #[arg(long, value_name = "OUTCOME", value_parser = one_of(&[Outcome::Bob, Outcome::Alice, Outcome::Draw], outcome_key))]
    endless: Option<Outcome>,
}

/// The starts, as far as they are known.
pub struct Starts {
    pub bob: Option<Vertex>,
    pub team: Vec<Vertex>,
}

/// The game on one graph.
pub struct Setup {
    /// Without a map's exits, which its case adds.
    pub rules: Rules,
    pub first: Player,
    /// The first of the other rules that a flag or the map states, by name.
    pub stated: Option<&'static str>,
    /// What the flags give.
    pub given: Starts,
    /// With the file's where the flags give none.
    pub starts: Starts,
}

/// One player's start, against every start of the other.
pub struct Slice {
    pub player: Player,
    pub fixed: Vec<Vertex>,
}

impl Starts {
    /// Alice's start if there is one, or else Bob's.
    pub fn slice(&self) -> Option<Slice> {
        match self.team.is_empty() {
            true => Some(Slice { player: Player::Bob, fixed: vec![self.bob?] }),
            false => Some(Slice { player: Player::Alice, fixed: self.team.clone() }),
        }
    }
}

impl StartArgs {
    /// Whether exactly one player's start is given.
    pub fn is_half(&self) -> bool {
        self.bob.is_some() == self.alice.is_empty()
    }

    pub fn setup(&self, rules: &RulesArgs, case: &Case) -> Result<Setup> {
        let (names, own) = (case.names(), case.start());
        let bob = self.bob.as_deref().map(|name| vertex(names, "--bob", name)).transpose()?;
        let mut given = Starts { bob, team: Vec::new() };
        for name in &self.alice {
            given.team.push(vertex(names, "--alice", name)?);
        }
        let marked = |player| names.grid().map_or(&[][..], |grid| grid.starts(player));
        let team = match own {
            _ if !given.team.is_empty() => given.team.clone(),
            Some(start) => vec![start.alice],
            None => marked(Player::Alice).to_vec(),
        };
        let bob = bob.or(own.map(|start| start.bob)).or(marked(Player::Bob).first().copied());
        let stated = [
            ("several tokens", given.team.len() > 1),
            ("several tokens (each A of the map)", team.len() > 1),
            ("an exit (E on the map)", names.grid().is_some_and(|grid| !grid.exits().is_empty())),
            ("--exit", !rules.exit.is_empty()),
            ("--hole", !rules.hole.is_empty()),
            ("--endless", rules.endless.is_some_and(|endless| endless != Outcome::Bob)),
            ("--pass", !rules.pass.is_empty()),
            ("--first or --endless", rules.first.is_some() || rules.endless.is_some()),
        ];
        Ok(Setup {
            rules: rules.apply(Rules::new().tokens(team.len()), names)?,
            first: rules.first.unwrap_or_default(),
            stated: stated.into_iter().find(|rule| rule.1).map(|rule| rule.0),
            given,
            starts: Starts { bob, team },
        })
    }
}

impl RulesArgs {
    fn apply(&self, mut rules: Rules, names: &Names) -> Result<Rules> {
        for name in &self.exit {
            rules = rules.exit(vertex(names, "--exit", name)?);
        }
        for name in &self.hole {
            rules = rules.hole(vertex(names, "--hole", name)?);
        }
        let rules = self.pass.iter().copied().fold(rules, Rules::may_pass);
        Ok(rules.first(self.first.unwrap_or_default()).endless(self.endless.unwrap_or_default()))
    }
}

impl Setup {
    pub fn start(&self) -> Option<Position<&[Vertex]>> {
        let Starts { bob, team } = &self.starts;
        (!team.is_empty()).then_some(Position { bob: (*bob)?, alice: team, turn: self.first })
    }

    pub fn require_start(&self) -> Result<Position<Vec<Vertex>>> {
        let lack = match (self.starts.bob, self.starts.team.is_empty()) {
            (None, true) => "; choose one with --bob and --alice",
            (None, _) => " for Bob; choose one with --bob",
            _ => " for Alice; choose one with --alice",
        };
        let start = self.start().map(|start| self.rules.start(start.bob, start.alice.to_vec()));
        start.ok_or_else(|| Failure::Input(format!("the file gives no start{lack}")))
    }

    /// Names the rule that `feature` cannot serve.
    pub fn refuse_if(&self, is_beyond: bool, feature: &str) -> Result<()> {
        let rule = self.stated.filter(|_| is_beyond);
        rule.map_or(Ok(()), |rule| {
            Err(Failure::Input(format!("{feature} cannot be combined with {rule}")))
        })
    }
}

/// The vertex that a flag names.
fn vertex(names: &Names, flag: &str, name: &str) -> Result<Vertex> {
    names.vertex(name).ok_or_else(|| {
        let example = |place: usize| quote(&*names.name(Vertex(place as u32)));
        let known = match (names.grid(), names.len()) {
            (Some(grid), _) => format!(
                "those of this map are its open cells, named x:y from 0:0 to {}:{}",
                grid.width() - 1,
                grid.height() - 1
            ),
            (_, 0) => "it has no vertices".to_owned(),
            (_, count) => {
                format!("its first is {} and its last is {}", example(0), example(count - 1))
            }
        };
        Failure::Input(format!("{flag}: the graph has no vertex {}; {known}", quote(name)))
    })
}

/// Some vertices by name for people to read, with commas between them.
pub fn listed(names: &Names, vertices: &[Vertex]) -> String {
    let names: Vec<_> = vertices.iter().map(|&vertex| names.name(vertex)).collect();
    printable(&names.join(", "))
}

/// The failure of a search for lengths or moves on `game`, with a question that needs less. That is the
/// `usual` one, unless the rules need a table of all positions for who wins too.
pub fn out_of_reach(error: pursuit::Error, game: &Game, usual: &str) -> Failure {
    let advice = match game.has_sweep() {
        true => usual,
        false => {
            "at this size, solve and explain answer only the starts that a proof decides, \
            unless Alice has one token and endless play is Bob's"
        }
    };
    Failure::of_table(error, game.graph().vertex_count()).advise(|| Some(advice))
}
