// Model files, hulls in memory, and a bake's progress and threads.
#include "check.h"

#include <dirent.h>
#include <pthread.h>
#include <sched.h>

static void *bytes_of(const DryhullHull *hull, size_t *size) {
    OK(dryhull_hull_to_bytes(hull, NULL, 0, size));
    void *bytes = malloc(*size);
    OK(dryhull_hull_to_bytes(hull, bytes, *size, size));
    return bytes;
}

bool same_hulls(const DryhullHull *first, const DryhullHull *second) {
    size_t size, other_size;
    void *bytes = bytes_of(first, &size), *other = bytes_of(second, &other_size);
    const bool same = size == other_size && memcmp(bytes, other, size) == 0;
    free(bytes), free(other);
    return same;
}

static void a_hull_goes_to_memory_and_back(void) {
    DryhullHull *baked = bake_tub(), *loaded;
    size_t size, needed = 0;
    void *bytes = bytes_of(baked, &size);
    FAILS(dryhull_hull_to_bytes(baked, bytes, size - 1, &needed), ARGUMENT, "capacity is");
    CHECK(needed == size);
    FAILS(dryhull_hull_to_bytes(baked, NULL, size, &needed), ARGUMENT, "bytes is null");
    FAILS(dryhull_hull_to_bytes(baked, bytes, size, NULL), ARGUMENT, "size is null");
    OK(dryhull_hull_from_bytes(bytes, size, &loaded));
    CHECK(same_hulls(baked, loaded));
    free(bytes);
    dryhull_hull_destroy(baked);
    dryhull_hull_destroy(loaded);
}

static size_t count_threads(void) {
    DIR *tasks = opendir("/proc/self/task");
    size_t count = 0;
    for (struct dirent *task; (task = readdir(tasks));) count += task->d_name[0] != '.';
    closedir(tasks);
    return count;
}

// A thread that has finished its work stays in the list for a moment. One that never ends fails the check.
static void wait_for_threads(size_t count) {
    for (long tries = 0; count_threads() != count; tries++, sched_yield()) CHECK(tries < 5000000);
}

struct Watcher {
    pthread_t caller;
    float done, stop_at;
    size_t reports, threads;
};

static bool watch(void *user, float done) {
    struct Watcher *watcher = user;
    CHECK(pthread_equal(pthread_self(), watcher->caller));
    CHECK(done >= watcher->done && watcher->done < watcher->stop_at);
    watcher->done = done, watcher->reports++, watcher->threads = count_threads();
    return done < watcher->stop_at;
}

static void a_bake_is_followed_and_cancelled_on_the_threads_that_were_asked_for(void) {
    const DryhullMesh mesh = tub_mesh();
    struct Watcher watcher;
    DryhullBakeOptions options = {.struct_size = sizeof options, .cells = 64, .progress = watch, .user = &watcher};
    DryhullHull *hull;
    for (options.thread_count = 1; options.thread_count <= 5; options.thread_count += 4) {
        wait_for_threads(1);
        watcher = (struct Watcher){.caller = pthread_self(), .stop_at = 2};
        OK(dryhull_hull_bake(&mesh, &options, &hull));
        CHECK(watcher.done == 1 && watcher.reports >= 3 && watcher.threads == 1 + options.thread_count);
        dryhull_hull_destroy(hull);
    }
    watcher = (struct Watcher){.caller = pthread_self(), .stop_at = 0.01f};
    FAILS(dryhull_hull_bake(&mesh, &options, &hull), CANCELLED, "cancelled");
    CHECK(hull == NULL && watcher.done < 1);
    wait_for_threads(1);
    options.thread_count = SIZE_MAX;
    FAILS(dryhull_hull_bake(&mesh, &options, &hull), ARGUMENT, "thread_count");
}

static void write_file(const char *name, const char *text) {
    FILE *file = fopen(name, "w");
    CHECK(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static void a_model_file_is_baked_with_its_glass_and_without_its_oar(void) {
    write_file("tub.mtl", "newmtl wood\nKd 0.5 0.3 0.1\nnewmtl glass\nd 0.2\n");
    write_file("tub.obj", "mtllib tub.mtl\n"
                          "v -2 -0.5 -1\nv 2 -0.5 -1\nv 2 -0.5 1\nv -2 -0.5 1\n"
                          "v -2 0.5 -1\nv 2 0.5 -1\nv 2 0.5 1\nv -2 0.5 1\n"
                          "o Oar\nusemtl wood\nf 5 6 7\n"
                          "o Tub\nf 1 2 3 4\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nusemtl glass\nf 4 1 5 8\n");
    const char *ignore[] = {"Oar", "Mast", NULL};
    DryhullModel *model;
    FAILS(dryhull_model_load("missing.glb", NULL, 0, &model), FILE, "missing.glb");
    FAILS(dryhull_model_load("tub.mtl", NULL, 0, &model), FILE, "not a model");
    FAILS(dryhull_model_load("tub.obj", ignore, 2, &model), ARGUMENT, "Mast");
    FAILS(dryhull_model_load("tub.obj", ignore, 3, &model), ARGUMENT, "null");
    CHECK(model == NULL);
    OK(dryhull_model_load("tub.obj", ignore, 1, &model));

    DryhullMesh mesh = {sizeof mesh};
    DryhullBakeOptions options = {.struct_size = sizeof options, .cells = 64};
    DryhullHull *hull;
    OK(dryhull_model_mesh(model, &mesh));
    OK(dryhull_model_translucent(model, &options.translucent, &options.translucent_count));
    CHECK(mesh.index_count == 30 && options.translucent_count == 2 && options.translucent[0] == 8);
    OK(dryhull_hull_bake(&mesh, &options, &hull));
    dryhull_model_destroy(model);
    DryhullHullInfo info = {sizeof info};
    OK(dryhull_hull_info(hull, &info));
    NEAR(info.enclosed_volume, 8, 0.4);
    dryhull_hull_destroy(hull);
}

void test_bakes(void) {
    a_hull_goes_to_memory_and_back();
    a_model_file_is_baked_with_its_glass_and_without_its_oar();
    a_bake_is_followed_and_cancelled_on_the_threads_that_were_asked_for();
}
