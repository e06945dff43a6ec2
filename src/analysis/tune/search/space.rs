//! The settings that a search may try, how far each is from the start, and the moves between them.

use serde_json::Value;

use crate::analysis::tune::ladder;
use crate::analysis::tune::request::{Request, finest_step, with_value};
use crate::analysis::tune::variation::{Values, Variation};
use crate::base::error::Result;
use crate::base::names;
use crate::pack::profile::{Draft, Profile};
use crate::puzzle::tunables::{KeyValues, MovableKey};

/// A range is cut into at most this many pieces.
const MAX_PIECES: u32 = 100;
/// A range that a user gives is crossed in at most this many strides.
const MAX_STRIDES: f64 = 10.0;
/// Changing a key at all costs this many strides, so that a search changes few keys.
const COST_OF_A_CHANGE: f64 = 0.5;
/// At this many strides, each costs twice as much on average. So two keys share a long way.
const DOUBLING_STRIDES: f64 = 10.0;

/// A setting: for each axis, the position of its value.
pub(super) type Point = Vec<usize>;

/// One key that may move.
pub(super) struct Axis {
    pub key: String,
    /// What the key sets, if its family lists it.
    pub meaning: Option<&'static str>,
    /// The starting profile's value, if it has one.
    pub before: Option<String>,
    /// Each is written as in `--set`.
    pub values: Vec<String>,
    /// The same values in ascending order, or none if they are no numbers.
    numbers: Vec<f64>,
    /// The position that leaves the key as it is in the starting profile, unless a user has ruled that out.
    start: Option<usize>,
    /// The position that is nearest to the starting profile.
    origin: usize,
    /// How many positions make a noticeable difference.
    stride: usize,
    weight: f64,
}

impl Axis {
    fn of_words(key: &str, values: Vec<String>, before: Option<String>) -> Self {
        let is_start = |value: &String| Some(value.trim_matches(['"', '\''])) == before.as_deref();
        let start = values.iter().position(is_start);
        Self {
            key: key.to_owned(),
            meaning: None,
            before,
            values,
            numbers: Vec::new(),
            start,
            origin: start.unwrap_or(0),
            stride: 1,
            weight: 1.0,
        }
    }

    fn of_numbers(key: &str, mut numbers: Vec<f64>, start: Option<f64>, before: Option<String>) -> Self {
        numbers.sort_by(f64::total_cmp);
        numbers.dedup();
        let below_start = numbers.partition_point(|&number| Some(number) < start);
        Self {
            start: numbers.iter().position(|&number| Some(number) == start),
            origin: below_start.min(numbers.len() - 1),
            values: numbers.iter().map(f64::to_string).collect(),
            numbers,
            ..Self::of_words(key, Vec::new(), before)
        }
    }

    /// `step` and `stride` are as in [`KeyValues::Numbers`].
    fn of_range(
        key: &str,
        [low, high]: [f64; 2],
        [step, stride]: [f64; 2],
        start: Option<f64>,
        before: Option<String>,
    ) -> Self {
        let step = ladder::round_step(high - low, MAX_PIECES, step);
        let mut numbers = ladder::evenly(low, high, step);
        numbers.extend(start.filter(|start| (low..=high).contains(start)));
        let stride = ((stride / step).round() as usize).max(1);
        Self { stride, ..Self::of_numbers(key, numbers, start, before) }
    }

    fn of_family(key: &MovableKey, profile: &Profile) -> Self {
        let before = value_in(profile, key.name);
        let axis = match key.values {
            KeyValues::Numbers { start, ref range, step, stride } => {
                Self::of_range(key.name, [*range.start(), *range.end()], [step, stride], Some(start), before)
            }
            KeyValues::Words(words) => {
                Self::of_words(key.name, words.iter().map(|&word| word.to_owned()).collect(), before)
            }
        };
        Self { meaning: Some(key.meaning), weight: key.weight, ..axis }
    }

    /// The axis that a user asks for. `listed` is what the family says of the same key.
    fn of_user(
        variation: &Variation,
        listed: Option<&MovableKey>,
        draft: &Draft,
        profile: &Profile,
    ) -> Result<Self> {
        let key = &variation.key;
        let before = value_in(profile, key);
        let (start, steps) = match listed.map(|listed| &listed.values) {
            Some(&KeyValues::Numbers { start, step, stride, .. }) => (Some(start), Some([step, stride])),
            _ => (before.as_ref().and_then(|value| value.parse().ok()), None),
        };
        let axis = match variation.values {
            Values::Range { low, high } => {
                let finest = finest_step(draft, key)?;
                let [step, stride] = steps.unwrap_or([finest, finest]);
                let step =
                    ladder::round_step(high - low, MAX_PIECES, finest).max(step.min((high - low) / 4.0));
                let step = ladder::round_step(step, 1, finest);
                Self::of_range(
                    key,
                    [low, high],
                    [step, stride.max((high - low) / MAX_STRIDES)],
                    start,
                    before,
                )
            }
            Values::Listed(ref values) => match values.iter().map(|value| value.parse()).collect() {
                Ok(numbers) => Self::of_numbers(key, numbers, start, before),
                Err(_) => Self::of_words(key, values.clone(), before),
            },
        };
        for value in &axis.values {
            with_value(draft, key, value)?.check_types()?;
        }
        // By naming a key, the user has said that moving it does no harm.
        let weight = listed.map_or(1.0, |listed| listed.weight.min(1.0));
        Ok(Self { meaning: listed.map(|listed| listed.meaning), weight, ..axis })
    }

