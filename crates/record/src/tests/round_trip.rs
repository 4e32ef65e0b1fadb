//! Whatever record is written comes back the same, but for what the export said it would lose.

use std::fmt::Debug;
use std::time::Duration;

use gomoku_rules::testing::seeded;
use gomoku_rules::{GameBuilder, Mark, Note, Player, Point, Rule, Size, Step};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;
use crate::{Details, GameResult, Loss};

/// A pattern for text that is full of the formats' own punctuation. Readers trim a name, so there
/// is no space at either end.
const TEXT: &str = r#"([a-zé五表功😀]([a-z \]\[\\:;(){}<&",0-9］五\n]{0,8}[a-z\]\\])?)?"#;

/// One thing that is done to a game while it is built.
#[derive(Clone, Debug)]
enum Edit {
    Play(Step),
    Arrange(Point, Option<Colour>),
    GoBack(usize),
    EndMainLine,
    Comment(String),
    Label(Point, String),
    Mark(Point, Mark),
}

impl Edit {
    /// A step that does not fit the game is simply left out.
    fn apply(self, builder: &mut GameBuilder) {
        match self {
            Self::Play(step) => {
                let _ = builder.push(step);
            }
            Self::Arrange(point, stone) => {
                let _ = builder.arrange(point, stone);
            }
            Self::GoBack(steps) => builder.back_to(builder.depth().saturating_sub(steps)),
            Self::EndMainLine => builder.end_main_line(),
            Self::Comment(text) => builder.note_mut().comment = text,
            Self::Label(point, text) => builder.note_mut().labels.set(point, text),
            Self::Mark(point, mark) => builder.note_mut().marks.set(point, mark),
        }
    }
}

/// A point that every board has.
fn any_point() -> impl Strategy<Value = Point> {
    (0..9_usize, 0..9_usize).prop_map(|(column, row)| Point::new(column, row).unwrap())
}

fn any_colour() -> impl Strategy<Value = Colour> {
    (0..2_usize).prop_map(|index| Colour::BOTH[index])
}

fn any_stone_step() -> impl Strategy<Value = Step> {
    let milliseconds = prop::option::of(0..1_u32 << 30);
    (any_point(), milliseconds).prop_map(|(point, milliseconds)| Step {
        action: Action::Place(point),
        took: milliseconds.map(|count| Duration::from_millis(count.into())),
    })
}

fn any_edit() -> impl Strategy<Value = Edit> {
    let marks = select(vec![Mark::Circle, Mark::Cross, Mark::Square, Mark::Triangle]);
    let rare_actions = select(vec![Action::Pass, Action::Pass, Action::Resign(Colour::White)]);
    let stones = prop::option::of(any_colour());
    prop_oneof![
        40 => any_stone_step().prop_map(Edit::Play),
        2 => rare_actions.prop_map(|action| Edit::Play(action.into())),
        1 => (any_point(), stones).prop_map(|(point, stone)| Edit::Arrange(point, stone)),
        4 => (0..8_usize).prop_map(Edit::GoBack),
        1 => Just(Edit::EndMainLine),
        2 => TEXT.prop_map(Edit::Comment),
        2 => (any_point(), TEXT).prop_map(|(point, text)| Edit::Label(point, text + "a")),
        2 => (any_point(), marks).prop_map(|(point, mark)| Edit::Mark(point, mark)),
    ]
}

/// A few stones to start with, and the colour that moves first.
fn any_start() -> impl Strategy<Value = (Vec<(Point, Colour)>, Colour)> {
    (prop::collection::vec((any_point(), any_colour()), 0..6), any_colour())
}

