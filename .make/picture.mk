# Plays two real games and paints them: on a large terminal, and at 80x24.

.PHONY: picture

## picture: Paint the pictures in docs/ again
picture:
	@.make/need build test picture
	@$(MAKE) -s $(JOBS) all
	$(PYTHON) -B docs/picture/picture.py $(BUILD) docs/game.png 144 48
	$(PYTHON) -B docs/picture/picture.py $(BUILD) docs/game-80x24.png 80 24
