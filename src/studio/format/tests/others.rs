//! The formats that are only read: MCell, apgcodes and grids of 0 and 1.

use super::support::*;
use crate::format::*;
use crate::pattern::{Pattern, Point};
use crate::problem::Code;

fn mcell(lines: &str) -> String {
    format!("#MCell 4.20\r\n{}\r\n", lines.replace('|', "\r\n"))
}

#[test]
fn mcells_families_give_the_rule_and_its_board_the_grid() {
    let wireworld = "#GAME Rules table|#RULE 1,0,0,0,0,0,0,0,0,0,0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,\
        3,3,3,3,3,|#RULE 0,3,1,1,3,3,3,3,3,3";
    for (settings, rule) in [
        ("#SPEED 20", "B3/S23"),
        ("#GAME Life|#RULE 23/36|#BOARD 60x40|#WRAP 1", "B36/S23:T60,40"),
        ("#GAME Generations|#RULE 345/2/4|#BOARD 9x9|#WRAP 0", "345/2/4:P9,9"),
        ("#GAME Larger than Life|#RULE R5,C0,M1,S34..58,B34..45,NM", "R5,C0,M1,S34..58,B34..45,NM"),
        ("#GAME User DLL|#RULE Other|#GOLLY B2/S", "B2/S"),
        (wireworld, "WireWorld"),
    ] {
        let Loaded { document, warnings, .. } =
            load(mcell(&format!("{settings}|#L .A$2.|#L A$3A")));
        assert_eq!((document.rule, warnings), (rule.parse().unwrap(), vec![]));
        let corner = if rule.ends_with("40") { -1 } else { -i64::from(rule.contains(':')) };
        assert_eq!(document.pattern, glider_at(corner, corner), "{settings}");
    }
}

#[test]
fn mcell_has_its_own_letters_for_states_and_comments() {
    let document = load(mcell("#RULE /2/256|#D one|#D|#d two|#L X2aA$bBjO")).document;
    assert_eq!(document.pattern, states(&[&[24, 25, 25], &[50, 255]]));
    assert_eq!(document.description.comments, ["one", "two"]);
    let Loaded { document, warnings, .. } = load(mcell("#RULE /2/3|#L ABCE"));
    assert_eq!(document.pattern, states(&[&[1, 2, 1, 1]]));
    assert_eq!(warnings, [Warning::StatesReplaced { state: 5 }]);
    assert!(refusal(mcell("#L A$|#L 2z")).starts_with("line 3: \"z\""));
}

#[test]
fn a_post_may_go_on_after_the_last_line_of_mcell_or_of_a_rule() {
    let rising = "x = 2, y = 1, rule = Rising\n2o!\n@RULE Rising\n@TREE\nnum_states=2\nnum_neighbors=4\n\
        num_nodes=6\n1 0 0\n1 1 1\n2 0 1\n3 2 2\n4 3 3\n5 4 4";
    for code in [rising, "#MCell 4.20\n#RULE 23/3\n#L 2A"] {
        let post = format!("[code]{code}[/code] Thanks, 2 more to come");
        assert_eq!(load(post).document.pattern, states(&[&[1, 1]]));
    }
}

#[test]
#[cfg(feature = "studio")]
fn cells_that_come_out_of_a_script_say_so() {
    for start in ["local g = golly()", "import golly as g"] {
        let script = format!("{start}\ng.setrule(rule)\nship = pattern([[\nbo$2bo$3o!\n]])");
        assert!(load(script).warnings.contains(&Warning::GollyScript));
    }
    assert_eq!(load("#C import golly\nbo$2bo$3o!").warnings, []);
}

#[test]
fn mcells_tables_for_lifes_history_are_lifehistory() {
    let table =
        "#GAME Rules table|#RULE 1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";
    let longer = mcell(&format!("{table},|#RULE 0,8,8,3,3|#L ABCEH"));
    assert_eq!(load_with(&longer, &with_marks()).document.pattern, states(&[&[1, 2, 5, 3, 4]]));
    let Loaded { document, warnings, .. } = load(mcell(&format!("{table}|#L ABA")));
    assert_eq!((document.pattern, warnings), (states(&[&[1, 0, 1]]), vec![Warning::MarksDropped]));
}

