//! What is written comes back, but for what the export said it would lose.

use std::time::Duration;

use gomoku_rules::testing::seeded;
use gomoku_rules::{GameBuilder, Mark, Note, Player, Point, Rule, Size, Step, WalkedNode};
use proptest::prelude::*;

use super::*;
use crate::loss::Loss;
use crate::{Details, GameResult};

/// Full of the formats' own signs. Readers trim a name, so there is no space at either end.
const TEXT: &str = r#"([a-zé五表功😀]([a-z \]\[\\:;(){}<&",0-9］五\n]{0,8}[a-z\]\\])?)?"#;

#[derive(Clone, Debug)]
enum Edit {
    Play(Action, Option<u32>),
    Arrange(Point, Option<Colour>),
    Back(usize),
    End,
    Comment(String),
    Label(Point, String),
    Mark(Point, Mark),
}

fn any_point() -> impl Strategy<Value = Point> {
    (0..9_usize, 0..9_usize).prop_map(|(column, row)| Point::new(column, row).unwrap())
}

fn any_edit() -> impl Strategy<Value = Edit> {
    let marks =
        prop::sample::select(&[Mark::Circle, Mark::Cross, Mark::Square, Mark::Triangle][..]);
    let rare = [Action::Pass, Action::Pass, Action::Resign(Colour::White)].to_vec();
    prop_oneof![
        40 => (any_point(), prop::option::of(0..1_u32 << 30)).prop_map(|(at, ms)| Edit::Play(Action::Place(at), ms)),
        2 => prop::sample::select(rare).prop_map(|action| Edit::Play(action, None)),
        1 => (any_point(), prop::option::of(0..2_usize)).prop_map(|(at, it)| Edit::Arrange(at, it.map(|it| Colour::BOTH[it]))),
        4 => (0..8_usize).prop_map(Edit::Back),
        1 => Just(Edit::End),
        2 => TEXT.prop_map(Edit::Comment),
        2 => (any_point(), TEXT).prop_map(|(at, text)| Edit::Label(at, text + "a")),
        2 => (any_point(), marks).prop_map(|(at, mark)| Edit::Mark(at, mark)),
    ]
}

prop_compose! {
    fn any_record()(
        lines in prop_oneof![2 => Just(15), 1 => 9..=22_usize],
        rule in prop::sample::select(&Rule::ALL[..]),
        set_up in prop::option::weighted(0.3, (prop::collection::vec((any_point(), 0..2_usize), 0..6), 0..2_usize)),
        edits in prop::collection::vec(any_edit(), 0..40),
        [title, black, white, event, round, site] in [TEXT; 6],
        result in prop::sample::select(&[None, Some(GameResult::Draw), Some(GameResult::Win(Colour::Black))][..]),
    ) -> Record {
        let mut draft = GameBuilder::new(Size::new(lines).unwrap());
        if let Some(((stones, turn), board)) = set_up.zip(draft.start_board_mut()) {
            stones.into_iter().for_each(|(at, colour)| board.set(at, Some(Colour::BOTH[colour])));
            draft.set_first_turn(Colour::BOTH[turn]);
        }
        for edit in edits {
            match edit {
                Edit::Play(action, ms) => {
                    // A step that does not fit is simply left out.
                    let _ = draft.push(Step { action, took: ms.map(|ms| Duration::from_millis(ms.into())) });
                }
                Edit::Arrange(at, stone) => drop(draft.arrange(at, stone)),
                Edit::Back(steps) => draft.back_to(draft.depth().saturating_sub(steps)),
                Edit::End => draft.end_main_line(),
                Edit::Comment(text) => draft.note_mut().comment = text,
                Edit::Label(at, text) => draft.note_mut().labels.set(at, text),
                Edit::Mark(at, mark) => draft.note_mut().marks.set(at, mark),
            }
        }
        let details = Details { event, round, site, ..Details::default() };
        let [first, second] = [black, white].map(Player::Person);
        Record { title, details, first, second, stated_result: result, ..Record::study(draft.finish(rule)) }
    }
}

/// Each part of a record, with the losses that excuse a change in it.
fn parts(record: &Record) -> Vec<(String, &'static [Loss])> {
    use Loss::*;
    let (game, crate::Details { event, round, site, .. }) = (&record.game, &record.details);
    let notes = |part: fn(&Note) -> String| {
        let texts = nodes(record).into_iter().filter_map(|id| game.note(id)).map(part);
        texts.filter(|text| !text.is_empty()).collect::<Vec<_>>().join("\n")
    };
    let times: Vec<_> =
        record.main_line().filter_map(|it| it.took.filter(|it| !it.is_zero())).collect();
    let moves = game
        .tree()
        .walk()
        .filter_map(|WalkedNode { depth, step: it, .. }| Some((depth, it.action.notation()?)));
    let end = game.state_at(record.end());
    vec![
        (game.start().size().to_string(), &[]),
        (format!("{:?}", end.board()), &[Passes, End, Removals]),
        (main_line(record), &[Passes, End, SetUp]),
        (format!("{:?}", (game.start().board(), game.start().turn())), &[SetUp]),
        (format!("{:?}", moves.collect::<Vec<_>>()), &[Variations, Passes, SetUp]),
        (game.start().rule().to_string(), &[Rule]),
        (format!("{:?}", record.result()), &[Result, Rule, Passes, End, SetUp]),
        (format!("{:?}", names(record)), &[Players, Characters]),
        (record.title.clone(), &[Title, Characters]),
        (format!("{:?}", [event, round, site]), &[Details, Characters]),
        (format!("{times:?}"), &[Times, Passes, SetUp]),
        (notes(|note| note.comment.clone()), &[Comments, Removals]),
        (
            notes(|note| note.labels.iter().map(|it| format!("{it:?}")).collect()),
            &[Labels, Characters, Removals],
        ),
        (notes(|note| note.marks.iter().map(|it| format!("{it:?}")).collect()), &[Marks, Removals]),
    ]
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn nothing_is_lost_without_a_word(record in any_record()) {
        use ExportFormat::*;
        for target in [Ron, Sgf, Psq, Lib, Pos, Contest, Moves] {
            let mut bytes = Vec::new();
            let mut exporter = Exporter::new(target, &mut bytes).unwrap();
            if exporter.add(&record).is_err() {
                prop_assert!(matches!(target, Psq | Lib | Pos | Contest));
                continue;
            }
            let losses = exporter.finish().unwrap();
            prop_assert!(target != Ron || losses.is_empty());
            for ((before, excuses), (after, _)) in parts(&record).into_iter().zip(parts(&read_despite_warnings(&bytes))) {
                let excused = excuses.iter().any(|loss| losses.contains(loss));
                prop_assert!(before == after || excused, "{target}: {before:?} became {after:?} in {}", bytes.escape_ascii());
            }
        }
    }

    #[test]
    fn ron_keeps_the_bookmark_and_writes_the_same_again(mut record in any_record(), at in any::<prop::sample::Index>()) {
        record.game.go_to(*at.get(&nodes(&record)));
        let (bytes, _) = write(ExportFormat::Ron, &record);
        let back = read(&bytes);
        prop_assert!(back.game.past().eq(record.game.past()));
        prop_assert_eq!(tree(&back), tree(&record));
        prop_assert_eq!(write(ExportFormat::Ron, &back).0, bytes);
    }
}
