mod kdp;
mod pages;
