//! Seeded property tests of every reader, with pieces so small that each input has many chunks.

use std::collections::BTreeSet;
use std::io::{self, Read, Write};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{Format, Paused, ReadError, ReadOptions, Reader};

type Named = BTreeSet<(String, String)>;

#[derive(Clone, Debug)]
struct Sample {
    vertices: u32,
    edges: Vec<(u32, u32)>,
    dialect: usize,
}

/// A file, and the edges that it must give.
struct Written {
    format: Format,
    text: String,
    edges: Named,
}

const DIALECTS: usize = if cfg!(feature = "markup") { 19 } else { 17 };

fn samples() -> impl Strategy<Value = Sample> {
    (1..90u32, 0..DIALECTS).prop_flat_map(|(vertices, dialect)| {
        let edges = prop::collection::vec((0..vertices, 0..vertices), 1..60);
        edges.prop_map(move |edges| Sample { vertices, edges, dialect })
    })
}

/// Six bits to a character, after the number of vertices.
fn six_bits(prefix: &str, vertices: u32, mut bits: Vec<bool>, padding: bool) -> String {
    bits.resize(bits.len().next_multiple_of(6), padding);
    let size = if vertices < 63 {
        vec![vertices]
    } else {
        vec![63, vertices >> 12, vertices >> 6 & 63, vertices & 63]
    };
    let data =
        bits.chunks(6).map(|six| six.iter().fold(0, |value, &bit| 2 * value + u32::from(bit)));
    prefix
        .chars()
        .chain(size.into_iter().chain(data).map(|value| char::from(63 + value as u8)))
        .chain(['\n'])
        .collect()
}

fn sparse6(vertices: u32, edges: &[(u32, u32)]) -> String {
    let width = u32::BITS - (vertices - 1).leading_zeros();
    let sorted: BTreeSet<_> =
        edges.iter().map(|&(one, other)| (one.max(other), one.min(other))).collect();
    let (mut bits, mut current) = (Vec::new(), 0);
    let mut pair = |step: bool, vertex: u32| {
        bits.extend([step].into_iter().chain((0..width).rev().map(|bit| vertex >> bit & 1 != 0)))
    };
    for (high, low) in sorted {
        if high > std::mem::replace(&mut current, high) {
            pair(false, high);
        }
        pair(false, low);
    }
    // From the last vertex, padding cannot be taken for a loop.
    if current < vertices - 1 {
        pair(false, vertices - 1);
    }
    six_bits(":", vertices, bits, true)
}

