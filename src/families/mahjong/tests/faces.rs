//! The faces of a set, and how they are drawn.

use crate::base::rng::Rng;
use crate::families::mahjong::faces::{Face, GROUPS, Suit, dealt_sizes, draw_faces};

fn drawn(count: usize) -> Vec<Face> {
    let mut faces = Vec::new();
    draw_faces(count, &mut Rng::from_bytes(b"faces"), &mut faces);
    faces
}

#[test]
fn a_full_set_has_42_faces_whose_symbols_read_back() {
    let faces = drawn(144);
    for &face in &faces {
        let copies = if matches!(face.suit, Suit::Flower | Suit::Season) { 1 } else { 4 };
        assert_eq!(faces.iter().filter(|&&other| other == face).count(), copies, "{face}");
        assert_eq!(Face::from_symbol(face.symbol()), Some(face));
    }
    assert_eq!((0..=255).filter_map(Face::from_symbol).count(), 42);
}

#[test]
fn flowers_match_each_other_and_so_do_seasons() {
    let all: Vec<_> = (0..=255).filter_map(Face::from_symbol).collect();
    for &a in &all {
        for &b in &all {
            let bonus = a.suit == b.suit && matches!(a.suit, Suit::Flower | Suit::Season);
            assert_eq!(a.group() == b.group(), a == b || bonus, "{a} {b}");
        }
    }
}

#[test]
fn any_even_count_is_drawn_in_pairs_with_the_stated_sizes() {
    for count in (2..=1024).step_by(2) {
        let faces = drawn(count);
        assert!(faces.chunks(2).all(|pair| pair[0].group() == pair[1].group()));
        let mut sizes = [0; GROUPS];
        faces.iter().for_each(|face| sizes[face.group()] += 1);
        sizes.sort_unstable();
        assert_eq!(sizes, dealt_sizes(count));
    }
}
