//! Files that only look like edge lists, and edge lists that look like something else.

use crate::{assert_read, assert_refused, assert_settled, shown};

#[test]
fn matrices_are_read_as_matrices() {
    assert_read(&[
        ("0 1 0 1\n1 0 1 0\n0 1 0 1\n1 0 1 0\n", "matrix: 0>1 0>3 1>0 1>2 2>1 2>3 3>0 3>2"),
        ("0.0e+00 2.5e+00 0\n0.0 -0.0 1\n0 0 0\n", "matrix: 0>1 1>2"),
        ("0 1 2\n1 0 0\n2 0 0\n", "matrix: 0>1 0>2 1>0 2>0"),
        ("a,b,c\n1,0.5,0\n0.5,1,0\n0,0,1\n", "matrix: a>a a>b b>a b>b c>c"),
        ("0;P;Q;R\nP;0;4;0\nQ;0;0;9\nR;0;0;0\n", "matrix: P>Q Q>R"),
        (",u,v,w\nu,0,1,0\nv,0,0,1\nw,0,0,0\n", "matrix: u>v v>w"),
        ("# from savetxt\n0,1,0\n0,0,1\n0,0,0\n", "matrix: 0>1 1>2"),
        ("0;0,5;0\n0;0;1,5\n0;0;0\n", "matrix: 0>1 1>2"),
        ("False True False\nFalse False True\nTrue False False\n", "matrix: 0>1 1>2 2>0"),
        ("name,a,b,c\na,0,1,0\nb,0,0,1\nc,1,0,0\n", "matrix: a>b b>c c>a"),
        ("name,a,b,\na,0,1,\nb,0,0,\n", "matrix: a>b"),
        (";a;b\nb;1;\na;;\n", "matrix: b>a"),
        ("\ta\tb\tc\na\t0\t7\t0\nb\t0\t0\t0\nc\t0\t0\t9\n", "matrix: a>b c>c"),
        (",0,1,2\n0,0,1,0\n1,0,0,1\n2,0,0,0\n", "matrix: 0>1 1>2"),
        (",1,3,2\n1,0,1,0\n3,0,0,1\n2,0,0,0\n", "matrix: 1>3 3>2"),
        ("10,20,30\n0,1,1\n0,0,0\n1,1,0\n", "matrix: 10>20 10>30 30>10 30>20"),
        ("9,0,1,0,0\n7,0,0,1,0\n5,0,0,0,1\n3,0,0,0,0\n", "matrix: 5>3 7>5 9>7"),
        ("Roads,,\n,a,b\na,-,1\nb,0,-\n", "matrix: a>b"),
        ("3\n0 1 0\n0 0 1\n0 0 0\n", "matrix: 0>1 1>2"),
        (",1,,\n,,1,\n,,,1\n1,,,\n", "matrix: 0>1 1>2 2>3 3>0"),
        ("3 3\n0 1 0\n0 0 1\n0 0 0\n", "matrix: 0>1 1>2"),
        ("0,1,2\n0,1,0\n0,0,1\n0,0,0\n", "matrix: 0>1 1>2"),
        ("a,b,c\n0,1,0\n0,0,1\n0,0,0\n", "matrix: a>b b>c"),
        ("a 0 1 0\nb 0 0 1\nc 0 0 0\n", "matrix: a>b b>c"),
        ("\"a x\" \"b\" \"c\"\n\"a x\" 0 1 0\n\"b\" 0 0 1\n\"c\" 0 0 0\n", "matrix: a x>b b>c"),
        ("\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,1,0\n\"2\",0,0,1\n\"3\",0,0,0\n", "matrix: 1>2 2>3"),
    ]);
    assert_refused(&[
        ("9 0 2\n8 0 0\n0 8 0\n", "pass --format matrix"),
        ("-1 4 9\n4 -1 6\n9 6 -1\n", "a negative entry"),
        (
            ",a,,c\na,0,1,0\n,1,0,1\nc,0,1,0\n",
            "line 3: expected a name for each vertex of the matrix, found an empty one",
        ),
        ("0 1 0\n1 0 1\n0 1 0\n0 1 0\n", "a matrix that is not square"),
        ("0 1 inf\n1 0 2\ninf 2 0\n", "expected a number in column 3 of the matrix, found \"inf\""),
        (",a,b,Total\na,0,1,1\nb,0,0,0\nTotal,0,1,1\n", "looks like totals"),
        (",a,b\na,0,1\nb,1,0\nTotal,1,1\n", "expected a square matrix, found more rows of 2"),
        (",a,b\na,0,n/a\nb,1,0\n", "line 2: expected a number in column 3"),
        (",a,b\na,0,-\nb,1,0\n", "line 2: expected a number in column 3"),
        (",2,3,4\n1,1,0,0\n2,0,1,0\n3,0,0,1\n", "the names of the rows above the columns"),
        ("c,b,a,name\n0,1,0,a\n1,0,0,b\n0,0,1,c\n", "rule 8"),
        ("010\n001\n000\n", "pass --format matrix"),
        ("0 inf 1\n1 0 inf\ninf 1 0\n", "of the matrix, found \"inf\""),
        ("0 0 1 2 3\n1 2 2 3 0\n", "as if each column were an edge"),
        (",x,y,z\na,0,1,0\nb,0,0,1\nc,1,0,0\n", "the names of the rows above the columns"),
    ]);
}

