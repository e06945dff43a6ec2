//! Drawings as the pages of a PDF, with embedded fonts and text that can be searched and copied.

mod mark;
mod painter;

use krilla::error::KrillaError;
use krilla::geom::Rect;
use krilla::metadata::{Metadata, PageLayout};
use krilla::page::PageSettings;
use krilla::{Document, SerializeSettings};

pub use self::mark::PDF;
use self::painter::points;
use super::font::Fonts;
use crate::base::error::{Error, Result};
use crate::base::language::Language;
use crate::puzzle::drawing::Drawing;

pub(super) enum Binding<'a> {
    /// A viewer shows one page below the other, under this title.
    Sheets { title: &'a str },
    /// A viewer shows facing pages. There is no title or creator, since printers refuse such metadata.
    Book,
}

/// One page per drawing. The bytes depend on nothing but the arguments.
pub(super) fn render(
    pages: &[Drawing],
    fonts: &Fonts,
    language: Language,
    binding: Binding,
) -> Result<Vec<u8>> {
    let settings =
        SerializeSettings { xmp_metadata: false, enable_tagging: false, ..SerializeSettings::default() };
    let mut document = Document::new_with(settings);
    let metadata = Metadata::new().language(language.code().to_owned());
    document.set_metadata(match binding {
        Binding::Sheets { title } => {
            metadata.title(title.to_owned()).creator("packgen".to_owned()).page_layout(PageLayout::OneColumn)
        }
        Binding::Book => metadata.page_layout(PageLayout::TwoColumnRight),
    });
    for drawing in pages {
        let width = points(drawing.width);
        let height = points(drawing.height);
        let settings =
            PageSettings::from_wh(width, height).ok_or_else(|| Error::input("a page has no area"))?;
        let mut page =
            document.start_page_with(settings.with_trim_box(Rect::from_xywh(0.0, 0.0, width, height)));
        painter::paint(&mut page.surface(), drawing, fonts)?;
    }
    let pdf = document.finish().map_err(|error| match error {
        KrillaError::Font(failed, cause) => {
            let is_bold = failed != fonts.regular.font.for_pdf;
            fonts.get(is_bold).font.error(format!("the font cannot be embedded: {cause}"))
        }
        other => Error::failed(format!("cannot make the PDF: {other}")),
    })?;
    Ok(mark::add(pdf))
}
