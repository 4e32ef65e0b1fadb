//! A user at the window, which has no display. The disk and the engine are the real ones.

use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use gomoku_app::screens::game::Activity;
use gomoku_app::screens::{Nav, Screen};
use gomoku_app::{Event, Now};
use gomoku_rules::testing::point;
use gomoku_rules::{Size, parse_moves};
use gomoku_runtime::BareSystem;
use gomoku_store::{Folders, StoreReply};
use i_slint_backend_testing::{self as backend, AccessibleRole, ElementHandle, ElementRoot};
use slint::platform::{Key, PointerEventButton, WindowEvent};
use slint::{ComponentHandle, LogicalPosition, LogicalSize, Model, SharedString};

use crate::gui::desktop::{AFTER_THE_FRAME, Desktop};
use crate::gui::ui;

/// Only a test that fails waits this long.
const TIMEOUT: Duration = Duration::from_secs(120);

// Each test has a thread of its own, on which the backend is set up once.
thread_local!(static BACKEND: () = backend::init_no_event_loop());

/// Drives one window, as its user would.
pub struct User {
    pub desktop: Rc<Desktop>,
}

impl User {
    /// Starts the app. Dropping the user quits it.
    pub fn at(home: &Path) -> Self {
        // The first use of the variable on this thread sets the backend up.
        BACKEND.with(|()| {});
        let seed = 5;
        let desktop = Desktop::new(Folders::under(home), seed, Arc::<BareSystem>::default());
        let user = Self { desktop: desktop.unwrap() };
        user.resize(1120.0, 760.0, 1.0);
        user.desktop.window.show().unwrap();
        user.desktop.send(Event::Go(Nav::Home));
        user.wait_for_event(|event| matches!(event, Event::Disk(StoreReply::GamesListed { .. })));
        user
    }

    pub fn window(&self) -> &ui::AppWindow {
        &self.desktop.window
    }

    pub fn resize(&self, width: f32, height: f32, scale_factor: f32) {
        self.dispatch(WindowEvent::ScaleFactorChanged { scale_factor });
        let size = LogicalSize::new(width, height);
        self.window().window().set_size(size);
        self.dispatch(WindowEvent::Resized { size });
    }

    fn dispatch(&self, event: WindowEvent) {
        self.window().window().dispatch_event(event);
        settle();
        self.wait_for_library();
    }

    /// Lets the library's workers finish, if it is on the screen.
    pub fn wait_for_library(&self) {
        while matches!(self.desktop.app.borrow().screen(), Screen::Library) {
            let is_idle = self.desktop.runtime.borrow().is_idle();
            match self.desktop.inbox.try_recv() {
                Ok(event) => self.desktop.send(event),
                Err(_) if is_idle => break,
                Err(_) => std::thread::sleep(Duration::from_micros(100)),
            }
        }
        settle();
    }

    /// Passes on the events that the runtime's workers post, as the event loop would, up to the
    /// event that is `wanted`.
    pub fn wait_for_event(&self, wanted: impl Fn(&Event) -> bool) {
        let mut done = false;
        while !done {
            let event = self.desktop.inbox.recv_timeout(TIMEOUT).unwrap();
            done = wanted(&event);
            self.desktop.send(event);
        }
        settle();
    }

    /// Passes on what the workers post until `done` holds.
    pub fn waits_until(&self, done: impl Fn() -> bool) {
        let deadline = Instant::now() + TIMEOUT;
        while !done() {
            let event =
                self.desktop.inbox.recv_timeout(deadline.saturating_duration_since(Instant::now()));
            self.desktop.send(event.unwrap_or_else(|_| panic!("stuck at {:?}", self.labels())));
            settle();
        }
    }

    /// Waits until some label contains `text`, which may be only a part of it.
    pub fn waits_to_see(&self, text: &str) {
        self.waits_until(|| self.sees(text));
    }

    /// Waits for the engine, and skips the pause before the next move.
    pub fn wait_for_engine(&self) {
        let searching = || match self.desktop.app.borrow().screen().local_game() {
            Some(game) => {
                matches!(
                    game.activity,
                    Activity::Thinking(_)
                        | Activity::AskingEngine(_)
                        | Activity::SeekingHint(_)
                        | Activity::Checking(_)
                )
            }
            None => false,
        };
        while searching() {
            self.wait_for_event(|_| true);
        }
        let deadline = self.desktop.app.borrow().deadline();
        if let Some(instant) = deadline {
            self.desktop.send_at(Event::Tick, Now { instant, ..Now::read() });
        }
        settle();
    }

    /// All elements of the open sheet or, if none is open, of the window.
    pub fn elements(&self) -> Vec<ElementHandle> {
        let sheet = ElementHandle::find_by_element_type_name(self.window(), "Drawer").next();
        sheet.unwrap_or_else(|| self.window().root_element()).query_descendants().find_all()
    }

