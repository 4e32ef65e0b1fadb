use std::time::Duration;

use proptest::prelude::*;

use super::play::Event::{
    AnswerResign, Enter, Hint, Nudge, Press, Redo, Rematch, Resign, TogglePause, Type, Undo,
};
use super::play::{Activity, Refusal};
use super::search::{Job, Reply};
use super::study::Event::{PlayOn, Seek, ToggleAutoplay};
use super::*;
use crate::game::testing::{point, seeded};
use crate::game::{Action, Colour, Illegal, Level, Player, Rule, Size, parse_moves};
use crate::store::{Listing, Pace, Side};

const BLACK_WINS: &str = "h8 a1 i8 a2 j8 a3 k8 a4 l8";

/// The app, with the test in the place of its clock and its workers.
pub struct Rig {
    pub app: App,
    pub now: Now,
    pub jobs: Vec<Job>,
    pub inquiries: Vec<tutor::Inquiry>,
    pub hosts: Vec<guest::Host>,
    pub sounds: Vec<Sound>,
}

impl Rig {
    pub fn start(mode: Mode, settings: Settings) -> Self {
        let now = Now::read();
        let mut rig = Self {
            app: App::new(settings, 5, now),
            now,
            jobs: vec![],
            inquiries: vec![],
            hosts: vec![],
            sounds: vec![],
        };
        rig.send(Event::Start(mode));
        rig
    }

    pub fn new(mode: Mode) -> Self {
        Self::start(mode, Settings::default())
    }

    pub fn send(&mut self, event: Event) {
        for effect in self.app.update(event, self.now) {
            match effect {
                Effect::Search(job) => self.jobs.push(job),
                Effect::Coach(inquiry) => self.inquiries.push(*inquiry),
                Effect::Sound(sound) => self.sounds.push(sound),
                // The shelf shows what these ask for.
                Effect::Disk(_) => {}
                Effect::Errand(errand) => self.send(errand()),
                Effect::Host(host) => self.hosts.push(host),
                Effect::Analyse(_) | Effect::Library(_) | Effect::System(_) | Effect::Quit => {}
            }
        }
    }

    pub fn act(&mut self, event: play::Event) {
        self.send(Event::Play(event));
    }

    pub fn press(&mut self, moves: &str) {
        parse_moves(moves).unwrap().into_iter().for_each(|point| self.act(Press(point)));
    }

    pub fn wait(&mut self, ms: u64) {
        self.now.instant += Duration::from_millis(ms);
        self.send(Event::Tick);
    }

    pub fn reply(&mut self, job: usize, action: Option<Action>) {
        self.act(play::Event::Reply(Reply { id: self.jobs[job].id, action }));
    }

    /// Answers the latest search, and lets the move be played.
    pub fn answer(&mut self, at: &str) {
        self.reply(self.jobs.len() - 1, Some(Action::Place(point(at))));
        self.wait(5000);
    }

    /// Answers the latest question to the coach.
    pub fn find(&mut self, finding: tutor::Finding) {
        self.send(self.inquiries.last().unwrap().response(finding));
    }

    pub fn play(&self) -> &Play {
        let Screen::Play(play) = self.app.screen() else { panic!("no game is being played") };
        play
    }

    /// The moves on the board, in play or in replay.
    pub fn moves(&self) -> String {
        written(match self.app.screen() {
            Screen::Study(study) => study.document().record(),
            _ => self.play().record(),
        })
    }

    fn saved(&self) -> Vec<String> {
        self.app.shelf().games().iter().map(|game| written(&game.record)).collect()
    }
}

fn written(record: &Record) -> String {
    let words = record.game.past().map(|step| match step.action {
        Action::Place(point) => point.to_string(),
        other => format!("{other:?}"),
    });
    words.collect::<Vec<_>>().join(" ")
}

#[test]
fn a_win_ends_the_game_with_its_own_sound() {
    let mut rig = Rig::new(Mode::TwoPlayers);
    rig.press(BLACK_WINS);
    rig.press("a5");
    assert_eq!(rig.saved(), [BLACK_WINS]);
    assert_eq!(rig.sounds[8..], [Sound::Stone, Sound::Victory]);
    assert!(rig.app.shelf().unfinished().is_none());
}

#[test]
fn with_sound_off_nothing_sounds() {
    let mut rig = Rig::start(Mode::TwoPlayers, Settings { sound: false, ..Settings::default() });
    rig.press(BLACK_WINS);
    assert_eq!(rig.sounds, []);
}

