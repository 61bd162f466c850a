//! Checks on what C passes in. Each takes the parameter's name, for its message.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;

use crate::status::{Failure, Outcome, Status};

pub(crate) fn bad(name: &str, fault: &str) -> Failure {
    Failure(Status::BadArgument, format!("`{name}` {fault}"))
}

pub(crate) fn given<T>(name: &str, argument: Option<T>) -> Outcome<T> {
    argument.ok_or_else(|| bad(name, "is NULL"))
}

/// # Safety
/// `pointer` is null or a C string that outlives `'a`.
pub(crate) unsafe fn optional_text<'a>(name: &str, pointer: *const c_char) -> Outcome<Option<&'a str>> {
    let text = (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) }.to_str());
    text.transpose().map_err(|_| bad(name, "is not UTF-8"))
}

/// # Safety
/// As for [`optional_text`].
pub(crate) unsafe fn text<'a>(name: &str, pointer: *const c_char) -> Outcome<&'a str> {
    given(name, unsafe { optional_text(name, pointer) }?)
}

/// # Safety
/// `pointer` is null or has `count` items that outlive `'a`.
pub(crate) unsafe fn array<'a, T>(name: &str, pointer: *const T, count: usize) -> Outcome<&'a [T]> {
    match count {
        0 => Ok(&[]),
        _ if pointer.is_null() => Err(bad(name, "is NULL")),
        _ if count > isize::MAX as usize / size_of::<T>() => Err(bad(name, "cannot be that long")),
        _ => Ok(unsafe { std::slice::from_raw_parts(pointer, count) }),
    }
}

/// C can put any number in an enum, which Rust must not take as one until it has looked.
///
/// # Safety
/// `argument` is initialised, and `T` is a `#[repr(u32)]` enum numbered from 0 to `last`.
pub(crate) unsafe fn member<T: Copy>(name: &str, argument: MaybeUninit<T>, last: u32) -> Outcome<T> {
    match unsafe { argument.as_ptr().cast::<u32>().read() } {
        number if number <= last => Ok(unsafe { argument.assume_init() }),
        number => Err(bad(name, &format!("cannot be {number}"))),
    }
}
