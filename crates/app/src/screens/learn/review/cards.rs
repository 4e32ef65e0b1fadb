//! The story of a game, as the review tells it on the board: one *card* for the ending, and one for
//! each moment that the user has something to learn from.
//!
//! A *step* is a move or a choice in the opening. A *slip* is a move that lets the opponent win by
//! force. A *ghost* is a stone that is shown but has not been played.

use gomoku_coach::StoneRow;
use gomoku_coach::story::{
    Attack, Ending, FinishShape, Lesson, Merit, Moment, Save, SaveIdea, Slip, SlipCause,
};
use gomoku_rules::{Colour, Point, State};

use crate::scene::{Highlight, Marks};

/// One part of a game's story.
#[derive(Clone, Copy)]
pub enum Card<'a> {
    Ending(&'a Ending),
    Moment(&'a Moment),
}

/// A line to play out on the board.
pub(super) struct ShownLine {
    /// How many of the game's steps are on the board when it starts.
    pub steps_before: usize,
    pub moves: Vec<Point>,
}

/// What is on the board while a card is shown.
pub(super) struct CardBoard<'a> {
    pub state: &'a State,
    /// The colour whose stones are lit as friendly. The other's are lit as a danger.
    pub reader: Colour,
    pub is_better_move_revealed: bool,
    /// Whether the line of the better move is being played out, in the place of the mistake.
    pub shows_better_line: bool,
}

impl Card<'_> {
    pub fn better_move(self) -> Option<Point> {
        match self {
            Self::Ending(_) => None,
            Self::Moment(moment) => moment.lesson.better_move(),
        }
    }

    /// The line that shows what the card says, if it has one.
    pub(super) fn line(self) -> Option<ShownLine> {
        let moment = match self {
            Self::Ending(ending) => {
                let last = ending.attack()?;
                return Some(ShownLine {
                    steps_before: last.steps_before,
                    moves: last.attack.line.clone(),
                });
            }
            Self::Moment(moment) => moment,
        };
        let after_move =
            |moves: &[Point]| ShownLine { steps_before: moment.step + 1, moves: moves.to_vec() };
        match &moment.lesson {
            Lesson::LastChance(slip)
            | Lesson::Overlooked(slip)
            | Lesson::CloseCall(slip)
            | Lesson::WarningSigns(slip) => Some(after_move(&slip.attack.as_ref()?.line)),
            Lesson::Trouble(advice) => Some(after_move(&advice.continuation)),
            Lesson::MissedWin(attack) => {
                Some(ShownLine { steps_before: moment.step, moves: attack.line.clone() })
            }
            Lesson::WellPlayed(_) => None,
        }
    }

    /// The line that shows why the better move is better, if the card has one beside its own line.
    pub(super) fn better_line(self) -> Option<ShownLine> {
        let Self::Moment(moment) = self else { return None };
        // A line of the move alone would show no more than its ring does.
        let slip = moment.lesson.slip().filter(|slip| slip.save.line.len() > 1)?;
        Some(ShownLine { steps_before: moment.step, moves: slip.save.line.clone() })
    }

    /// Marks the stones and points that the card names. Any ghosts must be in `marks` already.
    pub(super) fn mark(self, marks: &mut Marks, board: &CardBoard) {
        let mut marker = Marker { marks, board };
        match self {
            Self::Ending(Ending::Foul { stones, .. }) => marker.light(Colour::White, stones),
            Self::Ending(ending) => {
                if let Some(last) = ending.attack() {
                    marker.mark_finish(&last.attack);
                }
            }
            Self::Moment(moment) => marker.mark_moment(moment),
        }
    }
}

struct Marker<'a, 'm> {
    marks: &'a mut Marks<'m>,
    board: &'a CardBoard<'a>,
}

