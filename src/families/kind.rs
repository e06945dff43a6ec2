//! A family before it has a profile.

use std::ops::Deref;
use std::sync::Arc;

use serde_json::Value;

use super::adopter::{self, Adopter};
use super::any_family::AnyFamily;
use crate::base::error::Result;
use crate::base::names;
use crate::base::typed::{self, Mismatch};
use crate::puzzle::import::{ImportLines, LevelTexts};
use crate::puzzle::play::Position;
use crate::puzzle::{Import, Listing, Locate, Make, ParamError, Play, Store};

/// A family's [`Listing`], and the ways to start it.
pub(crate) struct Kind {
    listing: Listing,
    /// The keys of its parameters, in camelCase.
    pub param_keys: fn() -> &'static [&'static str],
    /// Fails only if a value is of the wrong type.
    #[cfg(feature = "authoring")]
    pub check_types: fn(&Value) -> Result<(), BadParam>,
    /// Fills in defaults and reads the files that a user's parameters name.
    pub resolve: fn(&Value, Locate) -> Result<Value, BadParam>,
    /// Checks resolved parameters.
    pub start: fn(&Value) -> Result<Arc<dyn AnyFamily>, BadParam>,
    /// The opening position of a full level.
    pub open: fn(&Value) -> Result<Box<dyn Position>>,
    pub shorten: fn(&Value) -> Option<Value>,
    pub lengthen: fn(&Value, u64) -> Result<Value>,
    /// Cuts a foreign file into its levels.
    pub split: fn(ImportLines) -> LevelTexts,
    pub adopter: fn() -> Box<dyn Adopter>,
}

impl Deref for Kind {
    type Target = Listing;

    fn deref(&self) -> &Listing {
        &self.listing
    }
}

/// Parameters that cannot be used, with the snake_case key to blame if there is one.
pub(crate) struct BadParam {
    pub key: Option<String>,
    pub message: String,
}

impl From<ParamError> for BadParam {
    fn from(error: ParamError) -> Self {
        Self { key: Some(error.key.to_owned()), message: error.message }
    }
}

impl From<Mismatch> for BadParam {
    fn from(mismatch: Mismatch) -> Self {
        Self { key: mismatch.key().map(names::snake_case), message: mismatch.to_string() }
    }
}

impl Kind {
    pub(super) const fn of<F: AnyFamily + Make + Store + Play + Import>() -> Self {
        Self {
            listing: F::LISTING,
            param_keys: names::fields_of::<F::Params>,
            #[cfg(feature = "authoring")]
            check_types: |params| match typed::read::<F::Params>(params) {
                Err(wrong) if matches!(wrong.problem, typed::Problem::Unfit(_)) => Err(wrong.into()),
                _ => Ok(()),
            },
            resolve: |params, locate| {
                let resolved = F::resolve(typed::read(params)?, locate)?;
                serde_json::to_value(resolved)
                    .map_err(|cause| BadParam { key: None, message: cause.to_string() })
            },
            start: |params| Ok(Arc::new(F::new(&typed::read(params)?)?)),
            open: F::open,
            shorten: F::shorten,
            lengthen: F::lengthen,
            split: F::split,
            adopter: adopter::new::<F>,
        }
    }
}
