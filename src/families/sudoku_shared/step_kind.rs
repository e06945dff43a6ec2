//! The name, score and title of every step.

use crate::base::language::{Key, Language, key};
use crate::base::score::Score;

/// A score in tenths, which is the unit of Sukaku Explainer's scale.
pub(crate) type Tenths = u8;

/// The score of a hidden single in a row, a column or a diagonal. One in a box is easier to see.
pub(crate) const HIDDEN_SINGLE_IN_LINE: Tenths = 15;
/// The score of an innie or an outie that needs the total of several houses.
pub(crate) const LEFTOVER_OF_SEVERAL_HOUSES: Tenths = 22;
/// The score of a forcing chain that takes more than a few inferences.
pub(crate) const LONGER_CHAIN: Tenths = 75;

pub(crate) const fn score_of(tenths: Tenths) -> Score {
    Score::from_hundredths(tenths as u32 * 10)
}

macro_rules! step_kinds {
    ($($tenths:literal $variant:ident $name:literal $title:expr,)*) => {
        /// A way to deduce a digit or to strike candidates, in any kind of Sudoku.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub(crate) enum StepKind {
            $($variant,)*
        }

        impl StepKind {
            /// The name in profiles, records, reports and hints. It never changes.
            pub(crate) const fn name(self) -> &'static str {
                const NAMES: &[&str] = &[$($name),*];
                NAMES[self as usize]
            }

            /// The score of its easiest form.
            pub(crate) const fn tenths(self) -> Tenths {
                const TENTHS: &[Tenths] = &[$($tenths),*];
                TENTHS[self as usize]
            }

            /// What players call it.
            pub(crate) fn title(self, language: Language) -> &'static str {
                const TITLES: &[Key] = &[$($title),*];
                language.text(TITLES[self as usize])
            }
        }
    };
}

