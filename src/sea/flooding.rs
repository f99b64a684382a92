//! The water inside a boat: how it gets in, from room to room, and out.

use std::fmt;

use super::breach::Route;
use super::carry::Carried;
use super::deck::is_recess;
use super::step::{Settings, Step};
use super::{ATMOSPHERE, Afloat, Breach, Flow, Jet};
use crate::hull::{Figures, Hull, Opening, OpeningKind};

/// A longer step is divided, so that a tank drains within 1% of its true time.
const LONGEST_STEP: f64 = 0.1;
/// It is divided into no more parts than this. They are stable at any length.
const MOST_PARTS: f64 = 100.0;
/// The limit on every amount, far beyond any ship, so that no product of them overflows.
const LARGEST: f64 = 1e12;

/// How water gets in and out, besides through open tops, open ends and doors.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Leaks<'a> {
    /// Whether plain windows keep the sea out, as glass does.
    pub sealed: bool,
    /// Holes in the hull.
    pub breaches: &'a [Breach],
    /// The cubic metres that are bailed out each second, from all spaces alike.
    pub bail: f64,
}

/// Input that [`Flooding::step`] refuses.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadFlooding(String);

/// The doors, pumps and air of one boat. Keep one for each boat, beside its `fill`.
///
/// Its lists may be short or empty: what lies past the end of one is zero.
#[derive(Clone, Debug, Default)]
pub struct Flooding {
    /// For each of [`BakeOptions::doors`](crate::hull::BakeOptions::doors), from 0, shut, to 1, open.
    pub doors: Vec<f64>,
    /// For each space, the cubic metres that are pumped overboard each second.
    pub pumps: Vec<f64>,
    /// Whether closed spaces keep their air. Otherwise a space that no opening joins to the outside is vented while
    /// its top is above the sea, so that a holed ship sinks.
    pub airtight: bool,
    /// Plain windows and small recesses with a sill under this height of the upright frame keep the sea out.
    /// See [`Trim::sealed_under`](super::Trim::sealed_under).
    pub sealed_under: Option<f64>,
    /// For each space, the pascals by which the pressure at its top exceeds that of the open air. Each step updates it.
    /// Save it with the game, and raise it to blow a tank.
    pub pressure: Vec<f64>,
    flows: Vec<Flow>,
    jets: Vec<Jet>,
    work: Work,
}

/// What is kept from step to step only to save time.
#[derive(Default)]
struct Work {
    routes: Vec<Route>,
    /// Tells the hull that the routes were found in from another.
    hull: Option<(usize, Figures)>,
    step: Option<Box<Step>>,
}

impl Clone for Work {
    fn clone(&self) -> Self {
        Self { routes: self.routes.clone(), hull: self.hull, step: None }
    }
}

impl fmt::Debug for Work {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Work").finish_non_exhaustive()
    }
}

impl Flooding {
    /// Lets water pass for `seconds`. `fill` has the share of each space that is full, and spaces past its end stay dry.
    /// With no time at all, it only finds the [`flows`](Self::flows). After an error nothing has changed.
    pub fn step(&mut self, afloat: &Afloat, fill: &mut [f64], leaks: &Leaks, seconds: f64) -> Result<(), BadFlooding> {
        self.check(afloat.hull, fill, leaks, seconds)?;
        self.route(afloat, leaks.breaches);
        let parts = (seconds / LONGEST_STEP - 1e-9).ceil().clamp(1.0, MOST_PARTS);
        self.flows.clear();
        self.jets.clear();
        for part in 1..=parts as u32 {
            let share =
                |opening: &Opening| open_share(afloat.hull, opening, &self.doors, leaks.sealed, self.sealed_under);
            let settings = Settings { afloat, open_share: &share, routes: &self.work.routes, airtight: self.airtight };
            let step = settings.may_flood(fill).then(|| self.work.step.get_or_insert_default());
            let Some(step) = step.and_then(|step| step.find_inlets(&settings, fill).then_some(step)) else {
                self.pressure.clear();
                break;
            };
            self.pressure.resize(fill.len(), 0.0);
            step.advance(&settings, fill, &mut self.pressure, seconds / parts);
            if part == parts as u32 {
                step.report(&mut self.flows, &mut self.jets);
            }
            self.pump(afloat, fill, leaks.bail, seconds / parts);
        }
        Ok(())
    }

    /// Follows an edit of the hull: `fill`, the pumps and the pressures become those of the spaces of `after`.
    ///
    /// Water stays where it is, as in an upright boat, so its total is the same when spaces split or merge. What has no
    /// room any more is returned, in the model's units. After an error nothing has changed.
    pub fn carry_over(&mut self, before: &Hull, after: &Hull, fill: &mut Vec<f64>) -> Result<f64, BadFlooding> {
        self.check(before, fill, &Leaks::default(), 0.0)?;
        let carried = Carried::new(before, after, [fill, &self.pumps, &self.pressure]);
        (*fill, self.pumps, self.pressure) = (carried.fill, carried.pumps, carried.pressure);
        (self.flows, self.jets, self.work.hull) = Default::default();
        Ok(carried.spilled)
    }

