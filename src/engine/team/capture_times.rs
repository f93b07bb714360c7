//! The turn at which each state of Cops and Robber was won, for a line of play.
//!
//! The turns are kept in Gray code, with a table for each digit. From one turn to the next, one digit of
//! that code flips. So after each turn, that digit is flipped in all states that are won by then. A state
//! that was won in turn `t` ends with the flips from the code of `t - 1` to that of the latest turn.

use super::{CopTables, TeamBits};
use crate::Vertex;
use crate::error::Result;
use crate::memory::List;

#[derive(Default)]
pub(crate) struct CaptureTimes {
    /// For each digit, a table for each orbit.
    digits: Vec<List<TeamBits>>,
    /// How many turns have been recorded.
    turns: u64,
}

impl CaptureTimes {
    /// Must be called once after each turn of `tables`.
    pub(crate) fn record(&mut self, tables: &CopTables) -> Result<()> {
        self.turns += 1;
        let digit = self.turns.trailing_zeros() as usize;
        if digit == self.digits.len() {
            self.digits.push(tables.empty_tables()?);
        }
        for (flips, won) in self.digits[digit].iter_mut().zip(tables.cops_turn()) {
            flips.words_mut().iter_mut().zip(won.words()).for_each(|(word, won)| *word ^= won);
        }
        Ok(())
    }

    /// The turns that the `cops` need if they are to move, unless that is more than have been recorded.
    pub(crate) fn get(&self, tables: &CopTables, cops: &[Vertex], robber: Vertex) -> Option<u64> {
        if cops.contains(&robber) {
            return Some(0);
        }
        let (orbit, team, robber) = tables.locate(cops, robber);
        let digits = self.digits.iter().map(|digit| digit[orbit].has(team, robber));
        let flips = digits.rfold(0, |flips, digit| 2 * flips + u64::from(digit));
        (flips != 0).then(|| 1 + from_gray_code(flips ^ gray_code(self.turns)))
    }
}

fn gray_code(number: u64) -> u64 {
    number ^ number >> 1
}

fn from_gray_code(code: u64) -> u64 {
    [1, 2, 4, 8, 16, 32].into_iter().fold(code, |number, shift| number ^ number >> shift)
}
