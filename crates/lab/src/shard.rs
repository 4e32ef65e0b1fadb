//! A *shard* is a file of searched games, to train on. Each game stands alone, so shards can be
//! joined by concatenation. A game is:
//!
//! | Bytes | Content |
//! |---|---|
//! | 2 | `G`, and the version, 1 |
//! | 3 | The rule (0 freestyle, 1 standard, 2 Renju, 3 and 4 Caro), the size, and the number of opening stones |
//! | 2 | The number of searched moves |
//! | 2 each | The opening stones: the column, then the row |
//! | 6 each | The searched moves: the move played, the search's best, and its score for the side to move |
//!
//! Numbers are little-endian. A score of ±(32767 − n) is a win or a loss in n plies.

use std::io::{self, BufRead, Read};

use gomoku_rules::{Action, Board, Colour, Point, Rule, Score, Size, State};

const MAGIC: [u8; 2] = [b'G', 1];
const HEADER_BYTES: usize = 7;
const POINT_BYTES: usize = 2;
const MOVE_BYTES: usize = 6;
/// The rules, by the numbers that a shard gives them.
const RULES: [Rule; 5] =
    [Rule::Freestyle, Rule::Standard, Rule::Renju, Rule::Caro, Rule::CaroExact];
/// A stored score of a greater size is a win or a loss.
const MAX_ESTIMATE: i16 = 30_000;

/// A game in which every move after the opening was searched.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SearchedGame {
    /// The rule under which it was played.
    pub rule: Rule,
    /// The size of its board.
    pub size: Size,
    pub(crate) opening: Vec<Point>,
    pub(crate) moves: Vec<SearchedMove>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SearchedMove {
    pub(crate) played: Point,
    /// The search's choice. Self-play now and then plays another move, for variety.
    pub(crate) best: Point,
    /// The search's score, for the side that was to move.
    pub(crate) score: Score,
}

/// A position of a game, and what the search found there.
pub struct SearchedPosition {
    /// The position.
    pub state: State,
    /// The search's move.
    pub best: Point,
    /// The search's score, for the side to move.
    pub score: Score,
}

/// Why a shard cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum ShardError {
    /// What starts at this byte is not a game.
    #[error("byte {0} starts no self-play game of version 1")]
    Damaged(u64),
    /// The system could not read the file.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl SearchedGame {
    /// The searched positions, up to the first illegal move if a damaged game has one.
    pub fn positions(&self) -> Vec<SearchedPosition> {
        let mut positions = Vec::new();
        let mut state = State::new(self.rule, self.size);
        for &point in &self.opening {
            if state.apply(Action::Place(point)).is_err() {
                return positions;
            }
        }
        for &SearchedMove { played, best, score } in &self.moves {
            let before = state.clone();
            if before.check(best).is_err() || state.apply(Action::Place(played)).is_err() {
                break;
            }
            positions.push(SearchedPosition { state: before, best, score });
        }
        positions
    }

    /// Whether the game ended with no win in sight, on a full board or because it was broken off.
    pub(crate) fn is_drawn(&self) -> bool {
        self.moves.last().is_none_or(|last| matches!(last.score, Score::Value(_)))
    }

    /// The game as a shard holds it.
    pub fn to_bytes(&self) -> Vec<u8> {
        let rule =
            RULES.iter().position(|&rule| rule == self.rule).expect("every rule has a number");
        let mut bytes = Vec::from(MAGIC);
        bytes.push(rule as u8);
        bytes.push(self.size.get() as u8);
        bytes.push(self.opening.len() as u8);
        bytes.extend((self.moves.len() as u16).to_le_bytes());
        for &point in &self.opening {
            bytes.extend(encode_point(point));
        }
        for searched in &self.moves {
            bytes.extend(encode_point(searched.played));
            bytes.extend(encode_point(searched.best));
            bytes.extend(encode_score(searched.score).to_le_bytes());
        }
        bytes
    }

    /// Whether every move, played or only preferred, is on a point that was free at the time.
    fn uses_only_free_points(&self) -> bool {
        let mut board = Board::new(self.size);
        for &point in &self.opening {
            if !board.is_free(point) {
                return false;
            }
            // Only which points are taken matters here, so every stone is black.
            board.set(point, Some(Colour::Black));
        }
        for searched in &self.moves {
            if !board.is_free(searched.best) || !board.is_free(searched.played) {
                return false;
            }
            board.set(searched.played, Some(Colour::Black));
        }
        true
    }
}

fn encode_point(point: Point) -> [u8; POINT_BYTES] {
    [point.column() as u8, point.row() as u8]
}

fn encode_score(score: Score) -> i16 {
    match score {
        Score::Value(value) => value as i16,
        Score::WinIn(plies) => i16::MAX - plies as i16,
        Score::LossIn(plies) => plies as i16 - i16::MAX,
    }
}

fn decode_score(number: i16) -> Score {
    // Only a damaged file has `i16::MIN`, whose `abs` would overflow.
    let number = number.max(-i16::MAX);
    let plies = (i16::MAX - number.abs()) as usize;
    if number > MAX_ESTIMATE {
        Score::WinIn(plies)
    } else if number < -MAX_ESTIMATE {
        Score::LossIn(plies)
    } else {
        Score::Value(number.into())
    }
}

