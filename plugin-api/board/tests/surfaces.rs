//! Properties of boards, on polygons glued at random: that gives every kind of surface, with loops, parallel edges and
//! faces that meet themselves.

use proptest::{prelude::*, test_runner::RngSeed};
use surfboard_board::*;
use surfboard_math::{Lists, UnionFind};

/// Polygons of the given sizes whose sides are taken in the given order, two by two, and glued, twisted or left open.
fn glued(sizes: &[usize], order: &[usize], seams: &[u8]) -> Draft {
    let mut next = Vec::new();
    for &size in sizes {
        let start = next.len();
        next.extend((0..size).map(|i| start + (i + 1) % size));
    }
    let mut corners = UnionFind::new(next.len());
    let (mut arrows, mut edges) = (vec![Arrow(0); next.len()], Vec::new());
    for (pair, seam) in order.chunks(2).zip(seams) {
        let mut new_edge = |side: usize| {
            edges.push([side, next[side]]);
            Edge::new(edges.len() - 1).forward()
        };
        let a = pair[0];
        arrows[a] = new_edge(a);
        let Some(&b) = pair.get(1) else { continue };
        let (arrow, ends) = match seam {
            0 => (new_edge(b), [a, next[a]]),
            1 => (arrows[a], [b, next[b]]),
            _ => (arrows[a].reversed(), [next[b], b]),
        };
        arrows[b] = arrow;
        corners.join(a, ends[0]);
        corners.join(next[a], ends[1]);
    }
    let (vertex, count) = corners.into_classes();
    let mut arrows = arrows.into_iter();
    let faces = sizes.iter().map(|&size| arrows.by_ref().take(size).collect::<Vec<_>>()).collect();
    let edges = edges.into_iter().map(|ends| ends.map(|corner| Vertex(vertex[corner]))).collect();
    Draft::new((0..count).map(|i| Point::new(i as f64, (i * i) as f64, 0.0)).collect(), edges, faces).unwrap()
}

fn any_draft() -> impl Strategy<Value = Draft> {
    prop::collection::vec(1..7usize, 1..7).prop_flat_map(|sizes| {
        let sides: usize = sizes.iter().sum();
        let order = Just((0..sides).collect::<Vec<_>>()).prop_shuffle();
        (order, prop::collection::vec(0..8u8, sides)).prop_map(move |(order, seams)| glued(&sizes, &order, &seams))
    })
}

fn any_board() -> impl Strategy<Value = Board> {
    any_draft().prop_map(|draft| Board::new(draft).expect("glued polygons make a surface"))
}

fn walkers(board: &Board) -> impl Iterator<Item = Walker> {
    board.all_sides().flat_map(|side| Sense::BOTH.map(|sense| Walker { side, sense }))
}

/// Tries every way of turning the faces.
fn is_orientable_naively(draft: &Draft) -> bool {
    (0..1u32 << draft.face_count()).any(|turned| {
        let arrows =
            draft.faces().flat_map(|face| draft.arrows(face).iter().map(move |a| a.0 ^ (turned >> face.0 & 1)));
        let mut seen = std::collections::HashSet::new();
        arrows.into_iter().all(|arrow| seen.insert(arrow))
    })
}

fn is_permutation(images: &[u32]) -> bool {
    let mut sorted = images.to_vec();
    sorted.sort_unstable();
    sorted.into_iter().eq(0..images.len() as u32)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn orientability_agrees_with_brute_force(draft in any_draft()) {
        let board = Board::new(draft.clone()).unwrap();
        prop_assert_eq!(board.is_orientable(), is_orientable_naively(&draft));
        prop_assert_eq!(board.arrows(Face(0)), draft.arrows(Face(0)));
        prop_assert!(board.faces().all(|face| board.corners(face).next() == draft.corners(face).next()));
    }

    #[test]
    fn rims_are_the_pieces_of_the_rim_edges(board in any_board()) {
        let mut joined = UnionFind::new(board.vertex_count());
        let rim_edges = board.edges().filter(|&edge| board.sides_on(edge).count() == 1);
        let cycles = rim_edges.filter(|&edge| !joined.join(board.ends(edge)[0].index(), board.ends(edge)[1].index())).count();
        prop_assert_eq!(board.rims().len(), cycles);
        prop_assert!(board.rims().iter().all(|rim| board.is_closed_walk(rim)));
    }

    #[test]
    fn filling_and_dualising_keep_the_genus(board in any_board()) {
        let (before, filled, dual) = (board.topology(), board.filled().unwrap().topology(), board.dual().unwrap().topology());
        prop_assert_eq!((filled.boundaries, filled.genus(), filled.orientable), (0, before.genus(), before.orientable));
        prop_assert_eq!(dual, Topology { vertices: filled.faces, faces: filled.vertices, ..filled });
    }

    #[test]
    fn the_cover_is_orientable_and_twice_as_large(board in any_board()) {
        let (below, above) = (board.topology(), board.cover().unwrap().topology());
        let pieces = board.piece_topologies().iter().map(|piece| if piece.orientable { 2 } else { 1 }).sum();
        let twice = Topology {
            vertices: 2 * below.vertices,
            edges: 2 * below.edges,
            faces: 2 * below.faces,
            boundaries: 2 * below.boundaries,
            pieces,
            orientable: true,
        };
        prop_assert_eq!(above, twice);
    }

    #[test]
    fn crossing_twice_and_turning_back_do_nothing(board in any_board(), steps in -9..9isize) {
        for walker in walkers(&board) {
            prop_assert_eq!(board.turn(board.turn(walker, steps), -steps), walker);
            if let Some(entered) = board.cross(walker) {
                prop_assert_eq!(board.heading(entered), board.heading(walker).reversed());
                prop_assert_eq!(board.cross(entered), Some(walker));
            }
        }
    }

    #[test]
    fn darts_are_permutations_and_flip_is_an_involution(board in any_board()) {
        for holes in [Holes::Fixed, Holes::Faces, Holes::Double] {
            let Darts { rot, flip } = board.darts(holes).unwrap();
            prop_assert!(is_permutation(&rot) && is_permutation(&flip));
            prop_assert!(flip.iter().zip(0..).all(|(&image, dart)| flip[image as usize] == dart));
            prop_assert!(holes == Holes::Fixed || flip.iter().zip(0..).all(|(&image, dart)| image != dart));
        }
    }

    #[test]
    fn pinching_is_found_and_undone(board in any_board()) {
        prop_assume!(board.vertex_count() > 1);
        let last = Vertex::new(board.vertex_count() - 1);
        let edges = board.edge_list().iter().map(|ends| ends.map(|end| if end == last { Vertex(0) } else { end }));
        let pinched = Draft::new(board.positions()[..last.index()].to_vec(), edges.collect(), board.face_lists().clone()).unwrap();
        prop_assert_eq!(Board::new(pinched.clone()).unwrap_err(), [Obstacle::Pinched(Vertex(0))]);
        prop_assert_eq!(Board::new(pinched.unpinched().0).unwrap().topology(), board.topology());
    }

    #[test]
    fn a_draft_survives_serialisation(draft in any_draft()) {
        prop_assert_eq!(serde_json::from_str::<Draft>(&serde_json::to_string(&draft).unwrap()).unwrap(), draft);
    }
}

