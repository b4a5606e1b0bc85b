//! Tests of the whole product: the binary, real plugin libraries, and the studio with and without a display.

mod command_line;
mod plugins;
mod studio;
mod support;
mod window;
