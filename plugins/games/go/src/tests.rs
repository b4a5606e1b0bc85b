use surfboard_sdk::{
    board::{Grid, Seam},
    game::{analyses, conformance},
    math::Graph,
    parameters::Parameters,
};

use super::*;

fn grid(columns: u32, rows: u32, seam: Seam, wraps: bool) -> Board {
    Board::new(Grid { columns, rows, seam, wraps }.draft(|_, _| Point::ZERO).unwrap()).unwrap()
}

fn arguments(text: &str) -> Arguments {
    text.split_whitespace().filter_map(|pair| pair.split_once('=')).map(|(k, v)| (k.into(), v.into())).collect()
}

fn open(columns: u32, rows: u32, settings: &str) -> (Go, Position) {
    let go = Go::new(&grid(columns, rows, Seam::Open, false), Settings::read(&arguments(settings)).unwrap()).unwrap();
    let position = Position::new(&go);
    (go, position)
}

/// The board after a stone, by flood fill.
fn play_naively(graph: &Graph, mut owners: Vec<Option<Player>>, face: u32, player: Player) -> Vec<Option<Player>> {
    owners[face as usize] = Some(player);
    for own_turn in [false, true] {
        let mut breathes: Vec<bool> = owners.iter().map(Option::is_none).collect();
        for _ in graph.nodes() {
            for [a, b] in graph.links().flat_map(|[a, b]| [[a, b], [b, a]]).map(|link| link.map(|n| n as usize)) {
                breathes[a] |= breathes[b] && (owners[b].is_none() || owners[b] == owners[a]);
            }
        }
        for (owner, breathes) in owners.iter_mut().zip(breathes) {
            owner.take_if(|owner| !breathes && (*owner == player) == own_turn);
        }
    }
    owners
}

#[test]
fn groups_agree_with_flood_fill() {
    let mut rng = Rng::with_seed(1);
    for board in [grid(4, 3, Seam::Open, false), grid(3, 2, Seam::Twisted, true), grid(1, 5, Seam::Glued, true)] {
        let graph = board.face_graph();
        let mut stones = stones::Stones::new(board.face_count());
        let owners = |stones: &stones::Stones| graph.nodes().map(|face| stones.owner(face)).collect::<Vec<_>>();
        for _ in 0..3000 {
            let empty: Vec<_> = graph.nodes().filter(|&face| stones.owner(face).is_none()).collect();
            let (face, player) = (rng.choice(empty).unwrap(), rng.usize(..3));
            let (expected, effect) =
                (play_naively(&graph, owners(&stones), face, player), stones.effect(&graph, face, player));
            stones.play(&graph, face, player, |_, _| {});
            assert_eq!(owners(&stones), expected);
            assert_eq!((effect.hash, effect.is_suicide), (stones.hash(), stones.owner(face).is_none()));
        }
    }
}

#[test]
fn counts_of_games_agree_with_brute_force() {
    for (columns, rows, settings, depth, counts) in [
        (3, 3, "", 6, [179_712, 5291]),
        (3, 1, "rules=tromp-taylor", 40, [0, 907]),
        (4, 3, "position=1,4,9/2,5,7,10", 5, [507, 52]),
    ] {
        let (go, start) = open(columns, rows, settings);
        let report =
            analyses::run("perft", &go, &start, &arguments(&format!("depth={depth}")), Job::default()).unwrap();
        assert_eq!(["nodes", "ended"].map(|key| report.value(key).unwrap().as_u64().unwrap()), counts);
    }
}

#[test]
fn a_retaken_ko_is_refused_with_its_reason() {
    let (go, mut position) = open(4, 3, "position=1,4,9/2,5,7,10");
    go.play(&mut position, 6);
    assert_eq!(position.lost, [0, 1, 0, 0]);
    assert!(go.refusal(&position, &[Element::Face(Face(5))]).unwrap().starts_with("ko"));
}

#[test]
fn engines_pass_in_a_settled_game_and_find_the_dead_stone() {
    // Each side has two thick walls' worth of eyes; face 0 holds a lone invader.
    let (go, mut position) = open(8, 5, "position=2,3,8-11,18,19,24-27,34,35/0,4,5,12-15,20,21,28-31,36,37 komi=0.5");
    for _ in 0..2 {
        let report = analyses::run("search", &go, &position, &arguments("simulations=50"), Job::default()).unwrap();
        assert_eq!(report.value("move").unwrap(), "pass");
        go.play(&mut position, PASS);
    }
    while let Turn::Settling(player) = go.turn(&position) {
        let action = go.advise(&position).unwrap();
        go.act(&mut position, player, action);
    }
    assert_eq!(go.outcome(&position), Outcome { winners: vec![0], scores: vec![6.0, 5.5] });
}

#[test]
fn it_conforms_on_awkward_boards() {
    for board in [grid(1, 1, Seam::Glued, true), grid(3, 2, Seam::Twisted, true), grid(4, 4, Seam::Open, false)] {
        for settings in ["", "rules=tromp-taylor", "players=4"] {
            conformance::check::<Go>(&board, Settings::read(&arguments(settings)).unwrap());
        }
    }
}
