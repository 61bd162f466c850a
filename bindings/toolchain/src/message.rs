//! A request or a reply: one line of JSON, and then the bytes of the files that it lists.

use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::toolchain::Request;

pub(crate) type Files<'a> = Vec<(String, &'a [u8])>;

#[derive(Default)]
pub(crate) struct Reply {
    pub(crate) value: Json,
    pub(crate) files: Vec<(String, Vec<u8>)>,
}

impl Reply {
    pub(crate) fn of(value: impl Into<Json>) -> Self {
        Self { value: value.into(), files: Vec::new() }
    }

    /// Adds the one file that a request makes.
    pub(crate) fn with(self, bytes: Vec<u8>) -> Self {
        Self { files: vec![(String::new(), bytes)], ..self }
    }
}

#[derive(Deserialize)]
struct Head {
    request: Request,
    /// Each path, with its length.
    files: Vec<(String, usize)>,
}

pub(crate) fn read(message: &[u8]) -> Result<(Request, Files<'_>), String> {
    let (head, mut rest) = message.split_at(message.iter().position(|&byte| byte == b'\n').map_or(0, |at| at + 1));
    let Head { request, files } = serde_json::from_slice(head).map_err(|error| error.to_string())?;
    let take = |(path, length)| Some((path, rest.split_off(..length)?));
    Ok((request, files.into_iter().map(take).collect::<Option<_>>().ok_or("the request is cut short")?))
}

pub(crate) fn write(reply: Result<Reply, String>) -> Vec<u8> {
    let (mut head, files) = match reply {
        Ok(Reply { value, files }) => (json!({ "value": value }), files),
        Err(refusal) => (json!({ "refusal": refusal }), Vec::new()),
    };
    head["files"] = files.iter().map(|(path, bytes)| json!([path, bytes.len()])).collect();
    let mut message = format!("{head}\n").into_bytes();
    files.into_iter().for_each(|(_, bytes)| message.extend(bytes));
    message
}
