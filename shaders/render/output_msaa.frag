#version 450
#define MSAA
#include "output.glsl"
