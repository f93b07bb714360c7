//! How many tests a Polygon package must have. A standard package leaves out those that are generated.

use std::collections::HashSet;
use std::error::Error;
use std::ffi::OsStr;
use std::fs::File;
use std::io;
use std::path::Path;

use pursuit::format::quote;
use quick_xml::Reader;
use quick_xml::events::Event;

use super::{bad, is_input, paths_in};
use crate::input::decoded;
use crate::shared::Result;

const DESCRIPTOR: &str = "problem.xml";

/// The name of the testset on which programs are judged, and of its folder.
pub(super) const TESTS: &str = "tests";

pub(super) fn is_package(folder: &Path) -> bool {
    let promises_tests = || matches!(test_count(folder, OsStr::new(TESTS)), Ok(Some(1..)));
    folder.join(DESCRIPTOR).is_file() && (folder.join(TESTS).is_dir() || promises_tests())
}

/// Fails if `package` has a `problem.xml`, and lacks a test that this counts in `testset`.
pub(super) fn check_count(package: &Path, testset: &OsStr) -> Result<()> {
    let descriptor = package.join(DESCRIPTOR);
    if !descriptor.is_file() {
        return Ok(());
    }
    let count = test_count(package, testset)
        .map_err(|error| bad(&descriptor, format!("cannot read the number of tests: {error}")))?
        .unwrap_or(0);
    let folder = package.join(testset);
    let number = |path: &Path| path.file_stem()?.to_str()?.parse().ok();
    let present: HashSet<u64> =
        paths_in(&folder).filter(|path| is_input(path)).filter_map(|path| number(&path)).collect();
    let Some(missing) = (1..=count).find(|number| !present.contains(number)) else { return Ok(()) };
    let why = format!(
        "test {missing} is missing, of the {count} that {DESCRIPTOR} counts; take a full package, \
         or run its doall.sh"
    );
    Err(bad(&folder, why))
}

/// The `<test-count>` of the testset of that name. The checker and the validator have testsets too,
/// but those have no name.
fn test_count(package: &Path, testset: &OsStr) -> std::result::Result<Option<u64>, Box<dyn Error>> {
    let text = io::read_to_string(decoded(File::open(package.join(DESCRIPTOR))?))?;
    let mut reader = Reader::from_str(&text);
    let mut is_in_testset = false;
    loop {
        match reader.read_event()? {
            Event::Start(tag) if tag.name().into_inner() == "testset" => {
                let name = tag.try_get_attribute("name")?;
                is_in_testset = name.is_some_and(|name| *testset == *name.value);
            }
            Event::Start(tag) if is_in_testset && tag.name().into_inner() == "test-count" => {
                let count = reader.read_text(tag.name())?.into_inner();
                let why = |_| format!("<test-count> holds {}, which is no number", quote(&*count));
                return Ok(Some(count.trim().parse().map_err(why)?));
            }
            Event::Eof => return Ok(None),
            _ => {}
        }
    }
}
