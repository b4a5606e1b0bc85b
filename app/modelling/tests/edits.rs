//! Edits keep a board valid, and carry the document's data along.

use std::{collections::BTreeMap, sync::Arc};

use proptest::{prelude::*, test_runner::RngSeed};
use surfboard_modelling::{
    Document, embedder,
    recipe::{Recipe, Step},
};
use surfboard_sdk::{
    Job,
    board::{Edge, Element, ElementKind, Face, Point, Vertex},
    marks::Color,
    tool::Stored,
};

fn build(recipe: &str) -> Document {
    recipe.parse::<Recipe>().unwrap().build(Job::default()).unwrap()
}

const STARTS: [&str; 8] = [
    "cube",
    "torus(1,1)",
    "torus(2,3)",
    "klein-bottle(1,2)",
    "klein-bottle(3,3)",
    "moebius(1,1)",
    "moebius(4,2)",
    "grid(3,3)",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn random_edits_change_the_surface_only_as_they_should(start in 0..STARTS.len(), edits in prop::collection::vec((0..5usize, 0..1000usize), 1..6)) {
        let mut document = build(STARTS[start]);
        for (kind, number) in edits {
            let (before, face) = (*document.shape.topology(), number % document.draft().face_count());
            let word = ["kis", "holes", "ortho", "fill", "dual"][kind];
            let Ok((edited, remap)) = document.after(&Step::new(word, (kind < 2).then_some(face)), Job::default()) else {
                prop_assert!(word == "holes" && before.faces == 1 || word == "dual" && before.boundaries > 0);
                continue;
            };
            let after = edited.shape.topology();
            match word {
                "holes" => prop_assert_eq!(after.faces, before.faces - 1),
                "kis" | "ortho" => prop_assert_eq!((after.name(), after.euler()), (before.name(), before.euler())),
                "dual" if before.boundaries > 0 => prop_assert!(after.faces < before.vertices),
                _ => prop_assert_eq!((after.genus(), after.orientable, after.boundaries), (before.genus(), before.orientable, 0)),
            }
            for vertex in document.draft().vertices().map(Element::Vertex).filter(|_| word != "dual") {
                prop_assert!(remap.image(vertex).is_none_or(|image| edited.draft().centre(image) == document.draft().centre(vertex)));
            }
            prop_assert!(edited.shape.obstacles().is_empty());
            document = edited;
        }
        prop_assert_eq!(&build(&document.recipe.as_ref().unwrap().to_string()), &document);
    }
}

#[test]
fn paint_labels_and_plugins_data_follow_an_edit_and_the_chart_goes() {
    let mut document = build("grid(3,1)");
    let [first, middle, last] = [0, 1, 2].map(|face| Element::Face(Face(face)));
    document.paint.set(last, Color::Accent);
    document.labels = Arc::new(BTreeMap::from([(first, "gone".into()), (last, "kept".into())]));
    let elements = vec![vec![first, middle, Element::Edge(Edge(0)), Element::Vertex(Vertex(1))]];
    document.stored.insert("absent".into(), Stored { version: 7, text: "secret".into(), elements }.into());
    assert!(document.with_positions(vec![Point::ZERO; 8]).unwrap().draft().chart().is_some());

    let edited = surfboard_modelling::recipe::operate(
        document,
        "holes(0) | kis(1)".parse::<Recipe>().unwrap().steps(),
        Job::default(),
    )
    .unwrap();
    let painted: Vec<_> = edited.paint.of_kind(ElementKind::Face).map(|(face, _)| face.index()).collect();
    assert_eq!((painted, &*edited.labels), (vec![1, 2, 3, 4], &BTreeMap::from([(middle, "kept".into())])));
    let followed =
        Stored { version: 7, text: "secret".into(), elements: vec![vec![first, Element::Vertex(Vertex(0))]] };
    assert_eq!((&*edited.stored["absent"], edited.draft().chart()), (&followed, None));
}

#[test]
fn holes_that_touch_at_a_corner_become_one() {
    assert_eq!(build("grid(4,4) | holes(5,10)").shape.name(), "cylinder");
}

#[test]
fn the_embedder_finds_a_round_sphere_from_nothing_and_repeats_itself() {
    let sphere = build("icosahedron | ortho | ortho");
    let heap = sphere.shape.board().with_positions(vec![Point::ZERO; sphere.draft().vertex_count()]).unwrap();
    let settle = || embedder::settle(&heap, &embedder::Settings::default(), Job::default()).unwrap().0;
    let settled = heap.with_positions(settle()).unwrap();
    let ball = 4.19 * settled.bounds().radius.powi(3);
    assert!(settled.volume() > 0.75 * ball && settled.positions() == settle());
}

#[test]
fn a_ring_with_a_hole_in_it_stays_full() {
    let ring = build("torus(16,8) | kis(29) | holes(50)");
    let settled = ring
        .with_positions(embedder::settle(ring.shape.board(), &Default::default(), Job::default()).unwrap().0)
        .unwrap();
    let [before, after] = [ring, settled].map(|document| document.shape.board().filled().unwrap().volume());
    assert!(after > 0.8 * before, "{after} of {before}");
}

#[test]
fn the_embedder_copes_with_loops_pieces_and_single_points() {
    for recipe in ["torus(1,1)", "klein-bottle(2,1)", "complete(1)", "complete(2)", "grid(3,1) | holes(1)", "petersen"]
    {
        for start in [embedder::Start::Current, embedder::Start::Scratch] {
            let settings = embedder::Settings { start, ..Default::default() };
            let (positions, _) = embedder::settle(build(recipe).shape.board(), &settings, Job::default()).unwrap();
            assert!(positions.iter().enumerate().all(|(i, point)| !positions[..i].contains(point)), "{recipe}");
        }
    }
}
