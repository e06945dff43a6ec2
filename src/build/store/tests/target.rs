use crate::build::is_windows_device;

#[test]
fn the_devices_of_windows_are_known_with_any_ending() {
    for name in ["aux", "out/AUX.jsonl.zst", "nul.csv", "com1.json", "LPT9"] {
        assert!(is_windows_device(name.as_ref()), "{name}");
    }
    for name in ["auxiliary.csv", "aux/a.csv", "com10", "com", "a.con"] {
        assert!(!is_windows_device(name.as_ref()), "{name}");
    }
}