fn grid(columns: u32, rows: u32, seam: Seam, wraps: bool) -> Board {
    Board::new(Grid { columns, rows, seam, wraps }.draft(|x, y| Point::new(x.into(), y.into(), 0.0)).unwrap()).unwrap()
}

fn polygons(vertex_count: usize, faces: &[&[u32]]) -> Result<Draft, Malformed> {
    let faces: Lists<Vertex> = faces.iter().map(|face| face.iter().copied().map(Vertex)).collect();
    Draft::from_polygons(vec![Point::ZERO; vertex_count], &faces)
}

#[test]
fn grids_of_every_size_are_the_surfaces_that_they_should_be() {
    for (columns, rows) in [(1, 1), (1, 2), (2, 1), (2, 2), (5, 3)] {
        let name = |seam, wraps| grid(columns, rows, seam, wraps).topology().name();
        assert_eq!(name(Seam::Open, false), "disc");
        assert_eq!(name(Seam::Glued, false), "cylinder");
        assert_eq!(name(Seam::Twisted, false), "Möbius band");
        assert_eq!(name(Seam::Glued, true), "torus");
        assert_eq!(name(Seam::Twisted, true), "Klein bottle");
        let torus = grid(columns, rows, Seam::Glued, true);
        assert!(torus.torus_directions().unwrap().iter().all(|walk| torus.is_closed_walk(walk)));
    }
}

#[test]
fn a_walker_comes_home_mirrored_on_a_moebius_band() {
    let band = grid(5, 1, Seam::Twisted, false);
    let start = Walker::new(band.side(Face(0), 1));
    assert_eq!((0..5).try_fold(start, |walker, _| band.straight(walker)), Some(start.mirrored()));
}

#[test]
fn walks_on_squares_are_rows_staircases_and_sidesteps() {
    let board = grid(4, 4, Seam::Open, false);
    let east = Walker::new(board.side(Face(0), 1));
    let faces = |step: &dyn Fn(Walker) -> Option<Walker>| -> Vec<u32> {
        std::iter::successors(Some(east), |&walker| step(walker)).map(|walker| board.face_of(walker.side).0).collect()
    };
    assert_eq!(faces(&|walker| board.straight(walker)), [0, 1, 2, 3]);
    assert_eq!(faces(&|walker| board.zigzag(walker.mirrored()).map(Walker::mirrored)), [0, 1, 5, 6, 10, 11, 15]);
    assert_eq!(board.transport(east, 1), Some(Walker::new(board.side(Face(4), 1))));
}

#[test]
fn the_double_has_four_darts_for_a_side_square_and_two_for_a_corner() {
    assert_eq!(grid(3, 3, Seam::Open, false).darts(Holes::Double).unwrap().rot.len(), 4 * 2 + 4 * 4 + 8);
}

#[test]
fn obstacles_name_their_places() {
    let book = polygons(6, &[&[0, 1, 2], &[1, 0, 3], &[0, 1, 4]]).unwrap();
    let crowded = Obstacle::Crowded { edge: Edge(0), ends: [Vertex(0), Vertex(1)] };
    assert_eq!(Board::new(book).unwrap_err(), [crowded, Obstacle::Loose(Element::Vertex(Vertex(5)))]);
    let missing = Malformed::Missing(Element::Face(Face(0)), Element::Vertex(Vertex(3)));
    assert_eq!(polygons(3, &[&[0, 1, 3]]), Err(missing));
}

#[test]
fn a_chart_must_fit() {
    let torus = grid(3, 4, Seam::Glued, true);
    let turned = Grid { columns: 4, rows: 3, seam: Seam::Glued, wraps: true };
    assert_eq!(torus.draft().clone().with_chart(Some(Chart::Grid(turned))), Err(Malformed::Chart));
}

#[test]
fn a_million_faces_fit() {
    let topology = grid(1000, 1000, Seam::Twisted, true).topology();
    assert_eq!((topology.faces, topology.name().as_str()), (1_000_000, "Klein bottle"));
}
