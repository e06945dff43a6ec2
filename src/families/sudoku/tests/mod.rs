mod canonical;
mod effort;
mod family;
mod grid;
mod play;
