# The checks that every build gives the same bits. See docs/exactness.md.

# All that makes pixels and samples. It needs no libav, so it is easy to build for another machine.
EXACT_MODULES := base math film score load speech text shape pose raster shade render sound
EXACT_OBJECTS := $(call objects,$(filter $(EXACT_MODULES:%=src/%/%) src/media/yuv%,$(SOURCES)))
WIDE_KERNELS.x86_64 += tests/math/operations_kernel.c

.PHONY: exact golden

# ONLY names some of the matrix's builds.
exact:
	@BUILD=$(BUILD) $(PYTHON) scripts/check_exact.py $(ONLY)

golden: $(BUILD)/tests/exact/hashes
	$< vector 1 forward >$(BUILD)/golden.txt
	mv $(BUILD)/golden.txt tests/exact/golden.txt

everything: $(BUILD)/tests/exact/hashes

$(BUILD)/tests/exact/hashes: $(call objects,tests/exact/hashes.c tests/exact/goldens.c) $(EXACT_OBJECTS)
	$(call link)

$(BUILD)/tests/exact/lanes: $(call objects,tests/math/test_lanes.c tests/math/operations_kernel.c)
	$(call link,-lcmocka)

$(BUILD)/tests/exact/test_golden: $(call objects,tests/exact/goldens.c) $(EXACT_OBJECTS)
$(BUILD)/tests/math/test_lanes: $(call objects,tests/math/operations_kernel.c)
