//! A world with its pictures and style sheet.

use std::path::Path;

use dramaturg_engine::{World, tooling};
use dramaturg_project::Project;

/// The pictures that browsers show. A world that names any other file of its folder does not get it into a page.
const PICTURE_TYPES: [(&str, &str); 8] = [
    ("avif", "image/avif"),
    ("bmp", "image/bmp"),
    ("gif", "image/gif"),
    ("jpeg", "image/jpeg"),
    ("jpg", "image/jpeg"),
    ("png", "image/png"),
    ("svg", "image/svg+xml"),
    ("webp", "image/webp"),
];

/// A world, and the project that it was loaded from.
#[derive(Clone, Debug)]
pub struct Edition {
    pub project: Project,
    pub world: World,
}

/// A picture or a style sheet.
pub struct File {
    pub media_type: &'static str,
    pub bytes: Vec<u8>,
}

impl Edition {
    pub fn picture(&self, path: &str) -> Option<File> {
        self.file(path, &PICTURE_TYPES)
    }

    pub fn style_path(&self) -> Option<&str> {
        tooling::storyworld(&self.world).style.as_deref()
    }

    pub fn style(&self) -> Option<File> {
        self.file(self.style_path()?, &[("css", "text/css;charset=utf-8")])
    }

    fn file(&self, path: &str, types: &[(&str, &'static str)]) -> Option<File> {
        let extension = Path::new(path).extension()?;
        let &(_, media_type) = types.iter().find(|(known, _)| extension.eq_ignore_ascii_case(known))?;
        Some(File { media_type, bytes: self.project.file(path)? })
    }
}
