//! The two files of one test.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use pursuit::format::quote;

use super::{bad, has_extension};
use crate::input::decoded;
use crate::shared::{Failure, Result};

pub struct Test {
    /// Its path within the folder, without `.in`.
    pub name: String,
    pub input: PathBuf,
    /// Where its answers are, or should be.
    pub(super) answer_file: PathBuf,
}

impl Test {
    pub fn open(&self) -> Result<File> {
        File::open(&self.input).map_err(|error| bad(&self.input, format!("cannot open: {error}")))
    }

    /// Fails if the input is not plain text. A program gets its bytes as they are, and would be
    /// blamed for failing on them.
    pub fn check_input(&self) -> Result<()> {
        let mut start = Vec::new();
        let read = self.open()?.take(4).read_to_end(&mut start);
        read.map_err(|error| bad(&self.input, format!("cannot read: {error}")))?;
        let why = match start[..] {
            [] => "this input is empty",
            [0xef, 0xbb, 0xbf, ..] | [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => {
                "this input begins with a byte order mark; save it as UTF-8 without one"
            }
            [0x1f, 0x8b, ..] => "this input is gzipped; unpack it",
            _ if start.contains(&0) => {
                "this input has a zero byte, as UTF-16 does; save it as UTF-8"
            }
            _ => return Ok(()),
        };
        Err(bad(&self.input, why))
    }

    /// The right output, in the one spelling that `solve` prints.
    pub fn answers(&self) -> Result<String> {
        let path = &self.answer_file;
        let text = File::open(path)
            .and_then(|file| io::read_to_string(decoded(file)))
            .map_err(|error| self.unreadable_answers(&error))?;
        let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
        let answer = |(case, (number, line)): (u64, (u64, &str))| {
            let (words, label) = (line.split_whitespace().collect::<Vec<_>>(), format!("#{case}:"));
            match words[..] {
                ["Case", found, "Yes" | "No"] if found == label => Ok(words.join(" ") + "\n"),
                _ => {
                    let expected = format!("\"Case {label} Yes\" or \"Case {label} No\"");
                    let why = format!("line {number}: expected {expected}, found {}", quote(line));
                    Err(bad(path, why))
                }
            }
        };
        let answers = (1..).zip(lines).map(answer).collect::<Result<String>>()?;
        if answers.is_empty() { Err(bad(path, "there are no answers in it")) } else { Ok(answers) }
    }

    fn unreadable_answers(&self, error: &io::Error) -> Failure {
        let path = &self.answer_file;
        let advice = if has_extension(path, "ans") && path.with_extension("out").exists() {
            "this set keeps its answers in .ans files, so the .out beside it is taken for some \
             program's output; rename that if it is right"
        } else if has_extension(path, "a") {
            "a file named by a number is a test's input, and pursuit solve writes its answers"
        } else {
            "pursuit solve writes answers"
        };
        bad(path, format!("cannot read: {error}; {advice}"))
    }
}
