//! One step of flooding, top to bottom: find where there is water, settle the air, solve, and report.
//!
//! Only spaces that hold water or are about to become tanks, so the cost follows the flood and not the ship.

use glam::DVec3;

use super::air::{Air, Groups};
use super::breach::Route;
use super::inlet::Inlet;
use super::network::{Link, Network};
use super::tank::{PASCALS, Side, Tank};
use super::{Afloat, Flow, GRAVITY, Jet};
use crate::hull::{Bounds, Opening};

/// Water that stands within this share of a level table's row above an inlet does not yet keep air from it.
const LIP: f64 = 0.05;
/// Water that passes more slowly than this, in metres a second, is not reported.
const LEAST_SPEED: f64 = 0.02;
/// A smaller share of a space is no water at all.
const LEAST_FILL: f64 = 1e-12;

pub(super) struct Settings<'a> {
    pub afloat: &'a Afloat<'a>,
    pub open_share: &'a dyn Fn(&Opening) -> f64,
    pub routes: &'a [Route],
    pub airtight: bool,
}

impl Settings<'_> {
    /// False if the boat is dry, and every way in is surely above the waves.
    pub fn may_flood(&self, fill: &[f64]) -> bool {
        let (afloat, bounds) = (self.afloat, self.afloat.hull.figures().bounds);
        let is_way_in = |opening: &&Opening| opening.beyond.is_none() && (self.open_share)(opening) > 0.0;
        let is_low = |sill: f32| {
            let over_sills = Bounds { min: [bounds.min[0], sill, bounds.min[2]], ..bounds };
            afloat.heights(&over_sills.corners())[0] < afloat.water.ceiling()
        };
        let lowest_sill = || afloat.hull.openings().iter().filter(is_way_in).map(|it| it.sill).reduce(f32::min);
        !self.routes.is_empty() || fill.iter().any(|&share| share > 0.0) || lowest_sill().is_some_and(is_low)
    }
}

#[derive(Default)]
pub(super) struct Step {
    inlets: Vec<Inlet>,
    /// For each space, its index among the tanks.
    tank_of: Vec<Option<usize>>,
    network: Network,
    air: Air,
    /// The spaces that openings join, with the outside as one more after the last.
    joined: Groups,
}

impl Step {
    /// Lists the inlets that water may reach. It returns whether there is any water to move.
    pub fn find_inlets(&mut self, settings: &Settings, fill: &[f64]) -> bool {
        let (afloat, ceiling, outside) = (settings.afloat, settings.afloat.water.ceiling(), fill.len());
        let is_known = |space: usize, beyond: Option<usize>| space.max(beyond.unwrap_or(0)) < fill.len();
        self.inlets.clear();
        self.air.reset(fill.len());
        self.joined.reset(fill.len() + 1);
        for (index, opening) in afloat.hull.openings().iter().enumerate() {
            let (space, beyond) = (opening.space as usize, opening.beyond.map(|space| space as usize));
            let share = (settings.open_share)(opening);
            if share * f64::from(opening.area) <= 0.0 || opening.rim.is_empty() || !is_known(space, beyond) {
                continue;
            }
            self.joined.join(space, beyond.unwrap_or(outside));
            match beyond {
                Some(beyond) if fill[space] + fill[beyond] == 0.0 => self.air.join(space, beyond),
                _ => match afloat.heights(&opening.rim) {
                    [low, _] if beyond.is_none() && fill[space] == 0.0 && low >= ceiling => self.air.vent(space),
                    heights => Inlet::add_opening(&mut self.inlets, afloat, index, heights, share),
                },
            }
        }
        let routes = settings.routes.iter().enumerate();
        let open = routes.filter(|(_, route)| route.breach.area > 0.0 && is_known(route.space, route.beyond));
        self.inlets.extend(open.map(|(index, route)| Inlet::of_breach(afloat, index, route)));

        let to_sea = self.inlets.iter_mut().filter(|inlet| inlet.beyond.is_none());
        afloat.sample(to_sea.map(|inlet| (inlet.centre, &mut inlet.sea)));
        self.inlets.retain(|inlet| inlet.sea.height.is_finite());
        let is_awash = |inlet: &Inlet| inlet.beyond.is_none() && inlet.sea.height > inlet.low;
        fill.iter().any(|&share| share > 0.0) || self.inlets.iter().any(is_awash)
    }

    /// `pascals` has an entry for each of `fill`.
    pub fn advance(&mut self, settings: &Settings, fill: &mut [f64], pascals: &mut [f64], seconds: f64) {
        self.find_tanks(settings.afloat, fill, pascals);
        self.settle_air(settings, fill, pascals);

        let Network { tanks, links, .. } = &mut self.network;
        links.clear();
        for inlet in &self.inlets {
            let outer = inlet.beyond.map(|space| self.tank_of[space]);
            if let Some(inner) = self.tank_of[inlet.space].filter(|_| outer != Some(None)) {
                links.push(Link::new(*inlet, inner, outer.flatten(), tanks));
            }
        }
        self.network.advance(seconds);

        if seconds > 0.0 {
            self.air.compress(&self.network.tanks, pascals);
            for tank in self.network.tanks.iter().filter(|tank| tank.volume != tank.before) {
                let share = (tank.volume / tank.capacity()).min(1.0);
                fill[tank.space] = if share > LEAST_FILL { share } else { 0.0 };
            }
        }
    }

