//! Dramaturg for C. The comments on what is public here become `include/dramaturg.h`.

#![allow(unsafe_code, reason = "C hands over raw pointers")]
#![allow(clippy::missing_safety_doc, reason = "the top of the header has the rules for every function")]

#[cfg(panic = "abort")]
compile_error!("the C library turns panics into errors, which takes `panic = \"unwind\"`");

mod arguments;
pub mod deciding;
pub mod declarations;
pub mod languages;
pub mod notices;
pub mod offers;
pub mod owned;
pub mod pages;
pub mod recordings;
pub mod saves;
pub mod spawning;
pub mod status;
pub mod steps;
pub mod story;
pub mod travel;
pub mod values;
pub mod views;
pub mod world;

/// The library's version, such as "0.1.0". Do not free it.
#[unsafe(no_mangle)]
pub extern "C" fn dramaturg_version() -> *const std::ffi::c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
