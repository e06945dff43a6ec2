mod distractors;
mod layout;
mod planning;
mod points;
