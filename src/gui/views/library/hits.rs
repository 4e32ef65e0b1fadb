//! The games that were found, and the moves that they played next.

use slint::{SharedString, ToSharedString};

use super::{info, sync};
use crate::app::screens::library::Library;
use crate::game::{Action, Colour};
use crate::gui::ui;
use crate::library::{Finish, Hit, Hits, Key, PAGE, Score};

/// Identifies a game to the UI. A row's number would change whenever the list does.
fn name(key: &Key) -> SharedString {
    slint::format!("{key:?}")
}

pub fn find(library: &Library, named: &str) -> Option<Key> {
    library.hits.as_ref()?.games.iter().map(|hit| &hit.key).find(|key| name(key) == named).cloned()
}

pub fn show(view: &ui::LibraryView, library: &Library) {
    let none = Hits::default();
    let (hits, revision) =
        library.hits.as_ref().map_or((&none, 0), |hits| (hits, library.revision));
    if view.get_revision() == revision as i32 {
        return;
    }
    view.set_revision(revision as i32);
    view.set_games(sync(view.get_games(), hits.games.iter().map(describe)));
    view.set_page(hits.page as i32);
    view.set_page_size(PAGE as i32);
    view.set_score(score(hits.score));
    let imported: usize = hits.collections.iter().map(|collection| collection.games).sum();
    view.set_size((hits.own_games + imported) as i32);
    view.set_unread(hits.unread as i32);
    let next = hits.next.iter().map(|next| ui::NextMove {
        point: if let Action::Place(point) = next.action {
            point.to_shared_string()
        } else {
            "".into()
        },
        score: score(next.score),
    });
    view.set_next(sync(view.get_next(), next));
}

fn score(score: Score) -> ui::GameCounts {
    let [black, white, draws, _] = Finish::ALL.map(|finish| score.get(finish) as i32);
    ui::GameCounts { games: score.games() as i32, black, white, draws }
}

/// A file's word on the result comes first.
fn describe(Hit { key, outline: record, .. }: &Hit) -> ui::Hit {
    let (mut game, finish) = (info::game(record), Finish::of(record));
    (game.verdict, game.colour) = match finish {
        Finish::Black => (ui::Verdict::Five, Colour::Black.into()),
        Finish::White => (ui::Verdict::Five, Colour::White.into()),
        Finish::Draw => (ui::Verdict::Draw, game.colour),
        Finish::Unfinished => (ui::Verdict::Unfinished, game.colour),
    };
    ui::Hit {
        key: name(key),
        game,
        position: info::thumbnail(record.game.state_at(record.end()).board()),
        event: info::one_line(&record.details.event),
        resumable: finish == Finish::Unfinished
            && !record.study
            && !matches!(key, Key::Imported(_)),
    }
}
