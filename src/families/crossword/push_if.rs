//! A conditional push without a branch.
//!
//! Where the condition is as good as random, a branch on it is often mispredicted. Always pushing, and then
//! dropping the item again by setting the length, avoids that.

pub(super) trait PushIf<T> {
    fn push_if(&mut self, condition: bool, item: T);
}

impl<T: Copy> PushIf<T> for Vec<T> {
    #[inline]
    fn push_if(&mut self, condition: bool, item: T) {
        let len = self.len();
        self.push(item);
        self.truncate(len + usize::from(condition));
    }
}
