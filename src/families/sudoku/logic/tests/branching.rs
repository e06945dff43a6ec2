//! The branching steps: each is replayed as a player would, and the searches are compared with plain ones.

use std::collections::BTreeSet;

use serde_json::json;

use super::Strategy::{AlignedTriplet, CellForcingChain, Nishio, RegionForcingChain, XyChain};
use super::collector::Wanted;
use super::notation::position;
use super::templates::Templates;
use super::view::BoardView;
use super::*;
use crate::base::score::Score;
use crate::families::sudoku::House;

type Candidates = BTreeSet<Candidate>;

const UNBRANCHED: Strategies = Strategies::ALL.without_branching();

fn candidates_of(position: &Position) -> Candidates {
    let in_cell = |cell| position.candidates(cell).map(move |digit| Candidate { cell, digit });
    position.grid().shape().cells().flat_map(in_cell).collect()
}

/// The candidates of a position, and the rules.
struct Referee {
    shape: Shape,
    all: Candidates,
}

impl Referee {
    fn new(position: &Position) -> Self {
        Self { shape: position.grid().shape(), all: candidates_of(position) }
    }

    fn conflict(&self, a: Candidate, b: Candidate) -> bool {
        let share_a_house = || self.shape.houses_of(a.cell).iter().any(|house| self.is_in(b.cell, *house));
        a != b && (a.cell == b.cell || a.digit == b.digit && share_a_house())
    }

    fn is_in(&self, cell: Cell, house: House) -> bool {
        self.shape.houses_of(cell).contains(&house)
    }

    /// The places of the candidate's digit in the house, or without a house the candidates of its cell.
    fn options(&self, one: Candidate, house: Option<House>) -> Candidates {
        let belongs = |other: &Candidate| match house {
            Some(house) => other.digit == one.digit && self.is_in(other.cell, house),
            None => other.cell == one.cell,
        };
        self.all.iter().copied().filter(belongs).collect()
    }

    fn check_branch(&self, branch: &Branch, step: &Step) {
        let mut truths = branch.supposed.clone();
        for inference in &branch.inferences {
            for &off in &inference.off {
                assert!(self.all.contains(&off) && truths.iter().any(|&on| self.conflict(on, off)), "{step}");
            }
            if inference.on.is_some() || inference.contradiction {
                let named: Candidates = inference.off.iter().chain(&inference.on).copied().collect();
                assert_eq!(named, self.options(inference.off[0], inference.house), "{step}");
            }
            truths.extend(inference.on);
        }
        let last = branch.inferences.last().unwrap();
        match step.strategy {
            Nishio | AlignedTriplet => {
                assert!(last.contradiction && step.eliminations == branch.supposed[..1], "{step}")
            }
            _ if step.placements.is_empty() => assert_eq!(last.off, step.eliminations, "{step}"),
            _ => assert_eq!(last.on, step.placements.first().copied(), "{step}"),
        }
    }

    /// Whether the branches have a case for every way to go on from these supposed candidates.
    fn is_covered(&self, supposed: &[Candidate], branches: &[Branch]) -> bool {
        let Some(branch) = branches.iter().find(|branch| branch.supposed.starts_with(supposed)) else {
            return false;
        };
        let Some(&next) = branch.supposed.get(supposed.len()) else { return true };
        let fits = |&option: &Candidate| !supposed.iter().any(|&earlier| self.conflict(earlier, option));
        let mut options = self.options(next, None).into_iter().filter(fits);
        options.all(|option| self.is_covered(&[supposed, &[option]].concat(), branches))
    }

    /// Checks that the branches prove the step, without a look at the solution.
    fn check(&self, step: &Step) {
        let branches = &step.marks.branches;
        for branch in branches {
            self.check_branch(branch, step);
        }
        let first = branches[0].supposed[0];
        if step.strategy == CellForcingChain || step.strategy == RegionForcingChain {
            let house = (step.strategy == RegionForcingChain).then(|| step.marks.houses[0]);
            let supposed: Candidates = branches.iter().flat_map(|branch| branch.supposed.clone()).collect();
            assert_eq!(supposed, self.options(first, house), "{step}");
        } else {
            assert!(self.is_covered(&[first], branches), "{step}");
        }
    }

    /// What simple chains make true and false, if the start is true.
    fn implications(&self, start: Candidate) -> [Candidates; 2] {
        let mut on = Candidates::from([start]);
        let mut off = Candidates::new();
        let mut queue = vec![start];
        while let Some(truth) = queue.pop() {
            for &other in self.all.iter().filter(|&&other| self.conflict(truth, other) && off.insert(other)) {
                let houses = self.shape.houses_of(other.cell).map(Some).into_iter().chain([None]);
                let pairs =
                    houses.map(|house| self.options(other, house)).filter(|options| options.len() == 2);
                queue.extend(pairs.flatten().filter(|&partner| partner != other && on.insert(partner)));
            }
        }
        [on, off]
    }

    /// Whether hidden singles of the start's digit leave a house without it.
    fn fails_by_nishio(&self, start: Candidate) -> bool {
        let places: Vec<Candidate> =
            self.all.iter().copied().filter(|one| one.digit == start.digit).collect();
        let houses = places.iter().flat_map(|one| self.shape.houses_of(one.cell));
        let houses: Vec<Candidates> = houses.map(|house| self.options(start, Some(house))).collect();
        let mut truths = Candidates::from([start]);
        loop {
            let is_left = |&one: &Candidate| !truths.iter().any(|&truth| self.conflict(truth, one));
            let left: Vec<Vec<Candidate>> =
                houses.iter().map(|house| house.iter().copied().filter(is_left).collect()).collect();
            if left.iter().any(Vec::is_empty) {
                return true;
            }
            match left.iter().find(|left| left.len() == 1 && !truths.contains(&left[0])) {
                Some(single) => truths.insert(single[0]),
                None => return false,
            };
        }
    }
}

