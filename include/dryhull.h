// dryhull keeps the sea out of open boats. See docs/c-api.md and docs/contract.md.
//
// - Zero a struct, set its struct_size to its sizeof, then set what you need. Zero is each field's default.
// - A call that can fail returns a DryhullResult, and dryhull_last_error says why.
// - Null is refused unless a comment allows it. An empty array, and what a destroy function takes, may be null.
// - No pointer is kept after a call, but for those in DryhullHost.
// - Any number of threads may share an object through const pointers.
// - A call, with any callback that it makes, runs in the default floating-point mode, and restores yours.
// - With volk, include volk.h first. With no Vulkan, define DRYHULL_NO_VULKAN, and upload a fleet's bytes.

#ifndef DRYHULL_H
#define DRYHULL_H

// Written by cbindgen from src/ffi. To update it: DRYHULL_WRITE_HEADER=1 cargo test --test embedding header

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#ifndef DRYHULL_NO_VULKAN
#include <vulkan/vulkan_core.h>
#endif

// The triangles of a model file.
typedef struct DryhullModel DryhullModel;
// A baked boat.
typedef struct DryhullHull DryhullHull;
// Hulls and the boats that use them, for questions on the CPU and as the bytes that the include reads.
typedef struct DryhullFleet DryhullFleet;
// Keeps a host's sea out of its boats. It never takes a queue, submits or waits.
typedef struct DryhullMask DryhullMask;
// The pipeline of one kind of lid for one target.
typedef struct DryhullLidPipeline DryhullLidPipeline;
// A sea: the sum of any number of waves.
typedef struct DryhullWaves DryhullWaves;

// The include's questions and the CPU's do not see this boat. It may still have a lid, or push down.
#define DRYHULL_BOAT_NO_VOLUME 1

// The sea can be seen through its walls. The mask is then the same from any side.
#define DRYHULL_BOAT_SEE_THROUGH 2

// Its lid follows the rim, and is not flat.
#define DRYHULL_BOAT_SHEER_LID 4

// The boat has no lid.
#define DRYHULL_LID_NONE 0

// The lid writes depth and no colour.
#define DRYHULL_LID_DEPTH 1

// The lid writes depth, and blends a colour of alpha 0.
#define DRYHULL_LID_BLEND 2

// The lid writes stencil bits and nothing else. The sea is drawn with dryhull_sea_stencil.
#define DRYHULL_LID_STENCIL 3

// None of the tile is discarded. Draw it with no mask.
#define DRYHULL_COVER_SEA 0

// Some of it may be. Draw it with the mask.
#define DRYHULL_COVER_MIXED 1

// All of it is. It need not be drawn.
#define DRYHULL_COVER_DRY 2

// A box, from `centre`, `size` and `rotation`.
#define DRYHULL_FORM_BOX 0

// A sphere, from `centre` and `radius`.
#define DRYHULL_FORM_SPHERE 1

// All that is within `radius` of the line from `centre` to `end`.
#define DRYHULL_FORM_CAPSULE 2

// Stands for the sea where a space is expected.
#define DRYHULL_SEA 4294967295

// The open top of a boat, a cockpit or a hatch.
#define DRYHULL_OPENING_TOP 0

// A plain hole in a wall.
#define DRYHULL_OPENING_WINDOW 1

// Translucent triangles.
#define DRYHULL_OPENING_GLASS 2

// A side that is all open: the stern of a dock, the bottom of a diving bell.
#define DRYHULL_OPENING_END 3

// A doorway or a hatch between two spaces.
#define DRYHULL_OPENING_DOORWAY 4

// What one of the bake's doors covers.
#define DRYHULL_OPENING_DOOR 5

#if !defined(DRYHULL_NO_VULKAN)
// The instance has VK_EXT_debug_utils enabled. Objects then get names, and commands labels.
#define DRYHULL_HOST_DEBUG_UTILS 1
#endif

#if !defined(DRYHULL_NO_VULKAN)
// The device has bufferDeviceAddress enabled, and the host wants dryhull_mask_addresses.
#define DRYHULL_HOST_DEVICE_ADDRESS 2
#endif

// The model's +Y points to the sky.
#define DRYHULL_UP_Y 0

// The model's +Z does. Its (x, y, z) is then (x, z, -y) in the hull's upright frame.
#define DRYHULL_UP_Z 1

#if !defined(DRYHULL_NO_VULKAN)
// The number of the include's bindings.
#define DRYHULL_BINDINGS 2
#endif

#if !defined(DRYHULL_NO_VULKAN)
// Slots are numbered below this. One costs nothing until it is prepared.
#define DRYHULL_SLOTS 16
#endif

// A hull that is made of parts. One thread at a time may use it, while others use the hulls that it has given.
typedef struct DryhullAssembly DryhullAssembly;

// The doors, pumps and air of one boat. Keep one for each boat, beside its fill.
typedef struct DryhullFlooding DryhullFlooding;

// What a call returns. Later releases may add codes. Unless a function says otherwise, a call that
// fails changes nothing.
typedef int32_t DryhullResult;

// A hull that was added to a mask or a fleet. It is never 0.
typedef uint64_t DryhullHullId;

// A region that is dry or wet for one frame, whatever the boat's hull says. It is in the frame of the boat's model.
typedef struct DryhullBoatShape {
    size_t struct_size;
    // A DRYHULL_FORM_ value.
    uint32_t form;
    // 1 for dry, like a shield's bubble, or 0 for wet, like a shell hole.
    uint32_t dry;
    float centre[3];
    float end[3];
    float radius;
    float size[3];
    // A quaternion: x, y, z, w. All zeros mean no rotation.
    float rotation[4];
} DryhullBoatShape;

