//! The main job in a real window under Xvfb, by mouse and keys. `tests/run` installs what it needs.

#![cfg(target_os = "linux")]

use std::{
    fs,
    io::{BufRead, BufReader},
    os::unix::fs::PermissionsExt,
    process::{Child, Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use serde_json::json;
use surfboard_modelling::Document;

use crate::support::{BINARY, Desk, finish};

/// The viewport in a window of 1280 × 800, and the panel to its right.
const VIEWPORT: &str = "760x640+210+50";
const INSPECTOR: &str = "290x640+985+50";

/// Killed when dropped.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

struct Window {
    studio: Process,
    _server: Process,
    display: String,
    id: String,
    desk: Desk,
}

impl Window {
    fn open(desk: Desk) -> Self {
        let server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-screen", "0", "1280x800x24"])
            .stdout(Stdio::piped())
            .spawn();
        let mut server = Process(server.expect("Xvfb is missing; tests/run installs it"));
        let display = format!(":{}", BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap());
        // The file dialog is this script, which answers with the name that the test has left for it, if any.
        desk.write("zenity", "#!/bin/sh\ncat answer && rm answer\n");
        fs::set_permissions(desk.path("zenity"), fs::Permissions::from_mode(0o755)).unwrap();
        let mut studio = desk.command(BINARY);
        studio.env("DISPLAY", &display).env("WINIT_X11_SCALE_FACTOR", "1").env("DBUS_SESSION_BUS_ADDRESS", "disabled:");
        studio.env("PATH", format!("{}:/usr/bin:/bin", desk.path("").display()));
        let mut window =
            Self { studio: Process(studio.spawn().unwrap()), _server: server, display, id: String::new(), desk };
        let search = format!("search --onlyvisible --pid {}", window.studio.0.id());
        window.wait_for("the window", || !window.tool("xdotool", &search).is_empty());
        window.id = window.tool("xdotool", &search);
        window.act(&format!("windowfocus {}", window.id));
        window
    }

    fn tool(&self, program: &str, arguments: &str) -> String {
        finish(self.desk.command(program).env("DISPLAY", &self.display).args(arguments.split(' ')), "")
            .out
            .trim()
            .into()
    }

    #[track_caller]
    fn wait_for(&self, what: &str, is_done: impl Fn() -> bool) {
        let started = Instant::now();
        while !is_done() {
            assert!(started.elapsed() < Duration::from_secs(60), "waited in vain for {what}");
            sleep(Duration::from_millis(50));
        }
    }

    /// The processor time that the studio has used, in clock ticks.
    fn ticks(&self) -> u64 {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.studio.0.id())).unwrap();
        stat.rsplit(')')
            .next()
            .unwrap()
            .split_whitespace()
            .skip(11)
            .take(2)
            .map(|field| field.parse::<u64>().unwrap())
            .sum()
    }

    fn is_idle_for(&self, milliseconds: u64) -> bool {
        let before = self.ticks();
        sleep(Duration::from_millis(milliseconds));
        self.ticks() == before
    }

    /// Sends input, and waits until the studio has nothing more to do.
    fn act(&self, input: &str) {
        self.tool("xdotool", input);
        self.wait_for("the studio to rest", || self.is_idle_for(400));
    }

    fn click(&self, x: u32, y: u32) {
        self.act(&format!("mousemove {x} {y} click 1"));
    }

    fn type_line(&self, text: &str) {
        self.act(&format!("type {text}"));
        self.act("key Return");
    }

    fn ask(&self, text: &str) {
        self.act("key ctrl+k");
        self.type_line(text);
    }

    /// Presses keys that open a file dialog, and answers it.
    fn choose_file(&self, keys: &str, name: &str) {
        self.desk.write("answer", self.desk.path(name).to_str().unwrap());
        self.act(&format!("key {keys}"));
        self.wait_for(name, || self.desk.path(name).exists());
    }

    fn title(&self) -> String {
        self.tool("xdotool", &format!("getwindowname {}", self.id))
    }

    fn saved(&self) -> Document {
        self.act("key ctrl+s");
        self.wait_for("the save", || self.title() == "work.ron - Surfboard");
        surfboard_formats::read(&self.desk.path("work.ron"), 0).unwrap().document
    }

    fn picture(&self, region: &str) -> Vec<u8> {
        self.tool("import", &format!("-window {} -crop {region} -depth 8 shot.rgb", self.id));
        fs::read(self.desk.path("shot.rgb")).unwrap()
    }

    /// The share of the viewport's pixels whose red, green and blue pass a test.
    fn share(&self, is_counted: impl Fn([i32; 3]) -> bool) -> f64 {
        let picture = self.picture(VIEWPORT);
        let pixels = picture.as_chunks::<3>().0;
        pixels.iter().filter(|pixel| is_counted(pixel.map(i32::from))).count() as f64 / pixels.len() as f64
    }
}

