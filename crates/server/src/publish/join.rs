//! Joins one of our own modules or style sheets with all that it imports.
//!
//! A page opened from `file://` can import nothing. Joining is enough because the modules keep three
//! rules: an import is by plain names from a relative path, `export` only prefixes a declaration, and no
//! two modules declare the same top-level name.

use crate::assets;

pub(super) fn script(path: &str) -> String {
    joined(path, "import ")
}

pub(super) fn style(path: &str) -> String {
    joined(path, "@import ")
}

fn joined(path: &str, import: &str) -> String {
    let mut out = String::new();
    append(path, import, &mut Vec::new(), &mut out);
    out
}

fn append(path: &str, import: &str, done: &mut Vec<String>, out: &mut String) {
    if done.iter().any(|each| each == path) {
        return;
    }
    done.push(path.to_owned());
    let mut lines = assets::text(path).expect("our modules import only one another").lines();
    while let Some(line) = lines.next() {
        if line.starts_with(import) {
            let mut statement = std::iter::once(line).chain(&mut lines);
            let imported = statement.find_map(|line| line.split('"').nth(1)).expect("an import names a file");
            append(&beside(path, imported), import, done, out);
        } else {
            out.push_str(line.strip_prefix("export ").unwrap_or(line));
            out.push('\n');
        }
    }
}

fn beside(importer: &str, relative: &str) -> String {
    let mut parts: Vec<_> = importer.split('/').collect();
    parts.pop();
    for part in relative.split('/') {
        match part {
            "." => {}
            ".." => drop(parts.pop()),
            name => parts.push(name),
        }
    }
    parts.join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_joined_can_stand_inside_an_element() {
        for text in [script("published.js"), script("published-worker.js"), style("page.css")] {
            assert!(text.len() > 1000);
            assert!(!text.lines().any(|line| ["import ", "@import ", "export "].iter().any(|x| line.starts_with(x))));
            assert!(!["</script", "</style", "<!--", "\r"].iter().any(|ending| text.contains(ending)));
        }
    }

    #[test]
    fn a_module_that_many_import_comes_once_and_first() {
        let text = script("published.js");
        assert_eq!(text.matches("\nfunction h(").count(), 1);
        assert!(text.find("\nfunction h(") < text.find("function mountPlayer("));
    }
}
