FLYBACK ?= flyback

# Flyback names the program after this folder, whatever that is called now.
PROGRAM = "build/$$(basename "$$PWD")@EXTENSION@"

.PHONY: build play check map test clean

build:
	$(FLYBACK) build . -o build

play: build
	$(FLYBACK) play $(PROGRAM)

check: build
	$(FLYBACK) check --strict $(CHECK_FLAGS) $(PROGRAM)

map: build
	$(FLYBACK) map $(PROGRAM)

test:
	$(FLYBACK) test test.lua

clean:
	rm -rf build *.actual.png *.diff.png
