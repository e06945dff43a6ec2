//! Adding to a list on a condition that no branch predictor can guess.

pub(super) trait PushIf<T> {
    fn push_if(&mut self, condition: bool, item: T);
}

impl<T: Copy> PushIf<T> for Vec<T> {
    #[inline(always)]
    fn push_if(&mut self, condition: bool, item: T) {
        let len = self.len();
        self.push(item);
        self.truncate(len + usize::from(condition));
    }
}
