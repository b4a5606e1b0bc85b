//! The main job without a display, and what bad input gets.

use std::fs;

use serde_json::json;

use crate::support::{Desk, OPEN_BOX};

#[test]
fn a_board_is_made_settled_coloured_played_on_and_drawn() {
    let desk = Desk::new();
    desk.json("make torus(12,6)|kis(3)|holes(40) -o board.ron");
    assert!(desk.json("layout board.ron -o board.ron")["edge_cv"].as_f64().unwrap() < 0.3);
    let coloring = desk.json("color board.ron -o board.ron");
    assert_eq!((&coloring["colors"], &coloring["optimal"]), (&json!(3), &json!(true)));
    let moves = desk.json("play go board.ron seats=engine,random simulations=20 -o board.ron")["moves"].clone();
    let knot = desk.json("run knot-viewer board.ron -o board.ron");
    assert!(knot["jones"].as_array().unwrap().len() > 1, "{knot}");

    // All of it is in the document.
    assert_eq!(desk.json("play go board.ron")["moves"], moves);
    assert_eq!(desk.json("run knot-viewer board.ron --seed 7")["jones"], knot["jones"]);
    assert_eq!(desk.json("run homology board.ron")["betti"], json!([1, 2, 0]));
    let info = desk.json("info board.ron");
    assert_eq!([&info["faces"], &info["boundaries"], &info["genus"], &info["euler"]], [74, 1, 1, -1]);

    desk.json("figure board.ron go -o go.svg");
    desk.json("figure board.ron go -o again.svg");
    assert!(desk.read("go.svg").contains("url(#ball-") && desk.read("go.svg") == desk.read("again.svg"));
    desk.json("figure board.ron knot-viewer --size 100 -o knot.png");
    let png = fs::read(desk.path("knot.png")).unwrap();
    assert_eq!((&png[1..4], png[19].max(png[23])), (&b"PNG"[..], 200));
}

#[test]
fn a_mesh_from_elsewhere_opens_with_one_line_on_what_changed() {
    let desk = Desk::new();
    desk.write("box.OFF", OPEN_BOX);
    let ran = desk.run("info box.OFF --json");
    assert_eq!(ran.json(0)["surface"], "disc");
    assert_eq!(ran.err, "box.OFF: dropped 1 vertex on no face; turned 1 face to agree with the first\n");
    desk.json("make box.OFF|fill -o box.obj");
    assert_eq!(desk.json("info box.obj")["surface"], "sphere");
}

#[test]
fn the_same_seed_gives_the_same_match_and_the_engine_beats_chance() {
    let desk = Desk::new();
    let play = |seed: u32| desk.json(&format!("play go grid(4,4) seats=engine,random simulations=30 --seed {seed}"));
    assert!(play(1) == play(1) && play(1) != play(2));
    let series = desk.json("play go torus(5,5) seats=engine,random simulations=200 games=6");
    assert_eq!((&series["wins"], &series["draws"]), (&json!([6, 0]), &json!(0)));
}

#[test]
fn a_human_plays_in_the_terminal_and_is_told_why_a_move_is_refused() {
    let ran = Desk::new().run_with(
        "play go grid(3,1) seats=human,human --json",
        None,
        "1\n1\n0\nPass\nundo\npass\npass\naccept\naccept\n",
    );
    let result = ran.json(0);
    assert_eq!(result["moves"], json!(["1", "pass", "pass", "accept", "accept"]));
    assert_eq!(result["result"], "Black wins (Black 2, Red 0)");
    assert!(ran.err.contains("has a stone already") && ran.err.contains("would have no liberty"), "{}", ran.err);
}

#[test]
fn a_match_is_saved_as_it_goes_and_is_taken_up_again() {
    let desk = Desk::new();
    desk.run_with("play go grid(3,3) seats=human,human -o match.ron", None, "4\n0\n");
    let saved = desk.read("match.ron");
    desk.run("play go cube -o match.ron").fails(2, &["match.ron"]);
    assert_eq!(desk.read("match.ron"), saved);
    let ran = desk.run_with("play go match.ron -o match.ron --json", None, "pass\npass\naccept\naccept\n");
    assert_eq!(ran.json(0)["moves"], json!(["4", "0", "pass", "pass", "accept", "accept"]));
}

