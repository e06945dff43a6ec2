//! Reading layouts.

use super::{mutated, random_layout};
use crate::base::error::Result;
use crate::base::rng::Rng;
use crate::families::mahjong::formats::{LayoutFile, NamedLayout};

/// The tiles of every sample.
const TILES: [[u8; 3]; 6] = [[0, 0, 0], [2, 0, 0], [4, 1, 0], [0, 2, 0], [2, 2, 0], [1, 1, 1]];

const OWN: &str =
    "# Before\npackgen-layout 1\nname: Tiny\n\nlayer 0\n[][]()\n# Between\n[][]..\n\nLayer 1:\n.()\n";
/// Its last tile has wrong quarters.
const KMAHJONGG: &str = "kmahjongg-layout-v1.1\n# name: Tiny\nw7\nh4\nd2\n\
    .1212..\n.434312\n.121243\n.4343..\n# Level 1\n.......\n..13...\n..2....\n.......\n";
const GNOME: &str = r#"<?xml version="1.0"?>
<!-- A comment -->
<mahjongg><map name="Tiny" scorename="tiny">
  <layer><row right="1"/><column x="2" top="0.5" bottom="0.5"/><tile x=".5" y="0.5" z="1"/></layer>
  <block left="0" right="1" top="1" bottom="1"/>
</map></mahjongg>"#;
const XMAHJONGG: &str = "# row col lev\n\t2\t0\t0\n 2 2 0 # remark\n3 4 0\n\n4 0 0\n4 2 0\n3 1 1\n";
const MAH: &str = r#"{"mah": "1.0", "boards": [
  {"name": "Tiny", "map": [[0, [[0, [[0, 2]]], [1, 4], [2, [0, 2]]]],
    [1, [[1, [1]]]]]}]}"#;

const POSITIONS: &str = r#"{"name": "Tiny", "positions": [
  {"x": 0, "y": 0, "z": 0}, {"x": 2, "y": 0, "z": 0}, {"x": 4, "y": 1, "z": 0},
  {"x": 0, "y": 2, "z": 0}, {"x": 2, "y": 2, "z": 0}, {"z": 1, "y": 1, "x": 1.0, "face": "east"}]}"#;
/// It counts whole tiles.
const TRIPLES: &str = "[[0, 0, 0], [1, 0, 0], [2, 0.5, 0], [0, 1, 0], [1, 1, 0], [0.5, 0.5, 1]]";
const TABLE: &str = "x,y,z\n0,0,0\n2,0,0\n4,1,0\n0,2,0\n2,2,0\n1,1,1\n";

const PYSOL: &str = "0aaaacaaebaacacchbb";
const PYSOL_SOURCE: &str = "from games import r\n# r(1, \"Off\", layout=\"0daa\")\n\
    r(5001, \"Tiny\", ncards=6, layout=\"0aaaacaae\" +\n    \"baacacchbb\")\n";

/// A grid of `width` × `height` × 5 cells with a `1` for each tile.
fn grid(width: usize, height: usize, empty: u8) -> Vec<u8> {
    let mut cells = vec![empty; width * height * 5];
    for [x, y, z] in TILES.map(|tile| tile.map(usize::from)) {
        cells[(z * height + y) * width + x] = b'1';
    }
    cells
}

fn kyodai(version: &str, title: &str) -> String {
    format!("Kyodai {version}\n{title}\n{}\n", String::from_utf8(grid(34, 20, b'0')).unwrap())
}

