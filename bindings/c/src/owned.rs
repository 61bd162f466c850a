//! Memory that C owns. Each result is one block with an arena for all that it points to, so that
//! one function frees any of them.

use std::borrow::Cow;
use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;
use std::ptr::{self, null};

use bumpalo::Bump;

use crate::arguments::given;
use crate::status::{Outcome, Status, guard};

/// Lies just before the value that C is given.
#[repr(C, align(16))]
struct Header {
    release: unsafe fn(*mut Header),
}

#[repr(C)]
struct Block<T> {
    header: Header,
    value: T,
    arena: Arena,
}

/// Holds the strings, arrays and structs that a result points to.
#[derive(Default)]
pub(crate) struct Arena(Bump);

impl Arena {
    pub(crate) fn one<T: Copy>(&self, value: T) -> *const T {
        self.0.alloc(value)
    }

    pub(crate) fn array<T: Copy>(&self, items: impl IntoIterator<Item = T>) -> *const T {
        self.0.alloc_slice_copy(&items.into_iter().collect::<Vec<_>>()).as_ptr()
    }

    /// An array of pointers, so that `T` can grow without moving its neighbours.
    pub(crate) fn each<S, T: Copy>(&self, items: &[S], convert: impl Fn(&Self, &S) -> T) -> *const *const T {
        self.array(items.iter().map(|item| self.one(convert(self, item))))
    }

    pub(crate) fn bytes(&self, bytes: &[u8]) -> *const u8 {
        let copy = self.0.alloc_slice_fill_copy(bytes.len() + 1, 0);
        copy[..bytes.len()].copy_from_slice(bytes);
        copy.as_ptr()
    }

    pub(crate) fn text(&self, text: &str) -> *const c_char {
        self.bytes(without_nul(text).as_bytes()).cast()
    }

    pub(crate) fn optional_text(&self, text: Option<&str>) -> *const c_char {
        text.map_or(null(), |text| self.text(text))
    }

    pub(crate) fn texts(&self, texts: impl IntoIterator<Item = impl AsRef<str>>) -> Texts {
        let texts: Vec<_> = texts.into_iter().map(|text| self.text(text.as_ref())).collect();
        Texts { count: texts.len(), items: self.array(texts) }
    }
}

/// One string.
#[repr(C)]
pub struct Text {
    pub text: *const c_char,
}

/// A list of strings.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Texts {
    pub items: *const *const c_char,
    pub count: usize,
}

/// A NUL in a world's text would cut the C string short.
pub(crate) fn without_nul(text: &str) -> Cow<'_, str> {
    if text.contains('\0') { text.replace('\0', "\u{FFFD}").into() } else { text.into() }
}

/// Makes a value that `dramaturg_free` can release.
pub(crate) fn own<T>(make: impl FnOnce(&Arena) -> Outcome<T>) -> Outcome<*mut T> {
    unsafe fn release<T>(header: *mut Header) {
        drop(unsafe { Box::from_raw(header.cast::<Block<T>>()) });
    }
    const { assert!(std::mem::offset_of!(Block<T>, value) == size_of::<Header>()) };
    let arena = Arena::default();
    let value = make(&arena)?;
    let block = Box::into_raw(Box::new(Block { header: Header { release: release::<T> }, value, arena }));
    Ok(unsafe { &raw mut (*block).value })
}

/// Runs the body of a function that gives C something to own.
pub(crate) fn give<T>(out: Option<&mut MaybeUninit<*mut T>>, make: impl FnOnce(&Arena) -> Outcome<T>) -> Status {
    guard(|| {
        let out = given("out", out)?.write(ptr::null_mut());
        *out = own(make)?;
        Ok(())
    })
}

/// Runs the body of a function whose result C may decline, by passing NULL.
pub(crate) fn tell<T>(out: Option<&mut MaybeUninit<T>>, make: impl FnOnce() -> Outcome<T>) -> Status {
    guard(|| {
        let value = make()?;
        if let Some(out) = out {
            out.write(value);
        }
        Ok(())
    })
}

/// Releases a world, a story, or anything else that this library gave you through a pointer to a
/// pointer, with all that it points to. NULL is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn dramaturg_free(owned: *mut c_void) {
    if !owned.is_null() {
        guard(|| unsafe {
            let header = owned.cast::<Header>().sub(1);
            ((*header).release)(header);
            Ok(())
        });
    }
}
