//! Serves the files of `web/src`.

use axum::{
    extract::Path,
    http::header::CONTENT_TYPE,
    response::{Html, Response},
};
use dramaturg_publish::elements::{MODULE_PREFIX, wording_element};
use dramaturg_sitting::Words;
pub(crate) use dramaturg_web::text;

use crate::respond::{if_found, not_found};

/// The import map that every served page is given.
pub(crate) fn import_map() -> String {
    serde_json::json!({ "imports": { MODULE_PREFIX: "/web/" } }).to_string()
}

fn page(html: &str) -> Html<String> {
    let (import_map, wording) = (import_map(), wording_element(&Words::default()));
    Html(html.replacen("</title>", &format!(r#"</title><script type="importmap">{import_map}</script>{wording}"#), 1))
}

pub(crate) fn response(path: &str) -> Response {
    let media_type = match path.rsplit('.').next() {
        Some("html") => return if_found(text(path).map(page)),
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        _ => return not_found(),
    };
    if_found(text(path).map(|text| ([(CONTENT_TYPE, media_type)], text)))
}

pub(crate) async fn serve(Path(path): Path<String>) -> Response {
    response(&path)
}
