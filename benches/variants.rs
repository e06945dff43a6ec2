//! The Sudoku variants: making a candidate, and proving and rating it. One thread.

use std::time::Duration;

use criterion::Criterion;
use packgen::variants::bench::Bench;
use serde_json::json;

/// The checker takes turns on so many levels, so that no branch predictor learns them.
const LEVELS: u64 = 64;

fn main() {
    let quick = Criterion::default()
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1));
    let mut criterion = quick.sample_size(20).configure_from_args();
    let mut group = criterion.benchmark_group("variants");
    for (name, mut params) in [
        ("x", json!({ "diagonals": true, "symmetry": "point" })),
        ("jigsaw", json!({ "jigsaw": true, "symmetry": "point" })),
        ("killer", json!({ "killer": true })),
        ("16x16", json!({ "size": 16, "symmetry": "point" })),
    ] {
        for grade in ["easy", "medium", "hard"] {
            params["difficulty"] = grade.into();
            let start = || Bench::new(&params).expect("the parameters are valid");
            group.bench_function(format!("generate/{name}/{grade}"), |bencher| {
                let (mut bench, mut candidates) = (start(), 0..);
                bencher.iter(|| candidates.next().map(|candidate| bench.generate(candidate)));
            });
            let (mut bench, mut kept) = (start(), false);
            group.bench_function(format!("check/{name}/{grade}"), |bencher| {
                if !std::mem::replace(&mut kept, true) {
                    (0..LEVELS).for_each(|candidate| bench.keep(candidate));
                }
                bencher.iter(|| bench.check_next());
            });
        }
    }
    group.finish();
    criterion.final_summary();
}
