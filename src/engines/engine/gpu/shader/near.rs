//! The kernel for a range of 1.
//!
//! A workgroup takes a tile into its threads' registers, runs up to [`HALO`] generations on it, and
//! writes back the part that they have not spoiled. A thread has a few whole rows of the tile, so all
//! that it needs from others is the row above and the row below, once a generation.
//!
//! ```text
//! ┌───────────────┐   thread 0: rows 0 to 3, each 8 words of 32 cells
//! │  ┌─────────┐  │   thread 1: rows 4 to 7
//! │  │  kept   │  │   …
//! │  └─────────┘  │
//! └───────────────┘   thread 63
//! ```
//!
//! The logic is the circuit that the processor's engines design for the rule. It is written out for
//! every word, with no array that a compiler might leave in memory.

use super::THREADS;
use super::terms::{Term, Terms};
use crate::engine::gpu::recipe::{Ends, Recipe};
use crate::engine::kernel::{Logic, Operation};
use crate::rule::Rule;

/// The cells that are lost at each edge of a tile: half a word.
pub const HALO: u32 = 16;

/// A rule's logic, and the shape of tile that leaves room for it in the registers.
pub struct Tile {
    /// For even generations, and for odd ones if they differ.
    pub(super) logic: Vec<Logic>,
    /// A thread has `rows` rows, each of `vectors` vectors of four words.
    vectors: usize,
    rows: usize,
}

impl Tile {
    pub fn new(rule: &Rule, planes: usize) -> Self {
        let parities = [false, true].into_iter().take(1 + usize::from(rule.alternates()));
        let logic: Vec<_> =
            parities.map(|odd| Logic::new(&rule.transitions(odd), rule.neighbourhood())).collect();
        let is_light = planes <= 2 && logic.iter().map(Logic::gates).sum::<usize>() <= 32;
        Self { logic, vectors: if is_light { 2 } else { 1 }, rows: if planes > 4 { 2 } else { 4 } }
    }

    pub fn words(&self) -> u32 {
        4 * self.vectors as u32
    }

    pub fn kept_words(&self) -> u32 {
        self.words() - 1
    }

    pub fn kept_rows(&self) -> u32 {
        self.rows as u32 * THREADS - 2 * HALO
    }

