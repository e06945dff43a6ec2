mod curve;
mod day;
mod stats;
