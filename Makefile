# Plain `make` builds build/dowel and installs nothing. ./bootstrap installs the packages.
BUILD ?= build
CFLAGS ?= -O2 -g

PACKAGES := libavcodec libavformat libavutil yaml-0.1 libxxhash
# No fused or reordered arithmetic: every build must give the same bits.
EXACT := -ffp-contract=off -fno-fast-math -fno-math-errno
DOWEL_CFLAGS := -std=c11 -D_POSIX_C_SOURCE=200809L -Wall -Wextra -Wshadow -pthread -Isrc $(EXACT) \
	$(shell pkg-config --cflags $(PACKAGES))
LIBS := $(shell pkg-config --libs $(PACKAGES)) -lflite_usenglish -lflite_cmulex -lflite -lm -pthread

SOURCES := $(sort $(wildcard src/*/*.c))
CLI_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(filter src/cli/%,$(SOURCES)))
CORE_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(filter-out src/cli/%,$(SOURCES)))
SUPPORT_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/support/*.c))
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(sort $(wildcard tests/*/test_*.c)))

.PHONY: all clean
.SECONDARY:
all: $(BUILD)/dowel

$(BUILD)/dowel: $(CLI_OBJECTS) $(BUILD)/libdowel.a
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBS)

$(BUILD)/libdowel.a: $(CORE_OBJECTS)
	rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/libsupport.a: $(SUPPORT_OBJECTS)
	rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/tests/%.o: DOWEL_CFLAGS += -Itests
$(BUILD)/%.o: %.c Makefile
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(DOWEL_CFLAGS) -MMD -MP -c -o $@ $<

$(UNIT_TESTS): %: %.o $(BUILD)/libsupport.a $(BUILD)/libdowel.a
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ -lcmocka $(LIBS)

clean:
	rm -rf $(BUILD)

-include $(wildcard $(BUILD)/*/*/*.d $(BUILD)/*/*.d)
