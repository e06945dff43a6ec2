//! The glyphs of a font that the pages use, and their place in the PDF.

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Finish, Name, Pdf, Rect, Ref, Str};
use subsetter::GlyphRemapper;
use ttf_parser::{RawFace, Tag, name_id};

use super::{deflate, short};
use crate::base::error::{Error, Result};
use crate::base::rng::hash64;
use crate::print::font::{Font, Glyph};

const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };
/// A PDF measures glyphs in thousandths of an em.
pub(super) const UNITS_PER_EM: f32 = 1000.0;

pub(super) struct Subset<'a> {
    font: &'a Font<'a>,
    codes: GlyphRemapper,
    /// Those with the codes from 1 on.
    glyphs: Vec<Glyph>,
}

impl<'a> Subset<'a> {
    pub(super) fn new(font: &'a Font<'a>) -> Self {
        Self { font, codes: GlyphRemapper::new(), glyphs: Vec::new() }
    }

    /// Takes the glyph in, and returns what a page writes for it.
    pub(super) fn code(&mut self, glyph: Glyph) -> u16 {
        let code = self.codes.remap(glyph.id.0);
        if usize::from(code) > self.glyphs.len() {
            self.glyphs.push(glyph);
        }
        code
    }

    pub(super) fn is_used(&self) -> bool {
        !self.glyphs.is_empty()
    }

    /// Writes the font, and returns the object by which pages refer to it.
    pub(super) fn embed(&self, pdf: &mut Pdf, next_id: &mut Ref) -> Result<Ref> {
        let [whole, glyphs, descriptor, file, letters] = [(); 5].map(|()| next_id.bump());
        let Font { face, bytes, .. } = self.font;
        let program = subsetter::subset(bytes, 0, &self.codes).map_err(|cause| {
            Error::input(format!("the font cannot be embedded: {cause}")).in_file(&self.font.name)
        })?;
        let postscript = RawFace::parse(&program, 0).ok().and_then(|raw| raw.table(Tag::from_bytes(b"CFF ")));
        let name = self.name(&program);
        let name = Name(name.as_bytes());

        let mut font = pdf.type0_font(whole);
        font.base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(glyphs)
            .to_unicode(letters);
        font.finish();

        let mut font = pdf.cid_font(glyphs);
        font.base_font(name).system_info(IDENTITY).font_descriptor(descriptor);
        match postscript {
            Some(_) => font.subtype(CidFontType::Type0),
            None => font.subtype(CidFontType::Type2).cid_to_gid_map_predefined(Name(b"Identity")),
        };
        let widths = self.glyphs.iter().map(|glyph| short(self.font.advance(glyph.id) * UNITS_PER_EM));
        font.widths().consecutive(1, widths);
        font.finish();

        let (units, bounds) =
            (|length: i16| short(self.font.ems(length) * UNITS_PER_EM), face.global_bounding_box());
        let mut about = pdf.font_descriptor(descriptor);
        about
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(
                units(bounds.x_min),
                units(bounds.y_min),
                units(bounds.x_max),
                units(bounds.y_max),
            ))
            .italic_angle(face.italic_angle())
            .ascent(units(face.ascender()))
            .descent(units(face.descender()))
            .cap_height(short(self.font.digit_height * UNITS_PER_EM))
            // Required, but of use only to a reader that lacks the font.
            .stem_v(f32::from(face.weight().to_number()) / 5.0);
        match postscript {
            Some(_) => about.font_file3(file),
            None => about.font_file2(file),
        };
        about.finish();

        let packed = deflate(postscript.unwrap_or(&program));
        let mut stream = pdf.stream(file, &packed);
        stream.filter(Filter::FlateDecode);
        match postscript {
            Some(_) => stream.pair(Name(b"Subtype"), Name(b"CIDFontType0C")),
            None => stream.pair(Name(b"Length1"), program.len() as i32),
        };
        stream.finish();

        let mut map = UnicodeCmap::<u16>::new(Name(b"Letters"), IDENTITY);
        self.glyphs.iter().zip(1..=u16::MAX).for_each(|(glyph, code)| map.pair(code, glyph.letter));
        pdf.cmap(letters, &deflate(&map.finish())).filter(Filter::FlateDecode);
        Ok(whole)
    }

    /// Six capitals that tell this subset from others, a plus, and the font's own name.
    fn name(&self, program: &[u8]) -> String {
        let tag = hash64(program).to_le_bytes().map(|byte| char::from(b'A' + byte % 26));
        let own = self.font.face.names().into_iter().find(|name| name.name_id == name_id::POST_SCRIPT_NAME);
        // The name is ASCII, whether it is stored in one byte a letter or in two.
        let own = own.map_or(&b"Font"[..], |name| name.name).iter().map(|&byte| char::from(byte));
        let own = own.filter(|&letter| letter.is_ascii_alphanumeric() || letter == '-').take(63);
        tag.into_iter().take(6).chain(['+']).chain(own).collect()
    }
}
