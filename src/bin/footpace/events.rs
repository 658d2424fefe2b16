//! `footpace events`: the events as CSV, or every decision with its reason.

use std::collections::HashMap;
use std::io::{self, Write};

use footpace::level::{Geometry, Level};
use footpace::{Event, Outcome, Walker};

use crate::hearing::Point;
use crate::input::{Input, InputArgs, LevelArg, RulesArg};
use crate::output::{self, Decimal, text_cell};

const HEADER: &str = "time,character,kind,surface,foot,volume";
const EXPLAIN_HEADER: &str =
    "time,character,kind,surface,foot,volume,speed,threshold,rule,reason,steps,explanation";
const GUARD_HEADER: &str = ",path_m,loss_db,heard";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    rules: RulesArg,
    /// List every decision, silent ones too, with the speed, the threshold and the rule
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    level: LevelArg,
    /// Add the columns path_m, loss_db and heard, for a guard with its ear at this point
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true)]
    listener: Option<Point>,
}

struct Guard {
    level: Level,
    ear: [f32; 3],
}

impl Guard {
    /// In the input's level, or else on open ground.
    fn new(ear: [f32; 3], input: &Input) -> anyhow::Result<Self> {
        let open_ground = || Level::new(input.world(), &Geometry::new());
        Ok(Self { level: input.level().cloned().map_or_else(open_ground, Ok)?, ear })
    }
}

/// Ends a row, with the guard's cells if there is one.
fn end_row(
    out: &mut impl Write,
    guard: Option<&Guard>,
    event: Option<Event>,
) -> anyhow::Result<()> {
    match (guard, event.map(|event| (event, event.position()))) {
        (None, _) => {}
        (Some(_), None) => write!(out, ",,,")?,
        (Some(_), Some((_, None))) => write!(out, ",,,1")?,
        (Some(Guard { level, ear }), Some((event, Some(position)))) => {
            let (way, radius) = (level.way(position, *ear)?, event.hearing_radius());
            write!(out, ",")?;
            if let Some(length) = way.air_length().filter(|&length| length <= radius) {
                write!(out, "{:.2}", length / level.world().units_per_metre())?;
            }
            write!(out, ",{:.2},{}", way.loss_db(), u8::from(way.is_heard_within(radius)))?;
        }
    }
    Ok(writeln!(out)?)
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let rules = args.rules.load()?;
    let input = args.level.open(&args.input)?;
    input.check()?;

    let guard = args.listener.map(|Point(ear)| Guard::new(ear, &input)).transpose()?;
    let header = if args.explain { EXPLAIN_HEADER } else { HEADER };
    let header = [header, if guard.is_some() { GUARD_HEADER } else { "" }].concat();

    output::table(&header, |out| {
        let mut walkers = HashMap::new();
        for row in input.frames()? {
            let (character, frame) = row?;
            // Boxed, so that the spare room in a large map stays small.
            let fresh = || Box::new(Walker::new(input.world()).numbered(character));
            let outcome = walkers.entry(character).or_insert_with(fresh).advance(&rules, &frame);
            match args.explain {
                true => write_decisions(out, character, &outcome, guard.as_ref())?,
                false => write_events(out, character, &outcome, guard.as_ref())?,
            }
        }
        Ok(())
    })
}

fn write_events(
    out: &mut impl Write,
    character: u64,
    outcome: &Outcome,
    guard: Option<&Guard>,
) -> anyhow::Result<()> {
    for event in outcome.events() {
        write_event_cells(out, character, &event)?;
        end_row(out, guard, Some(event))?;
    }
    Ok(())
}

fn write_decisions(
    out: &mut impl Write,
    character: u64,
    outcome: &Outcome,
    guard: Option<&Guard>,
) -> anyhow::Result<()> {
    for decision in outcome.decisions() {
        match decision.event() {
            Some(event) => write_event_cells(out, character, &event)?,
            None => write!(out, "{:.6},{character},,,,", decision.time_s())?,
        }
        for speed in [outcome.speed(), outcome.threshold()] {
            write!(out, ",")?;
            speed.map_or(Ok(()), |speed| write!(out, "{}", Decimal::<3>(speed)))?;
        }
        let reason = decision.reason();
        let explanation = text_cell(reason.explanation());
        write!(out, ",{},{},{},{explanation}", reason.rule(), reason.name(), decision.steps())?;
        end_row(out, guard, decision.event())?;
    }
    Ok(())
}

fn write_event_cells(out: &mut impl Write, character: u64, event: &Event) -> io::Result<()> {
    write!(
        out,
        "{:.6},{character},{},{},{},{}",
        event.time_s(),
        event.kind().name(),
        text_cell(event.surface().name()),
        event.foot().name(),
        Decimal::<6>(event.volume()),
    )
}
