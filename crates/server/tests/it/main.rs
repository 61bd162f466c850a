mod http;
mod play;
mod publish;
mod studio;

use std::{fs, path::Path};

use dramaturg_project::Project;
use dramaturg_server::Edition;

fn edition(world: &Path) -> Edition {
    let project = Project::open(world).unwrap();
    Edition { world: project.load().unwrap().world, project }
}

fn ferry() -> Edition {
    edition(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/ferry"))
}

/// A world of these files, which last as long as the folder does.
fn written(files: &[(&str, &str)]) -> (tempfile::TempDir, Edition) {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let edition = edition(folder.path());
    (folder, edition)
}
