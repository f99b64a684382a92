// The constants that the renderer's Rust and its shaders share. build.rs translates each `const uint` and `const float`
// into the module `render::constants`, so keep to one literal a line.
#ifndef CONSTANTS_GLSL
#define CONSTANTS_GLSL

// The descriptor sets of the one pipeline layout.
const uint FRAME_SET = 0;
const uint MASK_SET = 1;
const uint MATERIAL_SET = 2;

// The distance stored for a ray that hits nothing. It is near the largest half float.
const float NO_HIT = 60000.0;
// The most waves that a pixel sums: the highest ones. Only vertices sum the others.
const uint LEADING_WAVES = 16;

// The cells along the side of a tile of the sea's grid. A power of two.
const uint TILE_CELLS = 8;
// The grid's outermost vertices are moved this many times as far from the eye, to meet the horizon.
const float HORIZON_STRETCH = 4096.0;
// The sky is drawn on a pyramid around the eye, with this many faces.
const uint SKY_CONE_FACES = 4;

// Indices into `frame.layers`, each a placement of the noise texture. Ripples have four layers, foam and caustics two.
const uint LAYER_RIPPLES = 0;
const uint LAYER_CLOUDS = 4;
const uint LAYER_FOAM = 5;
const uint LAYER_GUSTS = 7;
const uint LAYER_SAND = 8;
const uint LAYER_CAUSTICS = 9;
const uint LAYER_COUNT = 11;

// The values of the specialisation constant MODE in solid.vert and solid.frag.
const uint SOLID_OPAQUE = 0;
const uint SOLID_CUT_OUT = 1;    // Alpha-tested.
const uint SOLID_MIRRORED = 2;   // Upside down, into the reflection map.
const uint SOLID_GLASS = 3;
const uint SOLID_SUNK_GLASS = 4; // Only glass that lies beyond the sea's surface, drawn before the sea.
const uint SOLID_OVERLAY = 5;

// Its values in the sea's vertex shaders.
const uint SEA_PLAIN = 0;
const uint SEA_PUSHED = 1; // A boat may push the surface down.

// Its values in output.glsl.
const uint OUTPUT_COLOUR = 0;
const uint OUTPUT_IDS = 1;
const uint OUTPUT_DEPTH = 2;
const uint OUTPUT_STENCIL = 3;
const uint OUTPUT_DEPTH_BITS = 4; // The depth buffer's float, a byte in each channel.

// The flags of a surface of flood water.
const uint FLOOD_HOLDS_BOAT = 1; // Another boat may float in it.
const uint FLOOD_ROOFED = 2;     // It mirrors a ceiling, not the sky.

#endif
