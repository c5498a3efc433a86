# Every tests/fuzz/fuzz_NAME.c is a libFuzzer target, seeded from tests/fuzz/samples/NAME/.

FUZZ_SECONDS ?= 300
FUZZ_LIMIT = -max_total_time=$(FUZZ_SECONDS)
FUZZ_CORPUS = $(FUZZ_BUILD)/corpus
FUZZ_NAMES := $(patsubst tests/fuzz/fuzz_%.c,%,$(wildcard tests/fuzz/fuzz_*.c))
FUZZ_LAYERS := tests/support client/guest client/net client/files client/term client/view client/model client/input client/mazetool $(filter-out server/app server/store,$(SERVER_LAYERS))
FUZZ_BUILD := $(BUILD)/fuzz

.PHONY: fuzz test-fuzz $(addprefix fuzz-,$(FUZZ_NAMES))

## fuzz: Fuzz each reader for FUZZ_SECONDS
fuzz: $(addprefix fuzz-,$(FUZZ_NAMES))

## test-fuzz: Run each reader on its samples, and on a few thousand seeded changes to them
test-fuzz:
	@rm -rf $(FUZZ_BUILD)/fresh-corpus
	@$(MAKE) -s fuzz FUZZ_LIMIT='-seed=1 -runs=3000' FUZZ_CORPUS=$(FUZZ_BUILD)/fresh-corpus

## fuzz-NAME: Fuzz one, from tests/fuzz/fuzz_NAME.c
$(addprefix fuzz-,$(FUZZ_NAMES)): fuzz-%:
	@.make/need build fuzz
	@$(MAKE) -s $(JOBS) $(FUZZ_BUILD)/fuzz_$* BUILD=$(FUZZ_BUILD) CC=clang FORTIFY= \
		CFLAGS='-O1 -g -fsanitize=fuzzer-no-link $(SANITIZERS)'
	@mkdir -p $(FUZZ_CORPUS)/$*
	$(FUZZ_BUILD)/fuzz_$* $(FUZZ_LIMIT) -timeout=10 -verbosity=0 -print_funcs=0 \
		-print_final_stats=1 -artifact_prefix=$(FUZZ_BUILD)/$*- \
		$(FUZZ_CORPUS)/$* tests/fuzz/samples/$*

$(BUILD)/fuzz_%: $(BUILD)/obj/tests/fuzz/fuzz_%.o $(call layers,$(FUZZ_LAYERS))
	$(LINK) -fsanitize=fuzzer -o $@ $^ $(call library_links,$(LIBRARIES))
