//! What the pictures of `draw`, `explain` and `play` share.

mod mark;
pub mod svg;
pub mod terminal;

use std::borrow::Cow;
use std::fmt;
use std::path::Path;

pub use mark::Mark;
use pursuit::format::{Grid, Names};

use crate::shared::{Failure, Result, check_writable};

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Colour(pub u8, pub u8, pub u8);

/// The players' colours are Okabe and Ito's, which stay apart for the colour-blind.
pub const BOB: Colour = Colour(0x00, 0x72, 0xb2);
pub const ALICE: Colour = Colour(0xd5, 0x5e, 0x00);
pub const WALL: Colour = Colour(0x22, 0x25, 0x2b);
pub const WHITE: Colour = Colour(0xff, 0xff, 0xff);
pub const BLACK: Colour = Colour(0, 0, 0);

impl Colour {
    /// Black or white, whichever can be read on this colour.
    pub fn ink(self) -> Self {
        let lightness = 30 * u32::from(self.0) + 59 * u32::from(self.1) + 11 * u32::from(self.2);
        if lightness > 100 * 128 { BLACK } else { WHITE }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0, self.1, self.2)
    }
}

/// The geometry that `flag` needs.
pub fn grid_for<'a>(flag: &str, names: &'a Names) -> Result<&'a Grid> {
    let why = || format!("{flag} draws a map, and this graph is none; use --dot and Graphviz");
    names.grid().ok_or_else(|| Failure::Input(why()))
}

/// Text as a string of Graphviz, which reads backslash escapes and HTML entities in a label.
pub fn dot_string(text: &str) -> String {
    format!("\"{}\"", dot_text(text))
}

/// The same without the quotes.
pub fn dot_text(text: &str) -> Cow<'_, str> {
    if !text.contains(['\\', '"', '&', '\n']) {
        return text.into();
    }
    let text = text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
    text.replace('\n', "\\n").into()
}

/// Fails if `path` cannot be written, or if its name promises another kind of picture than SVG.
pub fn check_svg(path: &Path) -> Result<()> {
    const OTHERS: [&str; 10] =
        ["png", "jpg", "jpeg", "gif", "webp", "bmp", "tif", "tiff", "pdf", "eps"];
    let extension = path.extension().unwrap_or_default();
    if OTHERS.iter().any(|other| extension.eq_ignore_ascii_case(other)) {
        let why =
            "--svg writes SVG only; name the file .svg, and convert it, such as with rsvg-convert";
        return Err(Failure::Input(why.to_owned()).at(path.display()));
    }
    check_writable(path)
}