#[test]
fn a_matrix_wider_than_the_sample_is_recognised() {
    let row = |row| {
        (0..1500)
            .map(|column| if column == row + 700 { "1" } else { "0" })
            .collect::<Vec<_>>()
            .join(",")
            + "\n"
    };
    let expected: String = (0..800).map(|row| format!(" {row}>{}", row + 700)).collect();
    assert_read(&[(&(0..1500).map(row).collect::<String>(), &format!("matrix:{expected}"))]);
}

#[test]
fn small_edge_lists_stay_edge_lists() {
    assert_read(&[
        ("1 2 25\n2 3 17\n3 1 19\n3 2 11\n", "edges: 1>2 2>3 3>1 3>2"),
        ("0 1 1\n1 2 1\n2 0 1\n2 1 1\n", "edges: 0>1 1>2 2>0 2>1"),
        ("1 2 0.5 100\n2 3 0.5 101\n", "edges: 1>2 2>3"),
        ("a,b,weight\n1,2,3\n2,3,1\n3,1,2\n", "csv: 1>2 2>3 3>1"),
        // The ends leave no gap, and the weights are small.
        ("0 1 1\n0 2 2\n0 3 1\n0 4 1\n0 5 2\n", "edges: 0>1 0>2 0>3 0>4 0>5"),
        // Only the first two columns never repeat a pair.
        ("1 3 3\n1 2 3\n2 3 3\n3 1 2\n", "edges: 1>2 1>3 2>3 3>1"),
        ("index,next,weight\n0,1,5\n1,2,7\n2,0,9\n", "csv: 0>1 1>2 2>0"),
        ("from to\n1 2 10\n2 3 20\n3 1 30\n", "edges: 1>2 2>3 3>1"),
        ("ann,Red,member\nann,Blue,member\n", "csv: ann>Red ann>Blue"),
        ("source,target,weight\nsource,target,5\n", "csv: source>target"),
        ("u,v,weight\n0,1,5\n1,0,3\n1,2,0\n", "csv: 0>1 1>0 1>2"),
        ("0 1\n1 0\n", "edges: 0>1 1>0"),
        ("1 2\n2\t3\n3 1 # back\n", "edges: 1>2 2>3 3>1"),
        ("a b friend\nb c foe\na c foe\n", "edges: a>b a>c b>c"),
        ("graph theory {}\ntheory proof {}\n", "edges: graph>theory theory>proof"),
        ("id,parent,weight\n1,1,0.5\n2,1,0.5\n", "csv: 1>1 2>1"),
    ]);
}

#[test]
fn quoted_and_bracketed_names_stay_whole() {
    assert_read(&[
        (
            "(0, 0) (1, 0) {}\n(1, 0) (1, 1) {'a': 1, 'b': 2}\n",
            "edges: (0, 0)>(1, 0) (1, 0)>(1, 1)",
        ),
        ("(0, 0),(1, 0),{'a': 1, 'b': 2}\n", "csv: (0, 0)>(1, 0)"),
        ("(0, 0)\t(1, 0)\n", "csv: (0, 0)>(1, 0)"),
        ("source target\n\"Old Mill\" \"Red, Inn\"\n", "edges: Old Mill>Red, Inn"),
        ("source,target,note,w\na (old,b,see b),7\nb,c,x,8\n", "csv: a (old>b b>c"),
        ("a, \"b, c\"\n", "csv: a>b, c"),
        ("from,to,note\na,b,\"two\n\nlines, \"\"x\"\"\"\nb,c,\n", "csv: a>b b>c"),
    ]);
    assert_refused(&[
        ("a b\n\"c d\n", "line 2: expected names whose quotes and brackets close"),
        ("'em goin'\ngoin' home\n", "pass --format edges"),
        ("a(1 b)\nb) c\n", "pass --format edges"),
        ("Old Mill Red Inn {}\nRed Inn Old Farm {}\n", "--columns 1,2"),
        ("Old Mill Inn\nInn Farm\nInn Old Mill\n", "--columns 1,2"),
        ("from to\nOld Mill Inn\nInn Old Mill\nInn Farm\n", "--columns 1,2"),
        ("# GMT Fri\nOld Mill Inn\nInn\n", "2 rows for 3 names"),
        ("(1,2)\n(2,3)\n", "one cell each"),
        (
            "source,target,note\na,b,\"5 inch\nb,c,x\nc,d,\"7 inch\n",
            "line 2: expected a closing quote",
        ),
    ]);
}

