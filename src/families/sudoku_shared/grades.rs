//! The first two grades of a hint: where to look, and what to do there.
//!
//! A step's answer is a digit in a cell, which it places or strikes. These grades may name the cell or the
//! digit, but never both. Like the reason, they are made of the step's terms.

use super::branch::{first_supposed, later_supposed};
use super::clues::ClueName;
use super::deduction::{Deduction, Role};
use super::level::CommonLevel;
use super::phrases::{all_cells, cell_in_words, cells_of, digit_of, houses};
use super::places::{HouseName, Place};
use super::step_kind::StepKind;
use crate::base::language::{Key, Language, key, say};

/// The kinds of groups in which no digit repeats, besides rows and columns. The default is the classic Sudoku.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Groups {
    has_pieces: bool,
    has_diagonals: bool,
    has_cages: bool,
    /// Whether it has lines on which no digit repeats.
    has_lines: bool,
    has_knights: bool,
}

impl Groups {
    pub(super) fn of(level: &CommonLevel) -> Self {
        Self {
            has_pieces: level.has_pieces,
            has_diagonals: level.has_diagonals,
            has_cages: !level.cages.is_empty(),
            has_lines: level.constraints.iter().any(|one| one.kind.rule().has_different_digits()),
            has_knights: level.constraints.iter().any(|one| !one.kind.rule().moves().is_empty()),
        }
    }

    /// `its row, its column or its box`.
    fn of_a_cell(self, language: Language) -> String {
        let area = if self.has_pieces { key!("sudoku.group.piece") } else { key!("sudoku.group.box") };
        let mut groups = vec![key!("sudoku.group.row"), key!("sudoku.group.column"), area];
        groups.extend(self.has_diagonals.then_some(key!("sudoku.group.diagonal")));
        groups.extend(self.has_cages.then_some(key!("sudoku.group.cage")));
        groups.extend(self.has_lines.then_some(key!("sudoku.group.line")));
        groups.extend(self.has_knights.then_some(key!("sudoku.group.knight")));
        language.one_of(groups.into_iter().map(|group| language.text(group)))
    }
}

/// Where a nudge sends the player.
enum Focus<'a> {
    Houses(&'a [HouseName]),
    Cells(Vec<Place>),
    /// The step's cage or constraint.
    Clue,
    /// The places that one digit has in the whole grid.
    Digit(u8),
    /// The candidates of all empty cells.
    Candidates,
}

impl Deduction {
    /// The focus of the nudge, and the wording of the method.
    fn approach(&self) -> (Focus<'_>, Key) {
        use StepKind::*;
        let first_houses = |count: usize| Focus::Houses(&self.houses[..count.min(self.houses.len())]);
        let house = first_houses(1);
        let first_half = first_houses(self.houses.len() / 2);
        let all_houses = Focus::Houses(&self.houses);
        let cells = Focus::Cells(self.cells.clone());
        let start = self.links.first().map_or(&[][..], |link| &link.from);
        let first_linked = Focus::Cells(cells_of(start));
        let supposed = first_supposed(&self.details.branches);
        let linked_digit = || Focus::Digit(digit_of(start));
        match self.kind {
            LastDigit => (house, key!("sudoku.method.last_digit")),
            HiddenSingle => (house, key!("sudoku.method.hidden_single")),
            NakedSingle => (cells, key!("sudoku.method.naked_single")),
            Trial => (cells, key!("sudoku.method.trial")),
            LockedCandidateT1 | LockedCandidateT2 => (house, key!("sudoku.method.intersection")),
            DirectPointing | DirectClaiming => (house, key!("sudoku.method.direct_intersection")),
            NakedPair | NakedTriple | NakedQuad => (house, key!("sudoku.method.naked_subset")),
            LockedPair => (house, key!("sudoku.method.locked_pair")),
            HiddenPair | HiddenTriple | HiddenQuad => (house, key!("sudoku.method.hidden_subset")),
            DirectHiddenPair | DirectHiddenTriple => (house, key!("sudoku.method.direct_subset")),
            XWing | Swordfish | Jellyfish => (first_half, key!("sudoku.method.fish")),
            LawOfLeftovers => (first_half, key!("sudoku.method.law_of_leftovers")),
            CageSingle => (Focus::Clue, key!("sudoku.method.cage_single")),
            CageSum => (Focus::Clue, key!("sudoku.method.cage_sum")),
            CageCombination => (Focus::Clue, key!("sudoku.method.cage_combination")),
            CagePointing => (Focus::Clue, key!("sudoku.method.cage_pointing")),
            ConstraintSingle => (Focus::Clue, key!("sudoku.method.constraint_single")),
            ConstraintDigits => (Focus::Clue, key!("sudoku.method.constraint_digits")),
            ConstraintCandidates => (Focus::Clue, key!("sudoku.method.constraint_candidates")),
            ConstraintPointing => (Focus::Clue, key!("sudoku.method.constraint_pointing")),
            CommonPeer => (house, key!("sudoku.method.common_peer")),
            ForcingChain => (Focus::Cells(cells_of(&supposed)), key!("sudoku.method.forcing_chain")),
            Innie | Innies => (all_houses, key!("sudoku.method.innies")),
            Outie | Outies => (all_houses, key!("sudoku.method.outies")),
            Skyscraper | TwoStringKite | TurbotFish | EmptyRectangle | GroupedTurbotFish | ThreeLinkFish => {
                (linked_digit(), key!("sudoku.method.strong_links"))
            }
            XChain | XyChain | AlternatingChain => (first_linked, key!("sudoku.method.chain")),
            XChainLoop | XyChainLoop | AlternatingChainLoop => (first_linked, key!("sudoku.method.cycle")),
            XyWing | XyzWing | WxyzWing => (first_linked, key!("sudoku.method.wing")),
            AlsWing => (first_linked, key!("sudoku.method.almost_locked_set")),
            ChuteRemotePair => {
                (Focus::Cells(cells_of(&self.with_role(Role::Key))), key!("sudoku.method.remote_pair"))
            }
            SimpleColoringT1 => (self.colored_digit(), key!("sudoku.method.color_trap")),
            SimpleColoringT2 => (self.colored_digit(), key!("sudoku.method.color_wrap")),
            UniqueRectangleT1 | UniqueRectangleT2 | UniqueRectangleT3 | UniqueRectangleT4 | UniqueLoop => {
                (Focus::Cells(self.deadly_cells()), key!("sudoku.method.deadly_pattern"))
            }
            UniqueRectangleT7 => (cells, key!("sudoku.method.hidden_rectangle")),
            Bug => (Focus::Candidates, key!("sudoku.method.bug")),
            AlignedTriplet => {
                let tried = [supposed, later_supposed(&self.details.branches)].concat();
                (Focus::Cells(cells_of(&tried)), key!("sudoku.method.aligned_triplet"))
            }
            Nishio => (Focus::Cells(cells_of(&supposed)), key!("sudoku.method.nishio")),
            CellForcingChain => (Focus::Cells(cells_of(&supposed)), key!("sudoku.method.cell_forcing_chain")),
            RegionForcingChain => (house, key!("sudoku.method.region_forcing_chain")),
        }
    }

