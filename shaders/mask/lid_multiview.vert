#version 450
#extension GL_EXT_multiview : require
#define VIEW gl_ViewIndex
#include "lid.glsl"
