//! Every diagnostic code, with its explanation and an example.

/// What a diagnostic code means.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// The stable code.
    pub code: &'static str,
    /// What it means and how to mend it.
    pub text: &'static str,
    /// Source that draws it.
    pub example: &'static str,
}

/// Explains a diagnostic code.
pub fn explain(code: &str) -> Option<Explanation> {
    let text = "A storyworld needs one `world` declaration.";
    (code == "no-world").then_some(Explanation { code: "no-world", text, example: "" })
}
