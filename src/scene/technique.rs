//! The ways to keep the sea out of a boat, by name.

use std::fmt;
use std::str::FromStr;

/// How the sea is kept out of a boat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "String", into = "&str")]
pub enum Technique {
    /// It is not.
    None,
    /// The boat is drawn lifted until its floor clears the sea.
    Hover,
    /// A visible floor is added above the waterline.
    FalseFloor,
    /// An invisible lid writes depth before the sea is drawn.
    DepthLid,
    /// The same lid, made invisible by blending.
    BlendLid,
    /// The lid writes stencil bits that the sea tests.
    StencilLid,
    /// The sea's vertices are lowered under the hull.
    PushDown,
    /// From inside a cabin, the surround of its windows is drawn as a mask.
    WindowMask,
    /// Each fragment of sea looks itself up in the hull's dry volume.
    #[default]
    Volume,
}

impl Technique {
    /// Every technique, from the crudest to the exact one.
    pub const ALL: [Self; 9] = [
        Self::None,
        Self::Hover,
        Self::FalseFloor,
        Self::DepthLid,
        Self::BlendLid,
        Self::StencilLid,
        Self::PushDown,
        Self::WindowMask,
        Self::Volume,
    ];

    /// Its name in scene files and on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::None => "none",
            Self::Hover => "hover",
            Self::FalseFloor => "false-floor",
            Self::DepthLid => "depth-lid",
            Self::BlendLid => "blend-lid",
            Self::StencilLid => "stencil-lid",
            Self::PushDown => "push-down",
            Self::WindowMask => "window-mask",
            Self::Volume => "volume",
        }
    }
}

/// A name that no [`Technique`] has.
#[derive(Debug, thiserror::Error)]
#[error("unknown technique `{0}`, expected one of {all}", all = Technique::ALL.map(Technique::name).join(", "))]
pub struct UnknownTechnique(String);

impl FromStr for Technique {
    type Err = UnknownTechnique;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::ALL.into_iter().find(|technique| technique.name() == name).ok_or_else(|| UnknownTechnique(name.into()))
    }
}

impl TryFrom<String> for Technique {
    type Error = UnknownTechnique;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        name.parse()
    }
}

impl From<Technique> for &str {
    fn from(technique: Technique) -> Self {
        technique.name()
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}
