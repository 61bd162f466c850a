//! Worlds in zips and in memory.

use std::{
    fs,
    io::{Cursor, Write},
};

use dramaturg_project::{Contents, Origin, Project, bundled};
use zip::{ZipWriter, write::SimpleFileOptions};

const WORLD: &[u8] = "world \"Quay\" { protagonist Ann; picture \"art/quáy.png\" }
stage Quay { }
actor Ann { location Quay }"
    .as_bytes();

fn zip_of(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        writer.start_file(*path, SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn refusal(zip: &[u8]) -> String {
    let opened = Contents::from_zip("quay.zip", zip).and_then(|contents| contents.into_world("quay.zip"));
    opened.unwrap_err().diagnostics()[0].message.clone()
}

/// Changes the size that the zip's directory gives its first file.
fn claiming(size: u32, mut zip: Vec<u8>) -> Vec<u8> {
    let directory = zip.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    zip[directory + 24..][..4].copy_from_slice(&size.to_le_bytes());
    zip
}

#[test]
fn a_bundled_world_comes_back_from_a_zip_whole() {
    let (name, folder) = (bundled()[0], tempfile::tempdir().unwrap());
    let (contents, path) = (Contents::bundled(name).unwrap(), folder.path().join("World.ZIP"));
    fs::write(&path, contents.to_zip("Top")).unwrap();
    let read = Contents::from_zip("a.zip", &fs::read(&path).unwrap()).unwrap();
    assert_eq!(read.into_world("a.zip").unwrap(), ("Top".to_owned(), contents));

    let (zipped, own) = (Project::open(&path).unwrap(), Project::bundled(name).unwrap());
    let texts = |project: &Project| project.sources().iter().map(|source| source.text.clone()).collect::<Vec<_>>();
    assert_eq!((zipped.origin(), texts(&zipped)), (Origin::Memory, texts(&own)));
    assert_eq!(zipped.load().unwrap().warnings, []);
}

#[test]
fn zips_as_other_systems_write_them_give_the_same_world() {
    let variants: [&[(&str, &[u8])]; 4] = [
        &[("world.drama", WORLD), ("art/quáy.png", b"P")],
        &[("./world.drama", WORLD), ("./art/qua\u{301}y.png", b"P")],
        &[("Quay\\world.drama", WORLD), ("Quay\\art\\quáy.png", b"P")],
        &[("Quay/world.drama", WORLD), ("Quay/art/quáy.png", b"P"), ("__MACOSX/Quay/._world.drama", b"\0")],
    ];
    for files in variants {
        let (_, contents) = Contents::from_zip("quay.zip", &zip_of(files)).unwrap().into_world("quay.zip").unwrap();
        let project = Project::in_memory(contents).unwrap();
        assert_eq!(project.sources()[0].name, "world.drama");
        assert_eq!(project.file("./art/quáy.png").as_deref(), Some(&b"P"[..]));
        assert!(!project.has_file("art/Quáy.png") && !project.has_file("/art/quáy.png"));
    }
}

#[test]
fn a_path_that_leads_out_is_refused() {
    for path in ["../a.drama", "Quay/../../a.png", "/tmp/a.drama", "C:/a.drama", "..\\a.drama"] {
        assert!(refusal(&zip_of(&[("world.drama", WORLD), (path, b"")])).ends_with("which leads out of it"), "{path}");
    }
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    writer.add_symlink("world.drama", "../other.drama", SimpleFileOptions::default()).unwrap();
    assert_eq!(refusal(writer.finish().unwrap().get_ref()), "`quay.zip` holds `world.drama`, which leads out of it");
}

#[test]
fn damage_is_refused_or_harmless() {
    let zip = zip_of(&[("world.drama", WORLD)]);
    for at in 0..zip.len() {
        assert_eq!(refusal(&zip[..at]), "`quay.zip` is damaged, or is not a zip");
        let mut changed = zip.clone();
        changed[at] ^= 0x10;
        let read = Contents::from_zip("quay.zip", &changed).unwrap_or_default();
        assert!(read.iter().all(|(_, bytes)| bytes == WORLD), "byte {at}");
    }
}

#[test]
fn a_size_is_checked_before_unpacking_and_held_to_afterwards() {
    let zip = zip_of(&[("world.drama", WORLD)]);
    assert_eq!(refusal(&claiming(300_000_000, zip.clone())), "`quay.zip` unpacks to more than 256 MB");
    assert_eq!(refusal(&claiming(5, zip)), "`quay.zip` is damaged, or is not a zip");
}

#[test]
fn a_zip_must_hold_one_world() {
    assert_eq!(refusal(&zip_of(&[("notes.txt", b"")])), "there is no world in `quay.zip`");
    assert_eq!(refusal(&zip_of(&[("a.stw", b""), ("b.stw", b"")])), "`quay.zip` holds more than one Storytron world");
    assert_eq!(refusal(&zip_of(&[("a.drama", WORLD), ("./a.drama", b"")])), "`quay.zip` holds `./a.drama` twice");
}

#[test]
fn the_starter_in_memory_is_the_one_on_disk() {
    let folder = tempfile::tempdir().unwrap();
    dramaturg_project::create(folder.path(), "Harbour", "harbour-1").unwrap();
    let in_memory = Project::in_memory(Contents::starter("Harbour", "harbour-1")).unwrap();
    assert_eq!(in_memory.sources(), Project::open(folder.path()).unwrap().portable().sources());
}
