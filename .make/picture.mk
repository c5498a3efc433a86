# What the game looks like.

.PHONY: picture

## picture: Paint the pictures in docs/ again
picture:
	@.make/need build test picture
	@$(MAKE) -s $(JOBS) all
	$(PYTHON) -B docs/picture/picture.py $(BUILD) docs/game.png 80 24 pixels
	$(PYTHON) -B docs/picture/picture.py $(BUILD) docs/game-80x24.png 80 24 cells