#[test]
fn a_knot_stays_the_same_knot_when_its_board_is_refined() {
    let desk = Desk::new();
    for board in ["dodecahedron", "cube", "ring"] {
        desk.json(&format!("run knot-viewer {board} -o knot.ron"));
        let jones = |steps: &str| desk.json(&format!("run knot-viewer knot.ron{steps}"))["jones"].clone();
        for steps in ["|kis", "|ortho", "|kis(0)|barycentric"] {
            assert_eq!(jones(steps), jones(""), "{board}{steps}");
        }
    }
}

#[test]
fn one_of_several_graphs_is_chosen_by_its_number() {
    let desk = Desk::new();
    desk.write("a#1.g6", "A_\nBw\nC~\n");
    let edges = ["a#1.g6", "a#1.g6 --index 1", "a#1.g6#2|planar"]
        .map(|board| desk.json(&format!("info {board}"))["edges"].clone());
    assert_eq!(edges, [1, 3, 6]);
    desk.run("info a#1.g6#3").fails(2, &["the file holds 3"]);
}

#[test]
fn bad_input_exits_with_2_and_names_the_cause() {
    let desk = Desk::new();
    for (arguments, cause) in [
        ("info icosahedrn", "did you mean “icosahedron”"),
        ("info missing.off", "missing.off: cannot read it: there is no such file"),
        ("info cube|holes(6)", "there is no face “6”"),
        ("info torus(3)", "torus is written torus(m,n)"),
        ("info torus(100000,100000)", "too large"),
        ("info cube|reticulate(100000)", "too large"),
        ("make cube -o cube.xyz", "must end in one of .ron"),
        ("make cube -o nowhere/cube.ron", "its folder does not exist"),
        ("make torus(1,1) -o loops.off", "cannot hold the board's loops"),
        ("run homolgy cube", "did you mean “homology”"),
        ("run homology", "homology needs a board"),
        ("run surface-knot bottle word=a", "needs an orientable board"),
        ("run perft cube game=go depht=2", "did you mean “depth”"),
        ("play go petersen", "needs a board with faces"),
        ("play go cube komi=6,5", "komi=6,5: it must be a number"),
        ("play go cube seats=engine", "the game has 2 players"),
        ("plugins --plugin-dir nowhere", "the plugin folder nowhere"),
    ] {
        desk.run(arguments).fails(2, &[cause]);
    }
}

#[test]
fn a_newer_or_damaged_document_is_refused_and_left_untouched() {
    let desk = Desk::new();
    desk.json("make cube -o cube.ron");
    let good = desk.read("cube.ron");
    for (text, cause) in [
        (good.replace("version: 1,", "version: 2, wings: 4,"), "format version 2"),
        (good[..200].into(), "damaged: line"),
    ] {
        desk.write("cube.ron", &text);
        desk.run("layout cube.ron -o cube.ron").fails(2, &["cube.ron", cause]);
        assert_eq!(desk.read("cube.ron"), text);
    }
}

#[test]
#[cfg(unix)]
fn a_save_that_fails_half_way_leaves_the_old_file_whole() {
    let desk = Desk::new();
    desk.json("make cube -o board.ron");
    let before = desk.read("board.ron");
    // The limit on the size of files stands in for a full disk.
    let script = "trap '' XFSZ; ulimit -f 8; exec \"$0\" make 'torus(40,40)' -o board.ron";
    crate::support::finish(desk.command("sh").args(["-c", script, crate::support::BINARY]), "")
        .fails(1, &["cannot write"]);
    assert_eq!((desk.read("board.ron"), fs::read_dir(desk.path("")).unwrap().count()), (before, 1));
}

#[test]
fn parameters_become_help() {
    let help = Desk::new().run("play go --help").out;
    assert!(
        help.contains("rules=  (one of japanese, tromp-taylor; default japanese)") && help.contains("seats="),
        "{help}"
    );
}

#[test]
#[cfg(target_os = "linux")]
fn without_a_display_the_studio_points_to_the_command_line() {
    Desk::new().run("").fails(1, &["no display", "surfboard --help"]);
}
