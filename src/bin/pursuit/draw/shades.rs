//! The classes of starts that a picture tells apart: up to nine bands of lengths where Bob is caught
//! or stuck, and one for each other outcome.

use indicatif::HumanCount;
use pursuit::Fate;

use crate::console::counted;
use crate::picture::Colour;
use crate::picture::svg::Fill;

/// From a quick loss to a long one. They grow lighter step by step, so the order needs no hue.
const RAMP: [Colour; 9] = [
    Colour(0xb8, 0x24, 0x24),
    Colour(0xd0, 0x3a, 0x22),
    Colour(0xe2, 0x52, 0x22),
    Colour(0xf2, 0x70, 0x2a),
    Colour(0xf9, 0x8e, 0x38),
    Colour(0xfc, 0xac, 0x50),
    Colour(0xfd, 0xc7, 0x70),
    Colour(0xfe, 0xdf, 0x96),
    Colour(0xff, 0xf3, 0xc2),
];

/// Where Alice cannot force the end. Fates with the same symbol never occur together.
const OTHERS: [(Fate, char, Fill, &str); 5] = [
    (Fate::Exits, '+', Fill::Plain(Colour(0x7c, 0xbf, 0xec)), "Bob reaches an exit"),
    (Fate::Dodges, '.', SAFE, "Bob only dodges"),
    (Fate::Safe, '.', SAFE, "Bob is safe"),
    (Fate::Draw, '-', ENDLESS, "a draw"),
    (Fate::HeldOff, '-', ENDLESS, "Alice wins by endless play"),
];
const SAFE: Fill = Fill::Dotted(Colour(0xc9, 0xe6, 0xfa));
const ENDLESS: Fill = Fill::Dashed(Colour(0xdd, 0xdd, 0xdd));

/// The plies until Bob is caught or stuck, if she can force that.
pub(super) fn lasts(fate: Fate) -> Option<u64> {
    if let Fate::Lasts(plies) = fate { Some(plies) } else { None }
}

pub(super) struct Shade {
    /// On the terminal.
    pub(super) symbol: char,
    pub(super) fill: Fill,
    pub(super) meaning: String,
    /// Its fate, or the last of a band.
    last: Fate,
}

impl Shade {
    pub(super) fn colour(&self) -> Colour {
        let (Fill::Plain(colour) | Fill::Dotted(colour) | Fill::Dashed(colour)) = self.fill;
        colour
    }
}

/// The shades that some start has, the quickest loss first.
pub(super) struct Shades(pub(super) Vec<Shade>);

impl Shades {
    /// For the fate of each start. If Alice `can_be_stuck`, that may be how Bob ends the game.
    pub(super) fn new(starts: impl Iterator<Item = Fate> + Clone, can_be_stuck: bool) -> Self {
        let mut lengths: Vec<_> = starts.clone().filter_map(lasts).collect();
        lengths.sort_unstable();
        let (least, most) =
            (lengths.first().map_or(0, |&first| first), lengths.last().map_or(0, |&last| last));
        let is_few = lengths.chunk_by(u64::eq).count() <= RAMP.len();
        let width = if is_few { 1 } else { (most - least + 1).div_ceil(RAMP.len() as u64) };
        let bands: Vec<_> =
            lengths.chunk_by(|one, next| (one - least) / width == (next - least) / width).collect();
        let band = |(index, band): (usize, &&[u64])| {
            let (least, most) = (band[0], band[band.len() - 1]);
            let from =
                if least < most { format!("{} to ", HumanCount(least)) } else { String::new() };
            let (plies, starts) =
                (counted(most, "ply", "plies"), counted(band.len() as u64, "start", "starts"));
            Shade {
                symbol: char::from(b'1' + index as u8),
                fill: Fill::Plain(RAMP[index * (RAMP.len() - 1) / (bands.len() - 1).max(1)]),
                meaning: format!("Bob lasts {from}{plies} ({starts})"),
                last: Fate::Lasts(most),
            }
        };
        let others = OTHERS.iter().filter_map(|&(last, symbol, fill, meaning)| {
            let count = starts.clone().filter(|&fate| fate == last).count();
            let or = if last == Fate::Exits && can_be_stuck { " or leaves her stuck" } else { "" };
            let meaning = format!("{meaning}{or} ({})", counted(count as u64, "start", "starts"));
            (count > 0).then_some(Shade { symbol, fill, meaning, last })
        });
        Self(bands.iter().enumerate().map(band).chain(others).collect())
    }

    /// The shade of one of the starts that it was made for.
    pub(super) fn of(&self, fate: Fate) -> &Shade {
        self.0.iter().find(|shade| shade.last >= fate).expect("each start has its shade")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_lengths_get_at_most_nine_bands_in_order() {
        for (count, step) in (1..60).flat_map(|count| [(count, 1), (count, 2), (count, 1000)]) {
            let lengths = (0..count).map(|index| Fate::Lasts(3 + index * step));
            let shades = Shades::new(lengths.clone().chain([Fate::Safe, Fate::Exits]), false);
            let symbols: Vec<_> = lengths.map(|fate| shades.of(fate).symbol).collect();
            assert!(symbols[0] == '1' && symbols.is_sorted() && symbols[symbols.len() - 1] <= '9');
            assert_eq!([Fate::Safe, Fate::Exits].map(|fate| shades.of(fate).symbol), ['.', '+']);
        }
    }
}
