// The mask's refusals and the host's allocator. The C++ example draws with it, under validation.
#include "check.h"

struct Heap {
    VkDevice device;
    int live, left;
};

static VkResult allocate(void *user, const DryhullMemoryRequest *request, DryhullMemory *memory) {
    struct Heap *heap = user;
    CHECK(strstr(request->name, "dryhull") && !request->mapped);
    if (heap->left-- <= 0) return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, request->requirements.size, 0};
    while (!(request->requirements.memoryTypeBits >> info.memoryTypeIndex & 1)) info.memoryTypeIndex++;
    memory->token = 42, heap->live++;
    return vkAllocateMemory(heap->device, &info, NULL, &memory->memory);
}

static void release(void *user, const DryhullMemory *memory) {
    struct Heap *heap = user;
    CHECK(memory->token == 42);
    heap->live--;
    vkFreeMemory(heap->device, memory->memory, NULL);
}

static bool holds(const VkExtensionProperties *extensions, uint32_t count, const char *name) {
    while (count > 0 && strcmp(extensions[count - 1].extensionName, name) != 0) count--;
    return count > 0;
}

// Vulkan 1.0, with what MoltenVK needs wherever that is on offer.
static DryhullHost create_host(void) {
    static VkExtensionProperties offered[1024];
    const char *portability[] = {VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME,
                                 VK_KHR_GET_PHYSICAL_DEVICE_PROPERTIES_2_EXTENSION_NAME};
    const char *subset = "VK_KHR_portability_subset";
    uint32_t count = 1024;
    DryhullHost host = {.struct_size = sizeof host, .get_instance_proc_addr = vkGetInstanceProcAddr};
    VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_0};
    VkInstanceCreateInfo instance = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, NULL, 0, &application};
    CHECK(vkEnumerateInstanceExtensionProperties(NULL, &count, offered) == VK_SUCCESS);
    if (holds(offered, count, portability[0])) {
        instance.flags = VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR;
        instance.enabledExtensionCount = 2, instance.ppEnabledExtensionNames = portability;
    }
    CHECK(vkCreateInstance(&instance, NULL, &host.instance) == VK_SUCCESS);
    count = 1;
    CHECK(vkEnumeratePhysicalDevices(host.instance, &count, &host.physical_device) >= 0 && count == 1);
    const float priority = 1;
    VkDeviceQueueCreateInfo queue = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, NULL, 0, 0, 1, &priority};
    VkDeviceCreateInfo device = {VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, NULL, 0, 1, &queue};
    count = 1024;
    CHECK(vkEnumerateDeviceExtensionProperties(host.physical_device, NULL, &count, offered) == VK_SUCCESS);
    device.enabledExtensionCount = holds(offered, count, subset), device.ppEnabledExtensionNames = &subset;
    CHECK(vkCreateDevice(host.physical_device, &device, NULL, &host.device) == VK_SUCCESS);
    return host;
}

// Some drivers hand out vkGetBufferDeviceAddress whether or not the device was made for it.
static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL without_addresses(VkDevice device, const char *name) {
    return strstr(name, "vkGetBufferDeviceAddress") ? NULL : vkGetDeviceProcAddr(device, name);
}

void test_masks(void) {
    const DryhullHost good = create_host();
    DryhullHost host;
    DryhullMask *mask;
#define REFUSED(change, words)                                                                                         \
    host = good, change;                                                                                               \
    FAILS(dryhull_mask_create(&host, NULL, &mask), ARGUMENT, words)
    REFUSED(host.instance = NULL, "instance is null");
    REFUSED(host.physical_device = NULL, "physical device is null");
    REFUSED(host.device = NULL, "device is null");
    REFUSED(host.get_instance_proc_addr = NULL, "get_instance_proc_addr is null");
    REFUSED(host.flags = 8, "unknown bits");
    REFUSED((host.flags = DRYHULL_HOST_DEVICE_ADDRESS, host.get_device_proc_addr = without_addresses),
            "vkGetBufferDeviceAddress");
    REFUSED(host.allocate_memory = allocate, "both");

    struct Heap heap = {good.device, 0, 0};
    host.free_memory = release, host.user = &heap, host.get_device_proc_addr = vkGetDeviceProcAddr;
    DryhullMaskOptions options = {.struct_size = sizeof options, .first_binding = 3, .atlas_bytes = 3 << 20};
    FAILS(dryhull_mask_create(&host, &options, &mask), VULKAN, "allocating");
    CHECK(mask == NULL && dryhull_last_vulkan_result() == VK_ERROR_OUT_OF_DEVICE_MEMORY);
    heap.left = 1000;
    OK(dryhull_mask_create(&host, &options, &mask));

    DryhullHull *hull = bake_tub();
    DryhullHullId id, another;
    OK(dryhull_mask_add_hull(mask, hull, &id));
    for (int more = 0; more < 100; more++) OK(dryhull_mask_add_hull(mask, hull, &another));
    CHECK(another != id);
    OK(dryhull_mask_remove_hull(mask, another));
    OK(dryhull_mask_add_hull(mask, hull, &another));
    dryhull_hull_destroy(hull);

    const double far_away[3] = {1e6, 0, 0};
    const DryhullBoat boat = boat_at(id, 1e6);
    const DryhullFleet *fleet;
    bool dry;
    OK(dryhull_mask_set_boats(mask, far_away, &boat, 1));
    OK(dryhull_mask_fleet(mask, &fleet));
    OK(dryhull_fleet_is_dry(fleet, far_away, &dry));
    CHECK(dry);

    VkDescriptorSetLayoutBinding bindings[DRYHULL_BINDINGS];
    OK(dryhull_mask_layout_bindings(mask, bindings));
    CHECK(bindings[0].binding == 3 && bindings[DRYHULL_BINDINGS - 1].binding == 2 + DRYHULL_BINDINGS);
    CHECK(strstr(dryhull_shader_include(), "dryhull_dry_seen"));

    DryhullTarget target = {.struct_size = sizeof target, .depth_format = VK_FORMAT_D16_UNORM};
    DryhullLidPipeline *lids;
    FAILS(dryhull_lid_pipeline_create(mask, DRYHULL_LID_STENCIL, &target, &lids), ARGUMENT,
          "needs a stencil attachment");
    FAILS(dryhull_lid_pipeline_create(mask, DRYHULL_LID_NONE, &target, &lids), ARGUMENT, "lid is 0");
    FAILS(dryhull_mask_prepare(mask, VK_NULL_HANDLE, 0, NULL), ARGUMENT, "null");
    FAILS(dryhull_mask_draw_lids(mask, VK_NULL_HANDLE, 0, NULL, NULL), ARGUMENT, "null");
    FAILS(dryhull_mask_write_descriptors(mask, 0, VK_NULL_HANDLE), ARGUMENT, "null");
    VkDescriptorBufferInfo buffers[DRYHULL_BINDINGS];
    uint64_t addresses[DRYHULL_BINDINGS];
    FAILS(dryhull_mask_buffers(mask, 0, buffers), ARGUMENT, "not prepared");
    FAILS(dryhull_mask_addresses(mask, 0, addresses), ARGUMENT, "not prepared");
    FAILS(dryhull_mask_abandon(mask, 0), ARGUMENT, "not prepared");
    FAILS(dryhull_mask_release(mask, DRYHULL_SLOTS), ARGUMENT, "slot");

    CHECK(heap.live > 0);
    dryhull_mask_destroy(mask);
    CHECK(heap.live == 0);
    vkDestroyDevice(good.device, NULL);
    vkDestroyInstance(good.instance, NULL);
}
