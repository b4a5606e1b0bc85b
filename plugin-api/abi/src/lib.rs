//! The C interface between Surfboard and its plugins. `include/surfboard.h` is made from this file.
//!
//! A library exports one function, `surfboard_entry`, which returns its [`Plugin`]. All else is a table asked for by
//! name and revision. These rules hold throughout:
//!
//! - A pointer that is passed in is borrowed until the call returns. Nothing is freed by the side that did not make it:
//!   data comes back through a [`Sink`], and each handle has a function that releases it.
//! - A function that returns anything but [`OK`] has written no handle, and has left a message for [`Plugin::error`].
//! - Text is UTF-8 with no terminator. Cold data is JSON, whose unknown fields are ignored.
//! - Nothing unwinds across the boundary, and a library is never unloaded.

#![no_std]
#![allow(unsafe_code)]

use core::ffi::c_void;

/// The version of the core: [`Plugin`], [`Bytes`], [`Sink`], [`Board`], [`Job`] and [`Call`].
pub const ABI_VERSION: u32 = 1;

/// The name of the function that a library exports.
pub const ENTRY_SYMBOL: &str = "surfboard_entry";

/// The type of the function that a library exports. Any thread; the result lives as long as the process.
pub type EntryFunction = unsafe extern "C" fn() -> *const Plugin;

pub type Status = u32;
pub const OK: Status = 0;
/// The board or the parameters are at fault.
pub const BAD_INPUT: Status = 1;
/// The job asked to stop before there was anything to report.
pub const STOPPED: Status = 2;
/// The plugin is at fault.
pub const FAILED: Status = 3;

/// Borrowed bytes. `data` may be null if `length` is 0.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Bytes {
    pub data: *const u8,
    pub length: usize,
}

/// Takes a function's output. `write` copies and appends, and may be called any number of times, on the calling thread.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Sink {
    pub context: *mut c_void,
    pub write: unsafe extern "C" fn(context: *mut c_void, bytes: Bytes),
}

#[repr(C)]
pub struct Plugin {
    /// `ABI_VERSION`. The host reads nothing else until it has checked this.
    pub abi_version: u32,
    /// Writes the JSON manifest: the plugin's name and its entries. It must be quick. Any thread.
    pub describe: unsafe extern "C" fn(manifest: Sink) -> Status,
    /// The table of that name and revision for an entry, or null. It lives as long as the process. Any thread.
    pub table: unsafe extern "C" fn(entry: Bytes, name: Bytes, revision: u32) -> *const c_void,
    /// Writes the message of the last call on this thread that failed.
    pub error: unsafe extern "C" fn(message: Sink),
}

/// What `twins` holds for a side on a rim.
pub const NO_TWIN: u32 = 0xFFFF_FFFF;

/// A valid board. A plain graph has no faces, and a call without a board has no vertices.
#[repr(C)]
pub struct Board {
    pub vertex_count: u32,
    pub edge_count: u32,
    pub face_count: u32,
    pub side_count: u32,
    /// x, y and z of each vertex.
    pub positions: *const f64,
    /// The two ends of each edge.
    pub ends: *const u32,
    /// `face_count + 1` numbers: face f has the sides from `face_starts[f]` up to, but not including, the next start.
    pub face_starts: *const u32,
    /// For each side, twice its edge, plus one if the face runs from the edge's second end to its first.
    pub arrows: *const u32,
    /// For each side, the other side on its edge, or `NO_TWIN`.
    pub twins: *const u32,
    /// The chart as JSON, or `null`.
    pub chart: Bytes,
}

/// The host's side of some work. Its functions may be called from any thread until the work returns.
#[repr(C)]
pub struct Job {
    pub context: *const c_void,
    /// The only source of chance.
    pub seed: u64,
    /// The bytes that the work may take. The host ends a job that takes more.
    pub memory: u64,
    /// The threads that the work may keep busy.
    pub threads: u32,
    /// Says what is being done, and how much of it from 0 to 1; negative if that is unknown.
    pub progress: unsafe extern "C" fn(context: *const c_void, fraction: f64, stage: Bytes),
    /// Whether the job was cancelled or is out of time. Cheap; ask often, since the host ends a job that does not stop.
    pub should_stop: unsafe extern "C" fn(context: *const c_void) -> bool,
    /// The host's table of that name and revision, or null.
    pub table: unsafe extern "C" fn(context: *const c_void, name: Bytes, revision: u32) -> *const c_void,
}

/// What an entry starts from. The host has checked the board against its needs and the arguments against its parameters.
#[repr(C)]
pub struct Call {
    pub board: *const Board,
    /// A JSON object with a string for each parameter that was given or has a default.
    pub arguments: Bytes,
    pub job: *const Job,
}

/// The table `analysis`, revision 1.
#[repr(C)]
pub struct AnalysisTable {
    /// Writes the JSON report. Any thread.
    pub run: unsafe extern "C" fn(call: *const Call, report: Sink) -> Status,
}

