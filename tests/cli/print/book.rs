//! `--style book`.

use super::has;
use super::reader::{contents, pages, source};
use crate::sandbox::Sandbox;

const PARTS: &str =
    r#"part = [{ profile = "sudoku_easy", count = 14 }, { profile = "sudoku_medium", count = 13 }]"#;
const TURNS: &str = "count = 8\nrotate = [{ profile = \"sudoku_4x4\" }, { profile = \"sudoku_easy\" }]";
const BOOK: &str = "print a.jsonl.zst --style book --language en --paper 6x9in --out w.pdf";

fn built(pack: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("r.toml", format!("seed = \"book\"\n[[pack]]\nname = \"a\"\n{pack}\n"));
    sandbox.ok("build r.toml");
    sandbox
}

/// The lines of the contents, without their heading and page number.
fn chapters(sandbox: &Sandbox) -> Vec<String> {
    pages(sandbox)[2][1..].chunks_exact(3).map(|line| line.join(" | ")).collect()
}

#[test]
fn a_book_has_its_parts_and_nothing_of_a_worksheet() {
    let sandbox = built(PARTS);
    let run = sandbox.ok(&format!("{BOOK} --title Big --author Anonymous --imprint ©2030 --imprint ISBN"));
    assert_eq!(run.err, "w.pdf: 40 pages, puzzles on pages 5-36, answers on pages 37-40\n");
    let pages = pages(&sandbox);
    assert_eq!(pages[0], ["Big", "27 Puzzles with Answers", "Anonymous"]);
    assert_eq!(pages[1], ["©2030", "ISBN"]);
    let expected = [
        "Sudoku – easy | 5 | Puzzles 1–14",
        "Sudoku – medium | 21 | Puzzles 15–27",
        "Answers | 37 | Puzzles 1–27",
    ];
    assert_eq!(chapters(&sandbox), expected);
    assert!(
        pages[22].ends_with(
            &["Puzzle 15", "medium", "Answer on page 39", "23", "Sudoku – medium"].map(String::from)
        ),
        "{:?}",
        pages[22]
    );
    let all = pages.concat().join(" ");
    let records = sandbox.records("a");
    assert!(!all.contains("Name") && !all.contains(records[0]["id"].as_str().unwrap()));
}

#[test]
fn a_book_is_fit_for_the_press_and_the_same_every_time() {
    let sandbox = Sandbox::new();
    for profile in ["klasse_2", "sudoku_easy"] {
        sandbox.generate(profile, &format!("--profile {profile} --count 12"));
        let command =
            format!("{} --answers-per-page 12", BOOK.replace("a.jsonl", &format!("{profile}.jsonl")));
        sandbox.ok(&command);
        let first = sandbox.bytes("w.pdf");
        let source = source(&sandbox);
        // No text of this book has the bytes of these operators, so it is enough to split at spaces.
        let is_gap = |letter: char| letter.is_ascii_whitespace() || letter == '[';
        let words = Vec::from_iter(contents(&source).into_iter().flat_map(|page| page.split(is_gap)));
        let values = |operator| {
            words
                .windows(2)
                .filter(move |pair| pair[1] == operator)
                .map(|pair| pair[0].parse::<f32>().unwrap())
        };
        assert!(!words.contains(&"rg") && !words.contains(&"RG"));
        assert_eq!(values("w").fold(f32::MAX, f32::min), 0.77);
        assert!(values("g").any(|grey| grey == 0.0) && values("g").all(|grey| grey <= 0.9 || grey == 1.0));
        assert!(!source.contains("/Info") && !source.contains("/Metadata"));
        sandbox.ok(&command);
        assert!(sandbox.bytes("w.pdf") == first);
    }
}

#[test]
fn a_choice_that_breaks_a_rule_of_the_press_is_named() {
    let sandbox = built(PARTS);
    let cases = [
        ("--gutter 9mm", "--gutter of at least 0.375in for 40 pages"),
        ("--margin 5mm", "--margin of at least 0.25in"),
        ("--levels 1-3", "takes 24 to 828 pages of this size, and the book has 12"),
        ("--levels 1-3 --paper-color cream", "takes 24 to 776 pages"),
        ("--gutter 1.5in --answers-per-page 12", "lower --answers-per-page"),
    ];
    for (options, rule) in cases {
        let run = sandbox.ok(&format!("{BOOK} {options}")).says(rule);
        assert_eq!(run.err.matches("warning").count(), 1, "{}", run.err);
    }
}

#[test]
fn profiles_that_take_turns_are_gathered_and_a_calendar_goes_by_months() {
    let sandbox = built(TURNS);
    sandbox.ok(BOOK);
    assert_eq!(chapters(&sandbox)[..2], ["Sudoku 4×4 | 5 | Puzzles 1–4", "Sudoku – easy | 11 | Puzzles 5–8"]);

    let sandbox = built(&format!("{TURNS}\nstart_date = \"2027-01-29\""));
    sandbox.ok(BOOK);
    assert_eq!(
        chapters(&sandbox)[..2],
        ["January 2027 | 5 | Puzzles 1–3", "February 2027 | 11 | Puzzles 4–8"]
    );
    let pages = pages(&sandbox);
    assert!(has(&pages[4], "Sudoku 4×4") && has(&pages[4], "Sudoku – easy"), "{:?}", pages[4]);
    assert!(has(&pages[12], "1 February 2027") && has(&pages[12], "Sudoku – easy"), "{:?}", pages[12]);
}

