# Each target sets up what it needs in .venv, from the lock files.
PYTHON ?= python3
BIN := .venv/bin
KERNEL := $(shell find agent -name "*.pyx" -o -name "*.pxd")
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: watch web install test lint bench notebook sanitize lock clean

watch: install
	$(BIN)/minesat watch $(ARGS)

web: install
	$(BIN)/minesat web $(ARGS)

install: .venv/built

test: .venv/built .venv/dev
	$(BIN)/pytest -n 2 $(ARGS)

lint: .venv/built .venv/dev web/node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	PATH="$(BIN):$$PATH" cython-lint $(KERNEL)
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy
	npm --prefix web run --silent lint

bench: .venv/built .venv/dev
	$(BIN)/python benchmarks/speed.py

notebook: .venv/built .venv/dev
	PATH="$(CURDIR)/$(BIN):$$PATH" $(BIN)/python docs/run_notebook.py

# The kernel's tests on a build with AddressSanitizer, its leak check and UBSan, in a copy so that
# yours is kept. With a context of two frames, a leak is put down to whoever called the allocator:
# that tells the kernel's leaks from those of Python and the SAT solvers, which are passed over.
sanitize: .venv/built .venv/dev
	rm -rf .venv/sanitized && mkdir .venv/sanitized && cp -r agent hatch_build.py .venv/sanitized
	cd .venv/sanitized && MINESAT_CFLAGS="-g -O1 -fsanitize=address,undefined -fno-sanitize-recover=all" \
		../bin/python hatch_build.py
	printf '%s\n' $(SANITIZED_TESTS) | \
		LD_PRELOAD="$$(cc -print-file-name=libasan.so) $$(cc -print-file-name=libstdc++.so)" \
		ASAN_OPTIONS=detect_leaks=1:malloc_context_size=2 PYTHONMALLOC=malloc \
		LSAN_OPTIONS=suppressions=$(CURDIR)/tests/kernel/foreign-leaks.txt:print_suppressions=0 \
		PYTHONPATH=$(CURDIR)/.venv/sanitized/agent \
		xargs -P 2 -L 1 $(BIN)/pytest -qs -m "not unsanitized"
# Two processes, and not pytest's own workers, whose leaks would not fail the run.
SANITIZED_TESTS := "tests/proofs" \
	"tests/kernel tests/counting tests/strategy tests/game tests/clicks/test_fewest.py tests/clicks/test_efficient.py"

lock:
	uv pip compile pyproject.toml --group build $(LOCKING) -o locks/run.txt
	uv pip compile pyproject.toml --group dev --all-extras -c locks/run.txt $(LOCKING) -o locks/dev.txt
LOCKING := --quiet --universal --python-version 3.11 --no-header --no-annotate --no-emit-package pyapproxmc

clean:
	rm -rf .venv web/node_modules && find agent -name "*.so" -delete

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "minesat needs Python 3.11 or later: try make PYTHON=python3.12")'
	$(PYTHON) -m venv .venv

.venv/run .venv/dev: .venv/%: locks/%.txt | $(BIN)/python
	$(PIP) -r $<
	@touch $@

web/node_modules: web/package-lock.json
	npm --prefix web ci --no-audit --no-fund
	@touch $@

# The locks leave pyapproxmc out. It comes in here, where it has a wheel.
.venv/built: .venv/run pyproject.toml hatch_build.py $(KERNEL)
	$(PIP) --no-build-isolation --editable .
	@touch $@
