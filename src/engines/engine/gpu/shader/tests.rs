//! Counts what the shaders do for a cell, which docs/gpu.md reports.

use super::*;

/// The operators in some statements. One on a line that names a lane acts on one word, and the rest on
/// `lanes` words.
fn operations(text: &str, lanes: usize) -> usize {
    let signs = [" & ", " | ", " ^ ", "~", " << ", " >> ", " + ", " - ", " <= ", "select("];
    let is_logic = |line: &&str| !line.contains("turn + ") && !line.contains("after[");
    let count = |line: &str| {
        let lanes = if line.contains("change.") || line.contains("gathered") { 1 } else { lanes };
        let called = line.matches("dealt(").count() * 2 + line.matches("gathered(").count() * 6;
        lanes * (called + signs.iter().map(|sign| line.matches(sign).count()).sum::<usize>())
    };
    text.lines().filter(is_logic).map(count).sum()
}

/// Operations, bits of the card's memory and bits of a workgroup's, for each cell update that is kept.
fn costs(rule: &str) -> [f64; 3] {
    let recipe = Recipe::new(&rule.parse().unwrap()).unwrap();
    let planes = recipe.planes as f64;
    match (&recipe.kernel, recipe.rule.law()) {
        (Kernel::Near(tile), _) => {
            let text = tile.generation(&recipe, &tile.logic[0]);
            let (threads, depth) = (f64::from(THREADS), f64::from(near::HALO));
            let kept = f64::from(32 * tile.kept_words() * tile.kept_rows());
            let whole = f64::from(32 * tile.words() * (tile.kept_rows() + 2 * near::HALO));
            let exchanged = 128.0 * text.matches("turn + ").count() as f64 * threads;
            let staged = planes * (3.0 * whole + 2.0 * kept) / depth;
            let traffic = planes * (whole + kept) / depth;
            [operations(&text, 4) as f64 * threads, traffic, exchanged + staged]
                .map(|all| all / kept)
        }
        (&Kernel::Far { strip }, Law::Range(law)) => {
            let rows = f64::from(strip + 2 * law.range()) / f64::from(strip);
            let sums = operations(&far::sums(), 4) as f64 * rows;
            let fates = operations(&far::fates(law, recipe.planes), 4) as f64;
            [(sums + fates) / 32.0, planes * (rows + 1.0), 0.0]
        }
        _ => unreachable!(),
    }
}

#[test]
fn the_docs_give_the_cost_of_a_cell_update() {
    let docs = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/gpu.md"));
    let rules = ["B3/S23", "B3678/S34678", "B3/S2-i34q", "/2/3", "R5,C0,M1,S34..58,B34..45,NM"];
    let table = rules.map(|rule| {
        let [operations, traffic, shared] = costs(rule);
        format!("| `{rule}` | {operations:.2} | {traffic:.2} | {shared:.2} |\n")
    });
    assert!(docs.unwrap().contains(&table.concat()), "\n{}", table.concat());
}
