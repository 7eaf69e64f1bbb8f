# A short front to CMake. Each target first installs the Debian packages that it lacks.
.PHONY: all demo install uninstall package test lint bench fuzz clean
PREFIX ?= /usr/local
export PREFIX DESTDIR

all:
	@scripts/install-packages build
	@scripts/as-caller scripts/compile build

demo: all
	@scripts/demo

install: all
	@scripts/install build

uninstall:
	@scripts/uninstall

package: all
	@scripts/install-packages package
	@scripts/as-caller scripts/package build

test:
	@scripts/install-packages build package test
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
