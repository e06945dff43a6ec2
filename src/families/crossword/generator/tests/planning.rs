//! Knots that are tied before the level has numbers.

use crate::base::rng::Rng;
use crate::families::crossword::generator::{Generator, Pass};
use crate::families::crossword::role::Role;
use crate::families::crossword::tests::family;

#[test]
fn each_blank_of_a_planned_knot_can_be_worked_out_from_both_sides() {
    for operands in ["max_operands_per_equation=2", "max_operands_per_equation=3"] {
        let family = family("klasse_4", &[operands]);
        let (params, facts) = (&family.params, &family.facts);
        let mut generator = Generator::default();
        let mut products = 0;
        for seed in 0..100 {
            let rng = &mut Rng::stream(0, seed);
            if !generator.lay_out(params, (14, 14), 2, rng)
                || !generator.blanks.plan_knots(params, 2, &mut generator.sketch, rng)
                || !generator.fill_numbers(params, facts, Pass::Only, rng)
            {
                continue;
            }
            let sketch = &generator.sketch;
            let mut remaining = sketch.calculations.as_slice();
            for equation in &sketch.equations {
                let (own, later) = remaining.split_at(equation.spots().len() - 2);
                remaining = later;
                let positions = (0..).zip(equation.spots());
                for (position, _) in positions.filter(|(_, spot)| sketch.planned_knots.contains(spot)) {
                    assert!(
                        facts.reach.allows(
                            facts.arithmetic,
                            own,
                            Role::of_cell(2 * position, equation.operators(), sketch.evaluation)
                        ),
                        "{own:?}"
                    );
                    products += u32::from(own[0].operator.is_multiplicative());
                }
            }
        }
        assert!(products > 100, "{products}");
    }
}
