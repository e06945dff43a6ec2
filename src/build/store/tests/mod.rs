mod guard;
mod output;
