//! The plays: each family's labels against real time, and the levels to retire.
//!
//! The log's name stays out of the page, as a tester's file often bears the tester's.

use crate::analysis::calibration::{basis, left_out};
use crate::analysis::chart::{Mark, Scatter};
use crate::analysis::packs::fieldwork::{FAR_OFF, Fieldwork, Study, Trend, Trial};
use crate::analysis::packs::findings::id_list;
use crate::analysis::packs::survey::Survey;
use crate::analysis::words::{amount, capitalized, counted, list, number, percent, seconds, times};
use crate::analysis::{chart, html};
use crate::pack::Scale;
use crate::puzzle::drawing::markup::{Markup, markup};

/// The worst levels of a pack get a row, and many more a place in the list of ids.
const MAX_ROWS: usize = 25;
const MAX_IDS: usize = 1000;

pub(super) fn sections(fieldwork: &Fieldwork, surveys: &[Survey]) -> Markup {
    let mut sections: Markup = fieldwork.studies.iter().map(|study| comparison(study, surveys)).collect();
    if fieldwork.unknown > 0 {
        sections += html::aside(&format!(
            "The log also has {} of no level in these packs.",
            counted(fieldwork.unknown, "row")
        ));
    }
    let lists =
        surveys.iter().enumerate().filter_map(|(pack, survey)| misfits(&fieldwork.misfits_of(pack), survey));
    let lists: Vec<_> = lists.collect();
    if !lists.is_empty() {
        sections += markup!(
            "<section>\n<h2>Levels to retire</h2>\n{lists}</section>\n",
            lists = Markup::from_iter(lists)
        );
    }
    sections
}

fn comparison(study @ Study { family, scale, ledger, trend, .. }: &Study, surveys: &[Survey]) -> Markup {
    let mut facts = vec![("Timed plays".to_owned(), number(ledger.plays))];
    facts.extend(trend.map(|trend| ("Rank correlation".to_owned(), format!("{:.2}", trend.agreement))));
    facts.extend(left_out(ledger).map(|(count, what)| (capitalized(what), number(count))));
    let caution = match scale {
        Scale::Model => {
            " If the model was fitted to these plays, it looks better here than it is; `calibrate` has the fair figure."
        }
        _ => "",
    };
    markup!(
        "<section>\n<h2>{family} plays: {scale} against real time</h2>\n{facts}{basis}{chart}</section>\n",
        family = capitalized(family),
        scale = scale.to_string(),
        facts = html::facts(facts),
        basis = html::aside(&format!("The timed plays are of {}.{caution}", basis(ledger))),
        chart = trend.map(|trend| scatter(study, trend, surveys)),
    )
}

fn scatter(Study { scale, levels, .. }: &Study, trend: Trend, surveys: &[Survey]) -> Markup {
    let timed = || levels.iter().filter_map(|trial| Some((trial, (trial.level.difficulty, trial.seconds?))));
    let misfits = timed().filter(|(trial, _)| !trial.symptoms.is_empty());
    let is_in_seconds = *scale != Scale::Score;
    let chart = chart::scatter(&Scatter {
        titles: [chart::scale_title(*scale), chart::REAL_TITLE],
        points: timed().map(|(_, point)| point).collect(),
        marks: misfits.map(|(trial, at)| Mark { at, tip: tip(trial, &surveys[trial.pack]) }).collect(),
        trend: &|difficulty| trend.seconds(difficulty),
        reach: FAR_OFF,
        with_diagonal: is_in_seconds,
    });
    let diagonal = if is_in_seconds { " On the dashed one, the prediction is exact." } else { "" };
    let remark = format!(
        "A dot is a level, and an orange one is to retire. The line is the trend, with a band from half to twice its time.{diagonal}"
    );
    html::figure("", &remark, chart)
}

fn symptoms(trial: &Trial) -> String {
    list(&Vec::from_iter(trial.symptoms.iter().map(|symptom| symptom.text().to_owned())))
}

pub(super) fn tip(trial: &Trial, survey: &Survey) -> String {
    format!("Level {} of {}: {}", trial.level.number, survey.name, symptoms(trial))
}

fn misfits(misfits: &[&Trial], survey: &Survey) -> Option<Markup> {
    let row = |trial: &&Trial| {
        let cells = [
            amount(survey.scale, trial.level.difficulty),
            trial.seconds.map(seconds).unwrap_or_default(),
            trial.factor.map(times).unwrap_or_default(),
            number(trial.outcomes.plays.into()),
            percent(trial.abandoned()),
        ];
        let title = format!("Level {} is {}", trial.level.number, symptoms(trial));
        let id = markup!("<code>{id}</code>", id = trial.level.id.to_string());
        [html::text(title), id].into_iter().chain(cells.map(html::text)).collect()
    };
    let label = capitalized(&survey.scale.to_string());
    let headings = ["", "Id", &label, "Real time", "Against its like", "Plays", "Abandoned"];
    let remark = match misfits.len() {
        0 => return None,
        count @ ..=MAX_ROWS => counted(count as u64, "level"),
        count => format!(
            "The worst {MAX_ROWS} of {}; the list below has {}",
            number(count as u64),
            number(count.min(MAX_IDS) as u64)
        ),
    };
    let content = markup!(
        "{table}<pre class=\"paste\"><code>retire = {ids}</code></pre>\n",
        table = html::table(&headings, misfits.iter().take(MAX_ROWS).map(row)),
        ids = id_list(misfits.iter().take(MAX_IDS).map(|trial| trial.level.id)),
    );
    Some(html::figure(&survey.name, &remark, content))
}
