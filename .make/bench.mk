# docs/inside.md has the methods and the results.

BENCHMARKS := bench-server bench-step bench-traffic bench-search bench-bots bench-client bench-link bench-guests bench-screen bench-sound
GAME_LAYERS := server/game $(MAZE_LAYERS) $(COMMON_LAYERS)

.PHONY: bench $(BENCHMARKS)

## bench: Run every benchmark in turn
bench:
	@failed=; for name in $(BENCHMARKS); do \
		echo "== $$name"; $(MAKE) -s $$name || failed="$$failed $$name"; done; \
	[ -z "$$failed" ] || { echo "Short of its aims:$$failed"; exit 1; }

## bench-server: Measure the server. PARTS picks some of cost, delivery, capacity, peer, seats, idle, churn, pests
# The part `peer` runs Colyseus beside it, from the folder COLYSEUS.
bench-server:
	@.make/need build test ssh bench
	@$(MAKE) -s $(JOBS) $(addprefix $(BUILD)/,pacmates-server pacmates-guest floor load)
	@$(PYTHON) -B tests/bench/bench_server.py $(if $(COLYSEUS),--colyseus '$(COLYSEUS)') $(PARTS)

$(BUILD)/floor $(BUILD)/load: $(BUILD)/%: $(BUILD)/obj/tests/bench/%.o $(call layers,client/net protocol $(COMMON_LAYERS))
	$(LINK) -o $@ $^ $(call library_links,libuv libcjson libutf8proc openssl)

## bench-step: Time the game's step
## bench-bots: Measure the game's balance, by letting bots play. PARTS picks some of classic, journey, rush, gates
## bench-traffic: Count the bytes that a player is sent, in every mode, stage and twist
bench-step bench-bots bench-traffic: bench-%:
	@.make/need build
	@$(MAKE) -s $(JOBS) $(BUILD)/bench_$*
	@$(BUILD)/bench_$* $(PARTS)

$(BUILD)/bench_step $(BUILD)/bench_bots: $(BUILD)/%: $(BUILD)/obj/tests/bench/%.o $(BUILD)/obj/tests/rules/trials.o $(call layers,$(GAME_LAYERS))
	$(LINK) -o $@ $^ $(call library_links,libuv libutf8proc)

$(BUILD)/bench_bots: $(BUILD)/obj/tests/rules/journey_try.o

$(BUILD)/bench_traffic: $(BUILD)/obj/tests/bench/bench_traffic.o $(BUILD)/obj/tests/support/memory_server.o $(call layers,server/rooms protocol $(GAME_LAYERS))
	$(LINK) -o $@ $^ $(call library_links,libuv libcjson libutf8proc openssl)

## bench-search: Time A* beside libtcod's, on its own maps or on MAPS='a.map b.map'
bench-search:
	@.make/need build bench
	@$(MAKE) -s $(JOBS) $(BUILD)/bench_search
	$(BUILD)/bench_search $(strip $(MAPS))

$(BUILD)/obj/tests/bench/bench_search.o: LANGUAGE += $(call library_flags,libtcod)

# The wraps let the benchmark count our allocations.
$(BUILD)/bench_search: $(BUILD)/obj/tests/bench/bench_search.o $(call layers,$(TOOL_LAYERS))
	$(LINK) -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc -o $@ $^ \
		$(call library_links,libtcod $(TOOL_LIBRARIES)) -lm

## bench-client: Measure the client. PARTS picks some of keys, turns, catches, slow, cost
## bench-guests: Measure ssh guests. PARTS picks some of login, cost, turns, slow, crowd
bench-client bench-guests: bench-%:
	@.make/need build test ssh
	@$(MAKE) -s $(JOBS) all
	@$(PYTHON) -B tests/bench/bench_$*.py $(PARTS)

## bench-link: Measure play on bad links, beside release 2.0.0 and mosh. PARTS picks some of loss, bursts, moves, blocked, narrow, clean
OLD_RELEASE := $(BUILD)/release-2.0.0
bench-link:
	@.make/need build test bench
	@$(MAKE) -s $(JOBS) all $(OLD_RELEASE)/build/pacmates
	@$(PYTHON) -B tests/bench/bench_link.py --old $(OLD_RELEASE)/build $(PARTS)

$(OLD_RELEASE)/build/pacmates:
	@mkdir -p $(OLD_RELEASE)
	@git archive -o $(abspath $(OLD_RELEASE)).tar 14dbf82 && tar -xf $(OLD_RELEASE).tar -C $(OLD_RELEASE)
	@$(MAKE) -s -C $(OLD_RELEASE) BUILD=build build/pacmates-server build/pacmates

## bench-screen: Measure drawing. PARTS picks some of cells, kitty, sixel, lag, seek
## bench-sound: Measure sound. PARTS picks some of delay, cost
bench-screen bench-sound: bench-%:
	@.make/need build
	@$(MAKE) -s $(JOBS) all
	@$(PYTHON) -B tests/bench/bench_$*.py $(PARTS)
