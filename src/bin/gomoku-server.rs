//! The server for online games, whose code is in `src/server.rs`.

fn main() -> std::process::ExitCode {
    gomoku::run_server()
}
