//! The operators and the iterator that every bit set of this folder has.

/// Iterates over the members of a set in ascending order.
#[derive(Debug, Clone)]
pub(in crate::families::sudoku) struct Members<Set>(pub(super) Set);

/// Gives a bit set `&`, `|`, `-`, iteration and `collect`. `$single` makes the set of one member.
macro_rules! set_operations {
    ($set:ident of $member:ty, $single:path) => {
        impl $set {
            #[inline]
            pub fn is_empty(self) -> bool {
                self.0 == 0
            }

            /// Whether every member is in `other` too.
            pub fn is_within(self, other: Self) -> bool {
                (self - other).is_empty()
            }
        }

        impl std::ops::BitAnd for $set {
            type Output = Self;
            #[inline]
            fn bitand(self, other: Self) -> Self {
                Self(self.0 & other.0)
            }
        }

        impl std::ops::BitOr for $set {
            type Output = Self;
            #[inline]
            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        impl std::ops::Sub for $set {
            type Output = Self;
            #[inline]
            fn sub(self, other: Self) -> Self {
                Self(self.0 & !other.0)
            }
        }

        impl std::ops::BitOrAssign for $set {
            fn bitor_assign(&mut self, other: Self) {
                *self = *self | other;
            }
        }

        impl std::ops::SubAssign for $set {
            #[inline]
            fn sub_assign(&mut self, other: Self) {
                *self = *self - other;
            }
        }

        impl IntoIterator for $set {
            type Item = $member;
            type IntoIter = Members<Self>;
            fn into_iter(self) -> Members<Self> {
                Members(self)
            }
        }

        impl Iterator for Members<$set> {
            type Item = $member;
            fn next(&mut self) -> Option<$member> {
                let set = self.0;
                if set.is_empty() {
                    return None;
                }
                // This clears the lowest bit.
                self.0 = $set(set.0 & (set.0 - 1));
                Some(set.first())
            }
        }

        impl FromIterator<$member> for $set {
            fn from_iter<I: IntoIterator<Item = $member>>(members: I) -> Self {
                members.into_iter().fold(Self::NONE, |set, member| set | $single(member))
            }
        }
    };
}
pub(super) use set_operations;
