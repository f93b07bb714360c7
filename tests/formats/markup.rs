//! GraphML and DOT.

use crate::{assert_notes, assert_read, assert_refused};

fn graphml(graph: &str) -> String {
    format!(
        "<?xml version='1.0'?>\n<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n{graph}</graphml>\n"
    )
}

#[test]
fn graphml_keeps_names_direction_and_isolated_vertices() {
    let mixed = r#"<graph edgedefault="directed"><node id="a &amp; b"/><node id=" c"/><node id="7"/>
        <edge source="a &amp; b" target="d"><data key="x"><node id="no"/></data></edge>
        <node id="d"><graph edgedefault="undirected"><edge source="d" target=" c"/></graph></node>
        <edge source="7" target="7" directed="false"/><node id="&#233;"/></graph>"#;
    let by_igraph = |second: &str| {
        graphml(&format!(
            r#"<!-- Created by igraph --><key id="v_name" for="node" attr.name="name"/><graph edgedefault="directed">
            <node id="n0"><data key="v_name">a &lt; b</data></node><node id="n1"><data key="v_name">{second}</data></node>
            <edge source="n1" target="n0"/></graph>"#
        ))
    };
    assert_read(&[
        (&graphml(mixed), "graphml: 7>7 a & b>d  c>d d> c +é"),
        (&by_igraph("c"), "graphml: c>a < b"),
        (&by_igraph("a &lt; b"), "graphml: n1>n0"),
    ]);
    assert_notes(&[(&by_igraph("a &lt; b"), "keep their ids")]);
}

#[test]
fn graphml_is_read_as_other_programs_write_it() {
    let prefixed = "<g:graphml xmlns:g='x'><g:graph edgedefault='directed'><g:edge source='a' target='A'/></g:graph></g:graphml>";
    let drawn = |tail, head| {
        let arrows = format!(
            "<data><y:PolyLineEdge><y:Arrows source='{tail}' target='{head}'/></y:PolyLineEdge></data>"
        );
        graphml(&format!(
            "<graph edgedefault='directed'><edge source='a' target='b'>{arrows}</edge></graph>"
        ))
    };
    let texts = format!("<desc>{}</desc>\n", "x".repeat(1 << 20)).repeat(5);
    assert_read(&[
        (prefixed, "graphml: a>A"),
        (&drawn("none", "standard"), "graphml: a>b"),
        (&drawn("delta", "none"), "graphml: b>a"),
        (&drawn("none", "none"), "graphml: a>b b>a"),
        (&graphml(&format!("<graph>{texts}<node id='a'/></graph>")), "graphml: +a"),
    ]);
    let latin = b"<?xml version='1.0' encoding='ISO-8859-1'?><graphml><graph><node id='\xe9'/></graph></graphml>";
    let options = crate::ReadOptions::new().encoding(crate::Encoding::named("latin1"));
    assert_eq!(crate::read(latin, options).unwrap(), "graphml: +é");
}

#[test]
fn a_group_of_yed_is_no_vertex() {
    let grouped = |target| {
        graphml(&format!(
            "<graph edgedefault='directed'><node id='g' yfiles.foldertype='group'>
            <graph><node id='a'/><node id='b'/></graph></node><edge source='a' target='{target}'/></graph>"
        ))
    };
    assert_read(&[(&grouped("b"), "graphml: a>b")]);
    assert_refused(&[(&grouped("g"), "line 4: an edge ends at the group \"g\"")]);
}

#[test]
fn dot_refuses_two_directions_for_what_strict_or_a_key_makes_one_edge() {
    assert_read(&[
        ("digraph { a -> b [dir=back]; a -> b }", "dot: a>b b>a"),
        ("strict digraph { a -> b [dir=back]; a -> b [dir=back]; b -> c }", "dot: b>a b>c"),
        ("strict graph { a -- b [dir=forward]; b -- a [dir=back]; b -- c }", "dot: a>b b>c c>b"),
        ("digraph { a -> b [key=0, dir=back]; a -> b [key=1] }", "dot: a>b b>a"),
    ]);
    assert_refused(&[
        ("strict digraph { a -> b [dir=back]; a -> b }", "which strict makes one edge"),
        ("strict graph { a -- b [dir=forward]; b -- a [dir=forward] }", "between \"a\" and \"b\""),
        ("digraph { a -> b [key=x, dir=back]; {a c} -> b [key=x] }", "their key makes one edge"),
    ]);
}

