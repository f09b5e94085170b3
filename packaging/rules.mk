# Installing and packaging: see docs/install.md. The scripts read these from the environment.
PREFIX ?= /usr/local
PACKAGING := install uninstall dist deb distcheck
.PHONY: $(PACKAGING)
$(PACKAGING): export BUILD := $(BUILD)
$(PACKAGING): export PREFIX := $(PREFIX)

install: all
	@scripts/install

uninstall:
	@scripts/install --remove

dist:
	@scripts/dist

deb: all
	@scripts/deb

distcheck:
	@$(PYTHON) tests/cli/distcheck.py

$(BUILD)/src/cli/commands/new.o: $(wildcard src/cli/commands/starter/* schema/film.schema.json)
