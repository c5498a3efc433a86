# What the game looks like, and what drawing it costs. docs/screen.md has the results.

.PHONY: picture bench-screen

## picture: Paint the pictures in docs/ again
picture:
	@.make/need build test picture
	@$(MAKE) -s $(JOBS) all
	$(PYTHON) -B docs/picture/picture.py $(BUILD) docs/game.png 80 24 pixels
	$(PYTHON) -B docs/picture/picture.py $(BUILD) docs/game-80x24.png 80 24 cells

## bench-screen: Measure drawing. PARTS picks some of cells, kitty, sixel, lag, seek
bench-screen:
	@.make/need build
	@$(MAKE) -s $(JOBS) all
	@$(PYTHON) -B tests/bench/bench_screen.py $(PARTS)