/// A game's rules on one board. They never change, and any number of threads may use them at once.
pub type Rules = *mut c_void;
/// One position. It may move between threads, and one uses it at a time. It is freed before its rules.
pub type Position = *mut c_void;

/// `player` chooses a move.
pub const PHASE_MOVING: u32 = 0;
/// There are no more moves, but the result is not final until `player`, and perhaps others, have acted.
pub const PHASE_SETTLING: u32 = 1;
pub const PHASE_OVER: u32 = 2;

/// The most players that a game may have.
pub const MAX_PLAYERS: u32 = 16;

/// Players are numbered from 0.
#[repr(C)]
#[derive(Default)]
pub struct Turn {
    pub phase: u32,
    pub player: u32,
}

/// The host zeroes it before the call.
#[repr(C)]
#[derive(Default)]
pub struct Outcome {
    /// Bit p is set if player p wins: several for a team, none in a draw.
    pub winners: u32,
    /// The number of players if the game keeps scores, else 0.
    pub score_count: u32,
    pub scores: [f64; 16],
}

/// The table `game`, revision 1. A move or an action is any 64-bit number that the game likes.
#[repr(C)]
pub struct GameTable {
    pub open: unsafe extern "C" fn(call: *const Call, rules: *mut Rules, players: *mut u32) -> Status,
    pub close: unsafe extern "C" fn(rules: Rules),
    /// A puzzle scrambles itself by the seed.
    pub start: unsafe extern "C" fn(rules: Rules, seed: u64, position: *mut Position) -> Status,
    pub copy: unsafe extern "C" fn(rules: Rules, position: Position, copy: *mut Position) -> Status,
    pub free: unsafe extern "C" fn(rules: Rules, position: Position),
    /// Writes bytes that are equal for two positions only if play goes on alike from both.
    pub key: unsafe extern "C" fn(rules: Rules, position: Position, key: Sink) -> Status,
    pub turn: unsafe extern "C" fn(rules: Rules, position: Position, turn: *mut Turn) -> Status,
    /// Writes the legal moves as `uint64_t`s, at least one. Called only in `PHASE_MOVING`.
    pub moves: unsafe extern "C" fn(rules: Rules, position: Position, moves: Sink) -> Status,
    /// Called only with a legal move.
    pub play: unsafe extern "C" fn(rules: Rules, position: Position, chosen: u64) -> Status,
    /// The result as it stands. Not called in `PHASE_MOVING`.
    pub outcome: unsafe extern "C" fn(rules: Rules, position: Position, outcome: *mut Outcome) -> Status,
    /// Writes a name that no other legal move in the position has. Records of matches hold these names.
    pub move_name: unsafe extern "C" fn(rules: Rules, position: Position, chosen: u64, name: Sink) -> Status,
    /// Writes the JSON view: marks, the clicks that make each move, the actions on offer, the players' names.
    pub view: unsafe extern "C" fn(rules: Rules, position: Position, view: Sink) -> Status,
    /// Writes why a JSON list of clicked elements makes no move, or nothing. May be null.
    pub refusal: Option<unsafe extern "C" fn(rules: Rules, position: Position, clicks: Bytes, reason: Sink) -> Status>,
    /// Carries out an action that the view offers. May be null if it offers none.
    pub act: Option<unsafe extern "C" fn(rules: Rules, position: Position, player: u32, action: u64) -> Status>,
    /// The action that an engine takes when `PHASE_SETTLING` waits for it. May be null if there is no such phase.
    pub advise: Option<unsafe extern "C" fn(rules: Rules, position: Position, action: *mut u64) -> Status>,
}

/// The table `game-analyses`, revision 1: the entries that every game has, compiled into the game. Without it the host
/// runs the same code through the `game` table.
#[repr(C)]
pub struct GameAnalysesTable {
    /// Writes the JSON report of the named analysis, such as `search`, from a position.
    pub run: unsafe extern "C" fn(
        rules: Rules,
        position: Position,
        name: Bytes,
        arguments: Bytes,
        job: *const Job,
        report: Sink,
    ) -> Status,
}

/// A tool's state. It may move between threads, and one uses it at a time.
pub type Tool = *mut c_void;

/// The table `tool`, revision 1.
#[repr(C)]
pub struct ToolTable {
    /// `stored` is the JSON that `view` last gave to be stored, after any edits of the board, or `null`.
    pub open: unsafe extern "C" fn(call: *const Call, stored: Bytes, tool: *mut Tool) -> Status,
    pub close: unsafe extern "C" fn(tool: Tool),
    /// Takes a JSON event: the pointer, a button or the passing of time.
    pub handle: unsafe extern "C" fn(tool: Tool, event: Bytes) -> Status,
    /// Writes the JSON view: marks, buttons, and what to store in the document. It must be quick.
    pub view: unsafe extern "C" fn(tool: Tool, view: Sink) -> Status,
    /// Writes the JSON report on the present state. It may be slow.
    pub report: unsafe extern "C" fn(tool: Tool, job: *const Job, report: Sink) -> Status,
}
