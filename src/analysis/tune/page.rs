//! A tuning run as a page of charts, with one row per setting in each.

use std::collections::BTreeSet;

use super::{Trial, Tuning};
use crate::analysis::distribution::Distribution;
use crate::analysis::html::Finding;
use crate::analysis::words::{capitalized, code, counted, list, percent, rounded};
use crate::analysis::{chart, html};
use crate::generate::rejection_meaning;
use crate::pack::Scale;
use crate::puzzle::drawing::markup::{Markup, markup};

/// With more settings, pictures and a column for each would bury the charts.
const MAX_IN_DETAIL: usize = 12;
/// A difference in cost below this factor is not worth a sentence.
const NOTABLE_COST: f64 = 2.0;

type Labelled<'a> = (String, &'a Trial);

impl Tuning {
    pub(crate) fn html(&self) -> String {
        let (experiment, trials) = (&self.experiment, self.trials().collect::<Vec<_>>());
        let (headings, rows) = self.overview();
        let keys = self.keys().len();
        let cells = |row: Vec<String>| {
            row[..keys]
                .iter()
                .map(html::text)
                .chain(row[keys..].iter().map(|cell| html::prose(cell)))
                .collect()
        };
        let mut body = html::findings(&self.findings(&trials));
        body += markup!(
            "<h2>Settings</h2>\n{table}<p class=\"aside\">Metrics are means. The time per level is that of this machine.</p>\n",
            table = html::table(&headings, rows.into_iter().map(cells)),
        );
        if !trials.is_empty() {
            body += self.charts(&trials);
        }
        if (1..=MAX_IN_DETAIL).contains(&trials.len()) {
            body += self.details(&trials);
        }
        let overrides: String =
            experiment.overrides.iter().map(|argument| format!(", {}", code(argument))).collect();
        let subtitle = format!(
            "Profile {}{overrides}, {} per setting, seed {}",
            code(&experiment.profile.to_string_lossy()),
            counted(experiment.count, "level"),
            code(&experiment.seed)
        );
        html::page(&format!("Tuning {}", list(&self.keys())), &subtitle, body)
    }

    fn findings(&self, trials: &[Labelled]) -> Vec<Finding> {
        let mut findings = Vec::new();
        let failed = self.rows.iter().filter(|row| row.outcome.is_err()).count() as u64;
        if failed > 0 {
            let settings = counted(self.rows.len() as u64, "setting");
            findings.push(Finding::concern(
                format!("{failed} of {settings} failed."),
                "The table says why.".to_owned(),
            ));
        }
        let name = |trial: &Trial| code(&trial.median_level.title);
        let extremes = |figure: fn(&Trial) -> f64| {
            let mut sorted: Vec<_> = trials.iter().map(|&(_, trial)| (figure(trial), trial)).collect();
            sorted.sort_by(|a, b| a.0.total_cmp(&b.0));
            sorted.first().copied().zip(sorted.last().copied()).filter(|_| sorted.len() > 1)
        };
        if let Some(((low, easiest), (high, hardest))) = extremes(|trial| trial.sample.scores.median()) {
            let overlap = percent(hardest.sample.scores.overlap(&easiest.sample.scores));
            findings.push(Finding::note(if low == high {
                format!("Every setting has the same median score, {low:.2}.")
            } else {
                let (easiest, hardest) = (name(easiest), name(hardest));
                format!("The median score runs from {low:.2} at {easiest} to {high:.2} at {hardest}. These two overlap by {overlap}.")
            }));
        }
        let cost = extremes(|trial| 1.0 / trial.success_rate());
        if let Some(((low, cheapest), (high, dearest))) =
            cost.filter(|(low, high)| high.0 >= NOTABLE_COST * low.0)
        {
            let (low, high, cheapest, dearest) = (rounded(low), rounded(high), name(cheapest), name(dearest));
            findings.push(Finding::note(format!(
                "A level takes {low} candidates at {cheapest}, but {high} at {dearest}."
            )));
        }
        for same in trials.chunk_by(|a, b| a.1.fingerprint == b.1.fingerprint).filter(|same| same.len() > 1) {
            let names: Vec<_> = same.iter().map(|(_, trial)| name(trial)).collect();
            findings.push(Finding::note(format!("{} give the very same levels.", list(&names))));
        }
        if findings.is_empty() {
            findings.push(Finding::note(
                "One setting leaves nothing to compare; give --vary more values.".to_owned(),
            ));
        }
        findings
    }

