//! Leaves out what a game asset carries beside the boat that is seen: collision meshes, lower levels of
//! detail and hidden nodes. Baked with the boat, they would close its cockpit or double its walls.

use std::collections::HashMap;

use glam::Vec3;

use super::{Auxiliary, Model, NodeRef, UnknownNode};

/// Unreal's names for a convex hull, a box, a capsule and a sphere.
const COLLIDER_PREFIXES: [&str; 4] = ["ucx_", "ubx_", "ucp_", "usp_"];
/// Last words that mark a mesh that is only for collisions: Godot's two, then Unity users' habit.
const COLLIDER_WORDS: [&str; 4] = ["colonly", "convcolonly", "collider", "collision"];
/// Last words that mark a collision mesh, which in Godot is drawn as well and may be the boat itself.
const AMBIGUOUS_WORDS: [&str; 2] = ["col", "convcol"];
/// Such meshes are the boat if they have this many times the area of the rest, which is then only its
/// oars and fittings. A box around a boat has up to three times the boat's area.
const BOAT_AREA: f32 = 4.0;
/// The most nodes that a note names.
const LISTED: usize = 8;

impl Model {
    /// Drops the triangles of the nodes in `ignore`. Then it drops those of the [`Auxiliary`] nodes that
    /// are not in `keep`, as long as other triangles remain, and says which in its [`notes`](Self::notes).
    /// Nodes keep their indices.
    pub fn select(&mut self, ignore: &[NodeRef], keep: &[NodeRef]) -> Result<(), UnknownNode> {
        let kept = self.ignored_nodes(keep)?;
        self.remove_triangles(&self.ignored_nodes(ignore)?);
        for kind in [Auxiliary::Hidden, Auxiliary::Collider, Auxiliary::LowerDetail] {
            let mut removed = self.nodes_of_kind(kind);
            removed.iter_mut().zip(&kept).for_each(|(removed, kept)| *removed &= !kept);
            let mut nodes: Vec<_> = self.parts.iter().map(|part| part.node).filter(|&node| removed[node]).collect();
            if !nodes.is_empty() && nodes.len() < self.parts.len() {
                nodes.sort_unstable();
                nodes.dedup();
                self.notes.push(self.note(kind, &nodes));
                self.remove_triangles(&removed);
            }
        }
        Ok(())
    }

    /// For each node, whether it is of this kind.
    fn nodes_of_kind(&self, kind: Auxiliary) -> Vec<bool> {
        let marked = self.auxiliary.iter().filter(|&(_, &mark)| mark == kind).map(|(&node, _)| node);
        match kind {
            Auxiliary::Hidden => self.subtrees(marked.collect()),
            Auxiliary::LowerDetail => self.subtrees(marked.chain(self.lower_levels()).collect()),
            Auxiliary::Collider => self.colliders(),
        }
    }

    /// The nodes that are named as a level of detail, where a finer level of that name has triangles.
    fn lower_levels(&self) -> Vec<usize> {
        let levels: Vec<_> = self.nodes.iter().map(|node| level_of_detail(&node.name)).collect();
        let mut finest = HashMap::new();
        let mut is_seen = vec![false; self.nodes.len()];
        for part in &self.parts {
            let mut next = Some(part.node);
            while let Some(node) = next.filter(|&node| !is_seen[node]) {
                let (stem, level) = &levels[node];
                finest.entry(stem).and_modify(|finest: &mut u32| *finest = *level.min(finest)).or_insert(*level);
                (is_seen[node], next) = (true, self.nodes[node].parent);
            }
        }
        let is_lower = |&node: &usize| finest.get(&levels[node].0).is_some_and(|&finest| finest < levels[node].1);
        (0..self.nodes.len()).filter(is_lower).collect()
    }

    fn colliders(&self) -> Vec<bool> {
        let names: Vec<_> = self.nodes.iter().map(|node| node.name.to_lowercase()).collect();
        let mut has_mesh = vec![false; self.nodes.len()];
        self.parts.iter().for_each(|part| has_mesh[part.node] = true);
        // A mesh's name says nothing of its children, but an empty node's name is that of its meshes.
        let named = |matches: &dyn Fn(&str) -> bool| {
            let named = || (0..names.len()).filter(|&node| matches(&names[node]));
            let mut nodes = self.subtrees(named().filter(|&node| !has_mesh[node]).collect());
            named().for_each(|node| nodes[node] = true);
            nodes
        };
        let is_certain = |name: &str| {
            COLLIDER_PREFIXES.iter().any(|prefix| name.starts_with(prefix)) || COLLIDER_WORDS.contains(&last_word(name))
        };
        let certain = named(&is_certain);
        let likely = named(&|name| is_certain(name) || AMBIGUOUS_WORDS.contains(&last_word(name)));
        if likely == certain {
            return certain;
        }
        let ambiguous_area = self.area(|node| likely[node] && !certain[node]);
        if ambiguous_area > BOAT_AREA * self.area(|node| !likely[node]) { certain } else { likely }
    }

    fn area(&self, counts: impl Fn(usize) -> bool) -> f32 {
        let triangles = self.parts.iter().filter(|part| counts(part.node)).flat_map(|part| part.triangles.clone());
        let corners = triangles.map(|triangle| self.mesh.triangles[triangle as usize]);
        let corners = corners.map(|corners| corners.map(|vertex| Vec3::from(self.mesh.positions[vertex as usize])));
        corners.map(|[a, b, c]| (b - a).as_dvec3().cross((c - a).into()).length() / 2.0).sum::<f64>() as f32
    }

    fn note(&self, kind: Auxiliary, nodes: &[usize]) -> String {
        let what = match kind {
            Auxiliary::LowerDetail => "lower levels of detail",
            Auxiliary::Collider => "collision meshes",
            Auxiliary::Hidden => "hidden nodes",
        };
        let name = |&node: &usize| match self.nodes[node].name.as_str() {
            "" => format!("node {node}"),
            name => format!("{name:?}"),
        };
        let listed = nodes.iter().take(LISTED).map(name).collect::<Vec<_>>().join(", ");
        let more = if nodes.len() > LISTED { format!(" and {} more", nodes.len() - LISTED) } else { String::new() };
        format!("{what} are left out: {listed}{more}; `--keep NODE`, or `keep` in a scene file, keeps one")
    }
}

/// The last word of a name, before any number that tells copies apart: `col` in `hull-col.001`.
fn last_word(name: &str) -> &str {
    let name = name.trim_end_matches(|letter: char| !letter.is_alphabetic());
    name.rsplit(|letter: char| !letter.is_alphanumeric()).next().unwrap_or(name)
}

/// `("hull", 2)` for `Hull_LOD2`, `hull.lod_2` or `Hull_LOD2_Cube.001`. A name with no level is level 0.
fn level_of_detail(name: &str) -> (String, u32) {
    let is_separator = |letter: char| !letter.is_alphanumeric();
    let lower = name.to_ascii_lowercase();
    let found = lower.match_indices("lod").find_map(|(start, word)| {
        let rest = &lower[start + word.len()..];
        let digits = rest.strip_prefix(is_separator).unwrap_or(rest).split(is_separator).next()?;
        let starts_word = !lower[..start].ends_with(char::is_alphabetic) || name[start..].starts_with('L');
        Some((lower[..start].trim_end_matches(is_separator), digits.parse().ok().filter(|_| starts_word)?))
    });
    let (stem, level) = found.unwrap_or((&lower, 0));
    (stem.into(), level)
}
