# OR-Tools has wheels for these only. The first Python found is used, unless PYTHON names one.
SUPPORTED := import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, 14))
PYTHONS := $(or $(PYTHON),python3 python3.14 python3.13 python3.12 python3.11 python)
FOUND = $(shell for each in $(PYTHONS); do $$each -c '$(SUPPORTED)' 2>/dev/null && echo $$each && break; done)
# Each target keeps a virtual environment of its own, so `make run` stays small.
RUN := .venv
DEV := .venv-dev
LOWEST := .venv-lowest

.PHONY: run test test-slow test-lowest lint bench clean

run: $(RUN)/ready
	$(RUN)/bin/lotgen $(ARGS)

test: $(DEV)/ready
	$(DEV)/bin/pytest -n auto --maxprocesses 4 --dist worksteal -m 'not slow' $(ARGS)

test-slow: $(DEV)/ready
	$(DEV)/bin/pytest -n auto --maxprocesses 4 --dist worksteal -m slow $(ARGS)

# Each `>=` in pyproject.toml becomes `==`. Old releases have wheels for Python 3.11, so use that.
test-lowest:
	$(FOUND) -m venv --clear $(LOWEST)
	grep -oE '"[a-z0-9-]+>=[0-9.]+' pyproject.toml | sed 's/"//; s/>=/==/' > $(LOWEST)/lowest.txt
	$(LOWEST)/bin/pip install --quiet --constraint $(LOWEST)/lowest.txt -e '.[editor,s3,test]'
	$(LOWEST)/bin/pytest -n auto --maxprocesses 4 --dist worksteal -m 'not slow' $(ARGS)

lint: $(DEV)/ready
	$(DEV)/bin/ruff check .
	$(DEV)/bin/ruff format --check .
	$(DEV)/bin/mypy
	$(DEV)/bin/lint-imports

bench: $(DEV)/ready
	$(DEV)/bin/python -m tests.bench $(ARGS)

clean:
	rm -rf $(RUN) $(DEV) $(LOWEST) dist

$(DEV)/ready: EXTRAS := [editor,s3,test,lint]
$(RUN)/ready $(DEV)/ready: pyproject.toml
	@test -n "$(FOUND)" || { echo "lotgen needs Python 3.11 to 3.14, and none of these is: $(PYTHONS). Install one, or name it: make PYTHON=/path/to/python3.13" >&2; exit 1; }
	$(FOUND) -m venv --clear $(@D)
	$(@D)/bin/pip install --quiet --disable-pip-version-check -e '.$(EXTRAS)'
	@touch $@
