use crate::base::cpu::{Width, limit};

#[test]
fn the_environment_limits_the_width() {
    let limit = |vectors: &str| limit(vectors.as_ref()).ok();
    assert_eq!([limit(""), limit("256")], [Some(Width::Bits256); 2]);
    assert_eq!(limit("128"), Some(Width::Bits128));
    assert_eq!(limit("0"), Some(Width::Plain));
    assert_eq!([limit("77"), limit("avx2")], [None; 2]);
}
