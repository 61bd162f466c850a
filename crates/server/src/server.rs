//! The listening socket, and what every route gets.

use std::{
    io,
    net::{Ipv4Addr, TcpListener},
};

use axum::{Router, extract::DefaultBodyLimit, middleware, routing::get};

use crate::{assets, guard};

/// Bytes in a request's body, unless its route has a limit of its own.
const LARGEST_BODY: usize = 64_000_000;

/// Requests that can be playing a story at once. Others wait their turn, and pages are served meanwhile.
const WORKERS: usize = 16;

/// A server that only this machine can reach.
#[derive(Debug)]
pub struct Server {
    listener: TcpListener,
    port: u16,
}

impl Server {
    /// Starts listening on loopback. Port 0 is any that is free.
    pub fn bind(port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        Ok(Self { port: listener.local_addr()?.port(), listener })
    }

    pub fn port(&self) -> u16 {
        self.port
    }

    /// The address of its first page.
    pub fn url(&self) -> String {
        format!("http://{}:{}/", Ipv4Addr::LOCALHOST, self.port)
    }

    /// Serves these routes, and `web/` under `/web/`, until the program ends.
    ///
    /// All handlers share one thread, so one that plays a story or reads a file does it in `respond::aside`.
    pub fn run(self, routes: Router) -> io::Result<()> {
        let app = routes
            .route("/web/{*path}", get(assets::serve))
            .layer(DefaultBodyLimit::max(LARGEST_BODY))
            .layer(middleware::from_fn_with_state(self.port, guard::admit));
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .max_blocking_threads(WORKERS)
            // The engine's limit on nesting assumes a stack as large as a main thread's.
            .thread_stack_size(8 << 20)
            .build()?;
        runtime.block_on(async { axum::serve(tokio::net::TcpListener::from_std(self.listener)?, app).await })
    }
}
