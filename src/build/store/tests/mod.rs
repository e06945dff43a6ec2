mod guard;
mod output;
mod target;
mod worker;
