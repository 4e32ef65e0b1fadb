//! Searched games as bytes. Each game stands alone, so shards join by concatenation.
//!
//! | Bytes | |
//! |---|---|
//! | 2 | `G`, and the version, 1 |
//! | 3 | the rule (0 freestyle, 1 standard, 2 Renju, 3 and 4 Caro), the size, and the number of opening stones |
//! | 2 | the number of turns |
//! | 2 each | the opening stones: column, then row |
//! | 6 each | the turns: the move played, the search's best, and its score for the side to move |
//!
//! Numbers are little-endian. A score of ±(32767 − n) is a win or a loss in n plies.

use std::io::{self, BufRead, Read};

use gomoku_engine::Score;
use gomoku_engine::internals::board::CellSet;
use gomoku_rules::{Action, Point, Rule, Size, State};

const HEADER: [u8; 2] = [b'G', 1];
const RULES: [Rule; 5] =
    [Rule::Freestyle, Rule::Standard, Rule::Renju, Rule::Caro, Rule::CaroExact];
const LARGEST_VALUE: i16 = 30_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SearchedGame {
    pub rule: Rule,
    pub size: Size,
    pub opening: Vec<Point>,
    pub turns: Vec<Turn>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub played: Point,
    pub best: Point,
    pub score: Score,
}

#[derive(Debug, thiserror::Error)]
pub enum ShardError {
    #[error("byte {0} starts no self-play game of version 1")]
    Damaged(u64),
    #[error(transparent)]
    Io(#[from] io::Error),
}

pub struct SearchedPosition {
    pub state: State,
    pub best: Point,
    pub score: Score,
}

impl SearchedGame {
    /// The position at each turn, with the search's move and score, as far as they are legal.
    pub fn positions(&self) -> Vec<SearchedPosition> {
        let mut state = State::new(self.rule, self.size);
        if !self.opening.iter().all(|&point| state.apply(Action::Place(point)).is_ok()) {
            return Vec::new();
        }
        let position = |turn: &Turn| {
            let before = state.clone();
            before.check(turn.best).and(state.apply(Action::Place(turn.played))).ok()?;
            Some(SearchedPosition { state: before, best: turn.best, score: turn.score })
        };
        self.turns.iter().map_while(position).collect()
    }

    /// Whether it ended with no win in sight, on a full board or broken off.
    pub fn is_drawn(&self) -> bool {
        self.turns.last().is_none_or(|turn| matches!(turn.score, Score::Value(_)))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let point = |point: Point| [point.column() as u8, point.row() as u8];
        let rule = RULES.iter().take_while(|&&rule| rule != self.rule).count();
        let mut bytes = Vec::from(HEADER);
        bytes.extend([rule, self.size.get(), self.opening.len()].map(|number| number as u8));
        bytes.extend((self.turns.len() as u16).to_le_bytes());
        bytes.extend(self.opening.iter().copied().flat_map(point));
        for turn in &self.turns {
            let score = match turn.score {
                Score::Value(value) => value as i16,
                Score::WinIn(plies) => i16::MAX - plies as i16,
                Score::LossIn(plies) => plies as i16 - i16::MAX,
            };
            bytes
                .extend([point(turn.played), point(turn.best), score.to_le_bytes()].as_flattened());
        }
        bytes
    }

