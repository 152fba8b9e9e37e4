use std::collections::BTreeMap;

use boundless_engines::engine::Flask;
use boundless_model::pattern::{Builder, Pattern};
use boundless_model::problem::Code;
use boundless_model::rule::{Rule, Rulebook};
use boundless_model::task::Budget;
use boundless_studio::analysis::parts::{Cell, Extent, Orbit};
use boundless_studio::analysis::{Identifier, Kind};
use boundless_studio::format;

use crate::dissector::Dissector;
use crate::objects::Examiner;
use crate::pot::{Pot, STRIDE};
use crate::settle::{Ending, settle};
use crate::*;

const SAMPLE: &str = include_str!("samples/report-1.json");
/// Bosco's rule, and others with triangles, a cross and B0.
const LONG_RANGES: [&str; 4] =
    ["R5,C0,M1,S34..58,B34..45,NM", "R1,C0,S4-6,B4,NL", "R3,C2,S2,B3,N+", "R2,C0,S0-9,B0-14"];

fn plan(rule: &str, symmetry: &str) -> Plan {
    Plan::new(rule, symmetry, "test").unwrap()
}

fn run(plan: &Plan, soups: std::ops::Range<u64>) -> Report {
    Searcher::new(plan.clone()).run(soups, 0)
}

fn cells_of(text: &str) -> Vec<Cell> {
    let pattern = format::read(text.as_bytes()).unwrap().document.pattern;
    let mut cells: Vec<_> = pattern.live().scan().unwrap().cells().collect();
    cells.sort_unstable();
    cells
}

fn ending(rule: &Rule, cells: &[Cell]) -> Option<Ending> {
    settle(&mut Pot::new(rule), &mut Examiner::new(rule), cells)
}

/// The codes of what some cells come to in Life, sorted.
fn codes(rle: &str) -> Vec<String> {
    let Ending { ash, .. } = ending(&Rule::default(), &cells_of(rle)).unwrap();
    let mut codes: Vec<_> = ash.iter().map(|(_, object)| object.apgcode.clone()).collect();
    codes.sort();
    codes
}

#[test]
fn the_soups_are_those_of_apgsearch() {
    // The population and the size of soup 0 of the seed "boundless", as apgsearch 5.2 makes it.
    let expected = "C1 130 16x16, C2_1 260 31x31, C2_2 260 32x31, C2_4 260 32x32, \
        C4_1 500 31x31, C4_4 520 32x32, D2_+1 250 31x16, D2_+2 260 32x16, \
        D2_x 138 16x16, D4_+1 484 31x31, D4_+2 500 32x31, D4_+4 520 32x32, \
        D4_x1 500 31x31, D4_x4 520 32x32, D8_1 512 31x31, D8_4 552 32x32";
    let describe = |symmetry: Symmetry| {
        let cells = cells_of(&plan("Life", symmetry.name).rle("boundless0"));
        let (width, height) = Extent::of(cells.iter().copied()).unwrap().size();
        format!("{} {} {}x{}", symmetry.name, cells.len(), width.max(height), width.min(height))
    };
    assert_eq!(Symmetry::ALL.map(describe).join(", "), expected);
}

#[test]
fn each_soup_has_the_census_and_the_lifespan_that_identify_finds() {
    let searches = [
        ("B3/S23", "C1"),
        ("B3/S23", "D8_1"),
        ("B36/S125", "C2_4"),
        ("B3/S2-i34q", "D2_x"),
        ("B2/S34H", "C1"),
        ("B01346/S02", "C1"),
        ("B23/S3V", "D4_+1"),
    ];
    for (rule, symmetry) in searches {
        let (plan, mut compared) = (plan(rule, symmetry), 0);
        let mut searcher = Searcher::new(plan.clone());
        for soup in 0..8 {
            let report = searcher.run(soup..soup + 1, 0);
            let Some(&(lifespan, _)) = report.longest_lived.first() else { continue };
            let mut builder = Builder::new();
            plan.cells(soup).into_iter().for_each(|(x, y)| builder.cell(x, y));
            let mut identifier =
                Identifier::new(Pattern::from(builder.finish()), plan.rule.clone(), 0u8.into());
            let identity = identifier.run(&Budget::ENDLESS).unwrap();
            let census = identity.census.unwrap_or_default();
            let rows = census
                .rows()
                .into_iter()
                .map(|(species, objects)| (&species.apgcode, objects.len() as u64));
            let found = report.census.iter().map(|(apgcode, tally)| (apgcode, tally.count));
            assert_eq!(BTreeMap::from_iter(found), BTreeMap::from_iter(rows), "{plan} {soup}");
            assert_eq!(Some(lifespan.into()), identity.settles_at, "{plan} {soup}");
            compared += 1;
        }
        assert!(compared >= 4, "{plan}");
    }
}