    /// The openings and breaches that water passed at the end of the last step.
    pub fn flows(&self) -> &[Flow] {
        &self.flows
    }

    /// Where that water falls through the air.
    pub fn jets(&self) -> &[Jet] {
        &self.jets
    }

    fn check(&self, hull: &Hull, fill: &[f64], leaks: &Leaks, seconds: f64) -> Result<(), BadFlooding> {
        let within = |name: &str, values: &[f64], least: f64, most: f64| {
            let wrong = values.iter().find(|value| !(least..=most).contains(*value));
            let cause = |value| format!("{name} holds {value}, but must be from {least} to {most}");
            wrong.map_or(Ok(()), |value| Err(BadFlooding(cause(value))))
        };
        let spaces = hull.spaces().len();
        for (name, values, most) in
            [("fill", fill, 1.0), ("pumps", &self.pumps, LARGEST), ("pressure", &self.pressure, LARGEST)]
        {
            within(name, values, 0.0, most)?;
            if values.len() > spaces {
                return Err(BadFlooding(format!("{name} lists {} spaces, but the hull has {spaces}", values.len())));
            }
        }
        within("doors", &self.doors, 0.0, 1.0)?;
        within("sealed_under", self.sealed_under.as_slice(), -LARGEST, LARGEST)?;
        within("seconds", &[seconds], 0.0, LARGEST)?;
        within("bail", &[leaks.bail], 0.0, LARGEST)?;
        leaks.breaches.iter().try_for_each(|breach| {
            within("a breach's position", &breach.position.map(f64::from), -LARGEST, LARGEST)?;
            within("a breach's area", &[breach.area.into()], 0.0, LARGEST)
        })
    }

    /// Finds where each breach leads, unless that is known.
    fn route(&mut self, afloat: &Afloat, breaches: &[Breach]) {
        let (Work { routes, hull, .. }, now) = (&mut self.work, (afloat.hull.spaces().len(), *afloat.hull.figures()));
        let is_known = |(route, breach): &(&Route, &Breach)| route.breach.position == breach.position;
        let known =
            if hull.replace(now) == Some(now) { routes.iter().zip(breaches).take_while(is_known).count() } else { 0 };
        routes.truncate(known);
        routes.iter_mut().zip(breaches).for_each(|(route, &breach)| route.breach = breach);
        routes.extend(breaches[known..].iter().map(|&breach| Route::new(afloat.hull, breach)));
    }

    fn pump(&mut self, afloat: &Afloat, fill: &mut [f64], bail: f64, seconds: f64) {
        let aboard = || fill.iter().enumerate().map(|(space, share)| share * afloat.capacity(space)).sum::<f64>();
        let kept = if bail * seconds > 0.0 { (1.0 - bail * seconds / aboard()).max(0.0) } else { 1.0 };
        for (space, share) in fill.iter_mut().enumerate().filter(|(_, share)| **share > 0.0) {
            let pumped = self.pumps.get(space).map_or(0.0, |rate| rate * seconds / afloat.capacity(space));
            let left = (*share * kept - pumped).max(0.0);
            if left < *share {
                let expansion = (1.0 - left) / (1.0 - std::mem::replace(share, left));
                self.pressure[space] = ((self.pressure[space] + ATMOSPHERE) / expansion - ATMOSPHERE).max(0.0);
            }
        }
    }
}

/// The share of an opening's area that lets water pass.
pub(super) fn open_share(
    hull: &Hull,
    opening: &Opening,
    doors: &[f64],
    sealed: bool,
    sealed_under: Option<f64>,
) -> f64 {
    let is_low = || sealed_under.is_some_and(|height| f64::from(opening.sill) < height);
    match opening.kind {
        OpeningKind::Door(door) => doors.get(door as usize).copied().unwrap_or(0.0),
        OpeningKind::Glass => 0.0,
        OpeningKind::Window if sealed || is_low() => 0.0,
        OpeningKind::Top | OpeningKind::End if is_low() && is_recess(hull, opening) => 0.0,
        OpeningKind::Window | OpeningKind::Top | OpeningKind::End | OpeningKind::Doorway => 1.0,
    }
}

impl Afloat<'_> {
    /// One [`Flooding::step`] for a host that keeps nothing but `fill`. Doors stay shut, and trapped air leaks away.
    /// Input that the step refuses changes nothing.
    pub fn flood(&self, fill: &mut [f64], leaks: &Leaks, seconds: f64) {
        let spaces = fill.len().min(self.hull.spaces().len());
        _ = Flooding::default().step(self, &mut fill[..spaces], leaks, seconds);
    }
}
