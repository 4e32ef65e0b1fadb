//! The command line, whose code is in `src/cli`.

fn main() -> std::process::ExitCode {
    gomoku::run_cli()
}