    fn colored_digit(&self) -> Focus<'_> {
        Focus::Digit(digit_of(&self.with_role(Role::Off)))
    }

    /// The cells of a deadly pattern, without those of a subset that it combines with.
    pub(super) fn deadly_cells(&self) -> Vec<Place> {
        let mut pattern = self.cells.clone();
        if let Some(subset) = &self.details.subset {
            pattern.retain(|place| !subset.cells.contains(place));
        }
        pattern
    }

    /// Where to look: `Look at box 1.`
    pub(crate) fn nudge(&self, language: Language) -> String {
        match self.approach().0 {
            Focus::Houses(list) => say!(language, "sudoku.nudge.houses", houses = houses(list, language)),
            Focus::Cells(places) => match places[..] {
                [only] => say!(language, "sudoku.nudge.cell", cell = cell_in_words(only, language)),
                _ => say!(language, "sudoku.nudge.cells", cells = all_cells(&places, language)),
            },
            Focus::Clue => {
                let clue = self.details.clue.map(|clue| clue.phrase(language)).unwrap_or_default();
                say!(language, "sudoku.nudge.clue", clue)
            }
            Focus::Digit(digit) => say!(language, "sudoku.nudge.digit", digit),
            Focus::Candidates => say!(language, "sudoku.nudge.candidates"),
        }
    }

    /// The cells that the nudge speaks of. There are none if it speaks of the whole grid.
    pub(super) fn focus(&self, level: &CommonLevel) -> Vec<Place> {
        let cells = match self.approach().0 {
            Focus::Cells(places) => return places,
            Focus::Houses(list) => list.iter().flat_map(|&house| level.cells_of(house)).collect(),
            Focus::Clue => self.cells_of_clue(level).unwrap_or_default().to_vec(),
            Focus::Digit(_) | Focus::Candidates => Vec::new(),
        };
        let mut places = Vec::from_iter(cells.into_iter().map(|cell| level.place(cell)));
        places.sort();
        places.dedup();
        places
    }

    /// The cells of the cage or the constraint that it is about, if any.
    pub(super) fn cells_of_clue<'a>(&self, level: &'a CommonLevel) -> Option<&'a [usize]> {
        Some(match self.details.clue? {
            ClueName::Cage(cage) => &level.cages[cage.index].cells,
            ClueName::Constraint(constraint) => &level.constraints[constraint.index].cells,
        })
    }

    /// What to do there. As in the reason, every step but a single starts with its title.
    pub(crate) fn method(&self, groups: Groups, language: Language) -> String {
        let followed = first_supposed(&self.details.branches).first().copied().or(self.placement);
        let one_digit = followed.map(|candidate| candidate.value).or(self.details.digits.first().copied());
        let answer = self.placement.or(self.eliminations.first().copied());
        let each_house = self.houses.iter().map(|&house| houses(&[house], language));
        let later_houses = &self.houses[self.houses.len() / 2..];
        let sentence = say!(
            language,
            self.approach().1,
            digit = one_digit.unwrap_or_default(),
            digits = language.all_of(&self.details.digits),
            groups = groups.of_a_cell(language),
            each_house = language.all_of(each_house),
            last_house = houses(self.houses.last().map_or(&[], std::slice::from_ref), language),
            later_houses = houses(later_houses, language),
            row_of_answer = answer.map_or(0, |answer| answer.place.row + 1),
            way = self
                .details
                .clue
                .map(|clue| clue.fill(clue.rule().words().method, language))
                .unwrap_or_default(),
            total = self.details.total.unwrap_or_default(),
        );
        use StepKind::*;
        match self.kind {
            LastDigit | HiddenSingle | NakedSingle | CageSingle | Trial => sentence,
            _ => say!(language, "sudoku.hint.titled", title = self.title(language), sentence),
        }
    }
}
