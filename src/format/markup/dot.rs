//! Graphviz DOT: nodes, edges and their direction, with subgraphs as ends of edges.
//!
//! The grammar is here, over a lexer from a crate, because no DOT crate under a licence like ours
//! reads the language: they lack `a -> {b c}`, and one takes `007` for three nodes.

use std::collections::HashSet;
use std::ops::Range;

use logos::{Lexer, Logos};

use super::dot_repeats::Repeats;
use super::dot_tokens::Token;
use super::{Aliases, MAX_DEPTH, Way, is_by_igraph};
use crate::Graph;
use crate::format::case::{Case, Direction};
use crate::format::error::{END_OF_INPUT, ReadError, Result, malformed, quote, unsupported};
use crate::format::named::NamedGraph;
use crate::format::source::Source;
use crate::graph::Edge;
use crate::memory::{Budget, List};

const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];

/// If `text` begins with the head of a graph: whether that is `graph` and a name, and the text after
/// its brace.
pub(crate) fn body(text: &[u8]) -> Option<(bool, &[u8])> {
    let tokens = Token::lexer(text).spanned().filter(|(token, _)| *token != Ok(Token::Comment));
    let (words, spans): (Vec<_>, Vec<_>) =
        tokens.take(4).map(|(_, span)| (text[span.clone()].to_ascii_lowercase(), span)).unzip();
    let (brace, first) =
        (words.iter().position(|word| word == b"{")?, usize::from(words[0] == b"strict"));
    let is_head = matches!(&*words[first], b"graph" | b"digraph") && brace - first <= 2;
    is_head.then(|| (words[0] == b"graph" && brace == 2, &text[spans[brace].end..]))
}

/// A whole file, which may hold several graphs.
pub(crate) struct Dot {
    text: List<u8>,
    /// Where the next graph may begin, and on which line.
    at: usize,
    line: u64,
}

impl Dot {
    pub(crate) fn new(source: &mut Source) -> Result<Self> {
        Ok(Self { text: source.rest()?, at: 0, line: 1 })
    }

    pub(crate) fn case(&mut self) -> Result<Option<Case>> {
        let budget = self.text.budget();
        let mut parser = Parser {
            lexer: Token::lexer(&self.text[self.at..]),
            token: None,
            line: self.line,
            counted: 0,
            budget,
            graph: NamedGraph::new(budget),
            aliases: Aliases::new(budget),
            subgraphs: NamedGraph::new(budget),
            mentioned: budget.list(),
            name: budget.list(),
            is_directed: false,
            is_by_igraph: false,
            way: Way::Both,
            has_inner_default: false,
            two_way: budget.list(),
            products: HashSet::new(),
            compacted: 0,
            repeats: Repeats::new(budget),
        };
        parser.advance()?;
        if parser.token.is_none() && self.at > 0 {
            return Ok(None);
        }
        parser.whole_graph()?;
        parser.repeats.check(&parser.graph.interner)?;
        (self.at, self.line) = (self.at + parser.lexer.span().end, parser.line);
        let Parser { mut graph, two_way, aliases, line, is_directed, .. } = parser;
        let is_directed = is_directed || !graph.edges.is_empty();
        if is_directed {
            two_way
                .iter()
                .flat_map(|&edge| Way::Both.edges(edge))
                .try_for_each(|edge| graph.edges.push(edge))?;
        } else {
            graph.edges = two_way;
        }
        let mut case = aliases.apply(graph, line)?;
        case.direction = Direction::of(is_directed);
        Ok(Some(case))
    }
}

/// The tails, the heads, the direction and the key of a statement such as `{a b} -> {c d}`.
type Product = (Vec<u32>, Vec<u32>, Way, Option<u32>);