fn is_bare_face([r, g, b]: [i32; 3]) -> bool {
    r > 140 && (5..20).contains(&(r - g)) && (20..55).contains(&(r - b))
}

fn is_sky_blue([r, g, b]: [i32; 3]) -> bool {
    b > r + 80 && g > r + 50
}

fn is_black_stone([r, g, b]: [i32; 3]) -> bool {
    (33..60).contains(&r) && (0..5).contains(&(g - r)) && (3..8).contains(&(b - g))
}

fn is_orange_tube([r, g, b]: [i32; 3]) -> bool {
    r > 150 && g > 100 && b < 40
}

#[test]
fn the_main_job_runs_in_a_real_window() {
    let desk = Desk::new();
    desk.json("make globe -o globe.off");
    let window = Window::open(desk);

    // 1. A board from the gallery, and then a mesh.
    window.click(170, 290);
    assert_eq!(window.title(), "Ring - Surfboard");
    window.choose_file("ctrl+o", "globe.off");
    assert_eq!(window.title(), "globe.off - Surfboard");
    assert!(window.share(is_bare_face) > 0.4);

    // 2. Stellate a face, cut a hole, undo and redo that, and move the pyramid's tip.
    window.click(590, 400);
    window.act("key s");
    window.click(720, 300);
    window.act("key x");
    window.choose_file("ctrl+s", "work.ron");
    assert_eq!(window.saved().shape.name(), "disc");
    window.act("key ctrl+z");
    assert_eq!(window.saved().shape.name(), "sphere");
    window.act("key ctrl+shift+z");
    let cut = window.saved();
    for input in ["key 1", "mousemove 590 400", "mousedown 1", "mousemove 570 420", "mousemove 550 440", "mouseup 1"] {
        window.act(input);
    }
    let moved = window.saved();
    let shifted =
        cut.draft().positions().iter().zip(moved.draft().positions()).filter(|(before, after)| before != after);
    assert_eq!((moved.draft().face_count(), shifted.count()), (98, 1));

    // 3. Settle and colour.
    window.act("key space");
    assert!(window.saved().draft().positions()[0] != moved.draft().positions()[0]);
    window.act("key c");
    assert!(window.share(is_sky_blue) > 0.05 && window.share(is_bare_face) < 0.01);
    window.ask("clearpaint");

    // 4. Go against the engine.
    window.ask("go");
    let before = window.share(is_black_stone);
    window.click(460, 330);
    window.wait_for("the engine's reply", || window.saved().game.unwrap().plies.len() == 2);
    assert!(window.share(is_black_stone) > before + 0.001);

    // 5. Homology, and a knot with its polynomial.
    window.ask("homology");
    let homology = window.picture(INSPECTOR);
    window.ask("knot-viewer");
    window.wait_for("the knot", || window.share(is_orange_tube) > 0.02);
    assert!(window.picture(INSPECTOR) != homology);

    // 6. Save, and export: once through the file dialog, and once with none to be had.
    assert!(window.saved().stored.contains_key("knot-viewer"));
    window.choose_file("ctrl+e", "knot.svg");
    window.desk.write("zenity", "#!/bin/sh\nexit 1\n");
    window.act("key ctrl+shift+e");
    window.type_line("knot");
    window.wait_for("knot.png", || window.desk.path("knot.png").exists());
    window.desk.json("figure work.ron knot-viewer -o same.svg");
    assert!(window.desk.read("knot.svg") == window.desk.read("same.svg"));
    assert!(window.desk.json("run knot-viewer work.ron")["jones"].as_array().unwrap().len() > 1);
    assert_eq!(window.desk.json("run homology work.ron")["betti"], json!([1, 0, 0]));

    // Left alone, it uses no processor time.
    window.wait_for("two idle seconds", || window.is_idle_for(2000));
}