    /// Makes a tank of each space with an inlet that holds water, and then of each dry one that water reaches.
    fn find_tanks(&mut self, afloat: &Afloat, fill: &[f64], pascals: &[f64]) {
        self.network.tanks.clear();
        self.tank_of.clear();
        self.tank_of.resize(fill.len(), None);
        for takes_dry in [false, true] {
            for at in 0..self.inlets.len() {
                let inlet = &self.inlets[at];
                let is_reached = takes_dry && self.sides(inlet, fill).iter().any(|side| side.level > inlet.low);
                for space in [Some(inlet.space), inlet.beyond].into_iter().flatten() {
                    if self.tank_of[space].is_none() && (is_reached || fill[space] > 0.0) {
                        self.tank_of[space] = Some(self.network.tanks.len());
                        let (table, pressure) = (afloat.level_table(space), pascals[space] / PASCALS);
                        self.network.tanks.push(Tank::new(space, table, fill[space], pressure));
                    }
                }
            }
        }
    }

    /// The water on the inner side of an inlet and beyond it, at the start of the step.
    fn sides(&self, inlet: &Inlet, fill: &[f64]) -> [Side; 2] {
        let dry = Side { level: f64::NEG_INFINITY, pressure: 0.0 };
        let side = |space: usize| match self.tank_of[space] {
            Some(tank) if fill[space] > 0.0 => self.network.tanks[tank].water,
            _ => dry,
        };
        [side(inlet.space), inlet.beyond.map_or(Side { level: inlet.sea.height, pressure: 0.0 }, side)]
    }

    /// Finds the pockets, and gives each tank its cushion.
    fn settle_air(&mut self, settings: &Settings, fill: &[f64], pascals: &[f64]) {
        for at in 0..self.inlets.len() {
            let inlet = &self.inlets[at];
            let (sides, spaces) = (self.sides(inlet, fill), [Some(inlet.space), inlet.beyond]);
            let tanks = spaces.map(|space| self.tank_of[space?]);
            let is_bare = [0, 1].map(|side| match tanks[side].map(|tank| &self.network.tanks[tank].table) {
                Some(table) => {
                    sides[side].level
                        < (inlet.high.max(table.floor) + LIP * table.step).min(table.top() - LIP * table.step)
                }
                None => sides[side].level < inlet.high,
            });
            match (is_bare, inlet.beyond) {
                ([true, true], Some(beyond)) => self.air.join(inlet.space, beyond),
                ([true, true], None) => self.air.vent(inlet.space),
                _ => {
                    for (side, space) in (0..2).filter_map(|side| Some((side, spaces[side]?))) {
                        if is_bare[side] {
                            self.air.relieve(space, sides[1 - side].head() - inlet.high);
                        }
                        if let Some(tank) = tanks[side].map(|tank| &mut self.network.tanks[tank]) {
                            tank.highest_exit = tank.highest_exit.max(inlet.high);
                            tank.is_bubbling |= is_bare[side];
                        }
                    }
                }
            }
        }

        let afloat = settings.afloat;
        let spaces = (0..fill.len()).map(|space| ((1.0 - fill[space]) * afloat.capacity(space), pascals[space]));
        self.air.gather(spaces, &self.network.tanks);
        let outside = self.joined.root(fill.len());
        for (index, space) in afloat.hull.spaces().iter().enumerate().take(fill.len()).filter(|_| !settings.airtight) {
            if self.air.wants_vent(index) && self.joined.root(index) != outside {
                let box_top = || afloat.heights(&space.bounds.corners())[1];
                let top = self.tank_of[index].map_or_else(box_top, |tank| self.network.tanks[tank].table.top());
                if top > afloat.sea_height(afloat.place(space.centroid)) {
                    self.air.vent(index);
                }
            }
        }
        self.network.tanks.iter_mut().for_each(|tank| tank.cushion = self.air.cushion(tank));
    }

    /// Adds what passed in the last [`advance`](Self::advance).
    pub fn report(&self, flows: &mut Vec<Flow>, jets: &mut Vec<Jet>) {
        let mut strongest = 0.0;
        for link in self.network.links.iter().filter(|link| link.rate != 0.0) {
            let (inlet, [inner, outer]) = (&link.inlet, link.sides(&self.network.tanks));
            let (from, to, into) =
                if link.rate > 0.0 { (outer, inner, Some(inlet.space)) } else { (inner, outer, inlet.beyond) };
            let wet_top = from.level.clamp(inlet.low, inlet.high);
            let position = inlet.centre.with_y(inlet.low.midpoint(wet_top));
            let speed = (2.0 * GRAVITY * (from.head() - to.pressure - to.level.max(position.y)).max(0.0)).sqrt();
            let speed = speed.max(link.rate.abs() / inlet.area);
            if speed < LEAST_SPEED {
                continue;
            }
            let velocity: DVec3 = inlet.inward * speed.copysign(link.rate);
            let (Inlet { passage, space, beyond, .. }, rate) = (*inlet, link.rate);
            let (position, velocity) = (position.into(), velocity.into());
            match flows.last_mut().filter(|flow| flow.passage == passage) {
                Some(flow) if rate.abs() <= strongest => flow.rate += rate,
                Some(flow) => {
                    (*flow, strongest) = (Flow { rate: flow.rate + rate, position, velocity, ..*flow }, rate.abs())
                }
                None => {
                    flows.push(Flow { passage, space, beyond, rate, position, velocity });
                    strongest = rate.abs();
                }
            }
            if to.level < wet_top {
                let (width, height) = (inlet.width.into(), wet_top - inlet.low);
                jets.push(Jet { space: into, rate: rate.abs(), position, width, height, velocity, landing: to.level });
            }
        }
    }
}
