//! Just enough JSON for snapshots, as work that can stop.
//!
//! Every embed carries this code, and a general library would bring floats, their printing and
//! maps with it. Here a number stays the text that it was written as.

use std::fmt::Write;

use crate::format::utf8_piece;
use crate::task::{Stint, reserve};

/// Nesting beyond this is refused, which bounds the stack when a value is dropped.
const DEEPEST: usize = 16;
/// The most bytes that are passed over at once.
const STRIDE: usize = 4096;

#[derive(Debug, PartialEq)]
pub enum Json {
    /// A number, `true`, `false` or `null`, as written.
    Literal(String),
    Text(String),
    List(Vec<Json>),
    /// Each field's name, then its value.
    Object(Vec<Json>),
}

impl Json {
    /// The value that `bytes` start with, and what follows it. `None` if they are not JSON.
    pub async fn parse(mut bytes: &[u8]) -> Option<(Self, &[u8])> {
        // The lists and objects that are open, each with the mark that will close it.
        let mut open: Vec<(u8, Vec<Self>)> = Vec::new();
        let (mut is_after_item, mut stint) = (false, Stint::default());
        loop {
            stint.spend(2).await;
            let (&first, rest) = bytes.split_first()?;
            let awaits_value = matches!(open.last(), Some((b'}', items)) if items.len() % 2 == 1);
            let token = std::mem::replace(&mut bytes, rest);
            let value = match first {
                _ if first.is_ascii_whitespace() => continue,
                b',' | b':' if is_after_item && awaits_value == (first == b':') => {
                    is_after_item = false;
                    continue;
                }
                b']' | b'}' if !awaits_value => {
                    let (mark, items) = open.pop()?;
                    (mark == first && (is_after_item || items.is_empty())).then_some(())?;
                    if mark == b']' { Self::List(items) } else { Self::Object(items) }
                }
                _ if is_after_item => return None,
                b'[' | b'{' if open.len() < DEEPEST => {
                    open.push((if first == b'[' { b']' } else { b'}' }, Vec::new()));
                    continue;
                }
                b'"' => Self::Text(string(&mut bytes, &mut stint).await?),
                _ => {
                    let in_word =
                        |byte: &&u8| byte.is_ascii_alphanumeric() || b"+-.".contains(byte);
                    let length = token.iter().take(STRIDE).take_while(in_word).count();
                    bytes = &token[length..];
                    let word = str::from_utf8(&token[..length]).ok().filter(|_| length > 0)?;
                    Self::Literal(word.into())
                }
            };
            let Some((mark, items)) = open.last_mut() else { return Some((value, bytes)) };
            if *mark == b'}' && items.len() % 2 == 0 && !matches!(value, Self::Text(_)) {
                return None;
            }
            if items.len() == items.capacity() && items.len() >= STRIDE {
                reserve(2 * size_of_val(&items[..])).await;
            }
            items.push(value);
            is_after_item = true;
        }
    }

    /// The field of this name, unless it is missing or null.
    pub fn get(&self, name: &str) -> Option<&Self> {
        let Self::Object(items) = self else { return None };
        let [_, value] = items.as_chunks().0.iter().find(|[key, _]| key.as_str() == Some(name))?;
        (!matches!(value, Self::Literal(word) if word == "null")).then_some(value)
    }

    /// A string's content, or a number's digits.
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::Literal(text) | Self::Text(text) => Some(text),
            _ => None,
        }
    }
}

/// `text` as it is written between quotes.
pub fn escaped(mut text: &str) -> String {
    let mut escaped = String::with_capacity(text.len() + text.len() / 8);
    while let Some(at) = text.bytes().position(|byte| matches!(byte, b'"' | b'\\' | ..b' ')) {
        escaped += &text[..at];
        match text.as_bytes()[at] {
            b'\n' => escaped += "\\n",
            byte @ ..b' ' => _ = write!(escaped, "\\u{byte:04x}"),
            byte => escaped.extend(['\\', byte.into()]),
        }
        text = &text[at + 1..];
    }
    escaped + text
}