struct Parser<'t> {
    lexer: Lexer<'t, Token>,
    /// The token that is next to be used, and its line. Line ends are counted up to `counted`.
    token: Option<Token>,
    line: u64,
    counted: usize,
    budget: &'t Budget,
    graph: NamedGraph,
    aliases: Aliases,
    /// The subgraphs that have had a name.
    subgraphs: NamedGraph,
    /// The nodes of the subgraphs that are open, and of the current statement.
    mentioned: List<u32>,
    /// The latest name, without its quotes.
    name: List<u8>,
    is_directed: bool,
    is_by_igraph: bool,
    /// Of an edge without `dir`, in the subgraph that is open.
    way: Way,
    /// Whether some subgraph has had a default `dir` of its own.
    has_inner_default: bool,
    /// The edges that go both ways, each once. The others are in `graph`.
    two_way: List<Edge>,
    /// The large products such as `{a b} -> {c d}` so far, so that a repeat costs no more than its text.
    products: HashSet<Product>,
    /// How many edges there were when repeats were last removed.
    compacted: usize,
    repeats: Repeats,
}

/// What the attributes of a statement say about its edges.
#[derive(Default)]
struct Attributes {
    /// From `dir`.
    way: Option<Way>,
    /// The id of its `key`.
    key: Option<u32>,
}

