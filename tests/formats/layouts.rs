//! One graph, written in every layout that people use. Each file must give that graph or a refusal.
//!
//! The graphs have some dozen edges or more. With a handful of rows, some layouts are the very same
//! text as an edge list with weights.

use std::collections::BTreeSet;

use pursuit::format::{ReadOptions, Reader};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::{advice, options};

type Edges = BTreeSet<[String; 2]>;

struct Sample {
    names: Vec<String>,
    edges: Vec<[usize; 2]>,
    gap: &'static str,
}

impl Sample {
    fn new(seed: u64) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut below = |end: usize| rng.next_u32() as usize % end;
        let (vertices, style) = (12 + below(60), below(4));
        let syllable =
            |digit: usize| ["ba", "ko", "mi", "lu", "ne", "ri", "su", "ta", "vo"][digit % 9];
        let name = |vertex: usize| match style {
            0 => (vertex + 1).to_string(),
            1 => (1000 + vertex * 7919 % 9000).to_string(),
            2 => format!("n{vertex}"),
            _ => [syllable(vertex), syllable(vertex / 9), "x"].concat(),
        };
        // The cycle gives every vertex an edge.
        let mut edges: BTreeSet<_> =
            (0..vertices).map(|from| [from, (from + 1) % vertices]).collect();
        edges.extend((0..2 * vertices).map(|_| [below(vertices), below(vertices)]));
        let mut edges: Vec<_> = edges.into_iter().filter(|[from, to]| from != to).collect();
        if below(2) == 0 {
            edges.sort_by_cached_key(|_| below(1 << 20));
        }
        Self {
            names: (0..vertices).map(name).collect(),
            edges,
            gap: [" ", "\t", ",", ";"][below(4)],
        }
    }

    /// A row for each edge. In `pattern`, a space stands for the gap, and a capital for a value.
    fn table(&self, header: &str, pattern: &str) -> String {
        let row = |(place, &[from, to]): (usize, &[usize; 2])| {
            let mixed = (place * place * 31 + from * 17 + 5) % 97;
            let part = |sign: char| match sign {
                'U' => self.names[from].clone(),
                'V' => self.names[to].clone(),
                'I' => place.to_string(),
                'W' => (1 + mixed % 5).to_string(),
                'F' => format!("{mixed}.5"),
                'T' => (1_500_000_000 + 977 * place).to_string(),
                'L' => ["likes", "knows", "owes"][mixed % 3].to_owned(),
                ' ' => self.gap.to_owned(),
                sign => sign.to_string(),
            };
            pattern.chars().map(part).chain(["\n".to_owned()]).collect::<String>()
        };
        header.replace(' ', self.gap) + &self.edges.iter().enumerate().map(row).collect::<String>()
    }

    /// A row for each vertex, made from its name and those of its successors.
    fn lists(&self, row: impl Fn(&str, Vec<&str>) -> String) -> String {
        let next = |vertex| {
            self.edges
                .iter()
                .filter(move |edge| edge[0] == vertex)
                .map(|edge| &*self.names[edge[1]])
        };
        (0..)
            .zip(&self.names)
            .map(|(vertex, name)| row(name, next(vertex).collect()) + "\n")
            .collect()
    }

    /// With names on both margins. `more` gives what follows the entries of a row.
    fn matrix(&self, zero: &str, diagonal: &str, more: fn(usize) -> String) -> String {
        let rows = self.lists(|name, next| {
            let entry = |other: &String| match other {
                _ if other == name => diagonal,
                _ if next.contains(&&**other) => "1",
                _ => zero,
            };
            format!(
                "{name},{}{}",
                self.names.iter().map(entry).collect::<Vec<_>>().join(","),
                more(next.len())
            )
        });
        format!(
            ",{}{}\n{rows}",
            self.names.join(","),
            if more(0).is_empty() { "" } else { ",Total" }
        )
    }

    /// Files that must be read with no flag.
    fn ordinary(&self) -> Vec<String> {
        let tables = [
            ("", "U V"),
            ("", "U V W"),
            ("", "U V F"),
            ("", "U V W T"),
            ("", "U V L"),
            ("u v\n", "U V"),
            ("edge_id u v\n", "I U V"),
            ("weight u v\n", "F U V"),
            ("Target Label Source\n", "V L U"),
            (" source target\n", "I U V"),
            (":START_ID(Town) km:int :END_ID(Town)\n", "U W V"),
            ("link_id from_node_id to_node_id directed\n", "I U V true"),
            ("from|to\n", "U|V"),
        ];
        let plain = self.matrix("0", "0", |_| String::new());
        let others = [
            format!("Roads,,\n{plain}"),
            self.matrix("", "-", |_| String::new()),
            format!("# GMT Fri\n{}", self.lists(|name, next| format!("{name} {}", next.join(" ")))),
            self.table("u v\n", "U V").repeat(2),
            plain,
        ];
        tables.iter().map(|(header, row)| self.table(header, row)).chain(others).collect()
    }

    /// Files that may be refused, if a flag then reads them.
    fn doubtful(&self) -> Vec<String> {
        let rows = [
            "I U V",
            "I U V F",
            "eI U V",
            "F U V",
            "W U V",
            "T U V",
            "U F V",
            "U W V",
            "U L V",
            "U -> V",
            "U theUs V theVs",
            "U|V|T",
        ];
        let others = [
            self.table("parent child\n", "U V"),
            self.table("row citing cited\n", "I U V"),
            self.lists(|name, next| format!("{name}{}{}", self.gap, next.join(self.gap))),
        ];
        rows.iter().map(|row| self.table("", row)).chain(others).collect()
    }

    /// Files that may be refused.
    fn foreign(&self) -> Vec<String> {
        let column = |end: usize| {
            self.edges.iter().map(|edge| &*self.names[edge[end]]).collect::<Vec<_>>().join(self.gap)
        };
        let incidence = |vertex| {
            let entry = |edge: &[usize; 2]| if edge.contains(&vertex) { "1" } else { "0" };
            self.edges.iter().map(entry).collect::<Vec<_>>().join(self.gap) + "\n"
        };
        let (totals, size) = (
            format!("Total{}\n", ",3".repeat(self.names.len())),
            format!("{} {}", self.names.len(), self.edges.len()),
        );
        let with_totals = self.matrix("0", "0", |sum| format!(",{sum}"));
        let words = Self { names: self.names.clone(), edges: self.edges.clone(), gap: " " };
        vec![
            self.lists(|name, next| format!("{name}: {}", next.join(" "))),
            self.lists(|name, next| format!("{name}\t{}", next.join(","))),
            self.lists(|name, next| format!("{name} [{}]", next.join(", "))),
            self.lists(|name, next| format!("{name} {}:7", next.join(":7 "))),
            self.lists(|name, next| format!("# {name}\n{} 2", next.join(" 2\n"))),
            self.lists(|name, _| format!("{name} the{name}")) + &words.table("#\n", "U V"),
            format!("t {size}\n")
                + &self.lists(|name, _| format!("v {name} 0"))
                + &words.table("", "e U V"),
            format!("1\n{size} 1 2\n") + &words.table("", "U V"),
            format!("{}\n{}\n", column(0), column(1)),
            (0..self.names.len()).map(incidence).collect(),
            self.table("", "U V") + &format!("{}{}NA\n", self.names[0], self.gap),
            self.matrix("0", "n/a", |_| String::new()),
            self.matrix("0", "0", |_| String::new()) + &totals,
            with_totals.clone() + &totals.replace('\n', ",9\n"),
            with_totals,
        ]
    }
}

