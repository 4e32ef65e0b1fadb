//! The 26 named ways to play Renju's first three stones.
//!
//! The first stone is in the centre. In the 13 *direct* openings the second is just above it, and
//! in the 13 *indirect* ones it is above and to the right. A game that is played any other way
//! round is turned *upright* to find its name.

use std::fmt;

use crate::{Action, Board, Colour, Game, NodeId, Point, Size, Symmetry};

struct TableEntry {
    /// The third stone, in columns to the right of the centre and rows above it.
    third_stone: (isize, isize),
    kanji: &'static str,
    latin: &'static str,
}

/// How many direct openings there are. There are as many indirect ones.
const DIRECT_COUNT: usize = 13;

/// The direct openings, and then the indirect ones.
static TABLE: [TableEntry; 2 * DIRECT_COUNT] = [
    TableEntry { third_stone: (0, 2), kanji: "寒星", latin: "Kansei" },
    TableEntry { third_stone: (1, 2), kanji: "渓月", latin: "Keigetsu" },
    TableEntry { third_stone: (2, 2), kanji: "疎星", latin: "Sosei" },
    TableEntry { third_stone: (1, 1), kanji: "花月", latin: "Kagetsu" },
    TableEntry { third_stone: (2, 1), kanji: "残月", latin: "Zangetsu" },
    TableEntry { third_stone: (1, 0), kanji: "雨月", latin: "Ugetsu" },
    TableEntry { third_stone: (2, 0), kanji: "金星", latin: "Kinsei" },
    TableEntry { third_stone: (0, -1), kanji: "松月", latin: "Shogetsu" },
    TableEntry { third_stone: (1, -1), kanji: "丘月", latin: "Kyugetsu" },
    TableEntry { third_stone: (2, -1), kanji: "新月", latin: "Shingetsu" },
    TableEntry { third_stone: (0, -2), kanji: "瑞星", latin: "Zuisei" },
    TableEntry { third_stone: (1, -2), kanji: "山月", latin: "Sangetsu" },
    TableEntry { third_stone: (2, -2), kanji: "遊星", latin: "Yusei" },
    TableEntry { third_stone: (2, 2), kanji: "長星", latin: "Chosei" },
    TableEntry { third_stone: (2, 1), kanji: "峡月", latin: "Kyogetsu" },
    TableEntry { third_stone: (2, 0), kanji: "恒星", latin: "Kosei" },
    TableEntry { third_stone: (2, -1), kanji: "水月", latin: "Suigetsu" },
    TableEntry { third_stone: (2, -2), kanji: "流星", latin: "Ryusei" },
    TableEntry { third_stone: (1, 0), kanji: "雲月", latin: "Ungetsu" },
    TableEntry { third_stone: (1, -1), kanji: "浦月", latin: "Hogetsu" },
    TableEntry { third_stone: (1, -2), kanji: "嵐月", latin: "Rangetsu" },
    TableEntry { third_stone: (0, -1), kanji: "銀月", latin: "Gingetsu" },
    TableEntry { third_stone: (0, -2), kanji: "明星", latin: "Myojo" },
    TableEntry { third_stone: (-1, -1), kanji: "斜月", latin: "Shagetsu" },
    TableEntry { third_stone: (-1, -2), kanji: "名月", latin: "Meigetsu" },
    TableEntry { third_stone: (-2, -2), kanji: "彗星", latin: "Suisei" },
];

/// One of Renju's named openings. It displays as its number, from `D1` to `D13` and `I1` to `I13`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Opening {
    /// The opening's place in [`TABLE`].
    index: usize,
}

