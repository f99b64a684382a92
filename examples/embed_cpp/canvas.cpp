#include "canvas.h"

#include <fstream>

constexpr uint32_t width = Canvas::scissor.extent.width, height = Canvas::scissor.extent.height;

Canvas::Canvas(Gpu &gpu) : gpu(gpu) {
    // Vulkan promises one of these two formats, but not which.
    VkFormatProperties properties;
    vkGetPhysicalDeviceFormatProperties(gpu.physical_device, VK_FORMAT_D32_SFLOAT_S8_UINT, &properties);
    bool has_float = properties.optimalTilingFeatures & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT;
    depth_format = has_float ? VK_FORMAT_D32_SFLOAT_S8_UINT : VK_FORMAT_D24_UNORM_S8_UINT;

    VkAttachmentDescription attachments[] = {
        {0, color_format, VK_SAMPLE_COUNT_1_BIT, VK_ATTACHMENT_LOAD_OP_CLEAR, VK_ATTACHMENT_STORE_OP_STORE,
         VK_ATTACHMENT_LOAD_OP_DONT_CARE, VK_ATTACHMENT_STORE_OP_DONT_CARE, VK_IMAGE_LAYOUT_UNDEFINED,
         VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL},
        {0, depth_format, VK_SAMPLE_COUNT_1_BIT, VK_ATTACHMENT_LOAD_OP_CLEAR, VK_ATTACHMENT_STORE_OP_DONT_CARE,
         VK_ATTACHMENT_LOAD_OP_CLEAR, VK_ATTACHMENT_STORE_OP_DONT_CARE, VK_IMAGE_LAYOUT_UNDEFINED,
         VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL}};
    VkAttachmentReference to_color{0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    VkAttachmentReference to_depth{1, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL};
    VkSubpassDescription subpass{
        .colorAttachmentCount = 1, .pColorAttachments = &to_color, .pDepthStencilAttachment = &to_depth};
    VkSubpassDependency before_copy{0,
                                    VK_SUBPASS_EXTERNAL,
                                    VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                                    VK_PIPELINE_STAGE_TRANSFER_BIT,
                                    VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT,
                                    VK_ACCESS_TRANSFER_READ_BIT};
    pass = gpu.make(vkCreateRenderPass, vkDestroyRenderPass,
                    VkRenderPassCreateInfo{VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO, nullptr, 0, 2, attachments, 1,
                                           &subpass, 1, &before_copy});

    VkImage depth;
    VkImageView views[] = {image(color_format, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT,
                                 VK_IMAGE_ASPECT_COLOR_BIT, color),
                           image(depth_format, VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT,
                                 VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT, depth)};
    framebuffer = gpu.make(vkCreateFramebuffer, vkDestroyFramebuffer,
                           VkFramebufferCreateInfo{VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO, nullptr, 0, pass, 2,
                                                   views, width, height, 1});
    picture = gpu.buffer(VK_BUFFER_USAGE_TRANSFER_DST_BIT, std::vector<std::byte>(4 * width * height));
}

VkImageView Canvas::image(VkFormat format, VkImageUsageFlags usage, VkImageAspectFlags aspects, VkImage &image) {
    image = gpu.make(vkCreateImage, vkDestroyImage,
                     VkImageCreateInfo{VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                       nullptr,
                                       0,
                                       VK_IMAGE_TYPE_2D,
                                       format,
                                       {width, height, 1},
                                       1,
                                       1,
                                       VK_SAMPLE_COUNT_1_BIT,
                                       VK_IMAGE_TILING_OPTIMAL,
                                       usage});
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(gpu.device, image, &needs);
    Allocation allocation = gpu.memory(needs, false);
    check(vkBindImageMemory(gpu.device, image, allocation.memory, allocation.offset));
    return gpu.make(vkCreateImageView, vkDestroyImageView,
                    VkImageViewCreateInfo{VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                          nullptr,
                                          0,
                                          image,
                                          VK_IMAGE_VIEW_TYPE_2D,
                                          format,
                                          {},
                                          {aspects, 0, 1, 0, 1}});
}

Pipeline Canvas::pipeline(std::span<const uint32_t> vertex, std::span<const uint32_t> fragment,
                          VkDescriptorSetLayout set, const VkStencilOpState *stencil) {
    auto stage = [&](VkShaderStageFlagBits stage, std::span<const uint32_t> code) {
        VkShaderModuleCreateInfo info{VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0, code.size_bytes(),
                                      code.data()};
        return VkPipelineShaderStageCreateInfo{
            VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,         nullptr, 0, stage,
            gpu.make(vkCreateShaderModule, vkDestroyShaderModule, info), "main"};
    };
    VkPipelineShaderStageCreateInfo stages[] = {stage(VK_SHADER_STAGE_VERTEX_BIT, vertex),
                                                stage(VK_SHADER_STAGE_FRAGMENT_BIT, fragment)};
    VkPushConstantRange constants{VK_SHADER_STAGE_ALL_GRAPHICS, 0, sizeof(Shot)};
    VkPipelineLayout layout = gpu.make(vkCreatePipelineLayout, vkDestroyPipelineLayout,
                                       VkPipelineLayoutCreateInfo{VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                                                  nullptr, 0, set ? 1u : 0u, &set, 1, &constants});

    VkVertexInputBindingDescription binding{0, sizeof(Vec3)};
    VkVertexInputAttributeDescription attribute{0, 0, VK_FORMAT_R32G32B32_SFLOAT};
    VkPipelineVertexInputStateCreateInfo input{
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO, nullptr, 0, 1, &binding, 1, &attribute};
    VkPipelineInputAssemblyStateCreateInfo assembly{.sType =
                                                        VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
                                                    .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    VkPipelineViewportStateCreateInfo view{
        VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, nullptr, 0, 1, &viewport, 1, &scissor};
    VkPipelineRasterizationStateCreateInfo raster{.sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
                                                  .lineWidth = 1};
    VkPipelineMultisampleStateCreateInfo samples{.sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                                                 .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    VkPipelineDepthStencilStateCreateInfo depth{.sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
                                                .depthTestEnable = VK_TRUE,
                                                .depthWriteEnable = VK_TRUE,
                                                .depthCompareOp = VK_COMPARE_OP_LESS,
                                                .stencilTestEnable = stencil != nullptr};
    if (stencil) depth.front = depth.back = *stencil;
    VkPipelineColorBlendAttachmentState opaque{.colorWriteMask = 0xf};
    VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                              .attachmentCount = 1,
                                              .pAttachments = &opaque};
    VkGraphicsPipelineCreateInfo info{VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                      nullptr,
                                      0,
                                      2,
                                      stages,
                                      &input,
                                      &assembly,
                                      nullptr,
                                      &view,
                                      &raster,
                                      &samples,
                                      &depth,
                                      &blend,
                                      nullptr,
                                      layout,
                                      pass};
    VkPipeline handle;
    check(vkCreateGraphicsPipelines(gpu.device, VK_NULL_HANDLE, 1, &info, nullptr, &handle));
    gpu.at_exit([handle, device = gpu.device] { vkDestroyPipeline(device, handle, nullptr); });
    return {handle, layout};
}

void Canvas::render(VkCommandBuffer commands, const std::function<void()> &draw) {
    VkClearValue clears[] = {{.color = {{0.55f, 0.7f, 0.85f, 1}}}, {.depthStencil = {1, 0}}};
    VkRenderPassBeginInfo begin{
        VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO, nullptr, pass, framebuffer, scissor, 2, clears};
    vkCmdBeginRenderPass(commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
    draw();
    vkCmdEndRenderPass(commands);

    VkBufferImageCopy copy{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1}, .imageExtent = {width, height, 1}};
    vkCmdCopyImageToBuffer(commands, color, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, picture.handle, 1, &copy);
    VkMemoryBarrier to_host{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_TRANSFER_WRITE_BIT,
                            VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &to_host, 0,
                         nullptr, 0, nullptr);
}

void Canvas::draw(VkCommandBuffer commands, const Pipeline &pipeline, const Shot &shot, const Triangles &triangles) {
    VkDeviceSize offset = 0;
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline.handle);
    vkCmdPushConstants(commands, pipeline.layout, VK_SHADER_STAGE_ALL_GRAPHICS, 0, sizeof shot, &shot);
    vkCmdBindVertexBuffers(commands, 0, 1, &triangles.corners.handle, &offset);
    vkCmdDraw(commands, uint32_t(triangles.count), 1, 0, 0);
}

void Canvas::save_and_check(const std::string &file, const Shot &shot) const {
    // The negative height puts the first row at the top.
    const uint32_t bytes = 4 * width * height,
                   header[13] = {54 + bytes, 0, 54, 40, width, 0 - height, 32 << 16 | 1, 0, bytes};
    std::ofstream out(file, std::ios::binary);
    out.write("BM", 2).write(reinterpret_cast<const char *>(header), sizeof header);
    if (!out.write(static_cast<const char *>(picture.mapped), bytes).flush())
        throw std::runtime_error("cannot write " + file);

    auto is_sea = [&](Vec3 point) {
        auto [x, y] = shot.project(point);
        auto *bgra = static_cast<const uint8_t *>(picture.mapped) + 4 * (int(y * height) * width + int(x * width));
        return bgra[0] > bgra[2];
    };
    for (float angle = 0; angle < 2 * pi; angle += 0.1f) {
        if (is_sea({1.3f * std::cos(angle), 0, 0.3f * std::sin(angle)}))
            throw std::runtime_error("the boat is wet in " + file);
        if (!is_sea({2.5f * std::cos(angle), 0, 1.4f * std::sin(angle)}))
            throw std::runtime_error("sea is missing in " + file);
    }
}
