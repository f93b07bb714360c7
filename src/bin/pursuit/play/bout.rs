//! One game between a person and the program, and what is said about it.

use std::io::Write;

use pursuit::format::Names;
use pursuit::{Ending, Error, Game, Guide, Outcome, Player, Position, Vertex};

use super::command;
use crate::console::{printable, won_in};
use crate::picture::terminal::Painter;
use crate::picture::{Mark, WHITE};
use crate::shared::Result;
use crate::start::{listed, out_of_reach};

/// Why a command cannot be obeyed, if so.
pub(super) type Refusal = Option<String>;

/// Between two commands, either it is the person's turn or the game is over.
pub(super) struct Bout<'a> {
    pub(super) names: &'a Names,
    pub(super) game: &'a Game,
    pub(super) side: Player,
    /// Every position so far, the start included.
    pub(super) history: Vec<Guide>,
    /// Where the person's first tokens go in this turn. Several are moved one after another.
    pub(super) begun: Vec<Vertex>,
    /// Whether values are told without being asked for.
    pub(super) is_open: bool,
    pub(super) painter: Painter,
}

impl Bout<'_> {
    fn guide(&self) -> &Guide {
        &self.history[self.history.len() - 1]
    }

    pub(super) fn position(&self) -> &Position<Vec<Vertex>> {
        &self.guide().position
    }

    /// The person's token that is next to move.
    pub(super) fn own_vertex(&self) -> Vertex {
        self.position().tokens(self.side)[self.begun.len()]
    }

    fn name(&self, vertex: Vertex) -> String {
        printable(&self.names.name(vertex))
    }

    fn places(&self) -> (String, String) {
        (self.name(self.position().bob), listed(self.names, &self.position().alice))
    }

    /// The value of the position in brackets, if values are told.
    fn aside(&self) -> String {
        if self.is_open { format!("  ({})", value(self.guide())) } else { String::new() }
    }

    pub(super) fn begin(&mut self, out: &mut dyn Write) -> Result<()> {
        let (side, (bob, team)) = (self.side, self.places());
        writeln!(out, "You are {side}. Bob starts on {bob} and Alice on {team}.{}", self.aside())?;
        if !self.guide().is_best {
            writeln!(
                out,
                "The winner's moves here win, but are not proved the fastest; --exact takes the table of all positions."
            )?;
        }
        self.reply(out)
    }

    /// Moves the person's next token, or without `to` all that are left as is best. Once all have
    /// moved, the program replies.
    pub(super) fn make(&mut self, to: Option<Vertex>, out: &mut dyn Write) -> Result<Refusal> {
        let (side, from) = (self.side, self.own_vertex());
        match to {
            _ if self.game.ending(self.position())?.is_some() => {
                return Ok(Some("the game is over".to_owned()));
            }
            None => self.begun = self.guide().next_move(&self.begun).unwrap_or_default(),
            Some(to) if self.game.moves(side, from).contains(&to) => self.begun.push(to),
            Some(to) if to == from => {
                return Ok(Some(format!("{side} may not stay on {}", self.name(from))));
            }
            Some(to) => {
                return Ok(Some(format!(
                    "{side} cannot go from {} to {}",
                    self.name(from),
                    self.name(to)
                )));
            }
        }
        if self.begun.len() == self.position().tokens(side).len() {
            let ends = std::mem::take(&mut self.begun);
            self.advance(&ends, out)?;
            self.reply(out)?;
        }
        Ok(None)
    }

    fn reply(&mut self, out: &mut dyn Write) -> Result<()> {
        if self.position().turn != self.side
            && let Some(ends) = self.guide().next_move(&[])
        {
            self.advance(&ends, out)?;
        }
        Ok(())
    }

    fn advance(&mut self, ends: &[Vertex], out: &mut dyn Write) -> Result<()> {
        let (ply, before) = (self.history.len(), self.position().clone());
        let advice = "no proof decides the game after this move";
        let guide =
            self.guide().after(ends).map_err(|error| out_of_reach(error, self.game, advice))?;
        self.history.push(guide);
        let step = |(&from, &to): (&Vertex, &Vertex)| match from == to {
            true => format!("stays on {}", self.name(to)),
            false => format!("{} -> {}", self.name(from), self.name(to)),
        };
        let steps: Vec<_> = before.tokens(before.turn).iter().zip(ends).map(step).collect();
        Ok(writeln!(out, "{ply:>3}. {:<5}  {}{}", before.turn, steps.join(", "), self.aside())?)
    }

    pub(super) fn undo(&mut self, out: &mut dyn Write) -> Result<Refusal> {
        let earlier = &self.history[..self.history.len() - usize::from(self.begun.is_empty())];
        let Some(place) = earlier.iter().rposition(|guide| guide.position.turn == self.side) else {
            return Ok(Some("you have made no move to take back".to_owned()));
        };
        self.history.truncate(place + 1);
        self.begun.clear();
        writeln!(out, "Back to before move {}.{}", place + 1, self.aside())?;
        Ok(None)
    }

    /// The map if there is one, and then the legal moves or how the game has ended.
    pub(super) fn show(&self, out: &mut dyn Write) -> Result<()> {
        let position = self.position();
        if let Some(grid) = self.names.grid() {
            let tokens = [Player::Bob, Player::Alice]
                .map(|player| Mark::start(player, position.tokens(player)));
            let end = position.alice.contains(&position.bob).then(|| Mark::loss(position.bob));
            let marks: Vec<_> =
                Mark::of_rules(self.game.rules()).chain(tokens).chain(end).collect();
            let glyph = |vertex| Mark::on(vertex, &marks).map_or(('.', WHITE), Mark::glyph);
            self.painter.write_around(grid, self.own_vertex(), glyph, out)?;
        }
        if self.history[..self.history.len() - 1].iter().any(|guide| guide.position == *position) {
            writeln!(out, "This position has come before.")?;
        }
        self.list_moves(self.is_open, out)
    }

    pub(super) fn list_moves(&self, with_values: bool, out: &mut dyn Write) -> Result<()> {
        let (position, from, (bob, team)) = (self.position(), self.own_vertex(), self.places());
        if let Some(ending) = self.game.ending(position)? {
            return Ok(match ending {
                Ending::Caught => writeln!(out, "The tokens meet on {bob}, so Alice wins."),
                Ending::Exit => writeln!(out, "Bob is on the exit {bob}, so he wins."),
                Ending::BobStuck => writeln!(out, "Bob is stuck on {bob}, so Alice wins."),
                _ => writeln!(out, "Alice is stuck on {team}, so Bob wins."),
            }?);
        }
        let label = |&to: &Vertex| match command::direction(self.names, from, to) {
            Some(direction) => format!("{} ({direction})", self.name(to)),
            None => self.name(to),
        };
        let moves = self.game.moves(self.side, from);
        let labels: Vec<_> = moves.iter().map(label).collect();
        write!(out, "Bob is on {bob} and Alice on {team}.\nYour moves")?;
        if position.tokens(self.side).len() > 1 {
            write!(out, " for token {}, on {}", self.begun.len() + 1, self.name(from))?;
        }
        if !with_values {
            return Ok(writeln!(out, ": {}", labels.join(", "))?);
        }
        writeln!(out, ":")?;
        let width = labels.iter().map(|label| label.chars().count()).max().unwrap_or(0);
        for (label, &to) in labels.iter().zip(moves) {
            // The tokens after this one are taken to move as is best.
            let ends = self.guide().next_move(&[&self.begun[..], &[to]].concat());
            let then = match self.guide().after(&ends.expect("the game goes on")) {
                Err(Error::OutOfMemory { .. }) => {
                    "not known: that takes too large a table".to_owned()
                }
                guide => format!("then {}", value(&guide?)),
            };
            writeln!(out, "  {label:<width$}  {then}")?;
        }
        Ok(())
    }
}

fn value(guide: &Guide) -> String {
    match (guide.value.outcome, guide.value.plies) {
        (Outcome::Alice, Some(0)) => "Alice has won".to_owned(),
        (_, Some(0)) => "Bob has won".to_owned(),
        (outcome, plies) => won_in(outcome, plies, guide.bounds),
    }
}
