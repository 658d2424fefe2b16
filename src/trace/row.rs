//! One row of cells to one frame.

use super::cell;
use super::cell::shown;
use super::column::Column;
use super::header::Header;
use super::number::{self, Numbers, whole};
use crate::movement::{Feet, Foot, Frame, Support, Surface, Surroundings, Water};

pub(super) struct Row<'a> {
    header: &'a Header,
    /// Untrimmed, by [`Column`]. `None` where the header lacks the column.
    cells: [Option<&'a str>; Column::ALL.len()],
    line: u64,
}

impl<'a> Row<'a> {
    pub fn new(header: &'a Header, record: &'a csv::StringRecord, line: u64) -> Self {
        let mut cells = [None; Column::ALL.len()];
        for (index, column) in header.columns.iter().enumerate() {
            if let Some(column) = column {
                cells[*column as usize] = Some(record.get(index).unwrap_or_default());
            }
        }
        Self { header, cells, line }
    }

    pub fn to_frame(&self, numbers: &mut Numbers) -> Result<(u64, Frame), String> {
        let time_s =
            self.parse(Column::Time, |text| numbers.parse(text, (self.line, Column::Time)))?;
        let time_s = time_s.ok_or_else(|| self.fault(Column::Time, "the cell is empty"))?;
        let flag = |column| self.parse(column, flag);
        let character = self.parse(Column::Character, number::whole)?.unwrap_or_default();
        let feet = Foot::ALL.iter().map(|&foot| (foot.name(), Some(foot)));
        let frame = Frame {
            time_s,
            position: self.vector(Column::POSITION, numbers)?,
            velocity: self.vector(Column::VELOCITY, numbers)?,
            ground_velocity: self
                .components(Column::GROUND_VELOCITY, numbers)?
                .map(Option::unwrap_or_default),
            yaw_degrees: self.number(Column::Yaw, numbers)?.unwrap_or_default(),
            support: self.choice(Column::Support, Support::ALL.iter().map(|&s| (s.name(), s)))?,
            water: self.choice(Column::Water, Water::ALL.iter().map(|&w| (w.name(), w)))?,
            surface: self.surface(Column::Surface)?,
            crouch: flag(Column::Crouch)?,
            crouched: flag(Column::Crouched)?,
            walk: flag(Column::Walk)?.unwrap_or_default(),
            aim: flag(Column::Aim)?.unwrap_or_default(),
            sprint: flag(Column::Sprint)?.unwrap_or_default(),
            jump: flag(Column::Jump)?.unwrap_or_default(),
            teleport: flag(Column::Teleport)?.unwrap_or_default(),
            repeats_surface: false,
            restart: flag(Column::FreshStart)?.unwrap_or_default(),
            plant: self.choice(Column::Plant, feet.chain([("none", None)]))?,
            run_speed: self.speed(Column::RunSpeed, numbers)?,
            base_speed: self.speed(Column::BaseSpeed, numbers)?,
            up: self.vector(Column::UP, numbers)?.unwrap_or_default(),
            surroundings: self.surroundings(numbers)?,
            feet: self.feet(numbers)?,
        };
        frame.validate().map_err(|invalid| invalid.to_string())?;
        Ok((character, frame))
    }

    fn feet(&self, numbers: &mut Numbers) -> Result<Option<Feet>, String> {
        let mut feet = None::<Feet>;
        let has_column = |column: Column| self.cells[column as usize].is_some();
        for (foot, axes, under) in Column::feet().filter(|it| it.1.into_iter().any(has_column)) {
            if let Some(place) = self.vector(axes, numbers)? {
                let feet = feet.get_or_insert_default();
                if let Some(other) = feet.pose.given.feet().find(|it| it.slot() == foot.slot()) {
                    let cause =
                        format!("the row has `{}` too; give only one of them", other.name());
                    return Err(self.fault(axes[0], &cause));
                }
                feet.put(foot, place);
            }
            if let Some(surface) = self.surface(under)?
                && !feet.get_or_insert_default().put_on(foot, surface)
            {
                return Err(self.fault(under, "the feet of a row can name only two surfaces"));
            }
        }
        Ok(feet)
    }

