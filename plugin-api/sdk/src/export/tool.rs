use super::{Export, erase, guard, into_handle, release, unpack};
use crate::{
    Tool,
    abi::{self, Bytes, Sink, Status},
    ffi,
    manifest::{Entry, Kind},
};

pub const fn tool<T: Tool>() -> Export {
    Export {
        name: T::INFO.name,
        describe: || Entry::new::<T::Parameters>(Kind::Tool, T::INFO),
        table: |name| (name == Kind::Tool.name()).then(|| erase(const { &table::<T>() })),
    }
}

const fn table<T: Tool>() -> abi::ToolTable {
    abi::ToolTable { open: open::<T>, close: release::<T>, handle: handle::<T>, view: view::<T>, report: report::<T> }
}

unsafe extern "C" fn open<T: Tool>(call: *const abi::Call, stored: Bytes, tool: *mut abi::Tool) -> Status {
    guard(|| unsafe {
        let stored = ffi::read_json(stored)?;
        tool.write(into_handle(unpack(call, |board, parameters, job| T::open(board, parameters, stored, job))?));
        Ok(())
    })
}

unsafe extern "C" fn handle<T: Tool>(tool: abi::Tool, event: Bytes) -> Status {
    guard(|| unsafe { (*tool.cast::<T>()).handle(ffi::read_json(event)?) })
}

unsafe extern "C" fn view<T: Tool>(tool: abi::Tool, sink: Sink) -> Status {
    guard(|| unsafe { ffi::write_json(sink, &(*tool.cast::<T>()).view()) })
}

unsafe extern "C" fn report<T: Tool>(tool: abi::Tool, job: *const abi::Job, sink: Sink) -> Status {
    guard(|| unsafe { ffi::write_json(sink, &ffi::borrow_job(job, |job| (*tool.cast::<T>()).report(job))?) })
}
