# make          build the three programs into build/
# make play     install what is missing, build, and start a game
# make test     install what is missing, and run the tests
# The other targets are in .make/, one file a topic.

BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
PYTHON ?= /usr/bin/python3

LIBRARIES := libuv libcjson ncursesw sqlite3 libutf8proc
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wformat=2 \
            -Wstrict-prototypes -Wmissing-prototypes -Wcast-qual -Wundef -Wvla -Wwrite-strings
# _FORTIFY_SOURCE needs the optimiser, and some compilers and packagers set it themselves.
FORTIFY ?= $(if $(filter-out -O0,$(filter -O%,$(CFLAGS))),-U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2)
HARDENING := -fPIE -fstack-protector-strong -fstack-clash-protection

library_flags = $(patsubst -I%,-isystem %,$(filter -I%,$(shell $(PKG_CONFIG) --cflags $1 2>/dev/null)))
library_links = $(shell $(PKG_CONFIG) --libs $1)
LANGUAGE := -std=c11 -D_GNU_SOURCE -I. $(call library_flags,$(LIBRARIES))
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(HARDENING) $(FORTIFY) $(CPPFLAGS) $(CFLAGS)
LINK = $(CC) $(CFLAGS) -pie -Wl,-z,relro,-z,now,--as-needed $(LDFLAGS)

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(filter-out %/main.c,$(wildcard $(addsuffix /*.c,$1))))
# One archive a layer, each listed before those it uses. A program links only its own layers.
layers = $(patsubst %,$(BUILD)/lib/%.a,$1)
COMMON_LAYERS := common/grid common/terms common/base
MAZE_LAYERS := common/maze common/search
SERVER_LAYERS := server/app server/net server/store server/rooms server/game protocol $(MAZE_LAYERS) $(COMMON_LAYERS)
TOOL_LAYERS := client/mazetool client/term client/view client/input $(MAZE_LAYERS) $(COMMON_LAYERS)
CLIENT_LAYERS := client/app client/net client/term client/view client/model client/input protocol $(COMMON_LAYERS)
PROGRAMS := $(addprefix $(BUILD)/,pacmates pacmates-server pacmates-maze)

.PHONY: all play clean
.SECONDARY:
.DELETE_ON_ERROR:
.SECONDEXPANSION:
MAKEFLAGS += --no-print-directory
JOBS = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell getconf _NPROCESSORS_ONLN))

all: $(PROGRAMS)

play:
	@.make/need build
	@$(MAKE) -s $(JOBS) all
	@$(BUILD)/pacmates

clean:
	rm -rf $(BUILD)

$(BUILD)/pacmates: $(BUILD)/obj/client/main.o $(call layers,$(CLIENT_LAYERS))
	$(LINK) -o $@ $^ $(call library_links,libuv libcjson ncursesw libutf8proc)

$(BUILD)/pacmates-server: $(BUILD)/obj/server/main.o $(call layers,$(SERVER_LAYERS))
	$(LINK) -o $@ $^ $(call library_links,libuv libcjson sqlite3 libutf8proc)

$(BUILD)/pacmates-maze: $(BUILD)/obj/client/mazetool/main.o $(call layers,$(TOOL_LAYERS))
	$(LINK) -o $@ $^ $(call library_links,libuv libcjson ncursesw libutf8proc)

$(BUILD)/lib/%.a: $$(call objects,$$*)
	@mkdir -p $(@D) && rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -MMD -MP -c -o $@ $<

include $(sort $(wildcard .make/*.mk))
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
