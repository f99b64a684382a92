#include "gpu.h"

#include <algorithm>
#include <cstring>
#include <vector>

#define VOLK_IMPLEMENTATION
#include <volk.h>

#ifdef WITH_VMA
#define VMA_IMPLEMENTATION
#include <vk_mem_alloc.h>
#endif

void Gpu::with(const std::function<void(Gpu &)> &work) {
    std::string messages;
    {
        Gpu gpu;
        gpu.create_instance(messages);
        gpu.create_device();
        work(gpu);
    }
    if (!messages.empty()) throw std::runtime_error("the validation layer said:" + messages);
}

Gpu::~Gpu() {
    for (; !undo.empty(); undo.pop_back()) undo.back()();
}

static VKAPI_ATTR VkBool32 VKAPI_CALL collect(VkDebugUtilsMessageSeverityFlagBitsEXT, VkDebugUtilsMessageTypeFlagsEXT,
                                              const VkDebugUtilsMessengerCallbackDataEXT *data, void *messages) {
    static_cast<std::string *>(messages)->append("\n").append(data->pMessage);
    return VK_FALSE;
}

// Whether a list holds an extension. `owner` is what Vulkan's function for that list takes before the layer.
static bool offers(const char *name, auto enumerate, auto... owner) {
    uint32_t count;
    check(enumerate(owner..., nullptr, &count, nullptr));
    std::vector<VkExtensionProperties> offered(count);
    check(enumerate(owner..., nullptr, &count, offered.data()));
    return std::ranges::any_of(offered, [&](auto &extension) { return !std::strcmp(extension.extensionName, name); });
}

void Gpu::create_instance(std::string &messages) {
    if (volkInitialize() != VK_SUCCESS) throw std::runtime_error("no Vulkan loader: install one, or the Vulkan SDK");
    const char *layer = "VK_LAYER_KHRONOS_validation";
    std::vector<const char *> extensions{VK_EXT_DEBUG_UTILS_EXTENSION_NAME, VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME};
    // The loader only lists MoltenVK on request.
    VkInstanceCreateFlags flags = 0;
    if (offers(VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME, vkEnumerateInstanceExtensionProperties)) {
        extensions.push_back(VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME);
        extensions.push_back(VK_KHR_GET_PHYSICAL_DEVICE_PROPERTIES_2_EXTENSION_NAME);
        flags = VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR;
    }
    auto synchronization = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    VkValidationFeaturesEXT features{VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT, nullptr, 1, &synchronization};
    VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_0};
    VkInstanceCreateInfo info{VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, &features, flags, &application, 1, &layer,
                              uint32_t(extensions.size()), extensions.data()};
    if (vkCreateInstance(&info, nullptr, &instance) != VK_SUCCESS)
        throw std::runtime_error("cannot start Vulkan: this example needs a driver and the validation layer");
    volkLoadInstance(instance);
    at_exit([this] { vkDestroyInstance(instance, nullptr); });

    VkDebugUtilsMessengerCreateInfoEXT listener{.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
                                                .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                                                                   VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
                                                .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                                                               VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
                                                .pfnUserCallback = collect,
                                                .pUserData = &messages};
    VkDebugUtilsMessengerEXT messenger;
    check(vkCreateDebugUtilsMessengerEXT(instance, &listener, nullptr, &messenger));
    at_exit([=, this] { vkDestroyDebugUtilsMessengerEXT(instance, messenger, nullptr); });
}

void Gpu::create_device() {
    uint32_t count = 1;
    if (vkEnumeratePhysicalDevices(instance, &count, &physical_device) < 0 || count == 0)
        throw std::runtime_error("no Vulkan device: install a driver");
    VkQueueFamilyProperties families[16];
    vkGetPhysicalDeviceQueueFamilyProperties(physical_device, &(count = 16), families);
    while (family < count && !(families[family].queueFlags & VK_QUEUE_GRAPHICS_BIT)) family++;
    if (family == count) throw std::runtime_error("the Vulkan device cannot draw");

    float priority = 1;
    VkDeviceQueueCreateInfo queue{VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, family, 1, &priority};
    VkDeviceCreateInfo info{VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, nullptr, 0, 1, &queue};
    // A device that offers it, as MoltenVK's do, must have it enabled.
    const char *subset = "VK_KHR_portability_subset";
    info.ppEnabledExtensionNames = &subset;
    info.enabledExtensionCount = offers(subset, vkEnumerateDeviceExtensionProperties, physical_device);
    check(vkCreateDevice(physical_device, &info, nullptr, &device));
    volkLoadDevice(device);
    at_exit([this] { vkDestroyDevice(device, nullptr); });

#ifdef WITH_VMA
    VmaVulkanFunctions functions{.vkGetInstanceProcAddr = vkGetInstanceProcAddr,
                                 .vkGetDeviceProcAddr = vkGetDeviceProcAddr};
    VmaAllocatorCreateInfo allocator{.physicalDevice = physical_device,
                                     .device = device,
                                     .pVulkanFunctions = &functions,
                                     .instance = instance,
                                     .vulkanApiVersion = VK_API_VERSION_1_0};
    check(vmaCreateAllocator(&allocator, &vma));
    at_exit([this] { vmaDestroyAllocator(vma); });
#endif
}

