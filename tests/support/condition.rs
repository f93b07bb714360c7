//! A condition on the size of a case, such as `m>=2n`, behind which a mistake can hide.

use std::ops::RangeInclusive;

use crate::case::Size;

#[derive(Clone, Copy, PartialEq)]
pub enum Quantity {
    Vertices,
    Edges,
    Degree,
}

/// A comparison of a quantity with `factor` × n^`power` / `divisor`, rounded down.
#[derive(Clone, Copy)]
pub struct Condition {
    pub quantity: Quantity,
    relation: &'static str,
    factor: usize,
    power: u32,
    divisor: usize,
}

impl Condition {
    /// Reads `n`, `m` or `degree`, then `<`, `<=`, `>` or `>=`, and then a threshold such as `64`,
    /// `2n`, `n/2` or `n^2/4`.
    pub fn parse(text: &str) -> Option<Self> {
        let relation = ["<=", ">=", "<", ">"].into_iter().find(|sign| text.contains(sign))?;
        let (quantity, threshold) = text.split_once(relation)?;
        let quantity = match quantity {
            "n" => Quantity::Vertices,
            "m" => Quantity::Edges,
            "degree" => Quantity::Degree,
            _ => return None,
        };
        let (product, divisor) = threshold.split_once('/').unwrap_or((threshold, "1"));
        let (factor, power) = match product.split_once('n') {
            None => (product, 0),
            Some((factor, "")) => (factor, 1),
            Some((factor, "^2")) => (factor, 2),
            Some(_) => return None,
        };
        let factor = if factor.is_empty() && power > 0 { 1 } else { factor.parse().ok()? };
        let divisor = divisor.parse().ok().filter(|&divisor| divisor > 0)?;
        Some(Self { quantity, relation, factor, power, divisor })
    }

    /// The values of the quantity that meet the condition in a case of this many vertices.
    pub fn values(&self, vertices: usize) -> RangeInclusive<usize> {
        let threshold = self.factor * vertices.pow(self.power) / self.divisor;
        match self.relation {
            "<=" => 0..=threshold,
            ">=" => threshold..=usize::MAX,
            ">" => threshold + 1..=usize::MAX,
            // No value is below 0, which takes an empty range to say.
            _ => usize::from(threshold == 0)..=threshold.saturating_sub(1),
        }
    }

    pub fn holds(&self, size: Size) -> bool {
        let value = match self.quantity {
            Quantity::Vertices => size.vertices,
            Quantity::Edges => size.edges,
            Quantity::Degree => size.degree,
        };
        self.values(size.vertices).contains(&value)
    }
}
