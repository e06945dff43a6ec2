use crate::base::id::LevelId;

#[test]
fn an_id_reads_back_from_its_text() {
    let id = LevelId::new('c', 0x00ab_cdef_0123_4567);
    assert_eq!(id.to_string(), "c00abcdef01234567");
    assert_eq!(LevelId::parse(&id.to_string()), Some(id));
    for text in ["", "c", "12345678901234567", "c+0abcdef01234567", "ä0abcdef01234567"] {
        assert_eq!(LevelId::parse(text), None, "{text}");
    }
}