#[test]
fn life_in_the_notation_of_long_ranges_has_the_census_of_life() {
    let [tiles, chunks] = ["B3/S23", "R1,C0,S2-3,B3"].map(|rule| plan(rule, "C1"));
    assert!(!chunks.rule.is_binary());
    let [tiles, mut chunks] = [tiles, chunks].map(|plan| run(&plan, 0..30).sheet());
    chunks.rule.clone_from(&tiles.rule);
    assert_eq!(chunks.to_json(), tiles.to_json());
}

#[test]
fn at_a_long_range_identify_confirms_each_object_and_each_lifespan() {
    for rule in LONG_RANGES {
        let plan = plan(rule, "C1");
        let identify = |pattern| {
            Identifier::new(pattern, plan.rule.clone(), 0u8.into()).run(&Budget::ENDLESS).unwrap()
        };
        let sheet = run(&plan, 0..60).sheet();
        assert!(sheet.census.len() > 1, "{rule}");
        for row in &sheet.census {
            let mut options = format::ReadOptions::default();
            options.rule = Some(plan.rule.clone());
            let read = format::read_with(row.apgcode.as_bytes(), &options).unwrap();
            let (population, identity) =
                (read.document.pattern.population(), identify(read.document.pattern));
            let start = match (identity.kind, identity.period.unwrap_or(0)) {
                (Kind::StillLife, _) => format!("xs{population}_"),
                (Kind::Oscillator, period) => format!("xp{period}_"),
                (Kind::Spaceship, period) => format!("xq{period}_"),
                (kind, _) => format!("{kind:?}"),
            };
            assert!(row.apgcode.starts_with(&start), "{rule}: {} is {start}", row.apgcode);
        }
        for life in &sheet.longest_lived[..3] {
            let identity = identify(plan.symmetry.soup(&life.seed).into_iter().collect());
            assert_eq!(identity.settles_at.unwrap().to_string(), life.lifespan, "{rule}");
        }
    }
}

#[test]
fn an_object_of_triangles_has_one_code_however_it_is_turned() {
    let dissector = Dissector::new(&"R1,C0,S2-3,B4,NL".parse().unwrap());
    let code = |cells: &[Cell]| dissector.apgcode(cells, Orbit { period: 1, shift: (0, 0) });
    // Two triangles that share an edge, in each of its three directions, and two that share a corner.
    let diamonds =
        [[(0, 0), (1, 0)], [(-1, 0), (0, 0)], [(4, 5), (4, 6)]].map(|cells| code(&cells));
    assert!(diamonds.iter().all(|diamond| *diamond == diamonds[0]), "{diamonds:?}");
    assert_ne!(code(&[(0, 0), (0, 1)]), diamonds[0]);
}

#[test]
fn a_rule_file_is_searched_as_the_rulestring_that_does_the_same() {
    let spelled = |table: &str| {
        let mut book = Rulebook::new();
        book.add(&format!("@RULE Mine\n@TABLE\nn_states:2\n{table}")).unwrap();
        let plan = Plan::with_book("Mine", &book, "C1", "").unwrap();
        let (file, string) = (Rule::resolve("Mine", &book, false).unwrap(), plan.parts().0);
        let same = Rule::parse(&string).unwrap();
        for block in 0..512 {
            let at = |dx: i64, dy: i64| (block >> (3 * dy + dx + 4) & 1) as u8;
            assert_eq!(same.next(false, 0, 0, at), file.next(false, 0, 0, at), "{string}");
        }
        string
    };
    assert_eq!(spelled("neighborhood:hexagonal\nsymmetries:permute\n01100001"), "B2/S0123456H");
    for lopsided in ["Moore\n#\n0110000001", "hexagonal\n#\n01000101", "oneDimensional\n#\n0101"] {
        let table = format!("neighborhood:{}", lopsided.replace('#', "symmetries:none"));
        assert!(spelled(&table).starts_with("MAP"));
    }
}