prop_compose! {
    fn any_record()(
        lines in prop_oneof![2 => Just(15), 1 => 9..=22_usize],
        rule in select(&Rule::ALL[..]),
        start in prop::option::weighted(0.3, any_start()),
        edits in prop::collection::vec(any_edit(), 0..40),
        [title, black, white, event, round, site] in [TEXT; 6],
        result in select(vec![None, Some(GameResult::Draw), Some(GameResult::Win(Colour::Black))]),
    ) -> Record {
        let mut builder = GameBuilder::new(Size::new(lines).unwrap());
        if let Some((stones, first_turn)) = start {
            for (point, colour) in stones {
                builder.start_board_mut().unwrap().set(point, Some(colour));
            }
            builder.set_first_turn(first_turn);
        }
        for edit in edits {
            edit.apply(&mut builder);
        }
        Record {
            title,
            details: Details { event, round, site, ..Details::default() },
            first: Player::Person(black),
            second: Player::Person(white),
            stated_result: result,
            ..Record::study(builder.finish(rule))
        }
    }
}

/// One part of a record, as text to compare.
struct Part {
    text: String,
    /// An export that names any of these losses may change this part.
    excuses: &'static [Loss],
}

fn part(value: impl Debug, excuses: &'static [Loss]) -> Part {
    Part { text: format!("{value:?}"), excuses }
}

/// The text that `show` gives for each of the record's notes, on a line each unless it is empty.
fn in_notes(record: &Record, show: fn(&Note) -> String) -> String {
    let notes = nodes(record).into_iter().filter_map(|id| record.game.note(id));
    let texts: Vec<_> = notes.map(show).filter(|text| !text.is_empty()).collect();
    texts.join("\n")
}

fn parts(record: &Record) -> Vec<Part> {
    use Loss::*;
    let game = &record.game;
    let start = game.start();
    let details = &record.details;
    let times = record.main_line().filter_map(|step| step.took).filter(|time| !time.is_zero());
    let moves =
        game.tree().walk().filter_map(|node| Some((node.depth, node.step.action.notation()?)));
    let comments = in_notes(record, |note| note.comment.clone());
    let labels =
        in_notes(record, |note| note.labels.iter().map(|label| format!("{label:?}")).collect());
    let marks =
        in_notes(record, |note| note.marks.iter().map(|mark| format!("{mark:?}")).collect());
    vec![
        part(start.size(), &[]),
        part(game.state_at(record.end()).board(), &[Passes, End, Removals]),
        part(main_line(record), &[Passes, End, SetUp]),
        part((start.board(), start.turn()), &[SetUp]),
        part(Vec::from_iter(moves), &[Variations, Passes, SetUp]),
        part(start.rule(), &[Rule]),
        part(record.result(), &[Result, Rule, Passes, End, SetUp]),
        part(names(record), &[Players, Characters]),
        part(&record.title, &[Title, Characters]),
        part([&details.event, &details.round, &details.site], &[Details, Characters]),
        part(Vec::from_iter(times), &[Times, Passes, SetUp]),
        part(comments, &[Comments, Removals]),
        part(labels, &[Labels, Characters, Removals]),
        part(marks, &[Marks, Removals]),
    ]
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn nothing_is_lost_without_a_word(record in any_record()) {
        use ExportFormat::*;
        let parts_before = parts(&record);
        for format in [Ron, Sgf, Psq, Lib, Pos, Contest, Moves] {
            let Ok(file) = record.export(format) else {
                // Only these formats may refuse a game, for its board's size or its set-up.
                prop_assert!(matches!(format, Psq | Lib | Pos | Contest));
                continue;
            };
            prop_assert!(format != Ron || file.losses.is_empty());
            let parts_after = parts(&read_despite_warnings(&file.bytes));
            for (before, after) in parts_before.iter().zip(parts_after) {
                if !before.excuses.iter().any(|loss| file.losses.contains(loss)) {
                    let content = file.bytes.escape_ascii();
                    prop_assert_eq!(&before.text, &after.text, "{}: {}", format, content);
                }
            }
        }
    }

    #[test]
    fn ron_keeps_the_bookmark_and_writes_the_same_again(
        mut record in any_record(),
        bookmark in any::<Index>(),
    ) {
        record.game.go_to(*bookmark.get(&nodes(&record)));
        let bytes = write(ExportFormat::Ron, &record).bytes;
        let back = read(&bytes);
        prop_assert!(back.game.past().eq(record.game.past()));
        prop_assert_eq!(tree(&back), tree(&record));
        prop_assert_eq!(write(ExportFormat::Ron, &back).bytes, bytes);
    }
}
