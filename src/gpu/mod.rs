//! The thin Vulkan backend.
