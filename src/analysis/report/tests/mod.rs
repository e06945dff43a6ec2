mod cliffs;
mod plays;
mod spikes;
