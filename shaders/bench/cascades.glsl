// The clip texture's cascades lie one under another, each centred on the camera.
const float CASCADES = 7.0;
const float TEXELS = 384.0;
const float FINEST_WIDTH = 32.0;

// Where a point is within a cascade, from 0 to 1.
vec2 in_cascade(vec2 p, float cascade) { return (p - eye.xz) * exp2(-cascade) / FINEST_WIDTH + 0.5; }
vec2 in_texture(vec2 within, float cascade) { return vec2(within.x, (within.y + cascade) / CASCADES); }
