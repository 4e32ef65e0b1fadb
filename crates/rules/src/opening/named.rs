//! The 26 named ways to play Renju's first three stones.

use std::fmt;

use crate::{Action, Board, Colour, Game, NodeId, Point, Size, Symmetry};

/// The third stone, in columns and rows from the centre, and the opening's names. The second stone
/// is above the centre in the first half, the direct openings, and above right in the second.
const OPENINGS: [((isize, isize), &str, &str); 26] = [
    ((0, 2), "寒星", "Kansei"),
    ((1, 2), "渓月", "Keigetsu"),
    ((2, 2), "疎星", "Sosei"),
    ((1, 1), "花月", "Kagetsu"),
    ((2, 1), "残月", "Zangetsu"),
    ((1, 0), "雨月", "Ugetsu"),
    ((2, 0), "金星", "Kinsei"),
    ((0, -1), "松月", "Shogetsu"),
    ((1, -1), "丘月", "Kyugetsu"),
    ((2, -1), "新月", "Shingetsu"),
    ((0, -2), "瑞星", "Zuisei"),
    ((1, -2), "山月", "Sangetsu"),
    ((2, -2), "遊星", "Yusei"),
    ((2, 2), "長星", "Chosei"),
    ((2, 1), "峡月", "Kyogetsu"),
    ((2, 0), "恒星", "Kosei"),
    ((2, -1), "水月", "Suigetsu"),
    ((2, -2), "流星", "Ryusei"),
    ((1, 0), "雲月", "Ungetsu"),
    ((1, -1), "浦月", "Hogetsu"),
    ((1, -2), "嵐月", "Rangetsu"),
    ((0, -1), "銀月", "Gingetsu"),
    ((0, -2), "明星", "Myojo"),
    ((-1, -1), "斜月", "Shagetsu"),
    ((-1, -2), "名月", "Meigetsu"),
    ((-2, -2), "彗星", "Suisei"),
];
const DIRECT: usize = OPENINGS.len() / 2;

/// Shows as its number, from `D1` to `I13`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Opening(usize);

impl Opening {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..OPENINGS.len()).map(Self)
    }

    /// The opening of the line that leads to `id`, however the board is turned.
    pub fn of(game: &Game, id: NodeId) -> Option<Self> {
        Some(Self::upright(game, id)?.0)
    }

    /// The same, with what turns the game as the opening's diagram lies.
    pub fn upright(game: &Game, id: NodeId) -> Option<(Self, Symmetry)> {
        let mut actions = game.moves_to(id);
        let mut stone = || match actions.next()? {
            Action::Place(point) => Some(point),
            _ => None,
        };
        let (stones, start) = ([stone()?, stone()?, stone()?], game.start());
        let is_empty = start.turn() == Colour::Black && !start.has_stones();
        Self::of_stones(stones, start.size()).filter(|_| is_empty)
    }

    /// The opening of a board with three stones.
    pub fn of_board(board: &Board) -> Option<Self> {
        let mut stones: Vec<_> = board.stones().collect();
        stones.sort_by_key(|&(point, colour)| {
            (point != board.size().centre(), colour == Colour::Black)
        });
        let [(first, Colour::Black), (second, Colour::White), (third, Colour::Black)] = stones[..]
        else {
            return None;
        };
        Some(Self::of_stones([first, second, third], board.size())?.0)
    }

    /// By its number, such as `D4`.
    pub fn from_number(number: &str) -> Option<Self> {
        Self::all().find(|it| it.to_string().eq_ignore_ascii_case(number))
    }

    fn of_stones([first, second, third]: [Point; 3], size: Size) -> Option<(Self, Symmetry)> {
        if first != size.centre() || first.distance(third) > 2 {
            return None;
        }
        // An even board has no true centre, so the turns carry the first stone along.
        Symmetry::all().find_map(|turn| {
            let [first, second, third] = [first, second, third].map(|at| turn.apply(at, size));
            Self::all()
                .find(|opening| opening.stones(first) == Some((second, third)))
                .zip(Some(turn))
        })
    }

    fn stones(self, centre: Point) -> Option<(Point, Point)> {
        let (columns, rows) = OPENINGS[self.0].0;
        centre.offset((self.0 >= DIRECT).into(), 1).zip(centre.offset(columns, rows))
    }

    /// The Japanese name in Latin letters.
    pub fn name(self) -> &'static str {
        OPENINGS[self.0].2
    }

    /// The Japanese name in its own characters.
    pub fn kanji(self) -> &'static str {
        OPENINGS[self.0].1
    }
}

impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.0 < DIRECT { 'D' } else { 'I' }, self.0 % DIRECT + 1)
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

    #[test]
    fn openings_are_named_however_the_board_is_turned() {
        let name = |moves| opening(moves).map(|it| format!("{it} {} {}", it.name(), it.kanji()));
        assert_eq!(name("h8 h9 i9 a1").unwrap(), "D4 Kagetsu 花月");
        assert_eq!(name("h8 g8 g7").unwrap(), "D4 Kagetsu 花月");
        assert_eq!(name("h8 g7 i7").unwrap(), "I7 Hogetsu 浦月");
        assert_eq!(name("h8 i9 f6").unwrap(), "I13 Suisei 彗星");
        for other in ["h8 h9", "h8 h10 h9", "h8 h9 h11", "g7 g8 h8"] {
            assert_eq!(name(other), None);
        }
    }

    #[test]
    fn every_start_in_the_central_squares_is_one_of_the_26() {
        let near = |steps| {
            Size::DEFAULT.points().filter(move |at| (1..=steps).contains(&at.distance(point("h8"))))
        };
        let starts = near(1).flat_map(|second| {
            near(2).filter(move |&at| at != second).map(move |at| format!("h8 {second} {at}"))
        });
        let found: BTreeSet<_> = starts.map(|moves| opening(&moves).unwrap()).collect();
        assert!(found.into_iter().eq(Opening::all()));
    }
}
