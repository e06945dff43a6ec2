//! The ways to work out one calculation.

use crate::base::language::Language::{self, English, German};
use crate::base::rng::Rng;
use crate::families::crossword::level::Level;
use crate::families::crossword::numerals::Numerals;
use crate::families::crossword::operator::Operator::{self, Divide, Minus, Plus, Times};
use crate::families::crossword::play::task::Task;

fn answer(task: Task) -> i32 {
    task.operator.apply(task.left.into(), task.right.into()).unwrap() as i32
}

fn way(task: Task, secret: i32, language: Language) -> String {
    task.way(secret, Numerals::for_sentences(&Level::default(), language))
}

fn numbers_in(text: &str) -> Vec<i32> {
    text.split(|next: char| !next.is_ascii_digit()).filter_map(|word| word.parse().ok()).collect()
}

/// The sum and the product of two numbers, and their inverses.
fn tasks_of(one: i32, other: i32) -> Vec<Task> {
    let task = |left, operator, right| Task { left, operator, right };
    let mut tasks = vec![task(one, Plus, other), task(one + other, Minus, other)];
    if let Some(product) = one.checked_mul(other).filter(|&product| product <= 1_000_000) {
        tasks.push(task(one, Times, other));
        tasks.extend((other > 0).then_some(task(product, Divide, other)));
    }
    tasks
}

#[test]
fn no_way_names_an_answer_that_its_task_does_not_show() {
    let mut rng = Rng::from_bytes(b"ways");
    let mut draw = || {
        (rng.between(1, 999).cast_signed() / 10_i32.pow(rng.between(0, 2))) * 10_i32.pow(rng.between(0, 3))
    };
    let large = Vec::from_iter((0..1000).map(|_| (draw(), draw())));
    let small = (0..=30).flat_map(|one| (0..=30).map(move |other| (one, other)));
    for task in small.chain(large).flat_map(|(one, other)| tasks_of(one, other)) {
        let answer = answer(task);
        for &language in Language::ALL {
            let way = way(task, answer, language);
            let is_shown = [task.left, task.right].contains(&answer);
            assert!(is_shown || !numbers_in(&way).contains(&answer), "{task:?}: {way}");
        }
    }
}

#[test]
fn every_step_past_a_ten_is_split_there() {
    for start in 2..100_i32 {
        for ones in (11 - start % 10..10).filter(|&ones| start > 10 || ones <= start) {
            let ten = (start + 9) / 10 * 10;
            let up = way(Task { left: start, operator: Plus, right: ones }, start + ones, English);
            assert!(up.contains(&format!("first {} to make {ten}", ten - start)), "{up}");
            let down = way(Task { left: start + ones, operator: Minus, right: ones }, start, English);
            assert!(down.contains(&format!("first {} back to {ten}", start + ones - ten)), "{down}");
        }
    }
}

#[test]
fn each_kind_of_task_has_its_way() {
    let tasks = "5+0 2+6 4+4 4+5 5+8 30+4 27+3 43+4 30+40 48+30 46+29 48+37 413+254 4213+2564 4783+2569 \
        7-0 7-7 9-2 9-7 10-4 13-5 40-3 47-3 47-42 17-10 53-47 700-300 78-30 82-39 82-35 4783-2569 \
        7x0 7x1 10x34 2x7 5x7 9x7 4x7 3x7 6x7 7x8 8x8 7x30 4x244 4x2443 20x134 23x134 \
        7/7 14/2 21/7 56/7 63/7 70/7 340/10 240/30 240/6 976/4 9772/4 976/244";
    let mut told = String::new();
    for text in tasks.split_whitespace() {
        let [left, right] = numbers_in(text)[..] else { panic!("{text}") };
        let task = Task { left, operator: text.chars().find_map(Operator::from_typed).unwrap(), right };
        told += &format!(
            "{text}\n  {}\n  {}\n",
            way(task, answer(task), English),
            way(task, answer(task), German)
        );
    }
    insta::assert_snapshot!(told);
}
