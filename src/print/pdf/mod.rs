//! Drawings as the pages of a PDF, with embedded fonts and text that can be searched and copied.

mod painter;
mod subset;

use pdf_writer::types::PageLayout;
use pdf_writer::{Filter, Name, Pdf, Rect, Ref, TextStr};

use self::subset::Subset;
use super::font::Fonts;
use super::paper::POINT;
use crate::base::error::Result;
use crate::base::language::Language;
use crate::puzzle::drawing::Drawing;

/// What pages call the regular and the bold font.
const FONT_NAMES: [Name; 2] = [Name(b"R"), Name(b"B")];

pub(super) enum Binding<'a> {
    Sheets {
        title: &'a str,
    },
    /// Shown in spreads, and without the metadata that printers refuse.
    Book,
}

/// One page per drawing. The bytes depend on nothing but the arguments.
pub(super) fn render(
    pages: &[Drawing],
    fonts: &Fonts,
    language: Language,
    binding: Binding,
) -> Result<Vec<u8>> {
    fonts.check(pages)?;
    let (mut pdf, mut next_id) = (Pdf::new(), Ref::new(1));
    let [catalog, tree] = [(); 2].map(|()| next_id.bump());
    let layout = match binding {
        Binding::Sheets { title } => {
            pdf.document_info(next_id.bump()).title(TextStr(title)).creator(TextStr("packgen"));
            PageLayout::OneColumn
        }
        Binding::Book => PageLayout::TwoColumnRight,
    };
    pdf.catalog(catalog).pages(tree).page_layout(layout).lang(TextStr(language.code()));

    let mut subsets = [false, true].map(|bold| Subset::new(fonts.get(bold)));
    let contents = Vec::from_iter(pages.iter().map(|drawing| {
        let id = next_id.bump();
        pdf.stream(id, &deflate(&painter::paint(drawing, fonts, &mut subsets))).filter(Filter::FlateDecode);
        id
    }));
    let mut used = Vec::new();
    for (name, subset) in FONT_NAMES.into_iter().zip(&subsets).filter(|(_, subset)| subset.is_used()) {
        used.push((name, subset.embed(&mut pdf, &mut next_id)?));
    }
    let kids = Vec::from_iter(pages.iter().zip(contents).map(|(drawing, content)| {
        let id = next_id.bump();
        let paper = Rect::new(0.0, 0.0, short(drawing.width / POINT), short(drawing.height / POINT));
        let mut page = pdf.page(id);
        page.parent(tree).media_box(paper).trim_box(paper).contents(content);
        page.resources().fonts().pairs(used.iter().copied());
        id
    }));
    pdf.pages(tree).count(kids.len() as i32).kids(kids);
    Ok(pdf.finish())
}

fn deflate(bytes: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec_zlib(bytes, 4)
}

/// Two decimals are finer than any printer, and halve the file.
fn short(number: f32) -> f32 {
    (number * 100.0).round() / 100.0
}
