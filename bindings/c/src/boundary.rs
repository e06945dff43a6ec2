//! Text, bytes and errors on their way to and from C. Every raw pointer is handled here.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::ptr;

use packgen_bridge::{Failure, Result, guarded};

/// A `const char *`. Only C can make one, and the header makes it promise NULL or a NUL-terminated
/// string that lasts for the call.
#[repr(transparent)]
pub(crate) struct Argument(*const c_char);

impl Argument {
    pub(crate) fn optional(&self, name: &str) -> Result<Option<&str>> {
        // SAFETY: see the type.
        let text = (!self.0.is_null()).then(|| unsafe { CStr::from_ptr(self.0) }.to_str());
        text.transpose().map_err(|cause| Failure::invalid(format_args!("`{name}` is not UTF-8: {cause}")))
    }

    pub(crate) fn get(&self, name: &str) -> Result<&str> {
        given(self.optional(name)?, name)
    }
}

/// A `const uint8_t *`, which only C can make.
#[repr(transparent)]
pub(crate) struct Bytes(*const u8);

impl Bytes {
    /// # Safety
    /// `length` is the one that came with the pointer.
    pub(crate) unsafe fn get(&self, length: usize) -> Result<&[u8]> {
        // A failed `ftell` gives such a length.
        if isize::try_from(length).is_err() {
            return Err(Failure::invalid("`length` is negative"));
        }
        // SAFETY: the header makes C promise that many bytes.
        given((!self.0.is_null()).then(|| unsafe { std::slice::from_raw_parts(self.0, length) }), "bytes")
    }
}

/// A `char *` that C owns until it hands it back, or NULL.
#[derive(Default)]
#[repr(transparent)]
pub(crate) struct Text(*mut c_char);

impl Drop for Text {
    fn drop(&mut self) {
        if !self.0.is_null() {
            // SAFETY: `answer_text` made it, and C hands it back once, unchanged.
            drop(unsafe { CString::from_raw(self.0) });
        }
    }
}

thread_local! {
    /// The cause and the message.
    static LAST_ERROR: RefCell<Option<[CString; 2]>> = const { RefCell::new(None) };
}

pub(crate) fn given<T>(pointer: Option<T>, name: &str) -> Result<T> {
    pointer.ok_or_else(|| Failure::invalid(format_args!("`{name}` is NULL")))
}

/// Runs a call. If it fails, this keeps why, and returns NULL, false or 0.
pub(crate) fn answer<T: Default>(work: impl FnOnce() -> Result<T>) -> T {
    let outcome = guarded(work);
    let error = outcome.as_ref().err().map(|failure| [failure.cause, &failure.message].map(c_string));
    // The slot is gone while a thread ends, when a destructor in C may still call.
    let _ = LAST_ERROR.try_with(|last| last.replace(error));
    outcome.unwrap_or_default()
}

pub(crate) fn answer_text(work: impl FnOnce() -> Result<String>) -> Text {
    answer(|| Ok(Text(CString::new(work()?).map_err(Failure::invalid)?.into_raw())))
}

pub(crate) fn answer_handle<T>(work: impl FnOnce() -> Result<T>) -> Option<Box<T>> {
    answer(|| Ok(Some(Box::new(work()?))))
}

/// The cause and the message of this thread's last error, or NULL twice.
pub(crate) fn last_error() -> [*const c_char; 2] {
    let kept = LAST_ERROR.try_with(|last| Some(last.borrow().as_ref()?.each_ref().map(|text| text.as_ptr())));
    kept.ok().flatten().unwrap_or([ptr::null(); 2])
}

/// A message may quote a NUL from JSON.
fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\\0")).unwrap_or_default()
}
