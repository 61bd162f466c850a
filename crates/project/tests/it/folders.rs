//! Which files make up a world, and which can never be read.

use std::{fs, path::Path};

use dramaturg_project::{Origin, Project, Unsaved, create, limits, world_of};
use tempfile::TempDir;

const HEAD: &str = "world \"Inn\" { protagonist Ann }\n";

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn names(project: Project) -> Vec<String> {
    project.portable().sources().iter().map(|source| source.name.clone()).collect()
}

fn faults(world: &Path) -> Vec<(&'static str, usize, usize)> {
    let error = Project::open(world).unwrap_err();
    error.diagnostics().iter().map(|fault| (fault.code, fault.line, fault.column)).collect()
}

#[test]
fn a_folder_is_its_sources_in_path_order() {
    let strays = ["notes.txt", "._a.drama", ".git/old.drama", "a.drama~"];
    let files: Vec<_> = ["z.drama", "cast/b.DRAMA", "a.Drama"].iter().chain(&strays).map(|name| (*name, "")).collect();
    let project = Project::open(folder(&files)).unwrap();
    assert_eq!(project.origin(), Origin::Folder);
    assert_eq!(names(project), ["a.Drama", "cast/b.DRAMA", "z.drama"]);
}

#[test]
fn a_byte_order_mark_names_the_encoding() {
    let folder = folder(&[("a.drama", "\u{feff}// Zoë")]);
    let units = || "\u{feff}// Zoë".encode_utf16();
    fs::write(folder.path().join("b.drama"), units().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).unwrap();
    fs::write(folder.path().join("c.drama"), units().flat_map(u16::to_be_bytes).collect::<Vec<_>>()).unwrap();
    let project = Project::open(&folder).unwrap();
    assert_eq!(project.sources().iter().map(|source| source.text.as_str()).collect::<Vec<_>>(), ["// Zoë"; 3]);
}

#[test]
fn a_malformed_byte_is_placed_in_every_file() {
    let folder = folder(&[]);
    fs::write(folder.path().join("a.drama"), b"\r\n// \xc3\xa9\xe9").unwrap();
    fs::write(folder.path().join("b.drama"), b"\xff").unwrap();
    assert_eq!(faults(folder.path()), [("bad-encoding", 2, 5), ("bad-encoding", 1, 1)]);
}

#[test]
fn the_size_limit_counts_all_files_together() {
    let folder = folder(&[]);
    for name in ["a.drama", "b.drama"] {
        fs::File::create(folder.path().join(name)).unwrap().set_len(limits::SOURCE_BYTES / 2 + 1).unwrap();
    }
    assert_eq!(faults(folder.path()), [("too-large", 1, 1)]);
}

#[test]
fn pictures_come_only_from_the_worlds_folder() {
    let home = folder(&[("secret.svg", "secret"), ("inn/inn.drama", HEAD), ("inn/art/ann.svg", "<svg/>")]);
    for world in ["inn", "inn/inn.drama"] {
        let project = Project::open(home.path().join(world)).unwrap();
        assert_eq!(project.file("art/ann.svg").unwrap(), b"<svg/>");
        let absolute = home.path().join("secret.svg").display().to_string();
        for path in ["../secret.svg", "art/../../secret.svg", &absolute, "art", ""] {
            assert!(!project.has_file(path) && project.file(path).is_none(), "{path}");
        }
    }
}

#[cfg(unix)]
#[test]
fn links_neither_loop_nor_lead_outside() {
    let home = folder(&[("out/secret.drama", "secret"), ("inn/inn.drama", HEAD)]);
    let inn = home.path().join("inn");
    let link = |target: &str, name: &str| std::os::unix::fs::symlink(target, inn.join(name)).unwrap();
    link(".", "loop");
    link("../out", "art");
    link("inn.drama", "twice.drama");
    link("../out/secret.drama", "face.svg");
    let project = Project::open(&inn).unwrap();
    assert_eq!((project.file("face.svg"), project.file("art/secret.drama")), (None, None));
    assert_eq!(names(project), ["inn.drama"]);
    link("../out/secret.drama", "more.drama");
    assert_eq!(faults(&inn), [("unreadable-file", 1, 1)]);
}

#[test]
fn unsaved_text_stands_in_for_files() {
    let home = folder(&[("b.drama", "on disk")]);
    let unsaved = Unsaved::from(["a.drama", "b.drama"].map(|name| (home.path().join(name), format!("held {name}"))));
    let project = Project::open_unsaved(home.path(), &unsaved).unwrap();
    let texts: Vec<_> = project.sources().iter().map(|source| source.text.as_str()).collect();
    assert_eq!(texts, ["held a.drama", "held b.drama"]);
}

