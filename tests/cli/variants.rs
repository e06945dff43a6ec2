use serde_json::{Value, json};

use crate::sandbox::Sandbox;

fn levels(sandbox: &Sandbox, pack: &str) -> Vec<Value> {
    sandbox.ok(&format!("export {pack} --format jsonl")).lines()
}

#[test]
fn a_combination_passes_through_every_command() {
    let sandbox = Sandbox::new();
    sandbox.ok("--profile sudoku_killer --set size=6 --set diagonals=true --count 12 --out a.jsonl.zst");
    assert!(sandbox.ok("verify a.jsonl.zst").out.contains("12 variants levels"));
    let level = levels(&sandbox, "a.jsonl.zst").remove(0);
    assert_eq!((&level["size"], &level["regions"][6]), (&json!(6), &json!([0, 7, 14, 21, 28, 35])));
    assert!(level["id"].as_str().unwrap().starts_with('v') && level["effort"].as_f64().unwrap() > 0.0);

    assert!(sandbox.ok("show a.jsonl.zst 1 --steps").out.contains("Cage sum (1.4): "));
    let steps = sandbox.ok("show a.jsonl.zst 1 --steps --json").lines().remove(0)["steps"].take();
    assert_eq!(steps.as_array().unwrap().iter().filter(|step| step.get("move").is_some()).count(), 36);
    assert!(sandbox.ok("show a.jsonl.zst 1 --svg").out.contains("stroke-dasharray"));
    assert_eq!(sandbox.ok("hint a.jsonl.zst 1 --json").lines()[0]["kind"], "move");
    assert!(sandbox.ok("export a.jsonl.zst --format csv").out.contains("cage_size_two"));
    sandbox.ok("print a.jsonl.zst --out a.pdf");
    sandbox.ok("report a.jsonl.zst --out a.html");
    assert!(sandbox.read("a.html").contains("Cells per cage"));
}

#[test]
fn exported_levels_import_with_their_ids_and_ratings() {
    let sandbox = Sandbox::new();
    sandbox.ok("--profile sudoku_jigsaw --set killer=true --count 5 --out a.jsonl.zst");
    sandbox.ok("export a.jsonl.zst --format jsonl --out a.jsonl");
    sandbox.ok("import a.jsonl --family variants --out b.jsonl.zst");
    let facts = |pack| -> Vec<_> {
        let keys = ["id", "score", "effort", "regions", "cages"];
        levels(&sandbox, pack).iter().map(|level| keys.map(|key| level[key].clone())).collect()
    };
    assert_eq!(facts("a.jsonl.zst"), facts("b.jsonl.zst"));
}

#[test]
fn an_import_names_the_line_of_each_rejected_id() {
    let sandbox = Sandbox::new();
    sandbox.write("ids.txt", "2x2:a1d2b3d3a\n2x2:a4d2b3d3a\n2x2:p\n2x2:1_1n\n");
    sandbox.ok("import ids.txt --family variants --out a.jsonl.zst --rejects rejects.csv");
    let rejects = sandbox.read("rejects.csv");
    for row in ["ids.txt,2,duplicate", "ids.txt,3,ambiguous", "ids.txt,4,unsolvable"] {
        assert!(rejects.contains(row), "{rejects}");
    }
}

#[test]
fn a_classic_puzzle_scores_the_same_in_both_families() {
    let sandbox = Sandbox::new();
    for band in ["min_score=1.7 --set max_score=2.4", "min_score=2.5 --set max_score=3.8"] {
        sandbox.ok(&format!("--profile sudoku_hard --set {band} --count 60 --out classic.jsonl.zst --force"));
        let classic = levels(&sandbox, "classic.jsonl.zst");
        let id = |level: &Value| {
            let cells = level["puzzle"].as_str().unwrap().chars().flat_map(|cell| [cell, '_']);
            format!("3x3:{}\n", cells.collect::<String>().replace('.', "a"))
        };
        sandbox.write("ids.txt", classic.iter().map(id).collect::<String>());
        sandbox.ok("import ids.txt --family variants --out ours.jsonl.zst --force");
        let ratings = |levels: &[Value]| -> Vec<_> {
            levels.iter().map(|level| ["puzzle", "score", "hardest"].map(|key| level[key].clone())).collect()
        };
        assert_eq!(ratings(&levels(&sandbox, "ours.jsonl.zst")), ratings(&classic));
    }
}

#[test]
fn a_grade_that_a_grid_cannot_have_ends_with_advice() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("--profile sudoku_x --set size=4 --count 1 --out a.jsonl.zst");
    assert_ne!(run.code, 0);
    run.says("ask for a lower difficulty");
}

#[test]
fn the_steps_have_the_same_reasons_as_text_and_as_json() {
    let sandbox = Sandbox::new();
    for profile in ["sudoku_hard", "sudoku_killer"] {
        let show = format!("show --profile {profile} --level-seed a --steps");
        let text = sandbox.ok(&show).out;
        let level = sandbox.ok(&format!("{show} --json")).lines().remove(0);
        let steps = level["steps"].as_array().unwrap();
        assert!(steps.len() > 40, "{profile}");
        for step in steps {
            assert!(text.contains(step["reason"].as_str().unwrap()), "{step}");
        }
    }
}
