mod backends;

use super::{Backend, Half, Vector, with_vectors};
use crate::base::cpu::{on_each_width, same_on_each_width};
use crate::base::rng::Rng;
