//! An X11 screen with no window manager: its pixels, pointer and keyboard.

use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{self, ConnectionExt as _, EventMask, ImageFormat, Rectangle};
use x11rb::protocol::xtest::ConnectionExt as _;
use x11rb::rust_connection::RustConnection;
use x11rb::{CURRENT_TIME, NONE};

/// X11's symbols for keys. A letter needs no constant, as its symbol is its character's code.
pub mod key {
    pub const ENTER: u32 = 0xff0d;
    pub const HOME: u32 = 0xff50;
    pub const LEFT: u32 = 0xff51;
    pub const RIGHT: u32 = 0xff53;
    pub const SHIFT: u32 = 0xffe1;
    pub const CONTROL: u32 = 0xffe3;
}

const LEFT_BUTTON: u8 = 1;

/// A place on the screen.
#[derive(Clone, Copy)]
pub struct Pixel {
    pub x: i16,
    pub y: i16,
}

/// A connection to the X server, and the root window that covers its screen.
pub struct Screen {
    server: RustConnection,
    root: xproto::Window,
}

/// Calls `ask` again and again until it has an answer. `what` names the thing waited for, in the
/// error.
pub fn poll<T>(what: &str, mut ask: impl FnMut() -> Result<Option<T>>) -> Result<T> {
    let start = Instant::now();
    loop {
        if let Some(answer) = ask()? {
            return Ok(answer);
        }
        ensure!(start.elapsed().as_secs() < 20, "waited in vain for {what}");
        sleep(Duration::from_micros(250));
    }
}

/// Calls `is_ready` again and again until it returns `true`.
pub fn wait_until(what: &str, mut is_ready: impl FnMut() -> Result<bool>) -> Result<()> {
    poll(what, || Ok(is_ready()?.then_some(())))
}

impl Screen {
    pub fn open() -> Result<Self> {
        let (server, number) = x11rb::connect(None).context("run this under xvfb-run")?;
        let root = server.setup().roots[number].root;
        // This asks to be told of new windows, which `next_window` waits for.
        let attributes =
            xproto::ChangeWindowAttributesAux::new().event_mask(EventMask::SUBSTRUCTURE_NOTIFY);
        server.change_window_attributes(root, &attributes)?.check()?;
        Ok(Self { server, root })
    }

    /// Waits for a new window, and gives it the keyboard.
    pub fn next_window(&self) -> Result<Rectangle> {
        let window = poll("a window", || match self.server.poll_for_event()? {
            Some(Event::MapNotify(mapped)) if !mapped.override_redirect => Ok(Some(mapped.window)),
            _ => Ok(None),
        })?;
        self.server.set_input_focus(xproto::InputFocus::POINTER_ROOT, window, CURRENT_TIME)?;
        let area = self.server.get_geometry(window)?.reply()?;
        Ok(Rectangle { x: area.x, y: area.y, width: area.width, height: area.height })
    }

    /// The colours in `area`, row by row, as `0xRRGGBB`.
    pub fn pixels(&self, area: Rectangle) -> Result<Vec<u32>> {
        let Rectangle { x, y, width, height } = area;
        // `!0` is the mask that asks for every bit of each pixel.
        let image =
            self.server.get_image(ImageFormat::Z_PIXMAP, self.root, x, y, width, height, !0)?;
        let bytes = image.reply()?.data;
        Ok(bytes.as_chunks().0.iter().map(|&pixel| u32::from_le_bytes(pixel) & 0xff_ffff).collect())
    }

    /// Moves the pointer.
    pub fn point_at(&self, Pixel { x, y }: Pixel) -> Result<()> {
        self.server.xtest_fake_input(xproto::MOTION_NOTIFY_EVENT, 0, 0, self.root, x, y, 0)?;
        Ok(self.server.flush()?)
    }

    pub fn click(&self) -> Result<()> {
        self.fake_input(xproto::BUTTON_PRESS_EVENT, LEFT_BUTTON)?;
        self.fake_input(xproto::BUTTON_RELEASE_EVENT, LEFT_BUTTON)?;
        Ok(self.server.flush()?)
    }

    pub fn press_with_control(&self, letter: char) -> Result<()> {
        self.press(&[key::CONTROL, letter.into()])
    }

    /// Holds these keys down together, and lets go.
    pub fn press(&self, symbols: &[u32]) -> Result<()> {
        let codes: Vec<_> =
            symbols.iter().map(|&symbol| self.key_code(symbol)).collect::<Result<_>>()?;
        for &code in &codes {
            self.fake_input(xproto::KEY_PRESS_EVENT, code)?;
        }
        for &code in codes.iter().rev() {
            self.fake_input(xproto::KEY_RELEASE_EVENT, code)?;
        }
        Ok(self.server.flush()?)
    }

    /// The code of the key that has this symbol on the server's keyboard.
    fn key_code(&self, symbol: u32) -> Result<u8> {
        let first = self.server.setup().min_keycode;
        let count = self.server.setup().max_keycode - first + 1;
        let map = self.server.get_keyboard_mapping(first, count)?.reply()?;
        let index = map.keysyms.iter().position(|&other| other == symbol).context("no such key")?;
        // The map lists the same number of symbols for each key, in the order of their codes.
        Ok(first + (index / usize::from(map.keysyms_per_keycode)) as u8)
    }

    /// Queues the press or the release of the key or the button with this `code`.
    fn fake_input(&self, event: u8, code: u8) -> Result<()> {
        self.server.xtest_fake_input(event, code, CURRENT_TIME, NONE, 0, 0, 0)?;
        Ok(())
    }
}
