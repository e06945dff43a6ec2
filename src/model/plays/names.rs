//! What the name of a column suggests.
//!
//! Most roles have two tests. A name that *is* the role leaves no doubt, so its column is used. A name
//! that only *looks like* the role is never used unasked, but its column may not be ignored either.

use super::choice::ColumnRole;
use super::vocabulary::{FILLER, LOSS, WIN, is_in, words};

/// What exports put around the name of an event's own parameter.
const PREFIXES: &str =
    "properties property params param parameters event custom data payload fields attributes";
const SUFFIXES: &str = "value int string double float";

const LEVEL: &str = "level lvl levelid levelnumber levelnum levelno levelnr levelname \
                     puzzle puzzleid puzzlenumber puzzlenum puzzleno";
/// These may name the level, but as well a database's row.
const BARE_ID: &str = "id number";

/// A game may count its levels from 1 within each of these.
const PACK: &str = "pack levelpack world chapter episode mode gamemode difficulty campaign category collection \
                    season stage area map book set tier section progression welt kapitel modus paket schwierigkeit";

const DURATION: &str = "time duration elapsed dauer zeit spielzeit lösungszeit timer micros microseconds";
/// These can stand beside a unit in the name of a play's time, as in `seconds_to_solve`.
const OF_THE_PLAY: &str = "solve solving solved play played level puzzle game spent taken completion complete \
                           finish used in to";
/// With one of these, a time is a moment or a target, and not how long the play took.
const NOT_A_DURATION: &str = "stamp timestamp date zone timezone offset start started end ended at created \
                              limit best left remaining target par predicted expected";
const UNITS: [(ColumnRole, &str); 4] = [
    (ColumnRole::Milliseconds, "ms msec msecs milli millis milliseconds millisekunden"),
    (ColumnRole::Seconds, "sec secs second seconds sek sekunden"),
    (ColumnRole::Minutes, "mins minute minutes minuten"),
    (ColumnRole::Hours, "hours hrs stunden"),
];
/// These are units only at the end of a name: `time_min` is in minutes, but `min_time` is not.
const SHORT_UNITS: [(ColumnRole, &str); 3] =
    [(ColumnRole::Seconds, "s"), (ColumnRole::Minutes, "min"), (ColumnRole::Hours, "h")];

const EVENT: &str = "event eventname eventtype ereignis";
const STATUS: &str = "status result outcome finished done ergebnis";
const OUTCOME_AT_BEST: &str = "completion correct ok finish over ended richtig fertig erfolg erfolgreich";

/// The better names come first.
const PLAYER: &str = "player playerid playername userid user username userpseudoid distinctid playfabid \
                      amplitudeid unityplayerid tester participant spieler";
const PERSON: &str = "player user tester participant student pupil child kid account visitor customer member \
                      person subject entity gamer learner profile login spieler schüler kind nutzer benutzer";
/// An id of one of these usually stands for a player.
const DEVICE: &str = "device install installation instance client anonymous distinct pseudo";
const IDENTIFIER: &str = "id uid uuid guid key name hash";
const PLAYER_ALONE: &str = "uid email nickname idfv";
/// These are taken for a player only if nothing else is.
const PLAYER_AT_BEST: &str = "name vorname who session sessionid";

const HINTS: &str = "hints hint hintsused hintused usedhints usedhint hintstaken hintcount hintscount numhints \
                     nhints numberofhints tipps";

/// Longer names are cut, both for matching and in messages.
const MAX_LETTERS: usize = 100;

/// The name of a column.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct ColumnName {
    /// As it stands in the header.
    pub text: String,
    /// Its words, without what an export has put around them.
    words: Vec<String>,
    /// These words joined, so that `Level ID` and `properties.levelId` both give `levelid`.
    pub key: String,
}

impl ColumnName {
    pub(super) fn new(cell: &str) -> Self {
        let text: String = cell.trim().chars().take(MAX_LETTERS).collect();
        let mut parts: Vec<Vec<String>> =
            text.split('.').map(words).filter(|part| !part.is_empty()).collect();
        let consists_of = |list: &str, part: &[String]| part.iter().all(|word| is_in(list, word));
        while parts.len() > 1 && consists_of(SUFFIXES, &parts[parts.len() - 1]) {
            parts.pop();
        }
        let mut words = parts.pop().unwrap_or_default();
        // In `user.id` the last part alone would be misleading.
        if consists_of(IDENTIFIER, &words)
            && let Some(owner) = parts.pop().filter(|owner| !consists_of(PREFIXES, owner))
        {
            words = [owner, words].concat();
        }
        Self {
            key: words.concat(),
            words: words.iter().flat_map(|word| split_compound(word)).collect(),
            text,
        }
    }

    fn has_word_of(&self, list: &str) -> bool {
        self.words.iter().any(|word| is_in(list, word))
    }

    /// The words that are no fillers. Of `is_level_solved` that is `solved`.
    fn main_words(&self) -> Vec<&str> {
        self.words.iter().map(String::as_str).filter(|word| !is_in(FILLER, word)).collect()
    }

    pub(super) fn is_level(&self) -> bool {
        is_in(LEVEL, &self.key)
    }

