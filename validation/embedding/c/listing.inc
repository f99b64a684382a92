// What the listing in docs/c-api.md takes for granted. Its lines follow these.
#include <string.h>
void check(DryhullResult result);
void listing(VkInstance instance, VkPhysicalDevice physical_device, VkDevice device, const float *positions,
             size_t vertex_count, size_t vertex_stride, const uint32_t *indices, size_t index_count,
             const double model_to_world[16], VkCommandBuffer commands, size_t slot, VkPipelineLayout water_layout) {
