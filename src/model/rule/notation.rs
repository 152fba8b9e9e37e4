//! The B/S notation in all its spellings, with Hensel's letters, and Wolfram's rule numbers.

use super::transitions::{CENTRE, Neighbourhood, Transitions};
use super::{Refusal, hensel};
use crate::problem::Code;

/// For each count of neighbours, the set of arrangements: a bit for each of its letters.
type Conditions = [u16; 9];

fn every(letters: &str) -> u16 {
    (1 << letters.len().max(1)) - 1
}

fn all_letters(count: usize) -> u16 {
    every(hensel::letters(count))
}

/// Parses a text without white space, marks or grid.
pub(super) fn parse(text: &str) -> Result<(Transitions, Neighbourhood), Refusal> {
    let text = text.to_ascii_lowercase();
    if let Some(refusal) = other_family(&text) {
        return Err(refusal);
    }
    let (text, neighbourhood) = match text.as_bytes().last() {
        Some(b'h') => (&text[..text.len() - 1], Neighbourhood::Hexagonal),
        Some(b'v') => (&text[..text.len() - 1], Neighbourhood::VonNeumann),
        _ => (&text[..], Neighbourhood::Moore),
    };
    let (birth, survival) = halves(text)?;
    let (excess, most) = match neighbourhood {
        Neighbourhood::Moore => (Code::MOORE_COUNT, 8),
        Neighbourhood::Hexagonal => (Code::HEXAGONAL_COUNT, 6),
        Neighbourhood::VonNeumann => (Code::VON_NEUMANN_COUNT, 4),
    };
    let read = |half: &str| match neighbourhood {
        Neighbourhood::Hexagonal if has_any(half, b"omp") => Err(Refusal::HexagonalLetters),
        Neighbourhood::Hexagonal | Neighbourhood::VonNeumann
            if !half.bytes().all(|byte| byte.is_ascii_digit()) =>
        {
            Err(Refusal::Invalid(Code::COUNTS_ONLY))
        }
        _ => conditions(half, excess, most, &hensel::letters),
    };
    Ok((table(&[read(birth)?, read(survival)?], neighbourhood), neighbourhood))
}

fn has_any(text: &str, signs: &[u8]) -> bool {
    text.bytes().any(|byte| signs.contains(&byte))
}

