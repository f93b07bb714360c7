//! The tests that `--only` asks for.

use std::ops::RangeInclusive;
use std::str::FromStr;

use pursuit::format::quote;

use crate::shared::{Failure, Result};
use crate::test_folder::Test;

/// One item of `--only`.
#[derive(Clone, Debug)]
pub(super) struct Selector {
    text: String,
    /// The numbers that the text stands for, if it is a number or a range.
    numbers: Option<RangeInclusive<u64>>,
}

impl FromStr for Selector {
    type Err = &'static str;

    fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
        let text = text.trim();
        if text.is_empty() {
            return Err("expected a number, a range such as 9-12, or a part of a name");
        }
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        let numbers = first.parse().ok().zip(last.parse().ok()).map(|(first, last)| first..=last);
        Ok(Self { text: text.to_owned(), numbers })
    }
}

impl Selector {
    fn matches(&self, test: &Test) -> bool {
        match &self.numbers {
            // A test may itself have a name such as `2-1`.
            Some(numbers) => {
                test.name == self.text || number(test).is_some_and(|own| numbers.contains(&own))
            }
            // The shell completes a name to the path of its input.
            None => test.name.contains(&self.text) || test.input.ends_with(&self.text),
        }
    }
}

/// The first number in the name of the test's file, by which the tests of a folder are also sorted.
fn number(test: &Test) -> Option<u64> {
    let name = test.input.file_name()?.to_string_lossy();
    let mut numbers = name.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty());
    numbers.next()?.parse().ok()
}

/// The tests that some selector matches, or all tests if there is no selector.
///
/// It fails if a selector matches no test, since a misspelt name would let a wrong program pass.
pub(super) fn keep(mut tests: Vec<Test>, selectors: &[Selector]) -> Result<Vec<Test>> {
    for selector in selectors {
        if !tests.iter().any(|test| selector.matches(test)) {
            let text = quote(&selector.text);
            return Err(Failure::Input(format!("no test matches {text} of --only")));
        }
    }
    if !selectors.is_empty() {
        tests.retain(|test| selectors.iter().any(|selector| selector.matches(test)));
    }
    Ok(tests)
}
