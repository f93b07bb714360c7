//! Ways to gain trust: a verifier for one solution, and the parts of a stress test.

mod claim;
mod engines;
mod shrink;
mod suite;
mod verify;
#[cfg(test)]
mod verify_tests;
mod walks;

#[cfg(test)]
pub(crate) use engines::random_tuning;
pub use engines::{Difference, Trial, difference};
pub use shrink::shrink;
pub use suite::Suite;
pub use verify::{VerifyError, verify};