fn write(Sample { vertices: n, edges, dialect }: &Sample) -> Written {
    let name = |vertex: u32| match dialect {
        2 => (u64::from(vertex) * 3_000_017).to_string(),
        3 => format!("né{vertex}"),
        4 | 5 | 14 | 17.. => format!("a \"b\", c; {vertex}"),
        11..14 | 15 => vertex.to_string(),
        _ => (vertex + 1).to_string(),
    };
    let lines = |line: &dyn Fn(String, String) -> String| {
        edges.iter().map(|&(from, to)| line(name(from), name(to)) + "\n").collect::<String>()
    };
    let (m, pairs) = (edges.len(), lines(&|from, to| format!("{from} {to}")));
    let cell = |name: String| format!("\"{}\"", name.replace('"', "\"\""));
    let has = |from, to| edges.contains(&(from, to));
    let (format, undirected, text) = match dialect {
        0 => (Format::Contest, false, format!("1\n{n} {m}\n{pairs}1 {n}\n")),
        1 => (Format::Case, false, format!("{n} {m}\n{pairs}")),
        2 => (
            Format::Edges,
            true,
            format!("% sym\n{}", lines(&|from, to| format!("{from}\t{to}  0.5"))),
        ),
        3 => (Format::Edges, false, lines(&|from, to| format!("{from} {to} {{'w': 1, 'c': 2}}"))),
        4 => (
            Format::Csv,
            false,
            format!(
                "w,Target,Source\n{}",
                lines(&|from, to| format!("1,{},{}", cell(to), cell(from)))
            ),
        ),
        5 => (
            Format::Csv,
            true,
            format!(
                "source;target;type\n{}",
                lines(&|from, to| format!("{};{};Undirected", cell(from), cell(to)))
            ),
        ),
        6 => (
            Format::Mtx,
            false,
            format!(
                "%%MatrixMarket matrix coordinate real general\n%\n{n} {n} {m}\n{}",
                lines(&|from, to| format!("{from} {to} -1e3"))
            ),
        ),
        7 => (
            Format::Mtx,
            true,
            format!("%%MatrixMarket matrix coordinate pattern symmetric\n{n} {n} {m}\n{pairs}"),
        ),
        8 => (
            Format::Dimacs,
            false,
            format!("p sp {n} {m}\n{}", lines(&|from, to| format!("a {from} {to} 9"))),
        ),
        9 => (
            Format::Dimacs,
            true,
            format!("c x\np edge {n} {m}\n{}", lines(&|from, to| format!("e {from} {to}"))),
        ),
        10 => (Format::Dimacs, true, format!("p tw {n} {m}\n{pairs}")),
        11 => {
            let bits =
                (0..*n).flat_map(|high| (0..high).map(move |low| has(low, high) || has(high, low)));
            (Format::Graph6, true, six_bits("", *n, bits.collect(), false))
        }
        12 => (
            Format::Graph6,
            false,
            six_bits(
                ">>digraph6<<&",
                *n,
                (0..n * n).map(|bit| has(bit / n, bit % n)).collect(),
                false,
            ),
        ),
        13 => (Format::Graph6, true, sparse6(*n, edges)),
        14 => {
            let row = |from| {
                (0..*n)
                    .filter(|&to| has(from, to))
                    .fold(cell(name(from)), |row, to| row + " " + &cell(name(to)))
                    + "\n"
            };
            (Format::Adjlist, false, format!("# GMT Fri\n{}", (0..*n).map(row).collect::<String>()))
        }
        15 => {
            let side = 0..(*n).max(4);
            let row = |from| {
                side.clone()
                    .map(|to| if has(from, to) { "1.0" } else { "0.0" })
                    .collect::<Vec<_>>()
                    .join(" ")
                    + "\n"
            };
            (Format::Matrix, false, side.clone().map(row).collect())
        }
        16 => {
            let near =
                |from| (0..*n).filter(move |&to| from != to && (has(from, to) || has(to, from)));
            let row = |from| {
                near(from).fold("5".to_owned(), |row, to| row + " " + &name(to) + " 9") + "\n"
            };
            (
                Format::Metis,
                true,
                format!(
                    "{n} {} 11\n{}",
                    (0..*n).flat_map(near).count() / 2,
                    (0..*n).map(row).collect::<String>()
                ),
            )
        }
        17 => {
            let edge = |from, to| format!("<edge source='{from}' target='{to}'/>");
            (
                Format::GraphMl,
                false,
                format!(
                    "<graphml>\n<graph edgedefault='directed'>\n{}</graph></graphml>\n",
                    lines(&edge)
                ),
            )
        }
        _ => (
            Format::Dot,
            true,
            format!("graph {{\n{}}}\n", lines(&|from, to| format!("{from:?} -- {to:?};"))),
        ),
    };
    let kept = edges.iter().filter(|(from, to)| from != to || ![11, 16].contains(dialect));
    let directions =
        kept.flat_map(|&(from, to)| [(from, to), if undirected { (to, from) } else { (from, to) }]);
    Written { format, text, edges: directions.map(|(from, to)| (name(from), name(to))).collect() }
}

const WITH_BLANK_LINES: usize = 5;

/// The same text as people's programs save it.
fn saved_as(text: &str, way: usize) -> Vec<u8> {
    let gzip = |bytes: &[u8]| {
        let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        encoder.write_all(bytes).unwrap();
        encoder.finish().unwrap()
    };
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    match way {
        0 => text.into(),
        1 => text.replace('\n', "\r").into(),
        2 => marked.into(),
        3 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        4 => gzip(&marked.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>()),
        WITH_BLANK_LINES => format!("\n \n{}", text.replace('\n', " \u{a0}\n\n")).into(),
        6 => text.trim_end().replace(' ', "\u{a0}").into(),
        _ => text.as_bytes().chunks(7).flat_map(gzip).collect(),
    }
}

fn read(
    bytes: impl Read + Send,
    format: Option<Format>,
    piece: Option<usize>,
) -> Result<Vec<Named>, ReadError> {
    let options = ReadOptions {
        piece,
        ..ReadOptions::new().format(format).directed(true).memory_limit(32 << 20)
    };
    let named = |case: Result<super::Case, ReadError>| {
        let instance = case?.build()?;
        let name = |vertex| instance.names.name(vertex).into_owned();
        assert!(
            instance
                .graph
                .vertices()
                .take(99)
                .all(|vertex| instance.names.vertex(&name(vertex)) == Some(vertex))
        );
        Ok(instance.graph.edges().map(|(from, to)| (name(from), name(to))).collect())
    };
    Reader::new(bytes, options)?.map(named).collect()
}

