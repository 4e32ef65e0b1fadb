//! Slint's software renderer repaints only what it knows to have changed. These tests check that it
//! learns of every changed text; `BaseText` in `ui/widgets/text.slint` says why it might not.

use std::fs;
use std::path::Path;
use std::rc::Rc;

use slint::platform::software_renderer::{MinimalSoftwareWindow, RepaintBufferType};
use slint::platform::{Platform, PlatformError, WindowAdapter};
use slint::{ComponentHandle, ModelRc, PhysicalSize, Rgb8Pixel, VecModel};

use crate::gui::ui;

const WIDTH: usize = 760;
const HEIGHT: usize = 560;
/// Slint sweeps its cache of shaped texts once it has shaped more than this many.
const TEXTS_IN_CACHE: usize = 1024;

/// A platform with one window, which is drawn into memory.
struct InMemory(Rc<MinimalSoftwareWindow>);

impl Platform for InMemory {
    fn create_window_adapter(&self) -> Result<Rc<dyn WindowAdapter>, PlatformError> {
        Ok(self.0.clone())
    }
}

fn draw_frame(surface: &MinimalSoftwareWindow, pixels: &mut [Rgb8Pixel]) {
    surface.request_redraw();
    surface.draw_if_needed(|renderer| {
        renderer.render(pixels, WIDTH);
    });
}

#[test]
fn a_text_is_repainted_after_slint_has_swept_it_from_its_cache() {
    let surface = MinimalSoftwareWindow::new(RepaintBufferType::ReusedBuffer);
    slint::platform::set_platform(Box::new(InMemory(surface.clone()))).unwrap();
    let window = ui::AppWindow::new().unwrap();
    let view = window.global::<ui::ExerciseView>();
    window.set_page(ui::Page::Exercise);
    view.set_subtitle("Step 6 of 9".into());
    surface.set_size(PhysicalSize::new(WIDTH as u32, HEIGHT as u32));
    window.show().unwrap();
    let mut pixels = vec![Rgb8Pixel::default(); WIDTH * HEIGHT];

    // The subtitle stands still for many frames, in which other texts fill the cache.
    const FRAMES: usize = 16;
    let paragraphs = Rc::new(VecModel::default());
    view.set_teaching(ModelRc::from(paragraphs.clone()));
    for frame in 0..FRAMES {
        paragraphs.set_vec(vec![frame.to_string().into(); 2 * TEXTS_IN_CACHE / FRAMES]);
        draw_frame(&surface, &mut pixels);
    }

    let before = pixels.clone();
    view.set_subtitle("Step 7 of 9".into());
    draw_frame(&surface, &mut pixels);
    assert!(pixels != before, "the old text is still on the screen");
}

/// The text of every file of markup under `folder`.
fn markup_under(folder: &Path) -> String {
    let mut markup = String::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            markup += &markup_under(&path);
        } else if path.extension().is_some_and(|extension| extension == "slint") {
            markup += &fs::read_to_string(path).unwrap();
        }
    }
    markup
}

#[test]
fn every_text_is_built_on_the_one_that_is_always_repainted() {
    let markup = markup_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("ui"));
    let bare_texts: Vec<_> = markup.lines().filter(|line| line.contains(" Text {")).collect();
    assert_eq!(bare_texts, ["export component BaseText inherits Text {"]);
}
