mod distractors;
mod layout;
mod points;
