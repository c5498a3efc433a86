# Every tests/*/test_*.c is a cmocka program, and every tests/*/test_*.py a unittest module.
# They run from the top of the tree and find the programs under test in $PACMATES_BUILD.

TEST_LIBRARIES := $(LIBRARIES) cmocka vterm
TEST_LAYERS := tests/support client/app client/mazetool client/net client/files client/sound client/term client/view client/model client/input $(SERVER_LAYERS)
C_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/*/test_*.c))
DEPLOY_TESTS := $(wildcard tests/deploy/test_*.py)
ALL_TESTS := $(C_TESTS) $(filter-out $(DEPLOY_TESTS),$(wildcard tests/*/test_*.py))
SUITES ?= $(notdir $(wildcard tests/*))
TESTS := $(filter $(foreach suite,$(SUITES),tests/$(suite)/% $(BUILD)/tests/$(suite)/%),$(ALL_TESTS))
MINIUPNPD := $(BUILD)/miniupnpd/usr/sbin/miniupnpd
SANITIZERS := -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
export PACMATES_BUILD = $(abspath $(BUILD))

# The long tests start first. Most of them wait for a real game, so several can share a core.
LONG_TESTS := $(filter $(BUILD)/tests/simulation/% $(BUILD)/tests/e2e/% tests/e2e/%,$(TESTS))
TEST_JOBS ?= $(shell expr 8 '*' $(CORES))
TEST_SECONDS ?= 600
RUN_TESTS = $(PYTHON) .make/run-tests $(TEST_JOBS) $(TEST_SECONDS)

.PHONY: test test-sanitized test-deploy test-debian13 soak mutate

## test: Install what is missing, and run the tests, TEST_JOBS programs at a time. SUITES picks folders of tests/
test:
	@.make/need build test
	@$(MAKE) $(BRIEFLY) all $(filter $(C_TESTS),$(TESTS))
	@$(RUN_TESTS) $(LONG_TESTS) $(filter-out $(LONG_TESTS),$(TESTS))

## test-sanitized: Run the tests of our C code under AddressSanitizer and UBSan
test-sanitized:
	@$(MAKE) test BUILD=$(BUILD)/sanitized CFLAGS='-O1 -g $(SANITIZERS)' FORTIFY= \
		SUITES='$(filter-out make,$(SUITES))'

## test-deploy: Test the install, the package, HAProxy, ssh guests, and play across homes and LANs
test-deploy:
	@.make/need build test ssh deploy deb
	@$(MAKE) -s $(JOBS) all $(MINIUPNPD) $(BUILD)/tests/unit/test_confine
	@$(RUN_TESTS) $(DEPLOY_TESTS) $(BUILD)/tests/unit/test_confine

# Unpacked and never installed, since its package would make this machine a router.
$(MINIUPNPD):
	@mkdir -p $(BUILD)/miniupnpd
	@cd $(BUILD)/miniupnpd && rm -f *.deb && \
		apt-get download -qq -o APT::Sandbox::User="$$(id -un)" miniupnpd-nftables && dpkg -x *.deb .

## test-debian13: Follow the README in a fresh Debian 13 root. It needs root or sudo
test-debian13:
	@.make/need root
	@tests/deploy/fresh-root '$(DEBIAN_ROOT)' \
		env PACMATES_BUILD='$(PACMATES_BUILD)' SUITES='$(SUITES)' \
		$(PYTHON) -B tests/deploy/follow_readme.py

## soak: Run the simulation for 100 million ticks
soak: $(BUILD)/tests/simulation/test_simulation
	$< 100000000

## mutate: Change the rules and the rooms in MUTATIONS small ways, by SEED, and list what no test notices
MUTATIONS ?= 60
SEED ?= 1
MUTATED ?= $(shell find server/game server/rooms -name '*.[ch]')
MUTATION_TESTS ?= $(wildcard $(patsubst %,tests/%/test_*.c,rules rooms simulation))
mutate:
	@.make/need build test
	@MAKEFLAGS= $(PYTHON) .make/mutate $(BUILD)/mutate $(SEED) $(MUTATIONS) $(MUTATED) -- \
		$(MUTATION_TESTS:%.c=build/%)

$(BUILD)/obj/tests/%.o: WARNINGS := -Wall -Wextra

# A test links the files beside it that are not tests themselves, as its helpers.
test_helpers = $(patsubst %.c,$(BUILD)/obj/%.o,$(filter-out $1test_%,$(wildcard $1*.c)))
$(C_TESTS): $(BUILD)/%: $(BUILD)/obj/%.o $$(call test_helpers,$$(dir $$*)) $(call layers,$(TEST_LAYERS))
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(call library_links,$(TEST_LIBRARIES)) -lutil $(TEST_LINK_FLAGS)

$(BUILD)/tests/rooms/test_allocation: TEST_LINK_FLAGS := -Wl,--wrap=calloc,--wrap=realloc
$(BUILD)/tests/rooms/test_leaks: TEST_LINK_FLAGS := -Wl,--wrap=calloc,--wrap=realloc,--wrap=free
$(BUILD)/tests/rooms/test_replay: TEST_LINK_FLAGS := -Wl,--wrap=game_init,--wrap=game_step
$(BUILD)/tests/unit/test_server_descriptors: TEST_LINK_FLAGS := -Wl,--wrap=getrlimit,--wrap=setrlimit
