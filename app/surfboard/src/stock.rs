//! The plugins that come with Surfboard.

use surfboard_host::Stock;

macro_rules! stock {
    ($($library:ident),*) => {
        &[$(Stock {
            library: stringify!($library),
            #[cfg(feature = "builtin")]
            linked: Some($library::entry),
            #[cfg(not(feature = "builtin"))]
            linked: None,
        }),*]
    };
}

pub static PLUGINS: &[Stock] = stock![surfboard_go, surfboard_homology, surfboard_knots];
