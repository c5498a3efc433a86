# `make help` lists the targets, from the lines that begin with "##" here and in .make/*.mk.
# The makefiles keep to GNU make 3.81 and POSIX tools, which is what macOS has.

BUILD ?= build
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
PYTHON ?= /usr/bin/python3

# Homebrew builds terminfo into ncurses, and not as a library of its own.
TINFO := $(if $(filter Darwin,$(shell uname -s)),ncursesw,tinfo)
# Each program's libraries, by their pkg-config names. .make/need knows their packages.
CLIENT_LIBRARIES := libuv libcjson $(TINFO) libutf8proc openssl zlib portaudio-2.0 inih
SERVER_LIBRARIES := libuv libcjson sqlite3 libutf8proc openssl miniupnpc natpmp
TOOL_LIBRARIES := libuv libcjson $(TINFO) libutf8proc openssl zlib inih
# The program for ssh guests is built only on Linux, where it can be confined.
GUEST := $(if $(filter Linux,$(shell uname -s)),$(BUILD)/pacmates-guest)
GUEST_LIBRARIES := $(if $(GUEST),$(TOOL_LIBRARIES) libssh libseccomp)
LIBRARIES := $(sort $(CLIENT_LIBRARIES) $(SERVER_LIBRARIES) $(TOOL_LIBRARIES) $(GUEST_LIBRARIES))

# One archive a layer, with its subfolders, each listed before those it uses. A program links only its own layers.
COMMON_LAYERS := common/grid common/terms common/system common/base
MAZE_LAYERS := common/maze common/search
CLIENT_LAYERS := client/app client/net client/files client/sound client/term client/view client/model client/input protocol common/maze $(COMMON_LAYERS)
SERVER_LAYERS := server/app server/net server/store server/rooms server/game protocol $(MAZE_LAYERS) $(COMMON_LAYERS)
TOOL_LAYERS := client/mazetool client/files client/term client/view client/model client/input protocol $(MAZE_LAYERS) $(COMMON_LAYERS)
PROGRAMS := $(addprefix $(BUILD)/,pacmates pacmates-server pacmates-maze) $(GUEST)

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wformat=2 \
            -Wstrict-prototypes -Wmissing-prototypes -Wcast-qual -Wundef -Wvla -Wwrite-strings
# _FORTIFY_SOURCE needs the optimiser, and some compilers and packagers set it themselves.
FORTIFY ?= $(if $(filter-out -O0,$(filter -O%,$(CFLAGS))),-U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2)

ifeq ($(shell uname -s),Darwin)
# Apple's tools make position-independent programs unasked, and refuse the other ELF flags.
HOMEBREW := $(shell brew --prefix 2>/dev/null)
FEATURES := -D_DARWIN_C_SOURCE -idirafter $(HOMEBREW)/include
HARDENING := -fstack-protector-strong
LINK_FLAGS := -L$(HOMEBREW)/opt/libnatpmp/lib
# macOS has older copies of these, so Homebrew keeps its own out of pkg-config's sight.
KEG_ONLY := ncurses sqlite zlib
export PKG_CONFIG_PATH := $(if $(PKG_CONFIG_PATH),$(PKG_CONFIG_PATH):)$(shell \
	printf '$(HOMEBREW)/opt/%s/lib/pkgconfig\n' $(KEG_ONLY) | paste -s -d : -)
else
FEATURES := -D_GNU_SOURCE
HARDENING := -fPIE -fstack-protector-strong -fstack-clash-protection
LINK_FLAGS := -pie -Wl,-z,relro,-z,now,--as-needed
endif

# Before make 4.4, $(shell) does not see the variables that a makefile exports.
pkg_config = $(shell PKG_CONFIG_PATH='$(PKG_CONFIG_PATH)' $(PKG_CONFIG) $1)
# libnatpmp has no file for pkg-config.
UNLISTED := natpmp
library_flags = $(patsubst -I%,-isystem %,$(call pkg_config,--cflags $(filter-out $(UNLISTED),$1) 2>/dev/null))
library_links = $(call pkg_config,--libs $(filter-out $(UNLISTED),$1)) $(addprefix -l,$(filter $(UNLISTED),$1)) -lm
LANGUAGE := -std=c11 -I. $(call library_flags,$(LIBRARIES))
COMPILE = $(CC) $(LANGUAGE) $(FEATURES) $(WARNINGS) $(HARDENING) $(FORTIFY) $(CPPFLAGS) $(CFLAGS)
LINK = $(CC) $(CFLAGS) $(LINK_FLAGS) $(LDFLAGS)

