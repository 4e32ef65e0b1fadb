//! The bar that shows a notice.

use gomoku_app::Notice;
use gomoku_library::BookNotice;

use crate::gui::{ui, words};

pub fn describe(notice: &Notice) -> ui::NoticeInfo {
    let can_restore = matches!(notice, Notice::OwnGameDeleted(..) | Notice::LibraryItemDeleted(_));
    let is_success =
        matches!(notice, Notice::Exported(_) | Notice::BookChanged(BookNotice::FileChanged));
    ui::NoticeInfo {
        text: words::notices::notice(notice).into(),
        is_warning: !can_restore && !is_success,
        can_restore,
    }
}
