//! What each reader makes of ordinary, odd and bad files.

mod layouts;
mod maps;
#[cfg(feature = "markup")]
mod markup;
mod tables;

use pursuit::format::{
    Columns, Encoding, Format, Queries, ReadError, ReadOptions, Reader, Spelling,
};

/// The format, then for each graph its edges by name, and after `+` the vertices without one.
fn read(text: impl AsRef<[u8]>, options: ReadOptions) -> Result<String, ReadError> {
    let reader = Reader::new(text.as_ref(), options)?;
    let mut shown = reader.format().to_string();
    for case in reader {
        let instance = case?.build()?;
        let name = |vertex| instance.names.name(vertex);
        shown += ":";
        shown.extend(
            instance.graph.edges().map(|(from, to)| format!(" {}>{}", name(from), name(to))),
        );
        let is_isolated = |&vertex: &_| {
            instance.graph.successors(vertex).is_empty()
                && instance.graph.predecessors(vertex).is_empty()
        };
        shown.extend(
            instance
                .graph
                .vertices()
                .filter(is_isolated)
                .map(|vertex| format!(" +{}", name(vertex))),
        );
    }
    Ok(shown)
}

/// Fails with all the files for which `fault` has something to say.
#[track_caller]
fn assert_all(files: &[(&str, &str)], fault: impl Fn(&str, &str) -> Option<String>) {
    let faults = files.iter().filter_map(|&(text, expected)| {
        Some(format!("{:?} gave {:.900}\n", format!("{text:.200}"), fault(text, expected)?))
    });
    let faults: String = faults.collect();
    assert!(faults.is_empty(), "{faults}");
}

fn shown(text: &str, flags: &str) -> String {
    read(text, options(flags)).unwrap_or_else(|error| error.to_string())
}

#[track_caller]
fn assert_read(files: &[(&str, &str)]) {
    assert_all(files, |text, expected| Some(shown(text, "")).filter(|found| found != expected));
}

#[track_caller]
fn assert_refused(files: &[(&str, &str)]) {
    assert_all(files, |text, expected| match read(text, ReadOptions::new()) {
        Ok(graph) => Some(graph),
        Err(error) => Some(error.to_string()).filter(|message| !message.contains(expected)),
    });
}

/// An empty text stands for no note.
#[track_caller]
fn assert_notes(files: &[(&str, &str)]) {
    assert_all(files, |text, expected| {
        let case = Reader::new(text.as_bytes(), ReadOptions::new()).unwrap().next().unwrap();
        let notes = case.unwrap().notes().join("\n");
        (!notes.contains(expected) || notes.is_empty() != expected.is_empty()).then_some(notes)
    });
}

/// The flags of each reading that a refusal names.
fn advice(message: &str) -> impl Iterator<Item = &str> {
    message.lines().filter_map(|line| Some(line.strip_prefix("  pass ")?.split_once(" if ")?.0))
}

/// The options for flags of the command line.
fn options(flags: &str) -> ReadOptions {
    flags.split("--").skip(1).fold(ReadOptions::new(), |options, flag| {
        match flag.trim().split([' ', ',']).collect::<Vec<_>>()[..] {
            ["format", name] => {
                options.format(Format::ALL.iter().copied().find(|own| own.name() == name))
            }
            ["columns", from, to] => options.columns(match [from, to].map(str::parse::<usize>) {
                [Ok(from), Ok(to)] => Columns::Places([from - 1, to - 1]),
                _ => Columns::Titles([from, to].map(String::from)),
            }),
            ["names", "exact"] => options.names(Spelling::Exact),
            ["names", "merged"] => options.names(Spelling::Merged),
            [flag @ ("header" | "no-header")] => options.header(flag == "header"),
            [flag @ ("index" | "no-index")] => options.index(flag == "index"),
            ["directed"] => options.directed(true),
            ["undirected"] => options.undirected(true),
            _ => panic!("no flag --{flag}"),
        }
    })
}

