//! Contact with the ground: what starts a [`Flight`], and what ends one at a stroke.

use super::Context;
use super::flight::{Course, Flight, Touchdown, WEAKEST_GRAVITY_M_PER_S2};
use super::speedometer::Sample;
use super::vertical::{Reading, Vertical};

/// A shorter flight is flicker, and ends on the same ground as it began.
pub(super) const FLICKER_S: f32 = 0.12;

/// What became of a character's contact with the ground in one frame.
#[derive(Clone, Copy, Default)]
pub(super) struct Contact {
    pub touchdown: Option<Touchdown>,
    /// There was a jump, with something under the feet.
    pub pushed_off: bool,
    /// The flag says air, and was not believed.
    pub is_flag_false: bool,
    /// A teleport ended a flight.
    pub is_rescued: bool,
}

#[inline]
pub(super) fn follow(
    flight: &mut Option<Flight>,
    vertical: &mut Vertical,
    context: &Context,
) -> Contact {
    let Context { rules, frame, now, .. } = *context;
    // The clean-up has judged a flight that the flag showed.
    let is_teleport = frame.teleport
        || context.is_rescued
        || (flight.is_some() && !context.previous.airborne() && vertical.shows_a_teleport(context));
    let reading = vertical.follow(is_teleport, context);
    let ended = flight.take_if(|_| is_teleport || now.on_ladder());
    let is_rescued = is_teleport && ended.is_some_and(|flight| flight.airborne);
    let gains = reading.sample.is_some_and(|it| it.gain_m_per_s2 > WEAKEST_GRAVITY_M_PER_S2);
    let flag_says_air = now.support.is_unsupported() && !now.water.is_deep();
    let adrift_s = std::mem::take(&mut vertical.adrift_s);
    if flight.is_none() && !gains && !flag_says_air && !frame.jump {
        return Contact { is_rescued, ..Contact::default() };
    }

    let is_near_ground = adrift_s < FLICKER_S * context.body.time_scale
        && flight.is_none_or(|it| !it.is_past_any_stair(context));
    let is_flag_false = flag_says_air
        && is_near_ground
        && reading.sample.is_some_and(|sample| is_borne_up(sample, context));
    let in_air = flag_says_air && !is_flag_false;
    if flag_says_air {
        vertical.adrift_s = adrift_s + if in_air { context.dt_s } else { 0.0 };
    }
    let mut contact = Contact { is_flag_false, is_rescued, ..Contact::default() };
    if let Some(current) = flight {
        let bounces = frame.jump && current.bounces(context);
        match if bounces { Course::Lands } else { current.advance(reading, in_air, context) } {
            Course::GoesOn => {}
            Course::Lands => contact.touchdown = flight.take().map(|it| it.end(vertical, context)),
            Course::FalseAlarm => *flight = None,
        }
    }
    let can_tell = frame.velocity.is_some() || vertical.is_steady(context);
    let is_suspect = gains && rules.doubt_ground_flag() && now.support.is_grounded() && can_tell;
    let treads_water = context.is_swimming() && context.previous.support.is_unsupported();
    contact.pushed_off =
        frame.jump && !treads_water && flight.is_none_or(|it| it.can_jump(context));
    if contact.pushed_off || (flight.is_none() && (in_air || is_suspect)) {
        let fresh = flight.insert(Flight::new(contact.pushed_off, vertical, context));
        // A sample that has just ended one flight says nothing of the next.
        let reading = if contact.touchdown.is_none() { reading } else { Reading::default() };
        fresh.advance(reading, in_air, context);
    }
    contact
}

/// A floating body sinks down stairs with its sensor out of reach, but ever more slowly. So does
/// a glider, which only the height tells from it.
fn is_borne_up(sample: Sample, Context { rules, frame, now, .. }: &Context) -> bool {
    rules.doubt_ground_flag()
        && frame.names_surface()
        && frame.velocity.is_some()
        && sample.gain_m_per_s2 < -WEAKEST_GRAVITY_M_PER_S2
        && sample.upward_m_per_s < 0.0
        && -sample.upward_m_per_s < now.ground_speed
}
