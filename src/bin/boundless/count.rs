//! Numbers of generations, as people type and read them.

use boundless_life::BigUint;
use boundless_model::pattern::LIMIT_BITS;

/// Parses `1000000`, `1,000,000`, `1e6`, `2.5e6` or `2^40`.
///
/// A count past the limit is well formed, so it is not wrong usage: it comes out just past the
/// limit, without being worked out, and the universe refuses it.
pub fn parse(text: &str) -> Result<BigUint, &'static str> {
    value(&text.trim().to_ascii_lowercase())
        .ok_or("write a whole number such as 1000000, 1,000,000, 1e6 or 2^40")
}

/// [`parse`] for a count that cannot be zero.
pub fn parse_positive(text: &str) -> Result<BigUint, &'static str> {
    Some(parse(text)?).filter(|count| count.bits() > 0).ok_or("it must be at least 1")
}

fn value(text: &str) -> Option<BigUint> {
    if let Some((base, exponent)) = text.split_once('^') {
        return Some(power(whole(base)?, &whole(exponent)?));
    }
    let Some((mantissa, exponent)) = text.split_once('e') else { return whole(text) };
    let (units, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let exponent = whole(exponent.strip_prefix('+').unwrap_or(exponent))?;
    let zeros = (exponent >= fraction.len().into()).then(|| exponent - fraction.len())?;
    Some(whole(&format!("{units}{fraction}"))? * power(10u8.into(), &zeros))
}

/// Digits, perhaps in groups of three. `1,5` might mean one and a half, so it is refused.
fn whole(text: &str) -> Option<BigUint> {
    let digits = text.replace([',', '_'], "");
    let is_grouped = text.split(',').skip(1).all(|group| group.len() == 3);
    (is_grouped && digits.bytes().all(|byte| byte.is_ascii_digit())).then(|| digits.parse().ok())?
}

fn power(base: BigUint, exponent: &BigUint) -> BigUint {
    let enough = LIMIT_BITS + 1;
    let base = base.min(BigUint::from(1u8) << enough);
    base.pow(u32::try_from(exponent).map_or(enough, |exponent| exponent.min(enough)))
}

/// A number with commas between its thousands.
pub fn grouped(number: &impl ToString) -> String {
    let mut text = number.to_string();
    let first = usize::from(text.starts_with('-')) + 1;
    for place in (first..text.len().saturating_sub(2)).rev().step_by(3) {
        text.insert(place, ',');
    }
    text
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;

    #[test]
    fn counts_are_read_as_the_page_reads_them() {
        let cases: Value = include_str!("../../../tests/counts.json").parse().unwrap();
        let read = |text: &Value| parse(text.as_str().unwrap()).ok().map(|count| count.to_string());
        for (count, texts) in cases["read"].as_object().unwrap() {
            for text in texts.as_array().unwrap() {
                assert_eq!(read(text).as_ref(), Some(count), "{text}");
            }
        }
        for text in cases["refused"].as_array().unwrap() {
            assert_eq!(read(text), None, "{text}");
        }
    }

    #[test]
    fn a_vast_power_is_past_the_limit_at_once() {
        assert!(parse("9^99999999999999").unwrap().bits() > 1001);
    }

    #[test]
    fn thousands_are_grouped() {
        assert_eq!(
            [0, -123, 1000, -123_456].map(|n| grouped(&n)),
            ["0", "-123", "1,000", "-123,456"]
        );
    }
}
