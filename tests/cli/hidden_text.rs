//! Characters that cannot be seen, or that turn the text round, in the names of vertices and files.

use crate::{generate, pursuit, shell};

/// An override, an isolate, a mark, a space without width, a line separator and a tag.
const HIDDEN: [char; 6] = ['\u{202e}', '\u{2067}', '\u{61c}', '\u{200b}', '\u{2028}', '\u{e0041}'];

/// A path of three vertices, whose middle one has a hidden character in its name.
fn path_through(name: &str) -> String {
    format!("from,to\nx,{name}\n{name},y\n")
}

#[test]
fn prose_shows_hidden_characters_as_escapes() {
    for hidden in HIDDEN {
        let name = format!("a{hidden}b");
        for command in [
            "explain --bob x --alice y",
            "explain --bob x --alice y --dot",
            "draw --alice y --dot",
            "copwin",
            "cops --explain",
        ] {
            let text = pursuit(&format!("{command} --undirected"), path_through(&name)).ok();
            assert!(text.contains(&hidden.escape_default().to_string()), "{command}: {text}");
            assert!(!text.contains(hidden), "{command}: {text}");
        }
    }
}

#[test]
fn joiners_and_other_scripts_are_shown_as_they_are() {
    for name in ["می\u{200c}رود", "שלום", "👩\u{200d}🚀", "❤\u{fe0f}"] {
        assert!(pursuit("copwin --undirected", path_through(name)).ok().contains(name));
    }
}

#[test]
fn data_keeps_names_exact() {
    for hidden in HIDDEN {
        let name = format!("a{hidden}b");
        let run = |command| pursuit(&format!("{command} --undirected"), path_through(&name));
        for (command, key) in [("copwin --json", "start"), ("table --json --bob x", "alice")] {
            assert!(!run(command).ok().contains(hidden));
            assert_eq!(run(command).json()[0][key], name);
        }
        assert!(run("table").ok().contains(&format!("\nx,{name},bob,")));
        assert!(run("--alice y --allow-pass --losing").ok().lines().any(|line| line == name));
    }
}

#[test]
fn messages_show_hidden_characters_as_escapes() {
    let name = "a\u{202e}b";
    let folder = tempfile::tempdir().unwrap();
    for ran in [
        pursuit(&format!("--{name}"), ""),
        pursuit(&format!("--threads {name}"), ""),
        generate(name),
        shell(&format!("pursuit-gen path -n 3 --seed 1 -o {name}/x"), folder.path()),
        shell(&format!("pursuit judge {name} -- pursuit"), folder.path()),
    ] {
        ran.fails(2, r"a\u{202e}b");
        assert!(!ran.err.contains(name), "{ran:?}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_terminal_gets_escapes_also_in_data() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("g.csv"), path_through("a\u{202e}b")).unwrap();
    let text = shell("script -qec 'pursuit table g.csv' typescript", folder.path()).ok();
    assert!(text.contains(r"x,a\u{202e}b,bob,") && !text.contains('\u{202e}'), "{text}");
}
