//! The `tilebase` command.

mod commands;
mod export;
mod status;
mod write;

fn main() -> std::process::ExitCode {
    commands::main()
}
