//! Both programs, as processes.

mod bench;
#[cfg(unix)]
mod captures;
mod census;
mod cops;
#[cfg(unix)]
mod docs;
#[cfg(unix)]
mod folders;
mod generator;
#[cfg(unix)]
mod hidden_text;
#[cfg(unix)]
mod judge;
mod large;
#[cfg(target_os = "linux")]
mod limits;
#[cfg(target_os = "linux")]
mod process;
mod questions;
mod scale;
mod solve;
mod strategy;
#[cfg(unix)]
mod stress;
mod validate;

use assert_cmd::Command;
use serde_json::Value;

const PURSUIT: &str = env!("CARGO_BIN_EXE_pursuit");
const GENERATOR: &str = env!("CARGO_BIN_EXE_pursuit-gen");

#[derive(Debug)]
struct Ran {
    code: i32,
    out: String,
    err: String,
}

impl Ran {
    fn of(command: &mut Command) -> Self {
        let output = command.timeout(std::time::Duration::from_secs(300)).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code().unwrap_or(-1),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    /// The output of a run that must have gone well, in silence.
    #[track_caller]
    fn ok(self) -> String {
        assert!(self.code == 0 && self.err.is_empty(), "{self:?}");
        self.out
    }

    /// Takes away the line with which `--verify` must end.
    #[track_caller]
    fn verified(mut self) -> Self {
        let note = self.err.rfind("pursuit: --verify found no fault in ");
        self.err.truncate(note.unwrap_or_else(|| panic!("{self:?}")));
        self
    }

    #[track_caller]
    fn json(self) -> Vec<Value> {
        self.ok().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    fn fails(&self, code: i32, message: &str) {
        assert!(self.code == code && self.err.contains(message), "{self:?}");
    }
}

fn pursuit(arguments: &str, input: impl AsRef<[u8]>) -> Ran {
    Ran::of(Command::new(PURSUIT).args(arguments.split_whitespace()).write_stdin(input.as_ref()))
}

fn generate(arguments: &str) -> Ran {
    Ran::of(Command::new(GENERATOR).args(arguments.split_whitespace()))
}

/// Runs a script in `folder`, with both programs on the path. It inherits only the path and the
/// temporary folder, so that it runs alike from a terminal and from a service.
#[cfg(unix)]
fn shell(script: &str, folder: &std::path::Path) -> Ran {
    let programs = std::path::Path::new(PURSUIT).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let mut sh = Command::new("sh");
    sh.env_clear().env("PATH", path).env("TMPDIR", std::env::temp_dir());
    Ran::of(sh.args(["-c", script]).current_dir(folder))
}

#[test]
fn both_programs_describe_themselves() {
    for run in [|arguments| pursuit(arguments, ""), generate] {
        assert!(run("--version").ok().contains(env!("CARGO_PKG_VERSION")));
        assert!(run("--help").ok().contains("Examples:"));
        assert!(run("completions bash").ok().contains("--memory-limit"));
        run("--no-such-flag").fails(2, "--no-such-flag");
    }
}

#[test]
fn the_help_of_each_command_begins_with_its_summary() {
    let help = pursuit("--help", "").ok();
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands: Vec<_> = listed.map_while(|line| line.trim().split_once(' ')).collect();
    assert!(commands.len() > 10, "{help}");
    for (name, summary) in commands.into_iter().filter(|(name, _)| *name != "help") {
        let own = pursuit(&format!("{name} --help"), "").ok();
        assert!(own.starts_with(summary.trim()), "{own}");
    }
}

#[test]
fn the_first_help_has_only_the_common_flags() {
    let [short, full, script] =
        ["--help", "solve --help", "completions bash"].map(|words| pursuit(words, "").ok());
    for flag in
        ["--json", "--counts", "--bob", "--undirected", "--allow-pass", "--threads", "--timeout"]
    {
        assert!(short.contains(&format!("\n      {flag}")), "{flag}: {short}");
    }
    for flag in ["--shard", "--encoding", "--endless", "--verify"] {
        assert!(!short.contains(flag) && full.contains(flag) && script.contains(flag), "{flag}");
    }
    assert_eq!(
        pursuit("--verify --endless bob", "1\n2 1\n1 2\n1 2\n").verified().ok(),
        "Case #1: No\n"
    );
}
