// The inner loop of yuv_from_rgba().
#pragma once

#include "core/simd/kernel.h"
#include "output/codec/video.h"

typedef void YuvKernel(YuvPlanes planes, const uint8_t *rgba, int width, int height);
KERNEL_DECLARE(YuvKernel, yuv_convert);