step_kinds! {
    10 LastDigit "last_digit" key!("sudoku.title.last_digit"),
    12 HiddenSingle "hidden_single" key!("sudoku.title.hidden_single"),
    17 DirectPointing "direct_pointing" key!("sudoku.title.direct_pointing"),
    19 DirectClaiming "direct_claiming" key!("sudoku.title.direct_claiming"),
    20 DirectHiddenPair "direct_hidden_pair" key!("sudoku.title.direct_hidden_pair"),
    23 NakedSingle "naked_single" key!("sudoku.title.naked_single"),
    25 DirectHiddenTriple "direct_hidden_triple" key!("sudoku.title.direct_hidden_triple"),
    26 LockedCandidateT1 "locked_candidate_t1" key!("sudoku.title.locked_candidate_t1"),
    28 LockedCandidateT2 "locked_candidate_t2" key!("sudoku.title.locked_candidate_t2"),
    30 NakedPair "naked_pair" key!("sudoku.title.naked_pair"),
    32 XWing "x_wing" key!("sudoku.title.x_wing"),
    34 HiddenPair "hidden_pair" key!("sudoku.title.hidden_pair"),
    36 NakedTriple "naked_triple" key!("sudoku.title.naked_triple"),
    38 Swordfish "swordfish" key!("sudoku.title.swordfish"),
    40 HiddenTriple "hidden_triple" key!("sudoku.title.hidden_triple"),
    40 Skyscraper "skyscraper" key!("sudoku.title.skyscraper"),
    41 TwoStringKite "two_string_kite" key!("sudoku.title.two_string_kite"),
    41 TurbotFish "turbot_fish" key!("sudoku.title.turbot_fish"),
    42 XyWing "xy_wing" key!("sudoku.title.xy_wing"),
    43 EmptyRectangle "empty_rectangle" key!("sudoku.title.empty_rectangle"),
    43 GroupedTurbotFish "grouped_turbot_fish" key!("sudoku.title.grouped_turbot_fish"),
    44 XyzWing "xyz_wing" key!("sudoku.title.xyz_wing"),
    45 UniqueRectangleT1 "unique_rectangle_t1" key!("sudoku.title.unique_rectangle_t1"),
    45 UniqueRectangleT2 "unique_rectangle_t2" key!("sudoku.title.unique_rectangle_t2"),
    45 UniqueRectangleT4 "unique_rectangle_t4" key!("sudoku.title.unique_rectangle_t4"),
    45 UniqueRectangleT3 "unique_rectangle_t3" key!("sudoku.title.unique_rectangle_t3"),
    46 UniqueLoop "unique_loop" key!("sudoku.title.unique_loop"),
    50 NakedQuad "naked_quad" key!("sudoku.title.naked_quad"),
    50 LockedPair "locked_pair" key!("sudoku.title.locked_pair"),
    52 Jellyfish "jellyfish" key!("sudoku.title.jellyfish"),
    54 HiddenQuad "hidden_quad" key!("sudoku.title.hidden_quad"),
    54 ThreeLinkFish "three_link_fish" key!("sudoku.title.three_link_fish"),
    55 WxyzWing "wxyz_wing" key!("sudoku.title.wxyz_wing"),
    55 AlsWing "als_wing" key!("sudoku.title.als_wing"),
    56 Bug "bug" key!("sudoku.title.bug"),
    65 XChainLoop "x_chain_loop" key!("sudoku.title.x_chain_loop"),
    65 XyChainLoop "xy_chain_loop" key!("sudoku.title.xy_chain_loop"),
    66 SimpleColoringT1 "simple_coloring_t1" key!("sudoku.title.simple_coloring_t1"),
    66 SimpleColoringT2 "simple_coloring_t2" key!("sudoku.title.simple_coloring_t2"),
    66 XChain "x_chain" key!("sudoku.title.x_chain"),
    70 UniqueRectangleT7 "unique_rectangle_t7" key!("sudoku.title.unique_rectangle_t7"),
    70 ChuteRemotePair "chute_remote_pair" key!("sudoku.title.chute_remote_pair"),
    70 XyChain "xy_chain" key!("sudoku.title.xy_chain"),
    70 AlternatingChainLoop "alternating_chain_loop" key!("sudoku.title.alternating_chain_loop"),
    70 AlternatingChain "alternating_chain" key!("sudoku.title.alternating_chain"),
    75 AlignedTriplet "aligned_triplet" key!("sudoku.title.aligned_triplet"),
    75 Nishio "nishio" key!("sudoku.title.nishio"),
    80 CellForcingChain "cell_forcing_chain" key!("sudoku.title.cell_forcing_chain"),
    80 RegionForcingChain "region_forcing_chain" key!("sudoku.title.region_forcing_chain"),
    // These steps need cages or jigsaw pieces. Sukaku Explainer has none of them, so their scores are
    // estimates.
    11 CageSingle "cage_single" key!("sudoku.title.cage_single"),
    14 CageSum "cage_sum" key!("sudoku.title.cage_sum"),
    18 Innie "innie" key!("sudoku.title.innie"),
    18 Outie "outie" key!("sudoku.title.outie"),
    21 CageCombination "cage_combination" key!("sudoku.title.cage_combination"),
    24 CagePointing "cage_pointing" key!("sudoku.title.cage_pointing"),
    29 LawOfLeftovers "law_of_leftovers" key!("sudoku.title.law_of_leftovers"),
    31 Innies "innies" key!("sudoku.title.innies"),
    33 Outies "outies" key!("sudoku.title.outies"),
    // These need dots, lines or a knight's move, and their scores are estimates too.
    13 ConstraintSingle "constraint_single" key!("sudoku.title.constraint_single"),
    14 ConstraintDigits "constraint_digits" key!("sudoku.title.constraint_digits"),
    21 ConstraintCandidates "constraint_candidates" key!("sudoku.title.constraint_candidates"),
    24 ConstraintPointing "constraint_pointing" key!("sudoku.title.constraint_pointing"),
    27 CommonPeer "common_peer" key!("sudoku.title.common_peer"),
    // The variants have this in place of the chains above.
    65 ForcingChain "forcing_chain" key!("sudoku.title.forcing_chain"),
    // A hint gives this when no step applies. It never occurs in a rating, so its score is not used.
    0 Trial "trial" key!("sudoku.title.trial"),
}
