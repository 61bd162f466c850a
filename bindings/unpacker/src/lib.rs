//! Unpacks LZMA, which browsers cannot, and which packs the engine into 30% less than their own formats do.
//!
//! `web/src/lzma.js` is the caller.

#![allow(unsafe_code, reason = "exporting a function by its own name is an unsafe attribute")]

use std::{cell::RefCell, io::Read};

use lzma_rust2::LzmaReader;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
}

/// Makes the buffer this long, keeping what it holds, and gives its address.
#[unsafe(no_mangle)]
pub extern "C" fn buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Replaces the `.lzma` file in the buffer with what it holds, and gives the length of that, or 0 if it is damaged.
#[unsafe(no_mangle)]
pub extern "C" fn unpack() -> usize {
    let packed = BUFFER.take();
    let reader = LzmaReader::new_mem_limit(packed.as_slice(), u32::MAX, None);
    BUFFER.with_borrow_mut(|buffer| reader.and_then(|mut reader| reader.read_to_end(buffer)).unwrap_or(0))
}
