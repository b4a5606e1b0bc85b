//! Each C type's conversion to and from Rust, for both sides of the boundary.

#![allow(unsafe_code)]

use std::ffi::c_void;

use serde::{Serialize, de::DeserializeOwned};
use surfboard_board::{Arrow, Board, Draft, Point, Vertex};
use surfboard_math::Lists;

use crate::{
    Error, Job, Monitor, Result, abi,
    game::{Outcome, Turn},
};

pub fn lend_bytes(bytes: &[u8]) -> abi::Bytes {
    abi::Bytes { data: bytes.as_ptr(), length: bytes.len() }
}

/// # Safety
/// Unless `length` is 0, `data` points to that many values, which live for `'a`.
unsafe fn slice<'a, T>(data: *const T, length: usize) -> &'a [T] {
    // SAFETY: the caller's promise.
    if length == 0 { &[] } else { unsafe { std::slice::from_raw_parts(data, length) } }
}

/// # Safety
/// The bytes are valid for `'a`.
pub unsafe fn borrow_bytes<'a>(bytes: abi::Bytes) -> &'a [u8] {
    // SAFETY: the caller's promise.
    unsafe { slice(bytes.data, bytes.length) }
}

/// # Safety
/// The bytes are valid.
pub unsafe fn read_json<T: DeserializeOwned>(bytes: abi::Bytes) -> Result<T> {
    // SAFETY: the caller's promise.
    Ok(serde_json::from_slice(unsafe { borrow_bytes(bytes) })?)
}

/// # Safety
/// The sink was passed to the function that is running.
pub unsafe fn write(sink: abi::Sink, bytes: &[u8]) {
    // SAFETY: the caller's promise.
    unsafe { (sink.write)(sink.context, lend_bytes(bytes)) }
}

/// # Safety
/// As for [`write`].
pub unsafe fn write_json(sink: abi::Sink, value: &impl Serialize) -> Result<()> {
    // SAFETY: the caller's promise.
    unsafe { write(sink, &serde_json::to_vec(value)?) };
    Ok(())
}

/// Calls `fill` with a sink, and returns what it returned and what was written.
pub fn collect<T>(fill: impl FnOnce(abi::Sink) -> T) -> (T, Vec<u8>) {
    unsafe extern "C" fn append(context: *mut c_void, bytes: abi::Bytes) {
        // SAFETY: the context is the vector below, which outlives the call, and the bytes are lent for it.
        unsafe { (*context.cast::<Vec<u8>>()).extend_from_slice(borrow_bytes(bytes)) }
    }
    let mut written = Vec::<u8>::new();
    (fill(abi::Sink { context: (&raw mut written).cast(), write: append }), written)
}

pub fn lend_board<T>(board: &Board, borrower: impl FnOnce(&abi::Board) -> T) -> T {
    let twins: Vec<u32> = board.all_sides().map(|side| board.twin(side).map_or(abi::NO_TWIN, |twin| twin.0)).collect();
    let chart = serde_json::to_vec(&board.chart()).expect("a chart is plain data");
    // A point is `repr(C)` with three `f64`s, and the indices are transparent `u32`s.
    borrower(&abi::Board {
        vertex_count: board.vertex_count() as u32,
        edge_count: board.edge_count() as u32,
        face_count: board.face_count() as u32,
        side_count: board.side_count() as u32,
        positions: board.positions().as_ptr().cast(),
        ends: board.edge_list().as_ptr().cast(),
        face_starts: board.face_lists().starts().as_ptr(),
        arrows: board.face_lists().items().as_ptr().cast(),
        twins: twins.as_ptr(),
        chart: lend_bytes(&chart),
    })
}

/// # Safety
/// The board's arrays are as long as its counts say.
pub unsafe fn copy_board(board: &abi::Board) -> Result<Board> {
    // SAFETY: the caller's promise; the layouts agree as in `lend_board`.
    let (positions, edges, starts, arrows, chart) = unsafe {
        (
            slice(board.positions.cast::<Point>(), board.vertex_count as usize),
            slice(board.ends.cast::<[Vertex; 2]>(), board.edge_count as usize),
            slice(board.face_starts, board.face_count as usize + 1),
            slice(board.arrows.cast::<Arrow>(), board.side_count as usize),
            read_json(board.chart)?,
        )
    };
    let invalid = || Error::Failed("the host passed an invalid board".into());
    let faces = Lists::from_parts(starts.into(), arrows.into()).ok_or_else(invalid)?;
    Board::new(Draft::new(positions.into(), edges.into(), faces)?.with_chart(chart)?).map_err(|_| invalid())
}

