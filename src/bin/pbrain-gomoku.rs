//! The engine as a program for tournament managers, whose code is in `src/cli/pbrain.rs`.

fn main() -> std::process::ExitCode {
    gomoku::run_pbrain()
}