// One boat in one frame. With only a hull and a transform, it is dry and masked by its volume.
typedef struct DryhullBoat {
    size_t struct_size;
    DryhullHullId hull;
    // The model-to-world matrix that the boat is drawn with, column by column: any affine map that
    // has an inverse.
    double transform[16];
    // DRYHULL_BOAT_ bits.
    uint32_t flags;
    // The DRYHULL_LID_ kind that dryhull_mask_draw_lids draws for it.
    uint32_t lid;
    // How far dryhull_push_down lowers the sea under it, in world units. 0 means not at all.
    float push_depth;
    // The width of that slope, which runs inward from the hull's outline.
    float push_soft_edge;
    // How far that outline is moved outward.
    float push_spread;
    // The world height of the water in each space. Spaces past the end are empty, as is one at
    // -INFINITY. One at INFINITY is open to the sea, and is not masked at all.
    const double *flood;
    size_t flood_count;
    // They win over the hull, and where they overlap the last one wins. There may be 256.
    const struct DryhullBoatShape *shapes;
    size_t shape_count;
} DryhullBoat;

// Where in a fleet a point is.
typedef struct DryhullPlace {
    size_t struct_size;
    // 1 if a hull holds the point. Otherwise the rest is 0.
    uint32_t found;
    // 1 if it is also above any water in that hull.
    uint32_t dry;
    // The index among the boats given.
    size_t boat;
    size_t space;
} DryhullPlace;

// What the include reads. The pointers last until the fleet is next changed.
typedef struct DryhullFleetBytes {
    size_t struct_size;
    // DRYHULL_FRAME: the boats as last set. Upload all of it for each frame.
    const void *frame;
    size_t frame_size;
    // DRYHULL_HULLS. It is never empty, and changes only when a hull is added, replaced or first used for push-down.
    const void *hulls;
    size_t hulls_size;
    // Counts those changes, from 1.
    uint64_t hull_revision;
} DryhullFleetBytes;

// Some of the hulls' bytes. Both numbers are multiples of 16.
typedef struct DryhullRange {
    size_t struct_size;
    size_t offset;
    size_t size;
} DryhullRange;

// One instanced draw of plain triangles: all the boats that share one lid.
typedef struct DryhullLidDraw {
    size_t struct_size;
    // Its DRYHULL_LID_ kind.
    uint32_t kind;
    // Three for each triangle.
    uint32_t vertex_count;
    // Where its vertices start in the hulls' bytes. Each is three floats.
    size_t vertex_offset;
    // Where its instances start in the frame's bytes. Each is the three rows of the map from a vertex
    // to the world, less the origin, as four floats each.
    size_t instance_offset;
    size_t instance_count;
} DryhullLidDraw;

typedef struct DryhullAssemblyOptions {
    size_t struct_size;
    // DRYHULL_UP_Y or DRYHULL_UP_Z.
    uint32_t up;
    // The side of a chunk, in the model's units. 0 means 1.5, which suits a ship in metres. A doorway
    // or a port is narrower than this, and a crack is narrower than 0.7% of it.
    float chunk_size;
    // How many threads bake. 0 means one for each core. They end before each call returns.
    size_t thread_count;
} DryhullAssemblyOptions;

// A triangle list, read from where the host keeps it. Winding and units do not matter.
typedef struct DryhullMesh {
    size_t struct_size;
    // The first vertex's position: three floats.
    const void *positions;
    size_t vertex_count;
    // The bytes from one position to the next. 0 means 12.
    size_t vertex_stride;
    // Three for each triangle. With null and no count, each three vertices are a triangle.
    const void *indices;
    size_t index_count;
    // The bytes in an index: 2 or 4. 0 means 4.
    size_t index_size;
} DryhullMesh;

// How a hull floats when it is upright, in its upright frame and the model's units. A boat drawn at
// `scale` metres a unit weighs 1025 * displacement * scale * scale * scale kilograms.
typedef struct DryhullTrim {
    size_t struct_size;
    // The height on the hull at which calm water stands.
    double waterline;
    // The volume under that height.
    double displacement;
    // Where to put the centre of mass, for the boat to float level and right itself.
    double centre_of_mass[3];
    // The moments of inertia about x, y and z, for a mass of 1.
    double inertia[3];
} DryhullTrim;

// The sea above or below a point. This struct never grows.
typedef struct DryhullSample {
    double height;
    // The velocity of the water.
    float velocity[3];
    // The water's upward acceleration, or 0 if it is not known. With it, boats follow short waves closely.
    float acceleration;
} DryhullSample;

// A boat on the sea at one instant. The library keeps no state: fill one for each boat at each step.
typedef struct DryhullAfloat {
    size_t struct_size;
    const DryhullHull *hull;
    // The model-to-world matrix, column by column.
    double transform[16];
    // The sea at `time`. With null here and in sample_sea, it is flat.
    const DryhullWaves *waves;
    double time;
    // The host's own sea, in place of waves. It fills one zeroed sample for each x and z in `places`.
    void (*sample_sea)(void *user, const double *places, size_t count, struct DryhullSample *samples);
    void *user;
    // For each space, the share that water fills, from 0 to 1. Spaces past the end are dry.
    const double *fill;
    size_t fill_count;
    // Without the water in it. This and the rest serve forces and splashes, in the world's axes.
    double mass;
    double centre_of_mass[3];
    double velocity[3];
    // In radians a second.
    double spin[3];
} DryhullAfloat;

// What the sea does to a boat, in the world's axes. Gravity on the boat itself is not in it.
typedef struct DryhullForces {
    size_t struct_size;
    // In newtons, through the centre of mass.
    double force[3];
    // In newton metres, about the centre of mass.
    double torque[3];
    // The cubic metres of the hull that are under the sea.
    double displaced;
    // The kilograms of water in the hull.
    double water_mass;
} DryhullForces;

