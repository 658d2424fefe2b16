//! What the words in packs' file and folder names mean.

use std::collections::HashMap;
use std::sync::LazyLock;

pub(super) use crate::movement::material::Rank;
use crate::movement::material::SURFACES;
use crate::{EventKind, Foot, Gait};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Meaning {
    Surface(&'static str, Rank),
    /// Says that the sound is a footstep.
    Step,
    Kind(EventKind),
    Gait(Gait),
    Foot(Foot),
    Pair(Pair),
    /// A file format, rate or depth.
    Format,
    /// Makes a folder's name the title of a pack.
    Pack,
    /// How a take sounds, or who made it in what shoes.
    Description,
    Filler,
    /// Another sound altogether, unless the name also says that it is a step.
    OtherSound,
    /// No take, whatever else the name says.
    NoTake,
    /// Many steps in one file.
    Sequence,
}

/// Two of four feet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pair {
    Fore,
    Hind,
}

/// Surfaces with no built-in sounds. Knowing them tells them from a vendor's name beside them.
const OTHER_MATERIALS: &str = "ice glass lava marble plastic rubber cardboard paper slime flesh \
    moss straw hay foliage forest woodland rubble debris crystal clay wool bamboo plaster drywall";

const WORDS: &[(Meaning, &str)] = &[
    (Meaning::Step, "footstep step foot feet footfall fs fstep ftstep ftstp stepping"),
    (Meaning::Step, "paso pisada passo passi schritt schritte kroki"),
    (Meaning::Kind(EventKind::Jump), "jump jumping jmp takeoff hop"),
    (Meaning::Kind(EventKind::Landing), "land landing landed jumpend jumpdown hitground"),
    (Meaning::Kind(EventKind::Impact), "impact fall"),
    (Meaning::Kind(EventKind::Scuff), "scuff scuffing scuffle scrape scraping slide sliding"),
    (Meaning::Kind(EventKind::Scuff), "skid skidding drag dragging shuffle shuffling wander pivot"),
    (Meaning::Kind(EventKind::Stroke), "swim swimming stroke breaststroke"),
    (Meaning::Gait(Gait::Crouch), "crouch crouched crouching sneak sneaking creep stealth tiptoe"),
    (Meaning::Gait(Gait::Walk), "walk walking wlk"),
    (Meaning::Gait(Gait::Run), "run running jog jogging"),
    (Meaning::Gait(Gait::Sprint), "sprint sprinting"),
    (Meaning::Foot(Foot::Left), "left lft lf l"),
    (Meaning::Foot(Foot::Right), "right rgt rf r"),
    (Meaning::Foot(Foot::LeftFore), "frontleft leftfront"),
    (Meaning::Foot(Foot::RightFore), "frontright rightfront"),
    (Meaning::Foot(Foot::LeftHind), "rearleft leftrear"),
    (Meaning::Foot(Foot::RightHind), "rearright rightrear"),
    (Meaning::Pair(Pair::Fore), "fore foreleg forepaw forehoof"),
    (Meaning::Pair(Pair::Hind), "hind hindleg hindpaw hindhoof"),
    (Meaning::Format, "wav wave ogg vorbis flac mp aiff mono stereo khz hz bit kbps hq lq"),
    (Meaning::Format, "lossless compressed uncompressed"),
    (Meaning::Pack, "pack bundle library collection kit vol volume essential audio asset"),
    (Meaning::Description, "light medium heavy soft loud quiet slow fast wet dry deep shallow"),
    (Meaning::Description, "small big large high low short long solid hollow loose thin thick"),
    (Meaning::Description, "boot shoe sneaker trainer heel toe sandal barefoot bare sock"),
    (Meaning::Description, "male female man woman human hmn crunch squish thud panel sheet plate"),
    (Meaning::Description, "stair indoor outdoor interior exterior swimmingpool"),
    (Meaning::Filler, "sfx fx snd sound effect foley sample take var variant variation alt rr"),
    (Meaning::Filler, "version ver final copy edit edited master raw new old file clip misc"),
    (Meaning::Filler, "default generic normal basic common general standard main single oneshot"),
    (Meaning::Filler, "player pl character char movement move surface material set start up"),
    (Meaning::Filler, "on in of the and with by my free game resource data content recording"),
    (Meaning::OtherSound, "music theme song bgm ambience ambient ambiance amb ui menu button"),
    (Meaning::OtherSound, "voice vo dialog dialogue scream grunt breath hurt pain damage death"),
    (Meaning::OtherSound, "door chest book coin belt knife sword gun gunshot weapon bullet shot"),
    (Meaning::OtherSound, "reload shell explosion punch hit attack swing whoosh chop cloth creak"),
    (Meaning::OtherSound, "dig dug break place open close drop pickup latch pot bell alarm beep"),
    (Meaning::OtherSound, "wind rain thunder fire waterfall drip engine laser"),
    (Meaning::NoTake, "preview demo showcase"),
    (Meaning::Sequence, "loop looped looping sequence seq"),
];

static VOCABULARY: LazyLock<HashMap<&str, Meaning>> = LazyLock::new(|| {
    let surfaces =
        SURFACES.iter().map(|&(name, rank, words)| (Meaning::Surface(name, rank), words));
    let materials = OTHER_MATERIALS
        .split_whitespace()
        .map(|name| (Meaning::Surface(name, Rank::Material), name));
    let lists = surfaces.chain(materials).chain(WORDS.iter().copied());
    lists.flat_map(|(meaning, words)| words.split(' ').map(move |word| (word, meaning))).collect()
});

/// What a lower-case word, or its plural, means.
pub(super) fn meaning(word: &str) -> Option<Meaning> {
    let singular = || word.strip_suffix('s').filter(|singular| singular.len() >= 3);
    VOCABULARY.get(word).or_else(|| VOCABULARY.get(singular()?)).copied()
}
