//! Pairs up asterisks, by CommonMark's rules for where emphasis can start and end.

use dramaturg_world::{Piece, Template};

/// Runs of asterisks that can wait for their partners, and the longest that is more than a row of asterisks.
const MOST: usize = 6;

pub(super) enum Item {
    Piece(Piece),
    Asterisks(usize),
}

/// Asterisks that may yet be closed.
struct Opener {
    /// Where what is left of them lies among the pieces.
    at: usize,
    left: usize,
    length: usize,
    can_close: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Neighbour {
    Space,
    Mark,
    Letter,
}

/// A placeholder counts as a word, whatever it prints.
fn neighbour(item: Option<&Item>, edge: impl Fn(&str) -> Option<char>) -> Neighbour {
    let letter = match item {
        Some(Item::Piece(Piece::Literal(words))) => edge(words),
        Some(_) => return Neighbour::Letter,
        None => None,
    };
    match letter.filter(|letter| !letter.is_whitespace()) {
        None => Neighbour::Space,
        // A letter with its accents is a name.
        Some(letter) if letter != '_' && dramaturg_syntax::is_name(&format!("a{letter}")) => Neighbour::Letter,
        Some(_) => Neighbour::Mark,
    }
}

fn asterisks(count: usize) -> Piece {
    Piece::Literal("*".repeat(count))
}

pub(super) fn resolve(items: Vec<Item>) -> Template {
    let flanks = |inner, outer| inner == Neighbour::Letter || inner == Neighbour::Mark && outer != Neighbour::Letter;
    let sides = |at: usize| {
        let before = neighbour(items.get(at.wrapping_sub(1)), |words| words.chars().next_back());
        let after = neighbour(items.get(at + 1), |words| words.chars().next());
        (flanks(after, before), flanks(before, after))
    };
    let runs = items.iter().enumerate().filter(|(_, item)| matches!(item, Item::Asterisks(_)));
    let mut sides = Vec::from_iter(runs.map(|(at, _)| sides(at))).into_iter();
    let (mut pieces, mut openers) = (Vec::with_capacity(items.len()), Vec::<Opener>::new());
    for item in items {
        match item {
            Item::Piece(piece) => {
                if !openers.is_empty() && matches!(&piece, Piece::Literal(words) if words.contains("\n\n")) {
                    openers.clear();
                }
                pieces.push(piece);
            }
            Item::Asterisks(length) => {
                let (can_open, can_close) = sides.next().filter(|_| length <= MOST).unwrap_or_default();
                let left = if can_close { close(&mut pieces, &mut openers, length, can_open) } else { length };
                if can_open && left > 0 {
                    openers.drain(..usize::from(openers.len() == MOST));
                    openers.push(Opener { at: pieces.len(), left, length, can_close });
                }
                pieces.push(asterisks(left));
            }
        }
    }
    joined(pieces)
}

/// Closes what it can with so many asterisks, and gives how many are left.
fn close(pieces: &mut Vec<Piece>, openers: &mut Vec<Opener>, length: usize, can_open: bool) -> usize {
    // CommonMark's rule of three keeps `*a**b*` whole.
    let fits = |opener: &Opener| {
        !(can_open || opener.can_close) || !(opener.length + length).is_multiple_of(3) || length.is_multiple_of(3)
    };
    let mut left = length;
    while let Some(found) = openers.iter().rposition(fits).filter(|_| left > 0) {
        openers.truncate(found + 1);
        let opener = &mut openers[found];
        let used = left.min(opener.left).min(2);
        (left, opener.left) = (left - used, opener.left - used);
        let words = joined(pieces.split_off(opener.at + 1));
        pieces[opener.at] = asterisks(opener.left);
        pieces.push(Piece::Emphasis { strong: used == 2, words });
        openers.pop_if(|opener| opener.left == 0);
    }
    left
}

fn joined(mut pieces: Vec<Piece>) -> Template {
    pieces.dedup_by(|later, earlier| match (earlier, later) {
        (Piece::Literal(earlier), Piece::Literal(later)) => {
            earlier.push_str(later);
            true
        }
        _ => false,
    });
    pieces.retain(|piece| !matches!(piece, Piece::Literal(words) if words.is_empty()));
    Template(pieces)
}
