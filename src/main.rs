//! The desktop app. On Windows, a release of it opens no console.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

/// With glibc's allocator, a large library takes half as long again to open.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    gomoku::run_app()
}
