//! The files of `web/`, which are part of the program.

use axum::{extract::Path, http::header::CONTENT_TYPE, response::Response};
use include_dir::{Dir, include_dir};

use crate::respond::{if_found, not_found};

static WEB: Dir = include_dir!("$CARGO_MANIFEST_DIR/web");

pub(crate) fn text(path: &str) -> Option<&'static str> {
    WEB.get_file(path)?.contents_utf8()
}

pub(crate) fn response(path: &str) -> Response {
    let media_type = match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        _ => return not_found(),
    };
    if_found(text(path).map(|text| ([(CONTENT_TYPE, media_type)], text)))
}

pub(crate) async fn serve(Path(path): Path<String>) -> Response {
    response(&path)
}
