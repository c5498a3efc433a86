# Every tests/*/test_*.c is a cmocka program, and every tests/e2e/test_*.py a unittest module.
# They run from the top of the tree and find the programs under test in $PACMATES_BUILD.

TEST_LIBRARIES := $(LIBRARIES) cmocka vterm
TEST_LAYERS := tests/support client/app client/mazetool client/net client/term client/view client/model client/input $(SERVER_LAYERS)
C_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/*/test_*.c))
PYTHON_TESTS := $(wildcard tests/e2e/test_*.py)
SANITIZERS := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
export PACMATES_BUILD = $(abspath $(BUILD))

.PHONY: test test-sanitized run-tests soak

test:
	@.make/need build test
	@$(MAKE) -s $(JOBS) all $(C_TESTS)
	@$(MAKE) -s run-tests

test-sanitized:
	@$(MAKE) test BUILD=$(BUILD)/sanitized CFLAGS='-O1 -g $(SANITIZERS)' FORTIFY=

run-tests:
	@failed=; \
	for test in $(C_TESTS); do echo "== $$test"; $$test || failed="$$failed $$test"; done; \
	for test in $(PYTHON_TESTS); do echo "== $$test"; $(PYTHON) -B $$test || failed="$$failed $$test"; done; \
	if [ -n "$$failed" ]; then echo "FAILED:$$failed"; exit 1; fi; echo "All tests passed."

soak: $(BUILD)/tests/simulation/test_simulation
	$< 100000000

$(BUILD)/obj/tests/%.o: WARNINGS := -Wall -Wextra

# A test links the files beside it that are not tests themselves, as its helpers.
test_helpers = $(patsubst %.c,$(BUILD)/obj/%.o,$(filter-out $1test_%,$(wildcard $1*.c)))
$(C_TESTS): $(BUILD)/%: $(BUILD)/obj/%.o $$(call test_helpers,$$(dir $$*)) $(call layers,$(TEST_LAYERS))
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(call library_links,$(TEST_LIBRARIES)) -lutil -lm $(TEST_LINK_FLAGS)

$(BUILD)/tests/rooms/test_allocation: TEST_LINK_FLAGS := -Wl,--wrap=calloc,--wrap=realloc
