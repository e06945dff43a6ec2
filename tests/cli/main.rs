//! The command line end to end, with one module per command.

mod build;
mod calibrate;
mod campaign;
mod campaign_update;
mod conditions;
mod crossword;
mod diff;
#[cfg(unix)]
mod docs;
mod export;
mod faults;
mod generate;
mod hint;
mod import;
mod init;
mod mahjong;
mod masks;
mod merge;
mod packs;
mod print;
mod profiles;
mod report;
mod safety;
mod sandbox;
mod show;
mod sudoku_hint;
mod sudoku_solve;
mod tune;
mod variants;
mod verify;
