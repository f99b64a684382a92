// A Vulkan 1.0 device with no features, loaded by volk, under the validation layer. Nothing here is dryhull's.
#pragma once

#include <volk.h>

#include <functional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

inline void check(VkResult result) {
    if (result != VK_SUCCESS) throw std::runtime_error("Vulkan returned " + std::to_string(result));
}

struct Allocation {
    VkDeviceMemory memory;
    VkDeviceSize offset;
    void *mapped;
    uint64_t token;
};

struct Buffer {
    VkBuffer handle;
    void *mapped;
};

class Gpu {
public:
    VkInstance instance{};
    VkPhysicalDevice physical_device{};
    VkDevice device{};

    // Makes a device, runs `work` and destroys the device. Any validation message is an error.
    static void with(const std::function<void(Gpu &)> &work);

    // Makes an object that lives as long as the device.
    template <class Info, class Handle, class Destroy>
    Handle make(VkResult (*create)(VkDevice, const Info *, const VkAllocationCallbacks *, Handle *), Destroy destroy,
                const Info &info) {
        Handle handle;
        check(create(device, &info, nullptr, &handle));
        at_exit([=, this] { destroy(device, handle, nullptr); });
        return handle;
    }

    void at_exit(std::function<void()> action) { undo.push_back(std::move(action)); }

    VkResult allocate(const VkMemoryRequirements &needs, bool mapped, Allocation &allocation) noexcept;
    void free(const Allocation &allocation) noexcept;
    // Memory that lives as long as the device.
    Allocation memory(const VkMemoryRequirements &needs, bool mapped);
    Buffer buffer(VkBufferUsageFlags usage, std::span<const std::byte> content);

    // Records commands, submits them and waits.
    void run(const std::function<void(VkCommandBuffer)> &record);

    ~Gpu();

private:
    uint32_t family{};
    struct VmaAllocator_T *vma{};
    std::vector<std::function<void()>> undo;

    void create_instance(std::string &messages);
    void create_device();
};
