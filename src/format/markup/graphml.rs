//! GraphML: nodes, edges and their direction. Nested graphs are flattened.
//!
//! The parser knows only XML's five own entities, and never opens another file.

use std::borrow::Cow;
use std::io::{self, BufRead, Read};

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use rayon::prelude::*;

use super::{Aliases, MAX_DEPTH, Way, is_by_igraph};
use crate::format::case::Case;
use crate::format::error::{END_OF_INPUT, ReadError, Result, malformed, quote, unsupported};
use crate::format::named::NamedGraph;
use crate::format::source::Source;
use crate::graph::Edge;
use crate::memory::List;

/// The longest tag or text, in bytes. The parser's memory for one is outside the budget.
const MAX_EVENT: usize = 1 << 22;

/// Feeds the parser, counts lines, and keeps the errors that its interface cannot carry.
struct Feed<'s, 'a> {
    source: &'s mut Source<'a>,
    error: Option<ReadError>,
    /// The line on which the current tag or text began, and its bytes so far.
    line: u64,
    bytes_in_event: usize,
}

impl Read for Feed<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}

impl BufRead for Feed<'_, '_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        // The parser must see the byte after a text to know that it has ended.
        let room = (MAX_EVENT + 1).saturating_sub(self.bytes_in_event);
        let too_long = || malformed(self.line, "a tag or a text of at most 4 MiB", "a longer one");
        match if room == 0 { Err(too_long()) } else { self.source.unread() } {
            Ok(text) => Ok(&text[..text.len().min(room)]),
            Err(error) => {
                self.error = Some(error);
                Err(io::ErrorKind::Other.into())
            }
        }
    }

    fn consume(&mut self, count: usize) {
        self.source.skip(count);
        self.bytes_in_event += count;
    }
}

/// An element that is open.
#[derive(Clone, Copy)]
enum Open {
    Root,
    /// With whether its edges are directed, if it says.
    Graph(Option<bool>),
    /// With its id, unless it is one of yEd's groups.
    Node(Option<u32>),
    /// The name that igraph gives this node.
    Name(u32),
    /// An edge, which may hold a graph or yEd's arrowheads.
    Edge(Edge, Way),
    Other,
}

struct Document {
    graph: NamedGraph,
    aliases: Aliases,
    open: Vec<Open>,
    /// The id and the line of each node, and of each end of an edge.
    nodes: List<[u32; 2]>,
    ends: List<[u32; 2]>,
    /// The ids of yEd's groups, which are frames around nodes and no vertices.
    groups: NamedGraph,
    has_graph: bool,
    is_by_igraph: bool,
    /// The key of igraph's names, and the text so far of the one that is open.
    name_key: Option<String>,
    name: String,
}

pub(crate) fn read(source: &mut Source) -> Result<Case> {
    let budget = source.budget();
    let mut document = Document {
        graph: NamedGraph::new(budget),
        aliases: Aliases::new(budget),
        open: Vec::new(),
        nodes: budget.list(),
        ends: budget.list(),
        groups: NamedGraph::new(budget),
        has_graph: false,
        is_by_igraph: false,
        name_key: None,
        name: String::new(),
    };
    let (mut parser, mut buffer) =
        (Reader::from_reader(Feed { source, error: None, line: 1, bytes_in_event: 0 }), Vec::new());
    parser.config_mut().expand_empty_elements = true;
    loop {
        buffer.clear();
        let feed = parser.get_mut();
        let line = feed.source.lines_read() + 1;
        (feed.line, feed.bytes_in_event) = (line, 0);
        match parser.read_event_into(&mut buffer) {
            Ok(Event::Eof) => break,
            Ok(event) => document.take(&event, line)?,
            Err(error) => {
                return Err(parser.get_mut().error.take().unwrap_or_else(|| not_xml(line, error)));
            }
        }
    }
    if !document.open.is_empty() || !document.has_graph {
        let expected = if document.has_graph { "</graphml>" } else { "a <graph>" };
        return Err(malformed(source.last_line(), expected, END_OF_INPUT));
    }
    document.check_ids()?;
    document.aliases.apply(document.graph, source.last_line())
}