/// Each sample with the name that it has.
fn samples() -> Vec<(String, &'static str)> {
    let rows = grid(32, 16, b'.').chunks(32).collect::<Vec<_>>().join(&b'\n');
    vec![
        (OWN.to_owned(), "Tiny"),
        (OWN.replace("name: Tiny", ""), "stem"),
        (KMAHJONGG.to_owned(), "Tiny"),
        (KMAHJONGG[1..].to_owned(), "Tiny"),
        (format!("kmahjongg-layout-v1.0\n{}", String::from_utf8(rows).unwrap()), "stem"),
        (GNOME.to_owned(), "Tiny"),
        (kyodai("6.0", "#1 Brücke :: Small"), "#1 Brücke"),
        (kyodai("3.0", ""), "stem"),
        (XMAHJONGG.to_owned(), "stem"),
        (MAH.to_owned(), "Tiny"),
        (
            MAH.replace('0', "0.0").replace("1.0.0", "1.0").replace("2]", "2.0]").replace("[1,", "[1e0,"),
            "Tiny",
        ),
        (POSITIONS.to_owned(), "Tiny"),
        (format!("{{\"layouts\": [{}]}}", POSITIONS.replace("positions", "tiles")), "Tiny"),
        (format!("[{POSITIONS}]"), "Tiny"),
        (TRIPLES.to_owned(), "stem"),
        (TABLE.to_owned(), "stem"),
        (TABLE.replace(',', " ") + "# The end", "stem"),
        (TABLE.replace("x,y,z\n", ""), "stem"),
        (format!("# {}", TABLE.replace(',', " ")), "stem"),
        ("# Ours\n# z, x, y\n0,0,0\n0,2,0\n0,4,1\n0,0,2\n0,2,2\n1,1,1".to_owned(), "stem"),
        ("Ours\nZ;Y;X;Note\n0;0;0\n0;0;1;a\n0;0,5;2\n;;\n0;1;0\n0;1;1\n1;0,5;0,5".to_owned(), "stem"),
        (PYSOL.to_owned(), "stem"),
        (format!("\"{}\" +\n  \"{}\"", &PYSOL[..8], &PYSOL[8..]), "stem"),
        (PYSOL_SOURCE.to_owned(), "Tiny"),
        (PYSOL_SOURCE.replace("6, layout=", "6,\n  layout=\n  "), "Tiny"),
        (MAH[MAH.find('[').unwrap()..MAH.len() - 1].to_owned(), "Tiny"),
    ]
}

fn read(text: &str) -> Result<Vec<NamedLayout>> {
    LayoutFile::parse(text, "f", "stem")?.layouts().collect()
}

#[test]
fn every_format_gives_the_same_layout() {
    for (text, name) in samples() {
        let [named] = &read(&text).unwrap()[..] else { panic!("{text}") };
        let tiles: Vec<_> = named.layout.positions().iter().map(|at| [at.x, at.y, at.z]).collect();
        assert_eq!((&*named.name, &tiles[..]), (name, &TILES[..]), "{text}");
    }
}

#[test]
fn a_pysol_stack_has_a_layer_and_a_height() {
    let [stacks, pair] = &read("0baaiAa\n0aaaaca").unwrap()[..] else {
        panic!("two strings are two layouts")
    };
    let tiles: Vec<_> = stacks.layout.positions().iter().map(|at| [at.x, at.y, at.z]).collect();
    assert_eq!((tiles, pair.layout.len()), (vec![[0, 0, 0], [0, 0, 1], [26, 0, 1], [26, 0, 2]], 2));
}

#[test]
fn our_form_holds_any_layout() {
    let mut rng = Rng::from_bytes(b"round trip");
    let mut read_back = 0;
    for _ in 0..300 {
        let lines = random_layout(20, &mut rng)
            .positions()
            .iter()
            .map(|at| format!("{} {} {}\n", at.y, at.x, at.z))
            .collect::<String>();
        let Ok(first) = read(&lines) else { continue };
        let second = read(&format!("packgen-layout 1\n{0}{0}", first[0])).unwrap();
        assert_eq!(second.len(), 2);
        assert_eq!(first[0].layout.positions(), second[1].layout.positions());
        read_back += 1;
    }
    assert!(read_back > 50, "{read_back}");
}

