//! Whole censuses. They need nauty's geng and GNU parallel, which `.ci/run` installs.

use crate::shell;

/// Writes `go`, which stands in for ssh: it drops the login, and runs the command in the home folder
/// `far`. Like sshd it sets `SHELL`, without which parallel runs no job there and still exits 0.
const REMOTE: &str = r#"mkdir far; printf '#!/bin/sh\nshift; [ "$1" = -- ] && shift; cd ~/far && exec env HOME=$PWD SHELL=/bin/sh sh -c "$*"\n' > go; chmod +x go"#;

/// Debian calls geng otherwise than nauty does.
fn with_geng(script: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let setup = "ln -s \"$(command -v geng || command -v nauty-geng)\" geng; export PATH=$PWD:$PATH HOME=$PWD TMPDIR=$PWD";
    let ran = shell(&format!("set -e; {setup}\n{script}"), folder.path());
    assert_eq!(ran.code, 0, "{ran:?}");
    ran.out
}

#[test]
#[ignore = "needs geng"]
fn only_the_petersen_graph_needs_three_cops_on_ten_vertices() {
    let found = with_geng("geng -cq 10 | pursuit cops --filter 'cop_number>=3'");
    // It is the one cubic graph of girth five on ten vertices.
    assert_eq!(found, with_geng("geng -cqtf -d3 -D3 10"));
    assert_eq!(found.lines().count(), 1);
}

/// The manual's recipe on `vertices` in six shards, with more `flags` for parallel.
fn census(vertices: u32, flags: &str) -> String {
    let page = include_str!("../../docs/cops-and-rules.md");
    let census = page.split("```sh\n").nth(1).unwrap().split("```").next().unwrap();
    let census = census.replace("-cq 12", &format!("-cq {vertices}")).replace("/1000", "/6");
    census.replace("0 999", "0 5").replace("| parallel", &format!("| parallel {flags}"))
}

#[test]
#[ignore = "needs geng and GNU parallel"]
fn the_manuals_census_resumes_and_adds_up() {
    // At first geng fails on one shard, after it has written some graphs.
    let script = format!(
        "mv geng real; printf '#!/bin/sh\\n./real \"$@\" && {{ [ $3 != 4/6 ] || [ -e mended ]; }}\\n' > geng; chmod +x geng
        cat > census <<'END'\n{}END
        bash census > first 2>&1 && exit 1
        grep -q graphs first && exit 1
        touch mended; bash census; cat census-*/jobs.log | wc -l",
        census(8, "")
    );
    let whole = with_geng("geng -cq 8 | pursuit cops --summary");
    let counts = |text: &str| {
        text.lines().map(|line| line.split_whitespace().take(2).collect()).collect::<Vec<String>>()
    };
    assert!(whole.starts_with("11,117 graphs"));
    // The log has its head, six jobs, and one of them again.
    assert_eq!(counts(&with_geng(&script)), counts(&(whole + "8")));
}

#[test]
#[ignore = "needs geng and GNU parallel"]
fn two_censuses_share_a_folder_and_need_none_on_another_machine() {
    let (six, seven) = (census(6, ""), census(7, "--sshlogin \"2/$PWD/go far\""));
    let totals = with_geng(&format!("{REMOTE}\n{six}{seven}"));
    assert!(totals.starts_with("112 graphs") && totals.contains("\n853 graphs"), "{totals}");
}

#[test]
#[ignore = "needs geng"]
fn the_census_in_the_help_has_no_total_if_a_geng_dies() {
    let help = crate::pursuit("cops --help", "").ok();
    let line = |word| help.lines().find(|line| line.contains(word)).unwrap();
    let shard = line("--shard 3/8").replace("-cq 10", "-cq 7").replace('3', "$i");
    let census = format!(
        "cat > census <<'END'\n{}\nfor i in $(seq 0 7); do {shard}; done\n{}\nEND\n",
        line("pipefail"),
        line("pursuit cops --merge")
    );
    assert!(with_geng(&format!("{census}bash census")).starts_with("853 graphs"));
    let dies =
        r#"mv geng real; printf '#!/bin/sh\n./real "$@"; [ $3 != 4/8 ]\n' > geng; chmod +x geng"#;
    let report = with_geng(&format!("{census}{dies}; ! bash census 2>&1"));
    assert!(report.contains("shard 4/8 is missing"), "{report}");
}

/// The manual's recipe for the counts of `web.txt`.
fn counts() -> &'static str {
    let page = include_str!("../../docs/large-graphs.md");
    page.split("```sh\n").nth(1).unwrap().split("```").next().unwrap()
}

#[test]
#[ignore = "needs GNU parallel"]
fn the_manuals_counts_read_the_same_file_on_another_machine() {
    let files = "mkdir work far/work; echo 'a b' > far/web.txt; printf 'a b\\nb c\\n' | tee far/work/web.txt > work/web.txt";
    let recipe = counts().replace("| parallel", "| parallel --sshlogin \"2/$HOME/go far\"");
    let summary = with_geng(&format!("{REMOTE}\n{files}\ncd work\n{recipe}"));
    assert!(summary.starts_with("3 vertices"), "{summary}");
}

#[test]
#[ignore = "needs GNU parallel"]
fn the_manuals_counts_resume_after_a_shard_is_killed() {
    let recipe = counts();
    let graph = "pursuit-gen rmat -n 5000 --seed 1 --allow-pass | sed '1,2d;$d' > web.txt";
    let script = format!(
        r#"{graph}
        printf '#!/bin/sh\n[ "$5" = 3/8 ] && [ ! -e mended ] && kill -9 $$\nexec %s "$@"\n' "$(command -v pursuit)" > pursuit
        chmod +x pursuit
        cat > counts <<'END'
{recipe}END
        bash counts > first 2>&1 && exit 1
        grep -q vertices first && exit 1
        touch mended; bash counts; cat counts-*/jobs.log | wc -l"#
    );
    // The log has its head, eight jobs, and one of them again.
    assert_eq!(
        with_geng(&script),
        with_geng(&format!("{graph}; pursuit web.txt --engine sweep; echo 10"))
    );
}
