//! Ways to gain trust: verifiers for a solution and for single answers, and the parts of a stress test.

mod arguments;
mod claim;
mod engines;
mod listing;
mod proofs;
mod shapes;
mod shrink;
mod suite;
mod verifier;
mod verify;
#[cfg(test)]
mod verify_tests;
mod walks;

#[cfg(test)]
pub(crate) use engines::random_tuning;
pub use engines::{Difference, difference};
pub use shrink::shrink;
pub use verifier::Verifier;
pub use verify::{VerifyError, verify};
// For the programs.
#[doc(hidden)]
pub use {engines::Trial, suite::Suite};
