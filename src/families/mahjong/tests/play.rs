//! Moves, hints and reshuffles.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::board::can_be_won;
use super::solving::{deal_of, stacks};
use super::{built_in, layout_of};
use crate::base::error::Cause;
use crate::base::language::Language::{English, German};
use crate::base::rng::Rng;
use crate::families::mahjong::compiled_layout::CompiledLayout;
use crate::families::mahjong::generator::Dealer;
use crate::families::mahjong::level::Deal;
use crate::families::mahjong::{Board, Layout, Mahjong, Puzzle};
use crate::puzzle::Play;
use crate::puzzle::play::{HintKind, Move, Position, TilesView, View};

fn full(layout: &Layout, deal: &Deal) -> Value {
    json!(Puzzle::new("test", layout, deal, 0.5))
}

fn tiles(game: &dyn Position) -> TilesView {
    let View::Tiles(view) = game.view(English) else { panic!("a deal is no grid") };
    view
}

fn random_move(game: &dyn Position, rng: &mut Rng) -> Option<Move> {
    let pairs = tiles(game).pairs;
    pairs.get(rng.index(pairs.len())).map(|&tiles| Move::Take { tiles })
}

fn follow_hints(game: &mut dyn Position) {
    while let Some(next) = game.hint(English).advice.action {
        game.play(&next).unwrap();
    }
    assert!(game.is_won() && game.hint(German).kind == HintKind::Won);
}

/// A stack of two and two loose tiles, all alike, beside a pair of their own.
fn trap() -> Value {
    let layout = layout_of(&[[0, 0, 0], [0, 0, 1], [4, 0, 0], [8, 0, 0], [12, 0, 0], [16, 0, 0]]);
    full(&layout, &Deal { solution: vec![[1, 2], [0, 3], [4, 5]], ..deal_of(b"JKLMcc") })
}

#[test]
fn hints_agree_with_trying_every_order() {
    let (mut rng, mut dealer, mut deal) = (Rng::from_bytes(b"hints"), Dealer::default(), Deal::default());
    let mut lost = 0;
    for _ in 0..400 {
        let compiled = CompiledLayout::new(stacks(20, &mut rng));
        if dealer.build(&compiled, &mut rng, &mut deal).is_err() {
            continue;
        }
        let groups: Vec<u8> = deal.faces.iter().map(|face| face.group() as u8).collect();
        let mut game = Mahjong::open(&full(&compiled.layout, &deal)).unwrap();
        let (mut board, mut left, mut undo) = (Board::new(&compiled.layout), (1 << 20) - 1, 0);
        while let Some(chosen @ Move::Take { tiles }) = random_move(&*game, &mut rng) {
            game.play(&chosen).unwrap();
            tiles.into_iter().for_each(|tile| left ^= u64::from(board.remove(tile)) << tile);
            undo += usize::from(!can_be_won(&board, &groups, left, &mut BTreeSet::new()));
            let hint = game.hint(English);
            assert_eq!((hint.undo, hint.kind == HintKind::Lost), ((undo > 0).then_some(undo), undo > 0));
            if let Some(Move::Take { tiles }) = hint.advice.action {
                let mut next = board.clone();
                let left =
                    tiles.into_iter().fold(left, |left, tile| left ^ u64::from(next.remove(tile)) << tile);
                assert!(can_be_won(&next, &groups, left, &mut BTreeSet::new()));
            }
        }
        lost += usize::from(undo > 0);
    }
    assert!(lost > 30, "{lost}");
}

