//! A Quake-style mover and the named scenarios.
