//! What can be checked of one level without looking at any other.

use crate::base::id::LevelId;
use crate::base::score::Score;
use crate::families::Proof;
use crate::pack::curve::Curve;
use crate::pack::design::BOSS_TAG;
use crate::pack::header::Header;
use crate::pack::level::Level;
use crate::pack::level::record::Record;
use crate::pack::level::seed::StoredSeed;
use crate::pack::segment::Segment;
use crate::puzzle::Flaw;

/// A level that is sound by itself.
pub(super) struct Proven {
    pub number: u64,
    pub segment: usize,
    pub proof: Proof,
    /// The score and the effort as they are stored, which is what a ramp sorts by.
    pub rank: (Score, Option<Score>),
    pub is_score_compared: bool,
    pub seed: Option<StoredSeed>,
    pub replaces: Option<LevelId>,
    /// Its outline, if it lies on a curve that promises to keep equal outlines apart.
    pub outline: Option<u64>,
}

/// Runs the generator's own checker on the level, and holds it to its segment and its number.
pub(super) fn prove(level: &Level, segment: &Segment, header: &Header) -> Result<Proven, Flaw> {
    let is_score_compared = segment.has_current_scoring();
    let proof = if is_score_compared { level.prove_with_rating()? } else { level.prove()? };
    let record = &level.as_record();
    let seed = StoredSeed::parse(record.seed);
    check_band(record, segment)?;
    // What a column counts may change with the scoring revision, just as the score may.
    if is_score_compared {
        check_conditions(level, &proof, segment)?;
    }
    let is_pinned = header.design.is_pinned(record.number);
    check_seed(seed, record, segment, is_pinned)?;
    check_date(record, header)?;
    check_tags(record, header)?;
    let mut outline = None;
    // A curve without a tolerance only sorted its levels, and promises nothing of any one of them.
    if let Some(curve) = header.curve_of(record.number)
        && let Some(tolerance) = curve.tolerance
        && !is_pinned
    {
        check_target(record, curve, tolerance)?;
        outline = level.parsed()?.likeness().outline;
    }
    Ok(Proven {
        number: record.number,
        segment: record.segment,
        proof,
        rank: (record.score, record.effort),
        is_score_compared,
        seed,
        replaces: record.replaces,
        outline,
    })
}

fn check_band(record: &Record, segment: &Segment) -> Result<(), Flaw> {
    if segment.band.contains(record.score, record.effort) {
        return Ok(());
    }
    let effort = record.effort.map(|effort| format!(" with the effort {effort}")).unwrap_or_default();
    Err(Flaw::broken(format_args!("its score {}{effort} is outside the band {}", record.score, segment.band)))
}

fn check_conditions(level: &Level, proof: &Proof, segment: &Segment) -> Result<(), Flaw> {
    let filter = segment.profile.filter();
    let Some((at, value)) = filter.first_unmet(proof.score, proof.effort, level.parsed()?)? else {
        return Ok(());
    };
    let condition = &filter.tests[at].condition;
    Err(Flaw::broken(format_args!(
        "it has {} = {value}, against the condition `{condition}`",
        condition.column()
    )))
}

fn check_seed(
    seed: Option<StoredSeed>,
    record: &Record,
    segment: &Segment,
    is_pinned: bool,
) -> Result<(), Flaw> {
    let belongs = match seed {
        // A pin may make an imported level a successor, or take a successor from another pack.
        _ if segment.imported && is_pinned => true,
        None => segment.imported && record.replaces.is_none(),
        // An imported level's successor comes from a profile that the pack does not store.
        Some(_) if segment.imported => record.replaces.is_some(),
        Some(seed) => seed.tag == segment.profile.tag() && seed.revision == segment.generator_revision,
    };
    if belongs { Ok(()) } else { Err(Flaw::broken("its seed does not belong to its segment's profile")) }
}

fn check_date(record: &Record, header: &Header) -> Result<(), Flaw> {
    let due = header.date_of(record.number).map(|day| day.to_string());
    if record.date == due.as_deref() {
        return Ok(());
    }
    let stated = record.date.unwrap_or("none");
    let due = due.as_deref().unwrap_or("none");
    Err(Flaw::broken(format_args!("its date is {stated}, but the header gives it {due}")))
}

fn check_tags(record: &Record, header: &Header) -> Result<(), Flaw> {
    if let Some(tag) = record.tags.iter().find(|tag| !header.design.tags.contains(*tag)) {
        return Err(Flaw::broken(format_args!("it has the tag {tag:?}, which the header does not list")));
    }
    let is_boss = header.curve_of(record.number).is_some_and(|curve| curve.is_boss(record.number));
    if is_boss && !record.tags.iter().any(|tag| tag == BOSS_TAG) {
        return Err(Flaw::broken("its curve makes it a boss, but it lacks that tag"));
    }
    Ok(())
}

fn check_target(record: &Record, curve: &Curve, tolerance: f64) -> Result<(), Flaw> {
    let target = curve.target(record.number);
    let is_near = curve.by.of(record).is_some_and(|found| (found.as_f64() - target).abs() <= tolerance);
    // A successor aims at the level that it replaces, which may have been rated on another scale.
    if is_near || record.replaces.is_some() {
        return Ok(());
    }
    Err(Flaw::broken(format_args!("its {} is not within {tolerance} of its curve, at {target:.2}", curve.by)))
}