/// Reads a string from after its opening quote. It is measured first, since it may be most of a
/// large file.
async fn string(bytes: &mut &[u8], stint: &mut Stint) -> Option<String> {
    let is_special = |byte: &u8| matches!(byte, b'"' | b'\\');
    let mut length = 0;
    loop {
        let ahead = bytes.get(length..)?.iter().take(STRIDE);
        let plain = ahead.take_while(|byte| !is_special(byte)).count();
        length += plain;
        match bytes.get(length)? {
            b'"' => break,
            b'\\' => length += 2,
            _ => {}
        }
        stint.spend(1 + plain / 64).await;
    }
    if length > STRIDE {
        reserve(length).await;
    }
    let (mut text, mut rest) = (String::with_capacity(length), &bytes[..length]);
    *bytes = &bytes[length + 1..];
    while !rest.is_empty() {
        let piece = utf8_piece(rest);
        let plain = piece.iter().position(is_special).unwrap_or(piece.len());
        text += take(&mut rest, plain)?;
        if plain < piece.len() {
            text.push(escape(&mut rest)?);
        }
        stint.spend(1 + plain / 64).await;
    }
    Some(text)
}

/// Reads a backslash and what it introduces.
fn escape(bytes: &mut &[u8]) -> Option<char> {
    Some(match take(bytes, 2)?.as_bytes()[1] {
        b'n' => '\n',
        b'r' => '\r',
        b't' => '\t',
        b'b' => '\u{8}',
        b'f' => '\u{c}',
        byte @ (b'"' | b'\\' | b'/') => byte.into(),
        b'u' => {
            let first = u16::from_str_radix(take(bytes, 4)?, 16).ok()?;
            return char::from_u32(first.into()).or_else(|| {
                let second = u16::from_str_radix(take(bytes, 6)?.strip_prefix("\\u")?, 16).ok()?;
                char::decode_utf16([first, second]).next()?.ok()
            });
        }
        _ => return None,
    })
}

fn take<'a>(bytes: &mut &'a [u8], count: usize) -> Option<&'a str> {
    let (taken, rest) = bytes.split_at_checked(count)?;
    *bytes = rest;
    str::from_utf8(taken).ok()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::task::complete;

    fn parse(text: &str) -> Option<Json> {
        complete(Json::parse(text.as_bytes())).map(|(json, _)| json)
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn text_crosses_to_and_from_another_json_library(
            characters: Vec<char>,
            copies in prop::sample::select(vec![1, 1, 1, 300]),
            number: i64,
        ) {
            let text = String::from_iter(characters).repeat(copies);
            let quoted = format!("\"{}\"", escaped(&text));
            prop_assert_eq!(&serde_json::from_str::<String>(&quoted)?, &text);

            let list = vec![Json::Text(text.clone()), Json::Literal(number.to_string())];
            let ours = Json::Object(vec![Json::Text(text.clone()), Json::List(list)]);
            let theirs = serde_json::json!({ &text: [text, number] });
            prop_assert_eq!(parse(&format!("{theirs:#}")), Some(ours));
        }
    }

    #[test]
    fn surrogate_pairs_are_joined() {
        assert_eq!(parse(r#""\u00e9\ud83d\ude00""#), Some(Json::Text("é😀".into())));
    }

    #[test]
    fn broken_json_is_refused() {
        let deep = "[".repeat(100_000);
        let lists = ["", "[1,]", "[,1]", "[1 2]", "[1:2]", "[1}", "]", &deep];
        let objects =
            ["{", r#"{"a"}"#, r#"{"a":}"#, r#"{"a",1}"#, r#"{"a":1,}"#, "{1:2}", "{[]:2}"];
        let strings = [r#""\ud83d""#, r#""\é""#, r#""a\""#, r#""a\"#];
        for text in [&lists[..], &objects, &strings].concat() {
            assert_eq!(parse(text), None, "{text:.20}");
        }
    }
}