pub fn lend_job<T>(job: Job, borrower: impl FnOnce(&abi::Job) -> T) -> T {
    unsafe extern "C" fn progress(context: *const c_void, fraction: f64, stage: abi::Bytes) {
        // SAFETY: the context is the job below, which outlives the call, and the bytes are lent for it.
        let (job, stage) = unsafe { (&*context.cast::<Job>(), borrow_bytes(stage)) };
        job.progress((fraction >= 0.0).then(|| fraction.min(1.0)), &String::from_utf8_lossy(stage));
    }
    unsafe extern "C" fn should_stop(context: *const c_void) -> bool {
        // SAFETY: as above.
        unsafe { &*context.cast::<Job>() }.should_stop()
    }
    extern "C" fn table(_: *const c_void, _: abi::Bytes, _: u32) -> *const c_void {
        std::ptr::null()
    }
    let (context, threads) = ((&raw const job).cast(), job.threads as u32);
    borrower(&abi::Job { context, seed: job.seed, memory: job.memory, threads, progress, should_stop, table })
}

/// # Safety
/// The job was passed to the function that is running.
pub unsafe fn borrow_job<T>(job: *const abi::Job, borrower: impl FnOnce(Job) -> T) -> T {
    struct Host<'a>(&'a abi::Job);
    // SAFETY: the interface allows a job's functions to be called from any thread.
    unsafe impl Sync for Host<'_> {}
    impl Monitor for Host<'_> {
        fn progress(&self, fraction: Option<f64>, stage: &str) {
            // SAFETY: the job is running, as `borrow_job`'s caller promised.
            unsafe { (self.0.progress)(self.0.context, fraction.unwrap_or(-1.0), lend_bytes(stage.as_bytes())) }
        }
        fn should_stop(&self) -> bool {
            // SAFETY: as above.
            unsafe { (self.0.should_stop)(self.0.context) }
        }
    }
    // SAFETY: the caller's promise.
    let job = unsafe { &*job };
    borrower(Job { seed: job.seed, threads: job.threads as usize, memory: job.memory, monitor: &Host(job) })
}

/// The error that a status other than `OK` stands for.
pub fn error_of(status: abi::Status, message: String) -> Error {
    match status {
        abi::BAD_INPUT => Error::BadInput(message),
        abi::STOPPED => Error::Stopped(message),
        _ => Error::Failed(message),
    }
}

pub fn status_of(error: &Error) -> abi::Status {
    match error {
        Error::BadInput(_) => abi::BAD_INPUT,
        Error::Stopped(_) => abi::STOPPED,
        Error::Failed(_) => abi::FAILED,
    }
}

impl From<Turn> for abi::Turn {
    fn from(turn: Turn) -> Self {
        match turn {
            Turn::Of(player) => Self { phase: abi::PHASE_MOVING, player: player as u32 },
            Turn::Settling(player) => Self { phase: abi::PHASE_SETTLING, player: player as u32 },
            Turn::Over => Self { phase: abi::PHASE_OVER, player: 0 },
        }
    }
}

impl From<abi::Turn> for Turn {
    fn from(abi::Turn { phase, player }: abi::Turn) -> Self {
        match phase {
            abi::PHASE_MOVING => Self::Of(player as usize),
            abi::PHASE_SETTLING => Self::Settling(player as usize),
            _ => Self::Over,
        }
    }
}

impl From<Outcome> for abi::Outcome {
    fn from(Outcome { winners, scores }: Outcome) -> Self {
        let winners = winners.iter().fold(0, |bits, &player| bits | 1 << player);
        let mut outcome = Self { winners, score_count: scores.len() as u32, ..Self::default() };
        outcome.scores[..scores.len()].copy_from_slice(&scores);
        outcome
    }
}

impl From<abi::Outcome> for Outcome {
    fn from(abi::Outcome { winners, score_count, scores }: abi::Outcome) -> Self {
        Self {
            winners: (0..abi::MAX_PLAYERS as usize).filter(|player| winners >> player & 1 == 1).collect(),
            scores: scores.into_iter().take(score_count as usize).collect(),
        }
    }
}
