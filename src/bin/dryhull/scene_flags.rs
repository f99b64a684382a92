//! Flags that change a scene once it is loaded.

use anyhow::{Context, Result, ensure};
use dryhull::reference::{HardView, hard_views_at_scale};
use dryhull::scene::{Boat, Motion, PushDown, World};
use dryhull::sea::Wind;
use glam::{DQuat, DVec3};

use crate::input::{Kind, Loaded};
use crate::{WrongUsage, values};

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Changing the scene")]
pub struct SceneFlags {
    /// The picture's size in pixels [default: the scene's]
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    pub size: Option<[u32; 2]>,
    /// Go to this time on the scene's clock, in seconds
    #[arg(long, value_name = "SECONDS", allow_hyphen_values = true, value_parser = values::between(-1e9, 1e9))]
    time: Option<f64>,
    /// Where the camera is, in metres
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = values::point::<3>)]
    eye: Option<[f64; 3]>,
    /// What it looks at
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = values::point::<3>)]
    target: Option<[f64; 3]>,
    /// Its vertical field of view
    #[arg(long, value_name = "DEGREES", value_parser = values::between(0.01, 179.0))]
    fov: Option<f64>,
    /// The wind that raises the sea, in metres a second
    #[arg(long, value_name = "SPEED", value_parser = values::between(0.0, 100.0))]
    wind: Option<f64>,
    /// Hold every boat still, turned about Z so that its +X end rises by this angle
    #[arg(long, value_name = "DEGREES", allow_hyphen_values = true, value_parser = values::between(-180.0, 180.0))]
    pitch: Option<f64>,
    /// Hold every boat still, and this much lower
    #[arg(long, value_name = "METRES", allow_hyphen_values = true, value_parser = values::between(-1e4, 1e4))]
    sink: Option<f64>,
    /// Fill each space that has an opening, or every space of a closed hull, from 0 to 1
    #[arg(long, value_name = "SHARE", value_parser = values::between(0.0, 1.0))]
    flood: Option<f64>,
    /// Flag every boat as see-through
    #[arg(long)]
    see_through: bool,
    /// How far push-down lowers the sea [default: as the hull needs]
    #[arg(long, value_name = "METRES", value_parser = values::between(0.0, 1000.0))]
    push_depth: Option<f64>,
    /// The width of its slope back up
    #[arg(long, value_name = "METRES", value_parser = values::between(0.0, 1000.0))]
    push_softness: Option<f64>,
}

impl SceneFlags {
    /// The input's world, or its boat in the hard view named `situation`, changed as the flags say.
    pub fn world(&self, loaded: &Loaded, situation: Option<&str>) -> Result<World> {
        let mut world = loaded.world.clone();
        if let Some(name) = situation {
            let view = situations(loaded)?.into_iter().find(|view| view.name == name);
            world = view.with_context(|| format!("{}: only a large ship has the view `{name}`", loaded.name))?.world;
            world.size = loaded.world.size;
        } else {
            self.reframe(loaded, &mut world);
        }
        self.apply(&mut world)?;
        Ok(world)
    }

    /// Fits a camera that the input left out to the size that the flags give.
    pub fn reframe(&self, loaded: &Loaded, world: &mut World) {
        if let Some(size) = self.size.filter(|_| loaded.is_framed) {
            world.size = size;
            world.frame();
        }
    }

    pub fn apply(&self, world: &mut World) -> Result<()> {
        world.size = self.size.unwrap_or(world.size);
        if let Some(speed) = self.wind {
            world.restart_in(Some(Wind { speed, ..world.wind().unwrap_or_default() })).context("--wind")?;
        }
        for boat in &mut world.boats {
            if self.pitch.is_some() || self.sink.is_some() {
                hold(boat, self.pitch.unwrap_or(0.0), self.sink.unwrap_or(0.0));
            }
            boat.see_through |= self.see_through;
            boat.push_down.depth = self.push_depth.or(boat.push_down.depth);
            boat.push_down.softness = self.push_softness.or(boat.push_down.softness);
            self.flood.iter().for_each(|&share| boat.set_flood(share));
        }
        if let Some(time) = self.time {
            world.seek(time);
        }
        let camera = &mut world.camera;
        camera.eye = self.eye.unwrap_or(camera.eye);
        camera.target = self.target.unwrap_or(camera.target);
        camera.fov_y = self.fov.unwrap_or(camera.fov_y);
        ensure!(camera.eye != camera.target, WrongUsage("the camera's eye and its target must differ".into()));
        Ok(())
    }
}

/// Fixes a boat, turned about the middle of its hull and lowered.
fn hold(boat: &mut Boat, pitch: f64, sink: f64) {
    let (turn, pose) = (DQuat::from_rotation_z(pitch.to_radians()), &mut boat.pose);
    let middle = DVec3::from(pose.to_world(boat.asset.hull_bounds().centre()));
    pose.position = (middle + turn * (DVec3::from(pose.position) - middle) - DVec3::Y * sink).into();
    pose.rotation = (turn * DQuat::from_array(pose.rotation)).into();
    boat.motion = Motion::Fixed;
}

/// The hard views of the input's first boat that has a hull, masked as that boat is.
pub fn situations(loaded: &Loaded) -> Result<Vec<HardView>> {
    let boats = &loaded.world.boats;
    let first = boats.iter().find(|boat| boat.asset.hull().is_some()).or(boats.first());
    let first = first.with_context(|| format!("{}: the scene has no boat", loaded.name))?;
    first.asset.require_hull()?;
    // A lone model has been resized, so its own unit is the better guess at a metre.
    let mut views = hard_views_at_scale(&first.asset, if loaded.kind == Kind::Model { 1.0 } else { first.pose.scale });
    for boat in views.iter_mut().flat_map(|view| &mut view.world.boats) {
        let resized = |metres: Option<f64>| metres.map(|metres| metres * boat.pose.scale / first.pose.scale);
        boat.push_down =
            PushDown { depth: resized(first.push_down.depth), softness: resized(first.push_down.softness) };
        (boat.technique, boat.lid, boat.see_through) = (first.technique, first.lid, first.see_through);
    }
    Ok(views)
}
