#include "llvmpipe/ids.h"

#include "core/base/memory.h"

#include <stdlib.h>

static const char SHADER[] = "layout(location = 1) uniform uint piece;\n"
                             "out uint id;\n"
                             "void main() { id = piece; }\n";

PeerIds peer_ids_create(int width, int height) {
    return (PeerIds){target_create(width, height, 0, GL_R16UI),
                     gl_program(GEOMETRY_BARE_SHADER, (const char *[]){SHADER, NULL}),
                     memory_alloc((size_t)width * (size_t)height, sizeof(uint16_t))};
}

void peer_ids_destroy(const PeerIds *peer) {
    target_destroy(&peer->target);
    glDeleteProgram(peer->program);
    free(peer->ids);
}

void peer_ids_draw(const PeerIds *peer, Geometry *geometry, const Pose *pose, const Camera *camera,
                   bool near_first) {
    geometry_cull(geometry, pose, camera, (Casters){0, pose->film->piece_count});
    if (near_first)
        geometry_sort_near_first(geometry);
    target_begin(&peer->target);
    glClearBufferuiv(GL_COLOR, 0, (const GLuint[4]){0});
    glUseProgram(peer->program);
    glBindVertexArray(geometry->arrays[VERTICES_BARE]);
    for (int k = 0; k < geometry->placed_count; k++) {
        glUniform1ui(1, (GLuint)geometry->placed[k].piece + 1);
        geometry_draw(geometry, VERTICES_BARE, &geometry->placed[k]);
    }
    glReadPixels(0, 0, camera->width, camera->height, GL_RED_INTEGER, GL_UNSIGNED_SHORT, peer->ids);
}
