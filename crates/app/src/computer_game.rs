//! A game between a person and the built-in engine, and whether it counts towards their rating.
//!
//! A game is *rated* if it is played on a full board with no help of any kind. The result of a
//! rated game may still be *void*, if it says nothing about the person's strength.

use gomoku_coach::LONG_GAME_STONES;
use gomoku_coach::progress::{UnixMillis, unix_millis};
use gomoku_record::Record;
use gomoku_rules::{Action, Colour, Ending, Level, Outcome, Player, Point, Size, Symmetry};

use crate::recent::RecentGames;

/// With fewer stones than this, neither side can have been outplayed yet.
const FEWEST_STONES: usize = 6;
/// Two games that share this many first stones follow the same line. It is more than a favourite
/// opening has, so that playing one costs nothing.
const SAME_LINE_STONES: usize = 20;

#[derive(Clone, Copy)]
pub(crate) struct ComputerGame<'a> {
    pub record: &'a Record,
    pub level: Level,
    /// The person's colour, which an opening rule may still change.
    pub person: Colour,
}

/// Why the result of a rated game does not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VoidResult {
    /// It was given up after a few stones, or drawn before it was long.
    TooShort,
    /// The computer ran out of time, which depends on the machine and not on the level.
    ComputersClock,
    /// The person did not lose, by a line that had served them against this level before.
    Repeated,
}

impl<'a> ComputerGame<'a> {
    /// Returns `None` if `record` is any other kind of game, or a study.
    pub fn of(record: &'a Record) -> Option<Self> {
        let persons_seat = record.lone_person().filter(|_| !record.study)?;
        let Player::Computer(computer) = record.player_in(!persons_seat) else { return None };
        let person = record.game.state().colour(persons_seat);
        Some(Self { record, level: computer.level, person })
    }

    /// Those among the recent games, starting with the one that was begun last.
    pub fn among(recent: &'a RecentGames) -> impl Iterator<Item = Self> {
        recent.games.iter().filter_map(|saved| Self::of(&saved.record))
    }

    /// The key of the game's result in the person's progress, whether or not it has one.
    pub fn key(self) -> Option<UnixMillis> {
        self.record.started.map(unix_millis)
    }

    pub fn is_rated(self) -> bool {
        !self.record.aided && !self.is_on_small_board()
    }

    /// On a small board there is little room to attack, and a weak player can draw with any level.
    pub fn is_on_small_board(self) -> bool {
        self.record.game.state().size().get() < Size::DEFAULT.get()
    }

    /// The person's result, if the game is over: 2 for a win, 1 for a draw and 0 for a loss.
    pub fn half_points(self) -> Option<u8> {
        Some(match self.outcome()?.winner() {
            Some(winner) if winner == self.person => 2,
            Some(_) => 0,
            None => 1,
        })
    }

    pub fn is_won(self) -> bool {
        self.outcome().and_then(Outcome::winner) == Some(self.person)
    }

    pub fn is_lost(self) -> bool {
        self.outcome().and_then(Outcome::winner) == Some(!self.person)
    }

    pub fn is_hardly_played(self) -> bool {
        self.stones().count() < FEWEST_STONES
    }

    pub fn is_too_short_for_a_draw(self) -> bool {
        self.stones().count() < LONG_GAME_STONES
    }

    /// Why the game's result is void, if it has one that is.
    pub fn void_result(self, recent: &RecentGames) -> Option<VoidResult> {
        match self.outcome()? {
            _ if self.is_hardly_played() => Some(VoidResult::TooShort),
            _ if self.is_lost() => None,
            Outcome::Draw if self.is_too_short_for_a_draw() => Some(VoidResult::TooShort),
            Outcome::Win(_, Ending::Time) => Some(VoidResult::ComputersClock),
            Outcome::Draw | Outcome::Win(..) => {
                let is_repeat = ComputerGame::among(recent).any(|other| self.repeats(other));
                is_repeat.then_some(VoidResult::Repeated)
            }
        }
    }

    /// Whether `other` is an earlier game, with help or without, in which the person won or drew
    /// against this level by the same line, in any of the board's symmetries.
    fn repeats(self, other: ComputerGame) -> bool {
        let is_earlier_success =
            other.key() < self.key() && other.outcome().is_some() && !other.is_lost();
        let has_same_terms = other.level == self.level
            && other.person == self.person
            && other.record.game.start() == self.record.game.start();
        let size = self.record.game.state().size();
        let is_same_line = |symmetry: Symmetry| {
            let turned = other.stones().map(|stone| symmetry.apply(stone, size));
            turned.take(SAME_LINE_STONES).eq(self.stones().take(SAME_LINE_STONES))
        };
        is_earlier_success && has_same_terms && Symmetry::all().any(is_same_line)
    }

    fn outcome(self) -> Option<&'a Outcome> {
        self.record.game.state().outcome()
    }

    /// The stones in the order in which they were played.
    fn stones(self) -> impl Iterator<Item = Point> {
        self.record.game.past().filter_map(|step| match step.action {
            Action::Place(point) => Some(point),
            _ => None,
        })
    }
}
