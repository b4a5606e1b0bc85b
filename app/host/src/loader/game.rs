//! A plugin's game as the SDK's [`Rules`], so that the SDK's searches run on a game in any language.

use std::{
    hash::{Hash, Hasher},
    ptr::null_mut,
    sync::Arc,
};

use surfboard_sdk::{
    Error, Job, Result, Rules, abi,
    board::{Board, Element},
    ffi,
    game::{Action, Move, Outcome, Turn, View, analyses},
    manifest::Kind,
    parameters::Arguments,
};

use super::{Library, with_call};

pub struct OpenGame(Arc<Handle>);

/// A position keeps its rules open.
pub struct OpenPosition {
    game: Arc<Handle>,
    handle: abi::Position,
}

struct Handle {
    library: Library,
    table: &'static abi::GameTable,
    analyses: Option<&'static abi::GameAnalysesTable>,
    rules: abi::Rules,
    players: usize,
}

// The interface lets any number of threads use a game's rules, and lets a position move between threads.
unsafe impl Send for Handle {}
unsafe impl Sync for Handle {}
unsafe impl Send for OpenPosition {}

/// [`Rules`] cannot fail, so there an error unwinds to the top of the worker.
fn or_unwind<T>(result: Result<T>) -> T {
    result.unwrap_or_else(|error| std::panic::resume_unwind(Box::new(error)))
}

impl Library {
    pub fn open_game(self, entry: &str, board: &Board, arguments: &Arguments, job: Job) -> Result<OpenGame> {
        let table: &abi::GameTable = unsafe { self.required_table(entry, Kind::Game)? };
        let mut players = 0;
        let rules = with_call(board, arguments, job, |call| {
            self.value(null_mut(), |rules| unsafe { (table.open)(call, rules, &raw mut players) })
        })?;
        let analyses = unsafe { self.table(entry, analyses::TABLE) };
        let game = OpenGame(Arc::new(Handle { library: self, table, analyses, rules, players: players as usize }));
        if !(1..=abi::MAX_PLAYERS).contains(&players) {
            return Err(Error::Failed(format!("it has {players} players, and must have 1 to {}", abi::MAX_PLAYERS)));
        }
        Ok(game)
    }
}

impl OpenGame {
    pub fn start(&self, seed: u64) -> Result<OpenPosition> {
        let Handle { library, table, rules, .. } = *self.0;
        let handle = library.value(null_mut(), |position| unsafe { (table.start)(rules, seed, position) })?;
        Ok(OpenPosition { game: self.0.clone(), handle })
    }

    pub fn view(&self, position: &OpenPosition) -> Result<View> {
        let Handle { library, table, rules, .. } = *self.0;
        Ok(serde_json::from_slice(&library.bytes(|sink| unsafe { (table.view)(rules, position.handle, sink) })?)?)
    }

    pub fn refusal(&self, position: &OpenPosition, clicks: &[Element]) -> Result<String> {
        let Handle { library, table, rules, .. } = *self.0;
        let (Some(refusal), clicks) = (table.refusal, serde_json::to_vec(clicks)?) else { return Ok(String::new()) };
        library.text(|sink| unsafe { refusal(rules, position.handle, ffi::lend_bytes(&clicks), sink) })
    }

    pub fn act(&self, position: &mut OpenPosition, action: &Action) -> Result<()> {
        let Handle { library, table, rules, .. } = *self.0;
        let act = table.act.ok_or_else(|| Error::Failed("it offers actions, but has no function “act”".into()))?;
        library.check(unsafe { act(rules, position.handle, action.player as u32, action.id) })
    }

    pub fn advise(&self, position: &OpenPosition) -> Result<u64> {
        let Handle { library, table, rules, .. } = *self.0;
        let advise =
            table.advise.ok_or_else(|| Error::Failed("it waits for an action, but has no function “advise”".into()))?;
        library.value(0, |action| unsafe { advise(rules, position.handle, action) })
    }

    /// The report, as JSON, of one of the analyses that every game has: its own compiled copy if it has one.
    pub fn analyse(&self, position: &OpenPosition, name: &str, arguments: &Arguments, job: Job) -> Result<String> {
        let Handle { library, rules, analyses: Some(table), .. } = *self.0 else {
            return Ok(serde_json::to_string(&analyses::run(name, self, position, arguments, job)?)?);
        };
        let arguments = serde_json::to_vec(arguments)?;
        let [name, arguments] = [name.as_bytes(), &arguments].map(ffi::lend_bytes);
        ffi::lend_job(job, |job| {
            library.text(|sink| unsafe { (table.run)(rules, position.handle, name, arguments, job, sink) })
        })
    }
}

impl Rules for OpenGame {
    type Position = OpenPosition;

    fn players(&self) -> usize {
        self.0.players
    }

    fn turn(&self, position: &OpenPosition) -> Turn {
        let Handle { library, table, rules, players, .. } = *self.0;
        let turn = or_unwind(
            library.value(abi::Turn::default(), |turn| unsafe { (table.turn)(rules, position.handle, turn) }),
        );
        if turn.phase != abi::PHASE_OVER && turn.player as usize >= players {
            return or_unwind(Err(Error::Failed("it gave the turn to a player who is not in the game".into())));
        }
        turn.into()
    }

    fn moves(&self, position: &OpenPosition, moves: &mut Vec<Move>) {
        let Handle { library, table, rules, .. } = *self.0;
        let bytes = or_unwind(library.bytes(|sink| unsafe { (table.moves)(rules, position.handle, sink) }));
        moves.extend(bytes.as_chunks().0.iter().copied().map(Move::from_ne_bytes));
    }

    fn play(&self, position: &mut OpenPosition, chosen: Move) {
        let Handle { library, table, rules, .. } = *self.0;
        or_unwind(library.check(unsafe { (table.play)(rules, position.handle, chosen) }));
    }

    fn outcome(&self, position: &OpenPosition) -> Outcome {
        let Handle { library, table, rules, .. } = *self.0;
        or_unwind(
            library
                .value(abi::Outcome::default(), |outcome| unsafe { (table.outcome)(rules, position.handle, outcome) }),
        )
        .into()
    }

    fn move_name(&self, position: &OpenPosition, chosen: Move) -> String {
        let Handle { library, table, rules, .. } = *self.0;
        or_unwind(library.text(|sink| unsafe { (table.move_name)(rules, position.handle, chosen, sink) }))
    }
}

impl Clone for OpenPosition {
    fn clone(&self) -> Self {
        let Handle { library, table, rules, .. } = *self.game;
        let handle = or_unwind(library.value(null_mut(), |copy| unsafe { (table.copy)(rules, self.handle, copy) }));
        Self { game: self.game.clone(), handle }
    }
}

impl Hash for OpenPosition {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Handle { library, table, rules, .. } = *self.game;
        state.write(&or_unwind(library.bytes(|sink| unsafe { (table.key)(rules, self.handle, sink) })));
    }
}

impl Drop for OpenPosition {
    fn drop(&mut self) {
        unsafe { (self.game.table.free)(self.game.rules, self.handle) }
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        unsafe { (self.table.close)(self.rules) }
    }
}