    pub(super) fn is_bare_id(&self) -> bool {
        is_in(BARE_ID, &self.key)
    }

    pub(super) fn looks_like_pack(&self) -> bool {
        self.has_word_of(PACK) || is_in(PACK, self.key.trim_end_matches("id"))
    }

    /// The unit of time that the name states.
    pub(super) fn unit(&self) -> Option<ColumnRole> {
        let long = UNITS.into_iter().find(|(_, list)| self.has_word_of(list));
        let short =
            SHORT_UNITS.into_iter().find(|(_, unit)| self.words.last().is_some_and(|last| last == unit));
        // A single letter alone could mean anything.
        long.or(short.filter(|_| self.key.len() > 1)).map(|(role, _)| role)
    }

    /// Whether this is the time of a play, in a stated unit.
    pub(super) fn is_time(&self) -> bool {
        let is_short_unit = |word: &str| SHORT_UNITS.iter().any(|&(_, unit)| unit == word);
        let Some((last, others)) = self.words.split_last() else { return false };
        self.unit().is_some()
            && (is_time_word(last) || is_short_unit(last))
            && others.iter().all(|word| is_time_word(word))
    }

    pub(super) fn looks_like_time(&self) -> bool {
        (self.unit().is_some() || self.has_word_of(DURATION)) && !self.has_word_of(NOT_A_DURATION)
    }

    /// Whether `true` in this column means that the play was solved.
    pub(super) fn is_solved_flag(&self) -> bool {
        matches!(self.main_words()[..], [word] if is_in(WIN, word))
    }

    /// Whether `true` in this column would mean that the play was lost.
    pub(super) fn is_lost_flag(&self) -> bool {
        self.main_words().last().is_some_and(|word| is_in(LOSS, word))
    }

    pub(super) fn looks_like_outcome(&self) -> bool {
        self.main_words().last().is_some_and(|word| is_outcome_word(word)) && !self.looks_like_time()
    }

    /// Whether any word hints at an outcome, as in `quit_early`. That counts only if the column holds
    /// yes and no, since `win_streak` and `completed_at` are no outcomes.
    pub(super) fn mentions_outcome(&self) -> bool {
        self.words.iter().any(|word| is_outcome_word(word)) || self.has_word_of(OUTCOME_AT_BEST)
    }

    pub(super) fn is_event(&self) -> bool {
        is_in(EVENT, &self.key)
    }

    /// If this names the player, its place among such names. The lower one is preferred.
    pub(super) fn player_rank(&self) -> Option<usize> {
        PLAYER.split(' ').position(|name| name == self.key)
    }

    pub(super) fn looks_like_player(&self) -> bool {
        let ends_like_one = match &self.words[..] {
            [.., last] if is_in(PERSON, last) || is_in(PLAYER_ALONE, last) => true,
            [.., owner, last] if is_in(PERSON, owner) => is_in(IDENTIFIER, last),
            [.., owner, last] if is_in(DEVICE, owner) => last != "name" && is_in(IDENTIFIER, last),
            _ => false,
        };
        ends_like_one || self.player_rank().is_some()
    }

    pub(super) fn is_player_at_best(&self) -> bool {
        is_in(PLAYER_AT_BEST, &self.key)
    }

    pub(super) fn is_hints(&self) -> bool {
        is_in(HINTS, &self.key)
    }

    pub(super) fn looks_like_hints(&self) -> bool {
        self.is_hints()
            || (self.has_word_of("hint hints tip tips tipp tipps help helps hilfe hilfen hinweis hinweise")
                && !self.has_word_of("left remaining available enabled allowed max"))
    }

    pub(super) fn is_verdict(&self) -> bool {
        self.key == "verdict"
    }

    /// Whether the column could serve for any role.
    pub(super) fn could_matter(&self) -> bool {
        self.is_level()
            || self.is_bare_id()
            || self.looks_like_pack()
            || self.looks_like_time()
            || self.looks_like_outcome()
            || self.is_event()
            || self.looks_like_player()
            || self.is_player_at_best()
            || self.looks_like_hints()
            || self.is_verdict()
    }
}

fn is_time_word(word: &str) -> bool {
    is_in(DURATION, word) || is_in(OF_THE_PLAY, word) || UNITS.iter().any(|(_, list)| is_in(list, word))
}

fn is_outcome_word(word: &str) -> bool {
    is_in(WIN, word) || is_in(LOSS, word) || is_in(STATUS, word)
}

/// Splits a word such as `durationms`, `issolved` or `studentid` in two. Any other word stays whole.
fn split_compound(word: &str) -> Vec<String> {
    let is_compound = |&(first, second): &(&str, &str)| {
        (is_time_word(first) && is_time_word(second))
            || (is_in(FILLER, first) && is_outcome_word(second))
            || ((is_in(PERSON, first) || is_in(DEVICE, first)) && is_in(IDENTIFIER, second))
    };
    match word.char_indices().map(|(at, _)| word.split_at(at)).find(is_compound) {
        Some((first, second)) if !is_time_word(word) => vec![first.to_owned(), second.to_owned()],
        _ => vec![word.to_owned()],
    }
}
