//! A server of the test's own, and a client that sends exactly the headers it is told to.

use std::{
    io::{Read, Write},
    net::TcpStream,
    thread,
};

use axum::Router;
use dramaturg_server::Server;

pub(crate) struct Site {
    /// Such as `127.0.0.1:40000`.
    pub(crate) host: String,
}

pub(crate) struct Answer {
    pub(crate) status: u16,
    pub(crate) head: String,
    pub(crate) body: String,
}

impl Answer {
    #[track_caller]
    pub(crate) fn json(&self) -> serde_json::Value {
        assert_eq!(self.status, 200, "{}", self.body);
        serde_json::from_str(&self.body).unwrap()
    }
}

impl Site {
    pub(crate) fn serve(routes: Router) -> Self {
        let server = Server::bind(0).unwrap();
        let host = server.url().trim_start_matches("http://").trim_end_matches('/').to_owned();
        thread::spawn(|| server.run(routes));
        Self { host }
    }

    pub(crate) fn get(&self, path: &str) -> Answer {
        self.send(&format!("GET {path}"), &format!("Host: {}", self.host), "")
    }

    pub(crate) fn post(&self, path: &str, body: &str) -> Answer {
        self.send(&format!("POST {path}"), &format!("Host: {}\r\nContent-Type: application/json", self.host), body)
    }

    pub(crate) fn send(&self, request: &str, headers: &str, body: &str) -> Answer {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let head = format!("{request} HTTP/1.1\r\n{headers}\r\nConnection: close\r\nContent-Length: {}", body.len());
        // The server may rightly answer, and hang up, before it has read everything.
        let _ = stream.write_all(format!("{head}\r\n\r\n{body}").as_bytes());
        let mut answer = String::new();
        let _ = stream.read_to_string(&mut answer);
        let (head, body) = answer.split_once("\r\n\r\n").unwrap();
        Answer { status: head[9..12].parse().unwrap(), head: head.to_owned(), body: body.to_owned() }
    }
}