/// The numbers at the start of a game, not yet checked.
struct GameHeader {
    rule: u8,
    size: u8,
    opening_stones: usize,
    moves: usize,
}

impl GameHeader {
    fn new(bytes: [u8; HEADER_BYTES]) -> Self {
        let [_, _, rule, size, opening_stones, moves_low, moves_high] = bytes;
        let moves = u16::from_le_bytes([moves_low, moves_high]);
        Self { rule, size, opening_stones: opening_stones.into(), moves: moves.into() }
    }

    fn body_bytes(&self) -> usize {
        POINT_BYTES * self.opening_stones + MOVE_BYTES * self.moves
    }

    /// Returns `None` if the game is damaged.
    fn decode_game(&self, body: &[u8]) -> Option<SearchedGame> {
        let rule = *RULES.get(usize::from(self.rule))?;
        let size = Size::new(self.size.into()).ok()?;
        let decode_point = |bytes: &[u8]| size.point(bytes[0].into(), bytes[1].into());
        let decode_move = |bytes: &[u8]| {
            Some(SearchedMove {
                played: decode_point(&bytes[0..2])?,
                best: decode_point(&bytes[2..4])?,
                score: decode_score(i16::from_le_bytes([bytes[4], bytes[5]])),
            })
        };
        let (opening, moves) = body.split_at(POINT_BYTES * self.opening_stones);
        let opening = opening.chunks_exact(POINT_BYTES).map(decode_point).collect::<Option<_>>()?;
        let moves = moves.chunks_exact(MOVE_BYTES).map(decode_move).collect::<Option<_>>()?;
        let game = SearchedGame { rule, size, opening, moves };
        game.uses_only_free_points().then_some(game)
    }
}

/// Iterates over the whole games of a shard. A last game that was cut off as it was written is left
/// out.
pub struct ShardReader<R> {
    input: R,
    bytes_read: u64,
}

impl<R: BufRead> ShardReader<R> {
    /// `input` must be at the start of a game.
    pub fn new(input: R) -> Self {
        Self { input, bytes_read: 0 }
    }

    /// The length of the whole games that have been read.
    pub fn bytes_read(&self) -> u64 {
        self.bytes_read
    }

    fn read_up_to(&mut self, count: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(count);
        Read::take(&mut self.input, count as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn read_game(&mut self) -> Result<Option<SearchedGame>, ShardError> {
        let header = self.read_up_to(HEADER_BYTES)?;
        // Even a header that was cut off must match `MAGIC` as far as it goes.
        if header.iter().zip(&MAGIC).any(|(byte, expected)| byte != expected) {
            return Err(ShardError::Damaged(self.bytes_read));
        }
        // A short header, or a short body below, means that the shard ends here.
        let Ok(header) = header.try_into().map(GameHeader::new) else { return Ok(None) };
        let body = self.read_up_to(header.body_bytes())?;
        if body.len() < header.body_bytes() {
            return Ok(None);
        }
        let game = header.decode_game(&body).ok_or(ShardError::Damaged(self.bytes_read))?;
        self.bytes_read += (HEADER_BYTES + body.len()) as u64;
        Ok(Some(game))
    }
}

impl<R: BufRead> Iterator for ShardReader<R> {
    type Item = Result<SearchedGame, ShardError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_game().transpose()
    }
}

#[cfg(test)]
mod tests {
    use gomoku_rules::testing::point;

    use super::*;

    fn game() -> SearchedGame {
        let searched =
            |played, score| SearchedMove { played: point(played), best: point("a1"), score };
        let moves = vec![
            searched("i9", Score::Value(-300)),
            searched("j9", Score::WinIn(7)),
            searched("a1", Score::LossIn(6)),
        ];
        SearchedGame { rule: Rule::Renju, size: Size::DEFAULT, opening: vec![point("h8")], moves }
    }

    fn damaged_byte(shard: &[u8]) -> Option<u64> {
        match ShardReader::new(shard).find_map(Result::err)? {
            ShardError::Damaged(byte) => Some(byte),
            ShardError::Io(error) => panic!("{error}"),
        }
    }

    #[test]
    fn shards_join_and_a_cut_off_game_is_left_out() {
        let bytes = game().to_bytes();
        for bytes_kept in 0..bytes.len() {
            let joined = [&bytes, &bytes, &bytes[..bytes_kept]].concat();
            let mut reader = ShardReader::new(&joined[..]);
            let games: Vec<_> = reader.by_ref().map(Result::unwrap).collect();
            assert_eq!(games, [game(), game()]);
            assert_eq!(reader.bytes_read(), 2 * bytes.len() as u64);
        }
    }

    #[test]
    fn anything_else_is_refused_with_its_place() {
        let bytes = game().to_bytes();
        assert_eq!(damaged_byte(&[&bytes[..], b"x"].concat()), Some(bytes.len() as u64));
        let plays_i9_twice = SearchedGame { opening: vec![point("i9")], ..game() };
        assert_eq!(damaged_byte(&plays_i9_twice.to_bytes()), Some(0));
    }
}
