//! A Mahjong profile's `[params]`.

use std::fmt;
use std::path::PathBuf;

use serde::de::value::MapAccessDeserializer;
use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::compiled_layout::CompiledLayout;
use super::formats::{self, NamedLayout};
use super::generator::{Dealer, Method};
use super::layout::{Layout, Position};
use super::players::GAMES;
use super::rules::WinRates;
use crate::base::error::{Error, Result};
use crate::puzzle::{ParamError, is_default};

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Params {
    #[serde(default = "turtle")]
    layout: LayoutParam,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    layout_name: Option<String>,
    #[serde(default)]
    dealer: Method,
    #[serde(default)]
    min_win_rate: f64,
    #[serde(default = "always")]
    max_win_rate: f64,
    /// The faces need not be those of a set.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) any_faces: bool,
}

fn turtle() -> LayoutParam {
    LayoutParam::Reference("turtle".to_owned())
}

fn always() -> f64 {
    1.0
}

#[derive(Debug, Clone, Serialize)]
#[serde(untagged)]
enum LayoutParam {
    /// A built-in name or a file.
    Reference(String),
    Stored(StoredLayout),
}

/// A layout as a pack's header holds it.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredLayout {
    name: String,
    /// `x`, `y` and `z` of each tile.
    tiles: Vec<[u8; 3]>,
}

// This is written by hand, because the error of a derived untagged enum does not say what is wrong.
impl<'de> Deserialize<'de> for LayoutParam {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;

        impl<'de> Visitor<'de> for Either {
            type Value = LayoutParam;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("the name of a built-in layout, a file, or a table with `name` and `tiles`")
            }

            fn visit_str<E: de::Error>(self, reference: &str) -> Result<LayoutParam, E> {
                Ok(LayoutParam::Reference(reference.to_owned()))
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<LayoutParam, A::Error> {
                StoredLayout::deserialize(MapAccessDeserializer::new(map)).map(LayoutParam::Stored)
            }
        }

        deserializer.deserialize_any(Either)
    }
}

impl StoredLayout {
    fn open(&self) -> Result<NamedLayout> {
        let positions = self.tiles.iter().map(|&[x, y, z]| Position { x, y, z });
        NamedLayout::new(&self.name, Layout::new(positions.collect())?)
    }
}

impl Params {
    /// The parameters of imported deals. They admit every winnable deal on these tiles, and can make more of them.
    pub(super) fn imported(name: &str, tiles: Vec<[u8; 3]>) -> Self {
        Self {
            layout: LayoutParam::Stored(StoredLayout { name: name.to_owned(), tiles }),
            layout_name: None,
            dealer: Method::Build,
            min_win_rate: 0.0,
            max_win_rate: 1.0,
            any_faces: true,
        }
    }

    /// Puts the layout's tiles in place of its name, and a dealer in place of `auto`.
    pub(super) fn resolve(self, locate: &dyn Fn(&str, &str) -> PathBuf) -> Result<Self, ParamError> {
        let named = match (&self.layout, self.layout_name.as_deref()) {
            (LayoutParam::Reference(reference), name) => {
                let source =
                    formats::LayoutFile::open_located(reference.as_ref(), || locate("layout", reference));
                let source = source.map_err(bad_layout)?;
                let chosen = source.choose(name, "layout_name");
                let key = if name.is_some() { "layout_name" } else { "layout" };
                chosen.map_err(|error| ParamError::new(key, error))?.finish()
            }
            (LayoutParam::Stored(stored), None) => stored.open().and_then(NamedLayout::proven_clearable),
            (LayoutParam::Stored(_), Some(_)) => {
                return Err(ParamError::new("layout_name", "it picks from a file, and `layout` names none"));
            }
        };
        let NamedLayout { name, layout } = named.map_err(bad_layout)?;
        let tiles = layout.positions().iter().map(|at| [at.x, at.y, at.z]).collect();
        let dealer = match self.dealer {
            Method::Auto => Dealer::default().best_method(&CompiledLayout::new(layout)),
            method => method,
        };
        Ok(Self {
            layout: LayoutParam::Stored(StoredLayout { name, tiles }),
            layout_name: None,
            dealer,
            ..self
        })
    }

    pub(super) fn layout(&self) -> Result<NamedLayout, ParamError> {
        match &self.layout {
            LayoutParam::Stored(stored) => stored.open().map_err(bad_layout),
            LayoutParam::Reference(_) => {
                Err(ParamError::new("layout", "a pack must hold its layout's tiles"))
            }
        }
    }

    pub(super) fn method(&self) -> Result<Method, ParamError> {
        match self.dealer {
            Method::Auto => Err(ParamError::new("dealer", "a pack must say `shuffle` or `build`")),
            method => Ok(method),
        }
    }

    pub(super) fn band(&self) -> Result<WinRates, ParamError> {
        let (min, max) = (self.min_win_rate, self.max_win_rate);
        for (key, rate) in [("min_win_rate", min), ("max_win_rate", max)] {
            if !(0.0..=1.0).contains(&rate) {
                return Err(ParamError::new(
                    key,
                    format!("{rate} is no share from 0 to 1; write 25% as 0.25"),
                ));
            }
        }
        if min > max {
            return Err(ParamError::new(
                "min_win_rate",
                format!("{min} is above max_win_rate, which is {max}"),
            ));
        }
        // A rate is a whole number of wins, and scaling by a power of two is exact.
        if (min * f64::from(GAMES)).ceil() > max * f64::from(GAMES) {
            let cause = format!("no share of {GAMES} games lies from {min} to {max}; widen the band");
            return Err(ParamError::new("max_win_rate", cause));
        }
        Ok(WinRates { min, max })
    }
}

fn bad_layout(error: Error) -> ParamError {
    ParamError::new("layout", error)
}
