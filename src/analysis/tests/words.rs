use crate::analysis::words::{code, number, percent, shell_word};

#[test]
fn a_share_is_never_rounded_to_none_or_all() {
    let shares = [0.0, 1e-6, 0.0234, 0.0999, 0.5, 0.996, 0.99999, 1.0];
    assert_eq!(shares.map(percent), ["0%", "<0.1%", "2.3%", "10%", "50%", "99.6%", ">99.9%", "100%"]);
}

#[test]
fn a_name_ends_neither_its_code_nor_its_line() {
    assert_eq!(code("a`b\ncheck: ö"), r"`a\u0060b\u000acheck: ö`");
}

#[test]
fn a_shell_reads_a_word_back_unchanged() {
    assert_eq!(["a/b.zst", "it's $x", ""].map(shell_word), ["a/b.zst", r"'it'\''s $x'", "''"]);
}

#[test]
fn digits_are_grouped_in_threes() {
    assert_eq!([0, 999, 1000, 12_345_678].map(number), ["0", "999", "1,000", "12,345,678"]);
}
