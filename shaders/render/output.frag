#version 450
#include "output.glsl"
