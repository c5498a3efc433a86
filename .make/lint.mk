C_FILES := $(shell find common protocol server client tests -name '*.[ch]' | sort)
PYTHON_FILES := $(shell find docs tests -name '*.py' | sort)
TIDY_TARGETS := $(addprefix tidy/,$(filter %.c,$(C_FILES)))

.PHONY: lint format $(TIDY_TARGETS)

lint:
	@.make/need build test lint bench
	@clang-format --dry-run --Werror $(C_FILES)
	@.make/check-includes
	@$(PYTHON) -m flake8 $(PYTHON_FILES)
	@$(PYTHON) -m mypy --strict --cache-dir $(BUILD)/mypy $(filter-out tests/%,$(PYTHON_FILES))
	@$(MAKE) -s $(JOBS) all BUILD=$(BUILD)/strict-gcc CC=gcc CFLAGS='-O2 -Werror'
	@$(MAKE) -s $(JOBS) all BUILD=$(BUILD)/strict-clang CC=clang CFLAGS='-O2 -Werror'
	@$(MAKE) -s -k $(JOBS) $(TIDY_TARGETS)
	@echo "Lint is clean."

$(TIDY_TARGETS): tidy/%:
	@report=$$(clang-tidy --quiet $* -- $(LANGUAGE) $(call library_flags,libtcod) 2>&1) || \
		{ echo "$$report"; exit 1; }

format:
	@clang-format -i $(C_FILES)
