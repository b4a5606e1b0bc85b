use surfboard_board::Element;

use super::{Export, erase, guard, into_handle, release, unpack};
use crate::{
    Error, Game, Result, Rng,
    abi::{self, Bytes, Position, Rules, Sink, Status},
    ffi,
    game::{View, analyses, position_key},
    manifest::{Entry, Kind},
};

pub const fn game<G: Game>() -> Export {
    Export {
        name: G::INFO.name,
        describe: || Entry::new::<G::Parameters>(Kind::Game, G::INFO),
        table: |name| match name {
            analyses::TABLE => Some(erase(const { &abi::GameAnalysesTable { run: analyse::<G> } })),
            _ => (name == Kind::Game.name()).then(|| erase(const { &table::<G>() })),
        },
    }
}

const fn table<G: Game>() -> abi::GameTable {
    abi::GameTable {
        open: open::<G>,
        close: release::<G>,
        start: start::<G>,
        copy: copy::<G>,
        free: free::<G>,
        key: key::<G>,
        turn: turn::<G>,
        moves: moves::<G>,
        play: play::<G>,
        outcome: outcome::<G>,
        move_name: move_name::<G>,
        view: view::<G>,
        refusal: Some(refusal::<G>),
        act: Some(act::<G>),
        advise: Some(advise::<G>),
    }
}

/// Guards work on the game and the position behind two handles.
unsafe fn with<G: Game>(
    rules: Rules,
    position: Position,
    work: impl FnOnce(&G, &mut G::Position) -> Result<()>,
) -> Status {
    guard(|| unsafe { work(&*rules.cast(), &mut *position.cast()) })
}

/// The same for work that cannot fail, whose result is passed to `give`.
unsafe fn ask<G: Game, T>(
    rules: Rules,
    position: Position,
    question: impl FnOnce(&G, &mut G::Position) -> T,
    give: impl FnOnce(T),
) -> Status {
    unsafe {
        with(rules, position, |game, position| {
            give(question(game, position));
            Ok(())
        })
    }
}

unsafe extern "C" fn open<G: Game>(call: *const abi::Call, rules: *mut Rules, players: *mut u32) -> Status {
    guard(|| unsafe {
        let game = unpack(call, |board, parameters, _| G::new(board, parameters))?;
        players.write(game.players() as u32);
        rules.write(into_handle(game));
        Ok(())
    })
}

unsafe extern "C" fn start<G: Game>(rules: Rules, seed: u64, position: *mut Position) -> Status {
    guard(|| unsafe {
        position.write(into_handle((*rules.cast::<G>()).start(&mut Rng::with_seed(seed))));
        Ok(())
    })
}

unsafe extern "C" fn copy<G: Game>(rules: Rules, position: Position, copy: *mut Position) -> Status {
    unsafe { ask(rules, position, |_: &G, position| into_handle(position.clone()), |handle| copy.write(handle)) }
}

unsafe extern "C" fn free<G: Game>(_: Rules, position: Position) {
    unsafe { release::<G::Position>(position) }
}

unsafe extern "C" fn key<G: Game>(rules: Rules, position: Position, sink: Sink) -> Status {
    unsafe { ask(rules, position, |_: &G, position| position_key(position), |key| ffi::write(sink, &key)) }
}

unsafe extern "C" fn turn<G: Game>(rules: Rules, position: Position, out: *mut abi::Turn) -> Status {
    unsafe { ask(rules, position, |game: &G, position| game.turn(position), |turn| out.write(turn.into())) }
}

unsafe extern "C" fn moves<G: Game>(rules: Rules, position: Position, sink: Sink) -> Status {
    let list = |game: &G, position: &mut G::Position| {
        let mut moves = Vec::new();
        game.moves(position, &mut moves);
        moves.into_iter().flat_map(u64::to_ne_bytes).collect::<Vec<_>>()
    };
    unsafe { ask(rules, position, list, |bytes| ffi::write(sink, &bytes)) }
}

unsafe extern "C" fn play<G: Game>(rules: Rules, position: Position, chosen: u64) -> Status {
    unsafe { ask(rules, position, |game: &G, position| game.play(position, chosen), drop) }
}

unsafe extern "C" fn outcome<G: Game>(rules: Rules, position: Position, out: *mut abi::Outcome) -> Status {
    unsafe { ask(rules, position, |game: &G, position| game.outcome(position), |outcome| out.write(outcome.into())) }
}

unsafe extern "C" fn move_name<G: Game>(rules: Rules, position: Position, chosen: u64, sink: Sink) -> Status {
    let name = |game: &G, position: &mut G::Position| game.move_name(position, chosen);
    unsafe { ask(rules, position, name, |name| ffi::write(sink, name.as_bytes())) }
}

unsafe extern "C" fn view<G: Game>(rules: Rules, position: Position, sink: Sink) -> Status {
    unsafe { with(rules, position, |game: &G, position| ffi::write_json(sink, &View::of(game, position))) }
}

unsafe extern "C" fn refusal<G: Game>(rules: Rules, position: Position, clicks: Bytes, sink: Sink) -> Status {
    unsafe {
        with(rules, position, |game: &G, position| {
            let clicks: Vec<Element> = ffi::read_json(clicks)?;
            ffi::write(sink, game.refusal(position, &clicks).unwrap_or_default().as_bytes());
            Ok(())
        })
    }
}

unsafe extern "C" fn act<G: Game>(rules: Rules, position: Position, player: u32, action: u64) -> Status {
    unsafe { ask(rules, position, |game: &G, position| game.act(position, player as usize, action), drop) }
}

unsafe extern "C" fn advise<G: Game>(rules: Rules, position: Position, out: *mut u64) -> Status {
    unsafe {
        with(rules, position, |game: &G, position| {
            out.write(
                game.advise(position).ok_or_else(|| Error::Failed("it waits for a player with no action".into()))?,
            );
            Ok(())
        })
    }
}

unsafe extern "C" fn analyse<G: Game>(
    rules: Rules,
    position: Position,
    name: Bytes,
    arguments: Bytes,
    job: *const abi::Job,
    sink: Sink,
) -> Status {
    unsafe {
        with(rules, position, |game: &G, position| {
            let (name, arguments) = (String::from_utf8_lossy(ffi::borrow_bytes(name)), ffi::read_json(arguments)?);
            ffi::write_json(sink, &ffi::borrow_job(job, |job| analyses::run(&name, game, position, &arguments, job))?)
        })
    }
}