#[test]
fn index_columns_are_skipped() {
    assert_read(&[
        (",u,v\n0,10,11\n1,11,12\n", "csv: 10>11 11>12"),
        (",0,1\n0,0,1\n1,1,2\n2,2,3\n,0,1\n0,3,0\n", "csv: 0>1 1>2 2>3 3>0"),
        ("index,u,v\n7,10,11\n3,11,12\n", "csv: 10>11 11>12"),
        ("Unnamed: 0\tu\tv\tw\n4\ta\tb\t1\n2\tb\tc\t1\n", "csv: a>b b>c"),
        (" source target\n0 0 1\n1 0 2\n", "edges: 0>1 0>2"),
        (" u v\n0 a b\n1 b c\n", "edges: a>b b>c"),
        ("\"to\" \"from\"\n\"1\" \"a\" \"b\"\n\"2\" \"b\" \"c\"\n", "edges: b>a c>b"),
        ("source target\n1 2 0.5\n2 3 1.5\n", "edges: 1>2 2>3"),
        ("Id Type Source Target\n0 Mutual a b\n", "edges: a>b b>a"),
    ]);
    assert_settled(&[
        ("0,a,b\n1,b,c\n2,c,a\n", "--index", "csv: a>b b>c c>a"),
        ("0 10 11\n1 11 12\n2 12 10\n3 10 12\n", "--index", "edges: 10>11 10>12 11>12 12>10"),
        ("0,0,1\n1,0,2\n2,1,2\n3,2,3\n4,3,0\n", "--index", "csv: 0>1 0>2 1>2 2>3 3>0"),
        ("3,30,20\n2,30,10\n0,10,30\n1,10,20\n", "--columns 2,3", "csv: 10>20 10>30 30>10 30>20"),
    ]);
}

#[test]
fn a_header_names_the_ends_in_any_columns() {
    assert_read(&[
        ("u,v\nfarm,mill\n", "csv: farm>mill"),
        ("v;w\nfarm;mill\n", "csv: farm>mill"),
        ("v w\nw x\n", "edges: v>w w>x"),
        ("edge_id,u,v\n1,1,2\n2,1,3\n", "csv: 1>2 1>3"),
        ("weight u v\n0.5 1 2\n", "edges: 1>2"),
        ("u v\n1 2\nu v\n2 3\n", "edges: 1>2 2>3"),
        (":START_ID(Town),km:int,:END_ID(Town)\n1,40,2\n", "csv: 1>2"),
        ("id,from_node_id,to_node_id,directed\n1,7,8,false\n2,8,9,true\n", "csv: 7>8 8>7 8>9"),
        ("Person.id|Person.id|since\n901|902|2020-05-01\n", "csv: 901>902"),
    ]);
    assert_refused(&[(":START_ID(Actor),:END_ID(Film)\n1,1\n", "different ID spaces")]);
    assert_eq!(shown("a,b,c\nx,y,z\n", "--columns C,a"), "csv: z>x");
    assert!(shown("a,b,c\nx,y,z\n", "--columns a,d").contains("a header with the titles"));
}

