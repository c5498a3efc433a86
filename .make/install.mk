PREFIX ?= /usr/local
# The client looks for the server beside itself, and the server for its guests' program, so all share BINDIR.
BINDIR ?= $(PREFIX)/bin
MANDIR ?= $(PREFIX)/share/man
DOCDIR ?= $(PREFIX)/share/doc/pacmates
UNITDIR ?= $(PREFIX)/lib/systemd/system
COMPLETIONDIR ?= $(PREFIX)/share/bash-completion/completions
# Not share/pacmates, which under PREFIX=~/.local is the player's own data folder.
DEPLOYDIR ?= $(PREFIX)/share/pacmates-server

PROGRAM_NAMES := $(notdir $(PROGRAMS))
COMMAND_NAMES := $(filter-out pacmates-guest,$(PROGRAM_NAMES))
UNITS := pacmates-server.service pacmates-server@.service
MAN_PAGES := $(wildcard $(PROGRAM_NAMES:%=docs/man/%.[16]))
DEPLOY_CONFIGS := haproxy.cfg haproxy.lua
DOCUMENTS := $(wildcard README.md CHANGELOG.md docs/*.md docs/bot.py protocol/*.md protocol/*.json)

# Unlike `install -d`, this leaves the mode of an existing folder alone.
MAKE_FOLDER := umask 022 && mkdir -p
# Copies the files $3 into the folder $2, with the mode $1. BSD's install has no -D or -t.
install_into = $(MAKE_FOLDER) "$(DESTDIR)$2" && install -m $1 $3 "$(DESTDIR)$2"
# Files in server/deploy name the package's paths. This joins files $1 into $2, with the real ones.
install_relocated = rm -f "$(DESTDIR)$2"; sed -e 's|/usr/bin/pacmates|$(BINDIR)/pacmates|' \
	-e 's|/usr/share/pacmates-server|$(DEPLOYDIR)|' $1 >"$(DESTDIR)$2"; chmod 644 "$(DESTDIR)$2"
installed = $(foreach name,$2,"$(DESTDIR)$1/$(name)")

.PHONY: install install-server uninstall deb

## install: Install under PREFIX (/usr/local), staged in DESTDIR if that is set
install: $(PROGRAMS)
	$(call install_into,755,$(BINDIR),$(PROGRAMS))
	@for name in $(MAN_PAGES); do \
		$(call install_into,644,$(MANDIR)/man$${name##*.},$$name) || exit; done
	@$(call install_into,644,$(UNITDIR)-preset,server/deploy/systemd/90-pacmates.preset)
	@for name in $(DOCUMENTS); do \
		$(call install_into,644,$(DOCDIR)/$$(dirname $$name),$$name) || exit; done
	@$(MAKE_FOLDER) "$(DESTDIR)$(COMPLETIONDIR)" "$(DESTDIR)$(UNITDIR)" "$(DESTDIR)$(DEPLOYDIR)"
	@set -e; for name in $(COMMAND_NAMES); do \
		install -m 644 server/deploy/completion.bash "$(DESTDIR)$(COMPLETIONDIR)/$$name"; done
	@set -e; for name in $(DEPLOY_CONFIGS); do \
		$(call install_relocated,server/deploy/$$name,$(DEPLOYDIR)/$$name); done
	@set -e; for name in $(UNITS); do \
		$(call install_relocated,$(addprefix server/deploy/systemd/,$$name sandbox.conf),$(UNITDIR)/$$name); done

## install-server: Install only the server, with its units and the manual
install-server:
	@$(MAKE) install $(SERVER_ONLY)

## uninstall: Remove what `make install` put there
uninstall:
	rm -f $(call installed,$(BINDIR),$(PROGRAM_NAMES))
	@rm -f $(call installed,$(MANDIR)/man1,$(notdir $(wildcard docs/man/*.1))) \
		$(call installed,$(MANDIR)/man6,$(notdir $(wildcard docs/man/*.6))) \
		$(call installed,$(COMPLETIONDIR),$(COMMAND_NAMES)) \
		$(call installed,$(DOCDIR),$(DOCUMENTS)) \
		$(call installed,$(DEPLOYDIR),$(DEPLOY_CONFIGS)) \
		$(call installed,$(UNITDIR),$(UNITS)) $(call installed,$(UNITDIR)-preset,90-pacmates.preset)
	@for folder in "$(DESTDIR)$(DOCDIR)" "$(DESTDIR)$(DEPLOYDIR)"; do \
		[ ! -d "$$folder" ] || find "$$folder" -type d -empty -delete; done

## deb: Build a Debian package into build/
DEB_FOLDER ?= $(BUILD)
deb:
	@.make/need build deb
	@rm -rf $(DEB_FOLDER)/deb
	@$(MAKE) $(BRIEFLY) install PREFIX=/usr DESTDIR=$(abspath $(DEB_FOLDER))/deb/debian/pacmates
	@server/deploy/debian/pack $(DEB_FOLDER)/deb $(abspath $(DEB_FOLDER))