/// Each file is refused, with advice that includes the flags, and under those it gives the graph.
#[track_caller]
fn assert_settled(files: &[(&str, &str, &str)]) {
    let pairs: Vec<_> = files.iter().map(|&(text, flags, _)| (text, flags)).collect();
    assert_refused(&pairs);
    assert_all(&pairs, |text, flags| {
        let found = shown(text, flags);
        (!files.contains(&(text, flags, &found))).then_some(found)
    });
}

#[test]
fn formats_are_found_from_the_content() {
    let files = [
        ("2\n2 1\n1 2\n1 2\n1 0 1 1", "contest: 1>2: +1"),
        ("1 2\n2 3\n3 1\n", "edges: 1>2 2>3 3>1"),
        ("# Undirected graph\n8 007\n", "edges: 8>007 007>8"),
        ("% sym unweighted\n% 1 2 2\n10  20\t1.5 99\n", "edges: 10>20 20>10"),
        ("4294967297 1\n", "edges: 4294967297>1"),
        ("c d\np q {'weight': 1, 'x': 2}\n", "edges: c>d p>q"),
        ("2000000000\t7  0.5\n", "edges: 2000000000>7"),
        ("1 2 0,5\n2 3 1,5\n", "edges: 1>2 2>3"),
        ("target source\na b\n", "edges: b>a"),
        ("1,2\n2,3\n", "csv: 1>2 2>3"),
        ("New York\tBoston\n", "csv: New York>Boston"),
        ("a;b;0,5\nb;c;1,5\n", "csv: a>b b>c"),
        ("#rust,#go\n#go,#c\n", "csv: #rust>#go #go>#c"),
        ("a, \"b c\"\n\"x \"\"y\"\"\",a\n", "csv: a>b c x \"y\">a"),
        ("Roads\n,,\nId,TARGET,source\n0,b,a\nId,TARGET,source\n,,\n", "csv: a>b"),
        ("Source,Target,Type\na,b,Undirected\nb,c,Directed\n", "csv: a>b b>a b>c"),
        ("Lee, K\tDoe, A\n", "csv: Lee, K>Doe, A"),
        ("\"a,b\";\"c,d\"\n", "csv: a,b>c,d"),
        ("sep=|\nfrom|to\na|b\n", "csv: a>b"),
        ("person,friend\n1,2\n", "csv: 1>2"),
        ("person,friend,years\nann,bo,3\n", "csv: ann>bo"),
        ("node1,node2\nnode2,node3\n", "csv: node1>node2 node2>node3"),
        (
            "%%matrixmarket MATRIX Coordinate Complex Hermitian\n2 2 2\n2 1 0 0\n1 1 1 0\n",
            "mtx: 1>1 1>2 2>1",
        ),
        ("c\np sp 2 1\nc between\na 1 2 -4\n", "dimacs: 1>2"),
        ("p col 2 1\nn 1 5\ne 1 2\n", "dimacs: 1>2 2>1"),
        ("p edge 2 1\nd 2 L2\nv 1 0 0\nx 1 5\ne 1 2\n", "dimacs: 1>2 2>1"),
        ("p edge 3 4\ne 1 2\ne 2 3\n", "dimacs: 1>2 2>1 2>3 3>2"),
        ("p ds 2 1\n1 2\n", "dimacs: 1>2 2>1"),
        ("p ocr 1 2 1\n1 3\n", "dimacs: 1>3 3>1 +2"),
        ("%%MatrixMarket matrix coordinate unsigned-integer general\n2 2 1\n1 2 2\n", "mtx: 1>2"),
        // These three are the examples of the format's own description.
        ("DQc\n", "graph6: 0>2 0>4 1>3 2>0 3>1 3>4 4>0 4>3"),
        (">>sparse6<<:Fa@x^\n", "graph6: 0>1 0>2 1>0 1>2 2>0 2>1 5>6 6>5 +3 +4"),
        ("&DI?AO?\n", "graph6: 0>2 0>4 3>1 3>4"),
        (">>graph6<<\nA_\n?\n@\n", "graph6: 0>1 1>0:: +0"),
    ];
    assert_read(&files);
}

