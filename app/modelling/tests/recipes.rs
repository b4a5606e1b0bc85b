//! Generators and operators make what their names promise.

use proptest::{prelude::*, test_runner::RngSeed};
use surfboard_modelling::{
    Document, catalogue,
    recipe::{Action, Recipe, WORDS},
};
use surfboard_sdk::{Error, Job, Result, board::Draft};

fn try_build(recipe: &str) -> Result<Document> {
    recipe.parse::<Recipe>()?.build(Job::default())
}

fn build(recipe: &str) -> Document {
    try_build(recipe).unwrap_or_else(|error| panic!("{recipe}: {error}"))
}

fn counts(document: &Document) -> [usize; 3] {
    let draft = document.draft();
    [draft.vertex_count(), draft.edge_count(), draft.face_count()]
}

fn has_equal_edges(draft: &Draft) -> bool {
    let mean = draft.mean_edge_length();
    draft.edges().all(|edge| (draft.edge_length(edge) / mean - 1.0).abs() < 1e-3)
}

fn has_plane_faces(draft: &Draft) -> bool {
    draft.faces().all(|face| {
        let (centre, normal) = (draft.face_centre(face), draft.face_normal(face));
        draft
            .corner_points(face)
            .all(|point| (point - centre).dot(normal).abs() < 1e-3 * draft.edge_length(draft.arrows(face)[0].edge()))
    })
}

#[test]
fn boards_have_their_known_counts_and_surfaces() {
    for (recipe, expected, surface) in [
        ("cube | join", [14, 24, 12], "sphere"),
        ("cube | chamfer", [32, 48, 18], "sphere"),
        ("cube | gyro", [38, 60, 24], "sphere"),
        ("zonohedron(6)", [32, 60, 30], "sphere"),
        ("cube | glue(0,cube,0)", [12, 20, 10], "sphere"),
        ("polycube((0,0,0),(1,0,0),(1,1,0))", [16, 28, 14], "sphere"),
        ("hex-torus(4,3)", [24, 36, 12], "torus"),
        ("moebius(5,1) | cover", [20, 30, 10], "cylinder"),
        ("moebius(5,2) | double", [20, 40, 20], "Klein bottle"),
        ("projective-plane | cover", [12, 30, 20], "sphere"),
        ("klein-quartic", [24, 84, 56], "genus 3"),
        ("dodecahedron | skeleton | faces(5)", [20, 30, 12], "sphere"),
        ("petersen | line-graph", [15, 30, 0], "graph"),
        ("hypercube(3) | planar", [8, 12, 6], "sphere"),
        ("hypercube(4) | embed", [16, 32, 16], "torus"),
        ("complete(7) | embed", [7, 21, 14], "torus"),
        ("cube | unfold", [14, 19, 6], "disc"),
        ("cube | twist(−1,0)", [8, 12, 6], "sphere"),
        ("heptagon-lantern", [72, 108, 24], "sphere with 14 holes"),
    ] {
        let document = build(recipe);
        assert_eq!(counts(&document), expected, "{recipe}");
        assert!(document.shape.name().contains(surface), "{recipe}: {}", document.shape.name());
    }
}

#[test]
fn surfaces_have_the_genus_asked_for() {
    let orientable = (0..7).map(|genus| (format!("surface({genus})"), genus, true));
    let others = (1..6).map(|genus| (format!("crosscaps({genus})"), genus, false));
    let named =
        [("eleven-hole-torus", 11), ("dodecahedral-ring", 1), ("hex-pretzel", 2), ("ring | sum(pretzel(2))", 3)];
    for (recipe, genus, is_orientable) in orientable.chain(others).chain(named.map(|(name, g)| (name.into(), g, true)))
    {
        let topology = *build(&recipe).shape.topology();
        assert_eq!(
            (topology.genus(), topology.orientable, topology.boundaries),
            (Some(genus), is_orientable, 0),
            "{recipe}"
        );
    }
}

#[test]
fn the_archimedean_solids_are_uniform() {
    for (name, faces) in [
        ("truncated-tetrahedron", 8),
        ("cuboctahedron", 14),
        ("truncated-cube", 14),
        ("truncated-octahedron", 14),
        ("rhombicuboctahedron", 26),
        ("truncated-cuboctahedron", 26),
        ("snub-cube", 38),
        ("icosidodecahedron", 32),
        ("truncated-dodecahedron", 32),
        ("truncated-icosahedron", 32),
        ("rhombicosidodecahedron", 62),
        ("truncated-icosidodecahedron", 62),
        ("snub-dodecahedron", 92),
        ("rhombic-dodecahedron", 12),
    ] {
        let solid = build(name);
        let draft = solid.draft();
        assert!(draft.face_count() == faces && has_equal_edges(draft) && has_plane_faces(draft), "{name}");
    }
}

#[test]
fn substitution_tilings_are_flat_discs_of_rhombs() {
    for recipe in ["penrose(5,1)", "penrose(5,6)", "cartwheel(4)", "ammann-beenker(8,3)"] {
        let tiling = build(recipe);
        let draft = tiling.draft();
        assert!(draft.is_flat() && has_equal_edges(draft) && tiling.shape.name() == "disc", "{recipe}");
        assert!(draft.faces().all(|face| draft.arrows(face).len() == 4 && draft.face_normal(face).z > 0.0), "{recipe}");
    }
}

