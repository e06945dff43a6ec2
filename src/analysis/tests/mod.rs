mod coverage;
mod distribution;
mod markdown;
mod paths;
mod words;
