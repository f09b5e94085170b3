// RGB to the Y'CbCr of video: BT.709, limited range, 4:2:0. swscale's result changes with the CPU.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint8_t *luma, *blue, *red;
    int luma_stride, chroma_stride; // bytes from one row to the next
} YuvPlanes;

// `rgba` has four bytes a pixel and no padding. Width and height are even. A chroma sample lies on
// its left column and midway between its two rows, which is the siting that H.264 calls "left".
// `scalar` forbids vector instructions, and changes no byte.
void yuv_from_rgba(YuvPlanes planes, const uint8_t *rgba, int width, int height, bool scalar);
