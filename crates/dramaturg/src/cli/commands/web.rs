//! Starting the local server, for `play --web` and `studio`.

use std::io::{self, IsTerminal, Write};

use anyhow::{Context, Result};
use dramaturg_server::Server;

use crate::output;

/// Listens on the port that was asked for or else, if it is free, on the usual one.
pub(super) fn listen(port: Option<u16>, usual: u16) -> Result<Server> {
    match port {
        Some(port) => Server::bind(port).with_context(|| format!("cannot listen on port {port}")),
        None => Server::bind(usual).or_else(|_| Server::bind(0)).context("cannot listen on any port"),
    }
}

/// Prints the server's address, and opens it if a person is watching.
pub(super) fn announce(server: &Server) -> Result<()> {
    writeln!(io::stdout(), "{}", server.url())?;
    let is_open = io::stdout().is_terminal() && open::that_detached(server.url()).is_ok();
    let advice = if is_open { "That address is opening in your browser" } else { "Open that address in a browser" };
    output::note(format_args!("{advice}. Ctrl-C stops the server."));
    Ok(())
}
