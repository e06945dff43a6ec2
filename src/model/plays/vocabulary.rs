//! The words by which games and analytics tools say how a play went.

/// The player solved the level.
pub(super) const WIN: &str = "solved solve complete completed win won success successful succeeded victory \
                              pass passed cleared gelöst geloest gewonnen geschafft";
/// The player lost or gave up.
pub(super) const LOSS: &str = "unsolved incomplete unfinished fail failed failure lose lost loss defeat abandon \
                               abandoned quit exit exited skip skipped gave give gaveup giveup timeout timedout \
                               abort aborted cancel canceled cancelled forfeit resigned dnf died \
                               ungelöst verloren abgebrochen aufgegeben";
/// The play is over, won or lost.
const END: &str = "end ended finish finished done over result beendet";
const START: &str = "start started begin began open opened gestartet";
const NEGATION: &str = "not nicht";
/// These can stand beside the words above, and leave their meaning alone.
pub(super) const FILLER: &str = "level lvl puzzle game round stage board match play mission daily sudoku \
                                 crossword mahjong player progression event on is was has did up";

/// Whether `word` is in a list of words with spaces between them.
pub(super) fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

/// The words of a name in lower case. `levelID`, `Level ID` and `level_id` all give `level` and `id`.
pub(super) fn words(text: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut follows_lower_case = false;
    for letter in text.chars() {
        if !letter.is_alphanumeric() || (follows_lower_case && letter.is_uppercase()) {
            spaced.push(' ');
        }
        if letter.is_alphanumeric() {
            spaced.extend(letter.to_lowercase());
        }
        follows_lower_case = letter.is_lowercase();
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}

/// What a status, or the name of an event, says about a play.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    Started,
    Solved,
    Unsolved,
    /// It is over, but the word does not say how.
    Ended,
}

/// Reads a value such as `won`, `level_start` or `Fail:forest:12`.
///
/// Every word must be known. So `ad_completed` and `session_start` say nothing about a play.
pub(super) fn stage(value: &str) -> Option<Stage> {
    let mut words = words(before_colon(value));
    words.retain(|word| !is_in(FILLER, word));
    let of_word = |word: &str| {
        let lists =
            [(WIN, Stage::Solved), (LOSS, Stage::Unsolved), (END, Stage::Ended), (START, Stage::Started)];
        lists.into_iter().find(|(list, _)| is_in(list, word)).map(|(_, stage)| stage)
    };
    match &words[..] {
        [word] => of_word(word),
        [first, second] if is_in(NEGATION, first) => {
            matches!(of_word(second)?, Stage::Solved | Stage::Ended).then_some(Stage::Unsolved)
        }
        // This reads `level_end_win`, and `timed_out`.
        [first, second] if is_in(END, first) => of_word(second),
        [first, second] => of_word(&format!("{first}{second}")),
        _ => None,
    }
}

/// GameAnalytics appends the level's place to a status, as in `Complete:forest:12`.
pub(super) fn before_colon(value: &str) -> &str {
    value.split_once(':').map_or(value, |(status, _)| status)
}
