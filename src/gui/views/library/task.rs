//! An import's progress and report, and trouble with the database.

use std::path::PathBuf;

use super::{info, sync};
use crate::app::library::{Library, Task};
use crate::gui::ui::{self, TroubleKind};
use crate::gui::views::{flaws, notices};
use crate::library::{Remark, Trouble};
use crate::record::ReadError;
use crate::store::{BadFile, Problem, outside};

pub fn show(view: &ui::LibraryView, library: &Library) {
    view.set_task(library.task().map(describe).unwrap_or_default());
    let ended = library.task().filter(|task| !task.is_running());
    let remarks = ended.into_iter().flat_map(|task| &task.report.remarks);
    view.set_remarks(sync(view.get_remarks(), remarks.map(remark)));
    let lasting = library.hits().and_then(|(hits, _)| hits.trouble.as_ref());
    view.set_trouble(library.trouble().or(lasting).map(trouble).unwrap_or_default());
    view.set_trouble_passes(library.trouble().is_some());
}

fn describe(task: &Task) -> ui::LibraryTask {
    let report = &task.report;
    ui::LibraryTask {
        stage: match (task.is_running(), report.cancelled) {
            (true, _) => ui::TaskStage::Running,
            (false, true) => ui::TaskStage::Cancelled,
            (false, false) => ui::TaskStage::Done,
        },
        rebuild: task.is_rebuild,
        done: report.done,
        added: report.added as i32,
        duplicates: report.duplicates as i32,
        left_out: report.left_out as i32,
        other_files: report.other_files as i32,
        without_rule: report.without_rule as i32,
        rule: task.rule.into(),
        set_aside: info::one_line(
            &report.set_aside.as_deref().map(outside::name).unwrap_or_default(),
        ),
        more_remarks: report.more_remarks as i32,
        trouble: report.trouble.as_ref().map(trouble).unwrap_or_default(),
    }
}

fn remark((path, remark): &(PathBuf, Remark)) -> ui::ImportRemark {
    let worded = |flaw| ui::NoticeInfo {
        kind: ui::NoticeKind::NotOpened,
        subject: info::one_line(&outside::name(path)),
        flaw,
        ..Default::default()
    };
    let notice = match remark {
        Remark::LeftOut(Problem::Content(error)) => worded(flaws::error(error)),
        Remark::LeftOut(problem) => notices::bad_file(&BadFile::new(path, problem.clone())),
        Remark::Warning(warning) => worded(flaws::warning(warning)),
        Remark::NoGame => worded(flaws::error(&ReadError::NoGame)),
    };
    ui::ImportRemark { left_out: matches!(remark, Remark::LeftOut(_)), notice }
}

fn trouble(trouble: &Trouble) -> ui::Trouble {
    let plain = |kind| ui::Trouble { kind, ..Default::default() };
    match trouble {
        Trouble::Newer(_) => plain(TroubleKind::Newer),
        Trouble::Index => plain(TroubleKind::Index),
        Trouble::Busy => plain(TroubleKind::Busy),
        Trouble::Gone => plain(TroubleKind::Gone),
        Trouble::Damaged(detail) => ui::Trouble {
            kind: TroubleKind::Damaged,
            notice: ui::NoticeInfo { detail: info::one_line(detail), ..Default::default() },
        },
        Trouble::Disk(fault) => ui::Trouble {
            kind: TroubleKind::Disk,
            notice: notices::fault(ui::NoticeKind::NotSaved, fault),
        },
    }
}
