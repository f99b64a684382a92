// The volume and two lids through the C API, in an engine on volk, VMA and a classic render pass.
// It writes volume.bmp, depth_lid.bmp and stencil_lid.bmp. The lines that are dryhull's are marked.

#include "canvas.h"

#include <dryhull.h> // dryhull

#include <cstdio>

#include "boat_frag.h"
#include "boat_vert.h"
#include "masked_water_frag.h"
#include "sea_vert.h"
#include "water_frag.h"

// dryhull: each failure has a message.
static void require(DryhullResult result) {
    if (result != DRYHULL_OK) throw std::runtime_error(dryhull_last_error());
}

// dryhull: the engine's handles, its loader and, if it has one, its allocator.
static DryhullMask *create_mask(Gpu &gpu) {
    DryhullHost host{.struct_size = sizeof host,
                     .instance = gpu.instance,
                     .physical_device = gpu.physical_device,
                     .device = gpu.device,
                     .get_instance_proc_addr = vkGetInstanceProcAddr,
                     .flags = DRYHULL_HOST_DEBUG_UTILS};
#ifdef WITH_VMA
    std::puts("allocating with VMA");
    host.user = &gpu;
    host.allocate_memory = [](void *gpu, const DryhullMemoryRequest *request, DryhullMemory *memory) {
        Allocation found;
        VkResult result = static_cast<Gpu *>(gpu)->allocate(request->requirements, request->mapped, found);
        *memory = {found.memory, found.offset, found.mapped, found.token};
        return result;
    };
    host.free_memory = [](void *gpu, const DryhullMemory *memory) {
        static_cast<Gpu *>(gpu)->free({.token = memory->token});
    };
#endif
    DryhullMask *mask;
    require(dryhull_mask_create(&host, nullptr, &mask));
    gpu.at_exit([mask] { dryhull_mask_destroy(mask); });
    return mask;
}

// dryhull: bake the boat's own triangles. The mask keeps its own reference to the hull.
static DryhullHullId add_hull(DryhullMask *mask, std::span<const Vec3> corners) {
    DryhullMesh mesh{.struct_size = sizeof mesh, .positions = corners.data(), .vertex_count = corners.size()};
    DryhullHull *hull;
    require(dryhull_hull_bake(&mesh, nullptr, &hull));
    DryhullHullId id;
    DryhullResult added = dryhull_mask_add_hull(mask, hull, &id);
    dryhull_hull_destroy(hull);
    require(added);
    return id;
}

static void draw_picture(Gpu &gpu, DryhullMask *mask, DryhullHullId hull, uint32_t lid, const std::string &file) {
    Canvas canvas(gpu);
    Triangles boat(gpu, boat_corners()), sea(gpu, sea_corners());
    Pipeline wood = canvas.pipeline(boat_vert, boat_frag, VK_NULL_HANDLE, nullptr), water;

    DryhullLidPipeline *lids = nullptr;
    if (lid == DRYHULL_LID_NONE) {
        // dryhull: the volume needs a descriptor set in the sea's pipeline.
        VkDescriptorSetLayout layout;
        require(dryhull_mask_set_layout(mask, &layout));

        water = canvas.pipeline(sea_vert, masked_water_frag, layout, nullptr);
    } else {
        // dryhull: a lid needs a pipeline for the engine's pass. The stencil lid also needs a test on the sea.
        DryhullTarget target{.struct_size = sizeof target,
                             .color_formats = &Canvas::color_format,
                             .color_count = 1,
                             .depth_format = canvas.depth_format,
                             .stencil_format = canvas.depth_format,
                             .render_pass = canvas.pass};
        require(dryhull_lid_pipeline_create(mask, lid, &target, &lids));
        gpu.at_exit([lids] { dryhull_lid_pipeline_destroy(lids); });
        VkStencilOpState stencil;
        require(dryhull_sea_stencil(&target, &stencil));

        water = canvas.pipeline(sea_vert, water_frag, VK_NULL_HANDLE, lid == DRYHULL_LID_STENCIL ? &stencil : nullptr);
    }

    const Shot shot;
    const size_t slot = 0;
    gpu.run([&](VkCommandBuffer commands) {
        // dryhull: this frame's boats, before the pass begins.
        const double origin[3] = {};
        DryhullBoat afloat{sizeof afloat, hull, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}, 0, lid};
        require(dryhull_mask_set_boats(mask, origin, &afloat, 1));
        VkDescriptorSet set;
        require(dryhull_mask_prepare(mask, commands, slot, &set));

        canvas.render(commands, [&] {
            Canvas::draw(commands, wood, shot, boat);

            // dryhull: after the solids and before the sea, draw the lids or bind the volume's set.
            DryhullLidView view{sizeof view, Canvas::viewport, Canvas::scissor, shot.view_projection[0]};
            const auto graphics = VK_PIPELINE_BIND_POINT_GRAPHICS;
            if (lids) require(dryhull_mask_draw_lids(mask, commands, slot, lids, &view));
            else vkCmdBindDescriptorSets(commands, graphics, water.layout, 0, 1, &set, 0, nullptr);

            Canvas::draw(commands, water, shot, sea);
        });
    });
    canvas.save_and_check(file, shot);
    std::printf("the boat in %s is dry\n", file.c_str());
}

int main() try {
    Gpu::with([](Gpu &gpu) {
        DryhullMask *mask = create_mask(gpu);
        DryhullHullId hull = add_hull(mask, boat_corners());
        draw_picture(gpu, mask, hull, DRYHULL_LID_NONE, "volume.bmp");
        draw_picture(gpu, mask, hull, DRYHULL_LID_DEPTH, "depth_lid.bmp");
        draw_picture(gpu, mask, hull, DRYHULL_LID_STENCIL, "stencil_lid.bmp");
    });
} catch (const std::exception &error) {
    std::fprintf(stderr, "embed_cpp: %s\n", error.what());
    return 1;
}
