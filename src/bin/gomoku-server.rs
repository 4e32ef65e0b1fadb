fn main() -> std::process::ExitCode {
    gomoku::run_server()
}