#[test]
fn objects_are_split_only_where_each_part_would_last_alone() {
    assert_eq!(codes("2ob2o$2ob2o!"), ["xs4_33", "xs4_33"]);
    assert_eq!(codes("2o$o2bo$2b2o!"), ["xs6_39c"]);
    assert_eq!(codes("bo$3o!"), ["xp2_7"; 4]);
    assert_eq!(codes("10o!"), ["xp15_4r4z4r4"]);
    let shuttle = "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!";
    assert_eq!(codes(shuttle), ["xp30_w33z8kqrqk8zzzw33"]);
    // Two lightweight spaceships side by side, and then with the tail that makes a Schick engine.
    assert_eq!(codes("bo2bo$o$o3bo$4o4$4o$o3bo$o$bo2bo!"), ["xq4_6frc"; 2]);
    let schick = "bo2bo$o$o3bo$4o9b2o$6b3o5b2o$6b2ob2o6b3o$6b3o5b2o$4o9b2o$o3bo$o$bo2bo!";
    assert!(matches!(&codes(schick)[..], [code] if code.starts_with("xq12_")));
}

#[test]
fn a_glider_that_will_hit_something_much_later_is_followed_until_it_has() {
    // The population is steady for some 4,000 generations, and then the two destroy each other.
    let mut cells = cells_of("bo$2bo$3o!");
    cells.extend(cells_of("2o$2o!").into_iter().map(|(x, y)| (x + 1000, y + 1000)));
    let Ending { age, ash, .. } = ending(&Rule::default(), &cells).unwrap();
    assert!(age > 3980 && ash.iter().all(|(_, object)| object.apgcode != "xq4_153"), "{age}");
}

#[test]
fn lifting_gliders_out_changes_no_cell() {
    for (rule, symmetry) in
        [("Life", "C1"), ("Life", "D4_+1"), ("Life", "C4_4"), ("B36/S23", "D2_x")]
    {
        let plan = plan(rule, symmetry);
        let (mut pot, mut flask) = (Pot::new(&plan.rule), Flask::<2>::new(&plan.rule));
        for soup in 0..40 {
            pot.fill(&plan.cells(soup));
            flask.fill(&plan.cells(soup), false);
            (0..200).for_each(|_| pot.stir());
            flask.advance(200 * STRIDE);
            assert!(
                pot.cells() == flask.cells() && pot.population() == flask.population(),
                "{plan} {soup}"
            );
        }
    }
}

#[test]
fn endless_growth_has_the_codes_of_catagolue() {
    let growths = |rle| ending(&Rule::default(), &cells_of(rle)).unwrap().growths;
    assert_eq!(
        growths("6bo$4bob2o$4bobo$4bo$2bo$obo!"),
        ["yl144_1_16_afb5f3db909e60548f086e22ee3353ac"]
    );
    assert_eq!(
        growths("3obo$o$3b2o$b2obo$obobo!"),
        ["yl144_1_16_afb5f3db909e60548f086e22ee3353ac"]
    );
    assert_eq!(growths("8ob5o3b3o6b7ob5o!"), ["yl144_1_16_afb5f3db909e60548f086e22ee3353ac"; 2]);
    assert_eq!(
        growths("bo11b2o$obo4bo6bo$7bo4bo$2bo2bo3bo2bo$2b2o6bo$3bo!"),
        ["yl384_1_59_7aeb1999980c43b4945fb7fcdb023326"]
    );
    let gun = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
    assert!(matches!(&growths(gun)[..], [code] if code.starts_with("yl30_1_5_")));
}

#[test]
fn soups_that_explode_are_counted_and_set_aside() {
    for rule in ["B2/S", "B1357/S1357", "W110", "R2,C0,S1-9,B3-5", "R200,C0,S1-9,B9-999"] {
        let sheet = run(&plan(rule, "C1"), 0..2).sheet();
        assert_eq!((sheet.soups, sheet.unsettled, sheet.census.len()), (2, 2, 0), "{rule}");
        assert_eq!(sheet.unsettled_samples, ["test0", "test1"]);
    }
}

#[test]
fn a_report_is_the_same_however_its_soups_were_shared_out() {
    for plan in [plan("B3/S23", "D4_+2"), plan(LONG_RANGES[1], "D2_+1")] {
        let (mut merged, mut searcher) = (Report::new(plan.clone()), Searcher::new(plan.clone()));
        for soups in [150..200, 7..8, 0..7, 90..150, 8..90] {
            let json = searcher.run(soups, merged.record()).sheet().to_json();
            merged.merge(Report::from_json(json.as_bytes()).unwrap()).unwrap();
        }
        let whole = run(&plan, 0..200).sheet();
        assert!(whole.census.len() > 3 && whole.longest_lived.len() == 10);
        assert_eq!(merged.sheet().to_json(), whole.to_json());
    }
}

