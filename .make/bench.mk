# `make bench` runs every benchmark in turn. The search's and the client's have their own files.

BENCHMARKS := bench-server bench-step bench-search bench-bots bench-client
GAME_LAYERS := server/game $(MAZE_LAYERS) $(COMMON_LAYERS)

.PHONY: bench bench-server bench-step bench-bots

bench:
	@failed=; for name in $(BENCHMARKS); do \
		echo "== $$name"; $(MAKE) -s $$name || failed="$$failed $$name"; done; \
	[ -z "$$failed" ] || { echo "Short of its aims:$$failed"; exit 1; }

# PARTS picks some of: cost capacity idle churn
bench-server:
	@.make/need build bench
	@$(MAKE) -s $(JOBS) $(addprefix $(BUILD)/,pacmates-server floor load)
	@$(PYTHON) -B tests/bench/bench_server.py $(PARTS)

$(BUILD)/floor $(BUILD)/load: $(BUILD)/%: $(BUILD)/obj/tests/bench/%.o $(call layers,$(COMMON_LAYERS))
	$(LINK) -o $@ $^ $(call library_links,libuv)

bench-step bench-bots: bench-%:
	@.make/need build
	@$(MAKE) -s $(JOBS) $(BUILD)/bench_$*
	@$(BUILD)/bench_$*

$(BUILD)/bench_step $(BUILD)/bench_bots: $(BUILD)/%: $(BUILD)/obj/tests/bench/%.o $(call layers,$(GAME_LAYERS))
	$(LINK) -o $@ $^ $(call library_links,libutf8proc)