#[test]
fn a_table_in_doubt_is_one_flag_away() {
    assert_settled(&[
        ("parent,child\nann,bo\nbo,cy\n", "--header", "csv: ann>bo bo>cy"),
        ("parent,child\nann,bo\nbo,cy\n", "--no-header", "csv: parent>child ann>bo bo>cy"),
        ("0 1\nfarm mill\nmill inn\n", "--header", "edges: farm>mill mill>inn"),
        ("0.5,1,2\n0.25,2,3\n", "--columns 2,3", "csv: 1>2 2>3"),
        ("1\tnear\t2\n1\tabove\t3\n2\tnear\t3\n", "--columns 1,3", "csv: 1>2 1>3 2>3"),
        ("# w src dst\n9 1 2\n", "--columns 2,3", "edges: 1>2"),
        ("# GMT Fri\na b c\nb c\nc\n", "--directed", "adjlist: a>b a>c b>c"),
        ("# GMT Fri\na b\nb\n", "--undirected", "adjlist: a>b b>a"),
        ("# undirected edges were removed\n1 2\n", "--directed", "edges: 1>2"),
        ("from,to\na,NA\n", "--names exact", "csv: a>NA"),
        ("Ends,,Cost\nfrom,to,km\na,b,1\n", "--header", "csv: a>b"),
        ("a,b\nfrom,to\nb,a\n", "--no-header", "csv: a>b b>a from>to"),
        ("1 2 5\n2 3 7\n3 1 9\n", "--columns 1,2", "edges: 1>2 2>3 3>1"),
        ("10.1 10.2\n10.2 10.3\n", "--columns 1,2", "edges: 10.1>10.2 10.2>10.3"),
        ("1 5 3\n2 5 5\n3 6 1\n4 6 2\n", "--columns 1,2", "edges: 1>5 2>5 3>6 4>6"),
        ("0,Red\n1,Blue\n", "--columns 1,2", "csv: 0>Red 1>Blue"),
        ("1 2 0.5\n2 3\n", "--columns 1,2", "edges: 1>2 2>3"),
        ("gi|1 gi|2\ngi|2 gi|3\n", "--format edges", "edges: gi|1>gi|2 gi|2>gi|3"),
    ]);
}

#[test]
fn lists_of_neighbours_are_not_taken_for_edges() {
    assert_read(&[
        ("#-c\n# GMT Fri\n# \na b c\nb c a\nc\nd\n", "adjlist: a>b a>c b>a b>c +d"),
        ("3 3 0\n3 2\n3\n\n", "metis: 1>2 1>3 2>3"),
        ("3 3 1\n2 7 3 8\n3 9\n\n", "metis: 1>2 1>3 2>3"),
        ("% star\n4 2\n2 3\n1\n1\n\n", "metis: 1>2 1>3 2>1 3>1 +4"),
        ("3 2 011 2\n7 7 2 5\n7 7 1 5 3 6\n7 7 2 6\n", "metis: 1>2 2>1 2>3 3>2"),
    ]);
    assert_refused(&[
        ("0 1 2 3\n1 2\n2 3 0\n3 0\n", "pass --format adjlist"),
        ("a;b;c\nb;c;d\nc;a\nd;a\n", "pass --format adjlist"),
        ("a b c\nb c a\nc a b\n", "pass --format adjlist"),
        ("a\nb a\n", "pass --format adjlist"),
        ("% c\n5 4\n2 5\n1 4\n\n2 5\n1 4\n", "pass --format metis"),
        ("4 2 1\n2 3\n1 3\n4 1\n3 1\n", "pass --format metis"),
        ("1: 2 3\n2: 1 3\n3: 1 2\n", "column 1 holds text"),
        ("a: b\nb: a\n", "\"a:\" is more than one name"),
        ("a\tb,c\nb\tc\nc\ta\n", "\"b,c\" is more than one name"),
        ("1 - 2\n2 - 3\n", "pass --columns 1,3"),
        ("% ring\n4 4\n2 4\n1 3\n2 4\n1 3\n", "pass --format metis"),
        ("# a\nb 1.5\nc 1.5\n# b\nc 1.5\n", "rule 7"),
        ("# 1\n2 5\n3 5\n# 2\n3 4\n", "rule 9"),
        ("5 5\n0 1  0 4  1 2  2 3  3 4\n", "more columns than rows"),
        ("[[0, 1], [1, 2], [2, 0]]", "JSON"),
    ]);
    assert_refused(&[
        ("1 2 3\n2 3 4\n3 4 5\n4 5 1\n5 1 2\n", "pass --format adjlist"),
        ("r a b\na c d\nb e f\n", "pass --format adjlist"),
        ("1 2\n1 3\n2 3 4 5\n", "line 3"),
        ("0 3:6\n1 0:8\n", "rule 7"),
        ("1 mill\n2 farm\n#\n1 2\n", "rule 7"),
        ("a mill\nb farm\n#\na b\n", "a lone #"),
        ("t 2 1\nv 0 0\nv 1 0\ne 0 1\n", "rule 7"),
        ("<NUMBER OF ZONES> 3\n<NUMBER OF NODES> 3\n1 2 900.5 6 ;\n", "rule 6"),
        ("1 2 6 5\n2 3 7 6\n3 4 8 7\n5 6 10 9\n6 7 11 10\n", "rule 8"),
        ("CASE 1\nSIZE 3\n0 1\n1 2\n", "rule 7"),
        ("1 0 0 1 1\n1 1 0 0 0\n0 1 1 0 1\n0 0 1 1 0\n", "more columns than rows"),
    ]);
}

