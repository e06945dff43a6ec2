//! Each stage of a math crossword, the whole pipeline, and the draw-and-reject baseline.

mod baseline;

use criterion::{BatchSize, Criterion, Throughput};
use packgen::Profile;
use packgen::crossword::bench::Stages;

/// Enough different candidates that the branch predictor cannot learn them.
const CANDIDATES: usize = 256;

fn stages(criterion: &mut Criterion, name: &str, year: &baseline::Year) {
    let profile = Profile::load(name).unwrap();
    let mut group = criterion.benchmark_group(name);
    let candidates = || {
        let nth = |skipped| {
            let mut stages = Stages::new(name);
            (0..skipped).for_each(|_| stages.next_candidate());
            stages
        };
        (0..CANDIDATES).map(nth).collect::<Vec<_>>()
    };
    type Stage = fn(&mut Stages) -> usize;
    let each: [(&str, Stage); 5] = [
        ("layout", |stages| stages.layout().into()),
        ("numbers", |stages| stages.numbers().into()),
        ("blanks", |stages| stages.blanks().into()),
        ("check", |stages| stages.check().into()),
        ("serialise", Stages::serialise),
    ];
    group.throughput(Throughput::Elements(CANDIDATES as u64));
    for (stage, run) in each {
        let mut candidates = candidates();
        group.bench_function(stage, |bencher| bencher.iter(|| candidates.iter_mut().map(run).sum::<usize>()));
    }

    let mut stages = Stages::new(name);
    group.throughput(Throughput::Elements(1));
    group.bench_function("generate_and_check", |bencher| {
        bencher.iter(|| {
            stages.next_candidate();
            stages.check()
        });
    });
    let mut seeds = 0..;
    group.bench_function("baseline_unchecked", |bencher| {
        bencher.iter_batched(
            || seeds.next().unwrap(),
            |seed| baseline::level(year, seed),
            BatchSize::SmallInput,
        );
    });
    group.throughput(Throughput::Elements(10_000));
    group.bench_function("pipeline_all_cores", |bencher| {
        bencher.iter(|| profile.generate("bench", 10_000).unwrap())
    });
}

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    stages(&mut criterion, "klasse_2", &baseline::Year { max_value: 100, side: 10, equations: 10 });
    stages(&mut criterion, "klasse_4", &baseline::Year { max_value: 10_000, side: 14, equations: 16 });
    criterion.final_summary();
}