    fn surroundings(&self, numbers: &mut Numbers) -> Result<Surroundings, String> {
        let mut share = |column| match self.number(column, numbers)? {
            Some(share) if !(0.0..=1.0).contains(&share) => {
                Err(self.fault(column, &format!("{share} is not from 0 to 1")))
            }
            share => Ok(share),
        };
        let second_surface =
            match (self.surface(Column::SecondSurface)?, share(Column::SecondWeight)?) {
                (Some(_), None) => {
                    return Err(self.fault(Column::SecondSurface, "it needs a second_weight"));
                }
                (None, Some(weight)) if weight > 0.0 => {
                    return Err(self.fault(Column::SecondWeight, "it needs a second_surface"));
                }
                (surface, weight) => surface.zip(weight),
            };
        Ok(Surroundings {
            second_surface,
            wetness: share(Column::WetLayer)?.unwrap_or_default(),
            foliage: share(Column::FoliageLayer)?.unwrap_or_default(),
        })
    }

    fn surface(&self, column: Column) -> Result<Option<Surface>, String> {
        cell::surface(self.text(column)).map_err(|cause| self.fault(column, &cause))
    }

    fn text(&self, column: Column) -> &'a str {
        self.cells[column as usize].unwrap_or_default()
    }

    fn fault(&self, column: Column, cause: &str) -> String {
        self.header.fault(self.header.index_of(column).unwrap_or_default(), cause)
    }

    fn parse<T>(
        &self,
        column: Column,
        parse: impl FnOnce(&str) -> Result<T, String>,
    ) -> Result<Option<T>, String> {
        match cell::trimmed(self.text(column)) {
            "" => Ok(None),
            text => parse(text).map(Some).map_err(|cause| self.fault(column, &cause)),
        }
    }

    fn choice<T: Copy + Default>(
        &self,
        column: Column,
        choices: impl Iterator<Item = (&'static str, T)> + Clone,
    ) -> Result<T, String> {
        Ok(self.parse(column, |text| cell::one_of(text, choices))?.unwrap_or_default())
    }

    fn number(&self, column: Column, numbers: &mut Numbers) -> Result<Option<f32>, String> {
        self.parse(column, |text| numbers.parse(text, (self.line, column)))
    }

    fn speed(&self, column: Column, numbers: &mut Numbers) -> Result<Option<f32>, String> {
        match self.number(column, numbers)? {
            Some(speed) if speed < 0.0 => Err(self.fault(column, &format!("{speed} is negative"))),
            speed => Ok(speed),
        }
    }

    fn components(
        &self,
        [x, y, z]: [Column; 3],
        numbers: &mut Numbers,
    ) -> Result<[Option<f32>; 3], String> {
        Ok([self.number(x, numbers)?, self.number(y, numbers)?, self.number(z, numbers)?])
    }

    /// An axis with no column is 0, as in a 2D game. One empty cell beside full ones is a hole.
    fn vector(&self, axes: [Column; 3], numbers: &mut Numbers) -> Result<Option<[f32; 3]>, String> {
        let components = self.components(axes, numbers)?;
        if components == [None; 3] {
            return Ok(None);
        }
        for (column, component) in axes.into_iter().zip(components) {
            if component.is_none() && self.cells[column as usize].is_some() {
                let names = axes.map(Column::name).join(", ");
                let cause = format!("the cell is empty; give all of {names}, or none");
                return Err(self.fault(column, &cause));
            }
        }
        Ok(Some(components.map(Option::unwrap_or_default)))
    }
}

/// With TRUE and FALSE as spreadsheets in the commonest languages save them.
const TRUE_WORDS: [&str; 8] = ["true", "yes", "y", "on", "wahr", "vrai", "verdadero", "vero"];
const FALSE_WORDS: [&str; 7] = ["false", "no", "n", "off", "falsch", "faux", "falso"];

fn flag(cell: &str) -> Result<bool, String> {
    let is_in = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(cell));
    match cell {
        "0" => Ok(false),
        "1" => Ok(true),
        _ if is_in(&TRUE_WORDS) => Ok(true),
        _ if is_in(&FALSE_WORDS) => Ok(false),
        _ => match whole(cell) {
            Ok(number @ (0 | 1)) => Ok(number == 1),
            _ => Err(format!("{} is not a flag: write 0 or 1", shown(cell))),
        },
    }
}