// Water that one of a hull's probes is throwing up.
typedef struct DryhullSplash {
    size_t struct_size;
    size_t probe;
    // On the sea, just outside the hull.
    double position[3];
    // The velocity with which the water leaves.
    double velocity[3];
    // How fast the probe enters the water.
    double speed;
    // The probe's radius.
    double radius;
    // The cubic metres thrown up each second.
    double flow;
} DryhullSplash;

// How water gets in and out, besides through open tops, open ends and doors.
typedef struct DryhullLeaks {
    size_t struct_size;
    // 1 if plain windows keep the sea out, as glass does.
    uint32_t sealed;
    // Four floats for each hole: where it is in the model's coordinates, then its area in square metres.
    const float *breaches;
    size_t breach_count;
    // The cubic metres that are bailed out each second.
    double bail;
} DryhullLeaks;

// A hole between a space and the sea, or between two spaces, in the hull's upright frame and the model's units.
typedef struct DryhullOpeningInfo {
    size_t struct_size;
    // One of DRYHULL_OPENING_*. Later releases may add kinds.
    uint32_t kind;
    // For DRYHULL_OPENING_DOOR, the index of the door.
    uint32_t door;
    uint32_t space;
    // The space on its other side, or DRYHULL_SEA.
    uint32_t beyond;
    float centre[3];
    // The unit direction out of `space`.
    float normal[3];
    float area;
    // The height of its lowest point.
    float sill;
} DryhullOpeningInfo;

typedef struct DryhullFloodingOptions {
    size_t struct_size;
    // 1 if closed spaces keep their air. Otherwise a space that no opening joins to the outside is
    // vented while its top is above the sea, so that a holed ship sinks.
    uint32_t airtight;
    // 1 for a boat with the believable load of dryhull_hull_trim. Holes and recesses that
    // its waterline does not clear are then taken for gaps in the model and keep the sea out.
    uint32_t natural_trim;
} DryhullFloodingOptions;

// The water that passes one opening or breach, in the world's axes.
typedef struct DryhullFlow {
    size_t struct_size;
    // 1 if `index` counts the breaches, and 0 if it counts the hull's openings.
    uint32_t is_breach;
    uint32_t index;
    uint32_t space;
    // The space on the other side, or DRYHULL_SEA.
    uint32_t beyond;
    // The cubic metres a second that enter `space`. It is negative when they leave.
    double rate;
    // Where most of it passes, and its velocity there relative to the boat.
    double position[3];
    double velocity[3];
} DryhullFlow;

// Water that leaves an opening or a breach into the air, and falls. A long rim has several.
typedef struct DryhullJet {
    size_t struct_size;
    // The space that it falls into, or DRYHULL_SEA.
    uint32_t space;
    // In cubic metres a second.
    double rate;
    // The middle of where it starts, and the vector from one side of it to the other.
    double position[3];
    double width[3];
    double height;
    // Relative to the boat.
    double velocity[3];
    // The world height of the water or the floor on which it lands.
    double landing;
} DryhullJet;

// A box or a sphere that is dry or wet whatever the model encloses, in the model's coordinates.
typedef struct DryhullShape {
    size_t struct_size;
    // 0 for a wet region like a live well, or 1 for a dry one like a dock.
    uint32_t dry;
    float centre[3];
    // A sphere's radius, or 0 for a box.
    float radius;
    // The lengths of a box's sides.
    float size[3];
    // A box's rotation as a quaternion: x, y, z, w. All zeros means none.
    float rotation[4];
} DryhullShape;

// A door, a hatch or a ramp, as it is when shut.
typedef struct DryhullDoor {
    size_t struct_size;
    // The indices of its triangles.
    const uint32_t *triangles;
    size_t triangle_count;
} DryhullDoor;

// Settings and overrides for a bake, in the model's coordinates.
typedef struct DryhullBakeOptions {
    size_t struct_size;
    // DRYHULL_UP_Y or DRYHULL_UP_Z.
    uint32_t up;
    // How closely curved walls are followed: about as on a grid with this many cells along a small boat. 0 means 160.
    uint32_t cells;
    // The indices of the triangles that are glass. They keep the sea out, and become windows.
    const uint32_t *translucent;
    size_t translucent_count;
    // A lid of one's own in place of both baked lids, or null.
    const struct DryhullMesh *lid;
    // A closed mesh whose inside is dry in place of what the model encloses, or null.
    const struct DryhullMesh *dry_mesh;
    // Where they overlap, the last one wins.
    const struct DryhullShape *shapes;
    size_t shape_count;
    // How many threads bake. 0 means one for each core. They end before the call returns.
    size_t thread_count;
    // Null, or told the share that is done, from 0 to 1, on the thread that called. It returns true to
    // go on, or false to end the bake with DRYHULL_ERROR_CANCELLED. It must not throw.
    bool (*progress)(void *user, float done);
    // The first argument of `progress`.
    void *user;
    // Doors, hatches and ramps. The spaces are found with them shut, and each becomes an opening.
    const struct DryhullDoor *doors;
    size_t door_count;
} DryhullBakeOptions;

// What a bake found, in the hull's upright frame and the model's units.
typedef struct DryhullHullInfo {
    size_t struct_size;
    // The separate dry spaces. Space 0 is the largest, unless the hull has been edited.
    size_t space_count;
    // The openings to the sea and between spaces.
    size_t opening_count;
    // What the volume and the lids take on the GPU.
    size_t gpu_bytes;
    // The box around the enclosed region.
    float min[3];
    float max[3];
    // The side of a cell of the volume's index grid. It sets the speed of a lookup, and not its accuracy.
    float cell;
    // What the hull displaces when it is pressed down to its rim.
    float enclosed_volume;
    // The height at which water first spills in.
    float rim_height;
    // The height of the lowest floor.
    float floor_height;
} DryhullHullInfo;

