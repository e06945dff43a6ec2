//! Words a step. A sentence is a *premise*, which depends on the kind of step, followed by its conclusion.

use super::branch_sentences as branches;
use super::clues::ClueName;
use super::deduction::Deduction;
use super::pattern_sentences as patterns;
use super::phrases::{all_cells, any_cell, cell, cell_in_words, house_at, houses, struck};
use super::step_kind::StepKind;
use crate::base::language::{Key, Language, key, say};

/// A sentence lists at most this many combinations, and only counts them if there are more.
const MOST_COMBINATIONS: usize = 4;

impl Deduction {
    /// Why the step holds, and what follows: `Only one cell of box 1 is empty, so r2c2 is 4.`
    pub(crate) fn sentence(&self, language: Language) -> String {
        let premise = self.premise(language);
        let sentence = match self.placement {
            Some(placed) => {
                let cell = cell(placed.place, language);
                say!(language, "sudoku.sentence.placement", premise, cell, digit = placed.value)
            }
            None => say!(
                language,
                "sudoku.sentence.eliminations",
                premise,
                clauses = struck(&self.eliminations, language)
            ),
        };
        if self.details.through.is_empty() {
            return sentence;
        }
        let clues = language.all_of(self.details.through.iter().map(|clue| clue.phrase(language)));
        say!(language, "sudoku.sentence.through", sentence, clues)
    }

    /// The reason in a hint. Children meet the singles, so those are worded without notation. Every other
    /// step is its title and its sentence.
    pub(super) fn hint(&self, language: Language) -> String {
        let for_beginners = match self.kind {
            StepKind::LastDigit => Some(key!("sudoku.hint.last_digit")),
            StepKind::HiddenSingle => Some(key!("sudoku.hint.hidden_single")),
            StepKind::NakedSingle => Some(key!("sudoku.hint.naked_single")),
            StepKind::Trial => Some(key!("sudoku.hint.trial")),
            _ => None,
        };
        if let (Some(wording), Some(placed)) = (for_beginners, self.placement) {
            let house = house_at(&self.houses, 0, language);
            return say!(
                language,
                wording,
                house,
                cell = cell_in_words(placed.place, language),
                digit = placed.value
            );
        }
        say!(language, "sudoku.hint.titled", title = self.title(language), sentence = self.sentence(language))
    }

    fn premise(&self, language: Language) -> String {
        use StepKind::*;
        match self.kind {
            LastDigit => say!(language, "sudoku.premise.last_digit", house = houses(&self.houses, language)),
            HiddenSingle => {
                let house = houses(&self.houses, language);
                say!(language, "sudoku.premise.hidden_single", house, digit = self.placed_digit())
            }
            NakedSingle => {
                say!(language, "sudoku.premise.naked_single", cell = all_cells(&self.cells, language))
            }
            Trial => say!(language, "sudoku.premise.trial", cell = all_cells(&self.cells, language)),
            LockedCandidateT1 | LockedCandidateT2 => self.intersection(language),
            DirectPointing | DirectClaiming => {
                let house = house_at(&self.houses, 2, language);
                say!(
                    language,
                    "sudoku.premise.direct_intersection",
                    premise = self.intersection(language),
                    house
                )
            }
            NakedPair | NakedTriple | NakedQuad => self.subset(true, language),
            LockedPair => {
                let house = house_at(&self.houses, 1, language);
                say!(language, "sudoku.premise.locked_pair", premise = self.subset(true, language), house)
            }
            HiddenPair | HiddenTriple | HiddenQuad => self.subset(false, language),
            DirectHiddenPair | DirectHiddenTriple => {
                let premise = self.subset(false, language);
                say!(language, "sudoku.premise.direct_subset", premise, digit = self.placed_digit())
            }
            XWing | Swordfish | Jellyfish => {
                let [bases, covers] = self.halves_of_houses(language);
                say!(language, "sudoku.premise.fish", bases, covers, digit = self.digits(language))
            }
            LawOfLeftovers => {
                let [lines, pieces] = self.halves_of_houses(language);
                let cells = all_cells(&self.cells, language);
                let outside = all_cells(&self.details.outside, language);
                say!(language, "sudoku.premise.law_of_leftovers", lines, pieces, cells, outside)
            }
            CageSingle => self.about_sums(key!("sudoku.premise.cage_single"), language),
            CageSum => self.about_sums(key!("sudoku.premise.cage_sum"), language),
            CageCombination if !self.details.absent.is_empty() => {
                self.about_sums(key!("sudoku.premise.cage_combination_without"), language)
            }
            CagePointing if !self.details.absent.is_empty() => {
                self.about_sums(key!("sudoku.premise.cage_pointing_without"), language)
            }
            CageCombination => self.about_sums(key!("sudoku.premise.cage_combination"), language),
            CagePointing => self.about_sums(key!("sudoku.premise.cage_pointing"), language),
            ConstraintSingle | ConstraintDigits | ConstraintCandidates | ConstraintPointing => {
                self.about_constraint(language)
            }
            CommonPeer => {
                let house = house_at(&self.houses, 0, language);
                let cells = any_cell(&self.cells, language);
                say!(language, "sudoku.premise.common_peer", digit = self.digits(language), house, cells)
            }
            Innie | Innies => self.about_sums(key!("sudoku.premise.innies"), language),
            Outie | Outies => self.about_sums(key!("sudoku.premise.outies"), language),
            Skyscraper | TwoStringKite | TurbotFish | EmptyRectangle | GroupedTurbotFish | ThreeLinkFish => {
                patterns::strong_links(self, language)
            }
            XChain | XyChain | AlternatingChain => patterns::chain(self, language),
            XChainLoop | XyChainLoop | AlternatingChainLoop => patterns::cycle(self, language),
            XyWing | XyzWing | WxyzWing => patterns::wing(self, language),
            AlsWing => patterns::almost_locked_set(self, language),
            ChuteRemotePair => patterns::remote_pair(self, language),
            SimpleColoringT1 | SimpleColoringT2 => patterns::coloring(self, language),
            UniqueRectangleT1 | UniqueRectangleT2 | UniqueRectangleT3 | UniqueRectangleT4 | UniqueLoop
            | Bug => patterns::deadly(self, language),
            UniqueRectangleT7 => patterns::hidden_rectangle(self, language),
            AlignedTriplet => branches::aligned_triplet(self, language),
            Nishio | ForcingChain => branches::nishio(self, language),
            CellForcingChain => branches::cell_forcing_chain(self, language),
            RegionForcingChain => branches::region_forcing_chain(self, language),
        }
    }