    /// The control with exactly this label.
    pub fn control(&self, label: &str) -> ElementHandle {
        let found = self.elements().into_iter().find(|element| {
            element.accessible_label().is_some_and(|own| own == label)
                && element.accessible_role() != Some(AccessibleRole::Text)
        });
        found.unwrap_or_else(|| panic!("no {label:?} among {:?}", self.labels()))
    }

    pub fn labels(&self) -> Vec<SharedString> {
        self.elements().iter().filter_map(ElementHandle::accessible_label).collect()
    }

    /// Whether any label contains `text`.
    pub fn sees(&self, text: &str) -> bool {
        self.labels().iter().any(|label| label.contains(text))
    }

    /// Asserts that some label contains `text`, which may be only a part of it.
    #[track_caller]
    pub fn expects(&self, text: &str) {
        assert!(self.sees(text), "no {text:?} among {:?}", self.labels());
    }

    pub fn click(&self, label: &str) {
        self.click_along(label, 0.5);
    }

    /// Waits a second, clicks, and waits another. A button that cannot be undone is *guarded*: it
    /// ignores a click within half a second of its own appearance or of another click.
    pub fn click_after_guard_time(&self, label: &str) {
        backend::mock_elapsed_time(Duration::from_secs(1));
        self.click(label);
        backend::mock_elapsed_time(Duration::from_secs(1));
    }

    /// Clicks a control, and 150 ms later whatever is then in its place.
    pub fn double_click(&self, label: &str) {
        backend::mock_elapsed_time(Duration::from_secs(1));
        let position = self.place_along(label, 0.5);
        self.click_at(position);
        backend::mock_elapsed_time(Duration::from_millis(150));
        self.click_at(position);
        backend::mock_elapsed_time(Duration::from_secs(1));
    }

    /// Goes down a dropdown list with the keys, until it has the option.
    pub fn choose(&self, list: &str, option: &str) {
        // No list that the tests choose from is longer than this.
        for _ in 0..12 {
            if self.control(list).accessible_value().is_some_and(|value| value == option) {
                return;
            }
            self.click(list);
            self.press(Key::DownArrow);
            self.press(Key::Return);
        }
        panic!("no {option:?} further down in {list:?}");
    }

    /// Clicks a control at a fraction of its width.
    pub fn click_along(&self, label: &str, fraction: f32) {
        self.click_at(self.place_along(label, fraction));
    }

    fn place_along(&self, label: &str, fraction: f32) -> LogicalPosition {
        let control = self.control(label);
        let corner = control.absolute_position();
        let size = control.size();
        LogicalPosition::new(corner.x + size.width * fraction, corner.y + size.height / 2.0)
    }

    pub fn point_at(&self, position: LogicalPosition) {
        self.dispatch(WindowEvent::PointerMoved { position });
    }

    pub fn click_at(&self, position: LogicalPosition) {
        let button = PointerEventButton::Left;
        self.point_at(position);
        self.dispatch(WindowEvent::PointerPressed { position, button });
        self.dispatch(WindowEvent::PointerReleased { position, button });
    }

    /// Types each character. Slint's special keys are characters too.
    pub fn press(&self, keys: impl Into<SharedString>) {
        for key in keys.into().chars() {
            self.dispatch(WindowEvent::KeyPressed { text: key.into() });
            self.dispatch(WindowEvent::KeyReleased { text: key.into() });
        }
    }

    pub fn press_with_control(&self, key: &str) {
        self.dispatch(WindowEvent::KeyPressed { text: Key::Control.into() });
        self.press(key);
        self.dispatch(WindowEvent::KeyReleased { text: Key::Control.into() });
    }

    pub fn type_moves(&self, moves: &str) {
        for point in parse_moves(moves).unwrap() {
            self.press(format!("{point}\n"));
        }
    }

    /// Clicks a point of a 15x15 board, such as `h8`.
    pub fn click_point(&self, name: &str) {
        let point = point(name);
        let rows_from_top = Size::DEFAULT.get() - 1 - point.row();
        self.click_at(self.on_board(point.column() as f32, rows_from_top as f32));
    }

    /// Where in the window a position on the board is, given in cells from its top left point.
    pub fn on_board(&self, x: f32, y: f32) -> LogicalPosition {
        let middle = |line: ElementHandle| line.absolute_position().x + line.size().width / 2.0;
        let lines = |id| ElementHandle::find_by_element_id(self.window(), id);
        let columns: Vec<_> = lines("Wood::column").map(middle).collect();
        let row = lines("Wood::row").next().unwrap();
        let top = row.absolute_position().y + row.size().height / 2.0;
        let cell = columns[1] - columns[0];
        LogicalPosition::new(columns[0] + x * cell, top + y * cell)
    }

    pub fn board(&self) -> ui::BoardView<'_> {
        self.window().global()
    }

    /// How many stones are on the board.
    pub fn stones(&self) -> usize {
        self.board().get_stones().row_count()
    }
}

/// Runs the markup's `changed` handlers, and lets the panel catch up with the board.
fn settle() {
    backend::mock_elapsed_time(AFTER_THE_FRAME);
}