// A cockpit, a cabin or a compartment, in the hull's upright frame and the model's units.
typedef struct DryhullSpaceInfo {
    size_t struct_size;
    // How much water it holds.
    float capacity;
    float centroid[3];
    // The box around it.
    float min[3];
    float max[3];
} DryhullSpaceInfo;

#if !defined(DRYHULL_NO_VULKAN)
// The pass in which the host draws its sea.
typedef struct DryhullTarget {
    size_t struct_size;
    // There may be none.
    const VkFormat *color_formats;
    size_t color_count;
    VkFormat depth_format;
    // The same as depth_format, or VK_FORMAT_UNDEFINED if the pass has no stencil attachment.
    VkFormat stencil_format;
    // 0 means 1.
    VkSampleCountFlags samples;
    // The multiview mask, or 0. Lids are drawn in views 0 and 1.
    uint32_t view_mask;
    // 1 if nearer things have the greater depth.
    uint32_t reversed_z;
    // The stencil bits that a stencil lid replaces. 0 means 0x80.
    uint32_t stencil_bits;
    // What they become, which must differ from what they are cleared to. With stencil_bits at 0,
    // it is 0x80.
    uint32_t stencil_reference;
    uint32_t subpass;
    // A classic render pass, which the other fields describe, or VK_NULL_HANDLE for dynamic rendering.
    VkRenderPass render_pass;
} DryhullTarget;
#endif

#if !defined(DRYHULL_NO_VULKAN)
// The camera that lids are drawn for.
typedef struct DryhullLidView {
    size_t struct_size;
    // Those that the sea is drawn with.
    VkViewport viewport;
    VkRect2D scissor;
    // From the world, less the origin of the boats, to clip space: 16 floats a view, column by column.
    const float *view_projections;
    // With multiview, one for each view up to the last. 0 means 1.
    size_t view_count;
} DryhullLidView;
#endif

#if !defined(DRYHULL_NO_VULKAN)
// What the library asks of the host's allocator.
typedef struct DryhullMemoryRequest {
    size_t struct_size;
    // What the memory is for.
    const char *name;
    // Every memory type named here is suitable.
    VkMemoryRequirements requirements;
    // 1 if it must be mapped until it is freed. The types are then host-visible and coherent.
    uint32_t mapped;
    // Always 1: the library allocates only buffers.
    uint32_t linear;
    // 1 if its block must be allocated with VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT. That is only asked of a
    // host that set DRYHULL_HOST_DEVICE_ADDRESS.
    uint32_t device_address;
} DryhullMemoryRequest;
#endif

#if !defined(DRYHULL_NO_VULKAN)
// What the host's allocator gives. The library binds it.
typedef struct DryhullMemory {
    VkDeviceMemory memory;
    uint64_t offset;
    // The byte at `offset`, if it is mapped.
    void *mapped;
    // Anything that helps to free it, such as a VmaAllocation.
    uint64_t token;
} DryhullMemory;
#endif

#if !defined(DRYHULL_NO_VULKAN)
// The host's Vulkan, of any version. The library loads none of its own.
typedef struct DryhullHost {
    size_t struct_size;
    VkInstance instance;
    VkPhysicalDevice physical_device;
    VkDevice device;
    PFN_vkGetInstanceProcAddr get_instance_proc_addr;
    // With null, get_instance_proc_addr is asked for it.
    PFN_vkGetDeviceProcAddr get_device_proc_addr;
    // A cache for the lid pipelines, or VK_NULL_HANDLE.
    VkPipelineCache pipeline_cache;
    // DRYHULL_HOST_ bits.
    uint32_t flags;
    // Where device memory comes from. With null for both, the library calls vkAllocateMemory. They
    // run on the thread that called the library, and must not throw or call it back.
    VkResult (*allocate_memory)(void *user, const struct DryhullMemoryRequest *request, struct DryhullMemory *memory);
    void (*free_memory)(void *user, const struct DryhullMemory *memory);
    // The first argument of both.
    void *user;
} DryhullHost;
#endif

#if !defined(DRYHULL_NO_VULKAN)
// The choices that last as long as a mask.
typedef struct DryhullMaskOptions {
    size_t struct_size;
    // The first of the include's bindings: DRYHULL_BINDING in the shader.
    uint32_t first_binding;
    // The direction of the sky in the host's world. All zeros means +Y.
    double up[3];
    // The bytes to set aside for hulls at the start. The buffer doubles when they are used up. 0 means 1 MiB.
    uint64_t atlas_bytes;
} DryhullMaskOptions;
#endif

// One Gerstner wave train, in metres and degrees.
typedef struct DryhullWave {
    size_t struct_size;
    // Half the height from trough to crest.
    double amplitude;
    double wavelength;
    // Where it travels: 0 is along +X and 90 along +Z.
    double direction;
    double phase;
    // 0 is a sine wave, and at 1 the water moves in circles.
    double steepness;
} DryhullWave;

// A steady wind, from whose spectrum waves are drawn. The same wind always gives the same waves.
typedef struct DryhullWind {
    size_t struct_size;
    // In metres a second.
    double speed;
    // Where it blows to, in degrees: 0 is along +X and 90 along +Z.
    double direction;
    // The metres of open water that it has crossed. 0 means a fully developed sea.
    double fetch;
    // The waves' steepness, lowered where the sea would otherwise fold. 0.8 looks natural.
    double steepness;
    // How many waves stand for the spectrum. 0 means 16.
    uint32_t wave_count;
    uint32_t seed;
} DryhullWind;

