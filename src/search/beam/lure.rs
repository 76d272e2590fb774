//! Keeps the blank of a beam from sticking.
//!
//! A move toward the rim, or out of disorder, tends to gain, and the move back to lose. So a beam would go there and
//! stay. That part of the gains is the slope of a potential, which follows from Poisson's equation. The *lure* of each
//! cell cancels it, and a little more, which draws the blank to where there is most to do.

use super::{
    crew::Crew,
    field::Field,
    point::{STEPS, point},
    position::Plane,
};
use crate::error::Error;

/// The potential is counted in parts of this size.
const ONE: i32 = 64;
/// A lure, in sixteenths of the potential.
const STRENGTH: i32 = 17;

/// Brings the potential up to date by so many rounds of over-relaxation, and sets the field's lures by it.
pub fn relax(potential: &mut Plane<i32>, field: &mut Field<'_>, rounds: i32, crew: Crew<'_>) -> Result<(), Error> {
    let size = field.size;
    let steps = |cell| STEPS.into_iter().filter(move |&step| size.holds(cell + step));
    let mut sources = Plane::new(size, 0)?;
    for cell in size.cells() {
        sources[cell] =
            steps(cell).map(|step| field.rise(cell + step, step * -1) - field.rise(cell, step)).sum::<i32>() * ONE / 2;
    }
    for _ in 0..rounds {
        crew.poll()?;
        size.cells().for_each(|cell| {
            let (sum, count) =
                steps(cell).fold((sources[cell], 0), |(sum, count), step| (sum + potential[cell + step], count + 1));
            potential[cell] += (sum / count - potential[cell]) * 7 / 4;
        });
    }
    let origin = potential[point(0, 0)];
    for cell in size.cells() {
        potential[cell] -= origin;
        field.set_lure(cell, potential[cell] / ONE * STRENGTH / 16);
    }
    Ok(())
}
