//! Each rule refuses a level that breaks it alone.

use super::{family, flaw, lenient, level, with_extras};

/// `_ + 4 = 7` across, and `_ - 2 = 1` down from its blank.
const CORNER: &str = "?+#=# -.... #.... =.... #....";
const CORNER_NUMBERS: [i32; 5] = [3, 4, 7, 2, 1];

#[track_caller]
fn assert_refused(overrides: &[&str], grid: &str, numbers: &[i32], cause: &str) {
    let flaw = flaw(&lenient(overrides), &level(grid, numbers)).expect("the level passes");
    assert!(flaw.contains(cause), "{flaw}");
}

#[test]
fn a_sound_level_passes() {
    assert_eq!(flaw(&lenient(&[]), &level(CORNER, &CORNER_NUMBERS)), None);
}

#[test]
fn every_line_is_exactly_one_equation() {
    let malformed = "is not exactly one equation";
    assert_refused(&[], "?+#=#+?=#", &[3, 4, 7, 2, 9], malformed);
    assert_refused(&[], "?+#=# ?+#=#", &[3, 4, 7, 3, 5, 8], malformed);
    assert_refused(&[], "?=#", &[3, 3], malformed);
    assert_refused(&[], "?+#+#", &[3, 4, 7], malformed);
    assert_refused(&[], "?+#=", &[3, 4], malformed);
    assert_refused(&[], ".?... ?+#=# .#... .=... .#...", &[1, 3, 4, 7, 2, 3], malformed);
    assert_refused(&[], "?+#=# ..... ..#..", &[3, 4, 7, 1], "belongs to no equation");
    assert_refused(&[], "?+#=# ..... ..+..", &[3, 4, 7], "belongs to no equation");
    assert_refused(&[], "+?+#=#", &[3, 4, 7], "belongs to no equation");
}

#[test]
fn the_outline_keeps_the_profile() {
    assert_refused(&[], "?+#=# ..... ?+#=#", &[3, 4, 7, 1, 5, 6], "one net");
    assert_refused(&[], "?+#=# ..... ?+#=# ..... ?+#=#", &[3, 4, 7, 1, 5, 6, 2, 2, 4], "half across");
    assert_refused(&["min_equations=3"], CORNER, &CORNER_NUMBERS, "too few or too many");
    assert_refused(&["max_equations=1"], CORNER, &CORNER_NUMBERS, "too few or too many");
    assert_refused(&["min_grid_rows=6"], CORNER, &CORNER_NUMBERS, "size");
    assert_refused(&["symmetry=point"], CORNER, &CORNER_NUMBERS, "symmetry");
    assert_refused(&["symmetry=mirror"], CORNER, &CORNER_NUMBERS, "symmetry");
    assert_refused(&[], "?+#+#=#", &[1, 2, 3, 6], "too many operands");
    assert_refused(
        &["max_operands_per_equation=3", "min_long_percent=20"],
        CORNER,
        &CORNER_NUMBERS,
        "more than two operands",
    );
}

#[test]
fn the_numbers_suit_the_school_year() {
    assert_refused(&[], "?+#=#", &[3, 4, 8], "is false");
    assert_refused(&[], "?/#=#", &[7, 2, 3], "come out even");
    assert_refused(&[], "?/#=#", &[0, 0, 0], "come out even");
    assert_refused(&[], "?+#=#", &[97, 4, 101], "out of range");
    assert_refused(&["min_value=4"], "?+#=#", &[3, 4, 7], "out of range");
    assert_refused(&["min_upper_half_numbers=1"], "?+#=#", &[3, 4, 7], "upper half");
    assert_refused(&[], "?x#=#", &[2, 11, 22], "too large a factor");
    assert_refused(&["max_smaller_factor=3"], "?/#=#", &[20, 4, 5], "too large a factor");
    assert_refused(&["crossing_tens=false"], "?-#=#", &[13, 5, 8], "crosses a ten");
    assert_refused(&["allowed_operators=[\"+\"]"], CORNER, &CORNER_NUMBERS, "not allowed");
    assert_refused(
        &["allowed_operators=[\"+\",\"x\"]", "min_operator_percent=60"],
        "?+#=# +.... #.... =.... #....",
        &[3, 4, 7, 2, 5],
        "share",
    );
    assert_refused(&[], "?+#=# +.... #.... =.... #....", &[3, 4, 7, 4, 7], "twice");
    assert_refused(&[], "?+#=# x.... #.... =.... #....", &[3, 0, 3, 1, 3], "trivial");
}

#[test]
fn a_long_equation_reads_the_same_both_ways_and_stays_in_range() {
    let long = ["max_operands_per_equation=3"];
    assert_eq!(flaw(&lenient(&long), &level("?x#+#=#", &[2, 3, 4, 10])), None);
    assert_refused(&long, "?+#x#=#", &[2, 3, 4, 20], "go first");
    assert_refused(&long, "?-#+#=#", &[2, 3, 4, 3], "out of range");
    assert_refused(&long, "?+#-#=#", &[90, 20, 30, 80], "out of range");
}

#[test]
fn blanks_are_one_or_two_and_left_of_the_equals_sign() {
    assert_refused(&[], "#+#=#", &[3, 4, 7], "one or two blanks");
    assert_refused(&["blank_results=true"], "?+?=?", &[3, 4, 7], "one or two blanks");
    assert_refused(&[], "#+#=?", &[3, 4, 7], "no blank operand");
    assert_refused(&[], "?+#=?", &[3, 4, 7], "no operand of another");
    assert_refused(&["blank_results=true"], "?+#=#", &[3, 4, 7], "result alone");
    assert_eq!(flaw(&lenient(&["blank_results=true"]), &level("#+#=?", &[3, 4, 7])), None);
}

