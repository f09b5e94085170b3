# Builds with clang's sanitizers, each in a folder of its own. See docs/internals/testing.md.
TRACEABLE := -gline-tables-only -fno-omit-frame-pointer
SANITIZERS := $(TRACEABLE) -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
SANITIZED ?= build/sanitize
RACES ?= build/races
CLANG_MAKE = --no-print-directory CC=clang
SANITIZED_MAKE = $(CLANG_MAKE) BUILD=$(SANITIZED) CFLAGS='-O2 -Werror $(SANITIZERS)'

.PHONY: sanitize sanitize-quick races

sanitize: races
	@$(MAKE) $(SANITIZED_MAKE) test-all

sanitize-quick: SANITIZED = build/sanitize-quick
sanitize-quick:
	@$(MAKE) $(SANITIZED_MAKE) PLAIN_SCALARS=1 MARKERS='not unsanitized' test-all

# Unoptimized, since the build takes longer than the renders.
races:
	@$(MAKE) $(CLANG_MAKE) BUILD=$(RACES) CFLAGS='-O0 $(TRACEABLE) -fsanitize=thread' all
	@tests/sanitize/races.sh $(RACES)/dowel

# The scalar kernels take a third of a sanitized build's time, and share the vector ones' source.
ifdef PLAIN_SCALARS
$(BUILD)/%_kernel.o: DOWEL_CFLAGS += -fno-sanitize=all
endif
