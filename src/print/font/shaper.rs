//! Turns text into the glyphs of one font, with kerning and accents in place.
//!
//! `krilla` can do this while it draws, but it does not tell how wide a text is, which the layout needs
//! first. So this file calls `rustybuzz`, the library that `krilla` uses for it.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use krilla::text::{GlyphId, KrillaGlyph};
use rustybuzz::ttf_parser::Tag;
use rustybuzz::{Direction, Face, Feature, UnicodeBuffer};
use unicode_normalization::UnicodeNormalization;

use super::file::Font;
use crate::base::error::{Error, Result};

/// The id of the box that a font draws for a letter that it lacks.
const MISSING_GLYPH: u32 = 0;
/// An error lists no more missing letters than this.
const MAX_LISTED: usize = 8;

pub(in crate::print) struct Shaper<'a> {
    pub font: &'a Font,
    face: Face<'a>,
    /// As a share of the font size.
    pub digit_height: f32,
    /// A book repeats the same few texts a hundred thousand times, so each is shaped once.
    cache: RefCell<HashMap<String, Rc<ShapedText>>>,
}

/// A text in glyphs. Lengths are shares of the font size.
pub(in crate::print) struct ShapedText {
    /// The text that the glyphs refer to: accents are composed, and invisible letters are gone.
    pub text: String,
    pub glyphs: Vec<KrillaGlyph>,
    pub width: f32,
    /// Why the text would not print as it was written.
    pub fault: Option<Error>,
}

impl<'a> Shaper<'a> {
    pub(super) fn new(font: &'a Font) -> Result<Self> {
        let face = font.face()?;
        let digit_height = match face.glyph_index('1').and_then(|one| face.glyph_bounding_box(one)) {
            Some(bounds) => f32::from(bounds.y_max) / f32::from(face.units_per_em()),
            None => 0.7,
        };
        Ok(Self { font, face: Face::from_face(face), digit_height, cache: RefCell::default() })
    }

    /// Whether the font paints its letters in colours of its own.
    pub(in crate::print) fn has_colors(&self) -> bool {
        self.face.raw_face().table(Tag::from_bytes(b"COLR")).is_some()
    }

    pub(in crate::print) fn shape(&self, text: &str) -> Rc<ShapedText> {
        if let Some(shaped) = self.cache.borrow().get(text) {
            return Rc::clone(shaped);
        }
        let shaped = Rc::new(self.shape_uncached(text));
        self.cache.borrow_mut().insert(text.to_owned(), Rc::clone(&shaped));
        shaped
    }

    /// Cuts a word into pieces of at most `max_width` font sizes. A word that fits stays as it is.
    pub(super) fn break_word(&self, word: &str, max_width: f32) -> Vec<String> {
        let shaped = self.shape(word);
        if shaped.width <= max_width {
            return vec![word.to_owned()];
        }
        let mut pieces = Vec::new();
        let mut start = 0;
        let mut width = 0.0;
        // A letter and its accents are several glyphs with one range, and stay together.
        for letter in shaped.glyphs.chunk_by(|glyph, next| glyph.text_range == next.text_range) {
            let advance: f32 = letter.iter().map(|glyph| glyph.x_advance).sum();
            let at = letter[0].text_range.start;
            if at > start && width + advance > max_width {
                pieces.push(shaped.text[start..at].to_owned());
                start = at;
                width = 0.0;
            }
            width += advance;
        }
        pieces.push(shaped.text[start..].to_owned());
        pieces
    }

    fn shape_uncached(&self, typed: &str) -> ShapedText {
        let visible = typed.chars().filter(|&letter| !is_invisible(letter)).nfc();
        let text: String = visible.map(|letter| if letter.is_whitespace() { ' ' } else { letter }).collect();
        let glyphs = self.glyphs(&text);
        let width = glyphs.iter().map(|glyph| glyph.x_advance).sum();
        let fault = self.check(&text, &glyphs).err();
        ShapedText { text, glyphs, width, fault }
    }

    fn glyphs(&self, text: &str) -> Vec<KrillaGlyph> {
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(text);
        buffer.set_direction(Direction::LeftToRight);
        // Children who learn to read need to see f and i as two letters.
        let no_ligatures = [b"liga", b"clig"].map(|tag| Feature::new(Tag::from_bytes(tag), 0, ..));
        let shaped = rustybuzz::shape(&self.face, &no_ligatures, buffer);

        // Each glyph knows the byte at which its letters start. They end where the next letters start.
        let starts: BTreeSet<usize> =
            shaped.glyph_infos().iter().map(|glyph| glyph.cluster as usize).collect();
        let share = |units: i32| units as f32 / self.face.units_per_em() as f32;
        let mut glyphs = Vec::new();
        for (glyph, position) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()) {
            let start = glyph.cluster as usize;
            let end = starts.range(start + 1..).next().copied().unwrap_or(text.len());
            glyphs.push(KrillaGlyph {
                glyph_id: GlyphId::new(glyph.glyph_id),
                text_range: start..end,
                x_advance: share(position.x_advance),
                y_advance: share(position.y_advance),
                x_offset: share(position.x_offset),
                y_offset: share(position.y_offset),
                location: None,
            });
        }
        glyphs
    }

    /// Fails if the text would not print as it was written.
    fn check(&self, text: &str, glyphs: &[KrillaGlyph]) -> Result<()> {
        if text.chars().any(is_of_complex_script) {
            return Err(Error::input(format!(
                "\"{text}\" cannot be printed: its script runs from right to left, or joins or reorders its letters"
            )));
        }
        // Some fonts have a blank glyph for control characters, which would hide them.
        let mut missing: BTreeSet<char> = text.chars().filter(|letter| letter.is_control()).collect();
        for glyph in glyphs.iter().filter(|glyph| glyph.glyph_id.to_u32() == MISSING_GLYPH) {
            let letters = text[glyph.text_range.clone()].chars();
            let lacking: Vec<char> =
                letters.clone().filter(|&letter| self.face.glyph_index(letter).is_none()).collect();
            if lacking.is_empty() {
                missing.extend(letters);
            } else {
                missing.extend(lacking);
            }
        }
        if missing.is_empty() {
            return Ok(());
        }
        let named =
            missing.iter().take(MAX_LISTED).map(|&letter| format!("{letter} (U+{:04X})", u32::from(letter)));
        let named = Vec::from_iter(named).join(", ");
        let more = if missing.len() > MAX_LISTED { " and more" } else { "" };
        Err(self.font.error(format!(
            "the font lacks {named}{more} for \"{text}\"; choose another font or other words"
        )))
    }
}

/// Soft hyphens, marks of direction and the like, which come along when text is pasted.
fn is_invisible(letter: char) -> bool {
    matches!(letter, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

/// Hebrew, Arabic and the scripts of South and South East Asia. A line is shaped as one script from left
/// to right, and is broken at spaces, so these would come out wrong beside numbers and Latin words.
fn is_of_complex_script(letter: char) -> bool {
    matches!(letter, '\u{590}'..='\u{109f}' | '\u{1780}'..='\u{18af}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
}