impl Marker<'_, '_> {
    fn mark_moment(&mut self, moment: &Moment) {
        let is_revealed = self.board.is_better_move_revealed;
        if let Lesson::WarningSigns(slip) = &moment.lesson
            && self.marks.ghosts.is_empty()
        {
            self.marks.ring = Some(slip.save.point());
        }
        match &moment.lesson {
            Lesson::LastChance(slip)
            | Lesson::Overlooked(slip)
            | Lesson::CloseCall(slip)
            | Lesson::WarningSigns(slip) => {
                if self.board.shows_better_line {
                    self.mark_save(&slip.save, moment.colour);
                } else {
                    self.mark_slip(slip, moment.colour);
                }
            }
            Lesson::Trouble(advice) => {
                self.marks.add_reason(&advice.reason, self.board.state, is_revealed)
            }
            Lesson::MissedWin(attack) => {
                if is_revealed {
                    self.mark_attack(attack);
                }
            }
            Lesson::WellPlayed(Merit::FoundWin(_)) => {}
            Lesson::WellPlayed(Merit::OnlyDefence(three)) => {
                self.light_rows(!moment.colour, three.as_slice())
            }
            Lesson::WellPlayed(Merit::Fork(rows)) => self.light_rows(moment.colour, rows),
            Lesson::WellPlayed(Merit::Block(three)) => self.light(!moment.colour, &three.stones),
        }
    }

    fn mark_slip(&mut self, slip: &Slip, mover: Colour) {
        match &slip.cause {
            SlipCause::Unblocked { threat, .. } | SlipCause::OneOfTwo(threat) => {
                self.light(!mover, &threat.stones)
            }
            SlipCause::WrongEnd(row) | SlipCause::BlocksTooLittle(row) => {
                self.light(!mover, &row.stones)
            }
            SlipCause::Backfires(row) => self.light(mover, &row.stones),
            SlipCause::NeedlessFour | SlipCause::Foul(_) | SlipCause::Unprepared => {}
        }
        if let Some(attack) = &slip.attack {
            self.mark_attack(attack);
        }
        self.mark_weak_link(&slip.save, mover);
        if self.board.is_better_move_revealed {
            self.light_rows(!mover, slip.save.also_blocks.as_slice());
        }
    }

    /// Marks what the better move does, while its line is played out.
    fn mark_save(&mut self, save: &Save, mover: Colour) {
        self.light_rows(!mover, save.blocks.as_slice());
        self.light_rows(!mover, save.also_blocks.as_slice());
        self.light_rows(mover, save.makes.as_slice());
        match &save.idea {
            SaveIdea::Wins(attack) => self.mark_attack(attack),
            SaveIdea::Threatens(start) => self.mark_point(mover, *start),
            SaveIdea::Breaks(_) | SaveIdea::Counterattacks(_) | SaveIdea::Other => {}
        }
        self.mark_weak_link(save, mover);
    }

    /// Marks the move of the opponent's attack that the better move spoils.
    fn mark_weak_link(&mut self, save: &Save, mover: Colour) {
        let Some(link) = save.weak_link() else { return };
        self.light_rows(!mover, link.base.as_slice());
        self.mark_point(!mover, link.point);
    }

    /// Marks where an attack starts until its decisive move is on the board, and then that move's
    /// shape.
    fn mark_attack(&mut self, attack: &Attack) {
        if self.marks.ghosts.len() > attack.finish.ply {
            self.mark_finish(attack);
            return;
        }
        self.light_rows(attack.winner, &attack.builds_on);
        self.mark_point(attack.winner, attack.line[0]);
        self.mark_points_of_finish(attack);
    }

    fn mark_finish(&mut self, attack: &Attack) {
        self.light(attack.winner, &attack.finish.stones);
        self.mark_points_of_finish(attack);
    }

    fn mark_points_of_finish(&mut self, attack: &Attack) {
        self.mark_point(attack.winner, attack.finish.point);
        if let FinishShape::Trap { block, .. } = attack.finish.shape {
            self.mark_point(attack.winner, block);
        }
    }

    fn light_rows(&mut self, side: Colour, rows: &[StoneRow]) {
        for row in rows {
            self.light(side, &row.stones);
        }
    }

    /// Lights those of the `stones` that are on the board or shown as ghosts, as being in the
    /// favour of `side`.
    fn light(&mut self, side: Colour, stones: &[Point]) {
        for &stone in stones {
            if self.has_stone(stone) {
                self.marks.lit.push(self.highlight(side, stone));
            }
        }
    }

    fn mark_point(&mut self, side: Colour, point: Point) {
        if !self.has_stone(point) {
            self.marks.targets.push(self.highlight(side, point));
        }
    }

    fn has_stone(&self, point: Point) -> bool {
        !self.board.state.board().is_free(point) || self.marks.ghosts.contains(&point)
    }

    fn highlight(&self, side: Colour, point: Point) -> Highlight {
        Highlight { point, is_urgent: side != self.board.reader }
    }
}
