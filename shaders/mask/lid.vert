#version 450
// Apart from lid_multiview.vert, because reading gl_ViewIndex needs the multiview feature.
#define VIEW 0
#include "lid.glsl"
