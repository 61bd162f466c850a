//! Each of the engine's modules uses only those in the rows below its own.

use std::path::{Path, PathBuf};

/// From the top down, as in docs/architecture.md.
const LAYERS: &[&[&str]] = &[
    &["tooling"],
    &["host"],
    &["save"],
    &["story"],
    &["standard", "classic"],
    &["cycle"],
    &["program", "lines"],
    &["script"],
    &["indexes"],
    &["facts"],
    &["data", "watch", "policy", "limits", "collections"],
    &["dice", "raw"],
];

fn row_of(module: &str) -> Option<usize> {
    LAYERS.iter().position(|row| row.contains(&module))
}

fn files_in(path: PathBuf) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| files_in(entry.unwrap().path())).collect(),
        Err(_) => vec![path],
    }
}

fn first_word(text: &str) -> &str {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap()
}

/// Each file's module and path, and its code without comments.
#[expect(clippy::disallowed_methods, reason = "a test may read files")]
fn sources() -> Vec<(String, PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let read = |path: PathBuf| {
        let text = std::fs::read_to_string(&path).unwrap();
        let code: Vec<&str> = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        let path = path.strip_prefix(&root).unwrap().to_owned();
        (first_word(path.to_str().unwrap()).to_owned(), path, code.join("\n"))
    };
    files_in(root.clone()).into_iter().map(read).filter(|(module, ..)| module != "lib").collect()
}

#[test]
fn no_module_imports_from_its_own_row_or_above() {
    let mut faults = Vec::new();
    for (module, path, code) in sources() {
        let row = row_of(&module).unwrap_or_else(|| panic!("`{module}` is in no layer"));
        // What the crate's root exports goes by no module's name, and so is only for the top row.
        let is_allowed = |used: &str| used == module || row_of(used).map_or(row == 0, |other| other > row);
        let used = code.split("crate::").skip(1).map(first_word).filter(|used| !is_allowed(used));
        faults.extend(used.map(|used| format!("{} uses `{used}`", path.display())));
        let is_top = path.components().count() == 1 || path.ends_with(Path::new(&module).join("mod.rs"));
        if is_top && code.split("#[cfg(test)]").next().unwrap().contains("super::") {
            faults.push(format!("{} goes through `super`", path.display()));
        }
    }
    assert_eq!(faults, [""; 0]);
}

/// A method needs no import, so one that a higher module added to a lower one's type could be called from below.
#[test]
fn no_module_lends_methods_to_the_types_of_those_below() {
    let (sources, mut faults) = (sources(), Vec::new());
    for (module, path, code) in &sources {
        for block in code.split("\nimpl").skip(1).map(|rest| rest.split("\n}").next().unwrap()) {
            let heading = block.lines().next().unwrap();
            let name =
                first_word(heading.strip_prefix('<').map_or(heading, |rest| rest.split_once("> ").unwrap().1).trim());
            let declares = |code: &str| {
                ["struct", "enum"]
                    .iter()
                    .any(|sort| code.split(&format!("{sort} ")).any(|rest| first_word(rest) == name))
            };
            // Nothing below can name a `Run` of the standard rules.
            let is_own = heading.contains("Run<'_, Standard")
                || sources.iter().any(|(other, _, code)| other == module && declares(code));
            if !is_own && block.contains("pub(crate) fn") {
                faults.push(format!("{} lends methods to `{name}`", path.display()));
            }
        }
    }
    assert_eq!(faults, [""; 0]);
}
