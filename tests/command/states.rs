//! The command in rules with more than two states.

use super::*;

const WIRE: &str = "x = 6, y = 1, rule = WireWorld\nBA4C!";

/// A rule file in which a lone cell in state 1 goes to `state`.
fn rule(state: u8) -> String {
    let heading = "@RULE Mine\n@TABLE\nn_states:9\nneighborhood:vonNeumann\nsymmetries:none";
    format!("{heading}\n1,0,0,0,0,{state}\n")
}

#[test]
fn the_report_counts_each_state() {
    let shell = Shell::new();
    let report = shell.json("run - -g 2", WIRE);
    assert_eq!(report["states"], json!({ "1": "1", "2": "1", "3": "4" }));
    assert_eq!(report["population"], "6");
    assert!(shell.text("run -", WIRE).contains("\nStates      1: 1; 2: 1; 3: 4\n"));
    assert_eq!(shell.json("run - -g 1", "x=1,y=1\no!")["states"], json!({}));
}

#[test]
fn marks_need_their_switch_and_only_live_cells_are_the_population() {
    let (shell, blinker) = (Shell::new(), "x = 3, y = 1, rule = LifeHistory\n3A!");
    let report = shell.json("run - -g 1 --marks", blinker);
    assert_eq!([&report["rule"], &report["population"]], ["LifeHistory", "3"]);
    assert_eq!(report["states"], json!({ "1": "3", "2": "2" }));
    for (arguments, input) in [("run - -g 1", blinker), ("run - --rule LifeHistory", "3o!")] {
        let report = shell.json(arguments, input);
        assert_eq!((&report["rule"], &report["states"]), (&json!("B3/S23"), &json!({ "1": "3" })));
        assert!(report["warnings"][0].as_str().unwrap().contains("--marks"), "{report}");
    }
}

#[test]
fn the_nearest_rule_file_is_used() {
    let (shell, cell) = (Shell::new(), "x = 1, y = 1, rule = Mine\nA!\n");
    shell.write("in/a.rle", cell);
    let missing = shell.run("run in/a.rle", "");
    assert!(missing.status == 1 && missing.err.contains("Mine.rule"), "{}", missing.err);
    let gives = |state: u8| {
        let report = shell.json("run in/a.rle -g 1 --rules first --rules second", "");
        assert_eq!(report["states"], json!({ state.to_string(): "1" }));
    };
    shell.write("first/Other.rule", "");
    shell.write("second/MINE.rule", rule(2).replace('\n', "\r\n"));
    gives(2);
    let gollys = cfg!(target_os = "linux").then_some(".golly/Rules");
    for (folder, state) in gollys.into_iter().chain(["in", "second", "first"]).zip(3..) {
        shell.write(&format!("{folder}/Mine.rule"), rule(state));
        gives(state);
    }
    shell.write("in/a.rle", format!("{cell}{}", rule(8)));
    gives(8);
    let report = Shell::new().json("run - -g 1 --rule Mine:T9,9", &format!("{cell}{}", rule(8)));
    assert_eq!((&report["rule"], &report["states"]["8"]), (&json!("Mine:T9,9"), &json!("1")));
}

#[test]
fn a_saved_file_needs_no_folder_of_rules() {
    let shell = Shell::new();
    shell.write("rules/Mine.rule", rule(7));
    for name in ["a.rle", "a.mc.gz", "a.json"] {
        shell.text(&format!("run - --rule Mine --rules rules -o {name}"), "x=1,y=1\no!");
        assert_eq!(shell.json(&format!("run {name} -g 1"), "")["states"], json!({ "7": "1" }));
    }
    assert!(shell.run("run - -o a.cells", WIRE).err.contains("only two states"));
    assert!(shell.run("run rules/Mine.rule", "").err.contains("this is a rule file"));
    assert!(shell.run("run glider --rules none", "").err.starts_with("error: --rules none"));
}

#[test]
fn a_pattern_of_a_post_is_listed_and_picked_by_its_number() {
    let (shell, post) = (Shell::new(), format!("{GLIDER}\nA \x1b[2Jwire:\n{WIRE}"));
    assert_eq!(shell.text("list -", &post), "1  Glider\n2  A  [2Jwire\n");
    assert_eq!(shell.json("list -", &post)[0], json!({ "number": 1, "name": "Glider" }));
    assert_eq!(shell.text("list -", GLIDER), "1  Glider\n");
    assert_eq!(shell.run("list -", "words").status, 1);
    assert!(shell.run("run -", &post).err.contains("--pick"));
    let picked = shell.run("run - --pick 2", &post);
    assert!(picked.out.contains("WireWorld") && picked.err.is_empty(), "{}", picked.err);
    assert!(shell.run("run - --pick 3", &post).err.contains("the file holds 2"));
}

#[test]
fn the_input_may_be_an_apgcode() {
    assert_eq!(Shell::new().json("identify xq4_6frc", "")["speed"], "c/2 orthogonal");
}

#[test]
fn play_prints_a_character_for_each_state_when_piped() {
    let text = Shell::new().text("play - -g 1 --delay 0", WIRE);
    assert!(text.contains("·2█3333·") && text.contains("·32█333·") && !text.contains('\x1b'));
}

#[test]
fn identify_and_render_work_with_states() {
    let (shell, ship) = (Shell::new(), "x = 2, y = 2, rule = /2/3\n2A$2B!");
    let report = shell.json("identify -", ship);
    assert_eq!([&report["kind"], &report["period"], &report["dy"]], ["spaceship", "1", "-1"]);
    shell.text("render - -o a.svg", &format!("{WIRE}\n@RULE WireWorld\n@COLORS\n3 18 52 86"));
    assert!(String::from_utf8(shell.read("a.svg")).unwrap().contains("#123456"));
}

#[test]
fn a_file_that_cannot_hold_the_states_says_so() {
    let shell = Shell::new();
    for name in ["a.cells", "a.lif", "a.life106"] {
        assert!(shell.run(&format!("run - -o {name}"), WIRE).err.contains("only two states"));
    }
    assert!(shell.run("run - -o a.mcl", "").err.contains(".rle, .mc and .json keep every state"));
}
