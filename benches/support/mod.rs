//! The graphs that the benchmarks share.

use pursuit::generate::{Family, Generator, Recipe, TestCase};

/// Boards, trees and paths get loops: with them Alice wins everywhere, which is the most work.
pub fn case(family: Family, vertices: u32) -> TestCase {
    let mut recipe = Recipe::new(family, vertices);
    recipe.allow_pass =
        matches!(family, Family::King | Family::Tree | Family::Path | Family::CopWin);
    let mut cases = Generator::new(recipe, 1, 1).expect("a possible recipe");
    cases.next().expect("one case").expect("enough memory")
}
