//! The metrics that Sudoku and its variants have in common.

use crate::puzzle::metrics::Metric;

pub(crate) const OPENING_SINGLES: Metric = Metric {
    key: "opening_singles",
    title: "Opening singles",
    meaning: "How many cells a single can fill at the start.",
    unit: "cells",
    decimals: 0,
};

pub(crate) const ADVANCED_STEPS: Metric = Metric {
    key: "advanced_steps",
    title: "Steps beyond singles",
    meaning: "How many steps are no singles.",
    unit: "steps",
    decimals: 0,
};

pub(crate) const STRATEGIES: Metric = Metric {
    key: "strategies",
    title: "Different strategies",
    meaning: "How many different strategies the solution uses.",
    unit: "per level",
    decimals: 0,
};