#[test]
fn a_file_belongs_to_the_nearest_folder_with_one_world() {
    let home = folder(&[("inn/inn.drama", HEAD), ("inn/cast/ann.drama", ""), ("a.drama", HEAD), ("b.drama", HEAD)]);
    let world = |file: &str| world_of(&home.path().join(file), &Unsaved::new());
    assert_eq!(world("inn/inn.drama"), home.path().join("inn"));
    assert_eq!(world("inn/cast/ann.drama"), home.path().join("inn"));
    assert_eq!(world("a.drama"), home.path().join("a.drama"));
}

#[test]
fn a_new_world_overwrites_nothing() {
    let home = folder(&[("notes.txt", "mine")]);
    assert_eq!(create(home.path(), "Inn", "inn").unwrap_err().kind(), std::io::ErrorKind::AlreadyExists);
    assert_eq!(fs::read_dir(&home).unwrap().count(), 1);
}

#[test]
fn unicode_form_changes_neither_the_order_nor_the_names() {
    for name in ["\u{e9}mile.drama", "e\u{301}mile.drama"] {
        let home = folder(&[(name, "on disk"), ("fanny.drama", "")]);
        assert_eq!(names(Project::open(&home).unwrap()), ["fanny.drama", "\u{e9}mile.drama"]);
        let unsaved = Unsaved::from([(home.path().join("\u{e9}mile.drama"), "held".to_owned())]);
        let project = Project::open_unsaved(home.path(), &unsaved).unwrap();
        assert_eq!(project.sources().iter().map(|source| source.text.as_str()).collect::<Vec<_>>(), ["", "held"]);
    }
}

#[test]
fn a_pictures_letter_case_matters_and_its_unicode_form_does_not() {
    let forms = ["caf\u{e9}/Zo\u{eb}.svg", "cafe\u{301}/Zoe\u{308}.svg", "caf\u{e9}/Zoe\u{308}.svg"];
    for on_disk in forms {
        let home = folder(&[("inn.drama", HEAD), (on_disk, "<svg/>")]);
        let project = Project::open(&home).unwrap();
        assert_eq!(forms.map(|path| project.file(path).unwrap()), [b"<svg/>"; 3]);
        assert!(!project.has_file("caf\u{e9}/zo\u{eb}.svg") && !project.has_file("Caf\u{e9}/Zo\u{eb}.svg"));
        fs::write(home.path().join("later.svg"), "").unwrap();
        assert!(project.has_file("./later.svg"));
    }
}

#[test]
fn a_file_that_the_folder_passes_over_stands_alone_even_if_it_is_open() {
    let home = folder(&[("inn.drama", HEAD), (".old/ann.drama", ""), (".ann.drama", ""), (".v1/inn.drama", HEAD)]);
    let [old, hidden, copy] = [".old/ann.drama", ".ann.drama", ".v1/inn.drama"].map(|name| home.path().join(name));
    let unsaved = Unsaved::from([&old, &hidden, &copy].map(|path| (path.clone(), fs::read_to_string(path).unwrap())));
    assert_eq!(names(Project::open_unsaved(home.path(), &unsaved).unwrap()), ["inn.drama"]);
    assert_eq!([&old, &hidden, &copy].map(|path| world_of(path, &unsaved)), [old, hidden, home.path().join(".v1")]);
}

#[test]
fn a_foreign_file_gets_one_message_whatever_its_name() {
    let utf16: Vec<_> = "\u{feff}<?xml version=\"1.0\"?>".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files: [(&[u8], &str); 9] = [
        (b"\n<list>\n<scene>\nverb of the day\n", "XML or HTML"),
        (b"\xef\xbb\xbf<!DOCTYPE html><pre>\nworld \"Inn\" { }", "XML or HTML"),
        (&utf16, "XML or HTML"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "a picture"),
        (b"PK\x03\x04\x14\0\0\0\x08\0", "a `.zip` file"),
        (b"{\\rtf1\\ansi world}", "rich text"),
        (b"{\n  \"actors\": []\n}", "JSON"),
        (b"{\"dramaturg_save\":1}", "a save"),
        (b"w\0o\0r\0l\0d\0", "not text"),
    ];
    let home = folder(&[]);
    for (name, (bytes, what)) in ["a.drama", "a.dat"].into_iter().flat_map(|name| files.map(|file| (name, file))) {
        fs::write(home.path().join(name), bytes).unwrap();
        let error = Project::open(home.path().join(name)).unwrap_err();
        assert!(matches!(error.diagnostics(), [only] if only.message.ends_with(what)), "{name}: {error}");
    }
}

#[test]
fn text_under_another_extension_is_source_if_it_declares_a_world() {
    let home = folder(&[("inn.txt", HEAD), ("notes.md", "# Notes\nworld building comes first\nactor and stage?")]);
    assert_eq!(Project::open(home.path().join("inn.txt")).unwrap().origin(), Origin::File);
    assert_eq!(faults(&home.path().join("notes.md")), [("foreign-file", 1, 1)]);
}