#[test]
fn text_is_utf8_unless_a_mark_or_the_options_say_otherwise() {
    let encoded = |name| ReadOptions::new().encoding(Encoding::named(name));
    let refusal = |bytes: &[u8], options| read(bytes, options).unwrap_err().to_string();
    // In the DOS code page these are two names, which Windows-1252 would make one.
    let cyrillic = b"source,target\n\xaf\xa0,x\nx,\xaf\n";
    assert_eq!(read(cyrillic, encoded("cp866")).unwrap(), "csv: па>x x>п");
    for bytes in [&cyrillic[..], b"1 2\n# caf\xe9\n", b"digraph {\n\xe9 }"] {
        let message = refusal(bytes, ReadOptions::new());
        assert!(message.starts_with("line 2: expected text in UTF-8"), "{message}");
        assert!(message.contains("--encoding"), "{message}");
    }
    let late = ["1 2\n".repeat(400_000).as_bytes(), b"\xe9 1\n"].concat();
    assert!(refusal(&late, ReadOptions::new()).starts_with("line 400001: expected text in UTF-8"));
    assert!(refusal(b"a,b\n\x81,b\n", encoded("shift_jis")).contains("text in Shift_JIS"));

    let wide = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    assert!(refusal(&wide("é b\n"), ReadOptions::new()).contains("--encoding utf-16le"));
    assert_eq!(read(wide("é b\n"), encoded("utf-16le")).unwrap(), "edges: é>b");
    for marked in [wide("\u{feff}é b\n"), "\u{feff}é b\n".into()] {
        assert_eq!(read(marked, encoded("cp866")).unwrap(), "edges: é>b");
    }
}

