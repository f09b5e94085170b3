# Plain `make` builds build/dowel and installs nothing. ./bootstrap installs the packages.
#
#   make film     renders film.yaml to out/film.mp4
#   make review   writes out/review/, a page for checking the film against its score
#   make test     runs the quick tests, or every test of the files in TESTS
#   make judges   runs the rest: the slow tests and the outside judges; `make test-all` runs both
#   make exact    checks that every build gives the same bits; `make golden` rewrites their hashes
#   make sanitize runs the tests under ASan and UBSan, and a render under TSan
#   make fuzz     runs the libFuzzer targets; `make random` renders seeded random films
#   make mutants  counts the proof's right verdicts on broken and harmlessly changed films
#   make rescored conforms two films to seeded scores, and proves each result
#   make scenes   directs seeded scenes with actions, and checks their poses; ARGS=--help says more
#   make light    compares the light of final and master with a reference path tracer
#   make bench    runs the benchmarks; ARGS=--help lists their parts
#   make pictures redraws the pictures of materials, qualities and sheets in docs/images/
#   make lint     checks format, includes, libm calls, and runs the linters
#   make format   formats the C, Python and JavaScript sources in place
#   make install  installs under PREFIX; docs/install.md has uninstall, dist, deb and distcheck
#
# V=1 shows each command in full.
BUILD ?= build
CFLAGS ?= -O2 -g
# The system's own Python is the one that has its packages.
PYTHON ?= $(or $(wildcard /usr/bin/python3),python3)

PACKAGES := libavcodec libavformat libavutil yaml-0.1 libxxhash libebur128 libutf8proc libpng
# No fused or reordered arithmetic: every build must give the same bits.
# gcc 12 drops the rounding in (double)(float)x when it pairs two such statements in a vector.
EXACT := -ffp-contract=off -fno-fast-math -fno-math-errno -fno-tree-slp-vectorize
DOWEL_CFLAGS := -std=c11 -D_POSIX_C_SOURCE=200809L -Wall -Wextra -Wshadow -pthread -Isrc $(EXACT) \
	$(shell pkg-config --cflags $(PACKAGES))
LIBS := $(shell pkg-config --libs $(PACKAGES)) -lcsv -lflite_usenglish -lflite_cmulex -lflite -lm -pthread

# A *_kernel.c is compiled twice: as plain C that stays scalar, and for the machine's vectors.
# -g gives the plain one lines alone, since tracking each lane's variables triples its compile time.
SCALAR_CFLAGS := -fno-tree-vectorize $(if $(filter -g,$(CFLAGS)),-g1)
MACHINE := $(firstword $(subst -, ,$(shell $(CC) -dumpmachine)))
VECTOR_CFLAGS.x86_64 := -mavx2 -DSIMD_AVX2
VECTOR_CFLAGS.aarch64 := -DSIMD_NEON
VECTOR_CFLAGS := $(VECTOR_CFLAGS.$(MACHINE))
# gcc 12 for aarch64 crashes when it vectorizes nested loops that take fmax() or fmin().
DOWEL_CFLAGS += $(if $(filter aarch64,$(MACHINE)),-fno-tree-vectorize)
# Those that light a run or develop a row are compiled for x86-64's wider vectors as well.
WIDE_CFLAGS := -mavx512f -mavx512dq -mavx512vl -DSIMD_AVX512
WIDE_KERNELS.x86_64 := $(patsubst %,src/render/%_kernel.c,occlusion/near_occlusion ambient/pass_rays ambient/irradiance \
	material/carving material/marks material/material post/tonemap shade/interpolation shade/light \
	shade/light_samples shade/sky shadow/shadow)
objects = $(patsubst %.c,$(BUILD)/%.o,$(1)) \
	$(patsubst %.c,$(BUILD)/%.wide.o,$(filter $(WIDE_KERNELS.$(MACHINE)),$(1))) \
	$(if $(VECTOR_CFLAGS),$(patsubst %.c,$(BUILD)/%.vector.o,$(filter %_kernel.c,$(1))))

