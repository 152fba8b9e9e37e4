//! Just enough JSON for snapshots.
//!
//! Every embed carries this code, and a general library would bring floats, their printing and
//! maps with it. Here a number stays the text that it was written as.

use std::fmt::{self, Display, Write};

/// Nesting beyond this is refused, which bounds the stack.
const DEEPEST: u32 = 16;

#[derive(Debug, PartialEq)]
pub enum Json {
    /// A number, `true`, `false` or `null`, as written.
    Literal(String),
    Text(String),
    List(Vec<Json>),
    Object(Vec<(String, Json)>),
}

impl Json {
    /// The value that is the whole of `text`, or `None` if it is not JSON.
    pub fn parse(text: &str) -> Option<Self> {
        let mut reader = Reader(text);
        reader.value(DEEPEST).filter(|_| reader.0.trim_ascii().is_empty())
    }

    pub fn text(value: &dyn Display) -> Self {
        Self::Text(value.to_string())
    }

    pub fn object(fields: Vec<(&str, Self)>) -> Self {
        Self::Object(fields.into_iter().map(|(name, value)| (name.to_owned(), value)).collect())
    }

    /// The field of this name, unless it is missing or null.
    pub fn get(&self, name: &str) -> Option<&Self> {
        let Self::Object(fields) = self else { return None };
        let (_, value) = fields.iter().find(|(found, _)| found == name)?;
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

impl Display for Json {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let comma = |index: usize| if index == 0 { "" } else { "," };
        match self {
            Self::Literal(text) => f.write_str(text),
            Self::Text(text) => quote(f, text),
            Self::List(items) => {
                f.write_char('[')?;
                for (index, item) in items.iter().enumerate() {
                    write!(f, "{}{item}", comma(index))?;
                }
                f.write_char(']')
            }
            Self::Object(fields) => {
                f.write_char('{')?;
                for (index, (name, value)) in fields.iter().enumerate() {
                    f.write_str(comma(index))?;
                    quote(f, name)?;
                    write!(f, ":{value}")?;
                }
                f.write_char('}')
            }
        }
    }
}

fn quote(f: &mut fmt::Formatter<'_>, mut text: &str) -> fmt::Result {
    f.write_char('"')?;
    while let Some(at) = text.bytes().position(|byte| matches!(byte, b'"' | b'\\' | ..b' ')) {
        f.write_str(&text[..at])?;
        match text.as_bytes()[at] {
            b'\n' => f.write_str("\\n"),
            byte @ ..b' ' => write!(f, "\\u{byte:04x}"),
            byte => write!(f, "\\{}", char::from(byte)),
        }?;
        text = &text[at + 1..];
    }
    write!(f, "{text}\"")
}

/// The text that is still to be read.
struct Reader<'a>(&'a str);

impl<'a> Reader<'a> {
    fn eat(&mut self, mark: char) -> bool {
        self.0.trim_ascii_start().strip_prefix(mark).map(|rest| self.0 = rest).is_some()
    }

    fn value(&mut self, depth: u32) -> Option<Json> {
        let depth = depth.checked_sub(1)?;
        if self.eat('"') {
            self.string().map(Json::Text)
        } else if self.eat('[') {
            let mut items = Vec::new();
            while self.more(']', items.is_empty())? {
                items.push(self.value(depth)?);
            }
            Some(Json::List(items))
        } else if self.eat('{') {
            let mut fields = Vec::new();
            while self.more('}', fields.is_empty())? {
                let Json::Text(name) = self.value(depth)? else { return None };
                self.eat(':').then_some(())?;
                fields.push((name, self.value(depth)?));
            }
            Some(Json::Object(fields))
        } else {
            let text = self.0.trim_ascii_start();
            let in_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"+-.".contains(byte);
            let (word, rest) = text.split_at(text.bytes().take_while(in_word).count());
            self.0 = rest;
            (!word.is_empty()).then(|| Json::Literal(word.to_owned()))
        }
    }

    /// Whether another item comes before `close`.
    fn more(&mut self, close: char, first: bool) -> Option<bool> {
        if self.eat(close) { Some(false) } else { (first || self.eat(',')).then_some(true) }
    }

    /// Reads from after the opening quote.
    fn string(&mut self) -> Option<String> {
        let mut text = String::new();
        loop {
            let plain = self.0.bytes().position(|byte| matches!(byte, b'"' | b'\\'))?;
            text.push_str(self.take(plain)?);
            if self.take(1)? == "\"" {
                return Some(text);
            }
            text.push(match self.take(1)?.as_bytes()[0] {
                b'n' => '\n',
                b'r' => '\r',
                b't' => '\t',
                b'b' => '\u{8}',
                b'f' => '\u{c}',
                b'u' => self.escaped_character()?,
                byte @ (b'"' | b'\\' | b'/') => byte.into(),
                _ => return None,
            });
        }
    }

    fn escaped_character(&mut self) -> Option<char> {
        let first = u16::from_str_radix(self.take(4)?, 16).ok()?;
        char::from_u32(first.into()).or_else(|| {
            let second = u16::from_str_radix(self.take(6)?.strip_prefix("\\u")?, 16).ok()?;
            char::decode_utf16([first, second]).next()?.ok()
        })
    }

    fn take(&mut self, bytes: usize) -> Option<&'a str> {
        let (taken, rest) = self.0.split_at_checked(bytes)?;
        self.0 = rest;
        Some(taken)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn text_crosses_to_and_from_another_json_library(characters: Vec<char>, number: i64) {
            let text = String::from_iter(characters);
            let list = vec![Json::Text(text.clone()), Json::Literal(number.to_string())];
            let ours = Json::object(vec![(&text, Json::List(list))]);
            let theirs = serde_json::json!({ &text: [text, number] });
            prop_assert_eq!(&ours.to_string().parse::<serde_json::Value>()?, &theirs);
            prop_assert_eq!(Json::parse(&format!("{theirs:#}")), Some(ours));
        }
    }

    #[test]
    fn surrogate_pairs_are_joined() {
        assert_eq!(Json::parse(r#""\u00e9\ud83d\ude00""#), Some(Json::Text("é😀".into())));
    }

    #[test]
    fn broken_json_is_refused() {
        let deep = "[".repeat(100_000);
        for text in ["", "{", "[1,]", "[1 2]", r#"{"a"}"#, r#""\ud83d""#, r#""\é""#, "{}x", &deep]
        {
            assert_eq!(Json::parse(text), None, "{text:.20}");
        }
    }
}
