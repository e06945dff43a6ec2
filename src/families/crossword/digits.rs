//! Writes numbers by table, three digits at a time. A level's numbers have lengths that no branch can guess.
//! `itoa` takes three times as long, which is about 2% of a `klasse_4` pack.

/// The digits of each number below 1,000 with leading zeros, a byte each, the first in the lowest.
static GROUPS: [u32; 1000] = {
    let (mut groups, mut number) = ([0; 1000], 0);
    while number < 1000 {
        groups[number as usize] = (number / 100) | (number / 10 % 10) << 8 | (number % 10) << 16;
        number += 1;
    }
    groups
};

/// Appends the number and a comma.
#[inline(always)]
pub(super) fn write_with_comma(number: u32, out: &mut Vec<u8>) {
    if number >= 1_000_000 {
        return out.extend_from_slice(format!("{number},").as_bytes());
    }
    let [high, low] = [number / 1000, number % 1000].map(|group| u64::from(GROUPS[group as usize]));
    let six = high | low << 24;
    // The bit in the last digit keeps the one zero of 0.
    let zeros = (six | 1 << 40).trailing_zeros() / 8;
    let (text, end) = (six | u64::from_le_bytes(*b"000000,\0"), out.len() + 7 - zeros as usize);
    out.extend_from_slice(&(text >> (8 * zeros)).to_le_bytes());
    out.truncate(end);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_agree_with_plain_formatting() {
        for number in
            (0..=1_000_000).step_by(37).chain([1, 10, 100, 1000, 10_000, 100_000, 999_999, 1_000_000])
        {
            let mut written = Vec::new();
            write_with_comma(number, &mut written);
            assert_eq!(written, format!("{number},").as_bytes());
        }
    }
}
