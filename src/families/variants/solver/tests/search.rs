use super::*;

#[test]
fn search_and_logic_agree_with_a_plain_solver() {
    let mut solver = Solver::default();
    let mut rng = Rng::from_bytes(b"verdicts");
    let mut seen = [0; 3];
    for (kind, percent) in [
        ("4 killer", 0),
        ("6 x", 25),
        ("6 jigsaw", 30),
        ("6 killer", 10),
        ("7 x jigsaw killer", 15),
        ("9 x", 40),
    ] {
        for full in levels(kind, 6) {
            for _ in 0..8 {
                let mut level = thinned(&full, percent, &mut rng);
                if rng.percent(30) {
                    let size = level.size();
                    level.puzzle[Cell::at(rng.index(size), rng.index(size))] = 1 + rng.index(size) as u8;
                }
                let solutions = plain::solutions(&level);
                solver.start(level.rules(), &level.puzzle);
                assert_eq!(
                    solver.verdict(20_000),
                    [Verdict::Unsolvable, Verdict::Unique, Verdict::Ambiguous][solutions.len()]
                );
                solver.start(level.rules(), &level.puzzle);
                if solver.rate().is_some() && solver.keeps_sums() {
                    assert_eq!(solutions, [*solver.digits()]);
                }
                seen[solutions.len()] += 1;
            }
        }
    }
    assert!(seen.iter().all(|&count| count > 20), "{seen:?}");
}