    fn intersection(&self, language: Language) -> String {
        let base = house_at(&self.houses, 0, language);
        let cover = house_at(&self.houses, 1, language);
        let cells = any_cell(&self.cells_of_reason(), language);
        say!(language, "sudoku.premise.intersection", digit = self.digits(language), base, cover, cells)
    }

    fn subset(&self, is_naked: bool, language: Language) -> String {
        let wording =
            if is_naked { key!("sudoku.premise.naked_subset") } else { key!("sudoku.premise.hidden_subset") };
        let house = house_at(&self.houses, 0, language);
        let cells = all_cells(&self.cells_of_reason(), language);
        say!(language, wording, house, cells, digits = self.digits(language))
    }

    /// The premise of a step about a cage, or about the total of some houses.
    fn about_sums(&self, wording: Key, language: Language) -> String {
        let cage =
            self.details.clue.map(|cage| cage.fill(key!("sudoku.cage.name"), language)).unwrap_or_default();
        say!(
            language,
            wording,
            cage,
            houses = houses(&self.houses, language),
            cells = all_cells(&self.cells, language),
            digits = self.digits(language),
            sum = self.details.sum.unwrap_or_default(),
            total = self.details.total.unwrap_or_default(),
            absent = language.one_of(&self.details.absent),
            combinations = self.combinations(language)
        )
    }

    /// `1+4 or 2+3`.
    fn combinations(&self, language: Language) -> String {
        let all = &self.details.combinations;
        if all.len() > MOST_COMBINATIONS {
            return say!(language, "sudoku.cage.combinations", count = all.len());
        }
        let added = |digits: &Vec<u8>| digits.iter().map(u8::to_string).collect::<Vec<_>>().join("+");
        language.one_of(all.iter().map(added))
    }

    /// The premise of a step about a constraint: what it demands, and then what is known of its cells.
    fn about_constraint(&self, language: Language) -> String {
        let Some(clue) = self.details.clue else { return String::new() };
        let premise = clue.fill(clue.rule().words().premise, language);
        let options = &self.details.options;
        let written = |digits: &Vec<u8>| Vec::from_iter(digits.iter().map(u8::to_string)).join("/");
        let known = Vec::from_iter(options.iter().filter(|digits| digits.len() == 1).map(written));
        let options = language.all_of(options.iter().map(written));
        match self.kind {
            StepKind::ConstraintCandidates => {
                say!(language, "sudoku.premise.with_candidates", premise, options)
            }
            StepKind::ConstraintPointing => {
                say!(
                    language,
                    "sudoku.premise.constraint_pointing",
                    premise,
                    options,
                    digits = self.digits(language)
                )
            }
            _ if known.is_empty() => premise,
            _ => say!(language, "sudoku.premise.with_digits", premise, digits = language.all_of(known)),
        }
    }

    /// What players call it. A step about a constraint is named after that.
    pub(crate) fn title(&self, language: Language) -> &'static str {
        match self.details.clue {
            Some(ClueName::Constraint(constraint)) => language.text(constraint.kind.rule().words().title),
            _ => self.kind.title(language),
        }
    }

    fn halves_of_houses(&self, language: Language) -> [String; 2] {
        let (first, second) = self.houses.split_at(self.houses.len() / 2);
        [houses(first, language), houses(second, language)]
    }

    fn digits(&self, language: Language) -> String {
        language.all_of(&self.details.digits)
    }

    fn placed_digit(&self) -> u8 {
        self.placement.map_or(0, |placed| placed.value)
    }
}
