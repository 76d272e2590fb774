//! The `tilebase` command.

mod cli;
mod export;

fn main() -> std::process::ExitCode {
    cli::main()
}
