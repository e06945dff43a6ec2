//! What the checker found out about a level, and the body of its record that says so.

use serde::Serialize;

use crate::base::id::LevelId;
use crate::base::rng::hash64;
use crate::base::score::Score;
use crate::puzzle::{Make, ProfileInfo, Store};

/// What the checker found out about a sound level.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Proof {
    pub id: LevelId,
    pub score: Score,
    pub effort: Option<Score>,
    /// What it shares with its isomorphs, if the profile refuses those.
    pub class: Option<u64>,
    /// Parts that meet the soft goal, and all parts.
    pub goal: (u32, u32),
}

/// A level that has passed the checker, with what the checker found.
pub(super) struct Checked<'a, F: Make> {
    pub family: &'a F,
    pub level: &'a F::Level,
    pub rating: &'a F::Rating,
}

impl<F: Make + Store + ProfileInfo> Checked<'_, F> {
    pub(super) fn proof(&self, scratch: &mut F::Scratch) -> Proof {
        let Self { family, level, rating } = *self;
        let mut canonical = Vec::with_capacity(512);
        family.write_canonical(level, scratch, &mut canonical);
        Proof {
            id: LevelId::new(F::LISTING.id_letter, hash64(&canonical)),
            score: F::score(rating),
            effort: family.effort(level, rating, scratch),
            class: if family.refuses_isomorphs() { family.class(level, scratch) } else { None },
            goal: family.soft_goal_reached(rating),
        }
    }

    /// Appends the body of the level's record: a JSON object without its opening brace. The pack's
    /// writer puts the brace and the level's number in front, once that number is known.
    pub(super) fn write_body(&self, proof: &Proof, seed: &str, out: &mut Vec<u8>) {
        #[derive(Serialize)]
        struct Body<'a, Own> {
            id: LevelId,
            seed: &'a str,
            score: Score,
            #[serde(skip_serializing_if = "Option::is_none")]
            effort: Option<Score>,
            #[serde(flatten)]
            own: Own,
        }
        let own = self.family.record(self.level, self.rating);
        let body = Body { id: proof.id, seed, score: proof.score, effort: proof.effort, own };
        let brace = out.len();
        serde_json::to_writer(&mut *out, &body).expect("a record is a struct of numbers, text and lists");
        out.remove(brace);
    }
}