// How far a sea's vertices move, for the boxes around its tiles.
typedef struct DryhullWavesInfo {
    size_t struct_size;
    // The listed waves and the wind's.
    size_t wave_count;
    // The surface is never further than this above or below y = 0.
    double max_height;
    // Chop never moves a point further than this sideways.
    double max_shift;
} DryhullWavesInfo;

// The call did its work.
#define DRYHULL_OK 0

// An argument is null or makes no sense, or the call came at the wrong time.
#define DRYHULL_ERROR_ARGUMENT 1

// The model encloses nothing, or cannot be baked.
#define DRYHULL_ERROR_BAKE 2

// A file cannot be read or written, or it is not a hull or a model.
#define DRYHULL_ERROR_FILE 3

// Vulkan or the host's allocator failed. See dryhull_last_vulkan_result.
#define DRYHULL_ERROR_VULKAN 4

// The hulls, or the boats, need a larger storage buffer than the device allows.
#define DRYHULL_ERROR_ATLAS_FULL 5

// Some boats were left out. All the others were placed.
#define DRYHULL_ERROR_BOAT 6

// A fault in dryhull. Destroy the objects that the call was given, and please report the message.
#define DRYHULL_ERROR_INTERNAL 7

// The progress callback stopped the bake.
#define DRYHULL_ERROR_CANCELLED 8

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Makes a fleet for a server, or for a host that uploads its bytes. `up` is three numbers that point to the sky, or null for +Y.
DryhullResult dryhull_fleet_create(const double *up,
                                   DryhullFleet **fleet);

// Only for a fleet from dryhull_fleet_create.
void dryhull_fleet_destroy(DryhullFleet *fleet);

// Makes a hull available to boats.
DryhullResult dryhull_fleet_add_hull(DryhullFleet *fleet, const DryhullHull *hull, DryhullHullId *id);

// Puts an edited hull in the place of the one with this id, which its boats go on using.
DryhullResult dryhull_fleet_replace_hull(DryhullFleet *fleet, DryhullHullId id, const DryhullHull *hull);

// Removes a hull, and the boats that use it.
DryhullResult dryhull_fleet_remove_hull(DryhullFleet *fleet, DryhullHullId id);

// Replaces all boats, as dryhull_mask_set_boats does.
DryhullResult dryhull_fleet_set_boats(DryhullFleet *fleet,
                                      const double *origin,
                                      const struct DryhullBoat *boats,
                                      size_t boat_count);

// Whether a point of the world is in the air inside a hull. The include's dryhull_dry agrees.
DryhullResult dryhull_fleet_is_dry(const DryhullFleet *fleet, const double *point, bool *dry);

// Whether a fragment of sea at `point`, seen from `eye`, is discarded. The include's dryhull_dry_seen agrees.
DryhullResult dryhull_fleet_is_dry_seen(const DryhullFleet *fleet, const double *point, const double *eye, bool *dry);

// The answers of a host's two passes under DRYHULL_GAP_PASS, for a fragment of sea at `point` seen from `eye`: whether
// the first discards it, and what dryhull_gap gives. That is negative if the fragment closes no gap.
DryhullResult dryhull_fleet_gap(const DryhullFleet *fleet,
                                const double *point,
                                const double *eye,
                                bool *masked,
                                double *gap);

// Whether a gap pass must draw the sea in a box of the world.
DryhullResult dryhull_fleet_may_have_gap(const DryhullFleet *fleet, const double *min, const double *max, bool *may);

// Fills `place`, whose struct_size must be set. Where hulls overlap, a dry one wins.
DryhullResult dryhull_fleet_locate(const DryhullFleet *fleet, const double *point, struct DryhullPlace *place);

// What the include's dryhull_dry_seen does to the sea in a box of the world, as a DRYHULL_COVER_
// value. The box must hold a tile of sea as displaced, crests and chop included.
DryhullResult dryhull_fleet_cover(const DryhullFleet *fleet, const double *min, const double *max, uint32_t *cover);

// The text of dryhull.glsl, for a host that compiles shaders as it runs. It is GLSL, HLSL and Slang.
const char *dryhull_shader_include(void);

// The text of dryhull.wgsl.
const char *dryhull_shader_include_wgsl(void);

// The layout of this library's bytes. The include's DRYHULL_LAYOUT_VERSION must be the same.
uint32_t dryhull_layout_version(void);

// Fills `bytes`, whose struct_size must be set.
DryhullResult dryhull_fleet_bytes(const DryhullFleet *fleet, struct DryhullFleetBytes *bytes);

// The ranges of the hulls' bytes to upload to a copy that was up to date at a revision. For a new copy,
// give 0. They may overwrite a hull that was removed, so order the upload after the frames that use that.
//
// It sets `count` to their number, and writes up to `capacity` of them. Set the first one's struct_size.
DryhullResult dryhull_fleet_hull_changes(const DryhullFleet *fleet,
                                         uint64_t since_revision,
                                         struct DryhullRange *ranges,
                                         size_t capacity,
                                         size_t *count);

// The lids of the boats as last set, for a host that draws them itself.
//
// It sets `count` to their number, and writes up to `capacity` of them. Set the first one's struct_size.
DryhullResult dryhull_fleet_lid_draws(const DryhullFleet *fleet,
                                      struct DryhullLidDraw *draws,
                                      size_t capacity,
                                      size_t *count);

// Makes an assembly with no parts. `options` may be null.
DryhullResult dryhull_assembly_create(const struct DryhullAssemblyOptions *options, struct DryhullAssembly **assembly);