impl Opening {
    /// All 26 openings, in the order of their numbers.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..TABLE.len()).map(|index| Self { index })
    }

    /// The opening with this number, such as `D4`.
    pub fn from_number(number: &str) -> Option<Self> {
        Self::all().find(|opening| opening.to_string().eq_ignore_ascii_case(number))
    }

    /// The opening of the line that leads to `id`, however the board is turned.
    pub fn of(game: &Game, id: NodeId) -> Option<Self> {
        let (opening, _) = Self::upright(game, id)?;
        Some(opening)
    }

    /// The opening of the line that leads to `id`, and the symmetry that turns the game upright.
    pub fn upright(game: &Game, id: NodeId) -> Option<(Self, Symmetry)> {
        let start = game.start();
        if start.turn() != Colour::Black || start.has_stones() {
            return None;
        }
        let mut stones = game.moves_to(id).map_while(Action::stone);
        Self::of_stones([stones.next()?, stones.next()?, stones.next()?], start.size())
    }

    /// The opening of a board that has just three stones.
    pub fn of_board(board: &Board) -> Option<Self> {
        // Sort the stones into the order of play: the centre, then White's, then Black's other one.
        let centre = board.size().centre();
        let mut stones: Vec<_> = board.stones().collect();
        stones.sort_by_key(|&(point, colour)| (point != centre, colour == Colour::Black));
        let [(first, Colour::Black), (second, Colour::White), (third, Colour::Black)] = stones[..]
        else {
            return None;
        };
        let (opening, _) = Self::of_stones([first, second, third], board.size())?;
        Some(opening)
    }

    /// The opening of three stones in the order of play, and the symmetry that turns them upright.
    fn of_stones(stones: [Point; 3], size: Size) -> Option<(Self, Symmetry)> {
        let [first, _, third] = stones;
        if first != size.centre() || first.distance(third) > 2 {
            return None;
        }
        Symmetry::all().find_map(|symmetry| {
            // An even board has no true centre, so a symmetry may move the first stone too. The
            // other two are therefore compared by their offsets from it.
            let turned = stones.map(|stone| symmetry.apply(stone, size));
            let opening = Self::all().find(|opening| opening.matches_stones(turned))?;
            Some((opening, symmetry))
        })
    }

    /// Whether three stones lie as this opening does when it is upright.
    fn matches_stones(self, [first, second, third]: [Point; 3]) -> bool {
        let second_column = if self.is_direct() { 0 } else { 1 };
        let (third_column, third_row) = TABLE[self.index].third_stone;
        first.offset(second_column, 1) == Some(second)
            && first.offset(third_column, third_row) == Some(third)
    }

    fn is_direct(self) -> bool {
        self.index < DIRECT_COUNT
    }

    /// The Japanese name in Latin letters.
    pub fn name(self) -> &'static str {
        TABLE[self.index].latin
    }

    /// The Japanese name in its own characters.
    pub fn kanji(self) -> &'static str {
        TABLE[self.index].kanji
    }
}

impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = if self.is_direct() { 'D' } else { 'I' };
        write!(f, "{letter}{}", self.index % DIRECT_COUNT + 1)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::Rule;
    use crate::testing::{game, point};

    fn opening(moves: &str) -> Option<Opening> {
        let game = game(Rule::Renju, moves);
        Opening::of(&game, game.end())
    }

    fn full_name(moves: &str) -> String {
        let opening = opening(moves).unwrap();
        format!("{opening} {} {}", opening.name(), opening.kanji())
    }

    /// The points that are from one to `reach` steps from the centre.
    fn around_centre(reach: usize) -> impl Iterator<Item = Point> {
        let is_near = move |other: &Point| (1..=reach).contains(&other.distance(point("h8")));
        Size::DEFAULT.points().filter(is_near)
    }

    #[test]
    fn openings_are_named_however_the_board_is_turned() {
        assert_eq!(full_name("h8 h9 i9 a1"), "D4 Kagetsu 花月");
        assert_eq!(full_name("h8 g8 g7"), "D4 Kagetsu 花月");
        assert_eq!(full_name("h8 g7 i7"), "I7 Hogetsu 浦月");
        assert_eq!(full_name("h8 i9 f6"), "I13 Suisei 彗星");
        for other in ["h8 h9", "h8 h10 h9", "h8 h9 h11", "g7 g8 h8"] {
            assert_eq!(opening(other), None);
        }
    }

    #[test]
    fn every_start_in_the_central_squares_is_one_of_the_26() {
        let mut found = BTreeSet::new();
        for second in around_centre(1) {
            for third in around_centre(2).filter(|&third| third != second) {
                found.insert(opening(&format!("h8 {second} {third}")).unwrap());
            }
        }
        assert!(found.into_iter().eq(Opening::all()));
    }
}
