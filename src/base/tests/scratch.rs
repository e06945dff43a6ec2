use crate::base::scratch::with_scratch;

#[test]
fn memory_is_kept_for_the_next_call_and_a_nested_call_gets_its_own() {
    with_scratch(|outer: &mut Vec<char>| {
        outer.push('a');
        with_scratch(|inner: &mut Vec<char>| assert!(inner.is_empty()));
    });
    with_scratch(|again: &mut Vec<char>| assert_eq!(again, &['a']));
}
