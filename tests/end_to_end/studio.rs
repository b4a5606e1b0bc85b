//! The studio's behaviour, without a display. Plugins run in real workers.

use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role, vec2};
use egui_kittest::{
    Harness,
    kittest::{NodeT, Queryable},
};
use surfboard_host::{Budget, Config, Host, Stock};
use surfboard_modelling::Document;
use surfboard_sdk::board::{Element, ElementKind, Face};
use surfboard_studio::Studio;

use crate::support::{BINARY, Desk, plugin_folder};

const STOCK: &[Stock] = &[
    Stock { library: "surfboard_go", linked: None },
    Stock { library: "surfboard_homology", linked: None },
    Stock { library: "surfboard_knots", linked: None },
];

struct User(Harness<'static, Studio>);

impl User {
    fn new() -> Self {
        let config = Config::new(BINARY.into(), STOCK, vec![plugin_folder().into()]);
        let host = Host::new(Config { patience: Duration::from_secs(5), ..config });
        // Long steps keep two clicks from being a double click.
        let builder = Harness::builder().with_size([1280.0, 800.0]).with_step_dt(0.4);
        let mut user = Self(builder.build_eframe(|context| Studio::new(context, host, Budget::default())));
        user.rest();
        user
    }

    fn on(board: &str) -> Self {
        let mut user = Self::new();
        user.ask(board);
        user
    }

    fn document(&self) -> Document {
        self.0.state().document().clone()
    }

    fn plies(&self) -> Vec<String> {
        self.document().game.unwrap().plies.into_iter().map(|ply| ply.1).collect()
    }

    #[track_caller]
    fn wait_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        let (started, mut calm_frames) = (Instant::now(), 0);
        while calm_frames < 3 {
            assert!(started.elapsed() < Duration::from_secs(60), "waited in vain: {:#?}", self.0.root());
            self.0.step();
            calm_frames = if is_done(self) { calm_frames + 1 } else { 0 };
            std::thread::sleep(Duration::from_millis(2));
        }
        self.0.check_accessibility();
    }

    #[track_caller]
    fn rest(&mut self) {
        self.wait_until(|user| !user.0.state().is_busy());
    }

    fn sees(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.0.key_press_modifiers(modifiers, key);
        self.rest();
    }

    fn undo(&mut self) {
        self.press(Modifiers::COMMAND, Key::Z);
    }

    fn type_line(&mut self, text: &str) {
        self.0.event(Event::Text(text.into()));
        self.0.step();
        self.press(Modifiers::NONE, Key::Enter);
    }

    /// Types into the palette.
    fn ask(&mut self, text: &str) {
        self.press(Modifiers::COMMAND, Key::K);
        self.type_line(text);
    }

    fn write_in(&mut self, field: &str, text: &str) {
        self.0.get_by_role_and_label(Role::TextInput, field).focus();
        self.rest();
        self.type_line(text);
    }

    fn start(&mut self, button: &str) {
        self.0.get_all_by_role_and_label(Role::Button, button).last().unwrap().click();
        self.0.run_steps(2);
    }

    fn push(&mut self, button: &str) {
        self.start(button);
        self.rest();
    }

    fn choose(&mut self, menu: &str, option: &str) {
        self.0.get_by_role_and_label(Role::ComboBox, menu).click();
        self.rest();
        self.push(option);
    }

    /// The element of a kind that is seen nearest to the middle of the view.
    fn middle(&self, kind: ElementKind) -> (Element, Pos2) {
        let centre = self.0.get_by_label("Board view").rect().center();
        let elements = (0..self.document().draft().count(kind)).map(|index| kind.element(index));
        let seen = elements.filter_map(|element| Some((element, self.0.state().locate(element)?)));
        seen.min_by(|a, b| a.1.distance(centre).total_cmp(&b.1.distance(centre))).unwrap()
    }

    fn click_at(&mut self, pos: Pos2) {
        self.0.hover_at(pos);
        self.0.step();
        let button =
            |pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE };
        self.0.input_mut().events.extend([button(true), button(false)]);
        self.rest();
    }

    fn click_face(&mut self, face: u32) {
        self.click_at(self.0.state().locate(Element::Face(Face(face))).unwrap());
    }

    fn drag(&mut self, from: Pos2, to: Pos2) {
        self.0.hover_at(from);
        self.0.drag_at(from);
        [0.3, 0.6, 1.0].into_iter().for_each(|share| self.0.hover_at(from.lerp(to, share)));
        self.0.drop_at(to);
        self.rest();
    }
}

