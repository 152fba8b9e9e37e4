//! The @TABLE section of a rule file, read into clauses.
//!
//! A line gives a clause for each value of its bound variables and each turn of its symmetry. The
//! first clause that fits a cell decides it, so their order is Golly's: the variables' names in
//! alphabetical order, the first changing fastest. `permute` is not expanded here.

use rustc_hash::FxHashMap;

use super::Fault;
use super::nodes::{Inputs, Numbered};
use crate::problem::{Code, Problem};
use crate::rule::excerpt;
use crate::task::Stint;

/// The most clauses that a table may expand to.
const MOST_CLAUSES: usize = 1_000_000;

/// Each neighbourhood's name, its cells in the order of a line, and its symmetries.
#[rustfmt::skip]
const NEIGHBOURHOODS: [(&str, Inputs, &str); 4] = [
    ("vonNeumann", &[(0, 0), (0, -1), (1, 0), (0, 1), (-1, 0)],
        "none, rotate4, rotate4reflect, reflect_horizontal, permute"),
    ("Moore", &[(0, 0), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)],
        "none, rotate4, rotate8, rotate4reflect, rotate8reflect, reflect_horizontal, permute"),
    ("hexagonal", &[(0, 0), (0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)],
        "none, rotate2, rotate3, rotate6, rotate6reflect, permute"),
    ("oneDimensional", &[(0, 0), (-1, 0), (1, 0)], "none, reflect, permute"),
];

/// A set of states, with a bit for each.
pub(super) type States = [u64; 4];

/// The number of the set of all states.
pub(super) const ANY: u32 = 0;

/// The number of the set that each cell must be in, and the next state if they all are.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Clause {
    /// Filled up with [`ANY`].
    pub sets: [u32; 9],
    pub output: u8,
}

#[derive(Default)]
pub(super) struct Table {
    pub states: usize,
    pub inputs: Inputs,
    /// Whether the neighbours may fit a clause in any order.
    pub permutes: bool,
    pub sets: Numbered<States>,
    /// The last of them leave each state as it is, so one always fits.
    pub clauses: Numbered<Clause>,
}

#[derive(Default)]
struct Reader<'a> {
    table: Table,
    allowed_symmetries: &'static str,
    /// For each turn or reflection, the place in a line from which each cell takes its set.
    symmetry: Vec<Vec<usize>>,
    variables: FxHashMap<&'a str, Vec<u8>>,
    expanded: usize,
    stint: Stint,
}

pub(super) async fn parse(lines: impl Iterator<Item = (usize, &str)>) -> Result<Table, Fault> {
    let mut reader = Reader::default();
    for (number, line) in lines {
        reader.stint.spend(1 + line.len()).await;
        let line = line.split('#').next().unwrap_or(line).trim();
        let words = || line.split([',', ' ', '\t', '=', '{', '}']).filter(|word| !word.is_empty());
        let read = match (line.split_once(':'), words().next()) {
            (_, None) => Ok(()),
            (Some((key, value)), _) if !key.contains([',', '=']) => reader.set(key, value),
            _ if !reader.is_ready() => Err(Code::TABLE_HEADER.into()),
            (_, Some(first)) if first.eq_ignore_ascii_case("var") => reader.define(words().skip(1)),
            _ => reader.expand(line).await,
        };
        read.map_err(|reason| Fault::Line(number, reason))?;
        if reader.expanded > MOST_CLAUSES {
            return Err(Fault::TooLarge(Code::EXPANSION_LIMIT));
        }
    }
    if !reader.is_ready() {
        return Err(Fault::Whole(Code::TABLE_HEADER));
    }
    let mut table = reader.table;
    for state in (0..table.states).map(|state| state as u8) {
        let mut sets = [ANY; 9];
        sets[0] = table.number(&[state]);
        table.clauses.insert(Clause { sets, output: state });
    }
    Ok(table)
}

impl Table {
    fn number(&mut self, states: &[u8]) -> u32 {
        let mut set = States::default();
        for &state in states {
            set[usize::from(state / 64)] |= 1 << (state % 64);
        }
        self.sets.insert_full(set).0 as u32
    }
}

impl<'a> Reader<'a> {
    fn is_ready(&self) -> bool {
        self.table.states != 0 && !self.symmetry.is_empty()
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), Problem> {
        let (table, value) = (&mut self.table, value.trim());
        let unknown =
            |known: &str| Code::TABLE_CHOICE.with("word", excerpt(value)).with("known", known);
        match key.trim().to_ascii_lowercase().as_str() {
            "n_states" if table.states == 0 => {
                let states = leading_number(value).filter(|states| (2..=256).contains(states));
                table.states = states.ok_or(Code::STATE_COUNT)?;
                table.number(&(0..table.states).map(|state| state as u8).collect::<Vec<_>>());
            }
            "neighborhood" | "neighbourhood" if table.inputs.is_empty() => {
                let found = NEIGHBOURHOODS.iter().find(|known| known.0.eq_ignore_ascii_case(value));
                (_, table.inputs, self.allowed_symmetries) = *found
                    .ok_or_else(|| unknown(&NEIGHBOURHOODS.map(|known| known.0).join(", ")))?;
            }
            "symmetries" if !table.inputs.is_empty() && table.clauses.is_empty() => {
                let mut allowed = self.allowed_symmetries.split(", ");
                let name = allowed.find(|name| name.eq_ignore_ascii_case(value));
                let name = name.ok_or_else(|| unknown(self.allowed_symmetries))?;
                table.permutes = name == "permute";
                self.symmetry = symmetry(name, table.inputs.len() - 1);
            }
            _ => return Err(Code::TABLE_HEADER.into()),
        }
        Ok(())
    }