fn not_xml(line: u64, error: impl ToString) -> ReadError {
    // The parser's message may hold any amount of the file.
    let message: String = error
        .to_string()
        .chars()
        .take(160)
        .flat_map(|c| if c.is_control() { c.escape_default().collect() } else { vec![c] })
        .collect();
    malformed(line, "well-formed XML without entities of its own", format!("a fault: {message}"))
}

fn attribute<'t>(tag: &'t BytesStart, key: &str, line: u64) -> Result<Option<Cow<'t, str>>> {
    let found = tag.try_get_attribute(key).map_err(|error| not_xml(line, error))?;
    found
        .map(|found| {
            found.normalized_value(XmlVersion::Implicit1_0).map_err(|error| not_xml(line, error))
        })
        .transpose()
}

impl Document {
    /// Fails if two nodes have one id, or an end has none of theirs. A file may do without nodes.
    fn check_ids(&mut self) -> Result<()> {
        self.nodes.par_sort_unstable();
        let is_unknown = |[id, _]: &&[u32; 2]| {
            !self.nodes.is_empty() && self.nodes.binary_search_by_key(id, |node| node[0]).is_err()
        };
        let repeated = self
            .nodes
            .windows(2)
            .find(|pair| pair[0][0] == pair[1][0])
            .map(|pair| (pair[1], "an id that no other node has"));
        let unknown =
            || self.ends.par_iter().find_first(is_unknown).map(|&end| (end, "the id of a node"));
        let Some(([id, line], expected)) = repeated.or_else(unknown) else { return Ok(()) };
        let (line, name) = (u64::from(line), self.graph.interner.name(id));
        if self.groups.has(name.as_bytes()) {
            let why = "which is a frame and no vertex; join the edge to a node, or ungroup";
            return Err(unsupported(
                line,
                format!("an edge ends at the group {}, {why}", quote(name)),
            ));
        }
        Err(malformed(line, expected, quote(name)))
    }

    fn take(&mut self, event: &Event, line: u64) -> Result<()> {
        let is_in_name =
            matches!(self.open.last(), Some(Open::Name(_))) && self.name.len() < MAX_EVENT;
        match event {
            Event::Start(_) if self.open.len() == MAX_DEPTH => {
                return Err(malformed(
                    line,
                    format!("at most {MAX_DEPTH} elements inside each other"),
                    "more",
                ));
            }
            Event::Start(tag) => {
                let open = self.start(tag, line)?;
                self.open.push(open);
            }
            Event::End(_) => match self.open.pop() {
                Some(Open::Name(node)) => {
                    self.aliases.add(node, std::mem::take(&mut self.name).as_bytes(), line)?
                }
                Some(Open::Edge(ends, way)) => {
                    way.edges(ends).try_for_each(|edge| self.graph.edges.push(edge))?
                }
                _ => {}
            },
            Event::Comment(text) => self.is_by_igraph |= is_by_igraph(text.as_bytes()),
            Event::Text(text) if is_in_name => self.name += &text.xml10_content(),
            Event::CData(text) if is_in_name => self.name += &text.xml10_content(),
            Event::GeneralRef(entity) if is_in_name => {
                self.name += &quick_xml::escape::unescape(&format!("&{};", entity.xml10_content()))
                    .map_err(|error| not_xml(line, error))?;
            }
            _ => {}
        }
        Ok(())
    }

