//! INPUT and RULES.
