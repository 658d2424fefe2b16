/// Names one character of one [`Engine`](crate::Engine). After a removal it never names another, and
/// other engines refuse it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct CharacterId {
    pub(super) number: u64,
    pub(super) slot: u32,
    pub(super) engine: u32,
}

impl CharacterId {
    /// Counts from 0 in the order added, and is never used twice. Recorded traces go by it.
    pub fn number(self) -> u64 {
        self.number
    }

    pub(super) fn slot(self) -> usize {
        self.slot as usize
    }
}
