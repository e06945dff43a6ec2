mod fonts;
pub(super) mod samples;
mod selection;
mod sheets;
mod typed;
