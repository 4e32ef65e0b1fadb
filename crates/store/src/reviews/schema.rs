//! A review's file. These names are on users' disks: a change to them needs a new version.

use gomoku_coach::{Advice, DirectThreat, ForcedWin, Judgement, MoveComparison};
use gomoku_rules::{Game, Point, parse_moves};
use serde::{Deserialize, Serialize};

use crate::mirror::stored_enums;

pub const VERSION: u32 = 3;

fn judge_of_version_1() -> String {
    "search 6850, 150000 nodes, reasons 1".into()
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Review")]
pub struct File {
    pub version: u32,
    /// The rules and every step, in words. Version 1 has none.
    #[serde(default)]
    pub game: Option<String>,
    /// See [`gomoku_coach::Judge::signature`].
    #[serde(default = "judge_of_version_1")]
    pub judge: String,
    pub moves: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Move")]
pub struct Entry {
    pub step: usize,
    colour: Colour,
    played: String,
    grade: Grade,
    before: Score,
    after: Score,
    advice: Option<(String, Reason)>,
    /// Versions 1 and 2 have none.
    #[serde(default)]
    sequel: String,
}

#[derive(Serialize, Deserialize)]
enum Score {
    Value(i32),
    WinIn(usize),
    LossIn(usize),
}

/// Lists of points are written as `h8i9`.
#[derive(Serialize, Deserialize)]
enum Reason {
    Missed { kind: WinKind, line: String, stones: String },
    Allows { kind: WinKind, line: String, stones: String },
    Unblocked { kind: ThreatKind, stones: String, points: String },
    Foul { kind: FoulKind, stones: String },
    Differs(MoveComparison),
    Preference,
}

#[derive(Serialize, Deserialize)]
enum WinKind {
    Five,
    OpenFour,
    DoubleFour,
    FourThree,
    DoubleThree,
    Trap(String, FoulKind),
    Fours,
    Threats,
}

stored_enums! {
    gomoku_rules::Colour { Black, White }
    gomoku_rules::FoulKind { Overline, DoubleFour, DoubleThree }
    gomoku_coach::Grade { Best, Good, Inaccuracy, Mistake, Blunder }
    gomoku_coach::ThreatKind { Four, OpenThree }
}

fn text(points: &[Point]) -> String {
    points.iter().map(Point::to_string).collect()
}

impl Entry {
    pub fn new(step: usize, judgement: &Judgement) -> Self {
        let score = |score| match score {
            gomoku_engine::Score::Value(value) => Score::Value(value),
            gomoku_engine::Score::WinIn(plies) => Score::WinIn(plies),
            gomoku_engine::Score::LossIn(plies) => Score::LossIn(plies),
        };
        let kind = |win: &ForcedWin| match win.kind {
            gomoku_coach::WinKind::Five => WinKind::Five,
            gomoku_coach::WinKind::OpenFour => WinKind::OpenFour,
            gomoku_coach::WinKind::DoubleFour => WinKind::DoubleFour,
            gomoku_coach::WinKind::FourThree => WinKind::FourThree,
            gomoku_coach::WinKind::DoubleThree => WinKind::DoubleThree,
            gomoku_coach::WinKind::Trap { block: point, foul } => {
                WinKind::Trap(point.to_string(), foul.into())
            }
            gomoku_coach::WinKind::Fours => WinKind::Fours,
            gomoku_coach::WinKind::Threats => WinKind::Threats,
        };
        let reason = |reason: &gomoku_coach::Reason| {
            let stones = text(&reason.stones());
            match reason {
                gomoku_coach::Reason::Missed(win) => {
                    Reason::Missed { kind: kind(win), line: text(&win.line), stones }
                }
                gomoku_coach::Reason::Allows(win) => {
                    Reason::Allows { kind: kind(win), line: text(&win.line), stones }
                }
                gomoku_coach::Reason::Unblocked(DirectThreat { kind, points, .. }) => {
                    Reason::Unblocked { kind: (*kind).into(), stones, points: text(points) }
                }
                gomoku_coach::Reason::Foul { kind, .. } => {
                    Reason::Foul { kind: (*kind).into(), stones }
                }
                gomoku_coach::Reason::Differs(contrast) => Reason::Differs(contrast.clone()),
                gomoku_coach::Reason::Preference => Reason::Preference,
            }
        };
        Self {
            step,
            colour: judgement.colour.into(),
            played: judgement.played.to_string(),
            grade: judgement.grade.into(),
            before: score(judgement.before),
            after: score(judgement.after),
            advice: judgement.advice.as_ref().map(|it| (it.better.to_string(), reason(&it.reason))),
            sequel: judgement.advice.iter().map(|it| text(&it.continuation)).collect(),
        }
    }

    pub fn judgement(&self, game: &Game) -> Option<Judgement> {
        let colour = gomoku_rules::Colour::from(self.colour);
        let points = |text: &str| {
            let on_board =
                |points: &Vec<Point>| points.iter().all(|&p| game.start().size().contains(p));
            parse_moves(text).ok().filter(on_board)
        };
        let some = |text: &str| points(text).filter(|points| !points.is_empty());
        let score = |score: &Score| match *score {
            Score::Value(value) => gomoku_engine::Score::Value(value.max(-i32::MAX)),
            Score::WinIn(plies) => gomoku_engine::Score::WinIn(plies),
            Score::LossIn(plies) => gomoku_engine::Score::LossIn(plies),
        };
        let win = |winner, kind: &WinKind, line, stones| {
            let kind = match kind {
                WinKind::Five => gomoku_coach::WinKind::Five,
                WinKind::OpenFour => gomoku_coach::WinKind::OpenFour,
                WinKind::DoubleFour => gomoku_coach::WinKind::DoubleFour,
                WinKind::FourThree => gomoku_coach::WinKind::FourThree,
                WinKind::DoubleThree => gomoku_coach::WinKind::DoubleThree,
                WinKind::Trap(point, foul) => {
                    gomoku_coach::WinKind::Trap { block: some(point)?[0], foul: (*foul).into() }
                }
                WinKind::Fours => gomoku_coach::WinKind::Fours,
                WinKind::Threats => gomoku_coach::WinKind::Threats,
            };
            Some(ForcedWin { kind, winner, line: some(line)?, stones: points(stones)? })
        };
        let advice = match &self.advice {
            None => None,
            Some((better, reason)) => Some(Advice {
                better: some(better)?[0],
                continuation: points(&self.sequel)?,
                reason: match reason {
                    Reason::Missed { kind, line, stones } => {
                        gomoku_coach::Reason::Missed(win(colour, kind, line, stones)?)
                    }
                    Reason::Allows { kind, line, stones } => {
                        gomoku_coach::Reason::Allows(win(!colour, kind, line, stones)?)
                    }
                    Reason::Unblocked { kind, stones, points } => {
                        gomoku_coach::Reason::Unblocked(DirectThreat {
                            kind: (*kind).into(),
                            colour: !colour,
                            stones: some(stones)?,
                            points: some(points)?,
                        })
                    }
                    Reason::Foul { kind, stones } => {
                        gomoku_coach::Reason::Foul { kind: (*kind).into(), stones: points(stones)? }
                    }
                    Reason::Differs(contrast @ MoveComparison { drawback, benefit }) => {
                        let rows = drawback.iter().flat_map(|it| it.rows());
                        let mut rows = rows.chain(benefit.iter().flat_map(|it| it.rows()));
                        rows.all(|row| some(&text(&row.stones)).is_some()).then_some(())?;
                        gomoku_coach::Reason::Differs(contrast.clone())
                    }
                    Reason::Preference => gomoku_coach::Reason::Preference,
                },
            }),
        };
        let (before, after) = (score(&self.before), score(&self.after));
        let (played, grade) = (self.played.parse().ok()?, self.grade.into());
        Some(Judgement { colour, played, grade, before, after, advice })
    }
}

#[test]
fn the_schema_changes_only_with_its_version() {
    gomoku_record::schema_check::assert_frozen!(
        "review",
        VERSION,
        File,
        Colour,
        FoulKind,
        Grade,
        ThreatKind,
        Score,
        WinKind,
        Reason,
        gomoku_coach::Drawback,
        gomoku_coach::Benefit,
        gomoku_coach::RowShape
    );
}
