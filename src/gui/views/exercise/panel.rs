//! What stands beside the board of an exercise, and how it is handed to the markup.

use gomoku_app::Event;
use gomoku_catalogue::tr;
use gomoku_rules::{Colour, Rule, State};
use slint::{ComponentHandle, SharedString};

use crate::gui::mirror::Mirror;
use crate::gui::views::sync;
use crate::gui::{ui, words};

/// The side panel of a screen whose buttons send events of type `E`. The fields run from its top to
/// its bottom.
pub struct Panel<E> {
    pub heading: Heading,
    pub talk: Talk<E>,
    /// A row of ways to answer, or to ask for help.
    pub answers: Vec<Button<E>>,
    /// A button on a row of its own.
    pub extra: Option<Button<E>>,
    /// What the button "Previous" sends, if it is there.
    pub previous: Option<E>,
    pub next: Button<E>,
}

pub struct Heading {
    pub back_label: String,
    pub title: String,
    pub subtitle: String,
    /// Which step or puzzle is on the board, counted from 1.
    pub number: usize,
    /// How many steps or puzzles there are, if that is known. A meter then shows the progress.
    pub count: Option<usize>,
    /// Whether the last step or puzzle is done.
    pub is_over: bool,
    /// The side that the player has, where that needs saying.
    pub side: Option<Side>,
}

pub struct Side {
    pub colour: Colour,
    pub rule: Rule,
}

/// All that the coach says. It scrolls if it is too long.
pub struct Talk<E> {
    pub stage: ui::ExerciseStage,
    /// A lesson's paragraphs, which stand above the speech.
    pub teaching: Vec<String>,
    /// The coach's headline and sentence on how the exercise stands.
    pub speech: Option<ui::SpeechInfo>,
    /// What the button "Watch again" within the speech sends, if it is there.
    pub watch_again: Option<E>,
    /// Remarks under the speech.
    pub footnotes: Vec<ui::Footnote>,
}

pub struct Button<E> {
    pub look: ui::ExerciseButton,
    pub event: E,
}

/// Where a button stands in a [`Panel`].
#[derive(Clone, Copy)]
pub enum ButtonSlot {
    WatchAgain,
    Answer(usize),
    Extra,
    Previous,
    Next,
}

impl Heading {
    /// A heading for a single exercise, with no meter and no side.
    pub fn new(title: String, subtitle: String) -> Self {
        Self {
            back_label: tr!("leave" => "Back"),
            title,
            subtitle,
            number: 1,
            count: None,
            is_over: false,
            side: None,
        }
    }

    fn show(self, view: &ui::ExerciseView) {
        view.set_back_label(self.back_label.into());
        view.set_title(self.title.into());
        view.set_subtitle(self.subtitle.into());
        view.set_number(self.number as i32);
        view.set_count(self.count.unwrap_or(0) as i32);
        view.set_is_over(self.is_over);
        match self.side {
            Some(side) if !self.is_over => {
                view.set_colour(side.colour.mirror());
                view.set_side(words::exercises::side_played(side.colour, side.rule).into());
            }
            _ => view.set_side(SharedString::new()),
        }
    }
}

impl Side {
    pub fn to_move(state: &State) -> Self {
        Self { colour: state.turn(), rule: state.rule() }
    }
}

impl<E> Talk<E> {
    pub fn silent(stage: ui::ExerciseStage) -> Self {
        Self { stage, teaching: Vec::new(), speech: None, watch_again: None, footnotes: Vec::new() }
    }

    /// What the coach says when the last step or puzzle is done.
    pub fn closing(headline: String, text: String) -> Self {
        let speech =
            ui::SpeechInfo { tone: ui::Tone::Good, headline: headline.into(), text: text.into() };
        Self { speech: Some(speech), ..Self::silent(ui::ExerciseStage::Ended) }
    }

    fn show(self, view: &ui::ExerciseView) {
        view.set_stage(self.stage);
        view.set_teaching(sync(view.get_teaching(), self.teaching.into_iter().map(Into::into)));
        view.set_has_speech(self.speech.is_some());
        view.set_speech(self.speech.unwrap_or_default());
        view.set_can_watch_again(self.watch_again.is_some());
        view.set_footnotes(sync(view.get_footnotes(), self.footnotes));
    }
}

impl<E> Button<E> {
    pub fn new(label: String, event: E) -> Self {
        Self { look: ui::ExerciseButton { label: label.into(), ..Default::default() }, event }
    }

    /// Makes the button stand out, as the one to press next.
    pub fn primary(self) -> Self {
        self.primary_if(true)
    }

    pub fn primary_if(mut self, is_primary: bool) -> Self {
        self.look.is_primary = is_primary;
        self
    }

    pub fn with_icon(mut self, icon: ui::ExerciseIcon) -> Self {
        self.look.icon = icon;
        self
    }
}

impl<E: Copy + Into<Event>> Panel<E> {
    pub fn show(self, window: &ui::AppWindow) -> ui::Page {
        let view = window.global::<ui::ExerciseView>();
        self.heading.show(&view);
        self.talk.show(&view);
        let answers = self.answers.into_iter().map(|button| button.look);
        view.set_answers(sync(view.get_answers(), answers));
        view.set_extra(self.extra.map(|button| button.look).unwrap_or_default());
        view.set_has_previous(self.previous.is_some());
        view.set_next(self.next.look);
        ui::Page::Exercise
    }

    /// What the button in `slot` sends, if the panel has one there.
    pub(super) fn event_of(&self, slot: ButtonSlot) -> Option<Event> {
        let event = match slot {
            ButtonSlot::WatchAgain => self.talk.watch_again?,
            ButtonSlot::Answer(index) => self.answers.get(index)?.event,
            ButtonSlot::Extra => self.extra.as_ref()?.event,
            ButtonSlot::Previous => self.previous?,
            ButtonSlot::Next => self.next.event,
        };
        Some(event.into())
    }
}
