//! Knowing an output of this or an earlier release by how it starts.

use std::{fs::File, io::Read, path::Path};

use dramaturg::World;

/// Enough for the head of a page, up to its style sheet.
const START_BYTES: u64 = 64 * 1024;

/// What a command writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Save,
    CompiledWorld,
    PublishedPage,
    RehearsalPage,
}

impl Kind {
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Save => "a save",
            Self::CompiledWorld => "a compiled world",
            Self::PublishedPage => "a page from `publish`",
            Self::RehearsalPage => "a page from `rehearse`",
        }
    }

    /// The kind of an ordinary file, if it has one and can be read.
    pub(super) fn of(file: &Path) -> Option<Self> {
        let mut start = Vec::new();
        File::open(file).ok()?.take(START_BYTES).read_to_end(&mut start).ok()?;
        if World::is_compiled(&start) {
            return Some(Self::CompiledWorld);
        }
        // Line ends, indentation and the encoding may have changed on the way, and make no difference.
        let text: String = start.into_iter().filter(u8::is_ascii_graphic).map(char::from).collect();
        if text.starts_with(r#"{"dramaturg_save":"#) {
            return Some(Self::Save);
        }
        let head = text.strip_prefix("<!doctypehtml>")?.split("</head>").next()?;
        let is_sealed = head.contains(r#"<metahttp-equiv="Content-Security-Policy"content="default-src'none';"#);
        if is_sealed && head.contains(r#"<metaname="generator"content="Dramaturg"#) {
            Some(Self::PublishedPage)
        } else {
            (is_sealed && head.contains(":arehearsal</title>")).then_some(Self::RehearsalPage)
        }
    }
}
