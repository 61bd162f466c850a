//! The player's modules and style sheets, in forms that need no server.

use std::collections::BTreeMap;

use serde_json::json;

use super::data_url;
use crate::elements::MODULE_PREFIX;

/// Starts the player. Under `strict-dynamic` a script's trust passes to an element that it makes, but not to an `import`.
pub(super) const START: &str = r##"const script = document.createElement("script");
script.type = "module";
script.src = import.meta.resolve("#web/published.js");
document.head.append(script);"##;

/// The modules that a published page needs beside those of `player/`.
const OUTER_MODULES: [&str; 4] = ["lzma.js", "published.js", "published-worker.js", "runtime.js"];

/// An import map that gives each module, unchanged, as a `data:` address.
pub(super) fn import_map() -> String {
    let paths = dramaturg_web::files_in("player").filter(|path| path.ends_with(".js"));
    let entry = |path: String| {
        let source = dramaturg_web::text(&path).expect("the module is built in");
        (format!("{MODULE_PREFIX}{path}"), data_url("text/javascript", source.as_bytes()))
    };
    let imports: BTreeMap<_, _> = paths.chain(OUTER_MODULES.map(String::from)).map(entry).collect();
    json!({ "imports": imports }).to_string()
}

/// The style sheets that `page.css` lists.
pub(super) fn style() -> String {
    let sheet = |path| dramaturg_web::text(path).expect("the style sheet is built in");
    let paths = sheet("page.css").lines().filter_map(|line| line.strip_prefix("@import \"")?.strip_suffix("\";"));
    // A browser drops carriage returns before it takes the hash, and a checkout on Windows may have them.
    paths.map(sheet).collect::<String>().replace('\r', "")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_style_is_whole_and_can_stand_inside_an_element() {
        let style = style();
        let sheets = dramaturg_web::files_in("player").filter(|path| path.ends_with(".css")).count();
        assert_eq!(style.matches("@layer dramaturg {").count(), sheets);
        assert!(!style.contains("</style") && !style.contains("@import"));
    }
}
