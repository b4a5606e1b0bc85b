//! A test that any game can call: it plays at random, and checks the promises of [`Rules`](super::Rules) and [`Game`].

use std::collections::BTreeSet;

use surfboard_board::{Board, Element};

use super::{Game, Turn, View, position_key};
use crate::{Mark, Rng, abi::MAX_PLAYERS};

const GAMES: u64 = 8;
const LONGEST_GAME: usize = 5_000;

/// # Panics
/// With what is wrong, if the game breaks a promise on this board.
pub fn check<G: Game>(board: &Board, parameters: G::Parameters) {
    let game = G::new(board, parameters).expect("the game refuses the board");
    assert!((1..=MAX_PLAYERS as usize).contains(&game.players()), "a game has 1 to {MAX_PLAYERS} players");
    for seed in 0..GAMES {
        let mut position = game.start(&mut Rng::with_seed(seed));
        let again = game.start(&mut Rng::with_seed(seed));
        assert!(position_key(&position) == position_key(&again), "one seed gives two starts");
        let mut rng = Rng::with_seed(seed);
        for _ in 0..LONGEST_GAME {
            let view = View::of(&game, &position);
            check_view(&game, &position, &view, board);
            match game.turn(&position) {
                Turn::Of(player) => {
                    assert!(player < game.players(), "it is the turn of a player who is not in the game");
                    let chosen =
                        rng.choice(&view.gestures).expect("it is a player's turn, but there is no move").chosen;
                    let mut copy = position.clone();
                    game.play(&mut position, chosen);
                    game.play(&mut copy, chosen);
                    assert!(position_key(&position) == position_key(&copy), "a copy of a position plays differently");
                }
                Turn::Settling(player) => {
                    let id = game.advise(&position).expect("the game waits for a player who has no action");
                    let is_offered = view.actions.iter().any(|action| (action.player, action.id) == (player, id));
                    assert!(is_offered, "the advised action is not on offer");
                    game.act(&mut position, player, id);
                }
                Turn::Over => {
                    let outcome = game.outcome(&position);
                    assert!(outcome.winners.iter().all(|&winner| winner < game.players()), "a winner is not a player");
                    assert!([0, game.players()].contains(&outcome.scores.len()), "there is not one score a player");
                    break;
                }
            }
        }
        assert!(!matches!(game.turn(&position), Turn::Settling(_)), "engines never agree on the result");
    }
}

fn check_view<G: Game>(game: &G, position: &G::Position, view: &View, board: &Board) {
    let names: BTreeSet<_> = view.gestures.iter().map(|gesture| game.move_name(position, gesture.chosen)).collect();
    assert_eq!(names.len(), view.gestures.len(), "two moves have one name");

    let mut clicks: Vec<_> = view.gestures.iter().map(|gesture| &gesture.clicks).filter(|c| !c.is_empty()).collect();
    clicks.sort();
    assert!(!clicks.windows(2).any(|pair| pair[1].starts_with(pair[0])), "one move's clicks begin another's");

    let draft = view.board.as_ref().unwrap_or(board);
    let pieces = view.marks.iter().filter_map(|mark| match mark {
        Mark::Piece { face, .. } => Some(Element::Face(*face)),
        _ => None,
    });
    for element in clicks.into_iter().flatten().copied().chain(pieces) {
        assert!(draft.contains(element), "{element} is not on the board");
    }

    if let Turn::Of(_) = game.turn(position) {
        let mut candidates = Vec::new();
        game.candidates(position, &mut candidates);
        let legal: BTreeSet<_> = view.gestures.iter().map(|gesture| gesture.chosen).collect();
        assert!(!candidates.is_empty() && candidates.iter().all(|chosen| legal.contains(chosen)), "bad candidates");
    }
}
