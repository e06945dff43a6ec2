//! What a JSON key, a variable or the header of a column says about its value.

use super::names::{Role, plain_rank};
use super::variant::{self, Sign};

/// How the keys end whose value names the kind of a puzzle, as in `"gameType": "killer"`.
const KIND_ENDINGS: [&str; 9] =
    ["type", "variant", "variants", "mode", "kind", "family", "rules", "ruleset", "constraints"];
/// Parts of the keys that may list regions. Those may be the usual boxes, so they prove no variant.
const REGION_WORDS: [&str; 8] =
    ["region", "areas", "boxes", "blocks", "groups", "sums", "constraints", "shapes"];
const LEVEL_WORDS: [&str; 8] = ["easy", "medium", "hard", "expert", "level", "leicht", "mittel", "schwer"];
const CLASSIC_KINDS: [&str; 7] = ["classic", "standard", "normal", "regular", "default", "plain", "sudoku"];

#[derive(Debug, Clone, Copy)]
pub(super) struct Key {
    pub role: Role,
    /// It is exactly a name such as `puzzle` or `grid`.
    pub is_plain_name: bool,
    /// What a value other than `null`, `false` or an empty one means, as under `cages`.
    pub sign_if_set: Option<Sign>,
    /// It is a name such as `easy` or `level2`, of which each stands for a puzzle of its own.
    pub names_a_level: bool,
    /// A mask under it has a yes for each cell that is no given, as under `editable`.
    pub marks_players_cells: bool,
    names_kind: bool,
    is_variant: bool,
    is_symmetry: bool,
}

impl Key {
    /// The key of a value that has none.
    pub(super) const NONE: Self = Self {
        role: Role::Unnamed,
        is_plain_name: false,
        sign_if_set: None,
        names_a_level: false,
        marks_players_cells: false,
        names_kind: false,
        is_variant: false,
        is_symmetry: false,
    };

    pub(super) fn of(name: &str) -> Self {
        let lower = name.to_lowercase();
        // A setting such as `showCages` is stored for classic puzzles too.
        let is_setting = ["show", "highlight", "max", "min"].iter().any(|start| lower.starts_with(start));
        let sign_if_set = match variant::named_in(name) {
            Some(variant) => Some(Sign { name: variant, is_certain: !is_setting }),
            None if REGION_WORDS.iter().any(|word| lower.contains(word)) => {
                Some(Sign::doubtful(variant::OWN_REGIONS))
            }
            None => None,
        };
        Self {
            role: Role::of(name),
            is_plain_name: plain_rank(name).is_some(),
            sign_if_set,
            names_a_level: LEVEL_WORDS.iter().any(|word| lower.contains(word))
                || name.contains(|mark: char| mark.is_ascii_digit()),
            marks_players_cells: ["editable", "user", "player"].iter().any(|word| lower.contains(word)),
            names_kind: KIND_ENDINGS.iter().any(|ending| lower.ends_with(ending)),
            is_variant: lower.ends_with("variant"),
            is_symmetry: lower.contains("symmetr"),
        }
    }

    /// What a string or word under this key says of a variant.
    pub(super) fn sign_of(&self, value: &str) -> Option<Sign> {
        let is_unset = ["", "0", "null", "false", "none", "nil", "no"]
            .iter()
            .any(|unset| value.eq_ignore_ascii_case(unset));
        if is_unset || self.is_symmetry {
            return None;
        } else if self.sign_if_set.is_some_and(|sign| sign.is_certain) {
            return self.sign_if_set;
        } else if !self.names_kind {
            return Sign::in_text(value)
                .or(self.sign_if_set.filter(|_| value.len() >= 16 || value == "true"));
        }
        let lower = value.to_lowercase();
        match variant::named_in(if lower == "x" { "Sudoku X" } else { value }) {
            Some(variant) => Some(Sign::certain(variant)),
            None if lower == "variants" => Some(Sign::certain(variant::ANY)),
            None if self.is_variant && !CLASSIC_KINDS.iter().any(|kind| lower.contains(kind)) => {
                Some(Sign::doubtful(variant::ANY))
            }
            None => None,
        }
    }
}
