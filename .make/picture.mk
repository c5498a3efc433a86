# What the game looks like.

.PHONY: picture

## picture: Film the pictures in docs/ again, in a real terminal
picture:
	@.make/need build picture
	@$(MAKE) -s $(JOBS) all
	$(PYTHON) -B docs/picture/film.py $(BUILD) docs/game.gif pixels
	$(PYTHON) -B docs/picture/film.py $(BUILD) docs/game-80x24.png cells
