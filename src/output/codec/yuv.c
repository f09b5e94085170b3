
#include "output/codec/yuv_kernel.h"

#include <assert.h>

void yuv_from_rgba(YuvPlanes planes, const uint8_t *rgba, int width, int height, bool scalar) {
    assert(width % 2 == 0 && height % 2 == 0);
    KERNEL_CHOOSE(yuv_convert, scalar || !kernel_has_vectors())(planes, rgba, width, height);
}
