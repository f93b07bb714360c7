//! `pursuit validate`.

use crate::pursuit;

#[test]
fn each_rule_is_enforced_with_its_line_and_cause() {
    assert!(pursuit("validate", "2\n2 0\n1 2\n3 2\n1 2\n2 1\n3 1\n").ok().contains("2 cases"));
    for (input, message) in [
        ("", "line 1: expected the number of cases, found the end of the input"),
        ("0\n", "line 1: the number of cases is 0"),
        ("31\n", "line 1: the number of cases is 31, and must be 1 to 30"),
        ("\u{feff}1\n", "line 1: expected the number of cases, found a byte order mark"),
        ("1\r\n", "line 1: expected a line feed, found a carriage return"),
        ("1\n\n", "line 2: expected the number of vertices, found the end of the line"),
        ("1\n1 0\n1 1\n", "line 2: the number of vertices is 1"),
        ("1\n101 0\n1 2\n", "line 2: the number of vertices is 101"),
        ("1\n99999999999999999999 0\n", "line 2: the number of vertices must be at most 100"),
        ("1\n2 3\n", "line 2: the number of edges is 3, and must be 0 to 2"),
        ("1\n2  1\n", "line 2: expected the number of edges, found a space"),
        ("1\n2\t1\n", "line 2: expected a space, found a tab"),
        ("1\n2 1 \n", "line 2: expected a line feed, found a space"),
        ("1\n2 1\n01 2\n", "line 3: the source of an edge has a leading zero"),
        ("1\n2 1\n+1 2\n", "line 3: expected the source of an edge, found '+'"),
        ("1\n2 1\n1 3\n", "line 3: the target of an edge is 3"),
        ("1\n2 1\n2 2\n1 2\n", "line 3: the edge 2 2 is a loop"),
        ("1\n4 5\n3 4\n1 2\n3 4\n1 2\nx\n", "line 5: the edge 3 4 repeats line 3"),
        ("1\n2 0\n2 2\n", "line 3: both players start on 2"),
        ("1\n2 0\n1 2", "line 3: expected a line feed, found the end of the input"),
        ("1\n2 0\n1 2\n\n", "line 4: expected the end of the input"),
    ] {
        pursuit("validate", input).fails(1, message);
    }
}

#[test]
fn the_bounds_can_be_moved() {
    let input = "2\n200 2\n1 2\n2 3\n1 2\n2 0\n1 2\n";
    pursuit("validate --max-n 200 --max-m 2 --max-cases 2", input).ok();
    pursuit("validate --max-n 200 --max-m 1", input).fails(1, "line 2: the number of edges");
    pursuit("validate --max-n 200 --max-cases 1", input).fails(1, "line 1");
    let two_and_one = "2\n3 2\n1 2\n2 3\n1 2\n2 1\n1 2\n1 2\n";
    pursuit("validate --max-sum-m 3", two_and_one).ok();
    pursuit("validate --max-sum-m 2", two_and_one)
        .fails(1, "line 6: the cases so far have 3 edges in all, and may have 2");
    pursuit("validate no-such-file", "").fails(2, "cannot open");
}