    pub(super) fn takes_numbers(&self) -> bool {
        !self.numbers.is_empty()
    }

    fn cost(&self, at: usize) -> f64 {
        if at == self.origin {
            return 0.0;
        }
        let strides =
            if self.takes_numbers() { at.abs_diff(self.origin) as f64 / self.stride as f64 } else { 1.0 };
        self.weight * (COST_OF_A_CHANGE + strides + strides * strides / DOUBLING_STRIDES)
    }

    fn shifted(&self, at: usize, positions: isize) -> usize {
        at.saturating_add_signed(positions).min(self.values.len() - 1)
    }
}

/// The value of a key in the resolved parameters, written as in `--set`.
fn value_in(profile: &Profile, key: &str) -> Option<String> {
    let (_, value) = profile.params().as_object()?.iter().find(|(name, _)| names::snake_case(name) == key)?;
    match value {
        Value::Null => None,
        Value::String(word) => Some(word.clone()),
        Value::Number(number) => Some(number.as_f64()?.to_string()),
        // A file that a key names is stored as a table, with the name that it goes by.
        Value::Object(table) if table.contains_key("name") => Some(table["name"].as_str()?.to_owned()),
        other => Some(other.to_string()),
    }
}

/// All keys that may move.
pub(super) struct Space {
    pub axes: Vec<Axis>,
    /// The axes of numbers, each alone, and those that move together.
    teams: Vec<Vec<usize>>,
    /// The axes of each pair of keys `min_x` and `max_x`.
    bounds: Vec<[usize; 2]>,
}

impl Space {
    /// The family's keys without those that are held, and with the user's in place of them or beside them.
    pub(super) fn new(request: &Request, draft: &Draft, profile: &Profile) -> Result<Self> {
        let tunables = profile.info().tunables();
        let mut taken = request.held_keys();
        let mut axes = Vec::new();
        for variation in &request.variations {
            let listed = tunables.keys.iter().find(|key| key.name == variation.key);
            axes.push(Axis::of_user(variation, listed, draft, profile)?);
            taken.push(variation.key.clone());
        }
        let free = tunables.keys.iter().filter(|key| !taken.iter().any(|name| name == key.name));
        axes.extend(free.map(|key| Axis::of_family(key, profile)).filter(|axis| axis.values.len() > 1));

        let position = |key: &str| axes.iter().position(|axis| axis.key == key && axis.takes_numbers());
        let mut teams = Vec::from_iter(axes.iter().filter_map(|axis| Some(vec![position(&axis.key)?])));
        for group in tunables.groups {
            let team = Vec::from_iter(group.iter().filter_map(|key| position(key)));
            if !team.is_empty() && !teams.contains(&team) {
                teams.push(team);
            }
        }
        let pair = |axis: &Axis| {
            let highest = format!("max_{}", axis.key.strip_prefix("min_")?);
            Some([position(&axis.key)?, position(&highest)?])
        };
        let bounds = axes.iter().filter_map(pair).collect();
        Ok(Self { axes, teams, bounds })
    }

    /// The setting that is nearest to the starting profile.
    pub(super) fn origin(&self) -> Point {
        let origins = Point::from_iter(self.axes.iter().map(|axis| axis.origin));
        // If a user's range has moved one end of a pair, the other end gives way.
        let unmoved = Point::from_iter(self.axes.iter().map(|axis| axis.start.unwrap_or(usize::MAX)));
        self.in_order(origins, &unmoved)
    }

    /// How far a setting is from the origin, in weighted strides.
    pub(super) fn cost(&self, point: &Point) -> f64 {
        self.axes.iter().zip(point).map(|(axis, &at)| axis.cost(at)).sum()
    }

