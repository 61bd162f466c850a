//! The `dramaturg` program.

mod commands;
mod destination;
mod inspector;
mod output;
mod player;
mod saving;
mod world;

use std::process::ExitCode;

use clap::Parser;

use crate::output::Reported;

/// Character-driven interactive storytelling: write people, not branches.
#[derive(Parser)]
#[command(name = "dramaturg", version, max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

const EXAMPLES: &str = "\
A WORLD is a .drama file, a folder or zip of them, a Storytron .stw file, a compiled world, or the name of a bundled world.

Examples:
  dramaturg play              Choose a bundled world and play it
  dramaturg new harbour       Start a world of your own
  dramaturg run harbour       Read a story that it tells by itself
  dramaturg help rehearse     Learn more about a command";

fn main() -> ExitCode {
    // With this signal caught, a write past `ulimit -f` is an error like a full disk, and not the end.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default());
    match Cli::parse().command.run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if output::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            if !error.is::<Reported>() {
                output::note(format_args!("error: {error:#}"));
            }
            ExitCode::FAILURE
        }
    }
}
