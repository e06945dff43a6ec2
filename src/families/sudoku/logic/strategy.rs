//! The strategies that the classic solver knows, and sets of them. Their names and scores are those of the
//! [`StepKind`] with the same name.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::base::error::{Error, suggestion};
use crate::base::score::Score;

use crate::families::sudoku_shared::{StepKind, Tenths, score_of};

macro_rules! strategies {
    ($($variant:ident $title:literal $doc:literal,)*) => {
        /// A way to deduce a digit or to strike candidates.
        ///
        /// Strategies sort by their lowest score, in the order in which the solver tries them.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Strategy {
            $(#[doc = $doc] $variant,)*
        }

        impl Strategy {
            /// Every strategy, from the easiest on.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name in profiles, arguments and JSON. It never changes.
            pub const fn name(self) -> &'static str {
                self.kind().name()
            }

            /// What players call it.
            pub const fn title(self) -> &'static str {
                [$($title),*][self as usize]
            }

            pub(in crate::families::sudoku) const fn kind(self) -> StepKind {
                [$(StepKind::$variant),*][self as usize]
            }

            pub(super) const fn tenths(self) -> Tenths {
                const TENTHS: &[Tenths] = &[$(StepKind::$variant.tenths()),*];
                TENTHS[self as usize]
            }
        }
    };
}

// The titles repeat those of the English catalogue, because `Strategy::title` is a `const fn`. A test
// keeps the two equal.
strategies! {
    LastDigit "Last digit" "A house has one empty cell.",
    HiddenSingle "Hidden single" "A digit has one place in a house.",
    DirectPointing "Direct pointing" "Pointing that leaves a hidden single in a box.",
    DirectClaiming "Direct claiming" "Claiming that leaves a hidden single in a line.",
    DirectHiddenPair "Direct hidden pair" "A hidden pair that leaves a hidden single.",
    NakedSingle "Naked single" "A cell has one candidate.",
    DirectHiddenTriple "Direct hidden triple" "A hidden triple that leaves a hidden single.",
    LockedCandidateT1 "Pointing" "A digit's places in a box lie in one line.",
    LockedCandidateT2 "Claiming" "A digit's places in a line lie in one box.",
    NakedPair "Naked pair" "Two cells of a house have two candidates between them.",
    XWing "X-wing" "A digit's places in two lines lie in two crossing lines.",
    HiddenPair "Hidden pair" "Two digits have two places in a house between them.",
    NakedTriple "Naked triple" "Three cells of a house have three candidates between them.",
    Swordfish "Swordfish" "A digit's places in three lines lie in three crossing lines.",
    HiddenTriple "Hidden triple" "Three digits have three places in a house between them.",
    Skyscraper "Skyscraper" "Two strong links of a digit in parallel lines.",
    TwoStringKite "Two-string kite" "Strong links in a row and a column, joined in a box.",
    TurbotFish "Turbot fish" "Two strong links of a digit, at least one of them in a box.",
    XyWing "XY-wing" "A pivot XY sees XZ and YZ.",
    EmptyRectangle "Empty rectangle" "A digit's places in a box form a cross that meets a strong link.",
    GroupedTurbotFish "Grouped turbot fish" "Two strong links, with a group of cells as an end.",
    XyzWing "XYZ-wing" "A pivot XYZ sees XZ and YZ.",
    UniqueRectangleT1 "Unique rectangle type 1" "One corner has further candidates.",
    UniqueRectangleT2 "Unique rectangle type 2" "The corners have one further digit between them.",
    UniqueRectangleT4 "Unique rectangle type 4" "One of the two digits is locked in the two other corners.",
    UniqueRectangleT3 "Unique rectangle type 3" "Two corners act as one cell of a subset.",
    UniqueLoop "Unique loop" "Types 1 to 4 on a loop of six or more cells.",
    NakedQuad "Naked quad" "Four cells of a house have four candidates between them.",
    LockedPair "Locked pair" "A naked pair in both a box and a line.",
    Jellyfish "Jellyfish" "A digit's places in four lines lie in four crossing lines.",
    HiddenQuad "Hidden quad" "Four digits have four places in a house between them.",
    ThreeLinkFish "Fish of three strong links" "Three strong links of a digit, grouped or not.",
    WxyzWing "WXYZ-wing" "A pivot WXYZ sees WZ, XZ and YZ.",
    AlsWing "ALS wing" "A cell with two candidates, and an almost locked set of three or four cells.",
    Bug "BUG" "Without a few candidates, every cell and every digit of a house would have two choices.",
    XChainLoop "X-cycle" "A closed chain of one digit.",
    XyChainLoop "XY-cycle" "A closed chain of cells with two candidates.",
    SimpleColoringT1 "Colour trap" "A candidate sees both colours of a net of strong links.",
    SimpleColoringT2 "Colour wrap" "A colour of a net of strong links stands twice in a house.",
    XChain "X-chain" "A chain of one digit.",
    UniqueRectangleT7 "Hidden rectangle" "One digit is locked in both lines of the far corner.",
    ChuteRemotePair "Chute remote pair" "Two equal pairs in a chute cannot both hold one of their digits.",
    XyChain "XY-chain" "A chain of cells with two candidates.",
    AlternatingChainLoop "Alternating cycle" "A closed chain of any strong and weak links.",
    AlternatingChain "Alternating chain" "A chain of any strong and weak links.",
    AlignedTriplet "Aligned triplet" "Every way to fill three cells that has a candidate empties another cell.",
    Nishio "Nishio" "A candidate leaves its digit no place in some house.",
    CellForcingChain "Cell forcing chain" "Chains from all candidates of a cell have the same conclusion.",
    RegionForcingChain "Region forcing chain" "Chains from all places of a digit in a house have the same conclusion.",
}

