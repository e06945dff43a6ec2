//! Sudoku candidates, each strategy, and the rating. Throughput counts positions on one thread.

use std::hint::black_box;
use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, Throughput};
use packgen::sudoku::Grid;
use packgen::sudoku::bench::minimal_puzzles;
use packgen::sudoku::logic::{End, Explainer, Position, Strategies, Strategy, explain, rate};

fn over<T, R>(group: &mut BenchmarkGroup<WallTime>, name: &str, inputs: &[T], work: impl Fn(&T) -> R) {
    group.throughput(Throughput::Elements(inputs.len() as u64));
    group.bench_function(name, |bencher| {
        bencher.iter(|| {
            for input in inputs {
                black_box(work(input));
            }
        });
    });
}

/// Each strategy alone, where the easier ones have run out: that is where a solver calls it. The
/// time includes the tables that it needs, and explaining what it finds.
fn strategies(criterion: &mut Criterion, puzzles: &[Grid]) {
    let mut group = criterion.benchmark_group("sudoku/strategy");
    let mut positions: Vec<Position> = puzzles.iter().map(Position::from).collect();
    let mut easier = Strategies::NONE;
    for &strategy in Strategy::ALL {
        let alone = Strategies::NONE.with(strategy);
        over(&mut group, strategy.name(), &positions[..positions.len().min(100)], |position| {
            position.hint(alone)
        });
        easier = easier.with(strategy);
        positions.retain_mut(|position| {
            let mut solver = Explainer::new(position.clone(), easier);
            let is_stuck = solver.run() == End::Stuck;
            position.clone_from(solver.position());
            is_stuck
        });
    }
}

fn rating(criterion: &mut Criterion, puzzles: &[Grid]) {
    let mut group = criterion.benchmark_group("sudoku/logic");
    over(&mut group, "candidates", puzzles, |puzzle| Position::from(puzzle));
    let score = |puzzle: &Grid| {
        rate(puzzle, Strategies::ALL, None).map_or(f64::MAX, |rating| rating.score().as_f64())
    };
    for (name, scores) in [
        ("easy", 0.0..1.5),
        ("medium", 1.5..2.5),
        ("hard", 2.5..5.0),
        ("expert", 5.0..8.0),
        ("extreme", 8.0..10.0),
    ] {
        let band: Vec<Grid> =
            puzzles.iter().filter(|puzzle| scores.contains(&score(puzzle))).copied().collect();
        over(&mut group, &format!("rate/{name}"), &band, |puzzle| rate(puzzle, Strategies::ALL, None));
        over(&mut group, &format!("explain/{name}"), &band, |puzzle| explain(puzzle, Strategies::ALL));
    }
}

fn main() {
    let quick = Criterion::default()
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1));
    let mut criterion = quick.sample_size(20).configure_from_args();
    let puzzles: Vec<Grid> = minimal_puzzles().take(1000).collect();
    rating(&mut criterion, &puzzles);
    strategies(&mut criterion, &puzzles);
    criterion.final_summary();
}
