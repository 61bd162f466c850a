//! The protocol behind plain exported functions. `web/src/runtime.js` is the other half.
//!
//! The caller writes its bytes where [`dramaturg_input`] says, and calls a function. That gives the
//! length of a JSON reply, which lies at [`dramaturg_output`] until the next call.

#![allow(unsafe_code, reason = "exporting a function by its own name is an unsafe attribute")]

mod handles;

use std::cell::RefCell;

use dramaturg_protocol::{Failure, reply};
use serde_json::Value as Json;

use crate::handles::Handles;

/// `publish` looks for this, so that it never pairs a world with another release's engine.
#[cfg(target_family = "wasm")]
#[unsafe(link_section = "dramaturg-release")]
#[used]
static RELEASE: [u8; LABEL.len()] = *LABEL.as_bytes().first_chunk().unwrap();
#[cfg(target_family = "wasm")]
const LABEL: &str = concat!("dramaturg runtime ", env!("CARGO_PKG_VERSION"), ";");

thread_local! {
    static HANDLES: RefCell<Handles> = RefCell::default();
    static INPUT: RefCell<Vec<u8>> = RefCell::default();
    static OUTPUT: RefCell<String> = RefCell::default();
}

fn answer(respond: impl FnOnce(&mut Handles, Vec<u8>) -> Result<Json, Failure>) -> usize {
    OUTPUT.set(reply(HANDLES.with_borrow_mut(|handles| respond(handles, INPUT.take()))));
    OUTPUT.with_borrow(String::len)
}

/// Makes room for the next call's input, and gives its address.
#[unsafe(no_mangle)]
pub extern "C" fn dramaturg_input(length: usize) -> *mut u8 {
    INPUT.set(vec![0; length]);
    INPUT.with_borrow_mut(Vec::as_mut_ptr)
}

/// The address of the last reply.
#[unsafe(no_mangle)]
pub extern "C" fn dramaturg_output() -> *const u8 {
    OUTPUT.with_borrow(|output| output.as_ptr())
}

/// Opens the compiled world in the input. The reply holds its handle.
#[unsafe(no_mangle)]
pub extern "C" fn dramaturg_open_world() -> usize {
    answer(|handles, bytes| handles.open_world(&bytes))
}

/// Starts a story for a host. The reply holds its handle.
#[unsafe(no_mangle)]
pub extern "C" fn dramaturg_open_story(world: u32, seed: u64) -> usize {
    answer(|handles, _| handles.open_story(world, seed))
}

/// Starts a story for the web player. The reply holds its handle.
#[unsafe(no_mangle)]
pub extern "C" fn dramaturg_open_reader(world: u32, seed: u64) -> usize {
    answer(|handles, _| handles.open_reader(world, seed))
}

/// Answers the request in the input.
#[unsafe(no_mangle)]
pub extern "C" fn dramaturg_call(handle: u32) -> usize {
    answer(|handles, request| handles.call(handle, &request))
}

/// Copies what a handle stands for. The reply holds the copy's handle.
#[unsafe(no_mangle)]
pub extern "C" fn dramaturg_clone(handle: u32) -> usize {
    answer(|handles, _| handles.copy(handle))
}

/// Frees what a handle stands for, if anything. Stories outlive their world's handle.
#[unsafe(no_mangle)]
pub extern "C" fn dramaturg_close(handle: u32) {
    HANDLES.with_borrow_mut(|handles| handles.close(handle));
}
