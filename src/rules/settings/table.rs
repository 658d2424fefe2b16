//! Every setting, once: its name, meaning, base value and range, the rule that reads it, and after
//! `or` what does its job under the other set of rules.
//!
//! Stored rules are a preset plus overrides, so a new setting must change no preset by itself. A
//! switch therefore has no value here: it is off unless a preset names it. Any other setting's base
//! value must give the behaviour from before it was added.

/// Hands the table to a macro, which makes the struct, the accessors or the file format from it.
#[rustfmt::skip]
macro_rules! settings_table { ($declare:ident) => { $declare! {
    "Frames" {
        /// Plain running speed, for frames that give none.
        run_speed_m_per_s: f32 = 5.0, in RUN_SPEED; read_by Any,
        /// A frame more than this much earlier than the last starts the character afresh.
        /// Keep it above the longest rollback.
        restart_after_ms: f32 = 1000.0, in TIME; read_by Any,
    }
    "Messy motion" {
        /// Believe a velocity only as far as the position follows it, so that pushing a wall is silent.
        check_velocity: bool; read_by Any,
        /// A position that covers this share of the velocity follows it.
        velocity_follow_share: f32 = 0.8, in 0.0..=1.0; read_by Check,
        /// Believe the velocity in a character's first frame, which no position can bear out yet.
        /// Without it, a character who appears at a run takes its first step a frame later.
        trust_first_velocity: bool; read_by Any,
        /// Estimate a missing velocity from many positions. Without it, the last two are used as they are.
        smooth_positions: bool; read_by Any,
        /// The time that the estimate averages over. It grows up to fourfold when positions come unevenly.
        velocity_window_ms: f32 = 150.0, in 1.0..=10_000.0; read_by Any,
        /// A position that stays within this distance is not moving. 0 switches this off.
        position_noise_m: f32 = 0.08, in 0.0..=1000.0; read_by Any,
        /// How much later than others a position may arrive without making a sneak audible.
        position_jitter_ms: f32 = 60.0, in 0.0..=10_000.0; read_by Any,
        /// The longest that a moving character's position may repeat between network updates.
        longest_position_gap_ms: f32 = 450.0, in 0.0..=10_000.0; read_by Any,
        /// Leave a sudden jump in the position out of the estimate, though no frame marks it.
        detect_teleports: bool; read_by Any,
        /// Anything faster than this, and than four times the frame's run speed, is never walking.
        teleport_m_per_s: f32 = 30.0, in SPEED; read_by Any,
        /// A fall gains speed no faster than this, unless velocity and position both show it.
        strongest_gravity_m_per_s2: f32 = 40.0, in SPEED; read_by Any,
    }
    "The threshold" {
        /// When a character is quiet: "threshold", "walk_or_aim" or "never".
        quiet_rule: QuietRule = QuietRule::Threshold; read_by Shooter,
        /// The base threshold, as a share of run speed. Keep it about 10% over the crouch speed.
        threshold_share: f32 = 0.825, in FACTOR; read_by BaseThreshold,
        /// Raise the threshold while the view turns, since turning raises real speed.
        turn_headroom: bool; read_by Threshold,
        /// The full headroom, as a share of run speed.
        turn_headroom_share: f32 = 0.375, in FACTOR; read_by Headroom,
        /// The turn rate that earns the full headroom.
        full_headroom_degrees_per_s: f32 = 270.0, in DIVISOR; read_by Headroom,
        /// The time constant with which the turn rate fades. It should be that of ground friction.
        turn_fade_ms: f32 = 250.0, in TIME; read_by Headroom,
        /// A larger turn in one frame is a snap, and earns nothing. 180 switches this off.
        snap_degrees: f32 = 45.0, in 0.0..=180.0; read_by Headroom,
        /// Give no headroom to a character who gains ground faster than the base threshold.
        /// Without it, snaking is silent at full running speed.
        travel_limits_headroom: bool; read_by Headroom,
        /// The time constant over which travel is averaged.
        travel_average_ms: f32 = 500.0, in TIME; read_by Travel,
        /// Allow no silence to a character who has gained ground faster than the base threshold since
        /// its last sound. Without it, a well-timed crouch is silent at 0.87 of running speed.
        pace_limit: bool; read_by Shooter,
        /// The time constant over which the pace is averaged.
        pace_average_ms: f32 = 1000.0, in TIME; read_by Pace,
        /// A character who is ahead stays so while its pace is over this share of run speed.
        ahead_until_share: f32 = 0.25, in FACTOR; read_by Pace,
        /// The threshold under "walk_or_aim", as a share of base speed.
        walk_or_aim_share: f32 = 0.7, in FACTOR; read_by WalkOrAim,
        /// What crouching multiplies that threshold by.
        walk_or_aim_crouched_factor: f32 = 0.75, in FACTOR; read_by WalkOrAim,
    }
    "Forgiveness" {
        /// Silence one step in a short burst of speed, as from switching strafe keys.
        forgiveness: bool; read_by Shooter,
        /// How long a character must have been in a quiet mode on the ground to be forgiven.
        forgive_after_ms: f32 = 500.0, in TIME; read_by Forgiveness,
        /// Only a speed under this share of run speed is forgiven.
        forgive_below_share: f32 = 1.0, in FACTOR; read_by Forgiveness,
        /// How long a character must stay under the threshold to be forgiven again.
        forgiveness_recharge_ms: f32 = 1000.0, in TIME; read_by Forgiveness,
    }
    "Landing and jumping" {
        /// Make the first step after real air time a landing, which is never silent or held.
        landings: bool; read_by Any,
        /// Less air time than this is a stair edge.
        landing_air_time_ms: f32 = 300.0, in TIME; read_by ShooterLandings or landing_fall_m,
        /// Sound an impact at the end of a fast fall.
        impacts: bool; read_by Any,
        /// The slowest fall that makes an impact.
        impact_fall_m_per_s: f32 = 8.75, in SPEED; read_by ShooterImpacts or impact_drop_m,
        /// A faster fall than this makes a hard impact.
        hard_impact_fall_m_per_s: f32 = 14.5, in SPEED; read_by ShooterImpacts or impact_drop_m,
        /// From an impact to the next step.
        impact_recovery_ms: f32 = 400.0, in TIME; read_by ShooterImpacts,
        /// Sound a jump.
        jumps: bool; read_by Any,
    }
    "The held step" {
        /// Hold back a step that falls due while a character slows after pressing a quiet key.
        held_steps: bool; read_by Shooter,
        /// How long a quiet mode may be in effect without settling before held steps play late.
        settle_within_ms: f32 = 250.0, in TIME; read_by HeldSteps,
        /// How long after the press a key may stay armed, as when a crouch is refused.
        armed_at_most_ms: f32 = 750.0, in TIME; read_by HeldSteps,
        /// Owe dropped steps until the quiet has lasted an interval. Without it, taps skip steps.
        trials: bool; read_by HeldSteps,
        /// A trial also owes the steps that it silences, and running off makes them late.
        /// Without it, well-timed taps of walk are silent at over 90% of running speed.
        strict_trials: bool; read_by Trials,
        /// Start a trial whenever a run ends in quiet, and count a sprint in a quiet mode as running.
        /// Without it, two keys at once, or taps of sprint, skip steps.
        trials_after_running: bool; read_by Trials,
        /// How many steps may wait to play late.
        most_late_steps: u8 = 2; read_by HeldSteps,
        /// The least time between two steps, jumps and impacts aside. It holds in the audio too.
        minimum_gap_ms: f32 = 150.0, in TIME; read_by Any,
    }
    "The cadence" {
        /// What makes a step fall due: "timer", "stride" or "plant".
        trigger: Trigger = Trigger::Timer; read_by Any,
        /// The length of a step under "stride".
        stride_m: f32 = 2.0, in DIVISOR; read_by Stride,
        /// Under "plant", also drop a plant within the minimum gap of a silent or held one, so that
        /// the second of a blended pair cannot sound when the first was forgiven.
        plant_gap_after_silence: bool; read_by ShooterPlants or repeated_plant_ms,
        /// The time between steps.
        interval_ms: f32 = 400.0, in INTERVAL; read_by Shooter or walk_steps_per_minute,
        /// The time between steps when fast.
        fast_interval_ms: f32 = 300.0, in INTERVAL; read_by Shooter or run_steps_per_minute,
        /// The time between steps on a ladder.
        ladder_interval_ms: f32 = 350.0, in INTERVAL; read_by Shooter or walk_steps_per_minute,
        /// The time between steps in waist-deep water.
        wade_interval_ms: f32 = 600.0, in INTERVAL; read_by Shooter or stroke_interval_ms,
        /// Added to each interval when low: crouched or on a ladder.
        low_extra_interval_ms: f32 = 100.0, in TIME; read_by Shooter or walk_steps_per_minute,
        /// The speed from which a character is fast.
        fast_m_per_s: f32 = 5.5, in SPEED; read_by Shooter or run_speed_m_per_s,
        /// The speed from which a low character is fast.
        fast_when_low_m_per_s: f32 = 2.0, in SPEED; read_by Shooter or run_speed_m_per_s,
        /// The floor: a slower character takes no steps.
        floor_m_per_s: f32 = 1.25, in SPEED; read_by Any,
        /// The floor when low.
        floor_when_low_m_per_s: f32 = 1.25, in SPEED; read_by Shooter or floor_m_per_s,
        /// Lower the floor for a slow character, who would otherwise never be heard.
        floor_follows_run_speed: bool; read_by Shooter or floor_m_per_s,
        /// The share of run speed that the floor is then at most.
        floor_share: f32 = 0.5, in FACTOR; read_by FloorShare or floor_m_per_s,
        /// Give a step its due time, not its frame's, so that the rhythm is the same at any frame rate.
        exact_step_times: bool; read_by Any,
        /// How far before its frame a step's time may lie.
        backdate_at_most_ms: f32 = 100.0, in 0.0..=1000.0; read_by Any,
        /// A step that falls due in the air: "stays_due" or "skipped".
        airborne_step: AirborneStep = AirborneStep::StaysDue; read_by Shooter,
        /// Delay the first step from rest by up to this much, by the character's number, so that a
        /// crowd that starts together does not march in step. Try one interval.
        stagger_ms: f32 = 0.0, in TIME; read_by Any,
    }
    "Volumes, as linear gains" {
        /// When a step is loud: "sprinting" or "fast".
        loud_when: LoudWhen = LoudWhen::Sprinting; read_by Shooter or loud_volume,
        /// A step on a surface with no volumes of its own.
        quiet_volume: f32 = 0.2, in VOLUME; read_by Any,
        /// A loud step on such a surface.
        loud_volume: f32 = 0.5, in VOLUME; read_by Any,
        /// What crouching multiplies a step's volume by.
        crouched_volume_factor: f32 = 0.65, in VOLUME; read_by Any,
        /// An impact.
        impact_volume: f32 = 0.85, in VOLUME; read_by Any,
        /// A hard impact.
        hard_impact_volume: f32 = 1.0, in VOLUME; read_by Impacts,
        /// Any impact in water.
        water_impact_volume: f32 = 0.5, in VOLUME; read_by ShooterImpacts or impact_volume,
        /// A jump.
        jump_volume: f32 = 1.0, in VOLUME; read_by Jumps,
        /// How far an event at volume 1 can be heard. The radius scales with the volume.
        hearing_radius_m: f32 = 60.0, in LENGTH; read_by Any,
        /// How far the player hears such an event, if not as far as guards do. 0 is its hearing radius.
        earshot_m: f32 = 0.0, in LENGTH; read_by Any,
    }
    "The torso blend" {
        /// Bring the moving pose in with speed. Without it, any movement is full movement.
        torso_follows_speed: bool; read_by Any,
        /// The speed at which the torso is fully moving.
        torso_top_m_per_s: f32 = 2.5, in DIVISOR; read_by TorsoSpeed,
        /// The same when crouched.
        torso_top_crouched_m_per_s: f32 = 2.125, in DIVISOR; read_by TorsoSpeed,
        /// The same when sprinting.
        torso_top_sprinting_m_per_s: f32 = 6.25, in DIVISOR; read_by TorsoSpeed,
        /// When the torso does not follow speed, anything faster than this is movement.
        torso_still_m_per_s: f32 = 0.0125, in SPEED; read_by TorsoSwitch,
        /// How long the moving weight takes to fall from 1 to 0. 0 switches the fade off.
        torso_fade_ms: f32 = 200.0, in TIME; read_by Any,
        /// How long one pose takes to replace another.
        torso_pose_fade_ms: f32 = 200.0, in TIME; read_by Any,
    }
    "The natural rules" {
        /// Go by speed and height, in place of the threshold, the held step and the fixed intervals.
        /// The rest of this section is given for a person's size.
        natural_rules: bool; read_by Any,
        /// From the hip to the ground. Lengths scale with it, and times and speeds with its square root.
        /// Under the shooter rules it only measures the feet.
        leg_length_m: f32 = 0.9, in 0.005..=100.0; read_by Feet,
        /// 2; 4 for an animal that walks, trots and gallops; or 6 or 8 for one that patters.
        legs: u8 = 2; read_by Natural,
        /// The cadence at 1.4 m/s.
        walk_steps_per_minute: f32 = 115.0, in CADENCE; read_by Natural or interval_ms,
        /// The cadence at 5 m/s. Other speeds follow the same curve.
        run_steps_per_minute: f32 = 190.0, in CADENCE; read_by Natural or fast_interval_ms,
        /// A shorter fall with no jump is a kerb, and makes no landing.
        landing_fall_m: f32 = 0.4, in LENGTH; read_by Natural or landing_air_time_ms,
        /// A flight that ends this far below its take-off makes an impact.
        impact_drop_m: f32 = 3.5, in LENGTH; read_by Natural or impact_fall_m_per_s,
        /// Let the body's motion overrule the ground flag, as in coyote time or a fall with no flag.
        doubt_ground_flag: bool; read_by Natural,
        /// Sound a scuff on a hard stop or a sharp reversal.
        scuffs: bool; read_by Natural,
        /// How much speed the feet must have failed to shed for a scuff.
        scuff_from_m_per_s: f32 = 2.5, in SPEED; read_by Scuffs,
        /// Sound strokes while swimming.
        strokes: bool; read_by Natural,
        /// The time between strokes.
        stroke_interval_ms: f32 = 1000.0, in INTERVAL; read_by Strokes or wade_interval_ms,
        /// How long frames must name a new surface before steps have it.
        surface_settle_ms: f32 = 50.0, in TIME; read_by Natural,
        /// Drop a plant of the same foot within this time, unless the other foot or a flight came between.
        repeated_plant_ms: f32 = 400.0, in TIME; read_by Natural or minimum_gap_ms,
        /// Scale the volumes by the surface, from carpet to metal, unless it has volumes of its own.
        surface_loudness: bool; read_by Natural,
        /// Let characters who set off together drift apart over their first steps, each by its number.
        crowd_drift: bool; read_by Natural or stagger_ms,
    }
} } }

pub(super) use settings_table;
