//! The `icecade` command.

fn main() -> std::process::ExitCode {
    icecade::main()
}
