//! Working memory that each thread keeps from one level to the next.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::collections::BTreeMap;

thread_local! {
    static KEPT: RefCell<BTreeMap<TypeId, Box<dyn Any>>> = const { RefCell::new(BTreeMap::new()) };
}

/// Lends `work` this thread's `S`, which holds whatever earlier work left in it.
///
/// Setting up a solver takes longer than checking a level with it, so it pays to keep one.
pub(crate) fn with_scratch<S: Default + 'static, T>(work: impl FnOnce(&mut S) -> T) -> T {
    // The value leaves the map while it is in use, so a nested call or a panic cannot spoil it.
    let kept = KEPT.with_borrow_mut(|kept| kept.remove(&TypeId::of::<S>()));
    let mut scratch: Box<S> = kept.and_then(|kept| kept.downcast().ok()).unwrap_or_default();
    let result = work(&mut scratch);
    KEPT.with_borrow_mut(|kept| kept.insert(TypeId::of::<S>(), scratch));
    result
}
