//! The functions of the C binding, and room for their arguments, since JavaScript has no `malloc`.

extern crate packgen_c;

use std::ptr;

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
