//! Matrix Market coordinate files. Every stored entry `i j` is an edge from `i` to `j`, whatever
//! its value.

use super::case::Case;
use super::counted::{Counted, value};
use super::error::{END_OF_INPUT, Result, malformed, quote, unsupported};
use super::source::Source;
use super::words::{Wanted, found, no_more, words};

/// Some collections write the banner with one percent sign.
pub(super) fn is_banner(line: &[u8]) -> bool {
    let name =
        line.strip_prefix(b"%%").or(line.strip_prefix(b"%")).and_then(|rest| words(rest).next());
    name.is_some_and(|name| name.eq_ignore_ascii_case(b"MatrixMarket"))
}

pub(super) fn read(source: &mut Source) -> Result<Case> {
    let budget = source.budget().clone();
    let mut banner = None;
    let mut entries: Option<Counted> = None;
    while let Some((line, text)) = source.next_line()? {
        match (banner, &mut entries) {
            (None, _) if is_banner(text) => banner = Some(Banner::parse(text, line)?),
            _ if text[0] == b'%' => {}
            (None, _) => return Err(malformed(line, BANNER, quote(text))),
            (Some(_), None) => {
                let mut words = words(text);
                let mut size = |what, most| Wanted { what, ..most }.parse(words.next(), line);
                let rows = size("the rows in the size line", Wanted::VERTICES)?;
                let columns = size("the columns in the size line", Wanted::VERTICES)?;
                let count = size("the entries in the size line", Wanted::EDGES)?;
                no_more(words.next(), line)?;
                if rows != columns {
                    return Err(malformed(
                        line,
                        "a square matrix",
                        format!("one of {rows} by {columns}"),
                    ));
                }
                entries = Some(Counted::new(rows, count, line, &budget));
            }
            (Some(banner), Some(entries)) => {
                let mut words = words(text);
                entries.add(&mut words, line)?;
                (0..banner.values).try_for_each(|_| value(words.next(), line))?;
                // Published pattern files often carry a weight all the same.
                if let Some(weight) = (banner.values == 0).then(|| words.next()).flatten() {
                    value(Some(weight), line)?;
                }
                no_more(words.next(), line)?;
            }
        }
    }
    match (banner, entries) {
        (Some(banner), Some(entries)) => entries.finish(banner.symmetric, source),
        (Some(_), None) => {
            Err(malformed(source.last_line(), "the size of the matrix", END_OF_INPUT))
        }
        (None, _) => Err(malformed(source.last_line(), BANNER, END_OF_INPUT)),
    }
}

const BANNER: &str = "a banner such as %%MatrixMarket matrix coordinate pattern general";

#[derive(Clone, Copy)]
struct Banner {
    /// The numbers after the two indices of an entry.
    values: usize,
    symmetric: bool,
}

impl Banner {
    fn parse(text: &[u8], line: u64) -> Result<Self> {
        let mut words =
            words(text).skip_while(|word| word.iter().all(|&byte| byte == b'%')).skip(1);
        let mut choose = |choices: &[&str]| {
            let word = words.next();
            let same = |choice: &&str| {
                word.is_some_and(|word| word.eq_ignore_ascii_case(choice.as_bytes()))
            };
            let expected = || format!("{} in the banner", choices.join(" or "));
            choices.iter().position(same).ok_or_else(|| malformed(line, expected(), found(word)))
        };
        choose(&["matrix"])?;
        if choose(&["coordinate", "array"])? == 1 {
            return Err(unsupported(
                line,
                "the Matrix Market array form is not read; save it in coordinate form",
            ));
        }
        let values = [0, 1, 1, 1, 1, 2]
            [choose(&["pattern", "real", "double", "integer", "unsigned-integer", "complex"])?];
        let symmetric = choose(&["general", "symmetric", "skew-symmetric", "hermitian"])? > 0;
        Ok(Self { values, symmetric })
    }
}
