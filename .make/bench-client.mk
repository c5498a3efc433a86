# The client's CPU and terminal traffic, in the lobby and in play. It takes about 90 s.

.PHONY: bench-client

bench-client:
	@.make/need build test
	@$(MAKE) -s $(JOBS) all $(BUILD)/tests/bench/bench_client
	@$(BUILD)/tests/bench/bench_client

$(BUILD)/tests/bench/bench_client: $(addprefix $(BUILD)/obj/tests/,bench/bench_client.o e2e/stage.o e2e/tty.o) \
                                   $(call layers,tests/support $(COMMON_LAYERS))
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(call library_links,cmocka vterm libutf8proc) -lutil
