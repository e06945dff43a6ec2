//! Fonts: which glyphs a text takes, and how wide it is.

mod kerning;

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::io::Read;
use std::path::Path;
use std::rc::Rc;

use ttf_parser::{Face, GlyphId, Permissions};
use unicode_normalization::UnicodeNormalization;

use self::kerning::Kerning;
use crate::base::error::{Error, Result};
use crate::base::files;
use crate::puzzle::drawing::{Drawing, Shape};

/// Room for a collection with Chinese, Japanese and Korean.
const MAX_FILE_BYTES: usize = 64 << 20;
/// The glyph that every font has for a letter that it lacks.
const MISSING: GlyphId = GlyphId(0);

pub(crate) fn read_font_file(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    files::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|cause| Error::unreadable(path.display(), &cause))?;
    if bytes.len() > MAX_FILE_BYTES {
        let cause = format!("the file is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20);
        return Err(Error::input(cause).in_file(path.display()));
    }
    Ok(bytes)
}

pub(crate) struct Font<'a> {
    /// What messages call it.
    pub(super) name: String,
    pub(super) bytes: &'a [u8],
    pub(super) face: Face<'a>,
    /// In ems.
    pub(super) digit_height: f32,
    kerning: Kerning<'a>,
    /// A book repeats the same few texts a hundred thousand times.
    runs: RefCell<HashMap<String, Rc<Run>>>,
}

/// A text in glyphs. Lengths are ems.
pub(super) struct Run {
    pub glyphs: Vec<Glyph>,
    pub width: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Glyph {
    pub id: GlyphId,
    pub letter: char,
    /// How much further from the glyph before it stands than usual.
    pub kerning: f32,
}

impl<'a> Font<'a> {
    /// Reads a TrueType or OpenType font, or the first one of a collection.
    pub(crate) fn parse(bytes: &'a [u8], name: &str) -> Result<Self> {
        let refuse = |cause: &str| Err(Error::input(cause).in_file(name));
        if bytes.starts_with(b"wOF") {
            return refuse("this is a web font; take its .ttf or .otf file");
        }
        let face = match Face::parse(bytes, 0) {
            Ok(face) => face,
            Err(cause) => return refuse(&format!("this is no TrueType or OpenType font: {cause}")),
        };
        let tables = face.tables();
        let forbids = |terms: ttf_parser::os2::Table| {
            terms.permissions() == Some(Permissions::Restricted)
                || !terms.is_subsetting_allowed()
                || !terms.is_outline_embedding_allowed()
        };
        if tables.glyf.is_none() && tables.cff.is_none() {
            return refuse("the font has no outlines that a PDF can hold; take a static .ttf or .otf file");
        } else if tables.os2.is_some_and(forbids) {
            return refuse("the font's licence flags forbid embedding a subset of it");
        }
        let one = face.glyph_index('1').and_then(|id| face.glyph_bounding_box(id));
        let digit_height = one.map_or(0.7, |bounds| f32::from(bounds.y_max) / f32::from(face.units_per_em()));
        let kerning = Kerning::of(&face);
        Ok(Self { name: name.to_owned(), bytes, face, digit_height, kerning, runs: RefCell::default() })
    }

    pub(super) fn ems(&self, units: impl Into<f32>) -> f32 {
        units.into() / f32::from(self.face.units_per_em())
    }

    pub(super) fn advance(&self, id: GlyphId) -> f32 {
        self.ems(self.face.glyph_hor_advance(id).unwrap_or(0))
    }

    pub(super) fn run(&self, text: &str) -> Rc<Run> {
        if let Some(run) = self.runs.borrow().get(text) {
            return Rc::clone(run);
        }
        let run = Rc::new(self.set(text));
        self.runs.borrow_mut().insert(text.to_owned(), Rc::clone(&run));
        run
    }

    fn set(&self, text: &str) -> Run {
        let mut run = Run { glyphs: Vec::new(), width: 0.0 };
        for letter in text.nfc().filter(|&letter| !is_invisible(letter)) {
            let letter = if letter.is_whitespace() { ' ' } else { letter };
            let id = self.face.glyph_index(letter).filter(|_| !letter.is_control()).unwrap_or(MISSING);
            let kerning = run.glyphs.last().map_or(0.0, |last| self.ems(self.kerning.between(last.id, id)));
            run.width += kerning + self.advance(id);
            run.glyphs.push(Glyph { id, letter, kerning });
        }
        run
    }

