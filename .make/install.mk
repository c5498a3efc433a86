# `make install` and `make uninstall` honour PREFIX and DESTDIR. `make deb` builds a package.

PREFIX ?= /usr/local
# The client looks for the server beside itself, so all three programs share BINDIR.
BINDIR ?= $(PREFIX)/bin
MANDIR ?= $(PREFIX)/share/man
DOCDIR ?= $(PREFIX)/share/doc/pacmates
UNITDIR ?= $(PREFIX)/lib/systemd/system
COMPLETIONDIR ?= $(PREFIX)/share/bash-completion/completions
# Not share/pacmates, which under PREFIX=~/.local is the player's own data folder.
DEPLOYDIR ?= $(PREFIX)/share/pacmates-server

PROGRAM_NAMES := $(notdir $(PROGRAMS))
UNITS := $(notdir $(wildcard server/deploy/systemd/*.service))
DEPLOY_CONFIGS := haproxy.cfg haproxy.lua sshd_config
DOCUMENTS := $(wildcard README.md CHANGELOG.md docs/*.md protocol/*.md)

# Files in server/deploy name the package's paths. This joins files $1 into $2, with the real ones.
install_relocated = sed -e 's|/usr/bin/pacmates|$(BINDIR)/pacmates|' \
	-e 's|/usr/share/pacmates-server|$(DEPLOYDIR)|' $1 | install -D -m 644 /dev/stdin "$(DESTDIR)$2"
installed = $(foreach name,$2,"$(DESTDIR)$1/$(name)")

.PHONY: install uninstall deb

install: $(PROGRAMS)
	install -D -m 755 -t "$(DESTDIR)$(BINDIR)" $(PROGRAMS)
	install -D -m 644 -t "$(DESTDIR)$(MANDIR)/man1" docs/man/*.1
	install -D -m 644 -t "$(DESTDIR)$(MANDIR)/man6" docs/man/*.6
	install -D -m 755 -t "$(DESTDIR)$(DEPLOYDIR)" server/deploy/prepare-guests
	install -D -m 644 -t "$(DESTDIR)$(UNITDIR)-preset" server/deploy/systemd/90-pacmates.preset
	@set -e; for name in $(PROGRAM_NAMES); do \
		install -D -m 644 server/deploy/completion.bash "$(DESTDIR)$(COMPLETIONDIR)/$$name"; done
	@set -e; for name in $(DOCUMENTS); do install -D -m 644 $$name "$(DESTDIR)$(DOCDIR)/$$name"; done
	@set -e; cd server/deploy; for name in $(DEPLOY_CONFIGS); do \
		$(call install_relocated,$$name,$(DEPLOYDIR)/$$name); done
	@set -e; cd server/deploy/systemd; for name in $(UNITS); do \
		$(call install_relocated,$$name sandbox.conf,$(UNITDIR)/$$name); done

uninstall:
	rm -f $(call installed,$(BINDIR),$(PROGRAM_NAMES))
	@rm -f $(call installed,$(MANDIR)/man1,$(notdir $(wildcard docs/man/*.1))) \
		$(call installed,$(MANDIR)/man6,$(notdir $(wildcard docs/man/*.6))) \
		$(call installed,$(COMPLETIONDIR),$(PROGRAM_NAMES)) \
		$(call installed,$(DOCDIR),$(DOCUMENTS)) \
		$(call installed,$(DEPLOYDIR),$(DEPLOY_CONFIGS) prepare-guests) \
		$(call installed,$(UNITDIR),$(UNITS)) $(call installed,$(UNITDIR)-preset,90-pacmates.preset)
	@for folder in "$(DESTDIR)$(DOCDIR)" "$(DESTDIR)$(DEPLOYDIR)"; do \
		[ ! -d "$$folder" ] || find "$$folder" -type d -empty -delete; done

deb:
	@.make/need build deb
	@rm -rf $(BUILD)/deb
	@$(MAKE) -s $(JOBS) install PREFIX=/usr DESTDIR=$(abspath $(BUILD))/deb/debian/pacmates
	@server/deploy/debian/pack $(BUILD)/deb $(abspath $(BUILD))
