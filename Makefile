# A short front to CMake. Each target first installs the Debian packages that it lacks.
.PHONY: all demo test lint bench fuzz clean

all:
	@scripts/install-packages build
	@scripts/compile build

demo: all
	@scripts/demo

test:
	@scripts/install-packages build test
	@scripts/test

lint:
	@scripts/install-packages build test lint
	@scripts/lint

bench: all
	@scripts/install-packages bench
	@scripts/bench

fuzz:
	@scripts/install-packages build test fuzz
	@scripts/fuzz

clean:
	rm -rf build