    /// Fails if the text would not print as it was written.
    fn check(&self, text: &str) -> Result<()> {
        let run = self.run(text);
        let missing = run.glyphs.iter().filter(|glyph| glyph.id == MISSING).map(|glyph| glyph.letter);
        let missing = BTreeSet::from_iter(missing);
        if run.glyphs.iter().any(|glyph| needs_shaping(glyph.letter)) {
            Err(Error::input(format!(
                "\"{text}\" cannot be printed: its script runs from right to left, or joins or reorders its letters"
            )))
        } else if missing.is_empty() {
            Ok(())
        } else {
            let named =
                missing.iter().take(8).map(|&letter| format!("{letter} (U+{:04X})", u32::from(letter)));
            let (named, more) =
                (Vec::from_iter(named).join(", "), if missing.len() > 8 { " and more" } else { "" });
            let cause =
                format!("the font lacks {named}{more} for \"{text}\"; choose another font or other words");
            Err(Error::input(cause).in_file(&self.name))
        }
    }
}

/// Soft hyphens, marks of direction and the like, which come along when text is pasted.
fn is_invisible(letter: char) -> bool {
    matches!(letter, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

/// Hebrew, Arabic and the scripts of South and South East Asia, which come out wrong letter by letter.
fn needs_shaping(letter: char) -> bool {
    matches!(letter, '\u{590}'..='\u{109f}' | '\u{1780}'..='\u{18af}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
}

pub(crate) struct Fonts<'a> {
    pub regular: Font<'a>,
    /// Without it, the regular font is thickened.
    pub bold: Option<Font<'a>>,
}

impl<'a> Fonts<'a> {
    /// Noto Sans, whose digits are those of a first reader: the 1 has an upstroke and no foot.
    pub(crate) fn built_in() -> Result<Self> {
        let bold = Font::parse(notosans::BOLD_TTF, "Noto Sans")?;
        Ok(Self { regular: Font::parse(notosans::REGULAR_TTF, "Noto Sans")?, bold: Some(bold) })
    }

    pub(super) fn get(&self, bold: bool) -> &Font<'a> {
        self.bold.as_ref().filter(|_| bold).unwrap_or(&self.regular)
    }

    pub(super) fn width(&self, text: &str, size: f32, bold: bool) -> f32 {
        self.get(bold).run(text).width * size
    }

    /// `size`, or less if the text would be wider than `max_width`.
    pub(super) fn fitted_size(&self, text: &str, size: f32, bold: bool, max_width: f32) -> f32 {
        let wanted = self.width(text, size, bold);
        if wanted > max_width { size * max_width / wanted } else { size }
    }

    /// The size at which the smallest text of a drawing is printed.
    pub(super) fn smallest_type(&self, drawing: &Drawing) -> f32 {
        let sizes = drawing.shapes.iter().filter_map(|shape| match *shape {
            Shape::Text { size, max_width, ref text, bold, .. } => {
                Some(self.fitted_size(text, size, bold, max_width))
            }
            _ => None,
        });
        sizes.fold(f32::INFINITY, f32::min)
    }

    /// Breaks the text into lines of at most `max_width`: at its line ends, at spaces, and within a
    /// word only if that is longer than a line.
    pub(super) fn wrap(&self, text: &str, size: f32, bold: bool, max_width: f32) -> Vec<String> {
        let fits = |line: &str| self.get(bold).set(line).width * size <= max_width;
        let mut lines = Vec::new();
        for paragraph in text.lines() {
            let mut line = String::new();
            for word in paragraph.split_ascii_whitespace() {
                if !line.is_empty() && fits(&format!("{line} {word}")) {
                    line.extend([" ", word]);
                    continue;
                }
                lines.extend((!line.is_empty()).then(|| std::mem::take(&mut line)));
                for letter in word.nfc() {
                    if !line.is_empty() && !fits(&format!("{line}{letter}")) {
                        lines.push(std::mem::take(&mut line));
                    }
                    line.push(letter);
                }
            }
            lines.push(line);
        }
        lines
    }

    /// Fails on the first text that would not print as it was written.
    pub(super) fn check(&self, pages: &[Drawing]) -> Result<()> {
        pages.iter().flat_map(|page| &page.shapes).try_for_each(|shape| match shape {
            Shape::Text { text, bold, .. } => self.get(*bold).check(text),
            _ => Ok(()),
        })
    }
}