#[test]
fn a_family_that_only_mcell_runs_is_refused_by_name() {
    for (game, rule) in [("Cyclic CA", "R1/T3/C3/NM"), ("1-D totalistic", "R2,C0,M1,S3,B2")] {
        let problem = problem(mcell(&format!("#GAME {game}|#RULE {rule}|#L A")));
        assert!(problem.code == Code::UNSUPPORTED_RULE && problem.to_string().contains(game));
    }
}

#[test]
fn an_apgcode_gives_its_cells() {
    let glider = states(&[&[1, 1, 1], &[0, 0, 1], &[0, 1]]);
    for text in
        ["xq4_153", "The glider is `xq4_153`.\n", "https://example.org/object/xq4_153/b3s23"]
    {
        let Loaded { document, warnings, .. } = load(text);
        assert_eq!((document.pattern, warnings), (glider.clone(), vec![]), "{text}");
        assert_eq!(document.description.name, "xq4_153");
    }
    let spread = Pattern::from_iter([(0, 0), (3, 1), (7, 4), (12, 0), (52, 0), (1, 10)]);
    assert_eq!(load("xp2_1w2xgy01yz1zz01").document.pattern, spread);
    assert_eq!(load("xs4_33/b36s23").document.rule.to_string(), "B36/S23");
    assert_eq!(load("xs6_33").warnings, [Warning::CutShort(1)]);
    assert!(refusal("xq1_33_11").contains("two states"));
    assert!(is_apgcode("xs4_33") && !is_apgcode("xs4_33.rle") && !is_apgcode("my xs4_33"));
}

#[test]
fn an_apgcode_that_holds_no_cells_is_refused_by_name() {
    for code in ["yl144_1_16_afb5f3db909e60548f086e22ee3353ac", "ov_s1500", "ov_q12/b36s23"] {
        assert!(is_apgcode(code), "{code}");
        for text in [code.to_string(), format!("See https://example.org/object/{code}")] {
            assert!(refusal(&text).contains("holds no cells"), "{text}");
        }
    }
    assert_eq!(problem("The ylang_ylang tree").code, Code::NO_PATTERN);
}

#[test]
fn grids_of_0_and_1_may_come_from_a_spreadsheet_or_a_program() {
    assert_clean_gliders(&[
        "010\n001\n111\n",
        "0,1,0\r\n0,0,1\r\n1,1,1\r\n\r\nThanks",
        "A;B;C\n\"0\";\"1\";\"0\"\n0;0;1\n1;1;1",
        ",1,\n,,1\n1,1,1",
        "\t1\t\n\t\t1\n1\t1\t1",
        "# a glider\n  0 1 0\n  0 0 1\n  1 1 1",
        "[[0, 1, 0], [0, 0, 1], [1, 1, 1]]",
        "grid = [\n  [0,1,0],\n  [0,0,1],\n  [1,1,1],\n];",
        "array([[0., 1., 0.],\n       [0., 0., 1.],\n       [1., 1., 1.]])",
        "0E+00 1.0e+00 0.0e+00\n0.0 0.0 1.0\n1 1 1",
    ]);
    let tall = format!("{}0,1,0\n", "0,0,0\n".repeat(20_000));
    assert!(load(tall).document.pattern.get(&Point::new(1, 20_000)));
}

#[test]
fn other_numbers_are_not_a_grid() {
    for text in ["100", "Scores\n10\n11", "0,0,0\n0,0,0", "1,2,3\n4,5,6", "see [1]\nand [0]"] {
        assert_eq!(problem(text).code, Code::NO_PATTERN, "{text:?}");
    }
    for value in ["2", "#DIV/0!", "infinity"] {
        let message = refusal(format!("0,1,0\n1,1,1\n0,{value},0"));
        assert!(message.starts_with(&format!("line 3: \"{value}\"")), "{message}");
        assert_eq!(load(format!("0,{value},0\n0,1,0\n1,1,1")).warnings, [Warning::Ignored(1)]);
    }
    let Loaded { document, warnings, .. } = load("010\n\n001\n\n111\n");
    assert_eq!((document.pattern, warnings), (glider_at(0, 0), vec![Warning::UnevenSpacing(2)]));
    assert_eq!(load("0,1,0\n0,0,0,1").warnings, [Warning::UnevenSpacing(2)]);
    assert_eq!(load("010\n111\n\n011\n110").warnings, [Warning::SecondPattern(4)]);
}
