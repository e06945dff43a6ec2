mod agreement;
mod wording;