#[test]
fn one_of_several_layouts_is_picked_by_name() {
    let map = |name: &str| format!("<mahjongg><map name='{name}'><row right='1'/></map></mahjongg>\n");
    let source = LayoutFile::parse(&["Cloud", "Twin", "Twin"].map(map).concat(), "f", "stem").unwrap();
    assert_eq!(source.choose(Some("Cloud"), "--pick").unwrap().finish().unwrap().name, "Cloud");
    for (name, cause) in [
        (None, "f: the file holds 3 layouts, so pick one with --pick: Cloud, Twin, Twin"),
        (Some("cloud"), "f: no layout is named `cloud`; did you mean `Cloud`?"),
        (Some("Twin"), "f: 2 layouts are named `Twin`; rename all but one"),
    ] {
        assert_eq!(source.choose(name, "--pick").unwrap_err().to_string(), cause);
    }
}

#[test]
fn faults_are_named_with_their_line() {
    let block = |attributes: &str| format!("<mahjongg>\n<map><block {attributes}/></map></mahjongg>");
    let cases = [
        ("# nothing\n".to_owned(), "f: the file holds no layout"),
        ("<html/>".to_owned(), "f: the file holds no layout"),
        ("\nhello".to_owned(), "f:2: `hello` starts no known layout format"),
        (OWN.replace("layout 1", "layout 2"), "f:2: this packgen reads `packgen-layout 1`"),
        (OWN.replace("layer 0\n", ""), "f:5: expected `layer 0`"),
        (OWN.replace("Layer 1", "layer 0"), "f:10: layer 0 has been drawn already"),
        (OWN.replace("Layer 1", "layer 64"), "f:10: `layer` needs a number from 0 to 63"),
        (OWN.replace("# Between", ""), "f:7: a blank line within a layer"),
        (OWN.replace(".()", " ()"), "f:11: column 1: ' ' has no meaning"),
        (OWN.replace(".()", ".(]"), "f:11: column 2: '(' has no meaning"),
        (
            OWN.replace("[][]..", "[]..[]"),
            "f:8: the tile at x 4, y 2, z 0 (in half tiles) overlaps that at x 4, y 1, z 0 from line 6",
        ),
        (OWN.replace(".()", "."), "f:3: layout `Tiny`: it has an odd number of tiles (5)"),
        ("packgen-layout 1\nname: empty".to_owned(), "f:2: layout `empty`: it has no tiles"),
        (OWN.replace("Tiny", &"x".repeat(256)), "1 to 255 printable characters"),
        (
            format!("packgen-layout 1\n{}", "name: a\n".repeat(1001)),
            "f:1002: more than the limit of 1000 layouts",
        ),
        (KMAHJONGG.replace("v1.1", "v2.0"), "f:1: only v1.0 and v1.1"),
        (KMAHJONGG.replace("w7", "w99999"), "f:3: `w` needs a number from 1 to the limit of 256"),
        (KMAHJONGG.replace("h4\n", ""), "f:1: v1.1 needs the lines"),
        (KMAHJONGG.replace("d2", "d3"), "f:14: the file has 8 rows, and 3 layers of 4 make 12"),
        (KMAHJONGG.replace(".434312", "434312"), "f:7: the row has 6 cells instead of 7"),
        (KMAHJONGG.replace(".434312", ".43x312"), "f:7: 'x' has no meaning"),
        (block("right='99999' bottom='99999'"), "f:2: more than the limit of 1024 tiles"),
        (block("right='0.3'"), "f:2: `right` needs a number such as 3 or 3.5, not `0.3`"),
        (block("right='1' z='NaN'"), "f:2: `z` needs a number"),
        (block("left='2'"), "f:2: `right` is less than `left`"),
        (block("rigth='1'"), "f:2: a `block` has no attribute `rigth`"),
        (block(&"a='' ".repeat(300)), "f:2: more than the limit of 256 attributes"),
        ("<a xmlns:b='c'>\n".repeat(100), "f:17: more than the limit of 16 namespaces"),
        (GNOME.replace("<layer>", "<layer Z='1'>"), "f:4: a `layer` has no attribute `Z`"),
        (GNOME.replace(r#"right="1"/>"#, "right='1'><tile/></row>"), "f:4: a `row` cannot hold a `tile`"),
        (GNOME.replace("<row", "<rows"), "f:4: expected `tile`, `row`, `column` or `block`, not `rows`"),
        (GNOME.replace("</map></mahjongg>", ""), "f:5: the file ends before `map` is closed"),
        (GNOME.replace("</layer>", "</row>"), "f:4: this is not well-formed XML"),
        ("<map>".to_owned() + &"<layer>".repeat(100_000), "f:1: the file ends before `layer` is closed"),
        (kyodai("4.0", "a"), "f:1: only Kyodai 3.0 and 6.0"),
        (kyodai("6.0", "a").replace("00\n", "\n"), "f:3: the layout has 3398 digits instead of 3400"),
        (kyodai("6.0", "a").replace("00\n", "02\n"), "f:3: '2' has no meaning"),
        (XMAHJONGG.replace("3 4 0", "3 4"), "f:4: expected three whole numbers"),
        (
            XMAHJONGG.replace("3 4 0", "3 255 0"),
            "f:4: a tile here takes the layout past the limit of 128 tiles",
        ),
        (
            "0 0 0\n0 0 1".to_owned(),
            "f:1: layout `stem`: no deal can clear it: the first move needs 2 tiles, and only 1",
        ),
        (MAH.replace("[1]]", "[\"1\"]]"), "f:3: expected an x, or a list of x and [x, count]"),
        (MAH.replace("[[0, 2]]", "[[0, 4000000000]]"), "f:2: more than the limit of 1024 tiles"),
        (
            MAH.replace("[1, [[1,", "[1.5, [[1,"),
            "f:3: this is no layout of mah: `map[1][0]`: expected a whole number",
        ),
        (MAH.replace("boards", "bards"), "f:3: this is no layout of mah: the key `boards` is missing"),
        (POSITIONS.replace("\"z\": 1, ", ""), "f:3: expected the numbers `x`, `y` and `z`, not `{"),
        (POSITIONS.replace("positions", "places"), "f:1: the key `positions` or `tiles` is missing"),
        (POSITIONS.replace("]}", "]"), "f:3: this is no list of positions: EOF"),
        (TRIPLES.replace("2, 0.5", "2, 0.3"), "f:1: the tile at x 2, y 0.3, z 0 is off the grid"),
        (TABLE.replace("4,1,0", "4,1"), "f:4: expected the numbers `x`, `y` and `z`, not `4,1`"),
        (TABLE.replace("4,1,0", "#N/A,1,0"), "f:4: expected the numbers"),
        (TABLE.replace("4,1,0", "NaN,1,0"), "f:4: the tile at x NaN, y 1, z 0 is off the grid"),
        (TABLE.replace("4,1,0", "3,0,0"), "f:4: the tile at x 3, y 0, z 0 (in half tiles) overlaps"),
        (format!("{TABLE}{}", "9,9,9\n".repeat(2000)), "f:1026: more than the limit of 1024 tiles"),
        (PYSOL.replace("hbb", "\nhb"), "f:2: the string has 17 letters, and each stack takes three"),
        (PYSOL_SOURCE.replace("hbb", "h7b"), "f:4: `7` has no meaning in a layout string"),
        (format!("0{}", "gaa".repeat(200)), "f:1: more than the limit of 1024 tiles"),
        ("[".repeat(100_000), "f:1: this is no layout of mah"),
    ];
    for (text, cause) in cases {
        let message = read(&text).unwrap_err().to_string();
        assert!(message.contains(cause), "{cause:?} is not in {message:?}");
    }
}

#[test]
fn damaged_files_are_read_or_refused_without_a_panic() {
    let mut rng = Rng::from_bytes(b"damaged layouts");
    for (text, _) in samples() {
        let errors: Vec<_> = (0..1000).filter_map(|_| read(&mutated(&text, &mut rng)).err()).collect();
        assert!((1..1000).contains(&errors.len()), "{text}");
        assert!(errors.iter().all(|error| error.to_string().starts_with("f:")));
    }
}
