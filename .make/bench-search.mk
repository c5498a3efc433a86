# `make bench-search` times A* beside libtcod's, on maps of its own or on MAPS='a.map b.map'.

.PHONY: bench-search

bench-search:
	@.make/need build bench
	@$(MAKE) -s $(JOBS) $(BUILD)/bench_search
	$(BUILD)/bench_search $(strip $(MAPS))

$(BUILD)/obj/tests/bench/bench_search.o: LANGUAGE += $(call library_flags,libtcod)

# The wraps let the benchmark count our allocations.
$(BUILD)/bench_search: $(BUILD)/obj/tests/bench/bench_search.o $(call layers,$(TOOL_LAYERS))
	$(LINK) -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc -o $@ $^ \
		$(call library_links,libtcod libutf8proc) -lm
