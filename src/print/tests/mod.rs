mod fonts;
mod layout;
mod typed;
