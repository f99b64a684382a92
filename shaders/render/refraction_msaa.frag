#version 450
#define MSAA
#include "refraction.glsl"
