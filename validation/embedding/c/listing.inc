// What the listings in docs/c-api.md take for granted. The lines of each follow these.
#include <string.h>
void check(DryhullResult result);
void upload(int buffer, const void *bytes, size_t size);
void listing(VkInstance instance, VkPhysicalDevice physical_device, VkDevice device, const float *positions,
             size_t vertex_count, size_t vertex_stride, const uint32_t *indices, size_t index_count,
             const double model_to_world[16], VkCommandBuffer commands, size_t slot, VkPipelineLayout water_layout,
             const DryhullHull *baked, int frame_buffer, int hull_buffer) {
