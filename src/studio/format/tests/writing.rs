use num_bigint::BigInt;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::format::*;
use crate::pattern::{Op, Pattern, Point, Rect};

const FORMATS: [Format; 5] =
    [Format::Rle, Format::Cells, Format::Life105, Format::Life106, Format::Macrocell];
const RULES: [&str; 5] = ["Life", "B36/S23", "B2-a/S12", "B03/S2H", "MAPQAAAAA"];

fn holding(pattern: Pattern) -> Document {
    Document { pattern, ..Document::default() }
}

fn patterns() -> impl Strategy<Value = Pattern> {
    let patch = (-90..90i64, -90..90i64, 1..70i64, 1..4i64);
    prop::collection::vec(patch, 0..30).prop_map(|patches| {
        patches.into_iter().fold(Pattern::new(), |all, (x, y, width, height)| {
            let width = if width % 3 == 0 { width } else { width % 4 };
            all.combined(&Pattern::filled(&Rect::new(x, y, width, height)), Op::Xor)
        })
    })
}

fn big_numbers() -> impl Strategy<Value = BigInt> {
    let shifts = prop::sample::select(vec![0u32, 0, 25, 54, 57, 190]);
    (-99..99i64, shifts, -9..9i64)
        .prop_map(|(high, shift, low)| (BigInt::from(high) << shift) + low)
}

fn descriptions() -> impl Strategy<Value = Description> {
    let words = "([a-zé生#!$<.*=]{1,12}( [a-zO3$!.*]{1,12}){0,20})?";
    let name = "([A-Z生][a-z $!]{0,9}[a-z])?";
    (name, name, prop::collection::vec(words, 0..4))
        .prop_map(|(name, author, comments)| Description { name, author, comments })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn what_is_written_reads_back_the_same(
        pattern in patterns(),
        (x, y, generation) in (big_numbers(), big_numbers(), big_numbers()),
        rule in prop::sample::select(&RULES[..]),
        is_bounded in prop::bool::weighted(0.2),
        description in descriptions(),
    ) {
        let (pattern, rule) = match is_bounded {
            true => (pattern, format!("{rule}:K400*,300")),
            false => (pattern.translated(&Point { x, y }), rule.into()),
        };
        let generation = generation.into_parts().1;
        let document = Document { pattern, rule: rule.parse().unwrap(), generation, description };
        for format in FORMATS {
            let text = write(&document, format).unwrap();
            let loaded = read(text.as_bytes()).unwrap();
            let mut expected = document.clone();
            if format == Format::Cells && !is_bounded && let Some(at) = document.pattern.bounds() {
                expected.pattern = document.pattern.translated(&Point::new(-at.x, -at.y));
            }
            prop_assert_eq!(loaded.document, expected, "{}", text);
            prop_assert_eq!(loaded.warnings, []);
        }
    }

    #[test]
    fn lines_fit_70_columns_and_never_split_a_run(
        pattern in patterns(),
        description in descriptions(),
    ) {
        let document = Document { description, ..holding(pattern) };
        for format in [Format::Rle, Format::Life105, Format::Life106] {
            let text = write(&document, format).unwrap();
            prop_assert!(text.lines().all(|line| line.len() <= 70), "{}", text);
        }
        let rle = write(&document, Format::Rle).unwrap();
        let mut body = rle.lines().skip_while(|line| !line.starts_with("x =")).skip(1);
        prop_assert!(body.all(|line| line.ends_with(['b', 'o', '$', '!'])));
    }
}

#[test]
fn a_glider_is_written_as_other_programs_write_it() {
    let document = read(b"#N Glider\n#CXRLE Pos=0,1 Gen=4\nbo$2bo$3o! It moves.").unwrap().document;
    let text = |format| write(&document, format).unwrap();
    assert_eq!(
        text(Format::Rle),
        "#CXRLE Pos=0,1 Gen=4\n#N Glider\n#C It moves.\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
    );
    assert_eq!(text(Format::Cells), "!Name: Glider\n!It moves.\n!Generation: 4\n.O.\n..O\nOOO\n");
    assert!(text(Format::Life105).ends_with("\n#N\n#P 0 1\n.*\n..*\n***\n"));
    assert!(text(Format::Life106).ends_with("\n1 1\n2 2\n0 3\n1 3\n2 3\n"));
    assert!(text(Format::Macrocell).ends_with(
        "\n#R B3/S23\n#G 4\n#C Name: Glider\n#C It moves.\n.*$..*$***$\n4 1 0 0 0\n5 0 0 0 2\n"
    ));
}

#[test]
fn distance_and_long_runs_cost_nothing_in_rle() {
    for text in ["o999999999bo!", "1000000000000000000000o1000000000000000000000$o!", "!"] {
        let pattern = read(format!("x=0,y=0\n{text}").as_bytes()).unwrap().document.pattern;
        assert_eq!(write(&holding(pattern), Format::Rle).unwrap().lines().last(), Some(text));
    }
}

#[test]
fn only_macrocell_holds_a_full_square_of_2_to_the_60() {
    let document = holding(Pattern::filled(&Rect::new(-3, 5, 1u64 << 60, 1u64 << 60)));
    for format in FORMATS {
        match write(&document, format) {
            Ok(text) => assert_eq!(read(text.as_bytes()).unwrap().document, document),
            Err(error) => assert!(format != Format::Macrocell && error == WriteError::TooLarge),
        }
    }
}

#[test]
fn a_description_cannot_become_cells_or_settings() {
    let evil = String::from("a\n3o!\r2o$\u{2028}o!\nRule: 23/6\ngeneration: 4\nPosition: 1,1");
    let comments = vec![evil.clone(), format!("A rule:{}23/6", " ".repeat(70))];
    let description = Description { name: evil.clone(), author: evil, comments };
    let document = Document { description, ..holding([(0, 0)].into_iter().collect()) };
    for format in FORMATS {
        let loaded = read(write(&document, format).unwrap().as_bytes()).unwrap();
        assert_eq!(loaded.document.pattern, document.pattern);
        assert_eq!((loaded.document.rule, loaded.document.generation), Default::default());
    }
}

#[test]
fn an_empty_universe_does_not_turn_into_cells_that_its_comments_quote() {
    let mut document = holding(Pattern::new());
    document.rule = "B36/S23".parse().unwrap();
    document.description.comments.push("Try x = 3, y = 1, rule = B3/S23 3o!".into());
    for format in FORMATS {
        let again = read(write(&document, format).unwrap().as_bytes()).unwrap().document;
        assert_eq!(
            (&again.pattern, &again.rule),
            (&document.pattern, &document.rule),
            "{format:?}"
        );
    }
}
