//! Loading plugins, and surviving them.

use std::{fs, time::Duration};

use serde_json::json;
use surfboard_host::{Budget, Config, Host, Supervisor};

use crate::support::{BINARY, Desk, Ran, build_c_plugin, finish, library_name, plugin_folder};

fn run(arguments: &str) -> Ran {
    Desk::new().run_with(&format!("{arguments} --json"), Some(plugin_folder()), "")
}

#[test]
fn every_stock_plugin_comes_from_its_library() {
    let listed = Desk::new().json("plugins");
    let plugins = listed["plugins"].as_array().unwrap();
    assert_eq!((plugins.len(), &listed["skipped"]), (3, &json!([])));
    for plugin in plugins {
        let file = library_name(&format!("surfboard_{}", plugin["name"].as_str().unwrap()));
        assert!(plugin["library"].as_str().unwrap().ends_with(&file), "{plugin}");
    }
}

#[test]
fn a_lone_binary_uses_its_linked_copies_and_nothing_from_the_working_folder() {
    let desk = Desk::new();
    build_c_plugin(&desk.path(""), "surfboard_go", &[]);
    fs::create_dir(desk.path("bin")).unwrap();
    // Copied by another process, since a file that this one has open for writing cannot be run by its children.
    finish(desk.command("cp").args([BINARY, "bin"]), "");
    let lone = |arguments: &[&str]| {
        finish(desk.command(desk.path("bin/surfboard")).env("LD_LIBRARY_PATH", "bin:").args(arguments), "")
    };
    assert_eq!(lone(&["plugins"]).out.matches("(built in)").count(), 3);
    assert_eq!(lone(&["run", "homology", "ring", "--json"]).json(0)["betti"], json!([1, 2, 1]));
    assert_eq!(lone(&["run", "perft", "cube", "game=go", "depth=1", "--json"]).json(0)["nodes"], 7);
}

#[test]
fn a_game_built_outside_the_workspace_loads_and_its_engine_wins() {
    assert!(include_str!("../../plugin-api/sdk/template/src/lib.rs").lines().count() <= 100);
    let wins = run("play snort icosahedron seats=engine,random simulations=300 games=10").json(0)["wins"][0].as_u64();
    assert!(wins >= Some(9), "{wins:?}");
    // On the cube, the only answer to the first stone is the opposite face.
    assert_eq!(run("run perft cube game=snort depth=2 misere=yes").json(0)["nodes"], 6);
}

#[test]
fn the_hosts_search_plays_a_game_in_c_perfectly() {
    assert_eq!(run("run search grid(7,1) game=beans simulations=3000").json(0)["move"], "take 3");
    assert_eq!(run("run perft grid(4,1) game=beans depth=4").json(0)["ended"], 7);
}

#[test]
fn teams_win_together_and_labels_stay_text() {
    assert_eq!(run("play hop grid(3,1) seats=random,random,random,random").json(0)["result"], "Red and Green win");
    let desk = Desk::new();
    desk.run_with("figure grid(3,1) hop -o hop.svg --json", Some(plugin_folder()), "").json(0);
    assert!(desk.read("hop.svg").contains(">&lt;b&gt;&amp;$_%</text>"));
}

#[test]
fn an_analysis_gets_the_seed_and_can_return_a_board() {
    let desk = Desk::new();
    let ran = desk.run_with("run trouble cube fault=chatter --seed 42 -o dual.ron --json", Some(plugin_folder()), "");
    assert!(ran.json(0)["seed"] == 42 && ran.err.contains("chatter"));
    assert_eq!(desk.json("info dual.ron")["faces"], 8);
}

#[test]
fn a_panic_or_a_crash_is_a_message_that_names_the_plugin() {
    run("run trouble cube fault=panic")
        .fails(1, &["the plugin “faulty” failed in trouble: it panicked: out of cheese"]);
    run("run trouble cube fault=crash").fails(1, &["the plugin “faulty” failed in trouble: it crashed"]);
    run("play hop cube seats=random,random,random,random fault=crash")
        .fails(1, &["the plugin “faulty” failed in hop: it crashed"]);
}

#[test]
fn budgets_stop_a_job_whether_it_helps_or_not() {
    assert_eq!(run("run trouble cube fault=dawdle --time 0.5").json(3)["partial"], true);
    run("run trouble cube fault=hang --time 0.5").fails(3, &["“faulty”", "time budget of 0.5 s", "did not stop"]);
    run("run trouble cube fault=hoard --memory 50M").fails(3, &["“faulty”", "memory budget of 50 MB"]);
}

#[test]
fn unfit_libraries_are_skipped_with_the_reason_and_the_rest_still_work() {
    let desk = Desk::new();
    for (name, flags) in [
        ("a-newer", "-DVERSION=2"),
        ("b-crashing", "-DCRASH"),
        ("c-hanging", "-DHANG"),
        ("d-good", "-O"),
        ("e-twin", "-O"),
    ] {
        build_c_plugin(&desk.path(""), name, &[flags]);
    }
    desk.write(&library_name("f-text"), "not a library");
    let host =
        Host::new(Config { patience: Duration::from_secs(2), ..Config::new(BINARY.into(), &[], vec![desk.path("")]) });
    let registry = host.registry().unwrap();
    let expected = [
        ("a-newer", "built for version 2 of the plugin interface"),
        ("b-crashing", "it crashed"),
        ("c-hanging", "it hangs"),
        ("e-twin", "offers “beans” already"),
        ("f-text", "cannot be loaded"),
    ];
    assert_eq!(registry.skipped.len(), expected.len());
    for (skipped, (name, reason)) in registry.skipped.iter().zip(expected) {
        assert!(skipped.source.to_string().contains(name) && skipped.reason.contains(reason), "{skipped:?}");
    }
    let (game, cube) =
        (registry.find("beans").unwrap(), surfboard_formats::open("cube", 0, Default::default()).unwrap().document);
    let record = game.new_match(&Default::default(), 0).unwrap();
    assert_eq!(host.situation(&game, &cube, &record, &Supervisor::new(Budget::default())).unwrap().marks.len(), 6);
}
