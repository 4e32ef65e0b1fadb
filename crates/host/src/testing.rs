//! For tests that hold a hall and play the part of its clock.

use std::time::Duration;

use gomoku_referee::Now;

use crate::host::{Host, Output};

/// Lets time pass as a healthy host does, which wakes whenever its hall asks.
pub fn pass_time(host: &mut Host, now: &mut Now, time: Duration, mut take: impl FnMut(Output)) {
    let end = now.instant + time;
    loop {
        take(host.commit(*now));
        if now.instant == end {
            return;
        }
        let step = host.deadline().min(end).saturating_duration_since(now.instant);
        now.instant += step;
        now.wall += step;
    }
}