sources = $(wildcard $1/*.c $1/*/*.c)
# Only pacmates links the one file that needs PortAudio.
PLAYBACK := client/sound/playback
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(filter-out %/main.c $(PLAYBACK).c,$(call sources,$1)))
# Apple's ar refuses to make an empty archive, so a layer of headers alone has none.
layers = $(foreach layer,$1,$(if $(call sources,$(layer)),$(BUILD)/lib/$(layer).a))

.PHONY: all server play help clean
.SECONDARY:
.DELETE_ON_ERROR:
.SECONDEXPANSION:
MAKEFLAGS += --no-print-directory
CORES = $(shell getconf _NPROCESSORS_ONLN)
JOBS = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(CORES))
# A first build takes a minute, so it names each file where it would print the compiler's long line.
BRIEFLY = -s $(JOBS) NAME_FILES=yes

## all: Build the programs into build/. Plain `make` does this
all: $(PROGRAMS)

## server: Build only the server and its program for ssh guests, which need no library for sound
SERVER_ONLY = PROGRAMS='$(BUILD)/pacmates-server $(GUEST)' LIBRARIES='$(SERVER_LIBRARIES) $(GUEST_LIBRARIES)' PACKAGES=server
server:
	@$(MAKE) all $(SERVER_ONLY)

## play: Install what is missing, build, and open the menu
play:
	@.make/need build
	@$(MAKE) $(BRIEFLY) all
	@$(BUILD)/pacmates

## help: List the targets
help:
	@awk -F ': ' 'FNR == 1 && NR > 1 { print "" } \
		sub(/^## /, "") { printf "  %-16s%s\n", $$1, substr($$0, length($$1) + 3) }' \
		Makefile $(TOPICS)

## clean: Remove build/
clean:
	rm -rf $(BUILD)

$(BUILD)/pacmates: $(BUILD)/obj/client/main.o $(BUILD)/obj/$(PLAYBACK).o $(call layers,$(CLIENT_LAYERS))
	$(LINK) -o $@ $^ $(call library_links,$(CLIENT_LIBRARIES))

$(BUILD)/pacmates-server: $(BUILD)/obj/server/main.o $(call layers,$(SERVER_LAYERS))
	$(LINK) -o $@ $^ $(call library_links,$(SERVER_LIBRARIES))

$(BUILD)/pacmates-guest: $(BUILD)/obj/client/guest/main.o $(call layers,client/guest $(CLIENT_LAYERS))
	$(LINK) -o $@ $^ $(call library_links,$(GUEST_LIBRARIES)) -lutil

$(BUILD)/pacmates-maze: $(BUILD)/obj/client/mazetool/main.o $(call layers,$(TOOL_LAYERS))
	$(LINK) -o $@ $^ $(call library_links,$(TOOL_LIBRARIES))

# An archive depends on its folders too, so that it forgets a file that was deleted or renamed.
$(BUILD)/lib/%.a: $$(call objects,$$*) %/. $$(wildcard $$*/*/.)
	@mkdir -p $(@D) && rm -f $@
	$(AR) qcs $@ $(filter %.o,$^)

# It names missing packages before the compiler trips over them. No such file is ever made.
PACKAGES := build
$(BUILD)/packages:
	@.make/need --name-only $(PACKAGES)

$(BUILD)/obj/%.o: %.c | $(BUILD)/packages
	@mkdir -p $(@D) $(if $(NAME_FILES),&& echo Compiling $<)
	$(COMPILE) -MMD -MP -c -o $@ $<

TOPICS := $(patsubst %,.make/%.mk,install test fuzz lint bench picture)
include $(TOPICS)
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