#[test]
fn reports_that_differ_or_overlap_are_refused_and_change_nothing() {
    let mut report = run(&plan("Life", "C1"), 0..10);
    let before = report.sheet().to_json();
    let overlap = report.merge(run(&plan("b3s23", "c1"), 8..12)).unwrap_err();
    assert_eq!(overlap, Code::OVERLAPPING_REPORTS.with("first", 8).with("last", 9));
    for other in
        [plan("HighLife", "C1"), plan("Life", "C2_1"), Plan::new("Life", "C1", "tes").unwrap()]
    {
        assert_eq!(report.merge(Report::new(other)).unwrap_err().code, Code::MISMATCHED_REPORTS);
    }
    assert_eq!(report.sheet().to_json(), before);
}

#[test]
fn only_the_missing_soups_are_left_to_do() {
    let done = Ranges::of([20..30, 5..10]).unwrap();
    let mut left = Ranges::from(0..25).without(&done);
    let batches: Vec<_> = std::iter::from_fn(|| left.take(6)).collect();
    assert_eq!(batches, [0..5, 10..16, 16..20]);
    assert_eq!(Ranges::from(6..9).without(&done).count(), 0);
    assert_eq!(Ranges::new(u64::MAX, 1).unwrap_err().code, Code::INVALID_SOUPS);
}

#[test]
fn a_report_of_version_1_is_read_and_a_damaged_one_is_refused() {
    let mut sheet = Report::from_json(SAMPLE.as_bytes()).unwrap().sheet();
    let again = Searcher::new(Plan::new("Life", "C1", "boundless").unwrap()).run(0..20, 0).sheet();
    sheet.seconds = 0.0;
    assert_eq!(sheet.to_json(), again.to_json());
    let refusal =
        |from, to| Report::from_json(SAMPLE.replacen(from, to, 1).as_bytes()).err().map(|e| e.code);
    assert_eq!(refusal("\"version\":1", "\"version\":2"), Some(Code::NEWER_REPORT));
    for (from, to) in [
        ("]}", ""),
        ("\"first\":0,\"soups\":20", "\"first\":0,\"soups\":21"),
        ("xs4_33", "=1+1"),
        ("boundless0", "other0"),
    ] {
        assert_eq!(refusal(from, to), Some(Code::INVALID_REPORT), "{from}");
    }
}

#[test]
fn a_seed_stays_text_in_a_spreadsheet() {
    let csv = run(&Plan::new("Life", "C1", "=SUM(1,\"a\")").unwrap(), 0..1).sheet().to_csv();
    assert!(csv.lines().nth(1).unwrap().ends_with(",\"'=SUM(1,\"\"a\"\")0\""), "{csv}");
}

#[test]
fn rules_whose_objects_cannot_be_told_apart_are_refused() {
    for rule in ["B3/S23:T30,30", "B2/S/C3", "R5,C3,M1,S34..58,B34..45,NM", "WireWorld"] {
        assert_eq!(
            Plan::new(rule, "C1", "").err().unwrap().code,
            Code::UNSEARCHABLE_RULE,
            "{rule}"
        );
    }
    assert_eq!(Plan::new("Unheard", "C1", "").err().unwrap().code, Code::UNKNOWN_RULE);
    assert_eq!(Plan::new("Life", "C3", "").err().unwrap().code, Code::UNKNOWN_SYMMETRY);
    assert_eq!(Plan::new("Life", "C1", "a\nb").err().unwrap().code, Code::INVALID_SEED);
}

#[test]
fn an_object_stands_alone_in_its_box_at_its_debut() {
    let plan = plan("Life", "C1");
    let (sheet, dissector) = (run(&plan, 0..40).sheet(), Dissector::new(&Rule::default()));
    assert!(sheet.census.len() > 8);
    // The rarer ones have corners in their boxes, where other cells may be.
    for row in &sheet.census[..8] {
        let Debut { generation, extent } =
            Searcher::new(plan.clone()).debut(&row.samples[0], &row.apgcode).unwrap();
        let mut flask: Flask = Flask::new(&plan.rule);
        flask.fill(&plan.symmetry.soup(&row.samples[0]), false);
        flask.advance(generation & !1);
        let mut cells = flask.cells();
        if generation % 2 == 1 {
            cells = dissector.step(&cells, 0);
        }
        cells.retain(|&cell| extent.unwrap().meets(Extent { min: cell, max: cell }));
        let orbit = dissector.orbit(&cells, 30).unwrap();
        assert_eq!(dissector.apgcode(&cells, orbit), row.apgcode);
    }
}
