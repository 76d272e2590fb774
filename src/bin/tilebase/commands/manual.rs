use anyhow::Result;
use clap::Command;
use clap_complete::Shell;

use crate::{status::Status, write::output};

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tilebase completions bash > ~/.local/share/bash-completion/completions/tilebase")]
pub struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub fn run(&self, mut command: Command) -> Result<Status> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "tilebase", &mut script);
        output::print(script).map(|()| Status::Done)
    }
}

/// Print the manual page
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tilebase man | man -l -")]
pub struct Man {}

impl Man {
    /// One page for everything: the subcommands' own pages, which the usual list refers to, are not installed.
    pub fn run(&self, command: Command) -> Result<Status> {
        let mut command = command.disable_help_subcommand(true).term_width(72);
        command.build();
        let (page, mut roff) = (clap_mangen::Man::new(command.clone()), Vec::new());
        page.render_title(&mut roff)?;
        page.render_name_section(&mut roff)?;
        page.render_synopsis_section(&mut roff)?;
        page.render_options_section(&mut roff)?;
        push_section(&mut roff, "OVERVIEW", &command.get_after_help().map(ToString::to_string).unwrap_or_default());
        for subcommand in command.get_subcommands_mut() {
            let heading = format!("TILEBASE {}", subcommand.get_name().to_uppercase());
            push_section(&mut roff, &heading, &subcommand.render_help().to_string());
        }
        output::print(roff).map(|()| Status::Done)
    }
}

/// A section that keeps the text's own line breaks.
fn push_section(roff: &mut Vec<u8>, heading: &str, text: &str) {
    let escape = |line: &str| format!("\\&{}\n", line.replace('\\', "\\e").replace('-', "\\-").replace('\'', "\\(aq"));
    roff.extend(format!(".SH \"{heading}\"\n.nf\n{}.fi\n", text.lines().map(escape).collect::<String>()).bytes());
}