/// The positions in which only a branching step is left, each with its solution.
fn stalls(shape: Shape, easier: Strategies) -> impl Iterator<Item = (Position, Grid)> {
    puzzles(shape, "stalls").filter_map(move |(puzzle, solution)| {
        if rate(&puzzle, easier, None).is_some() {
            return None;
        }
        let mut solver = Explainer::new(Position::from(&puzzle), easier);
        solver.run();
        Some((solver.position().clone(), solution))
    })
}

#[test]
fn every_branching_step_is_sound_and_proven_by_its_branches() {
    let singles = Strategies::ALL.iter().take_while(|&strategy| strategy <= Strategy::NakedSingle).collect();
    let hard = stalls(Shape::Nine, UNBRANCHED).take(12);
    let loose = stalls(Shape::Nine, singles).take(4).chain(stalls(Shape::Six, singles).take(4));
    let mut seen = Strategies::NONE;
    for (position, solution) in hard.chain(loose) {
        let referee = Referee::new(&position);
        for step in position.hints(Strategies::ALL.only_branching()) {
            assert_sound(&step, &solution);
            referee.check(&step);
            seen = seen.with(step.strategy);
        }
    }
    assert_eq!(seen, Strategies::ALL.only_branching());
}

#[test]
fn the_searches_find_what_plain_ones_do() {
    let mut found = 0;
    for (position, _) in stalls(Shape::Nine, UNBRANCHED).take(3) {
        let referee = Referee::new(&position);
        let outcomes = |strategy| {
            let steps = position.hints(only(strategy));
            let placed = steps.iter().flat_map(|step| step.placements.clone()).collect();
            [placed, steps.iter().flat_map(|step| step.eliminations.clone()).collect::<Candidates>()]
        };
        let refuted = referee.all.iter().copied().filter(|&one| referee.fails_by_nishio(one)).collect();
        assert_eq!(outcomes(Nishio), [Candidates::new(), refuted]);

        let mut agreed = [Candidates::new(), Candidates::new()];
        let cells: BTreeSet<Candidates> = referee.all.iter().map(|&one| referee.options(one, None)).collect();
        for options in cells.iter().filter(|options| options.len() >= 3) {
            let branches: Vec<_> = options.iter().map(|&option| referee.implications(option)).collect();
            for (side, agreed) in agreed.iter_mut().enumerate() {
                let is_shared = |one: &&Candidate| branches.iter().all(|branch| branch[side].contains(one));
                agreed.extend(referee.all.difference(options).filter(is_shared));
            }
        }
        found += agreed[1].len();
        assert_eq!(outcomes(CellForcingChain), agreed);
    }
    assert!(found > 0);
}

#[test]
fn a_puzzle_that_needs_no_branch_is_rated_the_same_with_them() {
    for (puzzle, _) in puzzles(Shape::Nine, "same").take(200) {
        if let Some(rating) = rate(&puzzle, UNBRANCHED, None) {
            assert_eq!(rate(&puzzle, Strategies::ALL, None), Some(rating));
        }
    }
}

#[test]
fn a_long_chain_comes_before_a_branching_step_that_scores_less() {
    let chain = "r1c1=12 r1c2=23 r2c2=34 r2c4=45 r3c4=56 r3c7=67 r4c7=78 r4c5=89 r5c5=29 r5c3=23 r6c3=34 \
        r6c6=45 r7c6=15";
    let mut position = position(&format!("{chain} r9c8=23 r8c9=45 r8c8=12 r7c8=346 r7c9=356 r9c7=26"));
    let is_short = |step: &Step| step.score <= AlignedTriplet.score();
    while let Some(step) = position.hint(only(XyChain)).filter(is_short) {
        for candidate in step.eliminations {
            position.strike(candidate).unwrap();
        }
    }
    let both = only(XyChain).with(AlignedTriplet);
    assert!(position.hint(only(AlignedTriplet)).is_some());
    let step = position.hint(both).unwrap();
    assert_eq!((step.strategy, step.score), (XyChain, Score::from_hundredths(760)));
    assert_eq!(position.hints(both).first(), Some(&step));

    // A ceiling between the two must not make the puzzle look easier than it is without one.
    let templates = Templates::default();
    let view = BoardView::new(&position.board, &templates);
    let mut finds = 0;
    strategies::find_steps(&view, both, AlignedTriplet.tenths(), Wanted::Easiest, &mut |_, _| finds += 1);
    assert_eq!(finds, 0);
}

#[test]
fn the_branches_of_a_step_as_json() {
    let step = position("5@r1:r1c127 5@r5:r5c37").hint(only(RegionForcingChain)).unwrap();
    let five = |cell| json!({"cell": cell, "digit": 5});
    let conclusion = json!({"off": [five("r2c3")], "contradiction": false});
    let link = json!({"off": [five("r5c7")], "on": five("r5c3"), "house": "r5", "contradiction": false});
    let expected = json!([
        {"supposed": [five("r1c1")], "inferences": [conclusion]},
        {"supposed": [five("r1c2")], "inferences": [conclusion]},
        {"supposed": [five("r1c7")], "inferences": [link, conclusion]},
    ]);
    let marks = json!(step.marks);
    assert_eq!((&marks["branches"], &marks["houses"]), (&expected, &json!(["r1", "r5"])));
    assert_eq!(
        step.marks.links.iter().map(|link| link.strong).collect::<Vec<_>>(),
        [false, false, false, true, false]
    );
}
