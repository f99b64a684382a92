//! The named draws that a frame is made of.

use std::fmt;
use std::str::FromStr;

macro_rules! draws {
    ($(#[doc = $doc:literal] $draw:ident = $name:literal,)*) => {
        /// One step of a frame, in the frame's order. Its name is also its label in RenderDoc.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Draw {
            $(#[doc = $doc] $draw,)*
        }

        impl Draw {
            /// Every draw, in order.
            pub const ALL: &[Self] = &[$(Self::$draw,)*];

            /// Its name on the command line.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$draw => $name,)*
                }
            }

            /// What it draws, in a sentence.
            pub fn summary(self) -> &'static str {
                match self {
                    $(Self::$draw => $doc.trim_start(),)*
                }
            }
        }
    };
}

draws! {
    /// The boats as the sun sees them.
    Shadows = "shadows",
    /// The boats as the sea mirrors them.
    Reflection = "reflection",
    /// Where hulls and wakes have churned the water, from above.
    FoamMap = "foam-map",
    /// The sky.
    Sky = "sky",
    /// The surround of a cabin's windows, into the stencil only.
    WindowMask = "window-mask",
    /// All that is opaque in the boats.
    Solids = "solids",
    /// The floors that `false-floor` adds.
    FalseFloor = "false-floor",
    /// The bottom of the sea.
    Seabed = "seabed",
    /// The depth, blend and stencil lids.
    Lid = "lid",
    /// Translucent materials that are seen through the sea's surface.
    SunkGlass = "sunk-glass",
    /// A copy of the colour and the depth so far, for the sea to see through itself.
    Refraction = "refraction",
    /// The sea's surface.
    Sea = "sea",
    /// The surface of the water inside flooded boats.
    Flood = "flood",
    /// The foam around hulls and in wakes.
    Foam = "foam",
    /// The droplets of splashes, and of water that pours through openings.
    Spray = "spray",
    /// The cabin again, visibly, over the foam.
    WindowSurround = "window-surround",
    /// Translucent materials.
    Glass = "glass",
    /// Lids, volumes, probes and pits, made visible.
    Overlays = "overlays",
}

/// A name that no [`Draw`] has.
#[derive(Debug, thiserror::Error)]
#[error("unknown draw `{0}`, expected one of {all}", all = Draw::ALL.iter().map(|draw| draw.name()).collect::<Vec<_>>().join(", "))]
pub struct UnknownDraw(String);

impl FromStr for Draw {
    type Err = UnknownDraw;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        Self::ALL.iter().copied().find(|draw| draw.name() == name).ok_or_else(|| UnknownDraw(name.into()))
    }
}

impl fmt::Display for Draw {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}
