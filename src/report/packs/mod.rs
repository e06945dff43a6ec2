//! The report on packs: their levels measured, what stands out, and the page.

mod findings;
mod page;

use std::collections::BTreeMap;
use std::path::Path;

use super::chart::Stretch;
use super::distribution::{Distribution, Precision};
use super::html::{Example, Finding};
use super::sample::Sample;
use super::words::shell_word;
use crate::base::error::Result;
use crate::base::parallel::{Jobs, Progress};
use crate::base::score::Score;
use crate::families::engine::Worker;
use crate::family::drawing::DrawOptions;
use crate::family::metrics::{Measures, SoftGoal};
use crate::level::record::Record;
use crate::pack::read_levels;
use crate::pack::stats::{Counts, Reached, Stats};
use crate::pack::{Band, EXTENSION, Pack, Segment};
use crate::profile::Profile;

/// A pack of up to this many levels gets a dot for each in the chart of its order.
const MAX_DOTS: u64 = 300;
/// A longer pack is cut into this many stretches.
const STRETCHES: u64 = 50;

/// What `packgen report` found.
pub(crate) struct Report {
    packs: Vec<PackSurvey>,
    findings: Vec<Finding>,
}

struct PackSurvey {
    path: String,
    count: u64,
    stretches: Vec<Stretch>,
    groups: Vec<Group>,
}

/// The levels of one pack that were made and scored alike. Most packs are one group.
struct Group {
    /// Short, and distinct within the report.
    name: String,
    profile: Profile,
    band: Band,
    scoring_revision: u32,
    /// The first and the last level of each of its segments.
    ranges: Vec<(u64, u64)>,
    counts: Counts,
    goal: Option<(SoftGoal, Reached)>,
    sample: Sample,
    examples: Vec<Example>,
}

impl Report {
    /// Measures every level of every pack.
    pub(crate) fn new(packs: &[Pack], jobs: Jobs, progress: Progress) -> Result<Self> {
        let survey = |pack: &Pack| {
            let is_unique = packs.iter().filter(|other| stem(other.path()) == stem(pack.path())).count() == 1;
            let name = if is_unique { stem(pack.path()) } else { pack.path().display().to_string() };
            PackSurvey::new(pack, &name, jobs, progress)
        };
        let packs: Vec<_> = packs.iter().map(survey).collect::<Result<_>>()?;
        Ok(Self { findings: findings::of(&packs), packs })
    }

    /// The findings as plain sentences, those to look into first and marked.
    pub(crate) fn findings(&self) -> impl Iterator<Item = String> {
        self.findings
            .iter()
            .map(|finding| format!("{}: {}", if finding.concern { "check" } else { "note" }, finding.text))
    }

    pub(crate) fn html(&self) -> String {
        page::render(self)
    }
}

fn stem(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.strip_suffix(EXTENSION).unwrap_or(&name).to_owned()
}

impl PackSurvey {
    fn new(pack: &Pack, name: &str, jobs: Jobs, progress: Progress) -> Result<Self> {
        let mut survey = Self::empty(pack.path().display().to_string(), pack.count());
        let segments = pack.header.segments.iter().zip(&pack.closing.segments);
        let group_of_segment: Vec<usize> =
            segments.map(|(segment, stats)| survey.join(segment, stats)).collect();
        survey.name_groups(name);

        let mut first_with_score = vec![BTreeMap::new(); survey.groups.len()];
        let mut number = 0;
        let measure =
            |worker: &mut dyn Worker, _: &Segment, record: &Record, batch: &mut Vec<(Score, Measures)>| {
                batch.push((record.score, worker.measure(record.line)?));
                Ok(())
            };
        pack.map_levels(jobs, progress, measure, |batch| {
            for (score, measures) in &batch {
                number += 1;
                let group = group_of_segment[pack.header.segment_index(number)];
                survey.add(group, number, *score, measures);
                first_with_score[group].entry(*score).or_insert(number);
            }
            Ok(())
        })?;
        survey.draw_examples(pack, &first_with_score)?;
        Ok(survey)
    }

    fn empty(path: String, count: u64) -> Self {
        Self { path, count, stretches: Vec::new(), groups: Vec::new() }
    }

