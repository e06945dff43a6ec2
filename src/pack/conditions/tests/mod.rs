mod columns;
mod figures;
mod syntax;
