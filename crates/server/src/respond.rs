//! What handlers share.

use axum::{
    http::{
        StatusCode,
        header::{CONTENT_SECURITY_POLICY, CONTENT_TYPE},
    },
    response::{IntoResponse, Response},
};
use dramaturg_publish::File;

/// Does slow work on another thread, so that the server goes on answering.
pub(crate) async fn aside<R: IntoResponse>(work: impl FnOnce() -> R + Send + 'static) -> Response {
    let failed =
        |_| (StatusCode::INTERNAL_SERVER_ERROR, "Dramaturg has failed. Its terminal says why.").into_response();
    tokio::task::spawn_blocking(|| work().into_response()).await.unwrap_or_else(failed)
}

pub(crate) fn json(body: impl Into<String>) -> Response {
    ([(CONTENT_TYPE, "application/json")], body.into()).into_response()
}

pub(crate) fn not_found() -> Response {
    (StatusCode::NOT_FOUND, "There is nothing here.").into_response()
}

pub(crate) fn if_found(found: Option<impl IntoResponse>) -> Response {
    found.map_or_else(not_found, IntoResponse::into_response)
}

/// An SVG picture that is opened in a tab of its own is a document, and could otherwise run scripts.
const INERT: &str = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:";

/// One of a world's pictures, or its style sheet.
pub(crate) fn inert(file: File) -> Response {
    ([(CONTENT_TYPE, file.media_type), (CONTENT_SECURITY_POLICY, INERT)], file.bytes).into_response()
}