#[test]
fn bad_files_are_refused_with_place_and_cause() {
    let files = [
        ("", "line 1: expected a graph, found an empty input"),
        ("# nothing\n", "line 1: expected an edge, found the end"),
        ("1\n2 1\n1 \0", "line 3, case 1: expected text, found binary data"),
        (
            "1\n2 1\n1 x\n1 2\n",
            "line 3, case 1: expected a vertex (1 to 2) in edge 1 of 1, found \"x\"",
        ),
        (
            "1\n2 1\n0 1\n1 2\n",
            "line 3, case 1: expected a vertex (1 to 2) in edge 1 of 1, found \"0\"",
        ),
        ("1\n2 1\n1 3\n1 2\n", "found \"3\""),
        ("1\n2 1\n-1 2\n1 2\n", "found \"-1\""),
        ("1\n2 1\n4294967297 2\n1 2\n", "found \"4294967297\""),
        (
            "1\n2 2\n1 2\n1 2\n",
            "line 4, case 1: expected Bob's start (1 to 2), found the end of the input",
        ),
        (
            "1\n2 1\n1 2\n2 1\n1 2\n",
            "line 5, case 1: expected the end of the input after 1 edge and the starts",
        ),
        ("1\n2 0\n1 2\nx\n", "line 4: expected the end of the input after 1 case, found \"x\""),
        ("2\n2 0\n1 2\n", "line 3, case 2: expected the number of vertices"),
        (
            "1\n4000000000 0\n1 2\n",
            "line 2, case 1: expected the number of vertices (1 to 500000000)",
        ),
        ("x1\n2 0\n1 2\n", "pass --header"),
        ("3 2\n1 2\n2 3\n", "pass --format case if"),
        ("3 2\n1 2\n2 3\n1 3\n", "counts the vertices and edges below it"),
        ("2 1\n1 2\n1 2\n3 1\n1 3\n2 3\n", "rule 4"),
        ("1 x\n2 1\n1 2\n1 2\n", "column 2 holds text"),
        ("1 3 2\n1 2\n2 3\n1 3\n", "pass --format contest"),
        ("1\n4 4 2 1\n1 2\n2 3\n3 1\n4 1\n", "a contest file has the starts after the edges"),
        ("p edge 3 4\ne 1 2\ne 2 1\n", "expected the 4 edges that line 1 promises"),
        ("a b\nc d\u{9b}\n", "line 2: expected a name without control characters"),
        ("1 2\n3\n", "line 2: ambiguous input: this row has 1 cell, and line 1 has 2"),
        (
            "a b\nc \u{1b}[2J\n",
            "line 2: expected a name without control characters, found \"\\u{1b}[2J\"",
        ),
        ("a\tb 0.5\nb\tc 2\n", "pass --format edges"),
        ("4 4 3\n1 2 0.5\n2 3 1.5\n3 4 2.5\n", "rule 4"),
        ("x%%MatrixMarket matrix coordinate real general\n2 2 0\n", "expected a banner"),
        ("% bip unweighted\n1 1\n", "bipartite"),
        ("from,to\na,b\n\nc,\n", "line 4: expected the target in column 2"),
        ("from,to\na,b,c\n", "line 2: expected at most 2 cells"),
        ("from,to,note\na,b,\"open\nc,d,e\n", "line 2: expected a closing quote"),
        ("Smith, J;Doe, A\nDoe, A;Lee, K\n", "a first line such as sep=;"),
        ("%%MatrixMarket matrix array real general\n1 1\n1\n", "array form is not read"),
        (
            "%%MatrixMarket matrix coordinate pattern general\n2 3 0\n",
            "line 2: expected a square matrix",
        ),
        (
            "%%MatrixMarket matrix coordinate real general\n2 2 1\n1 2\n",
            "line 3: expected the value",
        ),
        (
            "%%MatrixMarket matrix coordinate pattern general\n2 2 2\n1 2\n",
            "expected the 2 edges that line 2 promises, found the end",
        ),
        (
            "p edge 2 1\ne 1 2\ne 2 1\n",
            "line 3: expected the 1 edges that line 1 promises, found more",
        ),
        ("p max 2 1\na 1 2 3\n", "the DIMACS problem \"max\" is not read"),
        ("e 1 2\ne 2 3\n", "rule 7"),
        (
            "DQc\nDQ\n",
            "line 2, case 2: expected 2 characters of edges for this many vertices, found 1: the graph6 line is truncated",
        ),
        ("~~~~~~~~\n", "expected the number of vertices"),
        (":Fa@x^\n;Fa\n", "incremental sparse6 is not read"),
        (">>planar_code<<\u{4}", "\"planar_code\" is not read"),
        ("a -> b\nb -> c\n", "pass --columns 1,3"),
        ("+DI?AO?\n", "rule 6"),
        ("%%MatrixMarket matrix coordinate pattern general\n2 1\n3 1\n", "in the size line"),
        ("graph\n[\n node [ id 1 ]\n]\n", "this is GML, which is not read; convert it"),
        ("Creator \"x\"\ngraph [\n", "GML"),
        ("% x\n*Vertices 2\n1 a\n2 b\n", "this is Pajek, which is not read; convert it"),
        ("DL\nN=3\nDATA:\n0 1 0\n", "this is UCINET DL, which is not read; open it"),
        ("dl n=3\ndata:\n", "UCINET"),
        ("{\"nodes\": []}", "this is JSON, which is not read; write its edges"),
        ("BZh11AY&SY", "a bzip2 archive"),
        (&format!("{:\0<257}ustar\0", "edges.txt"), "a tar archive"),
        ("3 3 2\n1 2\n2 3\n", "pass --header"),
        ("PK\u{3}\u{4}\0\0", "a zip archive"),
    ];
    assert_refused(&files);
    let truncated = read(b"\x1f\x8b\x08\0\0\0\0\0\0\x03\x33", ReadOptions::new()).unwrap_err();
    assert_eq!(truncated.to_string(), "line 1: the gzip stream is truncated");
}

