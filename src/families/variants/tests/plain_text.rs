//! Importing 16×16 grids from plain text.

use super::levels;
use crate::base::text::Lines;
use crate::families::variants::Variants;
use crate::families::variants::generator::Generator;
use crate::families::variants::level::grid_text;
use crate::puzzle::Import;

/// The first line of each level in the file, and its givens or why it is refused.
fn read(file: &str) -> Vec<(u64, Result<String, String>)> {
    let found = Variants::split(Lines::new(Box::new(std::io::Cursor::new(file.to_owned())), "f"));
    let givens = |text: String| Variants::adopt(&text, &mut Generator::default());
    let found = found.map(Result::unwrap).map(|one| (one.line, one.text.and_then(givens)));
    found
        .map(|(line, level)| {
            (line, level.map(|(_, level)| grid_text(&level.puzzle, 16)).map_err(|flaw| flaw.to_string()))
        })
        .collect()
}

/// The rows of a puzzle in an alphabet, whose first word is the empty cell. `layout` writes one row.
fn written(puzzle: &str, alphabet: &str, layout: impl Fn(&[&str]) -> String) -> String {
    let words: Vec<&str> = alphabet.split(',').collect();
    let cells: Vec<&str> =
        puzzle.chars().map(|mark| words[mark.to_digit(17).unwrap_or(0) as usize]).collect();
    cells.chunks(16).map(layout).collect()
}

fn in_boxes(row: &[&str], gap: &str, bar: &str) -> String {
    row.chunks(4).map(|cells| cells.join(gap)).collect::<Vec<_>>().join(bar)
}

const OWN: &str = ".,1,2,3,4,5,6,7,8,9,A,B,C,D,E,F,G";
const HEX: &str = "-,0,1,2,3,4,5,6,7,8,9,a,b,c,d,e,f";
const NUMBERS: &str = "0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16";

#[test]
fn every_alphabet_and_layout_gives_the_same_puzzle() {
    let puzzle = grid_text(&levels("16", 1)[0].puzzle, 16);
    let letters = " ,a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p";
    let border = "+---+---+---+---+\n";
    let files = [
        format!("7. {puzzle} # easy\n"),
        puzzle.replace('.', "0").to_lowercase(),
        written(&puzzle, HEX, |row| row.concat()),
        written(&puzzle, HEX, |row| row.concat() + "\r\n"),
        written(&puzzle, OWN, |row| in_boxes(row, "", " ") + "\n----------------\n"),
        written(&puzzle, OWN, |row| in_boxes(row, " ", " │ ") + "\n"),
        written(&puzzle, letters, |row| format!("{border}| {} |\n", in_boxes(row, "   ", " | "))),
        written(&puzzle, letters, |row| format!("| {} |\n", in_boxes(row, " ", " | "))),
        written(&puzzle, letters, |row| format!("|{}|\n", row.join("|"))),
        written(&puzzle, NUMBERS, |row| row.join(" ") + "\n"),
        written(&puzzle, NUMBERS, |row| row.join(",") + ","),
        written(&puzzle, NUMBERS, |row| row.join(".0,") + "\n\n"),
        written(&puzzle, &NUMBERS[1..], |row| row.join(";") + "\n"),
        written(&puzzle, &NUMBERS[1..], |row| row.join("\t") + "\n"),
    ];
    for file in files {
        let givens: Vec<_> =
            read(&format!("Week 3\n{file}\n\n{file}")).into_iter().map(|level| level.1).collect();
        assert_eq!(givens, [Ok(puzzle.clone()), Ok(puzzle.clone())], "{file}");
    }
}

#[test]
fn a_faulty_grid_is_refused_and_the_next_one_is_read() {
    let level = levels("16", 1).remove(0);
    let puzzle = grid_text(&level.puzzle, 16);
    let rows = written(&puzzle, NUMBERS, |row| row.join(" ") + "\n");
    let with_row = |index: usize, new: &str| {
        let mut lines: Vec<&str> = rows.split_inclusive('\n').collect();
        lines[index] = new;
        lines.concat()
    };
    for (faulty, cause) in [
        (with_row(0, "0 0 0 0 0 0 0 0 0 0 0 0 0 0 11\n"), "line 1 is no row"),
        (with_row(2, "0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 17\n"), "line 3 is no row"),
        (with_row(3, "#N/A,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0\n"), "line 4 is no row"),
        (with_row(5, ""), "has only 15 of its rows"),
        (with_row(5, "0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 k\n"), "mixes alphabets"),
        (format!("{}\n", puzzle.replacen('.', "0", 1)), "mixes alphabets"),
        (format!("{}\n", grid_text(&level.solution, 16)), "no empty cell"),
        (format!("{}\n", puzzle.replace('G', ".")), "could start at 0 or at 1"),
        (written(&grid_text(&level.solution, 16), HEX, |row| row.concat() + "\n"), "could be a solution"),
    ] {
        let [(1, Err(flaw)), (_, next)] = &read(&format!("{faulty}\n{rows}"))[..] else { panic!("{faulty}") };
        assert!(flaw.contains(cause), "{flaw}");
        assert_eq!(next.as_ref(), Ok(&puzzle));
    }
}