/// Recognises the texts that are for another parser.
fn other_family(text: &str) -> Option<Refusal> {
    let numbered = |letter| {
        text.strip_prefix(letter).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    let digits_and_commas = text.bytes().all(|byte| byte.is_ascii_digit() || byte == b',');
    if numbered('r') || (digits_and_commas && text.matches(',').count() == 4) {
        Some(Refusal::Range)
    } else if numbered('g') {
        Some(Refusal::Generations)
    } else {
        let word = text.bytes().take_while(u8::is_ascii_alphabetic).count();
        let is_counts =
            text[..word].bytes().all(|byte| b"bshv".contains(&byte)) && !text.starts_with('h');
        // No B/S rule has these, but a name such as 3StateLife may, or a notation that cannot run.
        let is_other = has_any(text, b"d|") || (has_any(text, b"flux") && !has_any(text, b"/"));
        (!is_counts || is_other).then_some(Refusal::Name)
    }
}

/// The birth and survival halves, without their B and S.
pub(super) fn halves(text: &str) -> Result<(&str, &str), Refusal> {
    let mut parts = text.split(['/', '_', '\\']);
    let (first, second) = match (parts.next().unwrap_or(""), parts.next(), parts.next()) {
        (first, Some(second), Some(states)) if parts.next().is_none() => {
            match states.trim_start_matches(['c', 'g']).parse::<u32>() {
                Ok(2) => (first, second),
                Ok(_) => return Err(Refusal::Generations),
                _ => return Err(Refusal::Invalid(Code::EXTRA_SLASH)),
            }
        }
        (_, _, Some(_)) => return Err(Refusal::Invalid(Code::EXTRA_SLASH)),
        (first, Some(second), None) => (first, second),
        (both, None, None) => match both.rfind(['b', 's']) {
            None => return Err(Refusal::Invalid(Code::NO_HALVES)),
            Some(0) => (both, ""),
            Some(place) => both.split_at(place),
        },
    };
    let birth_first = first.starts_with('b') || second.starts_with('s');
    let (birth, survival) = if birth_first { (first, second) } else { (second, first) };
    Ok((birth.strip_prefix('b').unwrap_or(birth), survival.strip_prefix('s').unwrap_or(survival)))
}

/// One half of a rule, whose counts go up to `most` and may each have their `letters`.
pub(super) fn conditions(
    mut text: &str,
    excess: Code,
    most: usize,
    letters: &dyn Fn(usize) -> &'static str,
) -> Result<Conditions, Refusal> {
    let mut conditions = [0; 9];
    while let Some(&digit) = text.as_bytes().first() {
        if !digit.is_ascii_digit() {
            return Err(Refusal::Invalid(Code::HALVES_SYNTAX));
        }
        let count = usize::from(digit - b'0');
        if count > most {
            return Err(Refusal::Invalid(excess));
        }
        let rest = &text[1..];
        let listed;
        (listed, text) =
            rest.split_at(rest.find(|c: char| c.is_ascii_digit()).unwrap_or(rest.len()));
        conditions[count] |= arrangements(letters(count), listed)?;
    }
    Ok(conditions)
}

fn arrangements(known: &str, listed: &str) -> Result<u16, Refusal> {
    let negated = listed.strip_prefix('-');
    let mut set = 0;
    for letter in negated.unwrap_or(listed).chars() {
        set |= 1 << known.find(letter).ok_or(Refusal::Invalid(Code::WRONG_LETTER))?;
    }
    Ok(if negated.is_some() || listed.is_empty() { every(known) & !set } else { set })
}

/// Where a block belongs: birth (0) or survival (1), its count, and the bit of its letter.
fn classify(cells: u16, neighbourhood: Neighbourhood) -> (usize, usize, u16) {
    let count = (cells & neighbourhood.mask()).count_ones() as usize;
    let letter = match neighbourhood {
        Neighbourhood::Moore => 1 << hensel::letter_index(cells),
        _ => all_letters(count),
    };
    (usize::from(cells & CENTRE != 0), count, letter)
}

fn table(halves: &[Conditions; 2], neighbourhood: Neighbourhood) -> Transitions {
    Transitions::from_fn(|cells| {
        let (half, count, letter) = classify(cells, neighbourhood);
        halves[half][count] & letter != 0
    })
}

/// These blocks, with all their rotations and reflections.
pub(super) fn with_images(is_in: &[bool; 512]) -> Transitions {
    let mut halves = [[0; 9]; 2];
    for cells in (0..512).filter(|&cells| is_in[usize::from(cells)]) {
        let (half, count, letter) = classify(cells, Neighbourhood::Moore);
        halves[half][count] |= letter;
    }
    table(&halves, Neighbourhood::Moore)
}

/// The shortest B/S spelling, or `None` if only a MAP can express the table.
pub(super) fn spell(transitions: Transitions, neighbourhood: Neighbourhood) -> Option<String> {
    if (transitions, neighbourhood) == (Transitions::LIFE, Neighbourhood::Moore) {
        return Some("B3/S23".into());
    }
    let mut halves = [[0; 9]; 2];
    for cells in (0..512).filter(|&cells| transitions.next(cells)) {
        let (half, count, letter) = classify(cells, neighbourhood);
        halves[half][count] |= letter;
    }
    if table(&halves, neighbourhood) != transitions {
        return None;
    }
    let mut text = String::new();
    for (label, half) in ["B", "/S"].into_iter().zip(halves) {
        text.push_str(label);
        for (count, set) in half.into_iter().enumerate().filter(|&(_, set)| set != 0) {
            spell_count(&mut text, count, set);
        }
    }
    text.push_str(match neighbourhood {
        Neighbourhood::Moore => "",
        Neighbourhood::Hexagonal => "H",
        Neighbourhood::VonNeumann => "V",
    });
    Some(text)
}

fn spell_count(text: &mut String, count: usize, set: u16) {
    text.push(char::from(b'0' + count as u8));
    let missing = all_letters(count) & !set;
    if missing == 0 {
        return;
    }
    let negate = missing.count_ones() + 1 < set.count_ones();
    if negate {
        text.push('-');
    }
    let listed = if negate { missing } else { set };
    let letters = hensel::letters(count).chars().enumerate();
    text.extend(letters.filter(|(place, _)| listed >> place & 1 == 1).map(|(_, letter)| letter));
}

/// A one-dimensional rule such as W30, in which live cells stay and each row begets the one below.
/// `None` if the text is not of that form.
pub(super) fn parse_wolfram(text: &str) -> Option<Result<(Transitions, u8), Refusal>> {
    let number: u32 = text.strip_prefix(['W', 'w'])?.parse().ok()?;
    let Some(number) = u8::try_from(number).ok().filter(|number| number % 2 == 0) else {
        return Some(Err(Refusal::Invalid(Code::WOLFRAM_NUMBER)));
    };
    let table =
        Transitions::from_fn(|cells| cells & CENTRE != 0 || number >> (cells >> 6) & 1 == 1);
    Some(Ok((table, number)))
}