#[test]
fn edits_are_one_step_each_and_all_can_be_undone() {
    let mut user = User::on("cube");
    let cube = user.document();
    user.click_at(user.middle(ElementKind::Face).1);
    user.push("Stellate");
    assert!(user.sees("V 9    E 16    F 9") && user.sees("4 faces are selected"));
    user.click_at(user.middle(ElementKind::Face).1);
    user.push("Cut holes");
    assert!(user.sees("Disc"));

    user.press(Modifiers::NONE, Key::Num1);
    let (vertex, from) = user.middle(ElementKind::Vertex);
    user.drag(from, from + vec2(30.0, -40.0));
    assert!(user.0.state().locate(vertex).unwrap().distance(from + vec2(30.0, -40.0)) < 1.0);
    let moved = user.document();
    user.push("Settle");
    user.push("Colour");
    let last = user.document();
    assert!(last.draft() != moved.draft() && !last.paint.is_empty() && user.sees("Proved fewest"));

    (0..2).for_each(|_| user.undo());
    assert_eq!(user.document(), moved);
    (0..3).for_each(|_| user.undo());
    assert_eq!(user.document(), cube);
    (0..5).for_each(|_| user.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z));
    assert_eq!(user.document(), last);
}

#[test]
fn the_gallery_is_searched_and_filtered_and_a_recipe_grows_step_by_step() {
    let mut user = User::new();
    user.choose("Orientability", "Non-orientable");
    assert!(user.sees("Klein bottle") && !user.sees("Football"));
    user.choose("Orientability", "Orientable");
    user.choose("Faces", "Heptagons or larger");
    assert!(user.sees("2 of ") && user.sees("Lantern"));
    user.choose("Faces", "Any faces");
    user.write_in("Search or recipe", "snub cube");
    assert!(user.sees("F 38"));
    user.write_in("Next step", "dual | holes(0)");
    assert!(user.sees("Disc") && user.sees("F 23"));
    user.write_in("Next step", "snub");
    assert!(user.sees("F 23") && user.sees("without holes"));
}

#[derive(Debug)]
struct Dropped(std::path::PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &std::path::Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

#[test]
fn a_dropped_graph_is_laid_out_and_given_faces() {
    let desk = Desk::new();
    desk.write("wheel.csv", "from,to\nhub,a\nhub,b\nhub,c\na,b\nb,c\nc,a\n");
    let mut user = User::new();
    user.0.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(desk.path("wheel.csv"))));
    user.rest();
    assert!(user.document().draft().has_shape() && user.document().labels.len() == 4);
    user.ask("planar");
    assert!(user.sees("Sphere") && user.sees("F 4"));
}

#[test]
fn a_curved_face_is_found_where_it_is_drawn() {
    let mut user = User::on("torus(6,2)");
    let (face, at) = user.middle(ElementKind::Face);
    assert!(face.index() < 6, "only the upper faces can be seen, not {face}");
    user.click_at(at);
    assert!(user.sees(&format!("Face {} is selected", face.index())));
}

#[test]
fn dragging_the_board_turns_the_view_and_changes_nothing() {
    let mut user = User::on("ring");
    let (before, (face, at)) = (user.document(), user.middle(ElementKind::Face));
    user.drag(at, at + vec2(40.0, 0.0));
    assert!(user.0.state().locate(face).unwrap().distance(at) > 5.0 && user.document() == before);
}

#[test]
fn the_palette_runs_operators_and_says_why_an_entry_cannot_run() {
    let mut user = User::on("moebius(5,1) | fill");
    user.ask("kis");
    assert_eq!(user.document().recipe.unwrap().to_string(), "moebius(5,1) | fill | kis");
    user.ask("knot invariants");
    assert!(user.0.get_by_label("Knot invariants").accesskit_node().is_disabled());
    user.press(Modifiers::NONE, Key::Escape);
    user.push("Analyse");
    assert!(user.sees("Needs an orientable board"));
    user.push("Homology");
    assert!(user.sees("ℤ₂"));
}

#[test]
fn go_is_one_click_from_the_gallery_and_undo_takes_back_the_reply_too() {
    let mut user = User::new();
    user.wait_until(|user| user.sees("Play on Small Go board"));
    user.push("Play on Small Go board");
    user.click_face(40);
    assert!(user.plies().len() == 2 && user.plies()[0] == "40" && user.sees("Black to move"));
    user.click_face(40);
    assert!(user.plies().len() == 2 && user.sees("That face has a stone already"));
    user.undo();
    assert!(user.plies().is_empty());
}

