//! `dramaturg._native`. Its documentation is in `python/dramaturg/_native.pyi`, where editors find it.

mod errors;
mod records;
mod report;
mod story;
mod values;
mod world;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        report::{Report, rehearse},
        story::Story,
        world::{Language, World, load},
    };

    #[pymodule_export]
    #[expect(non_upper_case_globals, reason = "Python's name for it")]
    const __version__: &str = env!("CARGO_PKG_VERSION");
}