#[test]
fn bad_graphml_is_refused() {
    let entity = "<!DOCTYPE graphml [<!ENTITY e SYSTEM \"secret.txt\">]>\n<graphml><graph><node id=\"&e;\"/></graph></graphml>";
    assert_refused(&[
        (entity, "line 2: expected well-formed XML without entities of its own"),
        (&graphml(&"<graph><node id='a'>".repeat(9999)), "line 3: expected at most 64 elements"),
        (
            &graphml("<graph>\n<edge source='a' target='b'/></graph>"),
            "line 4: expected edgedefault",
        ),
        (
            &graphml("<graph edgedefault='directed'><edge source='a'/></graph>"),
            "the attribute target",
        ),
        (&graphml("<graph><node id='a'/><node id='a'/></graph>"), "an id that no other node has"),
        (&graphml("<graph><node id='a' id='b'/></graph>"), "well-formed XML"),
        (
            &graphml("<graph><node id='a'/><edge source='a' target='b' directed='1'/></graph>"),
            "expected the id of a node, found \"b\"",
        ),
        (&graphml(&format!("<desc>{}</desc>", "x".repeat(5 << 20))), "at most 4 MiB"),
        (&graphml("<graph><hyperedge/></graph>"), "<hyperedge> is not read"),
        (&graphml("<graph/><graph/>"), "a second graph"),
        ("<graphml><graph><node id='a'/>", "expected </graphml>"),
        ("<?xml version='1.0'?>\n<gexf/>", "GEXF"),
    ]);
}

#[test]
fn dot_keeps_names_direction_and_isolated_vertices() {
    assert_read(&[
        ("digraph{a->b->c;007->7 d}", "dot: a>b b>c 007>7 +d"),
        (
            "/* x */ strict Graph \"G 1\"\n{\n# cpp\nrankdir=LR; node [a=b] é -- -1.5 // y\n}",
            "dot: é>-1.5 -1.5>é",
        ),
        (
            "digraph { a -> {b c} -> subgraph s { d; e -> f } [w=1e-05][x=<<b>]</b>>] }",
            "dot: a>b a>c b>d b>e b>f c>d c>e c>f e>f",
        ),
        (
            "digraph { a:p:n, b -> \"c \\\"d\\\"\" + \"\\\ne\" \"node\" }",
            "dot: a>c \"d\"e b>c \"d\"e +node",
        ),
        (
            "/* Created by igraph 1.0 */\ndigraph {\n 0 [\n name=\"a b\"\n ];\n 1 [name=c];\n 0 -> 1;\n}",
            "dot: a b>c",
        ),
        ("digraph { a -> b }\ngraph { c }\n", "dot: a>b: +c"),
    ]);
    assert_read(&[
        ("digraph/* x */{a->b[dir=both] b->c[dir=back]}", "dot: a>b b>a c>b"),
        ("digraph\"G\"{ {edge[dir=none] a->b} b->c }", "dot: a>b b>a b>c"),
        ("graph { a -- b [dir=forward]; b -- A }", "dot: a>b b>A A>b"),
    ]);
}

#[test]
fn a_repeated_product_costs_no_more_memory() {
    let side = |first| (first..first + 100).map(|node| format!("{node} ")).collect::<String>();
    let product = |extra| format!("{{ {} {extra} }} -> {{ {} }}\n", side(0), side(100));
    let text =
        format!("digraph {{ {} }}", (0..300).map(|at| product(200 + at % 150)).collect::<String>());
    let graph = crate::read(text, crate::ReadOptions::new().memory_limit(4 << 20)).unwrap();
    assert_eq!(graph.matches('>').count(), 250 * 100);
}

#[test]
fn bad_dot_is_refused() {
    assert_refused(&[
        ("digraph {\n a -- b }", "line 2: expected -> in a digraph"),
        ("digraph {\n a -> 2b }", "line 2: expected a node, a subgraph or }, found \"2b\""),
        ("digraph {\n\n a -> \"b }", "line 3: expected a name, a sign of DOT, or a quote"),
        ("digraph {}", "expected a vertex, found an empty graph"),
        ("digraph { a -> b", "found the end of the input"),
        ("digraph { subgraph s { a } b -> subgraph s { } }", "opened before"),
        (&format!("digraph {}", "{".repeat(99_999)), "at most 64 subgraphs"),
    ]);
}
