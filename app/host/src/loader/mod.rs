//! Safe calls into a plugin through the C interface. Only workers use this.
//!
//! Each `unsafe` block here relies on the plugin keeping the rules in `surfboard_abi`. One that does not can take its
//! worker down, and nothing else.

#![allow(unsafe_code, clippy::undocumented_unsafe_blocks)]

mod game;
mod tool;

use std::{env::consts::DLL_PREFIX, path::Path};

pub use game::{OpenGame, OpenPosition};
use surfboard_sdk::{Error, Job, Result, abi, board::Board, ffi, manifest::Kind, parameters::Arguments};
pub use tool::OpenTool;

use crate::{Source, Stock};

/// A loaded plugin. It stays loaded, as unloading Rust code can crash.
#[derive(Clone, Copy)]
pub struct Library {
    plugin: &'static abi::Plugin,
}

impl Library {
    pub fn load(source: &Source, stock: &[Stock]) -> Result<Self> {
        let plugin = match source {
            Source::File(path) => unsafe { entry_function(path)?() },
            Source::Linked(name) => stock
                .iter()
                .find(|stock| stock.library == name)
                .and_then(|stock| stock.linked)
                .expect("the host is the same binary")(),
        };
        if plugin.is_null() {
            return Err(Error::Failed("its entry function returned null".into()));
        }
        // Another version may lay out all the rest differently.
        match unsafe { plugin.cast::<u32>().read() } {
            abi::ABI_VERSION => Ok(Self { plugin: unsafe { &*plugin } }),
            other => Err(Error::Failed(format!(
                "it was built for version {other} of the plugin interface, and this Surfboard has version {}",
                abi::ABI_VERSION
            ))),
        }
    }

    /// The manifest, as JSON.
    pub fn describe(self) -> Result<String> {
        self.text(|sink| unsafe { (self.plugin.describe)(sink) })
    }

    /// The report, as JSON.
    pub fn analyse(self, entry: &str, board: &Board, arguments: &Arguments, job: Job) -> Result<String> {
        let table: &abi::AnalysisTable = unsafe { self.required_table(entry, Kind::Analysis)? };
        with_call(board, arguments, job, |call| self.text(|sink| unsafe { (table.run)(call, sink) }))
    }

    /// # Safety
    /// `T` is revision 1 of the named table.
    unsafe fn table<T>(self, entry: &str, name: &str) -> Option<&'static T> {
        let [entry, name] = [entry, name].map(|text| ffi::lend_bytes(text.as_bytes()));
        unsafe { (self.plugin.table)(entry, name, 1).cast::<T>().as_ref() }
    }

    /// # Safety
    /// `T` is revision 1 of the table of that kind of entry.
    unsafe fn required_table<T>(self, entry: &str, kind: Kind) -> Result<&'static T> {
        unsafe { self.table(entry, kind.name()) }
            .ok_or_else(|| Error::Failed(format!("it has no table “{}”", kind.name())))
    }

    fn check(self, status: abi::Status) -> Result<()> {
        if status == abi::OK {
            return Ok(());
        }
        let ((), message) = ffi::collect(|sink| unsafe { (self.plugin.error)(sink) });
        Err(ffi::error_of(status, String::from_utf8_lossy(&message).into()))
    }

    fn bytes(self, function: impl FnOnce(abi::Sink) -> abi::Status) -> Result<Vec<u8>> {
        let (status, bytes) = ffi::collect(function);
        self.check(status).map(|()| bytes)
    }

    fn text(self, function: impl FnOnce(abi::Sink) -> abi::Status) -> Result<String> {
        String::from_utf8(self.bytes(function)?).map_err(|_| Error::Failed("it wrote text that is not UTF-8".into()))
    }

    /// The value that a function writes through a pointer.
    fn value<T>(self, mut value: T, function: impl FnOnce(*mut T) -> abi::Status) -> Result<T> {
        self.check(function(&raw mut value)).map(|()| value)
    }
}

/// The fixed symbol, or else that of a stock plugin, which is named after its file.
fn entry_function(path: &Path) -> Result<abi::EntryFunction> {
    let library = unsafe { libloading::Library::new(path) }.map_err(|error| {
        let cause = std::error::Error::source(&error).unwrap_or(&error).to_string();
        Error::Failed(format!("it cannot be loaded: {}", cause.trim_start_matches(&format!("{}: ", path.display()))))
    })?;
    let library = Box::leak(Box::new(library));
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let symbols = [abi::ENTRY_SYMBOL.into(), format!("{}_entry", stem.strip_prefix(DLL_PREFIX).unwrap_or(&stem))];
    let function = symbols.iter().find_map(|symbol| unsafe { library.get(symbol.as_bytes()) }.ok().map(|found| *found));
    function
        .ok_or_else(|| Error::Failed(format!("it is not a Surfboard plugin: it has no function {}", abi::ENTRY_SYMBOL)))
}

fn with_call<T>(
    board: &Board,
    arguments: &Arguments,
    job: Job,
    work: impl FnOnce(&abi::Call) -> Result<T>,
) -> Result<T> {
    let arguments = serde_json::to_vec(arguments)?;
    ffi::lend_board(board, |board| {
        ffi::lend_job(job, |job| work(&abi::Call { board, arguments: ffi::lend_bytes(&arguments), job }))
    })
}
