//! Starts to ask about, as they come.

use std::io::Read;

use super::ReadOptions;
use super::error::Result;
use super::names::Names;
use super::queries::Queries;
use super::source::Source;
use crate::Position;

/// [`Queries`] from an input whose writer may wait for each answer. It gives the starts that have come
/// whenever the input has [`Paused`](super::Paused), or has filled a chunk, and ends after its first error.
///
/// ```
/// use pursuit::format::{QueryStream, ReadOptions, Reader};
///
/// let case = Reader::new("from,to\nfarm,mill\n".as_bytes(), ReadOptions::new())?.next().unwrap()?;
/// let mut stream = QueryStream::new("mill farm\n".as_bytes(), case.names(), None)?;
/// assert_eq!(stream.next().unwrap()?, [pursuit::Position::start(1, 0)]);
/// # Ok::<(), pursuit::format::ReadError>(())
/// ```
pub struct QueryStream<'a> {
    source: Source<'a>,
    names: &'a Names,
    /// Holds the lines up to the first query, which show what the columns are, and the latest chunk.
    queries: Queries,
    has_ended: bool,
}

impl<'a> QueryStream<'a> {
    /// For the graph with these `names`. It holds one chunk, within `memory_limit` or the memory available.
    pub fn new(
        input: impl Read + Send + 'a,
        names: &'a Names,
        memory_limit: Option<u64>,
    ) -> Result<Self> {
        Self::new_with(input, names, &ReadOptions { memory_limit, ..ReadOptions::new() })
    }

    /// As `new`, with the encoding and the limits of `options`.
    pub fn new_with(
        input: impl Read + Send + 'a,
        names: &'a Names,
        options: &ReadOptions,
    ) -> Result<Self> {
        let mut source = Source::new(Box::new(input), options)?;
        source.stop_at_pauses(true);
        let queries = Queries::of(source.budget().list());
        Ok(Self { source, names, queries, has_ended: false })
    }

    fn read(&mut self) -> Result<Option<Vec<Position>>> {
        while self.source.advance()? {
            let (line, is_waiting) = (self.source.line_at(0), self.source.has_paused());
            let starts = self.queries.follow(self.source.chunk(), line, is_waiting, self.names)?;
            if !starts.is_empty() {
                return Ok(Some(starts));
            }
        }
        self.queries.check_size(self.source.last_line()).map(|()| None)
    }
}

impl Iterator for QueryStream<'_> {
    type Item = Result<Vec<Position>>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = (!self.has_ended).then(|| self.read().transpose())?;
        self.has_ended = !matches!(item, Some(Ok(_)));
        item
    }
}

impl std::fmt::Debug for QueryStream<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("QueryStream").finish_non_exhaustive()
    }
}
