//! A font file, checked for whether a PDF can and may hold it.

use std::borrow::Cow;
use std::fmt;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rustybuzz::ttf_parser::name::Name;
use rustybuzz::ttf_parser::{Face, Permissions, name_id};

use crate::base::error::{Error, Result};
use crate::base::files;

/// Room for a collection with Chinese, Japanese and Korean.
const MAX_BYTES: usize = 64 << 20;

type SharedBytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// A TrueType or OpenType font of up to 64 MiB, or the first font of a collection. Clones share its bytes.
#[derive(Clone)]
pub struct Font {
    /// What messages call it.
    name: String,
    pub(in crate::print) path: Option<PathBuf>,
    bytes: SharedBytes,
    /// The same font as the PDF writer takes it.
    pub(in crate::print) for_pdf: krilla::text::Font,
}

impl Font {
    /// Reads a font file.
    ///
    /// # Errors
    /// If the file cannot be read, and as for [`from_bytes`](Self::from_bytes).
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let mut bytes = Vec::new();
        files::open(path)
            .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|cause| Error::unreadable(path.display(), &cause))?;
        let font = Self::from_bytes(bytes, path.display().to_string())?;
        Ok(Self { path: Some(path.to_owned()), ..font })
    }

    /// Takes a font from memory. Errors call it `name`.
    ///
    /// # Errors
    /// If the bytes are too many, are no font with outlines, or have licence flags that forbid embedding.
    pub fn from_bytes(bytes: impl Into<Cow<'static, [u8]>>, name: impl Into<String>) -> Result<Self> {
        let name = name.into();
        let bytes: Cow<[u8]> = bytes.into();
        check(&bytes).map_err(|error| error.in_file(&name))?;
        let bytes: SharedBytes = Arc::new(bytes);
        match krilla::text::Font::new(Arc::clone(&bytes).into(), 0) {
            Some(for_pdf) => Ok(Self { name, path: None, bytes, for_pdf }),
            None => Err(Error::input("the font is damaged").in_file(name)),
        }
    }

    pub(super) fn face(&self) -> Result<Face<'_>> {
        parse((*self.bytes).as_ref()).map_err(|error| error.in_file(&self.name))
    }

    /// An error that names this font.
    pub(in crate::print) fn error(&self, cause: impl fmt::Display) -> Error {
        Error::input(cause).in_file(&self.name)
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Font").field(&self.name).finish()
    }
}

fn parse(bytes: &[u8]) -> Result<Face<'_>> {
    Face::parse(bytes, 0)
        .map_err(|cause| Error::input(format!("this is no TrueType or OpenType font: {cause}")))
}

fn check(bytes: &[u8]) -> Result<()> {
    if bytes.len() > MAX_BYTES {
        return Err(Error::input(format!("the file is larger than the limit of {} MiB", MAX_BYTES >> 20)));
    }
    if bytes.starts_with(b"wOF") {
        return Err(Error::input("this is a web font; take its .ttf or .otf file"));
    }
    let face = parse(bytes)?;
    let tables = face.tables();
    if tables.glyf.is_none() && tables.cff.is_none() {
        return Err(Error::input(
            "the font has no outlines that a PDF can hold; take a static .ttf or .otf file",
        ));
    }
    if let Some(terms) = tables.os2
        && (terms.permissions() == Some(Permissions::Restricted)
            || !terms.is_subsetting_allowed()
            || !terms.is_outline_embedding_allowed())
    {
        return Err(Error::input("the font's licence flags forbid embedding a subset of it"));
    }
    if face.names().into_iter().any(is_long_and_not_ascii) {
        return Err(Error::input("the font is damaged: its PostScript name is not ASCII"));
    }
    Ok(())
}

/// `krilla` cuts a PostScript name after 109 bytes of UTF-8, and panics if that is within a letter. OpenType
/// allows only ASCII in this name, so no sound font is refused for it.
fn is_long_and_not_ascii(name: Name) -> bool {
    // Such a name is stored as UTF-16 or with one byte for each letter. A byte can become three of UTF-8.
    let has_wide_letters = name.is_unicode() && name.name.iter().step_by(2).any(|&high_byte| high_byte != 0);
    name.name_id == name_id::POST_SCRIPT_NAME
        && 3 * name.name.len() > 109
        && (has_wide_letters || !name.name.is_ascii())
}
