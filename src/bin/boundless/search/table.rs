//! A search's report, for people.

use boundless_search::Sheet;

use crate::count::grouped;

/// A longer code is cut short. The JSON and the CSV have all of it.
const LONGEST_CODE: usize = 56;

pub fn describe(sheet: &Sheet) -> String {
    let span = |first: u64, soups: u64| {
        format!("{} to {}", grouped(&first), grouped(&(first + soups - 1)))
    };
    let spans: Vec<_> = sheet.ranges.iter().map(|range| span(range.first, range.soups)).collect();
    let spans = if spans.is_empty() { String::new() } else { format!(" ({})", spans.join(", ")) };
    let mut lines = vec![
        format!("Rule        {}", sheet.rule),
        format!("Symmetry    {}", sheet.symmetry),
        format!("Seed        {}", sheet.seed),
        format!("Soups       {}{spans} in {:.1} s", grouped(&sheet.soups), sheet.seconds),
    ];
    if let Some(sample) = sheet.unsettled_samples.first() {
        lines.push(format!(
            "Set aside   {} that explode or do not settle, such as {sample}",
            grouped(&sheet.unsettled)
        ));
    }
    let objects = sheet.census.iter().map(|row| {
        let mut code = row.apgcode.clone();
        if code.len() > LONGEST_CODE {
            code.replace_range(LONGEST_CODE.., "…");
        }
        let object = row.name.as_ref().map_or(code.clone(), |name| format!("{name} ({code})"));
        (grouped(&row.count), format!("{object}, in {}", row.samples[0]))
    });
    lines.extend(column("Census", objects.collect()));
    let lives = sheet.longest_lived.iter();
    let lives = lives.map(|life| (grouped(&life.lifespan), format!("generations, {}", life.seed)));
    lines.extend(column("Longest", lives.collect()));
    lines.join("\n") + "\n"
}

/// Rows that start with numbers, which are lined up.
fn column(heading: &str, rows: Vec<(String, String)>) -> impl Iterator<Item = String> {
    let width = rows.iter().map(|(number, _)| number.len()).max().unwrap_or(0);
    let headings = std::iter::once(heading).chain(std::iter::repeat(""));
    headings
        .zip(rows)
        .map(move |(heading, (number, text))| format!("{heading:12}{number:>width$} {text}"))
}
