fn main() -> std::process::ExitCode {
    gomoku::run_pbrain()
}
