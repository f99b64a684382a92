//! A boat's events: what they need baked when a scene is loaded, and what they do when their time comes.

use std::sync::Arc;

use super::clock::TICK;
use super::{Action, Asset, Boat, Edit, Event, EventEntry, Recipe, SceneError};
use crate::import::{Model, NodeRef, UnknownNode};

impl Event {
    /// Whether it has happened by a time. It happens on the nearest tick.
    pub(super) fn is_past(&self, time: f64) -> bool {
        self.time <= time + TICK / 2.0
    }
}

impl Boat {
    /// Gives it an edited model and hull. Its water stays where it is, and it keeps its mass, so that a hole does not
    /// lift it out of the sea. Only a raft weighs what its blocks do.
    pub fn replace_asset(&mut self, asset: Arc<Asset>) {
        if self.asset.hull().is_some() && !asset.is_raft() {
            self.mass = Some(self.total_mass() - self.load);
        }
        let hulls = self.asset.hull().zip(asset.hull());
        if hulls.is_none_or(|(before, after)| self.flooding.carry_over(before, after, &mut self.flood).is_err()) {
            (self.flooding.pumps, self.flooding.pressure) = Default::default();
            self.flood = vec![0.0; asset.hull().map_or(0, |hull| hull.spaces().len())];
        }
        self.asset = asset;
    }

    /// Carries out the events between two times, in their order.
    pub(super) fn pass_time(&mut self, from: f64, to: f64) {
        let mut due: Vec<Event> =
            self.events.iter().filter(|it| it.is_past(to) && !it.is_past(from)).copied().collect();
        due.sort_by(|a, b| a.time.total_cmp(&b.time));
        for event in due {
            match event.action {
                Action::Open(door) => self.set_door(door, 1.0),
                Action::Shut(door) => self.set_door(door, 0.0),
                Action::Edit(index) => {
                    self.edits.get(index).cloned().into_iter().for_each(|edit| self.replace_asset(edit.asset));
                }
            }
        }
    }

    /// Adds the events of a scene file. `load` gives the asset of a recipe.
    pub(super) fn plan(
        &mut self,
        entries: &[EventEntry],
        load: &mut dyn FnMut(&Recipe) -> Result<Arc<Asset>, SceneError>,
    ) -> Result<(), String> {
        let mut order = Vec::from_iter(entries.iter().enumerate());
        order.sort_by(|a, b| a.1.time.total_cmp(&b.1.time));
        for (index, entry) in order {
            self.plan_one(entry, load).map_err(|cause| format!("event {index}: {cause}"))?;
        }
        Ok(())
    }

    fn plan_one(
        &mut self,
        entry: &EventEntry,
        load: &mut dyn FnMut(&Recipe) -> Result<Arc<Asset>, SceneError>,
    ) -> Result<(), String> {
        let (asset, time) = (Arc::clone(self.edits.last().map_or(&self.asset, |edit| &edit.asset)), entry.time);
        for (node, action) in [(&entry.open, Action::Open as fn(_) -> _), (&entry.shut, Action::Shut)] {
            let doors = node.as_ref().map_or(Ok(Vec::new()), |node| asset.doors_under(node))?;
            self.events.extend(doors.into_iter().map(|door| Event { time, action: action(door) }));
        }
        for (node, is_added) in [(&entry.remove, false), (&entry.add, true)] {
            let (Some(node), Some(first), Some(last)) = (node, self.asset.recipe(), asset.recipe()) else { continue };
            let next = edited(last, asset.model(), node, is_added).map_err(|cause| cause.to_string())?;
            // A hull's file no longer fits, and no edit may turn the boat round.
            let is_whole_again = (&next.ignore, &next.keep) == (&first.ignore, &first.keep);
            let next =
                if is_whole_again { first.clone() } else { Recipe { hull: None, bow: Some(self.asset.bow()), ..next } };
            self.events.push(Event { time, action: Action::Edit(self.edits.len()) });
            self.edits.push(Edit {
                node: node.clone(),
                is_added,
                asset: load(&next).map_err(|cause| cause.to_string())?,
            });
        }
        Ok(())
    }
}

/// A recipe with or without a node of its model.
fn edited(recipe: &Recipe, model: &Model, node: &NodeRef, is_added: bool) -> Result<Recipe, UnknownNode> {
    let (named, mut recipe) = (model.ignored_nodes(std::slice::from_ref(node))?, recipe.clone());
    if !is_added {
        recipe.ignore.push(node.clone());
        return Ok(recipe);
    }
    // The node, what hangs under it and what it hangs under may be ignored no longer.
    let mut is_needed = named.clone();
    for mut at in (0..named.len()).filter(|&at| named[at]) {
        while let Some(parent) = model.nodes[at].parent.filter(|&parent| !is_needed[parent]) {
            (is_needed[parent], at) = (true, parent);
        }
    }
    let mut was_ignored = false;
    for entry in std::mem::take(&mut recipe.ignore) {
        let ignored = model.ignored_nodes(std::slice::from_ref(&entry))?;
        let ignored = (0..ignored.len()).filter(|&at| ignored[at]);
        if ignored.clone().any(|at| named[at]) {
            recipe.ignore.extend(ignored.filter(|&at| !is_needed[at]).map(NodeRef::Index));
            was_ignored = true;
        } else {
            recipe.ignore.push(entry);
        }
    }
    // Otherwise it may be one that the file hides.
    recipe.keep.extend((!was_ignored).then(|| node.clone()));
    Ok(recipe)
}
