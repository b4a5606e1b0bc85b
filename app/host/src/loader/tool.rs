use surfboard_sdk::{
    Job, Result, abi,
    board::Board,
    ffi,
    manifest::Kind,
    parameters::Arguments,
    tool::{Event, Stored},
};

use super::{Library, with_call};

pub struct OpenTool {
    library: Library,
    table: &'static abi::ToolTable,
    handle: abi::Tool,
}

impl Library {
    pub fn open_tool(
        self,
        entry: &str,
        board: &Board,
        arguments: &Arguments,
        stored: Option<&Stored>,
        job: Job,
    ) -> Result<OpenTool> {
        let table: &abi::ToolTable = unsafe { self.required_table(entry, Kind::Tool)? };
        let stored = serde_json::to_vec(&stored)?;
        let handle = with_call(board, arguments, job, |call| {
            self.value(std::ptr::null_mut(), |handle| unsafe { (table.open)(call, ffi::lend_bytes(&stored), handle) })
        })?;
        Ok(OpenTool { library: self, table, handle })
    }
}

impl OpenTool {
    pub fn handle(&mut self, event: &Event) -> Result<()> {
        let event = serde_json::to_vec(event)?;
        self.library.check(unsafe { (self.table.handle)(self.handle, ffi::lend_bytes(&event)) })
    }

    /// As JSON.
    pub fn view(&mut self) -> Result<String> {
        self.library.text(|sink| unsafe { (self.table.view)(self.handle, sink) })
    }

    /// As JSON.
    pub fn report(&mut self, job: Job) -> Result<String> {
        ffi::lend_job(job, |job| self.library.text(|sink| unsafe { (self.table.report)(self.handle, job, sink) }))
    }
}

impl Drop for OpenTool {
    fn drop(&mut self) {
        unsafe { (self.table.close)(self.handle) }
    }
}