#[test]
fn a_press_out_of_turn_or_on_a_stone_places_nothing() {
    let mut rig = Rig::new(Mode::Computer);
    rig.press("h8 a1");
    assert_eq!(rig.play().refusal(), Some(&Refusal::NotYourTurn));
    rig.answer("i9");
    rig.press("i9");
    assert_eq!(rig.play().refusal(), Some(&Refusal::Illegal(Illegal::Occupied(point("i9")))));
    assert_eq!(rig.moves(), "h8 i9");
}

#[test]
fn keys_play_points() {
    let mut rig = Rig::new(Mode::TwoPlayers);
    for event in [Type('A'), Type('1'), Enter, Nudge { right: 0, up: 1 }] {
        rig.act(event);
    }
    // The cursor stops at the edge.
    for event in [Nudge { right: -1, up: 0 }, Enter, Type('8'), Type('h'), Enter] {
        rig.act(event);
    }
    assert_eq!(rig.moves(), "a1 a2");
    assert!(matches!(rig.play().refusal(), Some(Refusal::NotAPoint(_))));
}

#[test]
fn a_moves_time_leaves_out_the_pause_before_it_is_shown() {
    let mut rig = Rig::new(Mode::Computer);
    rig.wait(1500);
    rig.press("h8");
    rig.wait(30);
    rig.answer("i9");
    let times = rig.play().record().game.past().map(|step| step.took.unwrap().as_millis());
    assert_eq!(times.collect::<Vec<_>>(), [1500, 30]);
}

#[test]
fn a_reply_to_a_position_that_was_left_never_reaches_the_board() {
    let there_and_back: [fn(&mut Rig); 3] = [
        |rig| [Undo, Redo].into_iter().for_each(|event| rig.act(event)),
        |rig| [play::Event::NewGame, Press(point("h8"))].into_iter().for_each(|it| rig.act(it)),
        |rig| {
            rig.send(Event::Back);
            rig.send(Event::Resume(rig.app.shelf().unfinished().unwrap().id));
        },
    ];
    for trip in there_and_back {
        let mut rig = Rig::new(Mode::Computer);
        rig.press("h8");
        trip(&mut rig);
        assert!(rig.jobs[0].stop.is_raised());
        rig.reply(0, Some(Action::Place(point("a1"))));
        rig.wait(5000);
        rig.answer("i9");
        assert_eq!(rig.moves(), "h8 i9");
    }
}

#[test]
fn undo_returns_to_the_persons_turn_when_the_computer_opened() {
    let mut rig = Rig::start(Mode::Computer, Settings { side: Side::White, ..Settings::default() });
    rig.answer("h8");
    rig.press("i9");
    rig.answer("h9");
    rig.act(Resign);
    rig.act(AnswerResign(true));
    assert_eq!(rig.moves(), "h8 i9 h9 Resign(White)");
    for expected in ["h8 i9 h9", "h8", "h8"] {
        rig.act(Undo);
        assert_eq!((&*rig.moves(), rig.play().person_to_move()), (expected, Some(Colour::White)));
    }
}

#[test]
fn a_new_level_applies_to_the_next_move_and_a_new_rule_to_the_next_game() {
    let mut rig = Rig::new(Mode::Computer);
    rig.press("h8");
    let mut settings = Settings { rule: Rule::Renju, size: Size::MIN, ..Settings::default() };
    settings.computer.level = Level::MAX;
    rig.send(Event::Configure(settings.clone()));
    let job = rig.jobs.last().unwrap();
    assert_eq!((job.computer.level, job.state.rule()), (Level::MAX, Rule::Freestyle));

    rig.act(Rematch);
    assert_eq!((rig.play().state().rule(), rig.play().state().size()), (Rule::Renju, Size::MIN));
    assert_eq!(rig.play().record().first, Player::Computer(settings.computer));
}

#[test]
fn a_failed_search_can_be_tried_again() {
    let mut rig = Rig::new(Mode::Computer);
    rig.press("h8");
    rig.reply(0, None);
    assert!(matches!(rig.play().activity(), Activity::EngineFailed));
    rig.act(Enter);
    rig.answer("i9");
    assert_eq!(rig.moves(), "h8 i9");
}

