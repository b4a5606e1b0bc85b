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
use wait4::Wait4;

const PLUGINS: usize = 30;

#[derive(Clone, Copy)]
struct Cost {
    seconds: f64,
    /// The peak of the resident memory.
    megabytes: f64,
}

fn cost(command: &mut Command) -> Cost {
    let started = Instant::now();
    let ended = command.stdout(Stdio::null()).spawn().unwrap().wait4().unwrap();
    assert!(ended.status.success(), "{command:?}");
    Cost { seconds: started.elapsed().as_secs_f64(), megabytes: ended.rusage.maxrss as f64 / 1e6 }
}

/// Each runner's median round. They take turns, so that all meet the same conditions.
fn race<R>(runners: &mut [R], rounds: usize, run: impl Fn(&mut R) -> Cost) -> Vec<Cost> {
    let mut costs = vec![Vec::new(); runners.len()];
    for _ in 0..rounds {
        runners.iter_mut().zip(&mut costs).for_each(|(runner, costs)| costs.push(run(runner)));
    }
    costs.iter_mut().for_each(|costs| costs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds)));
    costs.iter().map(|costs| costs[rounds / 2]).collect()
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
    let times = race(&mut std::iter::once(python(desk)).chain(ours).collect::<Vec<_>>(), 201, cost);
    let times: Vec<_> = times.iter().map(|cost| cost.seconds).collect();
    println!("Start-up with {PLUGINS} plugins\n  {:6.1} ms  python3 -c pass", 1e3 * times[0]);
    for (run, time) in runs.iter().zip(&times[1..]) {
        println!("  {:6.1} ms  {run}  ({:.1} times as fast)", 1e3 * time, times[0] / time);
    }
}

fn growth(desk: &Desk) {
    println!("100,000 and 1,000,000 faces");
    let files = ["ron", "off", "obj", "ply"].map(|end| [format!("make TORUS -o N.{end}"), format!("info N.{end}")]);
    for job in ["info TORUS", "run homology TORUS"].into_iter().chain(files.as_flattened().iter().map(String::as_str)) {
        let sized = |(name, torus)| surfboard(desk, &job.replace("TORUS", torus).replace("N.", name));
        let costs = race(&mut [("small.", "torus(500,200)"), ("large.", "torus(2000,500)")].map(sized), 7, cost);
        let [(t, m), (large_t, large_m)] = [0, 1].map(|size| (costs[size].seconds, costs[size].megabytes));
        println!(
            "  {t:.3} s {large_t:.3} s {:4.1} times  {m:3.0} MB {large_m:3.0} MB {:4.1} times  {job}",
            large_t / t,
            large_m / m
        );
    }
}

/// Our whole command against trimesh's `load` alone, on files that trimesh wrote.
fn reading(desk: &Desk) {
    let script =
        |code: &str| finish(desk.command("python3").args(["-c", &format!("import time, trimesh\n{code}")]), "");
    if script("").code != Some(0) {
        return println!("Reading meshes is not timed: pip install trimesh");
    }
    for (faces, torus) in [("100,000", "tri-torus(250,200)"), ("1,000,000", "tri-torus(1000,500)")] {
        println!("Reading {faces} triangles: surfboard info, trimesh.load");
        desk.json(&format!("make {torus} -o source.ply"));
        for (name, options) in [("m.off", ""), ("m.obj", ""), ("text.ply", "encoding='ascii'"), ("binary.ply", "")] {
            script(&format!("trimesh.load('source.ply').export('{name}', {options})"));
            let load = format!("t = time.perf_counter(); m = trimesh.load('{name}'); print(time.perf_counter() - t)");
            let costs = race(&mut [true, false], 3, |&mut is_ours| match is_ours {
                true => cost(&mut surfboard(desk, &format!("info {name}"))),
                false => Cost { seconds: script(&load).out.trim().parse().unwrap(), megabytes: 0.0 },
            });
            let [ours, theirs] = [0, 1].map(|runner| costs[runner].seconds);
            println!("  {ours:.3} s {theirs:.3} s  {name}  ({:.1} times as fast)", theirs / ours);
        }
    }
}

/// Arguments choose among the parts.
fn main() {
    let chosen: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, part) in [("start-up", start_up as fn(&Desk)), ("growth", growth), ("reading", reading)] {
        if chosen.is_empty() || chosen.iter().any(|word| word == name) {
            part(&Desk::new());
        }
    }
}