#[test]
fn a_band_starts_a_chapter_and_an_extension_does_not() {
    let sandbox = built(
        r#"part = [{ profile = "klasse_2", count = 2 }, { profile = "klasse_2", count = 2, min_score = 1 }]"#,
    );
    sandbox.ok(&format!("{BOOK} --no-answers"));
    assert_eq!(chapters(&sandbox).len(), 2);

    let sandbox = Sandbox::new();
    sandbox.generate("b", "--profile klasse_2 --count 2");
    sandbox.generate("a", "--profile klasse_2 --count 4 --seed more --extend b.jsonl.zst");
    sandbox.ok(&format!("{BOOK} --no-answers"));
    assert_eq!(chapters(&sandbox).len(), 1);
}

#[test]
fn a_release_of_several_families_makes_one_book() {
    let more = |name: &str| format!("[[pack]]\nname = '{name}'\nprofile = '{name}'\ncount = 6\n");
    let sandbox =
        built(&format!("profile = 'sudoku_easy'\ncount = 6\n{}{}", more("sudoku_killer"), more("klasse_2")));
    sandbox.ok(&BOOK.replace("a.jsonl.zst", "."));
    let pages = pages(&sandbox);
    let with = |line: &str| pages.iter().filter(|page| page.iter().any(|own| own == line)).count();
    assert_eq!([with("Example"), with("Solution"), with("Sums in a cage"), with("Puzzle 18")], [3, 3, 1, 2]);
    assert_eq!(chapters(&sandbox)[1], "Killer Sudoku – medium | 13 | Puzzles 7–12");
    // The six crosswords are graded among themselves, and all killer answers are as small as the others.
    assert_eq!([with("easy"), with("medium"), with("hard")], [8, 8, 2]);
    assert!(
        pages.iter().any(|page| ["Puzzle 1", "Puzzle 9"].iter().all(|name| page.contains(&name.to_string())))
    );

    let twice = BOOK.replace("a.jsonl.zst", "a.jsonl.zst .");
    sandbox.run(&twice).exits(2).says("would be printed twice");
}

#[test]
fn large_print_warns_of_what_cannot_be_large() {
    let sandbox = built("profile = 'sudoku_killer'\ncount = 2");
    let run = sandbox.ok(&format!("{BOOK} --large-print --no-examples"));
    assert!(run.err.contains("the puzzles have type of") && run.err.contains("below 16 pt"), "{}", run.err);
    assert!(!run.err.contains("the answers have"), "{}", run.err);
    assert!(pages(&sandbox).iter().flatten().all(|line| line != "Example"));
    let run = sandbox.ok("print a.jsonl.zst --style book --paper letter --large-print --out w.pdf");
    assert!(!run.err.contains("16 pt"), "{}", run.err);
}

#[test]
fn an_excluded_volume_is_no_leftover() {
    let sandbox = built("profile = 'sudoku_easy'\ncount = 2\nexports = ['csv']");
    sandbox.write(
        "b.toml",
        "seed = 1\n[[pack]]\nname = 'b'\nprofile = 'sudoku_easy'\ncount = 2\nexclude = ['a.jsonl.zst']",
    );
    let run = sandbox.ok("build b.toml");
    assert!(!run.err.contains("left from an earlier build"), "{}", run.err);
}

#[test]
fn a_volume_excludes_a_whole_release_and_warns_of_another_family() {
    let sandbox = built("profile = 'sudoku_easy'\ncount = 2");
    let recipe = |profile: &str| {
        format!("seed = 1\n[[pack]]\nname = 'a'\nprofile = '{profile}'\ncount = 2\nexclude = ['.']")
    };
    sandbox.write("b.toml", recipe("sudoku_easy"));
    assert!(!sandbox.ok("build b.toml --out-dir b").err.contains("warning"));
    // Printing refuses a level that stands twice.
    sandbox.ok("print a.jsonl.zst b --out w.pdf");
    sandbox.write("c.toml", recipe("klasse_1"));
    let run = sandbox.ok("build c.toml --out-dir c");
    assert!(run.err.contains("names no pack of the family crossword"), "{}", run.err);
}

#[test]
fn sheets_have_an_example_for_beginners_and_warn_of_small_answers() {
    let sandbox =
        built("part = [{ profile = 'erste_zahlen', count = 1 }, { profile = 'schriftlich', count = 12 }]");
    let sheets = "print a.jsonl.zst --language en --out w.pdf";
    assert!(!sandbox.ok(sheets).err.contains("warning"));
    let pages = pages(&sandbox);
    let has_task = |page: &[String]| page.iter().any(|line| line.starts_with("Put the number tiles"));
    assert!(pages[0].contains(&"Example:".to_owned()) && !has_task(&pages[0]) && has_task(&pages[1]));
    sandbox.ok(&format!("{sheets} --answers-per-page 12")).says("below 7 pt");
}
