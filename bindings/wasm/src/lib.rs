//! The functions of the C binding, and what JavaScript needs besides: room for their arguments, and
//! the message of a panic.

extern crate packgen_c;

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::ptr;

thread_local! {
    static PANIC: RefCell<Option<CString>> = const { RefCell::new(None) };
}

/// A module cannot print or unwind, so a panic only traps. From this call on, its message is kept.
#[unsafe(no_mangle)]
extern "C" fn packgen_keep_panics() {
    std::panic::set_hook(Box::new(|panic| PANIC.set(CString::new(panic.to_string()).ok())));
}

/// The message of the latest panic, or NULL.
#[unsafe(no_mangle)]
extern "C" fn packgen_panic_message() -> *const c_char {
    PANIC.with_borrow(|message| message.as_ref().map_or(ptr::null(), |message| message.as_ptr()))
}

/// Zeroed bytes, or NULL if memory is full.
#[unsafe(no_mangle)]
extern "C" fn packgen_room(length: usize) -> *mut u8 {
    let mut room = Vec::new();
    if room.try_reserve_exact(length).is_err() {
        return ptr::null_mut();
    }
    room.resize(length, 0_u8);
    Box::into_raw(room.into_boxed_slice()).cast()
}

/// # Safety
/// `room` came from `packgen_room(length)`.
#[unsafe(no_mangle)]
unsafe extern "C" fn packgen_room_free(room: *mut u8, length: usize) {
    // SAFETY: see above.
    drop(unsafe { Box::from_raw(ptr::slice_from_raw_parts_mut(room, length)) });
}