#[test]
fn a_lost_turtle_is_won_by_going_back_or_by_a_reshuffle() {
    let (mut rng, mut dealer, mut deal) = (Rng::from_bytes(b"turtles"), Dealer::default(), Deal::default());
    let (compiled, mut lost) = (CompiledLayout::new(built_in("turtle")), 0);
    for _ in 0..12 {
        dealer.build(&compiled, &mut rng, &mut deal).unwrap();
        let level = full(&compiled.layout, &deal);
        let [mut game, mut unasked] = [(); 2].map(|()| Mahjong::open(&level).unwrap());
        let mut moves = Vec::new();
        while let Some(chosen) = random_move(&*game, &mut rng).filter(|_| moves.len() < 45) {
            game.hint(English);
            game.play(&chosen).and(unasked.play(&chosen)).unwrap();
            moves.push(chosen);
        }
        let hint = game.hint(English);
        assert_eq!(hint, unasked.hint(English));
        lost += usize::from(hint.kind == HintKind::Lost);
        game.restart();
        moves[..moves.len() - hint.undo.unwrap_or(0)].iter().for_each(|made| game.play(made).unwrap());
        follow_hints(&mut *game);

        let faces =
            |game: &dyn Position| tiles(game).tiles.iter().map(|tile| (tile.suit, tile.value)).collect();
        let mut before: Vec<_> = faces(&*unasked);
        unasked.play(&unasked.reshuffle("a").unwrap()).unwrap();
        let mut after: Vec<_> = faces(&*unasked);
        assert_ne!(before, after);
        before.sort_unstable();
        after.sort_unstable();
        assert_eq!(before, after);
        follow_hints(&mut *unasked);
    }
    assert!(lost > 2, "{lost}");
}

#[test]
fn every_step_is_worded_in_both_languages() {
    let mut game = Mahjong::open(&trap()).unwrap();
    let mut told = String::new();
    for line in [&[][..], &[[4, 5]], &[[4, 5], [1, 2]], &[[2, 3]], &[[2, 3], [4, 5]]] {
        game.restart();
        line.iter().for_each(|&tiles| game.play(&Move::Take { tiles }).unwrap());
        let [german, english] = [German, English].map(|language| game.hint(language).advice);
        told += &format!("{}: {}\n{}\n", english.name, english.reason, german.reason);
    }
    insta::assert_snapshot!(told, @r"
    last_pair: Take the pair “bamboo 3”. It is the last of its kind, so this can do no harm.
    Nimm das Paar Bambus 3. Es ist das letzte seiner Art, also kann das nicht schaden.
    winning_pair: Take the pair “flowers”. The game can still be won after that, and one tile comes free.
    Nimm das Paar Blumen. Danach ist das Spiel noch zu gewinnen, und ein Stein wird frei.
    last_pair: Take the pair “flowers”. It is the last of its kind, so this can do no harm.
    Nimm das Paar Blumen. Es ist das letzte seiner Art, also kann das nicht schaden.
    lost: The game cannot be won from here. Take back the last move.
    So ist das Spiel nicht mehr zu gewinnen. Nimm den letzten Zug zurück.
    stuck: No pair is free any more. Take back the last 2 moves.
    Kein Paar ist mehr frei. Nimm die letzten 2 Züge zurück.
    ");
    assert!(game.reshuffle("a").unwrap_err().to_string().contains("no deal can clear it"));
}

#[test]
fn a_refused_move_changes_nothing() {
    let mut game = Mahjong::open(&trap()).unwrap();
    let opening = game.view(English);
    assert_eq!(tiles(&*game).pairs, [[1, 2], [1, 3], [2, 3], [4, 5]]);
    for (chosen, cause) in [
        (Move::Take { tiles: [0, 2] }, "tile 0, which is not free"),
        (Move::Take { tiles: [2, usize::MAX] }, "which is not on the board"),
        (Move::Take { tiles: [2, 2] }, "twice"),
        (Move::Take { tiles: [2, 4] }, "do not match"),
        (Move::Shuffle { shuffle: vec![0, 1, 2, 3, 4, 4] }, "each of the 6 remaining tiles once"),
        (Move::number(0, 0, 1), "two `tiles`"),
    ] {
        let error = game.play(&chosen).unwrap_err();
        assert!(error.cause() == Cause::RefusedMove && error.to_string().contains(cause), "{error}");
        assert_eq!(game.view(English), opening);
    }
    follow_hints(&mut *game);
    assert_eq!(game.reshuffle("a").unwrap_err().to_string(), "no tiles are left to shuffle");
}

#[test]
fn a_level_that_breaks_the_rules_is_not_opened() {
    for (pointer, value, cause) in [
        ("/solution/0", json!([0, 2]), "`solution`: move 1 takes tile 0, which is not free"),
        ("/solution", json!([]), "`solution`: the solution leaves 6 tiles on the board"),
        ("/tiles/2/x", json!(1), "overlap"),
        ("/tiles/2/x", json!("4"), "`tiles[2].x`: expected a number, found string"),
    ] {
        let mut level = trap();
        *level.pointer_mut(pointer).unwrap() = value;
        let message = Mahjong::open(&level).err().unwrap().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
