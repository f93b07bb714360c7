//! The comments of a table. They are kept until all rows have been read, since only the names in
//! those can show that a line such as `% CO2,a` is a row too.

use crate::error::Result;
use crate::memory::{Budget, List};

/// Of a longer comment, only so many bytes are kept. Two names of the greatest length fit.
const KEPT_BYTES: usize = 1 << 14;

pub(crate) struct Comments {
    text: List<u8>,
    /// The line of each comment, and where it ends in `text`.
    ends: List<(u64, usize)>,
}

impl Comments {
    pub(crate) fn new(budget: &Budget) -> Self {
        Self { text: budget.list(), ends: budget.list() }
    }

    pub(crate) fn push(&mut self, line: u64, comment: &[u8]) -> Result<()> {
        let comment = comment.trim_ascii_start();
        self.text.extend_from_slice(&comment[..comment.len().min(KEPT_BYTES)])?;
        self.ends.push((line, self.text.len()))
    }

    /// Each comment with its line. It begins with its mark.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (u64, &[u8])> + Clone {
        let mut start = 0;
        let text = move |end| &self.text[std::mem::replace(&mut start, end)..end];
        self.ends.iter().map(|&(line, _)| line).zip(self.ends.iter().map(|&(_, end)| end).map(text))
    }
}
