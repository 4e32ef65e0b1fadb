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

const LEFT_CONTROL: u32 = 0xffe3;

pub struct Screen {
    server: RustConnection,
    root: xproto::Window,
}

/// Asks `ready` again and again until it has an answer.
pub fn poll<T>(what: &str, mut ready: impl FnMut() -> Result<Option<T>>) -> Result<T> {
    let start = Instant::now();
    loop {
        if let Some(answer) = ready()? {
            return Ok(answer);
        }
        ensure!(start.elapsed().as_secs() < 20, "waited in vain for {what}");
        sleep(Duration::from_micros(250));
    }
}

impl Screen {
    pub fn open() -> Result<Self> {
        let (server, number) = x11rb::connect(None).context("run this under xvfb-run")?;
        let root = server.setup().roots[number].root;
        let news =
            xproto::ChangeWindowAttributesAux::new().event_mask(EventMask::SUBSTRUCTURE_NOTIFY);
        server.change_window_attributes(root, &news)?.check()?;
        Ok(Self { server, root })
    }

    /// Waits for a new window, and gives it the keyboard.
    pub fn next_window(&self) -> Result<Rectangle> {
        let window = poll("a window", || match self.server.poll_for_event()? {
            Some(Event::MapNotify(mapped)) if !mapped.override_redirect => Ok(Some(mapped.window)),
            _ => Ok(None),
        })?;
        self.server.set_input_focus(xproto::InputFocus::POINTER_ROOT, window, CURRENT_TIME)?;
        let at = self.server.get_geometry(window)?.reply()?;
        Ok(Rectangle { x: at.x, y: at.y, width: at.width, height: at.height })
    }

    /// Row by row, as `0xRRGGBB`.
    pub fn pixels(&self, area: Rectangle) -> Result<Vec<u32>> {
        let Rectangle { x, y, width, height } = area;
        let image =
            self.server.get_image(ImageFormat::Z_PIXMAP, self.root, x, y, width, height, !0)?;
        let bytes = image.reply()?.data;
        Ok(bytes.as_chunks().0.iter().map(|&pixel| u32::from_le_bytes(pixel) & 0xff_ffff).collect())
    }

    pub fn point_at(&self, (x, y): (i16, i16)) -> Result<()> {
        self.server.xtest_fake_input(xproto::MOTION_NOTIFY_EVENT, 0, 0, self.root, x, y, 0)?;
        Ok(self.server.flush()?)
    }

    pub fn click(&self) -> Result<()> {
        self.input(&[(xproto::BUTTON_PRESS_EVENT, 1), (xproto::BUTTON_RELEASE_EVENT, 1)])
    }

    pub fn press_with_control(&self, letter: char) -> Result<()> {
        self.press(&[LEFT_CONTROL, letter.into()])
    }

    /// Holds these keys down together, and lets go.
    pub fn press(&self, symbols: &[u32]) -> Result<()> {
        let keys = symbols.iter().map(|&symbol| self.key(symbol)).collect::<Result<Vec<_>>>()?;
        let down = keys.iter().map(|&key| (xproto::KEY_PRESS_EVENT, key));
        let up = keys.iter().rev().map(|&key| (xproto::KEY_RELEASE_EVENT, key));
        self.input(&down.chain(up).collect::<Vec<_>>())
    }

    fn key(&self, symbol: u32) -> Result<u8> {
        let (first, last) = (self.server.setup().min_keycode, self.server.setup().max_keycode);
        let map = self.server.get_keyboard_mapping(first, last - first + 1)?.reply()?;
        let index = map.keysyms.iter().position(|&it| it == symbol).context("no such key")?;
        Ok(first + (index / usize::from(map.keysyms_per_keycode)) as u8)
    }

    fn input(&self, events: &[(u8, u8)]) -> Result<()> {
        for &(kind, detail) in events {
            self.server.xtest_fake_input(kind, detail, CURRENT_TIME, NONE, 0, 0, 0)?;
        }
        Ok(self.server.flush()?)
    }
}
