//! The sections on plays: each family's difficulty against real time, and the levels to retire.
//!
//! The name of the log's file stays out of the page, since a tester's file is often named after the tester.

use maud::{Markup, html};

use crate::analysis::calibration::{levels_and_players, plays_left_out, rows_left_out};
use crate::analysis::chart::{self, Highlight, Scatter};
use crate::analysis::html::{aside, data_table, facts, figure};
use crate::analysis::report::level_plays::{FAR_OFF, FlaggedLevel, LevelPlays, LevelProblem};
use crate::analysis::report::pack::MeasuredPack;
use crate::analysis::report::plays::{FamilyPlays, PlayAnalysis, Trend};
use crate::analysis::words::{amount, capitalized, counted, id_list, list, number, percent, seconds, times};
use crate::pack::Scale;

/// This many of a pack's flagged levels get a row in the table.
const MAX_ROWS: usize = 25;
/// This many get a place in the list of ids.
const MAX_IDS: usize = 1000;

pub(super) fn sections(plays: &PlayAnalysis, packs: &[MeasuredPack]) -> Markup {
    let mut other_rows = rows_left_out(&plays.log);
    if plays.unknown > 0 {
        other_rows.push((plays.unknown, "of no level in these packs"));
    }
    let other_rows: Vec<String> =
        other_rows.iter().map(|(count, what)| format!("{} {what}", counted(*count, "row"))).collect();
    let mut tables = Vec::new();
    for (position, pack) in packs.iter().enumerate() {
        let flagged = plays.flagged_levels(position);
        if !flagged.is_empty() {
            tables.push(flagged_table(&flagged, pack));
        }
    }
    html! {
        @for family in &plays.families { (family_section(family, packs)) }
        @if !other_rows.is_empty() { (aside(&format!("The log also has {}.", list(&other_rows)))) }
        @if !tables.is_empty() {
            section { h2 { "Levels to retire" } @for table in tables { (table) } }
        }
    }
}

fn family_section(family: &FamilyPlays, packs: &[MeasuredPack]) -> Markup {
    let mut figures = vec![("Timed plays".to_owned(), number(family.counts.plays))];
    if let Some(trend) = family.trend {
        figures.push(("Rank correlation".to_owned(), format!("{:.2}", trend.agreement)));
    }
    for (count, what) in plays_left_out(&family.counts) {
        figures.push((capitalized(what), number(count)));
    }
    let mut remark = format!("The timed plays are of {}.", levels_and_players(&family.counts));
    if family.scale == Scale::Model {
        remark += " If the model was fitted to these plays, it looks better here than it is; `calibrate` has the fair figure.";
    }
    html! {
        section {
            h2 { (capitalized(family.name)) " plays: " (family.scale.to_string()) " against real time" }
            (facts(&figures))
            (aside(&remark))
            @if let Some(trend) = family.trend { (scatter_plot(family, trend, packs)) }
        }
    }
}

fn scatter_plot(family: &FamilyPlays, trend: Trend, packs: &[MeasuredPack]) -> Markup {
    let mut points = Vec::new();
    let mut highlights = Vec::new();
    for played in &family.levels {
        let Some(seconds) = played.seconds else { continue };
        let at = (played.level.difficulty, seconds);
        points.push(at);
        if !played.problems.is_empty() {
            highlights.push(Highlight { at, tip: tip(played, &packs[played.pack]) });
        }
    }
    let is_in_seconds = family.scale != Scale::Score;
    let chart = chart::scatter(&Scatter {
        titles: [chart::scale_title(family.scale), chart::REAL_TIME_TITLE],
        points,
        highlights,
        trend: &|difficulty| trend.seconds(difficulty),
        band_factor: FAR_OFF,
        with_diagonal: is_in_seconds,
    });
    let diagonal = if is_in_seconds { " On the dashed one, the prediction is exact." } else { "" };
    let remark = format!(
        "A dot is a level, and an orange one is to retire. \
         The line is the trend, with a band from half to twice its time.{diagonal}"
    );
    figure("", &remark, chart)
}

fn problems_in_words(problems: &[LevelProblem]) -> String {
    let texts: Vec<String> = problems.iter().map(|problem| problem.text().to_owned()).collect();
    list(&texts)
}

/// What shows when the pointer is over a flagged level.
pub(super) fn tip(played: &LevelPlays, pack: &MeasuredPack) -> String {
    format!("Level {} of {}: {}", played.level.number, pack.name, problems_in_words(&played.problems))
}

fn flagged_table(levels: &[FlaggedLevel], pack: &MeasuredPack) -> Markup {
    let scale = capitalized(&pack.scale.to_string());
    let headings = ["", &scale, "Real time", "Against similar levels", "Plays", "Abandoned"];
    let row = |level: &FlaggedLevel| {
        vec![
            html! { "Level " (level.number) " is " (problems_in_words(&level.problems)) " " small { code { (level.id) } } },
            html! { (amount(pack.scale, level.difficulty)) },
            html! { (level.seconds.map(seconds).unwrap_or_default()) },
            html! { (level.time_factor.map(times).unwrap_or_default()) },
            html! { (number(level.plays.into())) },
            html! { (percent(f64::from(level.unsolved) / f64::from(level.plays))) },
        ]
    };
    let count = levels.len();
    let remark = if count <= MAX_ROWS {
        counted(count as u64, "level")
    } else {
        let [all, listed] = [count, count.min(MAX_IDS)].map(|count| number(count as u64));
        format!("The worst {MAX_ROWS} of {all}; the list below has {listed}")
    };
    let content = html! {
        (data_table(&headings, levels.iter().take(MAX_ROWS).map(row)))
        pre.paste { code { "retire = " (id_list(levels.iter().take(MAX_IDS).map(|level| level.id.as_str()))) } }
    };
    figure(&pack.name, &remark, content)
}
