# Builds with clang's sanitizers, each in a folder of its own. See docs/checkers.md.
TRACEABLE := -gline-tables-only -fno-omit-frame-pointer
SANITIZERS := $(TRACEABLE) -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
SANITIZED ?= build/sanitize
RACES ?= build/races
CLANG_MAKE = --no-print-directory CC=clang SANITIZE=
SANITIZED_MAKE = $(CLANG_MAKE) BUILD=$(SANITIZED) CFLAGS='-O2 -Werror $(SANITIZERS)'

.PHONY: sanitize races

sanitize: races
	@$(MAKE) $(SANITIZED_MAKE) test

# Unoptimized, since the build takes longer than the renders.
races:
	@$(MAKE) $(CLANG_MAKE) BUILD=$(RACES) CFLAGS='-O0 $(TRACEABLE) -fsanitize=thread' all
	@tests/sanitize/races.sh $(RACES)/dowel

# `make test SANITIZE=1` runs most programs sanitized, and those in plain.txt as usual.
ifneq ($(SANITIZE),)
SANITIZED := build/sanitize-quick
listed = $(shell sed -n 's/^$(1) *//p' tests/sanitize/plain.txt)
TESTS = $(call listed,only) $(call listed,also) BUILD=$(SANITIZED) $(filter-out $(call listed,only),\
	$(sort $(wildcard tests/*/test_*.py)) $(sort $(wildcard tests/*/test_*.c tests/*/*/test_*.c)))

.PHONY: sanitized-programs
test: sanitized-programs
sanitized-programs:
	@$(MAKE) $(SANITIZED_MAKE) PLAIN_SCALARS=1 test-programs
endif

# The scalar kernels take a third of a sanitized build's time, and share the vector ones' source.
ifdef PLAIN_SCALARS
$(BUILD)/%_kernel.o: DOWEL_CFLAGS += -fno-sanitize=all
endif