#[test]
fn two_computers_keep_the_pace_and_pause() {
    let mut rig = Rig::start(Mode::Watch, Settings { pace: Pace::Slow, ..Settings::default() });
    rig.reply(0, Some(Action::Place(point("h8"))));
    rig.wait(1999);
    assert_eq!(rig.moves(), "");
    rig.wait(1);
    rig.act(TogglePause);
    rig.answer("a1");
    assert_eq!((&*rig.moves(), rig.app.deadline()), ("h8", None));
    rig.act(TogglePause);
    rig.answer("i9");
    assert_eq!(rig.moves(), "h8 i9");
}

#[test]
fn autoplay_starts_over_and_stops_at_the_end() {
    let mut rig = Rig::new(Mode::TwoPlayers);
    rig.press("h8 i9 j10");
    rig.act(Undo);
    rig.act(play::Event::Replay);
    rig.send(Event::Study(ToggleAutoplay));
    assert_eq!(rig.moves(), "h8");
    rig.wait(5000);
    assert_eq!((&*rig.moves(), rig.app.deadline()), ("h8 i9", None));
}

#[test]
fn playing_on_from_a_replay_leaves_the_saved_game_as_it_was() {
    let mut rig = Rig::new(Mode::TwoPlayers);
    rig.press(BLACK_WINS);
    rig.send(Event::Open(rig.app.shelf().games()[0].id));
    rig.send(Event::Study(Seek(2)));
    rig.send(Event::Study(PlayOn));
    rig.press("o15");
    assert_eq!(rig.saved(), ["h8 a1 o15", BLACK_WINS]);
}

#[test]
fn a_listing_from_before_the_last_move_is_ignored() {
    let mut rig = Rig::new(Mode::TwoPlayers);
    let old = rig.app.shelf().revision();
    rig.press("h8");
    rig.send(Event::Disk(Report::Listed(old, Listing::default())));
    assert_eq!(rig.saved(), ["h8"]);
}

#[derive(Clone, Debug)]
enum Deed {
    Act(play::Event),
    /// The engine answers one of the last few searches, wanted or not.
    Answer {
        ago: usize,
        choice: usize,
    },
}

fn any_deed() -> impl Strategy<Value = Deed> {
    let press = |(column, row)| Deed::Act(Press(Size::MIN.point(column, row).unwrap()));
    prop_oneof![
        12 => (0..6_usize, 0..6_usize).prop_map(press),
        12 => (0..2_usize, 0..81_usize).prop_map(|(ago, choice)| Deed::Answer { ago, choice }),
        5 => prop::sample::select(vec![Undo, Undo, Redo, Hint, Resign, AnswerResign(true)]).prop_map(Deed::Act),
    ]
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn undo_and_redo_mirror_each_other_and_the_disk_follows(
        mode in prop::sample::select(vec![Mode::Computer, Mode::TwoPlayers]),
        rule in prop::sample::select(Rule::ALL.to_vec()),
        deeds in prop::collection::vec(any_deed(), 0..120),
        side in prop::sample::select(vec![Side::Black, Side::White]),
    ) {
        let mut rig = Rig::start(mode, Settings { rule, side, size: Size::MIN, ..Settings::default() });
        for deed in deeds {
            match deed {
                Deed::Act(event) => rig.act(event),
                Deed::Answer { ago, choice } => {
                    let Some(job) = rig.jobs.len().checked_sub(ago + 1) else { continue };
                    let (asked, before) = (rig.jobs[job].state.clone(), rig.play().state().clone());
                    let legal = Size::MIN.points().filter(|&point| asked.check(point).is_ok());
                    let action = legal.take(choice + 1).last().map_or(Action::Pass, Action::Place);
                    rig.reply(job, Some(action));
                    rig.wait(5000);
                    prop_assert!(asked == before || rig.play().state() == &before);
                }
            }
            let on_board = Some(rig.moves()).filter(|moves| !moves.is_empty());
            prop_assert_eq!(rig.saved(), Vec::from_iter(on_board));
        }

        let mut trail = Vec::new();
        while rig.play().undo_target().is_some() {
            trail.push(rig.play().state().clone());
            rig.act(Undo);
            prop_assert!(rig.play().person_to_move().is_some());
        }
        prop_assert!(rig.play().state().board().stones().count() <= 1);
        while let Some(state) = trail.pop() {
            rig.act(Redo);
            prop_assert_eq!(rig.play().state(), &state);
        }
    }
}
