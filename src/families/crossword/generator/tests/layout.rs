//! The specialised versions of the layout against the general one.

use crate::base::rng::Rng;
use crate::families::crossword::generator::Sketch;
use crate::families::crossword::generator::layout::{lay_out, lay_out_in};
use crate::families::crossword::tests::family;

#[test]
fn the_short_cuts_grow_the_same_nets() {
    for setting in ["symmetry=none", "symmetry=point", "symmetry=mirror", "max_operands_per_equation=4"] {
        let params = family("klasse_4", &[setting]).params.clone();
        let (mut narrow, mut wide, mut grown) = (Sketch::default(), Sketch::default(), 0);
        for seed in 0..200 {
            let found = lay_out(&params, (16, 15), 3, &mut Rng::stream(0, seed), &mut narrow);
            assert_eq!(
                found,
                lay_out_in::<4, false>(&params, (16, 15), 3, &mut Rng::stream(0, seed), &mut wide)
            );
            assert_eq!((&narrow.numbers, &narrow.lines), (&wide.numbers, &wide.lines));
            grown += u32::from(found);
        }
        assert!(grown > 100, "{setting}: {grown}");
    }
}
