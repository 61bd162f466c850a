//! Serves the files of `web/src`.

use axum::{extract::Path, http::header::CONTENT_TYPE, response::Response};
pub(crate) use dramaturg_web::text;

use crate::respond::{if_found, not_found};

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
