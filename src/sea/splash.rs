//! Where a hull enters the water fast enough to throw spray.

use glam::{DVec3, Vec3};

use super::afloat::Reading;
use super::{Afloat, Body, GRAVITY};
use crate::hull::Probe;

/// A probe splashes above this speed, in `sqrt(g radius)`.
const LEAST_FROUDE: f64 = 0.4;
/// Moving sideways into the sea counts this much, against falling into it.
const PLOUGHING: f64 = 0.6;
/// Spray keeps this share of the hull's horizontal velocity. It leaves outward and upward at these shares of the speed of
/// entry. They are tuned by eye, on the bow of the built-in ship.
const CARRIED: f64 = 0.6;
const THROW: [f64; 2] = [0.7, 1.2];

/// Water that one probe is throwing up. It lasts for as long as the probe is entering the sea.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Splash {
    /// An index into [`Hull::probes`](crate::hull::Hull::probes).
    pub probe: usize,
    /// On the sea, just outside the hull.
    pub position: [f64; 3],
    /// The level unit direction away from the hull.
    pub outward: [f64; 3],
    /// How fast the probe enters the water.
    pub speed: f64,
    /// The probe's radius, in metres.
    pub radius: f64,
    /// The velocity with which the water leaves.
    pub velocity: [f64; 3],
    /// The cubic metres thrown up each second.
    pub flow: f64,
}

impl Afloat<'_> {
    /// The splashes that the hull is making. One in the air or under the surface makes none.
    pub fn splashes(&self, body: &Body) -> Vec<Splash> {
        let probes = self.hull.probes().iter().zip(self.readings()).enumerate();
        probes.filter_map(|(index, (probe, reading))| self.splash(body, index, probe, reading)).collect()
    }

    fn splash(&self, body: &Body, index: usize, probe: &Probe, Reading { layer, sea }: &Reading) -> Option<Splash> {
        let (depth, radius) = (sea.height - layer.centre.y, f64::from(probe.radius) * self.scale());
        if !(-layer.half_height()..layer.half_height() + radius).contains(&depth) {
            return None;
        }
        let outward = (self.to_world.matrix3 * Vec3::from(probe.outward).as_dvec3()).with_y(0.0).try_normalize()?;
        let flow = Vec3::from(sea.velocity).as_dvec3();
        let through = body.velocity_at(layer.centre) - flow;
        let speed = PLOUGHING * through.dot(outward) - through.y;
        let excess = speed - LEAST_FROUDE * (GRAVITY * radius).sqrt();
        (excess > 0.0).then_some(())?;
        Some(Splash {
            probe: index,
            position: self.leave_hull(layer.centre.with_y(sea.height), outward)?.into(),
            outward: outward.into(),
            speed,
            radius,
            velocity: (flow + through.with_y(0.0) * CARRIED + (outward * THROW[0] + DVec3::Y * THROW[1]) * speed)
                .into(),
            flow: excess * radius * radius.max(f64::from(probe.half_size[0].max(probe.half_size[2])) * self.scale()),
        })
    }

    /// The first point of open sea from `start` along `outward`.
    fn leave_hull(&self, start: DVec3, outward: DVec3) -> Option<DVec3> {
        const STRIDES_IN_LENGTH: f64 = 150.0;
        let (volume, to_upright) = (self.hull.volume(), self.to_world.inverse());
        let stride = outward * f64::from(self.hull.figures().bounds.length()) * self.scale() / STRIDES_IN_LENGTH;
        let is_clear = |point: &DVec3| !volume.is_dry(to_upright.transform_point3(*point).as_vec3().into());
        (1..=64)
            .map(|step| start + stride * f64::from(step))
            .find(|point| is_clear(point) && is_clear(&(point - stride)))
    }
}
