//! What the engine asks of the system's memory, and how much of it the engine may take.
//!
//! A process's memory may be capped, as by `ulimit -v`. Past the cap, any small allocation would
//! abort the process, so the engine's hash table and its threads leave room.

#![allow(unsafe_code)]

/// A thread's stack, and the address space that glibc sets aside for its heap.
const BYTES_PER_THREAD: usize = 72 << 20;

/// The most bytes that the process may map.
#[cfg(unix)]
fn process_limit() -> usize {
    use rlimit::Resource;
    let limit = |resource: Resource| resource.get_soft().unwrap_or(u64::MAX);
    let bytes = limit(Resource::AS).min(limit(Resource::DATA));
    bytes.try_into().unwrap_or(usize::MAX)
}

#[cfg(not(unix))]
fn process_limit() -> usize {
    usize::MAX
}

pub(crate) fn max_table_bytes() -> usize {
    process_limit() / 2
}

/// The most threads that fit beside a table of this size. The helper threads get half of what the
/// table leaves, and the rest is for the program around them.
pub(crate) fn max_threads(table_bytes: usize) -> usize {
    let for_helpers = process_limit().saturating_sub(table_bytes) / 2;
    1 + for_helpers / BYTES_PER_THREAD
}

/// Starts bringing `value` into the processor's cache.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: every 64-bit x86 has SSE, and a prefetch neither reads nor writes anything.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast()) }
}

#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
pub(crate) fn prefetch<T>(_value: &T) {}

/// Asks the system to back `memory` with huge pages, which Linux may do only when it is asked. It
/// is only advice, so a refusal is no error.
#[cfg(target_os = "linux")]
pub(crate) fn prefer_huge_pages<T>(memory: &[T]) {
    use nix::sys::mman::{MmapAdvise, madvise};
    const HUGE_PAGE: usize = 2 << 20;

    let start = std::ptr::NonNull::from(memory).cast::<u8>();
    let to_first_page = start.align_offset(HUGE_PAGE);
    let Some(rest) = size_of_val(memory).checked_sub(to_first_page) else { return };
    let whole_pages = rest / HUGE_PAGE * HUGE_PAGE;
    // SAFETY: the range lies within `memory`, and this advice changes none of its bytes.
    let _ =
        unsafe { madvise(start.add(to_first_page).cast(), whole_pages, MmapAdvise::MADV_HUGEPAGE) };
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn prefer_huge_pages<T>(_memory: &[T]) {}
