//! Our own methods on trial: each against a plain oracle on seeded graphs, with thresholds drawn at
//! random. The tests run these, and so does `pursuit stress` without a program.

pub(crate) mod arguments;
mod captures;
pub(crate) mod directed;
mod engines;
mod pieces;
mod rules;
pub(crate) mod shapes;

pub use engines::{Trial, difference};
#[cfg(test)]
pub(crate) use engines::{positions, random_tuning};
