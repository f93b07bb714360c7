//! Runs a user's program on an input and gives the verdict, for `stress`, `judge` and `bench`.

mod descendants;
mod launch;
mod limits;
mod process;
#[cfg(unix)]
pub mod stopwatch;
mod verdict;

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{BufWriter, Write};

pub use limits::{LimitArgs, Limits, Usage};
pub use verdict::{Fault, Verdict};

use crate::shared::text::is_hidden;
use crate::shared::{Failure, Result};

/// Output beyond the answers that a program may print before it is stopped, besides a few times
/// their own length for extra spaces and blank lines.
const SPARE_OUTPUT: usize = 1 << 16;

// Any number of programs.
#[derive(clap::Args, Debug)]
pub struct ProgramArgs {
    /// A program as one string, which is split into words at spaces and quotes; may be repeated
    #[arg(long = "program", value_name = "COMMAND", value_parser = split_words)]
    programs: Vec<Words>,

    /// A program with its arguments; another -- begins the next
    #[arg(last = true, value_name = "COMMAND")]
    commands: Vec<OsString>,
}

#[derive(Clone, Debug)]
struct Words(Vec<OsString>);

fn split_words(text: &str) -> std::result::Result<Words, &'static str> {
    let words = shlex::split(text).ok_or("a quote is not closed")?;
    if words.is_empty() {
        return Err("the command is empty");
    }
    Ok(Words(words.into_iter().map(OsString::from).collect()))
}

impl ProgramArgs {
    /// Those of `--program` come first.
    pub fn programs(&self, limits: Limits) -> Result<Vec<Program>> {
        let quoted = self.programs.iter().map(|words| Program::new(&words.0, limits));
        let commands = self.commands.split(|word| word == "--").filter(|words| !words.is_empty());
        let plain = commands.enumerate().map(|(index, words)| {
            Program::new(words, limits).map_err(|failure| match index {
                0 => failure,
                _ => failure.at("each -- begins a program, unless its command is in --program"),
            })
        });
        quoted.chain(plain).collect()
    }
}

/// A command that runs as it is, with no shell.
#[derive(Clone)]
pub struct Program {
    command: Vec<OsString>,
    pub limits: Limits,
}

/// How one run went.
pub struct Attempt {
    pub fault: Option<Fault>,
    pub usage: Usage,
}

/// An input as a file without a name. Judges give a program a file too, and not a pipe.
pub fn input_file(write: impl FnOnce(&mut dyn Write) -> std::io::Result<()>) -> Result<File> {
    let written = tempfile::tempfile().and_then(|file| {
        let mut out = BufWriter::with_capacity(1 << 16, &file);
        write(&mut out).and_then(|()| out.flush())?;
        drop(out);
        Ok(file)
    });
    written.map_err(|error| Failure::from(error).at("a temporary file for the program's input"))
}

impl Program {
    /// `command` is not empty. This fails if it is plain that it cannot start.
    pub fn new(command: &[OsString], limits: Limits) -> Result<Self> {
        launch::check(&command[0])?;
        Ok(Self { command: command.to_vec(), limits })
    }

    /// `answers` is the right output.
    pub fn attempt(&self, input: &File, answers: &str) -> Result<Attempt> {
        let output_limit = SPARE_OUTPUT + 4 * answers.len();
        let outcome = process::run(&self.command, input, &self.limits, output_limit)
            .map_err(|error| launch::failure(&self.command[0], &error))?;
        Ok(Attempt { fault: verdict::judge(&outcome, answers, &self.limits), usage: outcome.usage })
    }

    /// The command as it would be typed.
    pub fn line(&self) -> String {
        for_shell(&self.command)
    }
}

/// Words as a POSIX shell must be given them.
pub fn for_shell(words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> String {
    words.into_iter().map(|word| quoted(word.as_ref())).collect::<Vec<_>>().join(" ")
}

/// Hidden characters and bytes that are not UTF-8 are left to `printf`, so the line can be shown
/// and pasted. Line ends are not, since the shell would drop them.
fn quoted(word: &OsStr) -> String {
    let printed = |bytes: &[u8]| {
        bytes.iter().map(|byte| format!("\"$(printf '\\{byte:03o}')\"")).collect::<String>()
    };
    let mut line = String::new();
    for chunk in word.as_encoded_bytes().utf8_chunks() {
        let needs_printf = |c: char| is_hidden(c) && c != '\n';
        for part in chunk.valid().split_inclusive(needs_printf) {
            let plain = part.trim_end_matches(needs_printf);
            // Only a zero byte cannot be quoted, and that is a control character.
            line.extend(shlex::try_quote(plain).ok().filter(|_| !plain.is_empty()));
            line += &printed(&part.as_bytes()[plain.len()..]);
        }
        line += &printed(chunk.invalid());
    }
    if line.is_empty() { "''".to_owned() } else { line }
}