SOURCES := $(sort $(wildcard src/*/*/*.c))
CLI_OBJECTS := $(call objects,$(filter src/cli/%,$(SOURCES)))
CORE_OBJECTS := $(call objects,$(filter-out src/cli/%,$(SOURCES)))
SUPPORT_OBJECTS := $(call objects,$(wildcard tests/support/*.c))
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(sort $(wildcard tests/*/test_*.c tests/*/*/test_*.c)))
BENCHMARKS := $(patsubst %.c,$(BUILD)/%,$(sort $(wildcard bench/*.c)))
SAMPLED := $(BUILD)/bench/sampled

BRIEFLY = $(if $(V),,@echo '  $@';)
link = $(BRIEFLY) $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(1) $(LIBS)
compile = $(BRIEFLY) mkdir -p $(@D) && $(CC) $(CFLAGS) $(DOWEL_CFLAGS) $(1) -MMD -MP -c -o $@ $<

.PHONY: all everything film proof review pictures mutants rescored scenes bench lint format clean
.PHONY: test judges test-all test-programs
.SECONDARY:
.DELETE_ON_ERROR:

all: $(BUILD)/dowel
test-programs: all $(UNIT_TESTS)
	@:
everything: test-programs $(BENCHMARKS) $(SAMPLED)

proof: all
	$(BUILD)/dowel proof

film: all
	$(BUILD)/dowel render

review: all
	$(BUILD)/dowel review

pictures: all
	BUILD=$(BUILD) scripts/cover_picture
	BUILD=$(BUILD) scripts/material_pictures
	BUILD=$(BUILD) scripts/shape_pictures
	BUILD=$(BUILD) scripts/quality_picture
	BUILD=$(BUILD) scripts/sheet_pictures
	BUILD=$(BUILD) scripts/figure_picture
	BUILD=$(BUILD) scripts/face_pictures
	BUILD=$(BUILD) $(PYTHON) scripts/guide_pictures.py

# MARKERS chooses tests by the markers in pyproject.toml. npm has the glTF validator.
test: MARKERS = $(if $(TESTS),,not slow and not judge)
judges: MARKERS = $(if $(TESTS),,slow or judge)
judges test-all: | node_modules
# The build goes on past a failure, which then fails the tests that need it.
test judges test-all:
	-@$(MAKE) --no-print-directory --keep-going test-programs
	@BUILD=$(BUILD) $(PYTHON) -m pytest -qq -n $(or $(JOBS),logical) -m '$(MARKERS)' $(ARGS) $(TESTS)

mutants: all
	@BUILD=$(abspath $(BUILD)) $(PYTHON) tests/cli/mutants.py $(or $(COUNT),500) $(or $(FIRST),0)

rescored: all
	@BUILD=$(abspath $(BUILD)) $(PYTHON) tests/cli/rescored.py $(or $(COUNT),100) $(or $(FIRST),0)

scenes: all
	@BUILD=$(abspath $(BUILD)) $(PYTHON) tests/cli/scene_runner.py $(or $(COUNT),300) $(or $(FIRST),0) $(ARGS)

bench: all $(BENCHMARKS) $(SAMPLED) $(BUILD)/tests/reference/compare
	@BUILD=$(BUILD) PYTHON=$(PYTHON) bench/run $(ARGS)

lint: $(CORE_OBJECTS) $(CLI_OBJECTS) | node_modules
	@PYTHON=$(PYTHON) scripts/lint '$(DOWEL_CFLAGS) -Itests -Ibench' '$(VECTOR_CFLAGS)' $^

format: | node_modules
	@clang-format -i $(wildcard src/*/*/*.[ch] tests/*/*.[ch] tests/*/*/*.[ch] bench/*.[ch] bench/*/*.[ch] schema/*.c)
	black --quiet .
	npx --no -- prettier --log-level warn --write src/review/page eslint.config.mjs

node_modules: package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund
	@touch $@

clean:
	rm -rf $(BUILD)

$(BUILD)/dowel: $(CLI_OBJECTS) $(BUILD)/libdowel.a
	$(call link)

$(UNIT_TESTS): %: %.o $(BUILD)/libsupport.a $(BUILD)/libdowel.a
	$(call link,-lcmocka)

# Only the benchmarks named peer_* link OpenGL or Embree.
EMBREE := -l$(notdir $(lastword $(sort $(wildcard /usr/include/embree[34]))))
$(BENCHMARKS): %: %.o $(BUILD)/libbench.a $(BUILD)/libdowel.a
	$(call link,$(if $(filter peer_rays,$(@F)),$(EMBREE),$(if $(filter peer_%,$(@F)),-lEGL -lGL)))

# The program with a sampling timer, and a map from its addresses to its files.
$(SAMPLED): $(BUILD)/bench/sampler/sampler.o $(CLI_OBJECTS) $(CORE_OBJECTS)
	$(call link,-Xlinker -Map=$@.map -ldl)

$(BUILD)/libdowel.a: $(CORE_OBJECTS)
$(BUILD)/libsupport.a: $(SUPPORT_OBJECTS)
$(BUILD)/libbench.a: $(patsubst %.c,$(BUILD)/%.o,$(wildcard bench/common/*.c bench/llvmpipe/*.c))
# Appended to a new archive, not replaced in an old one: two modules may have a file of one name.
$(BUILD)/%.a:
	@rm -f $@
	$(BRIEFLY) $(AR) qcs $@ $^

# Cache entries and shares are keyed by a hash of the sources, which only one object holds.
FIGURES := $(sort $(wildcard figures/*.yaml))
HASHED := Makefile $(FIGURES) $(sort $(wildcard src/*/*/*.[ch] src/*/*/*.ttf))
SOURCE_HASH = $(firstword $(shell sha256sum $(HASHED) | sha256sum))
$(BUILD)/src/output/sequence/build.o: $(HASHED)
$(BUILD)/src/output/sequence/build.o lint: private DOWEL_CFLAGS += -DSOURCE_HASH=$(SOURCE_HASH)
# The review's page is embedded. Its folder is a prerequisite so that a removed file is noticed.
COMMA := ,
PAGE := $(sort $(filter-out %~,$(wildcard src/review/page/*.*)))
$(BUILD)/src/review/site/site.o: $(PAGE) $(wildcard src/review/page)
$(BUILD)/src/review/site/site.o lint: private DOWEL_CFLAGS += -DPAGE_NAMES=$(subst $() ,$(COMMA),$(notdir $(PAGE)))
# So are the figures that a film can include by name.
$(BUILD)/src/load/source/library.o: $(FIGURES) $(wildcard figures)
$(BUILD)/src/load/source/library.o lint: private DOWEL_CFLAGS += -DFIGURE_NAMES=$(subst $() ,$(COMMA),$(FIGURES:figures/%.yaml=%))
$(BUILD)/src/core/text/lettering.o: $(wildcard src/core/text/*.ttf)
$(BUILD)/bench/llvmpipe/programs.o: $(wildcard bench/llvmpipe/*.glsl)
# stb's JPEG writer shifts bits out of an int.
$(BUILD)/src/output/codec/jpeg.o: DOWEL_CFLAGS += -fwrapv
$(BUILD)/tests/%.o: DOWEL_CFLAGS += -Itests
$(BUILD)/bench/%.o: DOWEL_CFLAGS += -Ibench
$(BUILD)/%_kernel.o: DOWEL_CFLAGS += $(SCALAR_CFLAGS)
$(BUILD)/%.o: %.c Makefile
	$(call compile)
$(BUILD)/%.wide.o: %.c Makefile
	$(call compile,$(WIDE_CFLAGS))
$(BUILD)/%.vector.o: %.c Makefile
	$(call compile,$(VECTOR_CFLAGS))

include $(wildcard tests/*/rules.mk packaging/rules.mk schema/rules.mk)
-include $(wildcard $(BUILD)/*/*/*/*.d $(BUILD)/*/*/*.d $(BUILD)/*/*.d)