#[test]
fn swapped_operands_are_a_second_solution() {
    assert_refused(&[], "?+?=#", &[3, 4, 7], "ambiguous");
    assert_eq!(flaw(&lenient(&[]), &level("?+?=#", &[4, 4, 8])), None);
    assert_refused(&["logic_percent=0"], "?-?=#", &[7, 4, 3], "needs_logic");
    assert_refused(&["logic_percent=100"], "?-#=#", &[7, 4, 3], "no logic");
}

#[test]
fn each_key_on_facts_is_checked() {
    let same_fact = ("?x#=# x.... #.... =.... #....", [6, 9, 54, 9, 54]);
    assert_refused(&["repeat_facts=true"], same_fact.0, &same_fact.1, "twice");
    let inverse = "?/#=# /.... #.... =.... #....";
    assert_eq!(flaw(&lenient(&["repeat_facts=true"]), &level(inverse, &[54, 6, 9, 9, 6])), None);
    assert_refused(&["repeat_facts=false"], inverse, &[54, 6, 9, 9, 6], "repeats a fact");
    assert_refused(&["repeat_facts=if_few"], inverse, &[54, 6, 9, 9, 6], "repeats a fact");
    assert_refused(&["times_tables=[3]"], "?/#=#", &[21, 7, 3], "times_tables");
    assert_eq!(flaw(&lenient(&["times_tables=[3]"]), &level("?x#=#", &[3, 7, 21])), None);
    assert_refused(&["max_divisor=5"], "?/#=#", &[12, 6, 2], "max_divisor");
    assert_refused(&["number_step=10"], "?+#=#", &[3, 7, 10], "number_step");
    assert_eq!(flaw(&lenient(&["number_step=10"]), &level("?x#=#", &[4, 5, 20])), None);
    assert_refused(&["carries=none"], "?-#=#", &[70, 57, 13], "carries");
    assert_eq!(flaw(&lenient(&["crossing_tens=false"]), &level("?-#=#", &[70, 57, 13])), None);
    assert_refused(&["min_carry_percent=1"], "?+#=#", &[7, 3, 10], "min_carry_percent");
    assert_refused(&["sums_within_ten=false", "max_value=101"], "?+#=#", &[7, 3, 10], "within 10");
    assert_refused(
        &["min_deduced_percent=90"],
        "?-?=# ....+ ....? ....= ....#",
        &[7, 4, 3, 9, 12],
        "little_logic",
    );
}

#[test]
fn the_extras_are_checked_and_leave_one_solution() {
    let cases: [(&[_], _, _); 8] = [
        (&[], with_extras("?+#=#", &[3, 4, 7], "", &[2]), "another number of distractors"),
        (&["distractors=1"], with_extras("?+#=#", &[3, 4, 7], "", &[3]), "equal to another tile"),
        (&["distractors=1"], with_extras("?+#=#", &[3, 4, 7], "", &[101]), "out of range"),
        (&["distractors=1"], with_extras("?-?=#", &[7, 4, 3], "", &[10]), "ambiguous"),
        (&[], with_extras("#o#=#", &[3, 4, 7], "+", &[]), "its profile none"),
        (&["blank_operator_percent=100"], level("?+#=#", &[3, 4, 7]), "not the share"),
        (&["blank_operator_percent=100"], with_extras("#o#=#", &[2, 2, 4], "+", &[]), "ambiguous"),
        (&["blank_operator_percent=100"], with_extras("#o#=#", &[5, 0, 5], "-", &[]), "ambiguous"),
    ];
    for (settings, level, cause) in cases {
        let flaw = flaw(&lenient(settings), &level);
        assert!(flaw.as_ref().is_some_and(|flaw| flaw.contains(cause)), "{cause}: {flaw:?}");
    }
}

#[test]
fn impossible_profiles_name_the_key_and_the_reason() {
    let cases = [
        ("klasse_2", "min_equations=11", "`min_equations`: a 10x10 grid holds at most 10 equations"),
        ("klasse_1", "min_value=15", "even 15 + 15 is above max_value 20"),
        ("klasse_1", "min_value=30", "`min_value`: must be from -1000000 to 20 (max_value)"),
        ("klasse_4", "min_value=30", "`max_smaller_factor`: no equation with \"x\" exists"),
        ("klasse_1", "grid_rows=3", "`grid_rows`: a 3x8 grid holds at most 1 equation,"),
        ("klasse_1", "grid_columns=33", "must be from 1 to 32"),
        ("klasse_1", "allowed_operators=[]", "at least one operator"),
        ("klasse_1", "allowed_operators=[\"^\"]", "\"^\" is no operator"),
        ("klasse_1", "operator_weights={\"+\"=0}", "must be from 1 to 100"),
        ("klasse_1", "max_value=-20", "-20 is below the limit of 0"),
        ("klasse_1", "repeat_facts=never", "true, false or \"if_few\""),
        ("klasse_1", "number_step=0", "must be from 1 to 20"),
        ("klasse_1", "symmetry=round", "`none`, `point`, `mirror`"),
    ];
    for (profile, setting, expected) in cases {
        let error = crate::Profile::load_with(profile, [setting]).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
    assert_eq!(family("klasse_4", &["min_grid_rows=9", "min_grid_columns=14"]).sizes.first(), Some(&(9, 14)));
}
