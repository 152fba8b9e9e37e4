//! MAP rules: the whole table in base64, one bit for each state of the cell and its neighbours.

use super::Refusal;
use super::transitions::{CENTRE, Neighbourhood, Transitions};

// Six bits a character with no bytes in between, which is less code than a call to a base64 library.
const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// The blocks that the string lists, in its order.
fn blocks(neighbourhood: Neighbourhood) -> Vec<u16> {
    (0..512).filter(|cells| cells & !(neighbourhood.mask() | CENTRE) == 0).collect()
}

/// `None` if the text is not meant as a MAP rule.
pub(super) fn parse(text: &str) -> Option<Result<(Transitions, Neighbourhood), Refusal>> {
    let (prefix, digits) = text.split_at_checked(3)?;
    prefix.eq_ignore_ascii_case("MAP").then(|| decode(digits.trim_end_matches('=')))
}

fn decode(digits: &str) -> Result<(Transitions, Neighbourhood), Refusal> {
    let is_complete = |length| matches!(length, 86 | 22 | 6);
    let neighbourhood = match digits.len() {
        86 => Neighbourhood::Moore,
        22 => Neighbourhood::Hexagonal,
        6 => Neighbourhood::VonNeumann,
        _ if digits.rfind('/').is_some_and(is_complete) => return Err(Refusal::Generations),
        _ => return Err(Refusal::Invalid("MAP takes 86, 22 or 6 base64 characters")),
    };
    let values: Option<Vec<usize>> =
        digits.bytes().map(|byte| DIGITS.iter().position(|&digit| digit == byte)).collect();
    let values = values.ok_or(Refusal::Invalid("MAP takes only letters, digits, + and /"))?;
    let blocks = blocks(neighbourhood);
    let table = Transitions::from_fn(|cells| {
        let counted = cells & (neighbourhood.mask() | CENTRE);
        let place = blocks.partition_point(|&block| block < counted);
        values[place / 6] >> (5 - place % 6) & 1 == 1
    });
    Ok((table, neighbourhood))
}

pub(super) fn spell(table: Transitions, neighbourhood: Neighbourhood) -> String {
    let mut text = String::from("MAP");
    for six in blocks(neighbourhood).chunks(6) {
        let value = six.iter().fold(0, |bits, &cells| bits << 1 | usize::from(table.next(cells)));
        text.push(char::from(DIGITS[value << (6 - six.len())]));
    }
    text
}