    /// The keys that differ from the starting profile, each with its value.
    pub(super) fn changes<'a>(&'a self, point: &'a Point) -> impl Iterator<Item = (&'a Axis, &'a str)> {
        let changed = self.axes.iter().zip(point).filter(|&(axis, &at)| axis.start != Some(at));
        changed.map(|(axis, &at)| (axis, axis.values[at].as_str()))
    }

    /// The starting profile with the changes of a setting.
    pub(super) fn draft(&self, start: &Draft, point: &Point) -> Result<Draft> {
        self.changes(point)
            .try_fold(start.clone(), |draft, (axis, value)| with_value(&draft, &axis.key, value))
    }

    /// The changed keys that stand at an end of their range.
    pub(super) fn keys_at_an_end(&self, point: &Point) -> Vec<String> {
        let is_at_an_end = |&(axis, &at): &(&Axis, &usize)| {
            axis.takes_numbers() && at != axis.origin && (at == 0 || at + 1 == axis.values.len())
        };
        self.axes.iter().zip(point).filter(is_at_an_end).map(|(axis, _)| axis.key.clone()).collect()
    }

    /// `point` with one key at another position.
    pub(super) fn with(&self, point: &Point, axis: usize, at: usize) -> Point {
        let mut moved = point.clone();
        moved[axis] = at;
        self.in_order(moved, point)
    }

    /// The other positions of one key that show what it does: the start, and some strides to either side.
    pub(super) fn telling_positions(&self, point: &Point, axis_at: usize, strides: usize) -> Vec<usize> {
        let (axis, at) = (&self.axes[axis_at], point[axis_at]);
        let far = (strides * axis.stride) as isize;
        let mut positions = if axis.takes_numbers() {
            let lower = if axis.origin < at { axis.origin } else { axis.shifted(at, -far) };
            let higher = if axis.origin > at { axis.origin } else { axis.shifted(at, far) };
            vec![lower, higher]
        } else {
            (0..axis.values.len()).collect()
        };
        positions.retain(|&other| other != at);
        positions
    }

    /// Each key and each group, moved by so many strides either way, and each other word.
    pub(super) fn neighbours(&self, point: &Point, strides: usize) -> Vec<Point> {
        let mut points = self.either_way(point, self.teams.iter(), |axis| strides * axis.stride);
        for (at, axis) in self.axes.iter().enumerate().filter(|(_, axis)| !axis.takes_numbers()) {
            points.extend((0..axis.values.len()).map(|word| self.with(point, at, word)));
        }
        points
    }

    /// Small moves of the keys that have changed, and each of those changes taken back.
    pub(super) fn refinements(&self, point: &Point) -> Vec<Point> {
        let has_changed = |&at: &usize| point[at] != self.axes[at].origin;
        let teams = self.teams.iter().filter(|team| team.iter().any(has_changed));
        let changed = (0..point.len()).filter(has_changed);
        let mut points = Vec::from_iter(changed.map(|at| self.with(point, at, self.axes[at].origin)));
        points.extend(self.either_way(point, teams.clone(), |axis| axis.stride.div_ceil(2)));
        points.extend(self.either_way(point, teams, |_| 1));
        points
    }

    /// `point` after `times` the move that leads from `from` to `to`. A word is taken over as it is.
    pub(super) fn moved_like(&self, point: &Point, [from, to]: [&Point; 2], times: f64) -> Point {
        let position = |(at, axis): (usize, &Axis)| {
            let positions = (times * (to[at] as f64 - from[at] as f64)).round() as isize;
            if axis.takes_numbers() || positions == 0 { axis.shifted(point[at], positions) } else { to[at] }
        };
        self.in_order(self.axes.iter().enumerate().map(position).collect(), point)
    }

    fn either_way<'a>(
        &self,
        point: &Point,
        teams: impl Iterator<Item = &'a Vec<usize>>,
        positions: impl Fn(&Axis) -> usize,
    ) -> Vec<Point> {
        let mut points = Vec::new();
        for team in teams {
            for sign in [-1, 1] {
                let mut moved = point.clone();
                for &at in team {
                    moved[at] = self.axes[at].shifted(point[at], sign * positions(&self.axes[at]) as isize);
                }
                points.push(self.in_order(moved, point));
            }
        }
        points
    }

    /// Where a move from `earlier` has taken `min_x` above `max_x`, the key that has moved pushes the other along.
    fn in_order(&self, mut point: Point, earlier: &Point) -> Point {
        for &[low, high] in &self.bounds {
            let [lows, highs] = [low, high].map(|at| &self.axes[at].numbers);
            let (lowest, highest) = (lows[point[low]], highs[point[high]]);
            if lowest > highest && point[low] != earlier[low] {
                point[high] = highs.partition_point(|&number| number < lowest).min(highs.len() - 1);
            } else if lowest > highest {
                point[low] = lows.partition_point(|&number| number <= highest).saturating_sub(1);
            }
        }
        point
    }
}
