# Every tests/fuzz/fuzz_NAME.c is a libFuzzer target, seeded from tests/fuzz/samples/NAME/.

FUZZ_SECONDS ?= 300
FUZZ_NAMES := $(patsubst tests/fuzz/fuzz_%.c,%,$(wildcard tests/fuzz/fuzz_*.c))
FUZZ_LAYERS := tests/support client/term client/view client/model client/input client/mazetool $(filter-out server/app server/net server/store,$(SERVER_LAYERS))
FUZZ_BUILD := $(BUILD)/fuzz

.PHONY: fuzz $(addprefix fuzz-,$(FUZZ_NAMES))

## fuzz: Fuzz each reader for FUZZ_SECONDS
fuzz: $(addprefix fuzz-,$(FUZZ_NAMES))

## fuzz-NAME: Fuzz one, from tests/fuzz/fuzz_NAME.c
$(addprefix fuzz-,$(FUZZ_NAMES)): fuzz-%:
	@.make/need build fuzz
	@$(MAKE) -s $(JOBS) $(FUZZ_BUILD)/fuzz_$* BUILD=$(FUZZ_BUILD) CC=clang FORTIFY= \
		CFLAGS='-O1 -g -fsanitize=fuzzer-no-link $(SANITIZERS)'
	@mkdir -p $(FUZZ_BUILD)/corpus/$*
	$(FUZZ_BUILD)/fuzz_$* -max_total_time=$(FUZZ_SECONDS) -timeout=10 -verbosity=0 \
		-print_final_stats=1 -artifact_prefix=$(FUZZ_BUILD)/$*- \
		$(FUZZ_BUILD)/corpus/$* tests/fuzz/samples/$*

$(BUILD)/fuzz_%: $(BUILD)/obj/tests/fuzz/fuzz_%.o $(call layers,$(FUZZ_LAYERS))
	$(LINK) -fsanitize=fuzzer -o $@ $^ $(call library_links,$(LIBRARIES))
