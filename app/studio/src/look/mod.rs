//! How the studio looks: its themes, fonts and icons, and the widgets that several panels share.

mod form;
pub mod icons;
mod report;
mod theme;
mod widgets;

pub use form::{form, row};
pub use report::report;
pub use theme::{SPACE, Tokens, install};
pub use widgets::*;
