# `make random` draws COUNT random films from the seed FIRST under the sanitizers, JOBS at a time.
# `make -s random-film SEED=N` prints one. See docs/internals/testing.md.
RANDOM_RUN := tests/random/run
RANDOM_OBJECTS := $(call objects,$(filter-out %/run.c tests/random/test_%,$(wildcard tests/random/*.c)))

.PHONY: random random-film
random:
	@$(MAKE) $(SANITIZED_MAKE) $(SANITIZED)/$(RANDOM_RUN)
	$(SANITIZED)/$(RANDOM_RUN) $(or $(FIRST),0) $(or $(COUNT),10000) $(JOBS)

random-film: $(BUILD)/$(RANDOM_RUN)
	@$< $(SEED)

everything: $(BUILD)/$(RANDOM_RUN)
$(BUILD)/$(RANDOM_RUN): %: %.o $(RANDOM_OBJECTS) $(BUILD)/libsupport.a $(BUILD)/libdowel.a
	$(call link,-lcmocka)

# The libraries come first in a test's prerequisites, so they are given again after these objects.
RANDOM_TESTS := $(filter $(BUILD)/tests/random/%,$(UNIT_TESTS))
$(RANDOM_TESTS): $(RANDOM_OBJECTS)
$(RANDOM_TESTS): private LIBS := $(BUILD)/libsupport.a $(BUILD)/libdowel.a -lcmocka $(LIBS)
