//! Texts and buttons fit the smallest window, and texts wrap where they should.

use std::fs;
use std::path::Path;

use gomoku_database::testing::{Home, tournament};
use i_slint_backend_testing::ElementHandle;
use slint::platform::WindowEvent;
use slint::{ComponentHandle, LogicalPosition, ModelRc, SharedString, VecModel};

use super::driver::User;
use super::{first_start, ui, with_settings};

const LAST_LINE: &str = "The last line.";

fn shrink(user: &User) {
    user.resize(760.0, 560.0, 1.0);
}

fn far_corner(element: &ElementHandle) -> LogicalPosition {
    let corner = element.absolute_position();
    LogicalPosition::new(corner.x + element.size().width, corner.y + element.size().height)
}

fn model<T: Clone + 'static>(rows: Vec<T>) -> ModelRc<T> {
    ModelRc::new(VecModel::from(rows))
}

/// More text than any view has room for, in lines that wrap. It ends with [`LAST_LINE`].
fn long_lines() -> Vec<SharedString> {
    let mut lines = vec!["This line is long enough to wrap. ".repeat(9).into(); 8];
    lines.push(LAST_LINE.into());
    lines
}

/// Scrolls the innermost view that shows `first` to its end, where `last` must be in full view.
#[track_caller]
fn expect_end_in_reach(user: &User, first: &str, last: &str) {
    let find = |view: &ElementHandle, text: &str| {
        let mut elements = view.query_descendants().find_all().into_iter();
        elements
            .find(|element| element.accessible_label().is_some_and(|label| label.contains(text)))
    };
    let views = ElementHandle::find_by_element_type_name(user.window(), "ScrollView");
    let view = views.filter(|view| find(view, first).is_some()).last().unwrap();
    let corner = view.absolute_position();
    let position = LogicalPosition::new(corner.x + 5.0, corner.y + 5.0);
    let scroll = WindowEvent::PointerScrolled { position, delta_x: 0.0, delta_y: -10_000.0 };
    user.window().window().dispatch_event(scroll);
    i_slint_backend_testing::mock_elapsed_time(std::time::Duration::from_secs(1));

    let last = find(&view, last).expect("the end can be scrolled into view");
    assert!(far_corner(&last).y <= far_corner(&view).y + 0.5);
}

#[test]
fn the_end_of_a_players_page_and_of_an_imports_details_can_be_reached() {
    let home = Home::with(&tournament());
    let user = User::at(home.path());
    shrink(&user);
    user.click("Library");
    user.click("Search");
    user.press("jur");
    user.click("Only the games of Jüri");
    let player = user.window().global::<ui::PlayerView>();
    player.set_habits(model(long_lines()));
    player.set_by_year(model(Vec::new()));
    expect_end_in_reach(&user, "Openings that they choose", LAST_LINE);

    player.set_habits(model(Vec::new()));
    let import = user.window().global::<ui::ImportView>();
    let lines = long_lines().into_iter().map(|text| ui::ReportLine { text, is_serious: false });
    import.set_headline("Imported".into());
    import.set_details(model(lines.collect()));
    user.control("Details").invoke_accessible_default_action();
    expect_end_in_reach(&user, "long enough", LAST_LINE);
}

#[test]
fn the_end_of_an_exports_losses_and_of_a_drawer_can_be_reached() {
    let (_home, user) = first_start();
    shrink(&user);
    user.click("Study board");
    user.press_with_control("e");
    user.waits_to_see("holds all of this game");
    user.window().global::<ui::ExportView>().set_losses(model(long_lines()));
    expect_end_in_reach(&user, "holds all of this game", LAST_LINE);

    user.click("Close");
    user.click("Settings");
    user.click("Rules");
    let summary = long_lines().join(" ");
    user.window().global::<ui::Preferences>().set_opening_rule_summary(summary.into());
    expect_end_in_reach(&user, "Kind of game", "No clock");
}

#[test]
fn sparring_in_renju_keeps_every_button_in_the_panel() {
    for clock in ["No clock", "30 seconds a move"] {
        let (_home, user) = with_settings("(rule: Renju)");
        shrink(&user);
        user.click("Study board");
        user.type_moves("h8 h9");
        user.click("Open, export and more");
        user.click("Spar");
        user.choose("Clock", clock);
        user.click("Start the game");
        let panel_edge = far_corner(&user.control("Quit")).x;
        let last_button = if clock == "No clock" { "Pass" } else { "Pause" };
        assert!(far_corner(&user.control(last_button)).x <= panel_edge + 0.5, "{clock}");
    }
}

#[test]
fn a_korean_word_is_not_broken_at_the_end_of_a_line() {
    let (_home, user) = first_start();
    user.click("Study board");
    user.press_with_control("e");
    user.waits_to_see("holds all of this game");
    let height_of = |text: &str| {
        user.window().global::<ui::ExportView>().set_summary(text.into());
        let mut elements = user.elements().into_iter();
        let paragraph = elements.find(|element| element.accessible_label() == Some(text.into()));
        paragraph.unwrap().size().height
    };
    // A line has room for one of these words, and for a good part of the next.
    let words = ["가나다라마바사아자차카타파하거너"; 6];
    assert_eq!(height_of(&words.join(" ")), height_of(&words.join("\n")));
}

/// Whether the paragraph whose properties begin `markup` is given its `text`.
fn sets_text(markup: &str) -> bool {
    // A paragraph has no children, so a closing brace that stands alone ends it.
    let mut properties = markup.split_whitespace().take_while(|&word| word != "}");
    properties.any(|word| word == "text:")
}

/// The markup files under `folder` that give a `Paragraph` its `text`.
fn files_that_break_korean_words(folder: &Path) -> Vec<String> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(files_that_break_korean_words(&path));
        } else if path.extension().is_some_and(|extension| extension == "slint") {
            let markup = fs::read_to_string(&path).unwrap();
            let mut paragraphs = markup.split(" Paragraph {").skip(1);
            if paragraphs.any(sets_text) {
                files.push(path.display().to_string());
            }
        }
    }
    files
}

#[test]
fn every_paragraph_is_given_its_words() {
    let files = files_that_break_korean_words(&Path::new(env!("CARGO_MANIFEST_DIR")).join("ui"));
    assert!(files.is_empty(), "give a Paragraph `words`, and not `text`, in {files:?}");
}
