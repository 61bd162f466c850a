//! The manual agrees with the compiler.

use std::{
    fs,
    path::{Path, PathBuf},
};

use dramaturg_compiler::{Severity, Source, compile, explanations, render};

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn read(page: &Path) -> String {
    fs::read_to_string(page).unwrap().replace("\r\n", "\n")
}

#[test]
fn every_whole_world_in_the_manual_compiles() {
    let pages = fs::read_dir(repository().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.chain([repository().join("README.md")]).filter(|page| page.extension() == Some("md".as_ref()));
    let (mut worlds, mut faults) = (0, String::new());
    for page in pages.filter(|page| page.exists()) {
        let text = read(&page);
        for (at, fence) in text.match_indices("```drama\n") {
            let (before, after) = text.split_at(at + fence.len());
            let example = "\n".repeat(before.matches('\n').count()) + after.split("```").next().unwrap();
            let sources = [Source { name: page.display().to_string(), text: example }];
            let compiled = compile(&sources, &|_| true);
            if compiled.world.is_none() {
                faults += &render(&compiled.diagnostics, &sources, false);
            }
            worlds += 1;
        }
    }
    assert!(worlds > 0 && faults.is_empty(), "{faults}");
}

#[test]
fn the_page_of_errors_says_what_explain_says() {
    let path = repository().join("docs/errors.md");
    let page = read(&path);
    let mut expected = page.split("## Errors").next().unwrap().to_owned();
    for (heading, severity) in [("Errors", Severity::Error), ("Warnings", Severity::Warning)] {
        expected += &format!("## {heading}\n\n");
        for each in explanations().filter(|each| each.severity == severity) {
            expected += &format!("### {}\n\n{}\n\n", each.code, each.text);
            if !each.example.is_empty() {
                expected += &format!("```drama fragment\n{}\n```\n\n", each.example);
            }
        }
    }
    expected.pop();
    if std::env::var_os("UPDATE_DOCS").is_some() {
        return fs::write(path, expected).unwrap();
    }
    assert!(page == expected, "docs/errors.md is stale: run this test with UPDATE_DOCS=1");
}