    /// The row and the place in it of each of a thread's vectors.
    fn places(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.rows).flat_map(|row| (0..self.vectors).map(move |vector| (row, vector)))
    }

    pub(super) fn source(&self, recipe: &Recipe) -> String {
        let (words, rows) = (self.words(), self.rows);
        let (mut start, mut end) = (String::new(), String::new());
        for plane in 0..recipe.planes {
            start += &format!("  fetch({plane}u, corner, member);\n");
            for (slot, (row, vector)) in (0..).step_by(4).zip(self.places()) {
                start += &format!("  var s{plane}_{row}_{vector} = taken({slot}u, member);\n");
                end += &format!("  put({slot}u, member, s{plane}_{row}_{vector});\n");
            }
            end += &format!("  keep({plane}u, corner, member);\n");
        }
        for vector in 0..self.vectors {
            start +=
                &format!("  let columns{vector} = columns_inside(corner.x + {});\n", 128 * vector);
        }
        for row in 0..rows {
            start +=
                &format!("  let row{row} = row_inside(corner.y + i32(member * ROWS) + {row});\n");
        }
        let bodies: Vec<_> =
            self.logic.iter().map(|logic| self.generation(recipe, logic)).collect();
        let generation = match &bodies[..] {
            [even, odd] => {
                format!("if (done + job.odd) % 2u == 0u {{\n{even}}} else {{\n{odd}}}\n")
            }
            _ => bodies.concat(),
        };
        format!(
            "const HALO = {HALO}u;
const WORDS = {words}u;
const ROWS = {rows}u;
const SLOTS = 4u * WORDS;
{}
@compute @workgroup_size(THREADS)
fn advance(@builtin(workgroup_id) team: vec3u, @builtin(local_invocation_index) member: u32) {{
  let corner = corner_of(job.first + team.x);
  let above = max(member, 1u) - 1u;
  let below = min(member + 1u, THREADS - 1u);
{start}  workgroupBarrier();
  for (var done = 0u; done < job.generations; done++) {{
    // Two halves take turns, so that one barrier a generation is enough.
    let turn = done % 2u * 2u * WORDS;
{generation}  }}
  workgroupBarrier();
{end}}}
",
            include_str!("near.wgsl"),
        )
    }

    /// The statements that take a thread's cells one generation on.
    pub(super) fn generation(&self, recipe: &Recipe, logic: &Logic) -> String {
        let mut terms = Terms::default();
        let (mut states, mut living) = (Vec::new(), Vec::new());
        for (row, vector) in self.places() {
            let names = (0..recipe.planes).map(|plane| format!("s{plane}_{row}_{vector}"));
            let digits: Vec<_> = names.map(|name| terms.named(name)).collect();
            let (alive, fading) = terms.living_and_fading(&digits);
            living.push(alive);
            states.push((digits, fading));
        }
        let nothing = terms.named("vec4u()".into());
        let mut features = Vec::new();
        for row in self.with_neighbours(&mut terms, &living).chunks(self.vectors) {
            for (vector, &centre) in row.iter().enumerate() {
                let before = vector.checked_sub(1).map_or(nothing, |before| row[before]);
                let after = row.get(vector + 1).copied().unwrap_or(nothing);
                let west = "($ << vec4u(1u)) | (vec4u($.w, $.xyz) >> vec4u(31u))";
                let west = terms.of(west, &[centre, before, centre]);
                let east = "($ >> vec4u(1u)) | (vec4u($.yzw, $.x) << vec4u(31u))";
                let east = terms.of(east, &[centre, centre, after]);
                features
                    .push(Logic::features([west, centre, east], |op, a, b| terms.apply(op, a, b)));
            }
        }
        let mut assignments = String::new();
        for (at, (row, vector)) in self.places().enumerate() {
            let rows = [0, 1, 2].map(|down| features[at + down * self.vectors]);
            let mut favoured = logic.apply(nothing, rows, |op, a, b| terms.apply(op, a, b));
            let masks = [format!("columns{vector}"), format!("row{row}")];
            for (ends, mask) in recipe.ends.into_iter().zip(masks) {
                if matches!(ends, Ends::Walled(_)) {
                    let mask = terms.named(mask);
                    favoured = terms.apply(Operation::And, favoured, mask);
                }
            }
            let (digits, fading) = &states[at];
            let next = terms.aged(digits, *fading, favoured, recipe.rule.states() - 1);
            for (plane, digit) in next.into_iter().enumerate() {
                // A rule may merely move cells, and this copy is made before any are replaced.
                let copy = terms.of("$", &[digit]);
                assignments += &format!("    s{plane}_{row}_{vector} = {};\n", terms.write(copy));
            }
        }
        terms.text + &assignments
    }

    /// A thread's rows, with the last of the thread above and the first of the one below.
    fn with_neighbours(&self, terms: &mut Terms, own: &[Term]) -> Vec<Term> {
        let ends = own[..self.vectors].iter().chain(&own[own.len() - self.vectors..]);
        for (slot, &cells) in (0..).step_by(4).zip(ends) {
            let cells = terms.write(cells);
            terms.text += &format!("    put(turn + {slot}u, member, {cells});\n");
        }
        terms.text += "    workgroupBarrier();\n";
        let mut row_of = |member: &str, first: usize| -> Vec<Term> {
            let member = terms.named(member.into());
            let taken = |vector| terms.of(&format!("taken(turn + {}u, $)", 4 * vector), &[member]);
            (first..first + self.vectors).map(taken).collect()
        };
        [row_of("above", self.vectors), own.into(), row_of("below", 0)].concat()
    }
}
