//! What meets the ground: a boot, a bare foot or a hoof.

use crate::modes::Body;

pub struct Foot {
    /// What rings in the foot itself. On stone, which hardly moves, this is most of the sound.
    pub body: Body,
    /// The click or slap of its outer layer.
    pub edge: Body,
    pub edge_db: f64,
    /// Scales the rise time of every impact.
    pub softness: f64,
    pub weight_db: f64,
    pub slide_db: f64,
    /// How hard it works loose ground: a broad, soft sole crushes less.
    pub bite_db: f64,
    /// Scales the time for which it keeps the ground moving.
    pub dwell: f64,
}

pub const BOOT: Foot = Foot {
    body: Body { name: "shoe", mode_count: 22, pitch_hz: (190.0, 1100.0), t60_s: (0.04, 0.018) },
    edge: Body { name: "heel", mode_count: 40, pitch_hz: (900.0, 12_000.0), t60_s: (0.022, 0.008) },
    edge_db: 0.0,
    softness: 1.0,
    weight_db: 0.0,
    slide_db: 0.0,
    bite_db: 0.0,
    dwell: 1.0,
};

/// A pad of flesh, which thumps, and skin, which slaps as it drives out the air.
pub const BARE: Foot = Foot {
    body: Body { name: "pad", mode_count: 16, pitch_hz: (95.0, 520.0), t60_s: (0.035, 0.014) },
    edge: Body { name: "skin", mode_count: 40, pitch_hz: (700.0, 4500.0), t60_s: (0.008, 0.005) },
    edge_db: 3.0,
    softness: 2.6,
    weight_db: 2.0,
    slide_db: -5.0,
    bite_db: -5.0,
    dwell: 0.8,
};

/// A cup of horn under half a tonne. Its few modes, and the air that it traps, give the clop.
pub const HOOF: Foot = Foot {
    body: Body { name: "horn", mode_count: 7, pitch_hz: (480.0, 1900.0), t60_s: (0.04, 0.022) },
    edge: Body { name: "wall", mode_count: 18, pitch_hz: (1600.0, 7000.0), t60_s: (0.02, 0.009) },
    edge_db: 4.0,
    softness: 0.55,
    weight_db: 0.0,
    slide_db: -3.0,
    bite_db: -2.0,
    dwell: 0.75,
};