// Adds a part, and gives its id. A closed mesh is a solid, and any other a wall of no thickness.
// `transform` is 16 numbers, column by column, from the mesh to the model's frame.
DryhullResult dryhull_assembly_add(struct DryhullAssembly *assembly,
                                   const struct DryhullMesh *mesh,
                                   const double *transform,
                                   uint32_t *part);

// Takes a part out. No later part gets its id.
DryhullResult dryhull_assembly_remove(struct DryhullAssembly *assembly, uint32_t part);

// Moves a part.
DryhullResult dryhull_assembly_set_transform(struct DryhullAssembly *assembly, uint32_t part, const double *transform);

// Works out the hull of the parts as they are now, and gives a reference to it, which the caller
// destroys. The time follows the edits since the last bake. After an error those edits are undone.
DryhullResult dryhull_assembly_bake(struct DryhullAssembly *assembly, DryhullHull **hull);

// Writes the hull and the parts of the last bake as a .dryhull file, which dryhull_hull_load reads too.
DryhullResult dryhull_assembly_save(const struct DryhullAssembly *assembly, const char *file);

// The content of that file, given as by dryhull_hull_to_bytes.
DryhullResult dryhull_assembly_to_bytes(const struct DryhullAssembly *assembly,
                                        void *bytes,
                                        size_t capacity,
                                        size_t *size);

// Reads a file that dryhull_assembly_save wrote. Its parts, spaces and openings keep their ids.
// `thread_count` is as in DryhullAssemblyOptions.
DryhullResult dryhull_assembly_load(const char *file, size_t thread_count, struct DryhullAssembly **assembly);

// The same from memory. It keeps no pointer to the bytes.
DryhullResult dryhull_assembly_from_bytes(const void *bytes,
                                          size_t size,
                                          size_t thread_count,
                                          struct DryhullAssembly **assembly);

// The hulls that it gave stay valid.
void dryhull_assembly_destroy(struct DryhullAssembly *assembly);

// Gives what names a space through the edits of an assembly, in which its index may change. In any
// other hull it is the index.
DryhullResult dryhull_hull_space_id(const DryhullHull *hull, size_t space, uint32_t *id);

// The same for an opening.
DryhullResult dryhull_hull_opening_id(const DryhullHull *hull, size_t opening, uint32_t *id);

// The message of this thread's last failed call, in UTF-8. It is never null, and lasts until the
// thread's next failure.
const char *dryhull_last_error(void);

#if !defined(DRYHULL_NO_VULKAN)
// What Vulkan returned, if this thread's last failure was DRYHULL_ERROR_VULKAN. Otherwise VK_SUCCESS.
VkResult dryhull_last_vulkan_result(void);
#endif

// The library's release, such as "0.2.0".
const char *dryhull_version(void);

// Fills `trim`, whose struct_size must be set, for a boat that weighs as much as `displacement` of
// sea. 0 means a believable load.
DryhullResult dryhull_hull_trim(const DryhullHull *hull, double displacement, struct DryhullTrim *trim);

// Fills `forces`, whose struct_size must be set, with what to apply for the next step of `seconds`.
DryhullResult dryhull_afloat_forces(const struct DryhullAfloat *afloat, double seconds, struct DryhullForces *forces);

// Sets `count` to the number of splashes that the hull is making, and writes the first `capacity`.
// The struct_size of splashes[0] must be set.
DryhullResult dryhull_afloat_splashes(const struct DryhullAfloat *afloat,
                                      struct DryhullSplash *splashes,
                                      size_t capacity,
                                      size_t *count);

// Lets water in and out for `seconds`, and writes the fill_count new shares to `fill`, which may
// be the boat's own array. `leaks` may be null. Doors stay shut, and no air stays trapped: for those,
// see dryhull_flooding_step.
DryhullResult dryhull_afloat_flood(const struct DryhullAfloat *afloat,
                                   const struct DryhullLeaks *leaks,
                                   double seconds,
                                   double *fill);

// The world height of the water in each of the first `count` spaces, as DryhullBoat's flood takes
// it. A space that is full, or a small open boat that the sea stands over, is at INFINITY.
DryhullResult dryhull_afloat_levels(const struct DryhullAfloat *afloat, double *levels, size_t count);

// Fills `info`, whose struct_size must be set, for one of the hull's openings.
DryhullResult dryhull_hull_opening(const DryhullHull *hull, size_t opening, struct DryhullOpeningInfo *info);

// Starts a boat with its doors shut and its pumps off. It keeps its own reference to the hull.
// `options` may be null.
DryhullResult dryhull_flooding_create(const DryhullHull *hull,
                                      const struct DryhullFloodingOptions *options,
                                      struct DryhullFlooding **flooding);

// Sets a door, counted as in the bake's options, from 0, shut, to 1, open. A door that covers no
// opening is an error.
DryhullResult dryhull_flooding_set_door(struct DryhullFlooding *flooding, uint32_t door, double open);

// Sets the cubic metres that are pumped overboard from a space each second.
DryhullResult dryhull_flooding_set_pump(struct DryhullFlooding *flooding, uint32_t space, double rate);

// Gives the pascals by which the pressure at the top of a space exceeds that of the open air.
DryhullResult dryhull_flooding_pressure(const struct DryhullFlooding *flooding, uint32_t space, double *pascals);

// Sets that pressure, to restore a saved game or to blow a tank.
DryhullResult dryhull_flooding_set_pressure(struct DryhullFlooding *flooding, uint32_t space, double pascals);

// As dryhull_afloat_flood, with doors, pumps and trapped air. `afloat` must have the same hull, and
// a fill_count of all its spaces.
DryhullResult dryhull_flooding_step(struct DryhullFlooding *flooding,
                                    const struct DryhullAfloat *afloat,
                                    const struct DryhullLeaks *leaks,
                                    double seconds,
                                    double *fill);

