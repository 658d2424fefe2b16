//! Reading and writing traces.
