mod coverage;
mod distribution;
mod paths;
mod words;