// Follows an edit: the flooding takes `hull` for its own, and its pumps and air go over to the new
// spaces. `before` has the fill of each space of the earlier hull, and `after` gets that of each new
// one; they may be one array. Water stays where it is, so its total is the same when spaces split or
// merge. `spilled` may be null, or gets the volume that has no room any more, in the model's units.
DryhullResult dryhull_flooding_carry_over(struct DryhullFlooding *flooding,
                                          const DryhullHull *hull,
                                          const double *before,
                                          double *after,
                                          double *spilled);

// Sets `count` to the number of openings and breaches that water passed in the last step, and
// writes the first `capacity`. The struct_size of flows[0] must be set.
DryhullResult dryhull_flooding_flows(const struct DryhullFlooding *flooding,
                                     struct DryhullFlow *flows,
                                     size_t capacity,
                                     size_t *count);

// The same for the places where that water falls through the air.
DryhullResult dryhull_flooding_jets(const struct DryhullFlooding *flooding,
                                    struct DryhullJet *jets,
                                    size_t capacity,
                                    size_t *count);

void dryhull_flooding_destroy(struct DryhullFlooding *flooding);

// Bakes a hull from a boat's triangles, and waits for it. `options` may be null.
DryhullResult dryhull_hull_bake(const struct DryhullMesh *mesh,
                                const struct DryhullBakeOptions *options,
                                DryhullHull **hull);

// Reads a .dryhull file. On Windows the path is UTF-8.
DryhullResult dryhull_hull_load(const char *file, DryhullHull **hull);

// Reads the content of a .dryhull file from memory, and keeps no pointer to it.
DryhullResult dryhull_hull_from_bytes(const void *bytes, size_t size, DryhullHull **hull);

// Writes a .dryhull file. After a failure, a file that was there is untouched.
DryhullResult dryhull_hull_save(const DryhullHull *hull, const char *file);

// Sets `size` to the length of the hull's .dryhull file, and writes that file's content to `bytes`.
// With a `capacity` of 0 it only sets the size. Any other that is too small is an error, which also sets it.
DryhullResult dryhull_hull_to_bytes(const DryhullHull *hull, void *bytes, size_t capacity, size_t *size);

// Fills `info`, whose struct_size must be set.
DryhullResult dryhull_hull_info(const DryhullHull *hull, struct DryhullHullInfo *info);

// Fills `info`, whose struct_size must be set, for one of the hull's spaces.
DryhullResult dryhull_hull_space(const DryhullHull *hull, size_t space, struct DryhullSpaceInfo *info);

// Whatever the hull was given to keeps its own reference.
void dryhull_hull_destroy(DryhullHull *hull);

#if !defined(DRYHULL_NO_VULKAN)
// Makes the pipeline for one DRYHULL_LID_ kind. Without a render pass, the device must have
// dynamicRendering enabled, and with a view mask, multiview.
DryhullResult dryhull_lid_pipeline_create(const DryhullMask *mask,
                                          uint32_t kind,
                                          const struct DryhullTarget *target,
                                          DryhullLidPipeline **pipeline);
#endif

#if !defined(DRYHULL_NO_VULKAN)
// Call it before the device is destroyed, when no frame in flight uses the pipeline.
void dryhull_lid_pipeline_destroy(DryhullLidPipeline *pipeline);
#endif

#if !defined(DRYHULL_NO_VULKAN)
// The stencil state for both faces of a sea under stencil lids: it is drawn where no lid was.
DryhullResult dryhull_sea_stencil(const struct DryhullTarget *target, VkStencilOpState *state);
#endif

#if !defined(DRYHULL_NO_VULKAN)
// Draws the lids of the pipeline's kind. Call it after the solids and before the sea, inside a pass
// that matches the pipeline's target, for as many cameras as there are.
//
// It changes the graphics pipeline, viewport, scissor, push constants and vertex buffers 0 and 1.
DryhullResult dryhull_mask_draw_lids(const DryhullMask *mask,
                                     VkCommandBuffer commands,
                                     size_t slot,
                                     const DryhullLidPipeline *pipeline,
                                     const struct DryhullLidView *view);
#endif

#if !defined(DRYHULL_NO_VULKAN)
// Makes a mask with no hulls. `options` may be null.
DryhullResult dryhull_mask_create(const struct DryhullHost *host,
                                  const struct DryhullMaskOptions *options,
                                  DryhullMask **mask);
#endif

#if !defined(DRYHULL_NO_VULKAN)
// Call it before the device is destroyed, when no command buffer that it recorded into is pending.
void dryhull_mask_destroy(DryhullMask *mask);
#endif

#if !defined(DRYHULL_NO_VULKAN)
// Makes a hull available to boats at once. The next dryhull_mask_prepare uploads it.
DryhullResult dryhull_mask_add_hull(DryhullMask *mask, const DryhullHull *hull, DryhullHullId *id);
#endif

#if !defined(DRYHULL_NO_VULKAN)
// Puts an edited hull in the place of the one with this id, which its boats go on using. Frames in
// flight are not disturbed, and the next dryhull_mask_prepare uploads only what has changed.
DryhullResult dryhull_mask_replace_hull(DryhullMask *mask, DryhullHullId id, const DryhullHull *hull);
#endif

#if !defined(DRYHULL_NO_VULKAN)
// Removes a hull and the boats that use it. Frames in flight are not disturbed.
DryhullResult dryhull_mask_remove_hull(DryhullMask *mask, DryhullHullId id);
#endif

