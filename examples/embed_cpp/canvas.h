// A classic render pass, its images and its pipelines. Nothing here is dryhull's.
#pragma once

#include "gpu.h"
#include "scene.h"

struct Pipeline {
    VkPipeline handle;
    VkPipelineLayout layout;
};

struct Triangles {
    Buffer corners;
    size_t count;

    Triangles(Gpu &gpu, std::span<const Vec3> positions)
        : corners(gpu.buffer(VK_BUFFER_USAGE_VERTEX_BUFFER_BIT, std::as_bytes(positions))), count(positions.size()) {}
};

class Canvas {
public:
    static constexpr VkFormat color_format = VK_FORMAT_B8G8R8A8_SRGB;
    static constexpr VkRect2D scissor{{0, 0}, {640, 360}};
    static constexpr VkViewport viewport{0, 0, 640, 360, 0, 1};
    VkFormat depth_format;
    VkRenderPass pass;

    explicit Canvas(Gpu &gpu);

    // An opaque, two-sided, depth-tested pipeline. `set` and `stencil` may be null.
    Pipeline pipeline(std::span<const uint32_t> vertex, std::span<const uint32_t> fragment, VkDescriptorSetLayout set,
                      const VkStencilOpState *stencil);

    // Clears the images, lets `draw` draw, and copies the picture out.
    void render(VkCommandBuffer commands, const std::function<void()> &draw);
    static void draw(VkCommandBuffer commands, const Pipeline &pipeline, const Shot &shot, const Triangles &triangles);

    // Writes a BMP. Then throws unless it shows wood where the sea would cross the boat, and sea around it.
    void save_and_check(const std::string &file, const Shot &shot) const;

private:
    Gpu &gpu;
    VkImage color;
    VkFramebuffer framebuffer;
    Buffer picture;

    VkImageView image(VkFormat format, VkImageUsageFlags usage, VkImageAspectFlags aspects, VkImage &image);
};
