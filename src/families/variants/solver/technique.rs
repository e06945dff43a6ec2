//! The steps that this solver knows, and how long each takes a player. Their names and scores come from
//! [`StepKind`].

use crate::base::score::Score;

use crate::families::sudoku_shared::clues::Form;
use crate::families::sudoku_shared::{
    HIDDEN_SINGLE_IN_LINE, LEFTOVER_OF_SEVERAL_HOUSES, LONGER_CHAIN, StepKind, score_of,
};
use crate::families::variants::layout::Rules;
use crate::puzzle::play::ConstraintKind;

/// Each row is the seconds, the technique and its kind. The harder form of a kind adds its own score.
macro_rules! techniques {
    (@score $kind:ident) => { score_of(StepKind::$kind.tenths()) };
    (@score $kind:ident $tenths:ident) => { score_of($tenths) };
    ($($seconds:literal $variant:ident = $kind:ident $(scoring $tenths:ident)?,)*) => {
        /// One kind of step with one score. They sort from the easiest on, as the solver tries them.
        #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
        pub(in crate::families::variants) enum Technique {
            #[default]
            $($variant,)*
        }

        impl Technique {
            pub(in crate::families::variants) const ALL: &[Self] = &[$(Self::$variant),*];

            /// The easier and the harder form of a step are two techniques of one kind.
            pub(in crate::families::variants) const fn kind(self) -> StepKind {
                const KINDS: &[StepKind] = &[$(StepKind::$kind),*];
                KINDS[self as usize]
            }

            pub(in crate::families::variants) const fn name(self) -> &'static str {
                self.kind().name()
            }

            pub(in crate::families::variants) const fn score(self) -> Score {
                const SCORES: &[Score] = &[$(techniques!(@score $kind $($tenths)?)),*];
                SCORES[self as usize]
            }

            /// An estimate of how long a player takes to think one such step through, and to write it
            /// down.
            pub(in crate::families::variants) const fn seconds(self) -> u32 {
                const SECONDS: &[u32] = &[$($seconds),*];
                SECONDS[self as usize]
            }
        }
    };
}

techniques! {
    2 LastDigit = LastDigit,
    5 CageSingle = CageSingle,
    3 SingleInArea = HiddenSingle,
    6 ConstraintSingle = ConstraintSingle,
    6 CageSum = CageSum,
    6 ConstraintDigits = ConstraintDigits,
    3 SingleInLine = HiddenSingle scoring HIDDEN_SINGLE_IN_LINE,
    10 DirectPointing = DirectPointing,
    20 InnieOfOne = Innie,
    25 OutieOfOne = Outie,
    12 DirectClaiming = DirectClaiming,
    15 DirectHiddenPair = DirectHiddenPair,
    8 CageCombination = CageCombination,
    8 ConstraintCandidates = ConstraintCandidates,
    40 InnieOfSeveral = Innie scoring LEFTOVER_OF_SEVERAL_HOUSES,
    45 OutieOfSeveral = Outie scoring LEFTOVER_OF_SEVERAL_HOUSES,
    4 NakedSingle = NakedSingle,
    8 CagePointing = CagePointing,
    12 ConstraintPointing = ConstraintPointing,
    30 DirectHiddenTriple = DirectHiddenTriple,
    20 Pointing = LockedCandidateT1,
    25 CommonPeer = CommonPeer,
    25 Claiming = LockedCandidateT2,
    40 Leftovers = LawOfLeftovers,
    25 NakedPair = NakedPair,
    50 Innies = Innies,
    60 XWing = XWing,
    60 Outies = Outies,
    45 HiddenPair = HiddenPair,
    60 NakedTriple = NakedTriple,
    120 Swordfish = Swordfish,
    90 HiddenTriple = HiddenTriple,
    90 XyWing = XyWing,
    100 XyzWing = XyzWing,
    120 NakedQuad = NakedQuad,
    240 Jellyfish = Jellyfish,
    180 HiddenQuad = HiddenQuad,
    180 ShortChain = ForcingChain,
    360 LongerChain = ForcingChain scoring LONGER_CHAIN,
}

/// A set of techniques.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::families::variants) struct Techniques(u64);

impl Techniques {
    pub(in crate::families::variants) const ALL: Self = Self(u64::MAX >> (64 - Technique::ALL.len()));
    /// The steps that combine a pattern with the hidden single that it leaves. They place a digit without
    /// striking candidates, as a player without notes does.
    pub(in crate::families::variants) const DIRECT: Self = Self::of(&[
        Technique::DirectPointing,
        Technique::DirectClaiming,
        Technique::DirectHiddenPair,
        Technique::DirectHiddenTriple,
    ]);
    /// The steps that place a digit at a glance, and need no sum.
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
    const OF_DOTS_AND_LINES: Self = Self::of(&[
        Technique::ConstraintSingle,
        Technique::ConstraintDigits,
        Technique::ConstraintCandidates,
        Technique::ConstraintPointing,
    ]);
    pub(in crate::families::variants) const CHAINS: Self =
        Self::of(&[Technique::ShortChain, Technique::LongerChain]);
    #[cfg(feature = "authoring")]
    pub(in crate::families::variants) const WINGS_AND_CHAINS: Self =
        Self(Self::CHAINS.0 | Self::of(&[Technique::XyWing, Technique::XyzWing]).0);

    pub(in crate::families::variants) const fn of(techniques: &[Technique]) -> Self {
        match techniques {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first as u32 | Self::of(rest).0),
        }
    }

    /// The techniques that can apply to a grid. Cages, dots and lines are played with notes from the start, so they
    /// have no direct steps.
    pub(in crate::families::variants) fn for_grid(
        has_pieces: bool,
        has_cages: bool,
        kinds: impl Iterator<Item = ConstraintKind>,
    ) -> Self {
        let mut has_dots_or_lines = false;
        let mut has_more_peers = false;
        for rule in kinds.map(ConstraintKind::rule) {
            has_dots_or_lines |= rule.form() != Form::Grid;
            has_more_peers |= rule.has_different_digits() || !rule.moves().is_empty();
        }
        let optional = [
            (has_pieces, Self::of(&[Technique::Leftovers])),
            (has_cages, Self::OF_CAGES),
            (has_dots_or_lines, Self::OF_DOTS_AND_LINES),
            (has_more_peers, Self::of(&[Technique::CommonPeer])),
            (!has_cages && !has_dots_or_lines, Self::DIRECT),
        ];
        optional
            .into_iter()
            .fold(Self::ALL, |set, (applies, some)| if applies { set } else { set.without(some) })
    }

    pub(in crate::families::variants) fn for_rules(rules: Rules) -> Self {
        let kinds = rules.constraints.iter().map(|constraint| constraint.kind);
        Self::for_grid(rules.layout.has_pieces(), !rules.cages.is_empty(), kinds)
    }

    /// The members whose score passes the test.
    pub(in crate::families::variants) fn scoring(self, test: impl Fn(Score) -> bool) -> Self {
        Self(self.iter().filter(|one| test(one.score())).fold(0, |set, one| set | 1 << one as u32))
    }

    #[inline]
    pub(in crate::families::variants) const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline]
    pub(in crate::families::variants) const fn among(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline]
    pub(in crate::families::variants) const fn contains(self, technique: Technique) -> bool {
        self.0 >> technique as u32 & 1 != 0
    }

    /// The members from the easiest on.
    #[inline]
    pub(in crate::families::variants) fn iter(self) -> impl Iterator<Item = Technique> {
        crate::families::sudoku_shared::digits::bits(self.0).map(|at| Technique::ALL[at])
    }
}
