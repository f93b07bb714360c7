//! For problem setters and testers: a validator, test sets, a shrinker, and the parts of a stress test.

mod bounds;
mod shrink;
mod suite;
mod test_set;
mod validate;

pub use bounds::Bounds;
pub use shrink::shrink;
pub use test_set::{Test, TestSet};
pub use validate::{InputSize, ValidateError, validate};
// For the programs.
#[doc(hidden)]
pub use suite::Suite;