#[test]
fn every_tiling_makes_a_flat_disc_and_a_torus() {
    let refusal = try_build("tiling(none,1,1)").unwrap_err().to_string();
    let names: Vec<_> = refusal.rsplit(": ").next().unwrap().split(", ").collect();
    assert_eq!(names.len(), 21);
    for (number, name) in names.into_iter().enumerate() {
        let patch = build(&format!("tiling({name},4,3)"));
        let draft = patch.draft();
        assert!(patch.shape.name() == "disc" && draft.faces().all(|face| draft.face_normal(face).z > 0.99), "{name}");
        assert!(number >= 11 || has_equal_edges(draft), "{name}");
        for size in ["1,1", "2,1", "5,4"] {
            assert_eq!(build(&format!("tiling-torus({name},{size})")).shape.name(), "torus", "{name} {size}");
        }
    }
}

#[test]
fn every_catalogue_board_has_a_name_of_its_own_and_a_shape() {
    for entry in catalogue::entries() {
        let document = build(&entry.name);
        assert_eq!(document.draft(), entry.build(Job::default()).unwrap().draft(), "{}", entry.name);
        assert!(document.shaped(Job::default()).unwrap().draft().has_shape(), "{}", entry.name);
    }
}

#[test]
fn what_cannot_be_done_is_refused_with_the_reason() {
    for (recipe, cause) in [
        ("petersen | planar", "not planar"),
        ("complete(5) | faces(3)", "more than two"),
        ("cube | twist(1,0,1)", "disc"),
        ("cube | glue(0,tetrahedron,0)", "sides"),
        ("bottle | snub", "orientable"),
        ("dodecahedron | reticulate(2)", "face 0 has 5 sides"),
        ("cube | reticulate(100000)", "too large"),
        ("penrose(5,60)", "too large"),
        ("ammann-beenker(8,60)", "too large"),
        ("complete(100000)", "too large"),
        ("hypercube(64)", "too large"),
        ("box(100000,100000,1)", "too large"),
        ("tiling(cairo,100000,100000)", "too large"),
        ("bipartite(1,100000) | line-graph", "too many"),
        ("surface(40000000)", "too large"),
    ] {
        let error = try_build(recipe).unwrap_err().to_string();
        assert!(error.contains(cause), "{recipe}: {error}");
    }
}

/// Loops, parallel edges, one-sided surfaces, holes, pieces and plain graphs.
const AWKWARD: [&str; 14] = [
    "cube",
    "pyramid(5)",
    "torus(1,1)",
    "torus(2,3)",
    "hex-torus(1,1)",
    "klein-bottle(1,2)",
    "moebius(1,1)",
    "moebius(4,2)",
    "grid(1,1)",
    "cube | holes(0,2)",
    "cube | cover",
    "l2-7-cartographic",
    "path(3)",
    "complete(1)",
];

/// A word with small numbers for its arguments, or a board where it takes one.
fn written(word: &surfboard_modelling::recipe::Word, numbers: &[usize]) -> String {
    let (fixed, list) = word.slots();
    let arguments = fixed.into_iter().chain(list).zip(numbers).map(|(slot, &number)| match slot {
        "board" => AWKWARD[number].to_string(),
        _ => number.to_string(),
    });
    format!("{}({})", word.name, arguments.collect::<Vec<_>>().join(","))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_word_on_any_board_gives_a_valid_board_or_a_refusal(start in 0..AWKWARD.len(), word in 0..WORDS.len(), numbers in [0..6usize, 0..6usize, 0..6usize]) {
        let recipe = match WORDS[word].action {
            Action::Generate(_) => written(&WORDS[word], &numbers),
            Action::Operate(..) => format!("{} | {}", AWKWARD[start], written(&WORDS[word], &numbers)),
        };
        match try_build(&recipe) {
            Ok(document) => prop_assert!(document.shape.obstacles().is_empty(), "{recipe}"),
            Err(error) => prop_assert!(matches!(error, Error::BadInput(_)), "{recipe}: {error}"),
        }
    }
}

#[test]
fn conways_operators_keep_the_surface_and_multiply_the_edges() {
    for start in ["cube", "torus(1,1)", "hex-torus(1,1)", "torus(2,3)", "klein-bottle(1,2)", "projective-plane"] {
        let before = *build(start).shape.topology();
        let words = [
            ("dual", 1),
            ("mirror", 1),
            ("ambo", 2),
            ("join", 2),
            ("kis", 3),
            ("truncate", 3),
            ("ortho", 4),
            ("chamfer", 4),
            ("barycentric", 6),
        ];
        for (word, factor) in
            words.into_iter().chain([("gyro", 5), ("snub", 5)].into_iter().filter(|_| before.orientable))
        {
            let after = *build(&format!("{start} | {word}")).shape.topology();
            assert_eq!((after.name(), after.edges), (before.name(), factor * before.edges), "{start} | {word}");
        }
    }
}

#[test]
fn surgery_changes_the_euler_characteristic_as_it_should() {
    for start in
        ["cube", "torus(3,3)", "klein-bottle(4,3)", "moebius(4,2)", "grid(3,3)", "cube | holes(0)", "torus(2,1)"]
    {
        let euler = |steps: &str| build(&format!("{start} | {steps}")).shape.topology().euler();
        let before = euler("mirror");
        let found =
            ["handle(0,1)", "crosscap(0)", "sum(torus(3,3))", "cover", "unfold", "truncate", "chamfer"].map(euler);
        assert_eq!(found, [before - 2, before - 1, before - 2, 2 * before, 1, before, before], "{start}");
    }
}
