//! Times whole commands, beside their peers where they have any: `cargo bench -p surfboard`.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "end_to_end/support.rs"]
mod support;

use std::{
    fs,
    process::{Command, Stdio},
    time::Instant,
};

use support::{BINARY, Desk, build_outside, finish, library_name};

const PLUGINS: usize = 30;

/// The median seconds of each command. They take turns, so that all meet the same conditions.
fn race(commands: &mut [Command], rounds: usize) -> Vec<f64> {
    let mut times = vec![Vec::new(); commands.len()];
    for _ in 0..rounds {
        for (command, times) in commands.iter_mut().zip(&mut times) {
            let started = Instant::now();
            assert!(command.stdout(Stdio::null()).status().unwrap().success(), "{command:?}");
            times.push(started.elapsed().as_secs_f64());
        }
    }
    times.iter_mut().for_each(|times| times.sort_by(f64::total_cmp));
    times.iter().map(|times| times[rounds / 2]).collect()
}

fn surfboard(desk: &Desk, arguments: &str) -> Command {
    let mut command = desk.command(BINARY);
    // Cargo's library path would slow every program's start.
    command.args(arguments.split(' ')).env_remove("LD_LIBRARY_PATH");
    command
}

/// The system's interpreter, or else the one on the path without any shim: a slow start would flatter us.
fn python(desk: &Desk) -> Command {
    let real = finish(desk.command("python3").args(["-c", "import sys; print(sys.executable)"]), "").out;
    let system = "/usr/bin/python3";
    let mut command = desk.command(if fs::exists(system).unwrap() { system } else { real.trim() });
    command.args(["-c", "pass"]).env_remove("LD_LIBRARY_PATH");
    command
}

fn start_up(desk: &Desk) {
    let stock = desk.json("plugins")["plugins"].as_array().unwrap().len();
    for name in (stock + 1..=PLUGINS).map(|number| format!("game{number:02}")) {
        fs::copy(build_outside(&name, "plugin-api/sdk/template", "release"), desk.path(&library_name(&name))).unwrap();
    }
    assert_eq!(desk.json("plugins --plugin-dir .")["plugins"].as_array().unwrap().len(), PLUGINS);

    let runs = ["run homology cube".into(), format!("run perft cube game=game{PLUGINS} depth=1"), "plugins".into()];
    let ours = runs.iter().map(|run: &String| surfboard(desk, &format!("{run} --plugin-dir .")));
    let times = race(&mut std::iter::once(python(desk)).chain(ours).collect::<Vec<_>>(), 201);
    println!("Start-up with {PLUGINS} plugins\n  {:6.1} ms  python3 -c pass", 1e3 * times[0]);
    for (run, time) in runs.iter().zip(&times[1..]) {
        println!("  {:6.1} ms  {run}  ({:.1} times as fast)", 1e3 * time, times[0] / time);
    }
}

fn growth(desk: &Desk) {
    println!("Tori of 100,000 and 1,000,000 faces");
    let jobs =
        ["info TORUS", "make TORUS -o N.ron", "info N.ron", "make TORUS -o N.off", "info N.off", "run homology TORUS"];
    for job in jobs {
        let sized = |(name, torus)| surfboard(desk, &job.replace("TORUS", torus).replace("N.", name));
        let times = race(&mut [("small.", "torus(500,200)"), ("large.", "torus(2000,500)")].map(sized), 5);
        println!("  {:6.3} s  {:6.3} s  {:4.1} times  {job}", times[0], times[1], times[1] / times[0]);
    }
}

fn main() {
    let desk = Desk::new();
    start_up(&desk);
    growth(&desk);
}
