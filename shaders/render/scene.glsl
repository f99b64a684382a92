// The main pass's attachments, to read. Define MSAA if they have several samples.
#include "frame.glsl"

#ifdef MSAA
layout(set = FRAME_SET, binding = 7) uniform sampler2DMS scene_colour;
layout(set = FRAME_SET, binding = 8) uniform sampler2DMS scene_depth;
layout(set = FRAME_SET, binding = 9) uniform usampler2DMS scene_stencil;
#else
layout(set = FRAME_SET, binding = 7) uniform sampler2D scene_colour;
layout(set = FRAME_SET, binding = 8) uniform sampler2D scene_depth;
layout(set = FRAME_SET, binding = 9) uniform usampler2D scene_stencil;
#endif

layout(location = 0) out vec4 result;