    fn charts(&self, trials: &[Labelled]) -> Markup {
        let keys = self.keys().join(", ");
        let scores: Vec<_> =
            trials.iter().map(|(label, trial)| (label.as_str(), &trial.sample.scores)).collect();
        let metric = |(at, (metric, _)): (usize, &(_, Distribution))| {
            let rows: Vec<_> =
                trials.iter().map(|(label, trial)| (label.as_str(), &trial.sample.metrics[at].1)).collect();
            let chart = chart::spreads(&rows, &chart::axis_title(metric), false);
            html::figure(metric.title, &format!("By {keys}"), chart)
        };
        let efforts: Vec<_> = trials
            .iter()
            .filter_map(|(label, trial)| Some((label.as_str(), trial.sample.efforts.as_ref()?)))
            .collect();
        markup!(
            "<h2>Scores</h2>\n{scores}{table}{efforts}<h2>Metrics</h2>\n{metrics}",
            scores = html::figure(
                "",
                &format!("By {keys}. {}", chart::SPREAD_KEY),
                chart::spreads(&scores, chart::scale_title(Scale::Score), true)
            ),
            table = html::score_table(&keys, &scores),
            efforts = (!efforts.is_empty()).then(|| {
                html::figure(
                    "Effort",
                    &format!("By {keys}"),
                    chart::spreads(&efforts, chart::scale_title(Scale::Effort), true),
                )
            }),
            metrics = html::grid(trials[0].1.sample.metrics.iter().enumerate().map(metric)),
        )
    }

    /// Tables with a column for each setting, and a picture of each.
    fn details(&self, trials: &[Labelled]) -> Markup {
        let (first, keys) = (trials[0].1, self.keys().join(", "));
        let table = |noun: &str, rows: Vec<Vec<Markup>>| {
            let labels = trials.iter().map(|(label, _)| label.clone());
            html::table(&[capitalized(noun)].into_iter().chain(labels).collect::<Vec<_>>(), rows)
        };
        let row = |name: Markup, share: &dyn Fn(&Trial) -> f64| -> Vec<Markup> {
            [name].into_iter().chain(trials.iter().map(|(_, trial)| html::meter(share(trial)))).collect()
        };

        let mut outcomes = vec![row(html::text("accepted"), &Trial::success_rate)];
        for reason in
            trials.iter().flat_map(|(_, trial)| trial.stats.counts.rejected.keys()).collect::<BTreeSet<_>>()
        {
            let name = html::explained(reason, rejection_meaning(first.kind, reason).unwrap_or(""));
            outcomes.push(row(name, &|Trial { stats, .. }| {
                stats.counts.share(*stats.counts.rejected.get(reason).unwrap_or(&0))
            }));
        }
        let mut tables = html::figure(
            "Candidates",
            &format!("Share of candidates, by {keys}"),
            table("outcome", outcomes),
        );
        for (at, counts) in first.sample.tallies.iter().enumerate() {
            let share = |trial: &Trial, position: usize| trial.sample.tallies[at].shares()[position].of_units;
            let labels = counts.tally.labels.iter().enumerate();
            let occurring =
                labels.filter(|&(position, _)| trials.iter().any(|(_, trial)| share(trial, position) > 0.0));
            let rows = occurring
                .map(|(position, label)| row(html::text(label.name), &|trial| share(trial, position)));
            let remark = format!("Share of {}, by {keys}", counts.tally.unit);
            tables += html::figure(counts.tally.title, &remark, table(counts.tally.noun, rows.collect()));
        }
        markup!(
            "<h2>Shares</h2>\n{tables}<h2>The median level of each setting</h2>\n{examples}",
            tables,
            examples = html::grid(trials.iter().map(|(_, trial)| html::example(&trial.median_level))),
        )
    }
}
