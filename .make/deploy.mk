# Every tests/deploy/test_*.py is a unittest module, run against real HAProxy, sshd and dpkg.

.PHONY: test-deploy

test-deploy:
	@.make/need build test deploy deb
	@$(MAKE) -s $(JOBS) all
	$(PYTHON) -B -m unittest discover -v -s tests/deploy
