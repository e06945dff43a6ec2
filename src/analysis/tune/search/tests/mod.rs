mod estimate;
mod space;