#if !defined(DRYHULL_NO_VULKAN)
// Replaces all boats, for the frames that are prepared from now on. Shader positions are relative
// to `origin`, which is three numbers: in a large world, keep it near the camera.
//
// After DRYHULL_ERROR_BOAT every good boat is placed, so the host may log it and draw the frame.
DryhullResult dryhull_mask_set_boats(DryhullMask *mask,
                                     const double *origin,
                                     const struct DryhullBoat *boats,
                                     size_t boat_count);
#endif

#if !defined(DRYHULL_NO_VULKAN)
// The mask's boats, for the CPU's questions. The pointer lasts until the mask is next changed.
DryhullResult dryhull_mask_fleet(const DryhullMask *mask, const DryhullFleet **fleet);
#endif

#if !defined(DRYHULL_NO_VULKAN)
// The layout of the set from dryhull_mask_prepare, for the host's pipeline layouts. The mask owns it.
DryhullResult dryhull_mask_set_layout(const DryhullMask *mask, VkDescriptorSetLayout *layout);
#endif

#if !defined(DRYHULL_NO_VULKAN)
// Fills an array of DRYHULL_BINDINGS, for a host that adds the include's bindings to a set of its own.
DryhullResult dryhull_mask_layout_bindings(const DryhullMask *mask, VkDescriptorSetLayoutBinding *bindings);
#endif

#if !defined(DRYHULL_NO_VULKAN)
// Records the copies and barriers that show the boats and any new hulls to later commands, and
// gives the descriptor set for the include. `set` may be null.
//
// `commands` must be recording, outside a render pass, for a graphics queue. All that used `slot`
// before must have finished. Submit command buffers to one queue in the order in which they were
// prepared, or else abandon them.
DryhullResult dryhull_mask_prepare(DryhullMask *mask, VkCommandBuffer commands, size_t slot, VkDescriptorSet *set);
#endif

#if !defined(DRYHULL_NO_VULKAN)
// Writes a prepared slot's descriptors to a set of the host's. Do so after each dryhull_mask_prepare.
DryhullResult dryhull_mask_write_descriptors(const DryhullMask *mask, size_t slot, VkDescriptorSet set);
#endif

#if !defined(DRYHULL_NO_VULKAN)
// Fills an array of DRYHULL_BINDINGS with a prepared slot's storage buffers: the frame's boats, then the
// hulls. They are for push descriptors or a bindless heap, and may change at each dryhull_mask_prepare.
DryhullResult dryhull_mask_buffers(const DryhullMask *mask, size_t slot, VkDescriptorBufferInfo *buffers);
#endif

#if !defined(DRYHULL_NO_VULKAN)
// The same for their device addresses. It needs DRYHULL_HOST_DEVICE_ADDRESS.
DryhullResult dryhull_mask_addresses(const DryhullMask *mask, size_t slot, uint64_t *addresses);
#endif

#if !defined(DRYHULL_NO_VULKAN)
// Says that a slot's frame has finished. Preparing a slot implies it, so it is only needed for one
// that falls out of use, since it may hold a buffer that the hulls have outgrown.
DryhullResult dryhull_mask_release(DryhullMask *mask, size_t slot);
#endif

#if !defined(DRYHULL_NO_VULKAN)
// Says that a slot's command buffer will never be submitted, so that the next frame repeats its
// uploads. Frames that were prepared after it must be abandoned too.
DryhullResult dryhull_mask_abandon(DryhullMask *mask, size_t slot);
#endif

// Reads the triangles of a .glb, .gltf, .obj or .stl file. On Windows the path is UTF-8.
//
// `ignore` holds the names of nodes to leave out with their children, such as oars or a crew.
DryhullResult dryhull_model_load(const char *file,
                                 const char *const *ignore,
                                 size_t ignore_count,
                                 DryhullModel **model);

// Fills `mesh`, whose struct_size must be set, for dryhull_hull_bake. Its arrays last as long as the model.
DryhullResult dryhull_model_mesh(const DryhullModel *model, struct DryhullMesh *mesh);

// Gives the triangles that are glass, for the fields of these names in DryhullBakeOptions. The array
// lasts as long as the model.
DryhullResult dryhull_model_translucent(const DryhullModel *model,
                                        const uint32_t **translucent,
                                        size_t *translucent_count);

// A hull that was baked from it does not need it.
void dryhull_model_destroy(DryhullModel *model);

// Makes a sea of a list of waves, and of a wind's unless that is null. With neither it is flat.
//
// Waves and floating are in metres, seconds and kilograms, with +Y up and the calm sea at y = 0.
DryhullResult dryhull_waves_create(const struct DryhullWave *list,
                                   size_t count,
                                   const struct DryhullWind *wind,
                                   DryhullWaves **waves);

void dryhull_waves_destroy(DryhullWaves *waves);

// Fills `info`, whose struct_size must be set.
DryhullResult dryhull_waves_info(const DryhullWaves *waves, struct DryhullWavesInfo *info);

// The surface at `count` places, each given as x and z, chop included. Many at once are faster.
DryhullResult dryhull_waves_sample(const DryhullWaves *waves,
                                   double time,
                                   const double *places,
                                   size_t count,
                                   struct DryhullSample *samples);

// The waves for a shader whose x and z are relative to an origin, such as the camera. `terms` has
// room for `capacity` waves of 8 floats: k.x, k.z, phase, amplitude, chop.x, chop.z, frequency and
// wavelength. With a = dot(k, p.xz) + phase, each moves the rest point p up by amplitude * sin(a),
// and sideways by chop * cos(a).
DryhullResult dryhull_waves_terms(const DryhullWaves *waves,
                                  double time,
                                  double origin_x,
                                  double origin_z,
                                  float *terms,
                                  size_t capacity);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* DRYHULL_H */