    fn start(&mut self, tag: &BytesStart, line: u64) -> Result<Open> {
        let optional = |key| attribute(tag, key, line);
        let required = |key| {
            optional(key)?.ok_or_else(|| malformed(line, format!("the attribute {key}"), "none"))
        };
        let choice = |key, choices: &[(&str, bool)]| {
            let choose = |value: Cow<str>| {
                let choice = choices.iter().find(|choice| choice.0 == value.trim());
                choice.map(|choice| choice.1).ok_or_else(|| {
                    malformed(
                        line,
                        format!("{key}=\"{}\" or \"{}\"", choices[0].0, choices[1].0),
                        quote(&*value),
                    )
                })
            };
            optional(key)?.map(choose).transpose()
        };
        if matches!(self.open.last(), Some(Open::Root | Open::Graph(_) | Open::Node(_))) {
            // Looking one up stops at the first of its name, and would miss a second.
            tag.attributes()
                .try_for_each(|attribute| attribute.map(drop))
                .map_err(|error| not_xml(line, error))?;
        }
        let short_line = line.try_into().unwrap_or(u32::MAX);
        Ok(match (self.open.last().copied(), tag.local_name().into_inner()) {
            (None, "graphml") => Open::Root,
            (None, "gexf") => {
                return Err(unsupported(
                    line,
                    "this is GEXF, which is not read; export it from Gephi as GraphML, or convert it with networkx's read_gexf and write_graphml",
                ));
            }
            (None, name) => {
                return Err(malformed(
                    line,
                    "XML that is GraphML",
                    format!("the element {}", quote(name)),
                ));
            }
            (Some(Open::Root), "key") if self.is_by_igraph => {
                if optional("for")?.as_deref() == Some("node")
                    && optional("attr.name")?.as_deref() == Some("name")
                {
                    self.name_key = Some(required("id")?.into_owned());
                }
                Open::Other
            }
            (Some(Open::Root), "graph") if self.has_graph => {
                return Err(unsupported(line, "a second graph in one GraphML file is not read"));
            }
            (Some(Open::Root | Open::Node(_) | Open::Edge(..)), "graph") => {
                self.has_graph = true;
                Open::Graph(choice("edgedefault", &[("directed", true), ("undirected", false)])?)
            }
            (Some(Open::Graph(_)), "node") if optional("yfiles.foldertype")?.is_some() => {
                self.groups.id(required("id")?.as_bytes(), line)?;
                Open::Node(None)
            }
            (Some(Open::Graph(_)), "node") => {
                let id = self.graph.declare(required("id")?.as_bytes(), line)?;
                self.nodes.push([id, short_line])?;
                Open::Node(Some(id))
            }
            (Some(Open::Graph(default)), "edge") => {
                let own = choice(
                    "directed",
                    &[("true", true), ("false", false), ("1", true), ("0", false)],
                )?;
                let is_directed = own.or(default).ok_or_else(|| {
                    malformed(line, "edgedefault on the graph or directed on the edge", "neither")
                })?;
                let (from, to) = (
                    self.graph.id(required("source")?.as_bytes(), line)?,
                    self.graph.id(required("target")?.as_bytes(), line)?,
                );
                self.ends.extend_from_slice(&[[from, short_line], [to, short_line]])?;
                Open::Edge([from, to], if is_directed { Way::Forward } else { Way::Both })
            }
            // yEd calls every edge directed, and keeps what its user drew in the arrowheads.
            (Some(Open::Other), "Arrows") => {
                let has_head =
                    |end| Ok::<_, ReadError>(optional(end)?.is_some_and(|head| head != "none"));
                if let Some(Open::Edge(_, way)) =
                    self.open.iter_mut().rfind(|open| !matches!(open, Open::Other))
                {
                    *way = match (has_head("source")?, has_head("target")?) {
                        (false, true) => Way::Forward,
                        (true, false) => Way::Back,
                        _ => Way::Both,
                    };
                }
                Open::Other
            }
            (Some(Open::Graph(_)), name @ ("hyperedge" | "locator")) => {
                return Err(unsupported(line, format!("GraphML's <{name}> is not read")));
            }
            (Some(Open::Node(Some(node))), "data")
                if self.name_key.is_some()
                    && optional("key")?.as_deref() == self.name_key.as_deref() =>
            {
                Open::Name(node)
            }
            (Some(Open::Root | Open::Node(_) | Open::Edge(..)), name @ ("node" | "edge")) => {
                return Err(malformed(line, format!("a <graph> around <{name}>"), "none"));
            }
            _ => Open::Other,
        })
    }
}
