//! The `tilebase` command.

mod commands;
mod export;
mod run;
mod signals;
mod status;
mod write;

fn main() -> std::process::ExitCode {
    signals::obey();
    commands::main()
}
