C_FILES := $(shell find common protocol server client tests -name '*.[ch]' | sort)
C_SOURCES := $(filter %.c,$(C_FILES))
PROGRAM_SOURCES := $(filter-out tests/%,$(C_SOURCES))
PYTHON_FILES := $(shell find docs tests -name '*.py' | sort)
PYTHON_SCRIPTS := .make/check-calls .make/mutate .make/run-tests
TIDY_TARGETS := $(addprefix tidy/,$(C_SOURCES))
LINT_STEPS := lint-format lint-includes lint-calls lint-python lint-warnings lint-musl lint-tidy

.PHONY: lint $(LINT_STEPS) $(TIDY_TARGETS) format

## lint: Install what is missing, and run all the checks below
lint:
	@.make/need build test lint bench
	@$(MAKE) -s -k $(JOBS) $(LINT_STEPS)
	@echo "Lint is clean."

## lint-format: Check the layout of the C files
lint-format:
	@clang-format --dry-run --Werror $(C_FILES)

## lint-includes: Check that includes run one way
lint-includes:
	@.make/check-includes

## lint-calls: Refuse circles of calls, and names defined twice
lint-calls: $(PROGRAM_SOURCES:%.c=$(BUILD)/obj/%.o)
	@$(PYTHON) .make/check-calls $(BUILD)/obj $^

## lint-python: Run flake8 and mypy
lint-python:
	@$(PYTHON) -m flake8 $(PYTHON_FILES) $(PYTHON_SCRIPTS)
	@$(PYTHON) -m mypy --strict --scripts-are-modules --no-error-summary --cache-dir $(BUILD)/mypy \
		$(filter-out tests/%,$(PYTHON_FILES)) $(PYTHON_SCRIPTS)

## lint-warnings: Build with gcc and with clang, with warnings as errors
lint-warnings:
	@$(MAKE) -s all BUILD=$(BUILD)/strict-gcc CC=gcc CFLAGS='-O2 -Werror'
	@$(MAKE) -s all BUILD=$(BUILD)/strict-clang CC=clang CFLAGS='-O0 -Werror'

# The libraries' headers come from the system, after musl's own. Without _GNU_SOURCE, musl also
# hides calls that macOS lacks, such as memrchr. The tests are for Linux, and may use those.
MUSL = musl-gcc -fsyntax-only -Werror=implicit-function-declaration $(LANGUAGE) \
       -idirafter /usr/include -idirafter $(BUILD)/musl
## lint-musl: Compile against musl's headers, the programs with no GNU extensions
lint-musl:
	@# Some of OpenSSL's and the kernel's headers stand among glibc's own, which must stay out of sight.
	@mkdir -p $(BUILD)/musl && ln -sf $(addprefix /usr/include/$$(gcc -print-multiarch)/,openssl asm) $(BUILD)/musl/
	@$(MUSL) -D_DEFAULT_SOURCE $(PROGRAM_SOURCES)
	@$(MUSL) $(FEATURES) $(call library_flags,libtcod) $(filter tests/%,$(C_SOURCES))

## lint-tidy: Run clang-tidy on the files that changed since it last passed them
lint-tidy: $(C_SOURCES:%.c=$(BUILD)/tidy/%.passed)

## tidy/FILE: The same for one file, such as tidy/server/main.c
$(TIDY_TARGETS): tidy/%.c: $(BUILD)/tidy/%.passed

TIDY_FLAGS = $(LANGUAGE) $(FEATURES) $(call library_flags,libtcod)
$(BUILD)/tidy/%.passed: %.c .clang-tidy
	@mkdir -p $(@D)
	@$(CC) $(TIDY_FLAGS) -MM -MP -MT $@ -MF $(@:.passed=.d) $<
	@report=$$(clang-tidy --quiet $< -- $(TIDY_FLAGS) 2>&1) || { echo "$$report"; exit 1; }
	@touch $@

## format: Lay the C files out with clang-format
format:
	@clang-format -i $(C_FILES)

-include $(wildcard $(C_SOURCES:%.c=$(BUILD)/tidy/%.d))
