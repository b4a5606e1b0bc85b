//! What the studio does, apart from how it looks. An activity that shows a plugin's work follows the document: each
//! frame it compares what it has with what the document calls for, and starts a job if they differ.

pub mod analyse;
pub mod design;
pub mod files;
pub mod play;
