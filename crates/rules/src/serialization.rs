//! Serde for small types that cannot derive it, because their fields must agree with each other.
//!
//! Each of them travels as plain data, and is checked as it is rebuilt.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Board, ByPoint, Colour, Opening, Point, Size};

#[derive(Serialize, Deserialize)]
struct BoardData {
    size: Size,
    stones: Vec<(Point, Colour)>,
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let data = BoardData { size: self.size(), stones: self.stones().collect() };
        data.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let data = BoardData::deserialize(deserializer)?;
        let mut board = Self::new(data.size);
        for (point, colour) in data.stones {
            if !board.is_free(point) {
                return Err(D::Error::custom(format!("no stone fits at {point}")));
            }
            board.set(point, Some(colour));
        }
        Ok(board)
    }
}

impl<T: Serialize> Serialize for ByPoint<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for ByPoint<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let entries = Vec::<(Point, T)>::deserialize(deserializer)?;
        Ok(entries.into_iter().collect())
    }
}

impl Serialize for Opening {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Opening {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = String::deserialize(deserializer)?;
        Self::from_number(&number)
            .ok_or_else(|| D::Error::custom(format!("{number} is no opening")))
    }
}

/// A copy of `value` that has been written as JSON and read again.
#[cfg(test)]
pub(crate) fn through_json<T: Serialize + serde::de::DeserializeOwned>(value: &T) -> T {
    let text = serde_json::to_string(value).unwrap();
    serde_json::from_str(&text).unwrap()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{point, state};
    use crate::{Computer, Rule};

    #[test]
    fn small_values_survive() {
        let state = state(Rule::Renju, "f8 a1 g8 a3 h9 a5 h10 a7");
        let foul = Rule::Renju.foul(state.board(), point("h8"), Colour::Black).unwrap();
        assert_eq!(through_json(&foul), foul);
        assert_eq!(through_json(&Computer::default()), Computer::default());
        for opening in Opening::all() {
            assert_eq!(through_json(&opening), opening);
        }
    }
}
