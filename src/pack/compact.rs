//! Turns the records of a compact export back into full levels.
//!
//! A record leaves out what its profile says, such as a deal's layout or the signs that a crossword
//! offers. The pack's header has the profiles.

use std::sync::Arc;

use crate::base::error::{Error, Result};
use crate::families::kind::Kind;
use crate::pack::header::Header;
use crate::pack::level::Level;

/// Parses a header once for all records that share it.
#[derive(Default)]
pub(crate) struct HeaderCache {
    last: Option<(Arc<str>, Arc<Header>)>,
}

impl HeaderCache {
    pub(crate) fn parse(&mut self, text: &Arc<str>, kind: &Kind) -> Result<Arc<Header>> {
        if let Some((last_text, header)) = &self.last
            && Arc::ptr_eq(last_text, text)
        {
            return Ok(Arc::clone(header));
        }
        let header =
            Header::parse(text.as_bytes()).map_err(|error| Error::input(&error).because(error.cause()))?;
        if header.family != kind.name {
            let cause = format!("these are levels of the family {}, not {}", header.family, kind.name);
            return Err(Error::input(cause));
        }
        let header = Arc::new(header);
        self.last = Some((Arc::clone(text), Arc::clone(&header)));
        Ok(header)
    }
}

pub(crate) fn full_level(header: &Header, record: &str) -> Result<String> {
    let record = header.parse_record(record.as_bytes())?;
    Level::new(&header.segments[record.segment].profile, &record).to_json()
}
