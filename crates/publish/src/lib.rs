//! One HTML file that holds the player, the engine, a world and its pictures.
//!
//! This crate is internal to Dramaturg, and its API may change in any release.

mod base85;
mod edition;
pub mod elements;
mod player;
mod runtime;

use base64::prelude::{BASE64_STANDARD, Engine};
use dramaturg_sitting::Words;
use html_escape::encode_double_quoted_attribute as escape;
use serde_json::json;

use self::elements::hash_source;
pub use self::{
    edition::{Edition, File},
    runtime::Runtime,
};

/// A published story.
#[derive(Debug)]
pub struct Page {
    pub html: String,
    /// The files that the world names and the page lacks, since they are missing or of no kind that it can use.
    pub left_out: Vec<String>,
}

/// The same edition and runtime always give the same page.
pub fn page(edition: &Edition, runtime: Runtime) -> Page {
    let world = &edition.world;
    let (mut pictures, mut author_style, mut left_out) = (Vec::new(), String::new(), Vec::new());
    for path in dramaturg_project::named_files(world) {
        if let Some(picture) = edition.picture(&path) {
            pictures.push((path, data_url(picture.media_type, &picture.bytes)));
        } else if let Some(style) = edition.style().filter(|_| edition.style_path() == Some(&path)) {
            // As an address, so that nothing in it can close an element.
            author_style = format!(r#"<link rel="stylesheet" href="{}">"#, data_url(style.media_type, &style.bytes));
        } else {
            left_out.push(path);
        }
    }
    let contents = json!({
        "unpacker": BASE64_STANDARD.encode(runtime.packed_unpacker()),
        "runtime": base85::encode(&runtime.packed_engine()),
        "world": BASE64_STANDARD.encode(world.to_bytes()),
        "pictures": pictures,
    });
    let (contents, words) = (elements::data_element("contents", &contents), Words::of(world));
    let (import_map, start, style) = (player::import_map(), player::START, player::style());
    // A request must pass both policies. The first allows no address outside the file. The second allows
    // a `data:` script only if a script with one of these hashes has asked for it.
    let html = format!(
        r#"<!doctype html>
<html lang="{language}" dir="{direction}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src {scripts} data:; worker-src data:; style-src {style_hash} data:; img-src data:; font-src data:; base-uri 'none'; form-action 'none'">
<meta http-equiv="Content-Security-Policy" content="script-src {scripts} 'strict-dynamic'; worker-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="Dramaturg {version}">
<meta name="description" content="{about}">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>{style}</style>
{author_style}
</head>
<body>
<noscript>{needs_script}</noscript>
{wording}
{contents}
<script type="importmap">{import_map}</script>
<script type="module">{start}</script>
</body>
</html>
"#,
        scripts = format_args!("{} {} 'wasm-unsafe-eval'", hash_source(&import_map), hash_source(start)),
        style_hash = hash_source(&style),
        version = env!("CARGO_PKG_VERSION"),
        language = escape(words.language()),
        direction = if words.is_right_to_left() { "rtl" } else { "ltr" },
        needs_script = escape(&words.get("page.needs_script")),
        wording = elements::wording_element(&words),
        about = escape(world.about()),
        title = escape(world.title()),
    );
    Page { html, left_out }
}

fn data_url(media_type: &str, bytes: &[u8]) -> String {
    format!("data:{media_type};base64,{}", BASE64_STANDARD.encode(bytes))
}
