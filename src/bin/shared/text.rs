//! Showing users' text, such as the names of vertices and files, so that it cannot mislead.

/// Whether a character drives the terminal, changes the direction of the text, or cannot be seen.
///
/// Besides controls and separators of lines, these are Unicode's default ignorable code points. The
/// joiners and variation selectors among those are left out, since Persian, Indic scripts and emoji
/// are spelt with them.
pub fn is_hidden(c: char) -> bool {
    c.is_control()
        || matches!(
            c,
            // Marks, embeddings, overrides and isolates of direction.
            '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
            // Separators of lines and paragraphs.
            | '\u{2028}' | '\u{2029}'
            // The soft hyphen, spaces without width, and invisible operators.
            | '\u{ad}' | '\u{34f}' | '\u{180e}' | '\u{200b}' | '\u{2060}'..='\u{2065}' | '\u{feff}'
            // Fillers of Hangul, and silent vowels of Khmer.
            | '\u{115f}' | '\u{1160}' | '\u{3164}' | '\u{ffa0}' | '\u{17b4}' | '\u{17b5}'
            // Controls of shaping, annotation, shorthand and music.
            | '\u{206a}'..='\u{206f}' | '\u{fff0}'..='\u{fffb}'
            | '\u{1bca0}'..='\u{1bca3}' | '\u{1d173}'..='\u{1d17a}'
            // Tags, and what is reserved for more of their kind.
            | '\u{e0000}'..='\u{e00ff}' | '\u{e01f0}'..='\u{e0fff}'
        )
}

/// `text` with each character that `is_unfit` written as an escape, such as `\u{202e}`.
pub fn escaped(text: &str, is_unfit: impl Fn(char) -> bool) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if is_unfit(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// `text` with its hidden characters escaped.
pub fn printable(text: &str) -> String {
    escaped(text, is_hidden)
}