impl Parser<'_> {
    fn advance(&mut self) -> Result<()> {
        loop {
            let token = self.lexer.next();
            if token.is_some() {
                let passed = &self.lexer.source()[self.counted..self.lexer.span().start];
                (self.line, self.counted) = (
                    self.line + memchr::memchr_iter(b'\n', passed).count() as u64,
                    self.lexer.span().start,
                );
            }
            match token.transpose() {
                Ok(Some(Token::Comment)) => {
                    self.is_by_igraph |=
                        is_by_igraph(self.lexer.slice().get(2..).unwrap_or_default())
                }
                Ok(token) => {
                    self.token = token;
                    return Ok(());
                }
                Err(()) => {
                    let rest = &self.lexer.source()[self.lexer.span().start..];
                    return Err(malformed(
                        self.line,
                        "a name, a sign of DOT, or a quote or comment that closes",
                        quote(rest),
                    ));
                }
            }
        }
    }

    fn unexpected(&self, expected: &str) -> ReadError {
        malformed(
            self.line,
            expected,
            self.token.map_or(END_OF_INPUT.to_owned(), |_| quote(self.lexer.slice())),
        )
    }

    fn is_keyword(&self, keyword: &str) -> bool {
        self.token == Some(Token::Word)
            && self.lexer.slice().eq_ignore_ascii_case(keyword.as_bytes())
    }

    /// Moves on if `is_wanted`, and returns that.
    fn take_if(&mut self, is_wanted: bool) -> Result<bool> {
        is_wanted.then(|| self.advance()).transpose().map(|_| is_wanted)
    }

    fn take_sign(&mut self, sign: u8) -> Result<bool> {
        self.take_if(self.token == Some(Token::Sign(sign)))
    }

    fn expect_sign(&mut self, sign: u8) -> Result<()> {
        if self.take_sign(sign)? {
            Ok(())
        } else {
            Err(self.unexpected(&char::from(sign).to_string()))
        }
    }

    /// Reads a name into `name`, if one is next.
    fn take_name(&mut self) -> Result<bool> {
        self.name.clear();
        match (self.token, self.lexer.slice()) {
            (Some(Token::Word), _) if KEYWORDS.iter().any(|keyword| self.is_keyword(keyword)) => {
                return Ok(false);
            }
            (Some(Token::Word | Token::Number), name) | (Some(Token::Html), [_, name @ .., _]) => {
                self.name.extend_from_slice(name)?
            }
            (Some(Token::Quoted), _) => loop {
                unescape(self.lexer.slice(), &mut self.name)?;
                self.advance()?;
                if !self.take_sign(b'+')? {
                    return Ok(true);
                }
                if self.token != Some(Token::Quoted) {
                    return Err(self.unexpected("a quoted text after +"));
                }
            },
            _ => return Ok(false),
        }
        self.take_if(true)
    }

    fn expect_name(&mut self) -> Result<()> {
        if self.take_name()? { Ok(()) } else { Err(self.unexpected("a name")) }
    }

    /// Leaves the closing brace as the current token, since what follows belongs to the next graph.
    fn whole_graph(&mut self) -> Result<()> {
        self.repeats.is_strict = self.take_if(self.is_keyword("strict"))?;
        self.is_directed = self.is_keyword("digraph");
        self.repeats.is_directed = self.is_directed;
        self.way = if self.is_directed { Way::Forward } else { Way::Both };
        if !self.take_if(self.is_directed || self.is_keyword("graph"))? {
            return Err(self.unexpected("graph or digraph"));
        }
        self.take_name()?;
        self.expect_sign(b'{')?;
        self.statements(0)
    }

    fn statements(&mut self, depth: usize) -> Result<()> {
        while self.token != Some(Token::Sign(b'}')) {
            if depth == 0 {
                self.mentioned.clear();
            }
            let is_for_edges = self.is_keyword("edge");
            if self.take_if(is_for_edges || self.is_keyword("graph") || self.is_keyword("node"))? {
                if let Some(way) = self.attributes(None)?.way.filter(|_| is_for_edges) {
                    (self.way, self.has_inner_default) = (way, self.has_inner_default || depth > 0);
                }
            } else {
                self.nodes_and_edges(depth)?;
            }
            self.take_sign(b';')?;
        }
        Ok(())
    }

    /// A setting such as `rankdir=LR`, or nodes with any number of edges to further nodes.
    fn nodes_and_edges(&mut self, depth: usize) -> Result<()> {
        let (first, line) = (self.mentioned.len(), self.line);
        let mut is_reopened = false;
        if !self.take_name()? {
            is_reopened = self.subgraph(depth)?;
        } else if self.take_sign(b'=')? {
            return self.value();
        } else {
            self.nodes(line)?;
        }
        // Where the nodes of each end begin in `mentioned`.
        let mut starts = self.budget.list();
        while let Some(token @ (Token::Arrow | Token::Line)) = self.token {
            if (token == Token::Arrow) != self.is_directed {
                return Err(self.unexpected(if self.is_directed {
                    "-> in a digraph"
                } else {
                    "-- in a graph"
                }));
            }
            self.advance()?;
            let (start, line) = (self.mentioned.len(), self.line);
            if self.take_name()? {
                self.nodes(line)?;
            } else {
                is_reopened |= self.subgraph(depth)?;
            }
            if is_reopened {
                return Err(unsupported(
                    line,
                    "an edge to or from a subgraph that was opened before is not read",
                ));
            }
            starts.push(start)?;
        }
        let end = self.mentioned.len();
        let Attributes { way, key } =
            self.attributes((end == first + 1).then(|| self.mentioned[first]))?;
        let Some(&second) = starts.first() else { return Ok(()) };
        let mut tails = self.distinct(first..second)?;
        for (place, &start) in starts.iter().enumerate() {
            let heads = self.distinct(start..starts.get(place + 1).copied().unwrap_or(end))?;
            self.join(&tails, &heads, way.unwrap_or(self.way), key)?;
            tails = heads;
        }
        Ok(())
    }

    /// Adds an edge from each of `tails` to each of `heads`.
    fn join(&mut self, tails: &[u32], heads: &[u32], way: Way, key: Option<u32>) -> Result<()> {
        let count = tails.len().saturating_mul(heads.len());
        // Only a product has more edges than its text has names.
        let is_product = count > 4 * (tails.len() + heads.len());
        if is_product && !self.products.insert((tails.to_vec(), heads.to_vec(), way, key)) {
            return Ok(());
        }
        if is_product && self.graph.edges.len() + self.two_way.len() > 2 * self.compacted {
            for edges in [&mut self.graph.edges, &mut self.two_way] {
                edges.sort_unstable();
                edges.dedup();
            }
            self.repeats.compact();
            self.compacted = self.graph.edges.len() + self.two_way.len();
        }
        let edges = if way == Way::Both { &mut self.two_way } else { &mut self.graph.edges };
        Graph::check_edge_count(edges.len().saturating_add(count))?;
        edges.reserve(count)?;
        for &tail in tails {
            heads.iter().try_for_each(|&head| {
                edges.push(if way == Way::Back { [head, tail] } else { [tail, head] })
            })?;
        }
        self.repeats.add(tails, heads, way, key)
    }

    /// The nodes in a part of `mentioned`, each once.
    fn distinct(&self, part: Range<usize>) -> Result<List<u32>> {
        let mut nodes = self.budget.collect(self.mentioned[part].iter().copied())?;
        nodes.sort_unstable();
        nodes.dedup();
        Ok(nodes)
    }

    /// The node whose name has just been read on `line`, and others after commas. Ports are skipped.
    fn nodes(&mut self, mut line: u64) -> Result<()> {
        loop {
            let node = self.graph.declare(&self.name, line)?;
            self.mentioned.push(node)?;
            while self.take_sign(b':')? {
                self.expect_name()?;
            }
            if !self.take_sign(b',')? {
                return Ok(());
            }
            line = self.line;
            self.expect_name()?;
        }
    }

    /// Returns whether one of its name came before.
    fn subgraph(&mut self, depth: usize) -> Result<bool> {
        let mut is_reopened = false;
        if self.take_if(self.is_keyword("subgraph"))? {
            if self.take_name()? {
                // A letter in front keeps a number from standing for itself.
                let name = [b"s", &self.name[..]].concat();
                is_reopened = self.subgraphs.has(&name);
                self.subgraphs.id(&name, self.line)?;
            }
        } else if self.token != Some(Token::Sign(b'{')) {
            return Err(self.unexpected("a node, a subgraph or }"));
        }
        if depth == MAX_DEPTH {
            return Err(malformed(
                self.line,
                format!("at most {MAX_DEPTH} subgraphs inside each other"),
                "more",
            ));
        }
        if is_reopened && self.has_inner_default {
            return Err(unsupported(
                self.line,
                "a subgraph that is opened again is not read where subgraphs set dir",
            ));
        }
        self.expect_sign(b'{')?;
        let outer_way = self.way;
        self.statements(depth + 1)?;
        self.way = outer_way;
        self.advance()?;
        Ok(is_reopened)
    }

    /// Any lists of attributes, which belong to `node` if there is one.
    fn attributes(&mut self, node: Option<u32>) -> Result<Attributes> {
        let mut found = Attributes::default();
        while self.take_sign(b'[')? {
            while !self.take_sign(b']')? {
                let line = self.line;
                self.expect_name()?;
                let (is_name, is_direction) = (*self.name == *b"name", *self.name == *b"dir");
                let is_key = *self.name == *b"key";
                self.expect_sign(b'=')?;
                self.value()?;
                if is_key && node.is_none() {
                    found.key = Some(self.repeats.keys.id(&self.name, || line)?);
                }
                if is_direction {
                    found.way = Some(match &*self.name {
                        b"" if !self.is_directed => Way::Both,
                        b"forward" | b"" => Way::Forward,
                        b"back" => Way::Back,
                        b"both" | b"none" => Way::Both,
                        other => {
                            return Err(malformed(
                                line,
                                "forward, back, both or none for dir",
                                quote(other),
                            ));
                        }
                    });
                }
                if let Some(node) = node.filter(|_| is_name && self.is_by_igraph) {
                    self.aliases.add(node, &self.name, line)?;
                }
                _ = self.take_sign(b',')? || self.take_sign(b';')?;
            }
        }
        Ok(found)
    }

    /// Programs write weights such as `1e-05` without quotes, and no value makes an edge.
    fn value(&mut self) -> Result<()> {
        if self.token != Some(Token::NumberAndLetters) {
            return self.expect_name();
        }
        self.name.clear();
        self.name.extend_from_slice(self.lexer.slice())?;
        self.advance()
    }
}

/// Appends a quoted text. A backslash takes away a line end or the meaning of a quote, and no more.
fn unescape(quoted: &[u8], name: &mut List<u8>) -> Result<()> {
    let mut rest = &quoted[1..quoted.len() - 1];
    while !rest.is_empty() {
        let (kept, used) = match rest {
            [b'\\', b'\n', ..] => (&rest[..0], 2),
            [b'\\', b'"', ..] => (&rest[1..2], 2),
            [b'\\', b'\\', ..] => (&rest[..2], 2),
            _ => (&rest[..1], 1),
        };
        name.extend_from_slice(kept)?;
        rest = &rest[used..];
    }
    Ok(())
}
