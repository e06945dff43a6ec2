mod axis;
mod series;
