//! The steps that the solver knows, with their names, scores and times.

use crate::base::score::Score;

macro_rules! techniques {
    ($($tenths:literal $seconds:literal $variant:ident $name:literal,)*) => {
        /// One kind of step with one score. They sort from the easiest on, as the solver tries them.
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
        pub(in crate::families::variants) enum Technique {
            #[default]
            $($variant,)*
        }

        impl Technique {
            pub(in crate::families::variants) const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name in records, reports and hints. It never changes. The easier and the harder
            /// form of a step share one.
            pub(in crate::families::variants) const fn name(self) -> &'static str {
                const NAMES: &[&str] = &[$($name),*];
                NAMES[self as usize]
            }

            /// On the scale of the classic Sudoku.
            pub(in crate::families::variants) const fn score(self) -> Score {
                const TENTHS: &[u32] = &[$($tenths),*];
                Score::from_hundredths(TENTHS[self as usize] * 10)
            }

            /// An estimate of how long a player takes to see through one such step and write it down.
            pub(in crate::families::variants) const fn seconds(self) -> u32 {
                const SECONDS: &[u32] = &[$($seconds),*];
                SECONDS[self as usize]
            }
        }
    };
}

techniques! {
    10 2 LastDigit "last_digit",
    11 5 CageSingle "cage_single",
    12 3 SingleInArea "hidden_single",
    14 6 CageSum "cage_sum",
    15 3 SingleInLine "hidden_single",
    17 10 DirectPointing "direct_pointing",
    18 20 InnieOfOne "innie",
    18 25 OutieOfOne "outie",
    19 12 DirectClaiming "direct_claiming",
    20 15 DirectHiddenPair "direct_hidden_pair",
    21 8 CageCombination "cage_combination",
    22 40 InnieOfSeveral "innie",
    22 45 OutieOfSeveral "outie",
    23 4 NakedSingle "naked_single",
    24 8 CagePointing "cage_pointing",
    25 30 DirectHiddenTriple "direct_hidden_triple",
    26 20 Pointing "locked_candidate_t1",
    28 25 Claiming "locked_candidate_t2",
    29 40 Leftovers "law_of_leftovers",
    30 25 NakedPair "naked_pair",
    31 50 Innies "innies",
    32 60 XWing "x_wing",
    33 60 Outies "outies",
    34 45 HiddenPair "hidden_pair",
    36 60 NakedTriple "naked_triple",
    38 120 Swordfish "swordfish",
    40 90 HiddenTriple "hidden_triple",
    50 120 NakedQuad "naked_quad",
    52 240 Jellyfish "jellyfish",
    54 180 HiddenQuad "hidden_quad",
}

/// A set of techniques.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::families::variants) struct Techniques(u32);

impl Techniques {
    pub(in crate::families::variants) const ALL: Self = Self(u32::MAX >> (32 - Technique::ALL.len()));
    /// Shortcuts for those who play without notes. They strike nothing, and place a digit at once.
    pub(in crate::families::variants) const DIRECT: Self = Self::of(&[
        Technique::DirectPointing,
        Technique::DirectClaiming,
        Technique::DirectHiddenPair,
        Technique::DirectHiddenTriple,
    ]);
    /// What needs neither a sum nor a second look.
    pub(in crate::families::variants) const SINGLES: Self = Self::of(&[
        Technique::LastDigit,
        Technique::SingleInArea,
        Technique::SingleInLine,
        Technique::NakedSingle,
    ]);
    pub(in crate::families::variants) const OF_CAGES: Self = Self::of(&[
        Technique::CageSingle,
        Technique::CageSum,
        Technique::InnieOfOne,
        Technique::OutieOfOne,
        Technique::CageCombination,
        Technique::InnieOfSeveral,
        Technique::OutieOfSeveral,
        Technique::CagePointing,
        Technique::Innies,
        Technique::Outies,
    ]);

    pub(in crate::families::variants) const fn of(techniques: &[Technique]) -> Self {
        match techniques {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first as u32 | Self::of(rest).0),
        }
    }

    /// Those that can apply to a grid. A killer takes notes from the start, so it has no direct steps.
    pub(in crate::families::variants) fn for_grid(has_pieces: bool, has_cages: bool) -> Self {
        let fitting = Self::ALL.without(if has_cages { Self::DIRECT } else { Self::OF_CAGES });
        if has_pieces { fitting } else { fitting.without(Self::of(&[Technique::Leftovers])) }
    }

    /// Those whose score passes the test.
    pub(in crate::families::variants) fn scoring(self, test: impl Fn(Score) -> bool) -> Self {
        Self(self.iter().filter(|one| test(one.score())).fold(0, |set, one| set | 1 << one as u32))
    }

    #[inline(always)]
    pub(in crate::families::variants) const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline(always)]
    pub(in crate::families::variants) const fn contains(self, technique: Technique) -> bool {
        self.0 >> technique as u32 & 1 != 0
    }

    /// From the easiest on.
    #[inline(always)]
    pub(in crate::families::variants) fn iter(self) -> impl Iterator<Item = Technique> {
        crate::families::variants::cells::bits(self.0).map(|at| Technique::ALL[at])
    }
}