    /// The states that a variable or a number stands for.
    fn values(&self, word: &str) -> Result<Vec<u8>, Problem> {
        match (self.variables.get(word), leading_number(word)) {
            (Some(values), _) => Ok(values.clone()),
            (_, Some(state)) if state < self.table.states => Ok(vec![state as u8]),
            _ => Err(Code::TABLE_WORD.with("word", excerpt(word))),
        }
    }

    fn define(&mut self, mut words: impl Iterator<Item = &'a str>) -> Result<(), Problem> {
        let (name, mut values, mut is_listed) = (words.next(), Vec::new(), [false; 256]);
        for word in words {
            let is_new = |&state: &u8| !std::mem::replace(&mut is_listed[usize::from(state)], true);
            values.extend(self.values(word)?.into_iter().filter(is_new));
        }
        self.variables
            .insert(name.filter(|_| !values.is_empty()).ok_or(Code::TABLE_VARIABLE)?, values);
        Ok(())
    }

    /// Adds a line's clauses, or only counts them if they are too many.
    async fn expand(&mut self, line: &str) -> Result<(), Problem> {
        let count = self.table.inputs.len();
        let is_packed = self.table.states <= 10
            && !line.contains(',')
            && line.bytes().take_while(u8::is_ascii_digit).count() > count;
        let words: Vec<&str> = match is_packed {
            true => (0..=count).map(|place| &line[place..=place]).collect(),
            false => {
                line.split([',', ' ', '\t']).filter(|w| !w.is_empty()).take(count + 1).collect()
            }
        };
        if words.len() <= count {
            return Err(Code::TABLE_LINE.with("count", count + 1));
        }
        let values = words.iter().map(|word| self.values(word)).collect::<Result<Vec<_>, _>>()?;
        let mut sets: Vec<u32> = values.iter().map(|values| self.table.number(values)).collect();

        // Each bound variable, by the places where it stands.
        let mut names = words.clone();
        names.sort_unstable();
        names.dedup();
        let places = |name| (0..=count).filter(|&place| words[place] == name).collect::<Vec<_>>();
        let mut bound: Vec<Vec<usize>> = names.into_iter().map(places).collect();
        bound.retain(|places| places.len() > 1 && values[places[0]].len() > 1);
        if values[count].len() > 1 && !words[..count].contains(&words[count]) {
            return Err(Code::TABLE_OUTPUT.with("word", excerpt(words[count])));
        }
        let sizes = bound.iter().map(|places| values[places[0]].len());
        let bindings = sizes.fold(1, usize::saturating_mul);
        self.expanded = self.expanded.saturating_add(bindings.saturating_mul(self.symmetry.len()));
        if self.expanded > MOST_CLAUSES {
            return Ok(());
        }

        for binding in 0..bindings {
            let (mut rest, mut output) = (binding, values[count][0]);
            for places in &bound {
                let choices = &values[places[0]];
                let state = choices[rest % choices.len()];
                rest /= choices.len();
                let set = self.table.number(&[state]);
                places.iter().for_each(|&place| sets[place] = set);
                if places.contains(&count) {
                    output = state;
                }
            }
            for turn in &self.symmetry {
                let sets =
                    std::array::from_fn(|cell| turn.get(cell).map_or(ANY, |&from| sets[from]));
                self.table.clauses.insert(Clause { sets, output });
            }
            self.stint.spend(self.symmetry.len()).await;
        }
        Ok(())
    }
}

/// Like Golly, this ignores what follows the digits.
fn leading_number(word: &str) -> Option<usize> {
    word[..word.bytes().take_while(u8::is_ascii_digit).count()].parse().ok()
}

/// The turns and reflections of a ring of neighbours, which the cell itself comes before.
fn symmetry(name: &str, ring: usize) -> Vec<Vec<usize>> {
    let (turns, mirrors) = match name {
        // To swap two neighbours is to turn their ring by half.
        "reflect" => (2, false),
        _ => (
            name.strip_prefix("rotate").and_then(leading_number).unwrap_or(1),
            name.contains("reflect"),
        ),
    };
    let mut all = Vec::new();
    for stride in [1, ring - 1].into_iter().take(1 + usize::from(mirrors)) {
        for start in (0..ring).step_by(ring / turns) {
            let neighbours = (0..ring).map(|place| 1 + (start + place * stride) % ring);
            all.push([0].into_iter().chain(neighbours).collect());
        }
    }
    all
}