/// Gives a few bytes at a time, and pauses in between.
struct Halting<'a> {
    bytes: &'a [u8],
    step: usize,
    has_paused: bool,
}

impl Read for Halting<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.has_paused ^= true;
        if self.has_paused {
            Err(Paused.into())
        } else {
            Read::by_ref(&mut self.bytes).take(self.step as u64).read(buffer)
        }
    }
}

/// An input that pauses after each of these texts.
fn pausing_after(texts: &[&'static str]) -> impl Read + Send {
    struct Script(std::collections::VecDeque<Option<&'static [u8]>>);
    impl Read for Script {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let Some(next) = self.0.pop_front() else { return Ok(0) };
            let mut text = next.ok_or(Paused)?;
            let count = text.read(buffer)?;
            if !text.is_empty() {
                self.0.push_front(Some(text));
            }
            Ok(count)
        }
    }
    Script(texts.iter().flat_map(|text| [Some(text.as_bytes()), None]).collect())
}

#[test]
fn each_pause_is_reported_once_and_after_the_cases_before_it() {
    // A digit is a case with that many vertices, and a dot is a pause.
    let streams: [(&[_], _); 4] = [
        (&["2\n2 1\n1 2\n1 2\n3 ", "1\n1 ", "2\n1 ", "3\n"], "2...3."),
        (&["2\n2 1\n1 2\n1 2\n\n", " \n", "3 0\n1 3\n"], "2..3."),
        (&["Cl\nBw\n\nC", "l\n"], "43.4."),
        (&["Cl\n", "Bw\n>>graph6<<\n", "Cl\n"], "4.3.4."),
    ];
    for (texts, expected) in streams {
        let mut reader = Reader::new(pausing_after(texts), ReadOptions::new()).unwrap();
        let event = || match reader.next_ready() {
            std::task::Poll::Pending => Some(".".to_owned()),
            std::task::Poll::Ready(case) => Some(case?.unwrap().names().len().to_string()),
        };
        assert_eq!(std::iter::from_fn(event).collect::<String>(), expected, "{texts:?}");
    }
}

proptest! {
    #![proptest_config(Config { cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_graph_comes_back_however_it_is_saved(sample in samples(), way in 0..8usize, piece in 4..40usize) {
        let Written { format, text, edges } = write(&sample);
        // In METIS a blank line is a vertex.
        let bytes = saved_as(&text, if format == Format::Metis && way == WITH_BLANK_LINES { 0 } else { way });
        prop_assert_eq!(read(&*bytes, Some(format), Some(piece)).unwrap(), [edges.clone()]);
        let halting = Halting { bytes: &bytes, step: piece - 3, has_paused: false };
        prop_assert_eq!(read(halting, (format == Format::Case).then_some(format), None).unwrap(), [edges.clone()]);
        if format != Format::Case {
            prop_assert_eq!(read(&*bytes, None, None).unwrap(), [edges]);
        }
    }

    #[test]
    fn a_damaged_file_gives_a_graph_or_a_short_message(
        sample in samples(),
        way in 0..8usize,
        damage in prop::collection::vec((any::<prop::sample::Index>(), 0..3usize, any::<u8>()), 1..5),
        is_told in any::<bool>(),
    ) {
        let written = write(&sample);
        let mut bytes = saved_as(&written.text, way);
        for (place, kind, byte) in damage {
            let place = place.index(bytes.len());
            match kind {
                0 => bytes[place] = byte,
                1 => bytes.insert(place, b"\n 9-\",~\r"[usize::from(byte) % 8]),
                _ => bytes.truncate(place + 1),
            }
        }
        if let Err(error) = read(&*bytes, is_told.then_some(written.format), is_told.then_some(8)) {
            let message = error.to_string();
            prop_assert!(message.len() < 1500 && !message.replace('\n', "").contains(char::is_control), "{message:?}");
        }
    }

    /// The place of an error must not depend on where the chunks end.
    #[test]
    fn a_bad_word_is_found_on_its_line(sample in samples(), line in any::<prop::sample::Index>(), piece in 4..40usize) {
        let written = write(&Sample { dialect: [0, 1, 6, 7, 8, 9, 10][sample.dialect % 7], ..sample });
        let mut lines: Vec<_> = written.text.lines().collect();
        let index = lines.len() - 1 - line.index(lines.len().min(lines.len().saturating_sub(3).max(1)));
        lines[index] = "?! ?!";
        let error = read(lines.join("\r\n").as_bytes(), Some(written.format), Some(piece)).unwrap_err();
        prop_assert_eq!(error.line, Some(index as u64 + 1));
    }
}
