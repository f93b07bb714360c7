//! Finds the format of an input, and hands it to that format's reader.

use std::fmt;
use std::io::Read;
use std::task::Poll;

use super::case::{Case, Direction};
use super::contest::Contest;
use super::error::{ReadError, Result, malformed, unsupported};
use super::guess::{self, Guess, Sample};
#[cfg(feature = "markup")]
use super::markup::{dot::Dot, graphml};
use super::small_graphs::SmallGraphs;
use super::source::Source;
use super::{Format, ReadOptions, dimacs, graph6, map, metis, mtx};

/// An iterator over the graphs of an input, which holds one chunk of it at a time. It parses on
/// the current rayon pool, and ends after its first error. [The module](super) has an example.
pub struct Reader<'a> {
    guess: Guess,
    options: ReadOptions,
    parser: Parser<'a>,
    cases: u64,
    /// The start of the input, while an error may need advice.
    sample: Option<Sample>,
}

enum Parser<'a> {
    Contest(Contest<'a>),
    Lines(Source<'a>),
    #[cfg(feature = "markup")]
    Dot(Dot),
    Done,
}

/// Whether the writer of this format may wait for the answer to one case before it goes on.
fn is_stream(format: Format) -> bool {
    matches!(format, Format::Contest | Format::Case | Format::Graph6)
}

impl<'a> Reader<'a> {
    /// Looks at the start of `input`, which needs no buffering.
    ///
    /// # Errors
    ///
    /// When the input cannot be read, is empty, or is of no format or of several.
    pub fn new(input: impl Read + Send + 'a, options: ReadOptions) -> Result<Self> {
        let mut source = Source::new(Box::new(input), &options)?;
        source.split_lines = matches!(options.format, Some(Format::Contest | Format::Case));
        source.stop_at_pauses(options.format.is_none_or(is_stream));
        let sample =
            guess::is_needed(options.format).then(|| Sample::take(&mut source)).transpose()?;
        let is_empty =
            sample.as_ref().is_none_or(Sample::is_blank) && source.peek_line()?.is_none();
        let guess = match (options.format, &sample) {
            (None, _) if is_empty && options.allow_empty => Format::Graph6.into(),
            (format, _) if is_empty && format != Some(Format::Graph6) => {
                let found = "an empty input; did the program that writes it run? \
                    --format graph6 takes it as no graphs";
                return Err(malformed(1, "a graph", found));
            }
            (_, Some(sample)) => guess::guess(sample, &options)
                .map_err(|error| guess::advise(error, sample, &options))?,
            (format, None) => format.expect("only a given format needs no sample").into(),
        };
        let Guess { format, .. } = guess;
        let misplaced = match format {
            Format::Edges | Format::Csv if options.moves.is_none() => None,
            _ if options.moves.is_some() && format != Format::Map => {
                Some(("--moves is for maps", "; a grid of 0 and 1 needs --format map"))
            }
            _ => options
                .columns
                .as_ref()
                .map(|_| ("--columns is for tables with an edge in each row", "")),
        };
        if let Some((rule, advice)) = misplaced {
            return Err(unsupported(1, format!("{rule}, and this is read as {format}{advice}")));
        }
        source.stop_at_pauses(is_stream(format));
        let parser = match format {
            Format::Contest | Format::Case => {
                Parser::Contest(Contest::new(source, format == Format::Contest)?)
            }
            #[cfg(feature = "markup")]
            Format::Dot => Parser::Dot(Dot::new(&mut source)?),
            _ => Parser::Lines(source),
        };
        let sample = sample.filter(|_| guess::is_needed(Some(format)) || format == Format::Map);
        Ok(Self { guess, options, parser, cases: 0, sample })
    }

    /// The format that is being read.
    pub fn format(&self) -> Format {
        self.guess.format
    }

    /// As `next`, but `Pending` if the input has [`Paused`](super::Paused) before the next case of a
    /// contest file or a graph6 stream is complete. That is the time to answer the cases so far,
    /// since the next call may block.
    pub fn next_ready(&mut self) -> Poll<Option<Result<Case>>> {
        let case = match self.notice_pause() {
            Ok(true) => return Poll::Pending,
            Ok(false) => self.read(self.cases + 1),
            Err(error) => Err(error),
        };
        let case = case.and_then(|case| case.map(|case| self.complete(case)).transpose());
        let item = case.map_err(|error| self.advise(error)).transpose();
        if !matches!(item, Some(Ok(_))) {
            (self.parser, self.sample) = (Parser::Done, None);
        }
        Poll::Ready(item)
    }

    /// The next graphs of a graph6 stream, as far as they are small and have been fetched, in pieces for
    /// the threads. If there is none, `next_ready` has what comes. The options do not apply to them.
    #[doc(hidden)]
    pub fn next_small_graphs(&mut self) -> Result<Vec<SmallGraphs>> {
        let (Parser::Lines(source), Format::Graph6) = (&mut self.parser, self.guess.format) else {
            return Ok(Vec::new());
        };
        let first_case = self.cases + 1;
        let mut take = || -> Result<_> {
            let text = if source.would_wait()? { &[] } else { source.unread()? };
            let (pieces, bytes) = SmallGraphs::split(text, first_case);
            source.skip(bytes);
            Ok(pieces)
        };
        let pieces = take().map_err(|error| {
            self.parser = Parser::Done;
            error.in_case(first_case)
        })?;
        self.cases += pieces.iter().map(|piece| piece.count() as u64).sum::<u64>();
        Ok(pieces)
    }

    /// Whether the input has paused before the end of the next case. Each pause is reported once.
    fn notice_pause(&mut self) -> Result<bool> {
        let number = self.cases + 1;
        let (would_wait, source) = match &mut self.parser {
            Parser::Contest(contest) => (contest.would_wait(number)?, &mut contest.scanner.source),
            Parser::Lines(source) if self.guess.format == Format::Graph6 => {
                (graph6::would_wait(source).map_err(|error| error.in_case(number))?, source)
            }
            _ => return Ok(false),
        };
        if would_wait {
            source.resume();
        }
        Ok(would_wait)
    }

    fn read(&mut self, number: u64) -> Result<Option<Case>> {
        let source = match &mut self.parser {
            Parser::Contest(contest) => return contest.case(number),
            Parser::Lines(source) => source,
            #[cfg(feature = "markup")]
            Parser::Dot(dot) => return dot.case(),
            Parser::Done => return Ok(None),
        };
        let case = match self.guess.format {
            Format::Graph6 => return graph6::read(source).map_err(|error| error.in_case(number)),
            Format::Edges | Format::Csv | Format::Matrix | Format::Adjlist => {
                let sample = self.sample.as_ref().expect("rows of cells have a sample");
                guess::read(source, &self.guess, sample, &self.options)
            }
            Format::Mtx => mtx::read(source),
            Format::Dimacs => dimacs::read(source),
            Format::Map => map::read(source, &self.options),
            Format::Metis => metis::read(source),
            #[cfg(feature = "markup")]
            Format::GraphMl => graphml::read(source),
            format => Err(unsupported(1, format!("the format {format} needs the feature markup"))),
        };
        self.parser = Parser::Done;
        case.map(Some)
    }

    fn advise(&self, error: ReadError) -> ReadError {
        let Some(sample) = &self.sample else { return error };
        guess::advise(error, sample, &self.options)
    }

    fn complete(&mut self, mut case: Case) -> Result<Case> {
        self.cases += 1;
        case.number = self.cases;
        case.notes.extend(self.guess.note.take());
        // A line `n m` above pairs is as often an undirected edge list.
        if self.guess.format == Format::Case {
            case.direction = Direction::Listed;
        }
        case.apply(&self.options)?;
        self.sample = None;
        Ok(case)
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Case>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Poll::Ready(item) = self.next_ready() {
                return item;
            }
        }
    }
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("format", &self.guess.format).finish_non_exhaustive()
    }
}
