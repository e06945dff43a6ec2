//! A Mahjong profile's `[params]`.

use std::fmt;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use serde::de::value::MapAccessDeserializer;
use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::formats::{self, NamedLayout};
use super::generator::{Dealer, Method, NO_LAYOUT_ADVICE};
use super::players::GAMES;
use super::rules::WinRates;
use super::shapes::{Form, MAX_SIDE, MIN_SIDE, Shapes};
use super::site::{Site, Sites, StoredLayout};
use crate::base::error::{Error, Result};
use crate::base::rng::Rng;
use crate::puzzle::{ParamError, is_default};

/// The value of `layout` that gives each level its own.
const GENERATED: &str = "generated";
const GENERATED_TILES: RangeInclusive<u32> = 36..=432;
const GENERATED_LAYERS: RangeInclusive<u32> = 2..=12;
/// A profile is refused if so many tries give no layout.
const SAMPLE_TRIES: usize = 8;

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Params {
    #[serde(default = "turtle")]
    layout: LayoutParam,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    layout_name: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    forms: Option<Vec<Form>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    tiles: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    min_layers: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    max_layers: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    max_width: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    max_height: Option<u32>,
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
    /// A built-in name, a file, or [`GENERATED`].
    Reference(String),
    Stored(StoredLayout),
}

// This is written by hand, because the error of a derived untagged enum does not say what is wrong.
impl<'de> Deserialize<'de> for LayoutParam {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;

        impl<'de> Visitor<'de> for Either {
            type Value = LayoutParam;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(
                    "the name of a built-in layout, `generated`, a file, or a table with `name` and `tiles`",
                )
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

impl Params {
    /// The parameters of imported deals. They admit every winnable deal on these tiles, and can make more of them.
    pub(super) fn imported(layout: StoredLayout) -> Self {
        Self {
            layout: LayoutParam::Stored(layout),
            layout_name: None,
            forms: None,
            tiles: None,
            min_layers: None,
            max_layers: None,
            max_width: None,
            max_height: None,
            dealer: Method::Build,
            min_win_rate: 0.0,
            max_win_rate: 1.0,
            any_faces: true,
        }
    }

    /// Puts the layout's tiles in place of its name, and a dealer in place of `auto`.
    pub(super) fn resolve(mut self, locate: &dyn Fn(&str, &str) -> PathBuf) -> Result<Self, ParamError> {
        if !self.is_generated() {
            let NamedLayout { name, layout } = self.load_layout(locate)?;
            self.layout = LayoutParam::Stored(StoredLayout::new(&name, &layout));
            self.layout_name = None;
        }
        let sites = self.sites()?;
        let mut rng = Rng::from_bytes(b"mahjong sample");
        let Some(sample) = (0..SAMPLE_TRIES).find_map(|_| sites.draw(&mut rng).ok()) else {
            let cause = format!(
                "no layout of {} tiles was found within the limits; {NO_LAYOUT_ADVICE}",
                sites.tiles()
            );
            return Err(ParamError::new("tiles", cause));
        };
        if self.dealer == Method::Auto {
            self.dealer = match sites {
                Sites::Fixed(_) => Dealer::default().best_method(&sample.compiled),
                // One sample says little of the others. Shuffles of more than one set often stay undecided.
                Sites::Generated(shapes) if shapes.tiles <= 144 => Method::Shuffle,
                Sites::Generated(_) => Method::Build,
            };
        }
        Ok(self)
    }

    fn is_generated(&self) -> bool {
        matches!(&self.layout, LayoutParam::Reference(name) if name == GENERATED)
    }

    fn load_layout(&self, locate: &dyn Fn(&str, &str) -> PathBuf) -> Result<NamedLayout, ParamError> {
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
        named.map_err(bad_layout)
    }

    pub(super) fn sites(&self) -> Result<Sites, ParamError> {
        if self.is_generated() {
            return self.shapes().map(Sites::Generated);
        }
        let for_generated = [
            ("forms", self.forms.is_some()),
            ("tiles", self.tiles.is_some()),
            ("min_layers", self.min_layers.is_some()),
            ("max_layers", self.max_layers.is_some()),
            ("max_width", self.max_width.is_some()),
            ("max_height", self.max_height.is_some()),
        ];
        if let Some((key, _)) = for_generated.into_iter().find(|&(_, is_set)| is_set) {
            return Err(ParamError::new(key, format!("it needs layout = \"{GENERATED}\"")));
        }
        match &self.layout {
            LayoutParam::Stored(stored) => Ok(Sites::Fixed(Site::new(stored.open().map_err(bad_layout)?))),
            LayoutParam::Reference(_) => {
                Err(ParamError::new("layout", "a pack must hold its layout's tiles"))
            }
        }
    }

    fn shapes(&self) -> Result<Shapes, ParamError> {
        let within =
            |key, value: Option<u32>, default, range: RangeInclusive<u32>| match value.unwrap_or(default) {
                value if range.contains(&value) => Ok(value),
                value => Err(ParamError::new(
                    key,
                    format!("must be from {} to {}, not {value}", range.start(), range.end()),
                )),
            };
        let tiles = within("tiles", self.tiles, 144, GENERATED_TILES)? as usize;
        formats::check_tile_count(tiles)
            .map_err(|error| ParamError::new("tiles", error.context("the layout")))?;
        let most = within(
            "max_layers",
            self.max_layers,
            self.min_layers.unwrap_or(0).clamp(5, *GENERATED_LAYERS.end()),
            GENERATED_LAYERS,
        )?;
        if let Some(fewest) = self.min_layers.filter(|&fewest| fewest > most) {
            return Err(ParamError::new(
                "min_layers",
                format!("{fewest} is above max_layers, which is {most}"),
            ));
        }
        let fewest = within("min_layers", self.min_layers, most.min(3), *GENERATED_LAYERS.start()..=most)?;
        let forms = self.forms.clone().unwrap_or(Form::ALL.to_vec());
        if self.layout_name.is_some() {
            return Err(ParamError::new(
                "layout_name",
                "it picks from a file; `forms` chooses among generated layouts",
            ));
        } else if !(1..=Form::ALL.len()).contains(&forms.len()) {
            return Err(ParamError::new("forms", format!("name from 1 to {} forms", Form::ALL.len())));
        }
        Ok(Shapes {
            forms,
            tiles,
            layers: fewest..=most,
            max_width: within("max_width", self.max_width, 15, MIN_SIDE..=MAX_SIDE)?,
            max_height: within("max_height", self.max_height, 9, MIN_SIDE..=MAX_SIDE)?,
        })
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