#[test]
fn a_match_of_go_is_played_to_its_count() {
    let mut user = User::on("grid(3,3)");
    user.ask("go");
    user.choose("Red", "human");
    [4, 0].into_iter().for_each(|face| user.click_face(face));
    ["Pass", "Pass"].into_iter().for_each(|button| user.push(button));
    user.click_face(0);
    ["Accept", "Accept"].into_iter().for_each(|button| user.push(button));
    assert!(user.sees("Black wins (Black 8, Red −1)"));
}

#[test]
fn a_move_can_take_several_clicks() {
    let mut user = User::on("grid(2,1)");
    user.ask("hop");
    user.click_face(1);
    assert!(user.plies().is_empty() && user.sees("not a legal move"));
    [0, 1].into_iter().for_each(|face| user.click_face(face));
    assert!(user.plies() == ["1"] && user.sees("Black and Blue win"));
}

#[test]
fn a_knot_shows_its_polynomial_and_follows_edits() {
    let mut user = User::on("ring");
    user.ask("knot viewer");
    assert!(user.sees("−t⁻⁴ + t⁻³ + t⁻¹"));
    user.ask("kis");
    user.push("Analyse");
    assert!(user.sees("F 512") && user.sees("−t⁻⁴ + t⁻³ + t⁻¹"));
}

#[test]
fn clicking_a_crossing_unties_the_trefoil() {
    let mut user = User::on("goban");
    user.ask("knot viewer");
    let trefoil = user.document();
    assert!(user.sees("alternating") && user.sees("t³") != user.sees("t⁻³"));
    let centre = [30, 31, 32, 39, 40, 41, 48, 49, 50, 21, 22, 23, 57, 58, 59, 29, 38, 47, 33, 42, 51];
    for face in centre {
        if user.document() == trefoil {
            user.click_face(face);
        }
    }
    assert!(!user.sees("alternating") && !user.sees("t³") && !user.sees("t⁻³"));
    user.undo();
    assert!(user.document() == trefoil && user.sees("alternating"));
}

#[test]
fn a_tool_ticks_until_it_stops_and_that_is_one_step() {
    let mut user = User::on("cube");
    user.ask("clock");
    user.push("Wind");
    assert!(user.sees("4 ticks"));
    user.undo();
    assert!(user.sees("0 ticks"));
}

#[test]
fn a_failing_analysis_is_named_and_the_document_survives() {
    let mut user = User::on("cube");
    user.ask("kis");
    let edited = user.document();
    user.ask("trouble");
    for (fault, message) in [("panic", "it panicked: out of cheese"), ("crash", "it crashed")] {
        user.choose("Fault", fault);
        user.push("Run");
        assert!(user.sees(&format!("The plugin “faulty” failed in trouble: {message}")));
    }
    for (fault, progress, end) in [("hang", "Trouble…", "Cancelled"), ("dawdle", "Half way for ever", "Partial")] {
        user.choose("Fault", fault);
        user.start("Run");
        user.wait_until(|user| user.sees(progress));
        user.push("Cancel");
        assert!(user.sees(end));
    }
    assert_eq!(user.document(), edited);
    user.push("Open the dual");
    user.push("Discard");
    assert_eq!(user.document().draft().face_count(), 14);
}

#[test]
fn a_game_that_crashes_or_hangs_on_a_click_is_named_and_the_document_survives() {
    for (fault, message) in [("crash", "it crashed"), ("hang", "it hangs")] {
        let mut user = User::on("grid(2,1)");
        user.ask("hop");
        user.0.get_by_label("Options").click();
        user.rest();
        user.choose("Fault", fault);
        user.push("New match");
        let before = user.document();
        [0, 1].into_iter().for_each(|face| user.click_face(face));
        assert!(user.sees(&format!("The plugin “faulty” failed in hop: {message}")));
        user.undo();
        assert!(user.document() == before && user.sees("Black to move"));
    }
}

#[test]
fn unsaved_work_outlasts_a_damaged_file_and_is_saved_before_another_opens() {
    let desk = Desk::new();
    desk.json("make cube -o cube.ron");
    desk.write("damaged.ron", "Board(version: 1, vertices: [");
    let mut user = User::on(desk.path("cube.ron").to_str().unwrap());
    user.ask("kis");
    user.ask(desk.path("damaged.ron").to_str().unwrap());
    assert!(user.sees("damaged.ron: the file is damaged") && user.sees("F 24"));

    user.ask("ring");
    user.push("Cancel");
    assert!(user.sees("F 24"));
    user.ask("ring");
    user.push("Save");
    assert!(user.sees("Torus") && desk.json("info cube.ron")["faces"] == 24);
}
