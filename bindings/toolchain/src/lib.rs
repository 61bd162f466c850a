//! The toolchain behind three exported functions. `toolchain.js` is the other half.
//!
//! The caller writes a request where [`dramaturg_input`] says, and [`dramaturg_call`] gives the length of the reply,
//! which lies at [`dramaturg_output`] until the next call. An instance holds the files of one project.

#![allow(unsafe_code, reason = "exporting a function by its own name is an unsafe attribute")]

mod message;
#[cfg(feature = "playground")]
mod playground;
mod toolchain;

use std::cell::RefCell;

use crate::toolchain::Toolchain;

thread_local! {
    static TOOLCHAIN: RefCell<Toolchain> = RefCell::default();
    /// The request, and then its reply.
    static MESSAGE: RefCell<Vec<u8>> = RefCell::default();
}

/// Makes room for the next request, and gives its address.
#[unsafe(no_mangle)]
pub extern "C" fn dramaturg_input(length: usize) -> *mut u8 {
    MESSAGE.set(vec![0; length]);
    MESSAGE.with_borrow_mut(Vec::as_mut_ptr)
}

/// Answers the request, and gives the reply's length.
#[unsafe(no_mangle)]
pub extern "C" fn dramaturg_call() -> usize {
    let input = MESSAGE.take();
    let answer = |(request, files)| TOOLCHAIN.with_borrow_mut(|toolchain| toolchain.answer(request, files));
    MESSAGE.set(message::write(message::read(&input).and_then(answer)));
    MESSAGE.with_borrow(Vec::len)
}

/// The address of the last reply.
#[unsafe(no_mangle)]
pub extern "C" fn dramaturg_output() -> *const u8 {
    MESSAGE.with_borrow(|message| message.as_ptr())
}