static VkMemoryPropertyFlags properties(bool mapped) {
    return mapped ? VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT
                  : VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
}

#ifdef WITH_VMA
VkResult Gpu::allocate(const VkMemoryRequirements &needs, bool mapped, Allocation &allocation) noexcept {
    VmaAllocationCreateInfo info{.flags = mapped ? VMA_ALLOCATION_CREATE_MAPPED_BIT : 0u,
                                 .requiredFlags = properties(mapped)};
    VmaAllocation token{};
    VmaAllocationInfo found{};
    VkResult result = vmaAllocateMemory(vma, &needs, &info, &token, &found);
    allocation = {found.deviceMemory, found.offset, found.pMappedData, reinterpret_cast<uint64_t>(token)};
    return result;
}

void Gpu::free(const Allocation &allocation) noexcept {
    vmaFreeMemory(vma, reinterpret_cast<VmaAllocation>(allocation.token));
}
#else
VkResult Gpu::allocate(const VkMemoryRequirements &needs, bool mapped, Allocation &allocation) noexcept {
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(physical_device, &memory);
    for (uint32_t type = 0; type < memory.memoryTypeCount; type++) {
        if (!(needs.memoryTypeBits >> type & 1) || properties(mapped) & ~memory.memoryTypes[type].propertyFlags)
            continue;
        VkMemoryAllocateInfo info{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, needs.size, type};
        allocation = {};
        VkResult result = vkAllocateMemory(device, &info, nullptr, &allocation.memory);
        if (result != VK_SUCCESS || !mapped) return result;
        result = vkMapMemory(device, allocation.memory, 0, VK_WHOLE_SIZE, 0, &allocation.mapped);
        if (result != VK_SUCCESS) free(allocation);
        return result;
    }
    return VK_ERROR_OUT_OF_DEVICE_MEMORY;
}

void Gpu::free(const Allocation &allocation) noexcept {
    vkFreeMemory(device, allocation.memory, nullptr);
}
#endif

Allocation Gpu::memory(const VkMemoryRequirements &needs, bool mapped) {
    Allocation allocation;
    check(allocate(needs, mapped, allocation));
    at_exit([=, this] { free(allocation); });
    return allocation;
}

Buffer Gpu::buffer(VkBufferUsageFlags usage, std::span<const std::byte> content) {
    VkBuffer handle = make(vkCreateBuffer, vkDestroyBuffer,
                           VkBufferCreateInfo{VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, nullptr, 0, content.size(), usage});
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(device, handle, &needs);
    Allocation allocation = memory(needs, true);
    check(vkBindBufferMemory(device, handle, allocation.memory, allocation.offset));
    return {handle, std::memcpy(allocation.mapped, content.data(), content.size())};
}

void Gpu::run(const std::function<void(VkCommandBuffer)> &record) {
    VkCommandPool pool = make(vkCreateCommandPool, vkDestroyCommandPool,
                              VkCommandPoolCreateInfo{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr, 0, family});
    VkCommandBufferAllocateInfo one{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, pool,
                                    VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
    VkCommandBuffer commands;
    check(vkAllocateCommandBuffers(device, &one, &commands));
    VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    check(vkBeginCommandBuffer(commands, &begin));
    record(commands);
    check(vkEndCommandBuffer(commands));

    VkQueue queue;
    vkGetDeviceQueue(device, family, 0, &queue);
    VkSubmitInfo submit{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
    check(vkQueueSubmit(queue, 1, &submit, VK_NULL_HANDLE));
    check(vkQueueWaitIdle(queue));
}