#[test]
fn options_settle_what_is_ambiguous_and_change_the_edges() {
    let (new, text) = (ReadOptions::new, "3 2\n1 2\n2 3\n");
    assert_eq!(read(text, new().format(Format::Case)).unwrap(), "case: 1>2 2>3");
    assert_eq!(read(text, new().format(Format::Edges)).unwrap(), "edges: 1>2 2>3 3>2");
    assert_eq!(read("who,whom\na,b\n", new().header(true)).unwrap(), "csv: a>b");
    assert_eq!(read("from,to\na,b\n", new().header(false)).unwrap(), "csv: from>to a>b");
    assert_eq!(read("a b\n", new().reverse(true).allow_pass(true)).unwrap(), "edges: a>a b>a b>b");
    assert_eq!(read("a b\nb a\n", new().undirected(true)).unwrap(), "edges: a>b b>a");
}

#[test]
fn a_refusal_names_its_rule_and_shows_the_first_rows_and_each_reading() {
    let message = "line 1: ambiguous input: column 3 could hold vertices as well as the first two
  rule 8: a further column must be unlike the two ends
  row: \"a,likes,b\"
  row: \"b,knows,c\"
  row: \"b,likes,a\"
  pass --columns 1,2 if each row is one edge, from column 1 to column 2
  pass --columns 1,3 if each row is one edge, from column 1 to column 3
  pass --columns 2,3 if each row is one edge, from column 2 to column 3
  or else save it as CSV under a header from,to, with one edge in each row";
    assert_eq!(shown("a,likes,b\nb,knows,c\nb,likes,a\nc,knows,a\n", ""), message);
    assert_eq!(advice(&shown("a\nb\nc\n", "")).count(), 0);
    // Lists of successors are never the only reading of rows that may be edges with weights.
    let uneven = shown("1 2 7\n2 3\n3 1 9\n", "");
    assert!(uneven.contains("--columns 1,2") && uneven.contains("--format adjlist"), "{uneven}");
}

#[test]
fn only_plain_facts_get_a_note() {
    assert_notes(&[
        ("who,whom\n1,2\n", "line 1, \"who,whom\", was skipped as the header"),
        ("Roads,\nof 1990,\nfrom,to\na,b\n", "above the header on line 3 were skipped"),
        ("# Nodes: 3 Edges: 1\n1 2\n2 3\n", "2 edges were read"),
        ("u v\n1 2\n2 3\n", ""),
        ("0 1 5\n1 2 7\n2 3 9\n3 0 8\n", ""),
        ("a,b\nb,c\nc,d\n", ""),
        ("a b\n#b a\n", ""),
    ]);
}

#[test]
fn queries_go_by_name() {
    let graph = "from,to\nNew York,\"a,b\"\n#x,7\n7,=1\n";
    let instance = Reader::new(graph.as_bytes(), ReadOptions::new())
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .build()
        .unwrap();
    let starts = |text: &str| {
        let queries = Queries::read(text.as_bytes(), None).unwrap();
        let name = |vertex| instance.names.name(vertex);
        let starts = queries
            .starts(&instance.names)
            .map(|start| start.map(|start| format!("{}/{};", name(start.bob), name(start.alice))));
        starts.collect::<Result<String, _>>().unwrap_or_else(|error| error.to_string())
    };
    assert_eq!(
        starts("Bob,Alice\n# note\n#x 7\nNew York\ta,b\r\n\"a,b\",7\n\"New York\"  7"),
        "#x/7;New York/a,b;a,b/7;New York/7;"
    );
    assert_eq!(starts("sep=;\nStarts;;\nid;Alice;Bob\n1;7;#x\n;;\n2;a,b;7\n"), "#x/7;7/a,b;");
    assert_eq!(starts("7,#x,a remark\n,,\n#x\t7\t1\n"), "7/#x;#x/7;");
    assert_eq!(starts(",0,1\n0,7,#x\n1,#x,7\n"), "7/#x;#x/7;");
    assert!(starts("0,7,#x\n1,#x,7\n").contains("either numbers the rows or holds Bob's"));
    assert_eq!(starts("alice bob\n7 #x\n"), "#x/7;");
    assert_eq!(starts("7 7\n7 Paris\n"), "line 2: expected a vertex of the graph, found \"Paris\"");
    assert_eq!(starts("bob,alice\n'=1,7\n"), "=1/7;");
    assert_eq!(starts("7\n"), "line 1: expected Bob's vertex and Alice's, found \"7\"");
}