    fn parse([rule, size, stones]: [u8; 3], body: &[u8]) -> Option<Self> {
        let (rule, size) = (*RULES.get(usize::from(rule))?, Size::new(size.into()).ok()?);
        let point = |&[column, row]: &[u8; 2]| size.point(column.into(), row.into());
        let turn = |[played, best, score]: &[[u8; 2]; 3]| {
            let score = match i16::from_le_bytes(*score).max(-i16::MAX) {
                win if win > LARGEST_VALUE => Score::WinIn((i16::MAX - win) as usize),
                loss if loss < -LARGEST_VALUE => Score::LossIn((i16::MAX + loss) as usize),
                value => Score::Value(value.into()),
            };
            Some(Turn { played: point(played)?, best: point(best)?, score })
        };
        let (opening, turns) = body.as_chunks().0.split_at(stones.into());
        let opening: Vec<_> = opening.iter().map(point).collect::<Option<_>>()?;
        let turns: Vec<_> = turns.as_chunks().0.iter().map(turn).collect::<Option<_>>()?;

        let mut free = CellSet::ALL;
        let mut take = |best: Point, played: Point| {
            let is_free = free.contains(best.into()) && free.contains(played.into());
            free.remove(played.into());
            is_free
        };
        let sound = opening.iter().all(|&point| take(point, point))
            && turns.iter().all(|turn| take(turn.best, turn.played));
        sound.then_some(Self { rule, size, opening, turns })
    }
}

/// The whole games of a shard, one at a time. Any rest is a game cut off as it was written.
pub struct ShardReader<R> {
    input: R,
    /// Where the last whole game ended.
    pub(crate) end: u64,
}

impl<R: BufRead> ShardReader<R> {
    pub fn new(input: R) -> Self {
        Self { input, end: 0 }
    }

    /// The bytes of the whole games that have been read.
    pub fn bytes_read(&self) -> u64 {
        self.end
    }

    /// The next `count` bytes, or as many as there are.
    fn bytes(&mut self, count: usize) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::with_capacity(count);
        Read::take(&mut self.input, count as u64).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn read(&mut self) -> Result<Option<SearchedGame>, ShardError> {
        let head = self.bytes(7)?;
        if !head.iter().zip(&HEADER).all(|(byte, expected)| byte == expected) {
            return Err(ShardError::Damaged(self.end));
        }
        let [_, _, rule, size, stones, low, high] = head[..] else { return Ok(None) };
        let length = 2 * usize::from(stones) + 6 * usize::from(u16::from_le_bytes([low, high]));
        let body = self.bytes(length)?;
        if body.len() < length {
            return Ok(None);
        }
        let game = SearchedGame::parse([rule, size, stones], &body);
        let game = game.ok_or(ShardError::Damaged(self.end))?;
        self.end += (head.len() + length) as u64;
        Ok(Some(game))
    }
}

impl<R: BufRead> Iterator for ShardReader<R> {
    type Item = Result<SearchedGame, ShardError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}

#[cfg(test)]
mod tests {
    use gomoku_rules::testing::point;

    use super::*;

    fn read(bytes: &[u8]) -> Result<(Vec<SearchedGame>, usize), String> {
        let mut games = ShardReader::new(bytes);
        let all = games.by_ref().collect::<Result<_, _>>().map_err(|error| error.to_string())?;
        Ok((all, games.end as usize))
    }

    fn game() -> SearchedGame {
        let turn = |at, score| Turn { played: point(at), best: point("a1"), score };
        let turns = vec![
            turn("i9", Score::Value(-300)),
            turn("j9", Score::WinIn(7)),
            turn("a1", Score::LossIn(6)),
        ];
        SearchedGame { rule: Rule::Renju, size: Size::DEFAULT, opening: vec![point("h8")], turns }
    }

    #[test]
    fn shards_join_and_a_cut_off_game_is_left_out() {
        let bytes = game().to_bytes();
        for cut in 0..bytes.len() {
            let joined = [&bytes, &bytes, &bytes[..cut]].concat();
            assert_eq!(read(&joined), Ok((vec![game(), game()], 2 * bytes.len())));
        }
    }

    #[test]
    fn anything_else_is_refused_with_its_place() {
        let bytes = game().to_bytes();
        assert_eq!(
            read(&[&bytes[..], b"x"].concat()),
            Err(ShardError::Damaged(bytes.len() as u64).to_string())
        );
        let twice = SearchedGame { opening: vec![point("i9")], ..game() };
        assert_eq!(read(&twice.to_bytes()), Err(ShardError::Damaged(0).to_string()));
    }
}
