//! Which existing PDF the command replaces without `--force`.

use crate::sandbox::Sandbox;

const PRINT: &str = "print a.jsonl.zst --out w.pdf";

/// Sheets and a book of this release and of the first one.
fn own_files(sandbox: &Sandbox) -> Vec<Vec<u8>> {
    sandbox.generate("a", "--profile sudoku_4x4 --count 1");
    let mut files = vec![
        include_bytes!("../../frozen/print/sheets-0.1.0.pdf").to_vec(),
        include_bytes!("../../frozen/print/book-0.1.0.pdf").to_vec(),
    ];
    for style in ["worksheet", "book"] {
        sandbox.ok(&format!("{PRINT} --style {style}"));
        files.push(sandbox.bytes("w.pdf"));
    }
    files
}

/// A new file has no stamp of an earlier output, so only its content can tell whose it is.
fn write_unstamped(sandbox: &Sandbox, file: &[u8]) {
    sandbox.write("new.pdf", file);
    std::fs::rename(sandbox.path("new.pdf"), sandbox.path("w.pdf")).unwrap();
}

fn assert_is_spared(sandbox: &Sandbox, file: &[u8]) {
    write_unstamped(sandbox, file);
    sandbox.run(PRINT).exits(2).says("--force");
    assert!(sandbox.bytes("w.pdf") == file);
}

#[test]
fn an_earlier_printout_is_replaced_unless_somebody_added_to_it() {
    // A viewer saves a note by appending it and a new ending to the file.
    let note = b"\n99 0 obj\n<< /Subtype /Text >>\nendobj\ntrailer\n<<\n  /Prev 1\n  /Root 1 0 R\n>>\nstartxref\n2\n%%EOF";
    let sandbox = Sandbox::new();
    for file in own_files(&sandbox) {
        write_unstamped(&sandbox, &file);
        sandbox.ok(PRINT);
        assert_is_spared(&sandbox, &[&file[..], note].concat());
    }
}

#[test]
fn a_similar_pdf_of_another_program_takes_force() {
    let sandbox = Sandbox::new();
    sandbox.generate("a", "--profile sudoku_4x4 --count 1");
    let cover = b"%PDF-1.7\n%\x80\x80\x80\x80\n\n7 0 obj\n<<\n  /PageLayout /TwoColumnRight\n  /Creator (packgen)\n>>\nendobj\n\
                  trailer\n<<\n  /Root 7 0 R\n>>\nstartxref\n2\n%%EOF";
    assert_is_spared(&sandbox, cover);
    sandbox.ok(&format!("{PRINT} --force"));
}
