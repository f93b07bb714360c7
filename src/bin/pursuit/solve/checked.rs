//! What `--verify` has checked, which is said once for all cases.

use std::collections::BTreeSet;

use pursuit::Method;

use crate::console::{counted, note};

#[derive(Default)]
pub(super) struct Checked {
    pub(super) verdicts: u64,
    /// Lists of all starts against one.
    pub(super) lists: u64,
    pub(super) counts: u64,
    /// What gave the verdicts and the counts.
    pub(super) methods: BTreeSet<Method>,
}

impl Checked {
    pub(super) fn add(&mut self, other: Self) {
        self.verdicts += other.verdicts;
        self.lists += other.lists;
        self.counts += other.counts;
        self.methods.extend(other.methods);
    }

    /// Says nothing if there was no check.
    pub(super) fn say(&self) {
        let parts = [
            (self.verdicts, counted(self.verdicts, "verdict", "verdicts").to_string()),
            (self.lists, counted(self.lists, "list of starts", "lists of starts").to_string()),
            (self.counts, format!("the counts of {}", counted(self.counts, "graph", "graphs"))),
        ];
        let parts: Vec<_> =
            parts.into_iter().filter(|part| part.0 > 0).map(|part| part.1).collect();
        let names: Vec<_> = self.methods.iter().map(|method| method.name()).collect();
        let methods = match names.len() {
            0 => String::new(),
            1 => format!(" (method {})", names[0]),
            _ => format!(" (methods {})", names.join(", ")),
        };
        if !parts.is_empty() {
            note(format_args!("--verify found no fault in {}{methods}", parts.join(" and ")));
        }
    }
}
