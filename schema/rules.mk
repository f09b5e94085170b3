# `make tables` writes the JSON Schema and the manual's reference from the tables of fields.
# `make format` does so too, and a test fails when either is out of date.
DUMP := $(BUILD)/schema/dump

.PHONY: tables
format: tables
tables: $(DUMP)
	@$(DUMP) | $(PYTHON) schema/generate.py

test-programs: $(DUMP)
$(DUMP): %: %.o $(BUILD)/libdowel.a
	$(call link)
