//! Translates Storytron storyworlds (`.stw`) into Dramaturg source that runs under `rules classic`.
//!
//! The file is read into a model (`stw`), whose scripts (`sappho`) are lowered (`lower`) to a tree of source
//! (`source`). That tree is then named, tidied and laid out in files (`write`).
//!
//! ```
//! let refusal = dramaturg_storytron::translate(b"<dictionary>").unwrap_err();
//! assert!(refusal.message.contains("cut short"));
//! ```

mod limits;
mod lower;
mod names;
#[cfg(test)]
mod random_worlds;
mod refusal;
mod sappho;
mod source;
mod stw;
mod write;
mod xml;

// The fixtures that both sorts of test share call the crate by its name.
#[cfg(test)]
extern crate self as dramaturg_storytron;

pub use refusal::Refusal;

/// A storyworld as a Dramaturg project.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Translation {
    /// Each source file's relative path and text, in the order in which they must load, which is also path order.
    pub files: Vec<(String, String)>,
    /// Each picture's path in the project, and its file name inside the storyworld's `NAME_rsc` folder. That name is
    /// always a single, plain path component.
    pub pictures: Vec<(String, String)>,
}

/// Translates the bytes of a `.stw` file, under the title "Storyworld" and with every picture that it names.
pub fn translate(bytes: &[u8]) -> Result<Translation, Refusal> {
    translate_named(bytes, "Storyworld", &|_| true)
}

/// Translates the bytes of a `.stw` file. The format holds no title, so the caller gives one. A picture for whose
/// file name `has_picture` is false is left out, as Storytron leaves it out.
pub fn translate_named(bytes: &[u8], title: &str, has_picture: &dyn Fn(&str) -> bool) -> Result<Translation, Refusal> {
    let text = xml::decode(bytes)?;
    xml::parse(&text)
        .and_then(|root| stw::read(&root))
        .and_then(|world| write::project(&world, title, has_picture))
        .map_err(|fault| fault.placed_in(&text))
}
