//! From bytes as people store them to plain text: gzip, encodings, line ends and exotic spaces.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use super::error::{Cause, ReadError, Result, malformed, unsupported};
use super::pause::{self, Input};

/// The encoding of a text that has no byte order mark.
///
/// ```
/// use pursuit::format::{Encoding, ReadOptions, Reader};
///
/// let options = ReadOptions::new().encoding(Encoding::named("windows-1252"));
/// let case = Reader::new(&b"from,to\ncaf\xe9,mill\n"[..], options)?.next().unwrap()?;
/// assert!(case.names().vertex("café").is_some());
/// # Ok::<(), pursuit::format::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Encoding {
    /// The encoding that a browser knows by this name, such as `windows-1252`, `cp866`,
    /// `shift_jis` or `utf-16le`.
    pub fn named(name: &str) -> Option<Self> {
        encoding_rs::Encoding::for_label_no_replacement(name.as_bytes()).map(Self)
    }
}

const GZIP: &[u8] = b"\x1f\x8b";

/// Files that users may hand us by mistake, by their first bytes.
const ARCHIVES: [(&[u8], &str); 6] = [
    (b"PK\x03\x04", "a zip archive or a spreadsheet; unpack it, or save it as CSV"),
    (b"\xd0\xcf\x11\xe0", "a spreadsheet; save it as CSV"),
    (b"\xfd7zXZ", "an xz archive; unpack it first"),
    (b"\x28\xb5\x2f\xfd", "a zstd archive; unpack it first"),
    (b"7z\xbc\xaf", "a 7z archive; unpack it first"),
    (GZIP, "gzipped twice; unpack it first"),
];

/// What kind of archive an input is, by its first eight bytes.
fn archive(head: &[u8]) -> Option<&'static str> {
    match head {
        // The level, then the mark of a block or of the end.
        [b'B', b'Z', b'h', b'1'..=b'9', rest @ ..]
            if rest.starts_with(b"1AY&") || rest.starts_with(b"\x17rE8") =>
        {
            Some("a bzip2 archive; unpack it first")
        }
        _ => ARCHIVES.iter().find(|(magic, _)| head.starts_with(magic)).map(|&(_, kind)| kind),
    }
}

pub(super) fn is_tar(head: &[u8]) -> bool {
    head.get(257..262) == Some(b"ustar")
}

/// Takes off gzip, and turns the encoding of a byte order mark, or else `encoding`, into UTF-8.
pub(super) fn open(input: Input<'_>, encoding: Option<Encoding>) -> Result<Input<'_>> {
    /// The decoder waits for so many bytes, to see whether they are a byte order mark.
    const MARK_BYTES: usize = 3;
    let peek = |input| pause::peek(input).map_err(|error| ReadError::at(1, Cause::Io(error)));
    let (mut head, mut input) = peek(input)?;
    if head.starts_with(GZIP) {
        (head, input) = peek(Box::new(Gzip(MultiGzDecoder::new(input))))?;
    }
    if let Some(kind) = archive(&head) {
        return Err(unsupported(1, format!("the input is {kind}")));
    }
    if head.len() < MARK_BYTES && head.is_ascii() {
        return Ok(input);
    }
    let mut decoder = DecodeReaderBytesBuilder::new();
    decoder.encoding(encoding.map(|encoding| encoding.0)).bom_override(true);
    decoder.utf8_passthru(encoding.is_none());
    Ok(Box::new(decoder.build(input)))
}

/// A gzip decoder whose errors say that they are about gzip.
struct Gzip<R>(MultiGzDecoder<R>);

impl<R: Read> Read for Gzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => io::Error::other("the gzip stream is truncated"),
            io::ErrorKind::InvalidInput | io::ErrorKind::InvalidData => {
                io::Error::other(format!("the gzip stream is damaged or padded: {error}"))
            }
            _ => error,
        })
    }
}

/// Fails if decoded `text`, which begins on `first_line`, had bytes that its encoding does not have.
pub(super) fn check(text: &[u8], first_line: u64, encoding: Option<Encoding>) -> Result<()> {
    let invalid = encoding_rs::Encoding::utf8_valid_up_to(text);
    // The decoder replaces such bytes by U+FFFD, which could make one name of two.
    let replaced = encoding.and_then(|_| memchr::memmem::find(text, "\u{fffd}".as_bytes()));
    let Some(offset) = replaced.or((invalid < text.len()).then_some(invalid)) else {
        return Ok(());
    };
    let line = first_line + memchr::memchr_iter(b'\n', &text[..offset]).count() as u64;
    let name = encoding.map_or("UTF-8", |encoding| encoding.0.name());
    let found = "other bytes; name their encoding with --encoding, such as --encoding windows-1252";
    Err(malformed(line, format!("text in {name}"), found))
}

/// Rewrites `text` in place and returns its new length. Every line end becomes `\n`, a no-break
/// space becomes a space, and byte order marks go, also those that concatenation left inside.
pub(super) fn normalize(text: &mut [u8]) -> usize {
    if text.is_ascii() && memchr::memchr(b'\r', text).is_none() {
        return text.len();
    }
    let (mut from, mut to) = (0, 0);
    while from < text.len() {
        let (length, replacement) = match text[from..] {
            [byte @ (0..b'\r' | 0x0e..0xc2), ..] => (1, Some(byte)),
            // Twice converted line ends are common enough.
            [b'\r', b'\r', b'\n', ..] => (3, Some(b'\n')),
            [b'\r', b'\n', ..] => (2, Some(b'\n')),
            [b'\r', ..] => (1, Some(b'\n')),
            [0xef, 0xbb, 0xbf, ..] => (3, None),
            [0xe2, 0x80, 0x87 | 0xaf, ..] => (3, Some(b' ')),
            [0xc2, 0xa0, ..] => (2, Some(b' ')),
            _ => (1, Some(text[from])),
        };
        if let Some(byte) = replacement {
            text[to] = byte;
            to += 1;
        }
        from += length;
    }
    to
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn normalizing_keeps_other_characters_whole() {
        // "à" ends with the same byte as a no-break space.
        let mut text = "\u{feff}à\u{a0}b\r\nc\rd\u{202f}€\r\r\n".as_bytes().to_vec();
        let length = normalize(&mut text);
        assert_eq!(&text[..length], "à b\nc\nd €\n".as_bytes());
    }
}