impl Strategy {
    /// The score of its easiest form, on Sukaku Explainer's scale.
    pub const fn score(self) -> Score {
        score_of(self.tenths())
    }

    /// Whether it holds only for puzzles with exactly one solution.
    pub const fn assumes_uniqueness(self) -> bool {
        Strategies::UNIQUENESS.contains(self)
    }

    /// Whether its steps suppose candidates and follow each case as a [`Branch`](super::Branch). The solver
    /// takes such a step only where it has no other.
    pub const fn branches(self) -> bool {
        Strategies::BRANCHING.contains(self)
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Strategy {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL.iter().copied().find(|strategy| strategy.name() == name).ok_or_else(|| {
            let advice = suggestion(name, Self::ALL.iter().map(|strategy| strategy.name()));
            Error::input(format!("unknown strategy `{name}`; {advice}"))
        })
    }
}

impl Serialize for Strategy {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Strategy {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

/// A set of strategies.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Strategies(u64);

impl Strategies {
    /// The empty set.
    pub const NONE: Self = Self(0);
    /// Every strategy.
    pub const ALL: Self = Self((1 << Strategy::ALL.len()) - 1);

    const UNIQUENESS: Self = Self::NONE
        .with(Strategy::UniqueRectangleT1)
        .with(Strategy::UniqueRectangleT2)
        .with(Strategy::UniqueRectangleT3)
        .with(Strategy::UniqueRectangleT4)
        .with(Strategy::UniqueRectangleT7)
        .with(Strategy::UniqueLoop)
        .with(Strategy::Bug);

    const BRANCHING: Self = Self::NONE
        .with(Strategy::AlignedTriplet)
        .with(Strategy::Nishio)
        .with(Strategy::CellForcingChain)
        .with(Strategy::RegionForcingChain);

    /// Whether the strategy is in the set.
    pub const fn contains(self, strategy: Strategy) -> bool {
        self.0 >> strategy as u32 & 1 != 0
    }

    /// The set with one more strategy.
    #[must_use]
    pub const fn with(self, strategy: Strategy) -> Self {
        Self(self.0 | 1 << strategy as u32)
    }

    /// The set with one strategy less.
    #[must_use]
    pub const fn without(self, strategy: Strategy) -> Self {
        Self(self.0 & !(1 << strategy as u32))
    }

    /// The strategies of the set that also hold for puzzles with several solutions.
    #[must_use]
    pub const fn without_uniqueness(self) -> Self {
        Self(self.0 & !Self::UNIQUENESS.0)
    }

    /// The strategies of the set that do not [branch](Strategy::branches).
    #[must_use]
    pub const fn without_branching(self) -> Self {
        Self(self.0 & !Self::BRANCHING.0)
    }

    pub(in crate::families::sudoku) const fn only_branching(self) -> Self {
        Self(self.0 & Self::BRANCHING.0)
    }

    /// Every strategy, but the branching ones only if the set has any of them.
    pub(in crate::families::sudoku) const fn completed(self) -> Self {
        if self.only_branching().is_empty() { Self::ALL.without_branching() } else { Self::ALL }
    }

    /// Whether the set has no strategy.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The strategies from the easiest on.
    pub fn iter(self) -> impl Iterator<Item = Strategy> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let next = Strategy::ALL.get(left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(*next)
        })
    }
}

impl FromIterator<Strategy> for Strategies {
    fn from_iter<I: IntoIterator<Item = Strategy>>(strategies: I) -> Self {
        strategies.into_iter().fold(Self::NONE, Self::with)
    }
}

/// Reads names with commas between them.
impl FromStr for Strategies {
    type Err = Error;

    fn from_str(names: &str) -> Result<Self, Error> {
        names.split(',').map(|name| name.trim().parse::<Strategy>()).collect()
    }
}

impl fmt::Debug for Strategies {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
