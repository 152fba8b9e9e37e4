//! The kernel for a long range in the Moore neighbourhood.
//!
//! A thread walks down a strip that is one word wide, with the sum of each of its 32 cells in a
//! register. For each row it adds the row that comes into range, and takes off the one that goes out.
//! Those in turn differ from one cell to the next only by their ends, so the cost hardly depends on
//! the range.

use super::terms::Terms;
use crate::rule::{LongRange, Sums};

pub fn source(law: &LongRange, planes: usize, strip: u32) -> String {
    let range = law.range();
    let starts: String = (0..8).map(|n| format!("  var sums{n} = vec4i();\n")).collect();
    let (sums, fates) = (sums(), fates(law, planes));
    format!(
        "const RANGE = {range}i;
const STRIP = {strip}u;
{}
@compute @workgroup_size(THREADS)
fn advance(@builtin(global_invocation_id) id: vec3u) {{
  let member = job.first * THREADS + id.x;
  let column = member % job.stride;
  let x = i32(32u * column);
  let top = i32(member / job.stride * STRIP);
  if top >= i32(job.height) {{ return; }}
{starts}  for (var y = top - 2 * RANGE; y < min(top + i32(STRIP), i32(job.height)); y++) {{
    let coming = slide(x, y + RANGE);
    var going = Slide();
    if y > top {{ going = slide(x, y - RANGE - 1); }}
{sums}    if y < top {{ continue; }}
{fates}  }}
}}
",
        include_str!("far.wgsl"),
    )
}

/// The statements that bring the 32 sums up to date, four at a time.
pub(super) fn sums() -> String {
    // Each hexadecimal digit of `changes` is 2 more than a cell's change differs from the one before.
    let mut text = String::from(
        "    let changes = dealt(coming.gained) + dealt(~coming.lost) + dealt(~going.gained) + dealt(going.lost);
    var change = vec4i(coming.start - going.start);\n",
    );
    for n in 0..8 {
        text += &format!(
            "    let more{n} = vec4i((changes >> vec4u({}u)) & vec4u(7u)) - vec4i(2);
    change.x = change.w + more{n}.x;
    change.y = change.x + more{n}.y;
    change.z = change.y + more{n}.z;
    change.w = change.z + more{n}.w;
    sums{n} = sums{n} + change;\n",
            4 * n,
        );
    }
    text
}

/// The statements that write a word's next states, from its sums.
pub(super) fn fates(law: &LongRange, planes: usize) -> String {
    let verdicts = |odd| among("born", law.births(odd)) + &among("stays", law.survivals(odd));
    let mut terms = Terms::default();
    terms.text += "    var born = vec4u();\n    var stays = vec4u();\n";
    terms.text += &match law.alternates() {
        true => {
            format!("if job.odd == 0u {{\n{}}} else {{\n{}}}\n", verdicts(false), verdicts(true))
        }
        false => verdicts(false),
    };
    let row = terms.named("u32(y)".into());
    let digit = |plane| terms.of(&format!("stored({plane}u, column, $)"), &[row]);
    let digits: Vec<_> = (0..planes).map(digit).collect();
    let (_, fading) = terms.living_and_fading(&digits);
    let favoured = "((gathered(stays) & $) | (gathered(born) & ~$)) & inside(x)";
    let favoured = terms.of(favoured, &[digits[0]; 2]);
    let next = terms.aged(&digits, fading, favoured, law.states() - 1);
    for (plane, digit) in next.into_iter().enumerate() {
        let digit = terms.write(digit);
        terms.text += &format!("    after[place({plane}u, column, u32(y))] = {digit};\n");
    }
    terms.text
}

/// Sets the bits of `lanes` for the cells whose sums are among `wanted`.
fn among(lanes: &str, wanted: &Sums) -> String {
    let mut text = String::new();
    for n in 0..8 {
        for span in wanted.intervals() {
            let (low, length, bit) = (span.start(), span.end() - span.start(), 1u32 << (4 * n));
            let is_inside = format!("vec4u(sums{n} - vec4i({low})) <= vec4u({length}u)");
            text +=
                &format!("    {lanes} = select({lanes}, {lanes} | vec4u({bit}u), {is_inside});\n");
        }
    }
    text
}