fn edges(text: &str, options: ReadOptions) -> Result<Edges, String> {
    let case = Reader::new(text.as_bytes(), options).and_then(|mut cases| cases.next().unwrap());
    let instance = case.map_err(|error| error.to_string())?.build().unwrap();
    let name = |vertex| instance.names.name(vertex).into_owned();
    Ok(instance.graph.edges().map(|(from, to)| [name(from), name(to)]).collect())
}

#[test]
fn every_layout_gives_the_graph_or_a_refusal() {
    for seed in 0..150 {
        let sample = Sample::new(seed);
        let graph: Edges =
            sample.edges.iter().map(|edge| edge.map(|end| sample.names[end].clone())).collect();
        let is_right =
            |text: &str, flags: &str| edges(text, options(flags)).map(|found| found == graph);
        for text in sample.ordinary() {
            assert_eq!(is_right(&text, ""), Ok(true), "seed {seed}: {text:.200}");
        }
        for text in sample.doubtful() {
            // A flag may settle one rule, and leave a later one to refuse.
            let is_right_with = |flags: &str| {
                is_right(&text, flags).unwrap_or_else(|message| {
                    advice(&message)
                        .any(|more| is_right(&text, &format!("{flags} {more}")) == Ok(true))
                })
            };
            let is_settled = |message: String| advice(&message).any(is_right_with);
            let found = is_right(&text, "");
            assert!(found.clone().unwrap_or_else(is_settled), "seed {seed}: {found:?} {text:.200}");
        }
        for text in sample.foreign() {
            assert_ne!(is_right(&text, ""), Ok(false), "seed {seed}: {text:.200}");
        }
    }
}
