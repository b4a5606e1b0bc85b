use std::f64::consts::TAU;

use surfboard_sdk::{
    board::{Draft, Grid, Seam},
    json::{Value, json},
    parameters::Parameters,
    tool::Event,
};

use super::{viewer::Viewer, *};

fn torus(columns: u32, rows: u32) -> Board {
    let ring = |x: u32, y: u32| {
        let (u, v) = (TAU * f64::from(x) / f64::from(columns), TAU * f64::from(y) / f64::from(rows));
        Point::new((3.0 + v.cos()) * u.cos(), (3.0 + v.cos()) * u.sin(), v.sin())
    };
    Board::new(Grid { columns, rows, seam: Seam::Glued, wraps: true }.draft(ring).unwrap()).unwrap()
}

fn cube() -> Board {
    let corners = (0..8).map(|i| Point::new(f64::from(i & 1), f64::from(i >> 1 & 1), f64::from(i >> 2))).collect();
    let faces = [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]];
    Board::new(Draft::from_polygons(corners, &faces.into_iter().map(|face| face.map(Vertex)).collect()).unwrap())
        .unwrap()
}

fn settings(text: &str) -> Settings {
    let pairs = text.split_whitespace().filter_map(|pair| pair.split_once('='));
    Settings::read(&pairs.map(|(key, value)| (key.into(), value.into())).collect()).unwrap()
}

fn run(board: &Board, text: &str) -> Result<Value> {
    SurfaceKnot::run(board, settings(text), Job::default()).map(|report| report.to_json())
}

#[test]
fn a_curve_without_crossings_on_a_torus_is_a_torus_knot_in_space() {
    let [one, other] = ["curve=2,3", "curve=2,-3"].map(|curve| run(&torus(12, 8), curve).unwrap());
    let [right, left] = [json!([[1, 1], [3, 1], [4, -1]]), json!([[-4, -1], [-3, 1], [-1, 1]])];
    assert_eq!((&one["crossings"], &one["virtual_jones"]), (&json!(0), &json!([[0, 1]])));
    assert_eq!((&one["jones"], &other["jones"]), (&left, &right));
    let parallel = run(&torus(4, 3), "curve=3,-6").unwrap();
    assert_eq!((&parallel["crossings"], &parallel["linking"]), (&json!(0), &json!([2, 2, 2])));
}

#[test]
fn the_three_belts_of_a_cube_are_the_borromean_rings() {
    let rings = run(&cube(), "word=a start=all").unwrap();
    assert_eq!(rings["jones"], json!([[-3, -1], [-2, 3], [-1, -2], [0, 4], [1, -2], [2, 3], [3, -1]]));
    assert_eq!((&rings["crossings"], &rings["linking"]), (&json!(6), &json!([0, 0, 0])));
}

#[test]
fn on_a_sphere_the_two_jones_polynomials_agree() {
    for (seed, board) in (0..12).zip([cube(), cube().dual().unwrap()].iter().cycle()) {
        let job = Job { seed, ..Job::default() };
        let mut viewer = Viewer::open(board, Settings::default(), None, job).unwrap();
        for _ in 0..2 {
            let report = viewer.report(job).unwrap().to_json();
            assert!(report["jones"].is_array() && report["jones"] == report["virtual_jones"], "{report}");
            viewer.handle(Event::Button { name: "Mirror".into() }).unwrap();
        }
    }
}

#[test]
fn stored_curves_come_back_as_they_were() {
    for (board, text) in
        [(cube(), "word=a start=all over=OUUOOU"), (torus(1, 1), "curve=-2,3"), (torus(2, 1), "word=aB")]
    {
        let view = Viewer::open(&board, settings(text), None, Job::default()).unwrap().view();
        assert_eq!(
            Viewer::open(&board, Settings::default(), view.stored.clone(), Job::default()).unwrap().view(),
            view
        );
    }
}

#[test]
fn a_board_without_a_shape_has_no_knot_in_space() {
    let report = run(&cube().with_positions(vec![Point::ZERO; 8]).unwrap(), "word=a start=all").unwrap();
    assert!(report.get("jones").is_none() && report["virtual_jones"].is_array());
}

#[test]
fn bad_curves_are_refused_with_the_cause() {
    for (text, cause) in [
        ("word=aA", "pulls tight to nothing"),
        ("word=ax", "“x” is not one of the letters"),
        ("path=0,1,2", "faces 0 and 1 share no edge"),
        ("curve=2,3", "needs a board made by torus"),
        ("word=a start=all over=OU", "2 letters for 6 crossings"),
    ] {
        assert!(matches!(run(&cube(), text), Err(Error::BadInput(message)) if message.contains(cause)), "{text}");
    }
}
