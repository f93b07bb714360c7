//! Conditions on the cop number and the capture time.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use super::finding::Finding;
use super::summary::Settings;
use crate::shared::{Failure, Result};

/// The signs, each with the results of a comparison that meet it. A longer sign comes before its prefix.
const SIGNS: [(&str, &[Ordering]); 7] = [
    ("<=", &[Less, Equal]),
    (">=", &[Greater, Equal]),
    ("!=", &[Less, Greater]),
    ("==", &[Equal]),
    ("=", &[Equal]),
    ("<", &[Less]),
    (">", &[Greater]),
];

/// A graph passes if it meets all the conditions. Where there are none, it passes if the cops win.
#[derive(Clone, Debug, Default)]
pub struct Filter(Vec<Condition>);

#[derive(Clone, Debug)]
struct Condition {
    is_on_time: bool,
    meets: &'static [Ordering],
    number: u64,
}

impl Condition {
    fn parse(text: &str) -> Option<Self> {
        let text: String = text.split_whitespace().collect();
        let (key, rest) = text.split_at(text.find(['<', '>', '=', '!'])?);
        let is_on_time = match &*key.replace('-', "_") {
            "cop_number" | "cops" => false,
            "capture_time" | "time" => true,
            _ => return None,
        };
        let (number, meets) =
            SIGNS.iter().find_map(|&(sign, meets)| Some((rest.strip_prefix(sign)?, meets)))?;
        Some(Self { is_on_time, meets, number: number.parse().ok()? })
    }

    fn holds(&self, value: u64) -> bool {
        self.meets.contains(&value.cmp(&self.number))
    }
}

impl Filter {
    pub(super) fn parse(text: &str) -> std::result::Result<Self, &'static str> {
        let conditions = text.split(',').filter(|_| !text.is_empty()).map(Condition::parse);
        conditions.collect::<Option<_>>().map(Self).ok_or(
            "expected cop_number or capture_time, one of = != < <= > >=, and a number; a comma joins several, and a file goes before --filter",
        )
    }

    pub(super) fn needs_capture_time(&self) -> bool {
        self.0.iter().any(|condition| condition.is_on_time)
    }

    /// Fails if the settings would leave a condition undecided.
    pub(super) fn check(&self, settings: &Settings) -> Result<()> {
        let mut on_number = self.0.iter().filter(|condition| !condition.is_on_time);
        let why = match (settings.cops, settings.max_cops.map(|most| u64::from(most) + 1)) {
            (None, None) if self.0.is_empty() => "give it a condition, such as 'cop_number>=3'",
            (Some(_), _) if on_number.next().is_some() => {
                "--cops finds no cop number; use --max-cops"
            }
            (_, Some(over))
                if on_number.any(|c| c.number > over || c.holds(over) != c.holds(u64::MAX)) =>
            {
                "--max-cops is too low to decide this condition"
            }
            _ => return Ok(()),
        };
        Err(Failure::Input(why.to_owned()).at("--filter"))
    }

    /// A graph on which the allowed cops lose has a cop number above them, and no capture time.
    pub(super) fn admits(&self, finding: &Finding) -> bool {
        let holds = |condition: &Condition| match condition.is_on_time {
            true => finding.capture_time().is_some_and(|time| condition.holds(time)),
            false => condition.holds(finding.cop_number.map_or(u64::MAX, u64::from)),
        };
        if self.0.is_empty() { finding.cop_win } else { self.0.iter().all(holds) }
    }
}
