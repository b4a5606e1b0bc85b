//! What [`export_plugin!`](crate::export_plugin) expands to: the C tables over the safe traits.
//!
//! Each `unsafe` block here relies on the host keeping the rules in `surfboard_abi`: its pointers are valid for the
//! call, and a handle is one that the same table made and has not released.

#![allow(unsafe_code, clippy::undocumented_unsafe_blocks)]

mod game;
mod tool;

use std::{cell::RefCell, ffi::c_void, panic::AssertUnwindSafe};

pub use game::game;
use surfboard_board::Board;
pub use tool::tool;

use crate::{
    Analysis, Error, Job, Result, abi, ffi,
    manifest::{Entry, Kind, Manifest},
    parameters::Parameters,
};

/// Exports a plugin: its name, and its entries, each after its kind (`analysis`, `game` or `tool`).
///
/// ```text
/// export_plugin!("knots": analysis SurfaceKnot, tool Viewer);
/// ```
#[macro_export]
macro_rules! export_plugin {
    ($name:literal: $($kind:ident $entry:ty),+ $(,)?) => {
        $crate::export_plugin!(symbol "surfboard_entry", $name: $($kind $entry),+);
    };
    // The stock plugins are also linked into one binary, so each needs a symbol of its own.
    (stock $name:literal: $($kind:ident $entry:ty),+ $(,)?) => {
        $crate::export_plugin!(symbol concat!(env!("CARGO_CRATE_NAME"), "_entry"), $name: $($kind $entry),+);
    };
    (symbol $symbol:expr, $name:literal: $($kind:ident $entry:ty),+) => {
        /// The plugin's entry point.
        #[unsafe(export_name = $symbol)]
        pub extern "C" fn entry() -> *const $crate::abi::Plugin {
            struct This;
            impl $crate::export::Library for This {
                const NAME: &str = $name;
                const VERSION: &str = env!("CARGO_PKG_VERSION");
                const EXPORTS: &[$crate::export::Export] = &[$($crate::export::$kind::<$entry>()),+];
            }
            $crate::export::plugin::<This>()
        }
    };
}

pub trait Library {
    const NAME: &str;
    const VERSION: &str;
    const EXPORTS: &[Export];
}

/// One entry of a library.
pub struct Export {
    name: &'static str,
    describe: fn() -> Entry,
    /// Revision 1 of the table with the given name.
    table: fn(&str) -> Option<*const c_void>,
}

thread_local! {
    static LAST_ERROR: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Every exported function runs inside this, so that no panic reaches the host.
fn guard(work: impl FnOnce() -> Result<()>) -> abi::Status {
    match std::panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| Err(Error::from_panic(panic))) {
        Ok(()) => abi::OK,
        Err(error) => {
            LAST_ERROR.set(error.to_string());
            ffi::status_of(&error)
        }
    }
}

fn erase<T>(table: &'static T) -> *const c_void {
    std::ptr::from_ref(table).cast()
}

fn into_handle<T>(value: T) -> *mut c_void {
    Box::into_raw(Box::new(value)).cast()
}

unsafe extern "C" fn release<T>(handle: *mut c_void) {
    guard(|| {
        drop(unsafe { Box::from_raw(handle.cast::<T>()) });
        Ok(())
    });
}

/// Passes a call on as Rust values.
unsafe fn unpack<P: Parameters, T>(
    call: *const abi::Call,
    work: impl FnOnce(&Board, P, Job) -> Result<T>,
) -> Result<T> {
    let call = unsafe { &*call };
    let (board, arguments) = unsafe { (ffi::copy_board(&*call.board)?, ffi::read_json(call.arguments)?) };
    let parameters = P::read(&arguments)?;
    unsafe { ffi::borrow_job(call.job, |job| work(&board, parameters, job)) }
}

pub fn plugin<L: Library>() -> &'static abi::Plugin {
    unsafe extern "C" fn describe<L: Library>(sink: abi::Sink) -> abi::Status {
        guard(|| {
            let entries = L::EXPORTS.iter().map(|export| (export.describe)()).collect();
            unsafe { ffi::write_json(sink, &Manifest { name: L::NAME.into(), version: L::VERSION.into(), entries }) }
        })
    }
    unsafe extern "C" fn table<L: Library>(entry: abi::Bytes, name: abi::Bytes, revision: u32) -> *const c_void {
        let (entry, name) = unsafe { (ffi::borrow_bytes(entry), ffi::borrow_bytes(name)) };
        let export = L::EXPORTS.iter().find(|export| export.name.as_bytes() == entry && revision == 1);
        export.and_then(|export| (export.table)(str::from_utf8(name).ok()?)).unwrap_or(std::ptr::null())
    }
    unsafe extern "C" fn error(sink: abi::Sink) {
        LAST_ERROR.with_borrow(|message| unsafe { ffi::write(sink, message.as_bytes()) });
    }
    const { &abi::Plugin { abi_version: abi::ABI_VERSION, describe: describe::<L>, table: table::<L>, error } }
}

pub const fn analysis<A: Analysis>() -> Export {
    unsafe extern "C" fn run<A: Analysis>(call: *const abi::Call, sink: abi::Sink) -> abi::Status {
        guard(|| unsafe { ffi::write_json(sink, &unpack(call, A::run)?) })
    }
    Export {
        name: A::INFO.name,
        describe: || Entry::new::<A::Parameters>(Kind::Analysis, A::INFO),
        table: |name| (name == Kind::Analysis.name()).then(|| erase(const { &abi::AnalysisTable { run: run::<A> } })),
    }
}
