mod plays;
mod spikes;
