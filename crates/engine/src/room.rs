//! How much the engine may take where its memory is capped, as by `ulimit -v`. Past the cap, any
//! small allocation would abort the process.

/// A thread's stack, and the address space that glibc sets aside for its heap.
const BYTES_A_THREAD: usize = 72 << 20;

#[cfg(unix)]
fn cap() -> usize {
    let caps = [rlimit::Resource::AS, rlimit::Resource::DATA].map(|it| it.get_soft().ok());
    caps.into_iter().flatten().min().and_then(|it| it.try_into().ok()).unwrap_or(usize::MAX)
}

#[cfg(not(unix))]
fn cap() -> usize {
    usize::MAX
}

pub fn largest_table() -> usize {
    cap() / 2
}

/// The helpers get half of what a table of this size leaves. The rest is for the program around them.
pub fn most_threads(table_bytes: usize) -> usize {
    1 + cap().saturating_sub(table_bytes) / 2 / BYTES_A_THREAD
}
