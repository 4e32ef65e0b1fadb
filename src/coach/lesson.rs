//! The first lesson: a few small positions, each with something to do on the board.

use super::{Figure, FigureKind, figures};
use crate::engine::forbidden_points;
use crate::game::{Action, Board, Colour, Game, Illegal, Point, Rule, Size, State, parse_moves};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Topic {
    Five,
    Gap,
    Four,
    OpenThree,
    BlockThree,
    FourThree,
    Foul,
    Trap,
}

/// What the learner's move must do. Any move that does it is right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Five,
    Block,
    OpenFour,
    FourThree,
    /// Find the point that is forbidden.
    Foul,
    /// Make a four that Black may not block.
    Trap,
}

/// A topic, with Black's stones, White's, and the goal of each turn.
const STEPS: [(Topic, &str, &str, &[Goal]); 8] = [
    (Topic::Five, "d6 e6 f6 g6", "c6 e7 f5 g7", &[Goal::Five]),
    (Topic::Gap, "d4 e5 g7 h8", "e4 d6 g6 h7", &[Goal::Five]),
    (Topic::Four, "f3 e5 g6 h4", "f4 f5 f6 f7", &[Goal::Block]),
    (Topic::OpenThree, "e6 f6 g6", "e7 g5 h8", &[Goal::OpenFour, Goal::Five]),
    (Topic::BlockThree, "e6 g5 g8", "e5 f6 g7", &[Goal::Block]),
    (
        Topic::FourThree,
        "d5 e5 f5 g6 g7",
        "c5 e6 f4 e8 i8",
        &[Goal::FourThree, Goal::OpenFour, Goal::Five],
    ),
    (Topic::Foul, "e6 g6 f5 f7", "e5 g7 h4 d8", &[Goal::Foul]),
    (Topic::Trap, "e7 g7 e8 g6 f2", "f3 f4 f5 i8", &[Goal::Trap]),
];

pub struct Lesson {
    step: usize,
    game: Game,
    met: usize,
    /// The last try, which did not do what was asked, and is not on the board.
    miss: Option<Point>,
}

impl Lesson {
    pub const STEPS: usize = STEPS.len();

    pub fn at(step: usize) -> Self {
        let (topic, black, white, _) = STEPS[step];
        let mut board = Board::new(Size::new(11).expect("the size is in range"));
        for (colour, stones) in [(Colour::Black, black), (Colour::White, white)] {
            let points = parse_moves(stones).expect("the lesson's points are well formed");
            points.into_iter().for_each(|point| board.set(point, Some(colour)));
        }
        let (rule, learner) = match topic {
            Topic::Foul => (Rule::Renju, Colour::Black),
            Topic::Trap => (Rule::Renju, Colour::White),
            _ => (Rule::Freestyle, Colour::Black),
        };
        Self { step, game: Game::new(State::set_up(rule, board, learner)), met: 0, miss: None }
    }

    pub fn step(&self) -> usize {
        self.step
    }

    /// `None` once the step is done.
    pub fn goal(&self) -> Option<Goal> {
        STEPS[self.step].3.get(self.met).copied()
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn miss(&self) -> Option<Point> {
        self.miss
    }

    /// Black's forbidden points, where the learner is White and must aim at one.
    pub fn traps(&self) -> Vec<Point> {
        let state = self.game.state();
        let for_black = State::set_up(state.rule(), state.board().clone(), Colour::Black);
        if self.goal() == Some(Goal::Trap) { forbidden_points(&for_black) } else { Vec::new() }
    }

    /// After a miss, a point that would do.
    pub fn clue(&self) -> Option<Point> {
        let (goal, state) = (self.miss.and(self.goal())?, self.game.state());
        state.size().points().find(|&point| goal.is_met(state, point))
    }

    /// A forbidden point is refused even where finding it was the goal, which shows why it is one.
    pub fn place(&mut self, point: Point) -> Result<(), Illegal> {
        let is_met = self.goal().is_some_and(|goal| goal.is_met(self.game.state(), point));
        self.met += usize::from(is_met);
        self.miss = None;
        let learner = self.game.state().check(point)?;
        if !is_met {
            self.miss = Some(point);
            return Ok(());
        }
        self.game.play(Action::Place(point))?;
        match threats(self.game.state(), learner).first() {
            Some(four) if self.goal().is_some() => self.game.play(Action::Place(four.points[0])),
            _ => Ok(()),
        }
    }
}

fn threats(state: &State, colour: Colour) -> Vec<Figure> {
    figures(state.rule(), state.board(), colour)
}

impl Goal {
    fn is_met(self, state: &State, point: Point) -> bool {
        let mut next = state.clone();
        if let Err(illegal) = next.apply(Action::Place(point)) {
            return self == Self::Foul && matches!(illegal, Illegal::Forbidden(..));
        }
        let ours = || threats(&next, state.turn());
        let four = || ours().into_iter().find(|figure| figure.kind == FigureKind::Four);
        match self {
            Self::Five => next.outcome().is_some(),
            Self::Block => threats(&next, !state.turn()).is_empty(),
            Self::OpenFour => four().is_some_and(|four| four.points.len() > 1),
            Self::FourThree => four().is_some() && ours().len() > 1,
            Self::Foul => false,
            Self::Trap => four().is_some_and(|four| next.check(four.points[0]).is_err()),
        }
    }
}

#[test]
fn the_cross_that_the_last_step_speaks_of_is_on_the_board() {
    assert_eq!(Lesson::at(Lesson::STEPS - 1).traps(), [crate::game::testing::point("f7")]);
}