    /// Adds a segment to the group that it belongs to, and returns that group's position.
    fn join(&mut self, segment: &Segment, stats: &Stats) -> usize {
        let Segment { ref profile, band, scoring_revision, .. } = *segment;
        let is_alike = |group: &Group| {
            (&group.profile, group.band, group.scoring_revision) == (profile, band, scoring_revision)
        };
        let at = self.groups.iter().position(is_alike).unwrap_or_else(|| {
            self.groups.push(Group::empty(profile, band, scoring_revision));
            self.groups.len() - 1
        });
        let group = &mut self.groups[at];
        match group.ranges.last_mut() {
            Some((_, last)) if *last + 1 == segment.first => *last = segment.last,
            _ => group.ranges.push((segment.first, segment.last)),
        }
        group.counts = Counts::sum([&group.counts, &stats.counts]);
        if let Some(((_, reached), more)) = group.goal.as_mut().zip(stats.soft_goal) {
            *reached =
                Reached { met: reached.met.saturating_add(more.met), of: reached.of.saturating_add(more.of) };
        }
        at
    }

    fn name_groups(&mut self, pack_name: &str) {
        let is_alone = self.groups.len() == 1;
        for group in &mut self.groups {
            group.name =
                if is_alone { pack_name.to_owned() } else { format!("{pack_name} {}", group.ranges_text()) };
        }
    }

    /// Levels must come in their order.
    fn add(&mut self, group: usize, number: u64, score: Score, measures: &Measures) {
        self.groups[group].sample.add(score, None, measures);
        let stretches = if self.count <= MAX_DOTS { self.count } else { STRETCHES };
        let at = ((number - 1) * stretches / self.count) as usize;
        if at == self.stretches.len() {
            self.stretches.push(Stretch { first: number, scores: Distribution::new(Precision::SCORE) });
        }
        self.stretches[at].scores.add(score.as_f64());
    }

    fn draw_examples(&mut self, pack: &Pack, first_with_score: &[BTreeMap<Score, u64>]) -> Result<()> {
        let mut picks = Vec::new();
        for (at, (group, firsts)) in self.groups.iter().zip(first_with_score).enumerate() {
            for (title, percent) in [("Easiest level", 0), ("Median level", 50), ("Hardest level", 100)] {
                let wanted = group.sample.scores.percentile(percent);
                let found = firsts.iter().find(|(score, _)| score.as_f64() == wanted);
                picks.extend(found.map(|(_, &number)| (at, title, number)));
            }
        }
        let numbers: Vec<u64> = picks.iter().map(|&(_, _, number)| number).collect();
        for ((at, title, number), level) in picks.into_iter().zip(read_levels(pack, &numbers)?) {
            self.groups[at].examples.push(Example {
                title: title.to_owned(),
                remark: format!("Level {number}, score {}, id {}", level.score(), level.id()),
                drawing: level.draw(DrawOptions::default())?,
                command: format!("packgen show {} {number}", shell_word(&self.path)),
            });
        }
        Ok(())
    }
}

impl Group {
    fn empty(profile: &Profile, band: Band, scoring_revision: u32) -> Self {
        Self {
            name: String::new(),
            profile: profile.clone(),
            band,
            scoring_revision,
            ranges: Vec::new(),
            counts: Counts::default(),
            goal: profile.engine().soft_goal().map(|goal| (goal, Reached::default())),
            sample: Sample::for_profile(profile),
            examples: Vec::new(),
        }
    }

    /// `1–100`, or `1–100, …` if other groups come between its segments.
    fn ranges_text(&self) -> String {
        let (first, last) = self.ranges.first().copied().unwrap_or_default();
        format!("{first}–{last}{}", if self.ranges.len() > 1 { ", …" } else { "" })
    }

    fn has_current_scoring(&self) -> bool {
        self.scoring_revision == self.profile.kind().scoring_revision
    }
}

/// The groups whose scores compare, since they share the family and the scoring revision. Each list
/// runs from easy to hard.
fn ladders(packs: &[PackSurvey]) -> Vec<Vec<&Group>> {
    let mut ladders: Vec<Vec<&Group>> = Vec::new();
    let scale = |group: &Group| (group.profile.kind().name, group.scoring_revision);
    for group in packs.iter().flat_map(|pack| &pack.groups) {
        match ladders.iter_mut().find(|ladder| scale(ladder[0]) == scale(group)) {
            Some(ladder) => ladder.push(group),
            None => ladders.push(vec![group]),
        }
    }
    for ladder in &mut ladders {
        ladder.sort_by(|a, b| {
            let (a, b) = (&a.sample.scores, &b.sample.scores);
            a.median().total_cmp(&b.median()).then_with(|| a.mean().total_cmp(&b.mean()))
        });
    }
    ladders
}
