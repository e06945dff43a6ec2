//! Which levels a seed gives. If this fails on purpose, raise the family's `generator_revision`, or
//! its `scoring_revision` if only scores changed, and accept the new snapshot.

use packgen::Profile;
use sha2::{Digest, Sha256};

#[test]
fn every_profile_gives_its_golden_content() {
    for family in crate::families() {
        let mut table = String::new();
        for name in crate::profiles_of(&family) {
            // A level that needs forcing chains takes twenty times as long as any other, which is minutes under qemu.
            let count = if name == "sudoku_extreme" { 3 } else { 40 };
            let levels = Profile::load(name).unwrap().generate("golden", count).unwrap();
            let hash = levels.iter().fold(Sha256::new(), |hasher, level| hasher.chain_update(level.record()));
            let revision = levels[0].seed().rsplit_once('r').unwrap().1;
            let hex: String = hash.finalize()[..12].iter().map(|byte| format!("{byte:02x}")).collect();
            table += &format!("{name:<16} revision {revision} {hex}\n");
        }
        insta::assert_snapshot!(family, table);
    }
}