#[test]
fn the_shape_is_watched_beyond_the_sample() {
    let path: String = (0..50_000).map(|vertex| format!("{vertex} {}\n", vertex + 1)).collect();
    assert_refused(&[(&format!("{path}50000 1 2\n"), "line 50001: expected at most 2 cells")]);
}

#[test]
fn the_counts_of_a_header_must_hold() {
    assert_read(&[
        ("5 3\n1 2 7\n2 3 9\n3 4 5\n", "edges: 1>2 2>3 3>4 +5"),
        ("% asym unweighted\n% 1 3 3\n1 2\n", "edges: 1>2 +3"),
        ("3 1\n0 1 0.5\n", "edges: 0>1 +2"),
        ("# Directed graph: x\n# Undirected version is in y\n1 2\n", "edges: 1>2"),
        ("# Undirected graph\n# Nodes: 2 Edges: 1\n1 2\n2 1\n", "edges: 1>2 2>1"),
        ("from,to\na,b\n# checked, twice\nb,c\n", "csv: a>b b>c"),
    ]);
    assert_refused(&[
        ("5 4\n1 2 -7\n2 3 12\n3 4 5\n", "a header of 5 vertices and 4 edges, but 3 rows follow"),
        ("% asym unweighted\n% 5 6 6\n1 2\n", "expected the 5 edges that line 2 promises"),
        ("# Nodes: 6 Edges: 5\n1\t2\n", "expected the 5 edges that line 1 promises"),
        ("% asym dynamic\n1 2 +1 100\n1 2 -1 103\n", "removes an edge"),
        ("3 2\n0 1\n1 2\n", "pass --header"),
    ]);
}

#[test]
fn names_that_may_be_one_need_a_flag() {
    assert_settled(&[
        ("Mill inn\ninn mill\n", "--names merged", "edges: Mill>inn inn>Mill"),
        ("Mill inn\ninn mill\n", "--names exact", "edges: Mill>inn inn>mill"),
        ("1,2.0\n2,1.0\n", "--names merged", "csv: 1>2 2>1"),
        ("7 007\n", "--names exact", "edges: 7>007"),
        ("STRASSE x\nx Stra\u{df}e\n", "--names merged", "edges: STRASSE>x x>STRASSE"),
        ("7 a\na \u{ff17}\n", "--names merged", "edges: 7>a a>7"),
    ]);
    assert_read(&[
        ("Zo\u{eb} x\nx Zoe\u{308}\n", "edges: Zo\u{eb}>x x>Zo\u{eb}"),
        ("from,to\n\" a\",a\n\"NA\",a\n", "csv:  a>a NA>a"),
    ]);
}

#[test]
fn a_comment_never_changes_the_graph_in_silence() {
    assert_read(&[
        ("source,target\na,b\nb,% CO2\n% CO2,a\n", "csv: a>b b>% CO2 % CO2>a"),
        ("% CO2,a\na,% CO2\n", "csv: a>% CO2 % CO2>a"),
        ("a #b\n#b c\n", "edges: a>#b #b>c"),
        ("from,to\na,b\n# b,a\n# checked, twice\n", "csv: a>b"),
        ("1 2\n#5 2\n# 2 1\n", "edges: 1>2"),
        ("# Simple, undirected\n1 2\n2 1\n", "edges: 1>2 2>1"),
    ]);
    assert_settled(&[
        ("from,to\na,b\n% O2,a\n", "--format csv", "csv: a>b"),
        ("a b\n#c a\n", "--format edges", "edges: a>b"),
        ("# Simple, undirected\n1 2\n", "--undirected", "edges: 1>2 2>1"),
        ("1 2\n% the rest is UNDIRECTED too\n2 3\n", "--directed", "edges: 1>2 2>3"),
    ]);
}
